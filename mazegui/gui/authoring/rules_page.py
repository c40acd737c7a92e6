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
_LARGEST = 2**31 - 1
_MEANINGS = {name: meaning for name, (_call, meaning) in zip(NAMES, COMMANDS, strict=True)} | {
    SOLVE: Message("The answer may define solve(maze, start, goal)."),
    MAZE: Message("The answer may look at the whole maze."),
}
_ACROSS = 5


class RulesPage(QWidget):
    def __init__(self, document: LessonDocument) -> None:
        super().__init__()
        self._document = document
        self._limits: dict[str, tuple[QCheckBox, QSpinBox]] = {}
        limits, grid = QGridLayout(), QGridLayout()
        for at, (key, title) in enumerate(_LIMITS.items()):
            box = named(translated(QCheckBox(), text=title), f"has_{key}")
            number = translated(spin_box(key, 0, _LARGEST, _FIRST_LIMITS[key]), accessibleName=title)
            fields.share_history(number, document)
            box.clicked.connect(lambda _on, key=key: self._limit(key, None))
            number.valueChanged.connect(lambda _value, key=key: self._limit(key, key))
            self._limits[key] = box, number
            limits.addWidget(box, at, 0)
            limits.addWidget(number, at, 1)
        self._switches = {
            key: named(translated(QCheckBox(), text=title), key) for key, title in _SWITCHES.items()
        }
        for key, box in self._switches.items():
            box.clicked.connect(lambda on, key=key: self._change(**{key: on}))
        self._only = named(
            translated(QCheckBox(), text=Message("Allow only these commands:")), "has_commands"
        )
        self._only.clicked.connect(lambda on: self._change(commands=BASIC if on else None))
        self._commands = {name: named(QCheckBox(name), f"allow_{name}") for name in _MEANINGS}
        for at, (name, box) in enumerate(self._commands.items()):
            translated(box, toolTip=_MEANINGS[name]).clicked.connect(partial(self._allow, name))
            grid.addWidget(box, *divmod(at, _ACROSS))
        grid.setContentsMargins(20, 0, 0, 0)
        self._grid = holder(grid)
        boxes = [*self._switches.values(), self._only]
        self.setLayout(column(row(limits, None), *boxes, self._grid, None, margin=8))

    def refresh(self) -> None:
        rules = self._document.task.rules
        for key, (box, number) in self._limits.items():
            box.setChecked((limit := getattr(rules, key)) is not None)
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

    def _change(self, merge_key: object = None, **changes: Any) -> None:
        self._document.edit_task(merge_key, rules=replace(self._document.task.rules, **changes))

    def _limit(self, key: str, merge_key: object) -> None:
        box, number = self._limits[key]
        self._change(merge_key, **{key: number.value() if box.isChecked() else None})

    def _allow(self, name: str, _on: bool = False) -> None:
        """A file may allow commands that have no box here. They stay."""
        others = tuple(each for each in self._document.task.rules.commands or () if each != name)
        self._change(commands=(*others, name) if self._commands[name].isChecked() else others)
