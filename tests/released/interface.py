"""Describes mazegui's interface as plain data.

`interface.json` holds what this gave for the release, cut down to the names that its manual shows.
"""

import argparse
import enum
import inspect
from importlib import import_module

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from mazegui.cli import _parser


def find(path):
    module, _, name = path.rpartition(".")
    return getattr(import_module(module), name)


def parameters(function):
    """Each as it is written, less its annotation. `=` marks one that has a default."""
    stars = {inspect.Parameter.VAR_POSITIONAL: "*", inspect.Parameter.VAR_KEYWORD: "**"}
    return [
        stars.get(each.kind, "") + each.name + "=" * (each.default is not each.empty)
        for each in inspect.signature(function).parameters.values()
    ]


def shape(value):
    """The parameters of a function, the members of a class, and None for anything else."""
    if inspect.isfunction(value) or inspect.ismethod(value):
        return parameters(value)
    if not inspect.isclass(value) or not value.__module__.startswith("mazegui"):
        return None
    if issubclass(value, enum.Enum):
        return dict.fromkeys(value.__members__)
    ours = [base for base in value.__mro__ if base.__module__.startswith("mazegui")]
    names = {name for base in ours for name in vars(base) if name[0] != "_" or name == "__init__"}
    return {name: shape(getattr(value, name)) for name in sorted(names)}


def flags():
    (commands,) = (each for each in _parser()._actions if isinstance(each, argparse._SubParsersAction))
    return {
        name: sorted(flag for action in command._actions for flag in action.option_strings)
        for name, command in commands.choices.items()
    }


def object_names(window):
    found = (*window.findChildren(QAction), *window.findChildren(QWidget))
    return sorted({name for each in found if (name := each.objectName()) and not name.startswith("qt_")})
