"""Choices, written as options of the command line."""

import re
import shlex
from dataclasses import asdict

from mazegui.formats import Choices

_BETWEEN = {"lines": "-", "crop": ",", "cells": "x", "start": ","}


def _quoted(value: str) -> str:
    """Double quotes are the only kind that every shell knows, so they are used where they are enough."""
    if re.fullmatch(r"[\w=,.-]+", value, re.ASCII):
        return value
    return shlex.quote(value) if re.search(r'["$`\\!]', value) else f'"{value}"'


def _roles(roles: dict[str, str]) -> list[str]:
    if all(roles.get(digit) == "cost" for digit in "123456789"):
        roles = {"1-9": "cost"} | {name: role for name, role in roles.items() if name not in set("123456789")}
    return [f"{name}={role}" for name, role in roles.items()]


def as_options(choices: Choices) -> str:
    words = []
    for name, value in asdict(choices).items():
        if name == "symbol":
            values = _roles(dict(value))
        elif value is None:
            continue
        elif value == ():
            values = ["none"]
        elif name == "goal":
            values = [f"{row},{col}" for row, col in value]
        else:
            values = [_BETWEEN[name].join(map(str, value)) if name in _BETWEEN else str(value)]
        for each in values:
            joint = "=" if each.startswith("-") else " "  # or the value would pass for an option
            words.append(f"--{name.replace('_', '-')}{joint}{_quoted(each)}")
    return " ".join(words)
