"""Micromouse bots: programs in any language that speak the protocol of the mms simulator."""

from mazegui.programs.bots.bot import Bot, example_bot

__all__ = ["Bot", "example_bot"]
