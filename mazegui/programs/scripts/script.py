"""A user's Python script, as a program."""

from __future__ import annotations

import os
from typing import TypeVar

from mazegui.core.outcome import Ending
from mazegui.core.program import OwnCode
from mazegui.core.storage.board import Board
from mazegui.core.trace.recorder import Recorder
from mazegui.i18n import verbatim
from mazegui.programs.python.errors import explain
from mazegui.programs.python.outline import UNREADABLE, Outline
from mazegui.programs.python.source import read_source

_Kind = TypeVar("_Kind", bound="Script")
_COMPUTING_SECONDS = 5.0
_WAITING_SECONDS = 10.0
_CELLS_A_SECOND = 100_000  # that a plain search in Python surely manages


class Script(OwnCode):
    def __init__(self, source: str, name: str = "script.py", path: str | None = None) -> None:
        self._source = source
        self.name = name
        self.title = verbatim(name)
        self.path = path
        self._computing, self._waiting = _COMPUTING_SECONDS, _WAITING_SECONDS

    @classmethod
    def from_file(cls: type[_Kind], path: str | os.PathLike[str]) -> _Kind:
        from pathlib import Path

        return cls(read_source(path)[0], Path(path).name, str(Path(path).absolute()))

    @property
    def source(self) -> str:
        return self._source

    @property
    def has_own_robot(self) -> bool:
        """It defines its own `move_forward`, and never drives our robot. Asking runs no code."""
        try:
            return Outline(self._source).own_robot_line is not None
        except UNREADABLE:
            return False

    @property
    def needs_goal(self) -> bool:
        """Many of Karel's and Reeborg's worlds have no goal, and their programs run in them all the same."""
        try:
            outline = Outline(self._source)
        except UNREADABLE:
            return True
        return outline.stops_at_goal or not outline.uses_dialect

    def patience(self, cells: int) -> float:
        """The seconds of computing that it may spend between two steps."""
        return self._computing + cells // _CELLS_A_SECOND

    @property
    def _filename(self) -> str:
        return self.path or f"<{self.name}>"

    def drive(self, board: Board, recorder: Recorder) -> Ending:
        from mazegui.programs.host import hosting

        try:
            outline = Outline(self._source, self._filename)
        except UNREADABLE as error:
            return explain(error, self._filename)._replace(started=False)
        if outline.solve:
            from mazegui.programs.watching.execution import solve as execute
        else:
            from mazegui.programs.scripts.execution import execute
        patience = self.patience(board.rows * board.cols), self._waiting
        return execute(outline, self.path, patience, board, hosting(recorder))
