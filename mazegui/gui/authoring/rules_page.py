"""A task's rules."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QGridLayout, QSpinBox, QWidget

from mazegui.gui.authoring import fields
from mazegui.gui.authoring.lesson_document import LessonDocument
from mazegui.gui.common.texts import named, translated
from mazegui.gui.common.widgets import column, holder, row, spin_box
from mazegui.i18n import Message
from mazegui.lessons.rules import MAZE, SOLVE
from mazegui.programs.python.commands import BASIC, COMMANDS, NAMES

_LIMITS = {"max_statements": Message("Most statements (blocks)"), "max_moves": Message("Most moves")}
_FIRST_LIMITS = {"max_statements": 6, "max_moves": 100}
_SWITCHES = {
    "shortest": Message("Only a shortest route passes"),
    "no_counting": Message("No loops that count (repeat N times, for)"),
}
_LARGEST = 2**31 - 1  # A spin box holds no more.
_MEANINGS = {name: meaning for name, (_call, meaning) in zip(NAMES, COMMANDS, strict=True)} | {
    SOLVE: Message("The answer may define solve(maze, start, goal)."),
    MAZE: Message("The answer may look at the whole maze."),
}
_COMMANDS_IN_A_ROW = 5
_INDENT = 20


def _check_box(name: str, title: Message) -> QCheckBox:
    return named(translated(QCheckBox(), text=title), name)


class RulesPage(QWidget):
    def __init__(self, document: LessonDocument) -> None:
        super().__init__()
        self._document = document
        self._limits: dict[str, tuple[QCheckBox, QSpinBox]] = {}
        self._switches: dict[str, QCheckBox] = {}
        self._commands: dict[str, QCheckBox] = {}
        limits = self._make_limits()
        for key, title in _SWITCHES.items():
            self._switches[key] = _check_box(key, title)
            self._switches[key].clicked.connect(lambda on, key=key: self._set_rule(key, on))
        self._only = _check_box("has_commands", Message("Allow only these commands:"))
        self._only.clicked.connect(lambda on: self._set_rule("commands", BASIC if on else None))
        self._grid = holder(self._make_commands())
        boxes = [*self._switches.values(), self._only]
        self.setLayout(column(row(limits, None), *boxes, self._grid, None, margin=8))

    def _make_limits(self) -> QGridLayout:
        grid = QGridLayout()
        for at, (key, title) in enumerate(_LIMITS.items()):
            box = _check_box(f"has_{key}", title)
            number = translated(spin_box(key, 0, _LARGEST, _FIRST_LIMITS[key]), accessibleName=title)
            fields.share_history(number, self._document)
            # Each click is an undo step, but changes to one number in a row share a step.
            box.clicked.connect(lambda _on, key=key: self._limit(key, merge_key=None))
            number.valueChanged.connect(lambda _value, key=key: self._limit(key, merge_key=key))
            self._limits[key] = box, number
            grid.addWidget(box, at, 0)
            grid.addWidget(number, at, 1)
        return grid

    def _make_commands(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setContentsMargins(_INDENT, 0, 0, 0)
        for at, (name, meaning) in enumerate(_MEANINGS.items()):
            box = translated(named(QCheckBox(name), f"allow_{name}"), toolTip=meaning)
            box.clicked.connect(partial(self._allow, name))
            self._commands[name] = box
            grid.addWidget(box, *divmod(at, _COMMANDS_IN_A_ROW))
        return grid

    def refresh(self) -> None:
        rules = self._document.task.rules
        for key, (box, number) in self._limits.items():
            limit = getattr(rules, key)
            box.setChecked(limit is not None)
            number.setEnabled(limit is not None)
            if limit is not None and limit != number.value():
                with QSignalBlocker(number):
                    number.setValue(min(limit, _LARGEST))
        for key, box in self._switches.items():
            box.setChecked(getattr(rules, key))
        self._only.setChecked(rules.commands is not None)
        self._grid.setEnabled(rules.commands is not None)
        for name, box in self._commands.items():
            box.setChecked(name in (rules.commands or ()))

    def _set_rule(self, key: str, value: Any, merge_key: object = None) -> None:
        """The value goes to `dataclasses.replace`, which takes whatever type the named rule has."""
        rules = replace(self._document.task.rules, **{key: value})
        self._document.edit_task(replace(self._document.task, rules=rules), merge_key)

    def _limit(self, key: str, merge_key: object) -> None:
        box, number = self._limits[key]
        self._set_rule(key, number.value() if box.isChecked() else None, merge_key)

    def _allow(self, name: str, _on: bool = False) -> None:
        """A file may allow commands that have no box here. They stay."""
        allowed = [each for each in self._document.task.rules.commands or () if each != name]
        if self._commands[name].isChecked():
            allowed.append(name)
        self._set_rule("commands", tuple(allowed))
