"""Choices, written as options of the command line."""

import re
import shlex
from dataclasses import asdict

from mazegui.formats import Choices

# These choices are several numbers, which are written with this between them.
_BETWEEN = {"lines": "-", "crop": ",", "cells": "x", "start": ","}
_DIGITS = set("123456789")


def _quoted(value: str) -> str:
    """Double quotes are the only kind that every shell knows, so they are used where they are enough."""
    if re.fullmatch(r"[\w=,.-]+", value, re.ASCII):
        return value
    return shlex.quote(value) if re.search(r'["$`\\!]', value) else f'"{value}"'


def _roles(roles: dict[str, str]) -> list[str]:
    if all(roles.get(digit) == "cost" for digit in _DIGITS):
        others = {name: role for name, role in roles.items() if name not in _DIGITS}
        roles = {"1-9": "cost"} | others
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
        elif name in _BETWEEN:
            values = [_BETWEEN[name].join(map(str, value))]
        else:
            values = [str(value)]
        for each in values:
            # After a space, a value that begins with a dash would pass for an option.
            joint = "=" if each.startswith("-") else " "
            words.append(f"--{name.replace('_', '-')}{joint}{_quoted(each)}")
    return " ".join(words)
