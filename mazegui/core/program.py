"""What a program is, and the roles that only some programs have.

Code that needs a role asks for it with `isinstance`. What only a bot or a built-in navigator has is on
`Bot` and `Navigator` themselves.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from mazegui.core.outcome import Ending, Halt
from mazegui.core.storage.board import Board
from mazegui.i18n import Message

if TYPE_CHECKING:
    from mazegui.core.trace.recorder import Recorder


class Program(ABC):
    """Anything that can be run on a maze. It has a name, a title, a source and a way to run."""

    name: str  # It is for the command line and for results, and is never translated.
    title: Message
    path: str | None = None  # The user's file that holds the source, if there is one.
    isolated = False  # If true, it must never run in the caller's process.
    shares_input = False  # If true, it reads the standard input of the caller's process.
    python: str | None = None  # The interpreter that its child process runs in, if that is not ours.

    @property
    def description(self) -> Message:
        """What it knows, and what it guarantees."""
        return Message("Your own program.")

    @property
    def source(self) -> str:
        """The text that the steps' line numbers refer to."""
        return ""

    @property
    def listing(self) -> str:
        """The source as it is shown beside the maze."""
        return self.source

    @property
    def needs_goal(self) -> bool:
        """False if it can also run in a maze with no goal."""
        return True

    @abstractmethod
    def drive(self, board: Board, recorder: Recorder) -> Ending:
        """Run to the end, which is either returned or raised as `Halt`."""

    def run(self, board: Board, recorder: Recorder) -> Ending:
        """Drive, and hand on all that was recorded, however it ends."""
        try:
            return self.drive(board, recorder)
        except Halt as halt:
            return halt.ending
        finally:
            recorder.forget_code()
            recorder.flush()


class OwnCode(Program):
    """A program whose source is the user's own Python. It belongs in the editor, and can be debugged."""

    isolated = True


class BringsMaze(Program):
    """A program with a maze of its own, which its run finds. It ignores the maze that it is given."""


class StandIn(Program):
    """A program whose steps are credited to other programs, whose code is shown in its place."""

    @abstractmethod
    def author(self, after_handover: bool) -> Program:
        """The program that made the steps before, or after, a handover."""


def first_author(program: Program) -> Program:
    """The program to which a run's first steps are credited."""
    return program.author(after_handover=False) if isinstance(program, StandIn) else program
