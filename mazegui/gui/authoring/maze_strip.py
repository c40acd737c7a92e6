"""A task's mazes, as thumbnails."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QListView, QListWidget, QListWidgetItem, QWidget

from mazegui.core.maze import Maze
from mazegui.gui.authoring.lesson_document import LessonDocument
from mazegui.gui.canvas.thumbnail import thumbnail_icon
from mazegui.gui.common import prompts, theme
from mazegui.gui.common.background import work_on
from mazegui.gui.common.texts import named, translated
from mazegui.gui.common.widgets import OwnKeys, button, column, label, present, row, spin_box
from mazegui.gui.editing.generate_dialog import GenerateDialog, Recipe
from mazegui.i18n import Message, Plural, _
from mazegui.lessons import drafts
from mazegui.lessons.lesson_file import MOST_MAZES

_PICTURE = QSize(132, 92)
_FIRST_RECIPE = Recipe(rows=9, cols=11)
_FIRST_COUNT = 3
_SEEDS = 2**31  # The dialog's box for the seed holds only numbers below this.


def _route_length(maze: Maze, shortest: Mapping[Maze, int | None]) -> str:
    if maze not in shortest:
        return "…"  # The search is still going on.
    moves = shortest[maze]
    if moves is None:
        return _("No route")
    return str(Plural("{n:,} move", "{n:,} moves", moves))


class MazeStrip(QWidget):
    change_asked = Signal(int)  # It carries the position of the maze.

    def __init__(self, document: LessonDocument, open_maze: Callable[[], Maze]) -> None:
        super().__init__()
        self._document = document
        self._open_maze = open_maze
        self._recipe = _FIRST_RECIPE
        self._drawn: object = None  # the mazes and the theme of the thumbnails on show
        self._list = named(QListWidget(), "draft_mazes", Message("Mazes"))
        self._list.setViewMode(QListView.ViewMode.IconMode)
        self._list.setMovement(QListView.Movement.Static)
        self._list.setWrapping(False)
        self._list.setIconSize(_PICTURE)
        self._tile = _PICTURE + QSize(12, self.fontMetrics().lineSpacing() + 12)
        self._list.setFixedHeight(
            self._tile.height() + self._list.horizontalScrollBar().sizeHint().height() + 6
        )
        self._list.itemDoubleClicked.connect(self._ask_change)
        OwnKeys(self._list, {"Del": self._remove, "Return": self._ask_change})
        self._adders = (
            named(button(Message("Add the open maze"), self._add_open), "add_open_maze"),
            named(button(Message("Generate…"), self._generate), "add_generated"),
        )
        self._changers = (
            named(button(Message("Change in the main window"), self._ask_change), "change_maze"),
            named(button(Message("Replace with the open maze"), self._replace), "replace_maze"),
            named(button(Message("Remove"), self._remove), "remove_maze"),
        )
        about = translated(label(), text=Message("Mazes: an answer must reach a goal in all of them."))
        self.setLayout(column(about, self._list, row(*self._adders, None, *self._changers)))

    def refresh(self, shortest: Mapping[Maze, int | None]) -> None:
        mazes = self._document.task.mazes
        if self._drawn != (mazes, theme.current()):
            self._drawn = (mazes, theme.current())
            chosen = self._list.currentRow()
            self._list.clear()
            for maze in mazes:
                picture = thumbnail_icon(maze, _PICTURE, self.devicePixelRatioF())
                QListWidgetItem(picture, "", self._list).setSizeHint(self._tile)
            self._list.setCurrentRow(min(max(chosen, 0), len(mazes) - 1))
        for at, maze in enumerate(mazes):
            self._list.item(at).setText(f"{at + 1} ({_route_length(maze, shortest)})")
        for each in self._adders:
            each.setEnabled(len(mazes) < MOST_MAZES)
        for each in self._changers:
            each.setEnabled(bool(mazes))

    def put(self, new: Sequence[Maze], at: int) -> None:
        """Put mazes in place of the one at this position, if there is one. Raises if they are unfit."""
        for maze in new:
            maze.check_runnable()
        drafts.check_size(sum(maze.grid.size for maze in new))
        task = self._document.task
        mazes = (*task.mazes[:at], *new, *task.mazes[at + 1 :])
        self._document.edit_task(replace(task, mazes=mazes))
        self._list.setCurrentRow(min(at, self._list.count() - 1))

    def _put_open(self, at: int) -> None:
        with prompts.reporting(self.window(), _("The maze was not put in the lesson.")):
            self.put([self._open_maze()], at)

    def _add_open(self) -> None:
        self._put_open(self._list.count())

    def _replace(self) -> None:
        self._put_open(self._list.currentRow())

    def _remove(self) -> None:
        if self._list.count():
            self.put([], self._list.currentRow())

    def _ask_change(self) -> None:
        if self._list.count():
            self.change_asked.emit(self._list.currentRow())

    def _generate(self) -> None:
        dialog = GenerateDialog(self.window(), self._recipe)
        count = spin_box("maze_count", 1, MOST_MAZES - self._list.count(), _FIRST_COUNT)
        count.setToolTip(_("Each further maze takes the next seed."))
        dialog.add_row(_("How many"), count, _("Add to the task"))
        present(dialog, lambda: self._add_generated(dialog.recipe, count.value()))

    def _add_generated(self, recipe: Recipe, count: int) -> None:
        name, rows, cols, thin, seed, loops, terrain = recipe
        points = count * recipe.points
        with prompts.reporting(self.window(), _("The maze was not put in the lesson.")):
            drafts.check_size(points)
            series = partial(drafts.generated, name, rows, cols, loops=loops, thin=thin, terrain=terrain)
            mazes = work_on(self.window(), points, series, range(seed, seed + count))
            self.put(mazes, self._list.count())
            self._recipe = recipe._replace(seed=(seed + count) % _SEEDS)
