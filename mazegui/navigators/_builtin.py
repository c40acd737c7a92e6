"""A built-in navigator as a program, and one that takes over from a stuck program."""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from mazegui.core.driving.body import Body
from mazegui.core.outcome import Ending
from mazegui.core.program import Program, StandIn
from mazegui.core.storage.board import Board
from mazegui.i18n import Message, from_docstring, sentences

if TYPE_CHECKING:
    from mazegui.core.driving.navigating import Navigate
    from mazegui.core.trace.recorder import Recorder

_PREAMBLE = re.compile(r'\A"""[\s\S]*?"""\s*((from|import) .*\n+)*')
_TYPE_HINT = re.compile(r"(?<=\w): [\w.]+(\[.*?\])?(?=[,)])| -> .*(?=:$)")


class Kind(Enum):
    """What a navigator promises, which the tests hold it to. It has no effect on how a run ends."""

    MEMORYLESS = auto()  # Its pose decides all that it does, so it reaches a goal or is proven to loop.
    COMPLETE = auto()  # It reaches a goal, or proves that there is no route.
    OTHER = auto()


@dataclass
class Navigator(Program):
    """Its code is `navigate` in the module of the same name."""

    name: str
    kind: Kind
    title: Message
    guarantee: Message
    paints: tuple[tuple[str, Message], ...] = ()  # The colours that it uses, and what they mean.

    @property
    def navigate(self) -> Navigate:
        function: Navigate = import_module(f"{__package__}.{self.name.replace('-', '_')}").navigate
        return function

    @cached_property
    def sees_map(self) -> bool:
        return self.navigate.__code__.co_argcount == 2

    @property
    def description(self) -> Message:
        knows = Message("Sees the map.") if self.sees_map else Message("Senses its way.")
        return sentences(knows, self.guarantee)

    @property
    def source(self) -> str:
        return Path(self.navigate.__code__.co_filename).read_text(encoding="utf-8")

    @property
    def listing(self) -> str:
        """Its code with no docstring, imports or type hints. Each line keeps its number."""
        lines = _PREAMBLE.sub(lambda found: "\n" * found[0].count("\n"), self.source).split("\n")
        return "\n".join(_TYPE_HINT.sub("", line) if line.startswith("def ") else line for line in lines)

    @property
    def explanation(self) -> Message:
        return from_docstring(self.navigate.__globals__["__doc__"] or "")

    def drive(self, board: Board, recorder: Recorder) -> Ending:
        from mazegui.core.driving.navigating import drive_with

        return drive_with(self.navigate, Body(board, recorder))


class Relay(StandIn):
    """One program until it is stuck, then a built-in with the same robot."""

    def __init__(self, first: Program, second: Navigator) -> None:
        self.first = first
        self.second = second
        self.name = f"{first.name}+{second.name}"
        self.isolated = first.isolated
        self.title = Message("{first}, then {second}", first=first.title, second=second.title)

    def author(self, after_handover: bool) -> Program:
        return self.second if after_handover else self.first

    def drive(self, board: Board, recorder: Recorder) -> Ending:
        recorder.when_stuck = self._take_over
        return self.first.drive(board, recorder)

    def _take_over(self, body: object) -> Ending:
        from mazegui.core.driving.navigating import drive_with
        from mazegui.core.trace.notes import Handover

        assert isinstance(body, Body)
        body.recorder.note(Handover(body.recorder.next_step))
        body.recorder.remark(Message("Stuck, so {navigator} takes over.", navigator=self.second.title))
        body.avoids_visited = False  # That was the first program's choice.
        ending = drive_with(self.second.navigate, body)
        credit = Message(
            "{second} took over where {first} was stuck.", first=self.first.title, second=self.second.title
        )
        return ending._replace(message=sentences(ending.message, credit))
