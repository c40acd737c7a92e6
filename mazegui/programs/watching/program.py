"""An ordinary maze program, as a program that can be run."""

from __future__ import annotations

import os
from collections.abc import Sequence

from mazegui.core.findings import Guesses
from mazegui.core.outcome import Ending
from mazegui.core.program import BringsMaze
from mazegui.core.storage.board import Board
from mazegui.core.trace.recorder import Recorder
from mazegui.i18n import Message
from mazegui.programs.python.errors import explain
from mazegui.programs.python.outline import UNREADABLE, Outline
from mazegui.programs.scripts import Script

_NO_GUESSES = Guesses()


class WatchedProgram(Script, BringsMaze):
    """It runs in `folder`, or else beside its file, so that it finds the files that it reads."""

    def __init__(
        self,
        source: str,
        name: str = "program.py",
        path: str | None = None,
        *,
        arguments: Sequence[str] = (),
        stdin: str = "",
        folder: str | None = None,
        guesses: Guesses = _NO_GUESSES,
    ) -> None:
        super().__init__(source, name, path)
        self.arguments, self.stdin, self.guesses = tuple(arguments), stdin, guesses
        self.folder = folder or (os.path.dirname(path) if path else None)  # noqa: PTH120 (pathlib is slow to load)

    @property
    def description(self) -> Message:
        return Message("An ordinary program, with a maze of its own. It is watched as it runs.")

    def drive(self, board: Board, recorder: Recorder) -> Ending:
        from mazegui.programs.host import hosting
        from mazegui.programs.watching.execution import watch

        try:
            outline = Outline(self.source, self._filename)
        except UNREADABLE as error:
            return explain(error, self._filename)._replace(started=False)
        setting = self.arguments, self.stdin, self.folder, self.guesses
        return watch(outline, self.path, *setting, (self._computing, self._waiting), hosting(recorder))


def is_ordinary(source: str) -> bool | None:
    """Whether a text is a program with a maze of its own, or None if it is not Python. No code is run."""
    try:
        return Outline(source).is_ordinary
    except UNREADABLE:
        return None
