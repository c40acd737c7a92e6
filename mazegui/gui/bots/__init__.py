"""Choosing a micromouse bot, and showing its attempts and statistics."""
