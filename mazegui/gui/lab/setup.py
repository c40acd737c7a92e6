"""Chooses the mazes and the navigators of a comparison."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QListWidget, QListWidgetItem, QMenu, QPushButton, QWidget

from mazegui.core.program import Program
from mazegui.gui.desk import Desk
from mazegui.gui.dialogs.generate import FIRST_RECIPE, GenerateDialog
from mazegui.gui.kit import prompts
from mazegui.gui.kit.widgets import column, label, present, row, spin_box
from mazegui.gui.lab.catalogue import catalogue, choose_scripts
from mazegui.i18n import Plural, _
from mazegui.lab import entrants
from mazegui.lab.entrants import Course

_Group = Callable[[], Sequence[object]]  # asked again for each comparison, so that changed files are seen


class _Checklist(QWidget):
    def __init__(self, name: str, title: str, adders: Mapping[str, Callable[[], object]]) -> None:
        super().__init__()
        self._groups: list[_Group] = []
        self._list, add, menu = QListWidget(), QPushButton(_("Add")), QMenu(self)
        self._list.setObjectName(name)
        self._list.setAccessibleName(title)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for text, adder in adders.items():
            menu.addAction(text).triggered.connect(partial(self._try, adder))
        add.setMenu(menu)
        add.setAutoDefault(False)
        self.setLayout(column(row(label(title), None, add), self._list, spacing=4))

    def _try(self, adder: Callable[[], object], _checked: bool = False) -> None:
        with prompts.reporting(self, _("Nothing was added.")):
            adder()

    def offer(self, text: str, group: _Group, checked: bool = True) -> None:
        item = QListWidgetItem(text, self._list)
        item.setCheckState(Qt.CheckState.Checked if checked else Qt.CheckState.Unchecked)
        self._groups.append(group)

    def add(self, text: str, group: _Group) -> None:
        """What the user adds takes the place of our suggestions."""
        if not self.property("own"):
            self.setProperty("own", True)
            for number in range(self._list.count()):
                self._list.item(number).setCheckState(Qt.CheckState.Unchecked)
        self.offer(text, group)
        self._list.scrollToBottom()

    def chosen(self) -> list[object]:
        ticked = (
            n for n in range(self._list.count()) if self._list.item(n).checkState() == Qt.CheckState.Checked
        )
        return [each for number in ticked for each in self._groups[number]()]


class Setup(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        ways = {_("Maze files…"): self._maze_files, _("Folder of mazes…"): self._maze_folder}
        self._mazes = _Checklist("mazes", _("Mazes"), ways | {_("Generated mazes…"): self._generate})
        self._mazes.offer(
            _("The open maze"), lambda: [entrants.made(desk.document.name, desk.document.maze.but)], False
        )
        self._mazes.offer(_("The examples"), entrants.example_mazes)
        ways = {_("Scripts…"): self._scripts, _("Folder of scripts…"): self._script_folder}
        self._programs = _Checklist("programs", _("Navigators"), ways)
        for program in catalogue(desk):
            checked = program is desk.script or program.name in ("left-first", "left-hand", "tremaux", "bfs")
            group: _Group = (lambda: [desk.script]) if program is desk.script else partial(list, [program])
            self._programs.offer(str(program.title), group, checked)
        layout = column(self._mazes, self._programs, spacing=10)
        layout.setStretch(0, 2)
        layout.setStretch(1, 5)
        self.setLayout(layout)

    @property
    def courses(self) -> list[Course]:
        return [each for each in self._mazes.chosen() if isinstance(each, Course)]

    @property
    def programs(self) -> list[Program]:
        return [each for each in self._programs.chosen() if isinstance(each, Program)]

    def _folder(self, title: str) -> str:
        return QFileDialog.getExistingDirectory(self, title, str(self._desk.folder))

    def _maze_files(self) -> None:
        if names := QFileDialog.getOpenFileNames(self, _("Mazes"), str(self._desk.folder))[0]:
            text = (
                Path(names[0]).name
                if len(names) == 1
                else str(Plural("{n:,} file", "{n:,} files", len(names)))
            )
            self._mazes.add(text, lambda: [course for name in names for course in entrants.maze_files(name)])

    def _maze_folder(self) -> None:
        if name := self._folder(_("Mazes")):
            self._mazes.add(
                f"{Path(name).name}/ ({len(entrants.maze_files(name))})", partial(entrants.maze_files, name)
            )

    def _generate(self) -> None:
        dialog, count = GenerateDialog(self, FIRST_RECIPE), spin_box("count", 1, 10_000, 20)
        dialog.add_row(_("How many"), count, _("Add"))

        def add() -> None:
            name, rows, cols, thin, seed, loops = dialog.recipe
            courses = entrants.generated(name, rows, cols, thin, range(seed, seed + count.value()), loops)
            self._mazes.add(f"{name} {rows}x{cols} ({len(courses)})", lambda: courses)

        present(dialog, add)

    def _scripts(self) -> None:
        for name in choose_scripts(self, self._desk):
            self._programs.add(Path(name).name, partial(entrants.script_files, name))

    def _script_folder(self) -> None:
        if name := self._folder(_("Scripts")):
            count = len(entrants.script_files(name))
            self._programs.add(f"{Path(name).name}/ ({count})", partial(entrants.script_files, name))
