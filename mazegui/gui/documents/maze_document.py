"""The open maze, its undo history and its shortest and cheapest routes."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Protocol

from PySide6.QtCore import Signal
from PySide6.QtGui import QTextDocument, QUndoCommand, QUndoStack
from PySide6.QtWidgets import QWidget

from mazegui.core.maze import Maze
from mazegui.core.routes import Route, both_are_known, both_routes, remember_cheapest, remember_route
from mazegui.examples import reworded
from mazegui.formats import native
from mazegui.gui.common.background import Job, wait_for
from mazegui.gui.common.banner import Notice, Notify
from mazegui.gui.common.settings import Settings
from mazegui.gui.documents.document import Document, Origin
from mazegui.i18n import Message, _
from mazegui.process.workload import Workload, is_small

_POINTS_A_GOAL = 10  # One goal takes as long to write as so many points.
_LONGEST_NAME = 60  # A longer title would crowd the window's title bar.
_LONGEST_STEM = 40  # of a file name that is made from a title


class Lender(Protocol):
    """The owner of a maze that is shown in place of the user's. Edits, Undo and Save go to it."""

    @property
    def document(self) -> Document: ...

    @property
    def history(self) -> QTextDocument: ...

    @property
    def maze(self) -> Maze | None:
        """None while it has no maze to show. The user's own is then lent back, and kept out of sight."""

    @property
    def walls_are_known(self) -> bool: ...

    @property
    def follows_our_rules(self) -> bool:
        """Whether our own routes and distances are true of it."""

    @property
    def route_in_words(self) -> Message | None:
        """Its shortest route under its own rules, if that is known."""

    def edit(self, maze: Maze) -> None: ...


