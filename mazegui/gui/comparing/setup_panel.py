"""Chooses the mazes and the navigators of a comparison."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QFileDialog, QListWidget, QListWidgetItem, QMenu, QPushButton, QWidget

from mazegui.core.program import Program
from mazegui.gui.bots.saved_bots import ListKey, available_programs, list_key
from mazegui.gui.common import prompts
from mazegui.gui.common.settings import Settings
from mazegui.gui.common.widgets import column, label, present, row, spin_box
from mazegui.gui.documents.maze_document import MazeDocument
from mazegui.gui.editing.generate_dialog import GenerateDialog, Recipe
from mazegui.gui.running.controller import Controller
from mazegui.gui.scripting.script_document import ScriptDocument
from mazegui.i18n import Plural, _
from mazegui.lab import inputs
from mazegui.lab.inputs import NamedMaze
from mazegui.navigators import Navigator

_T = TypeVar("_T")
_Group = Callable[[], Sequence[_T]]  # It is called again for each comparison, so that changed files are seen.
_SUGGESTED = ("left-first", "left-hand", "tremaux", "bfs")
_MOST_GENERATED = 10_000  # Each maze is a column of the table.
_USUALLY_GENERATED = 20


def _identity(program: Program) -> object:
    return (program.path, program.source) if program.path else id(program)


class _Checklist(QWidget, Generic[_T]):
    """A list to tick, in which each entry stands for a group of mazes or of programs."""

    def __init__(self, name: str, title: str, adders: Mapping[str, Callable[[], object]]) -> None:
        super().__init__()
        self._groups: list[_Group[_T]] = []
        self._suggested: list[QListWidgetItem] = []
        self._list = QListWidget()
        add = QPushButton(_("Add"))
        menu = QMenu(self)
        self._list.setObjectName(name)
        self._list.setAccessibleName(title)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        for text, adder in adders.items():
            menu.addAction(text).triggered.connect(partial(self._try, adder))
        add.setMenu(menu)
        add.setAutoDefault(False)
        self.setLayout(column(row(label(title), None, add), self._list, spacing=4))

    def _try(self, adder: Callable[[], object], _checked: bool = False) -> None:
        with prompts.reporting(self, _("Nothing was added.")):
            adder()

    def offer(self, text: str, group: _Group[_T], checked: bool, suggested: bool = False) -> QListWidgetItem:
        item = QListWidgetItem(text, self._list)
        item.setCheckState(Qt.CheckState.Checked if checked or suggested else Qt.CheckState.Unchecked)
        self._groups.append(group)
        if suggested and not checked:
            self._suggested.append(item)
        return item

    def add(self, text: str, group: _Group[_T]) -> None:
        """Add a ticked entry, and untick the entries that were ticked only as suggestions."""
        while self._suggested:
            self._suggested.pop().setCheckState(Qt.CheckState.Unchecked)
        self.offer(text, group, True)
        self._list.scrollToBottom()

    def chosen(self) -> list[_T]:
        chosen: list[_T] = []
        for number, group in enumerate(self._groups):
            if self._list.item(number).checkState() == Qt.CheckState.Checked:
                chosen += group()
        return chosen


class SetupPanel(QWidget):
    def __init__(
        self, settings: Settings, document: MazeDocument, script: ScriptDocument, controller: Controller
    ) -> None:
        super().__init__()
        self._settings = settings
        self._controller = controller
        ways = {
            _("Maze files…"): self._maze_files,
            _("Folder of mazes…"): lambda: self._add_folder(self.mazes, _("Mazes"), inputs.maze_files),
            _("Generated mazes…"): self._generate,
        }
        self.mazes: _Checklist[NamedMaze] = _Checklist("mazes", _("Mazes"), ways)
        self.mazes.offer(_("The open maze"), lambda: [inputs.made(document.name, document.maze.but)], False)
        self.mazes.offer(_("The examples"), inputs.example_mazes, False, suggested=True)
        ways = {_("Scripts…"): self._scripts, _("Folder of scripts…"): self._script_folder}
        self._programs: _Checklist[Program] = _Checklist("programs", _("Navigators"), ways)
        self._known: dict[ListKey, Program] = {}
        self._items: dict[ListKey, QListWidgetItem] = {}
        chosen = controller.program is script.program
        self._programs.offer(
            _("The script in the editor"), lambda: [script.as_navigator()] if script.program else [], chosen
        )
        layout = column(self.mazes, self._programs, spacing=10)
        layout.setStretch(0, 2)
        layout.setStretch(1, 5)
        self.setLayout(layout)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.WindowActivate):
            self._list_programs()
        return super().event(event)

    def _list_programs(self) -> None:
        """Bots may have been added, changed or removed since the last time."""
        self._known = {list_key(program): program for program in available_programs(self._settings)}
        for key, program in self._known.items():
            if key not in self._items:
                suggested = isinstance(program, Navigator) and program.name in _SUGGESTED
                ticked = key == list_key(self._controller.program) and not suggested
                group = partial(self._latest, key)
                self._items[key] = self._programs.offer(str(program.title), group, ticked, suggested)
        for key, item in self._items.items():
            item.setHidden(key not in self._known)

    def _latest(self, key: ListKey) -> list[Program]:
        return [self._known[key]] if key in self._known else []

    @property
    def programs(self) -> list[Program]:
        """A script that is chosen twice, as in the editor and in its folder, takes part once."""
        return list({_identity(each): each for each in self._programs.chosen()}.values())

    def _maze_files(self) -> None:
        names = prompts.choose_files(self, _("Mazes"), self._settings.last_folder)
        if names:
            files = Plural("{n:,} file", "{n:,} files", len(names))
            text = Path(names[0]).name if len(names) == 1 else str(files)
            self.mazes.add(text, lambda: [named for name in names for named in inputs.maze_files(name)])

    def _script_folder(self) -> None:
        self._add_folder(self._programs, _("Scripts"), inputs.script_files)

    def _add_folder(self, checklist: _Checklist[_T], title: str, read: Callable[[str], Sequence[_T]]) -> None:
        name = QFileDialog.getExistingDirectory(self, title, str(self._settings.last_folder))
        if name:
            self._settings.set(folder=name)
            read(name)  # An empty folder is refused now, and not when the comparison starts.
            checklist.add(f"{Path(name).name}/", partial(read, name))

    def _generate(self) -> None:
        dialog = GenerateDialog(self, Recipe())
        count = spin_box("count", 1, _MOST_GENERATED, _USUALLY_GENERATED)
        dialog.add_row(_("How many"), count, _("Add"))

        def add() -> None:
            name, rows, cols, thin, seed, loops, terrain = dialog.recipe
            mazes = inputs.generated(
                name, rows, cols, thin, range(seed, seed + count.value()), loops, terrain
            )
            self.mazes.add(f"{name} {rows}x{cols} ({len(mazes)})", lambda: mazes)

        present(dialog, add)

    def _scripts(self) -> None:
        for name in prompts.choose_scripts(self, self._settings.last_folder):
            self._programs.add(Path(name).name, partial(inputs.script_files, name))