class MazeDocument(Document):
    """`maze` is on show. It is the user's own, which is `content`, unless a program has lent one."""

    changed = Signal()  # The maze has changed. One of the next two signals follows.
    edited = Signal()
    replaced = Signal()  # It is another maze, or has another size.
    reclaimed = Signal()  # Another maze was opened while a lent one was on show.
    route_searched = Signal()  # The background search for a route has ended, or failed.
    kind = "maze"
    suffix = ".maze"
    file_type = Message("Mazes")
    save_title = Message("Save the maze")
    save_failure = Message("The maze was not saved. Your work is still here.")

    def __init__(self, window: QWidget, settings: Settings, notify: Notify, maze: Maze) -> None:
        super().__init__(window, settings, notify, Origin(maze))
        self.maze = maze
        self._own = maze
        self.lender: Lender | None = None
        self.history = QUndoStack(self)
        self.history.canUndoChanged.connect(self.status_changed)
        self.history.canRedoChanged.connect(self.status_changed)
        self.route_job = Job(self, self._take_route, self._report_route_failure)
        both_routes(maze)

    @property
    def content(self) -> Maze:
        return self._own

    @property
    def in_front(self) -> Document:
        """The document that holds the maze on show."""
        return self.lender.document if self.lender else self

    @property
    def is_hidden(self) -> bool:
        """Whether the place of the maze is kept for a program whose maze is not known."""
        return self.lender is not None and self.lender.maze is None

    @property
    def walls_are_known(self) -> bool:
        return self.lender is None or self.lender.walls_are_known

    @property
    def follows_our_rules(self) -> bool:
        return self.lender is None or self.lender.follows_our_rules

    @property
    def name(self) -> str:
        if self.origin.path:
            return self.origin.path.name
        return reworded(self._own.title)[:_LONGEST_NAME] or _("Untitled")

    def suggest(self, ending: str) -> Path:
        """A name for a file made from this maze, and never that of its own file."""
        path = self.origin.path
        if path is None:
            words = re.findall(r"\w+", self.maze.title)
            stem = "-".join(words)[:_LONGEST_STEM] or "maze"
            return self._settings.last_folder / (stem + ending)
        suggestion = path.with_name(path.stem + ending)
        return suggestion.with_stem(f"{suggestion.stem}-2") if suggestion == path else suggestion

    def _default_path(self) -> Path:
        return self.suggest(self.suffix)

    def edit(self, maze: Maze, origin: Origin | None = None) -> None:
        """Make one undo step. With an origin, the maze is a new one and leaves the old file behind."""
        if not origin and maze == self.maze:
            return
        if self.lender and not origin:
            self.lender.edit(maze)
        else:
            self.history.push(_Edit(self, maze, origin or self.origin))

    def borrow(self, maze: Maze, lender: Lender) -> None:
        """Show a maze in front of the user's own, which keeps its history and is still guarded."""
        replaced = self.lender is None or maze.grid.shape != self.maze.grid.shape
        self.lender = lender
        self._put_on_show(maze)
        if replaced:
            self.replaced.emit()

    def give_back(self) -> None:
        if self.lender:
            self.lender = None
            self._put_on_show(self._own)
            self.replaced.emit()

    def load(self, maze: Maze, origin: Origin) -> None:
        """Start a new history. Over unsaved work it is an undo step, so that the work can still be had."""
        if self.unsaved:
            self.edit(maze, origin)
        else:
            self.history.clear()
            self.show(maze, origin)

    def show(self, maze: Maze, origin: Origin) -> None:
        replaced = origin is not self.origin or maze.grid.shape != self.maze.grid.shape
        lender = self.lender
        self.lender = None
        self._own = maze
        self.origin = origin
        self._put_on_show(maze)
        if lender:
            self.reclaimed.emit()
        if replaced:
            self.replaced.emit()
        else:
            self.edited.emit()

    def _put_on_show(self, maze: Maze) -> None:
        self.maze = maze
        self.route_job.cancel()
        if is_small(Workload.MAZE_POINTS, maze.grid.size) or not maze.has_markers:
            both_routes(maze)
        elif not both_are_known(maze):
            self.route_job.start(both_routes, maze)
        self._update_status()
        self.changed.emit()

    def _take_route(self, routes: tuple[Route | None, Route | None]) -> None:
        shortest, cheapest = routes
        remember_route(self.maze, shortest)
        remember_cheapest(self.maze, cheapest)
        self.route_searched.emit()

    def _report_route_failure(self, error: Exception) -> None:
        self._notify(Notice.of_failure(Message("The search for a route failed."), error))
        self.route_searched.emit()

    def _file_bytes(self) -> bytes:
        if is_small(Workload.SAVED_POINTS, self._own.grid.size + _POINTS_A_GOAL * len(self._own.goals)):
            return native.write(self._own)
        data: bytes = wait_for(self._window, _("Saving {name}…", name=self.name), native.write, self._own)
        return data

    def _after_saving(self, path: Path) -> None:
        self._settings.remember_recent(path)

    def _journal_bytes(self) -> Callable[[], bytes]:
        return partial(native.write, self._own)

    def _restore(self, data: bytes, origin: Origin) -> None:
        self.load(native.parse(data.decode(errors="replace")), origin)

    def close(self) -> None:
        super().close()
        self.route_job.cancel()


class _Edit(QUndoCommand):
    def __init__(self, document: MazeDocument, maze: Maze, origin: Origin) -> None:
        from mazegui.core.editing.diffs import Diff

        super().__init__()
        self._document = document
        self._change = Diff(document.content, maze)
        self._old_origin = document.origin
        self._new_origin = origin
        # Qt calls `redo` at once. After that only the difference is kept, to save memory.
        self._new_maze: Maze | None = maze

    def redo(self) -> None:
        maze = self._new_maze
        self._new_maze = None
        if maze is None:
            maze = self._change.apply(self._document.content, forward=True)
        self._document.show(maze, self._new_origin)

    def undo(self) -> None:
        maze = self._change.apply(self._document.content, forward=False)
        self._document.show(maze, self._old_origin)
