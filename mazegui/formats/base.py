"""What readers and writers have in common."""

from __future__ import annotations

from dataclasses import dataclass, replace
from importlib import import_module
from typing import Any

from mazegui.core.errors import MazeError
from mazegui.core.maze import Maze
from mazegui.i18n import Message

Reading = tuple[Maze, list[Message]]  # a maze, and what was assumed in order to get it


@dataclass(frozen=True)
class Choices:
    """What the user knows about a file that its content does not say. Each is a command-line option."""

    wall: str | None = None  # a number or a character; "light" or "dark" in a picture
    two: str | None = None  # what a 2 means: "start", "goal", "wall" or "floor"
    others: str | None = None  # what any other unknown symbol means: "floor" or "wall"
    trailing_spaces: str | None = None  # "keep" or "drop"
    unknown_walls: str | None = None  # "open" or "wall"
    table: int | None = None  # which of several tables, from 1


NO_CHOICES = Choices()


@dataclass(frozen=True)
class Answer:
    label: Message
    choices: Choices


class Ambiguous(MazeError):
    """Content with more than one reading. The likeliest answer comes first."""

    def __init__(self, question: Message, answers: tuple[Answer, ...], options: str) -> None:
        super().__init__(Message("{question} Choose with {options}.", question=question, options=options))
        self.question, self.answers, self._options = question, answers, options

    def __reduce__(self) -> tuple[Any, ...]:
        return Ambiguous, (self.question, self.answers, self._options)


def ask(question: Message, choices: Choices, field: str, labels: dict[Any, Message]) -> Ambiguous:
    """`labels` has a label for each value that `field` could take. Earlier choices are kept."""
    answers = tuple(Answer(label, replace(choices, **{field: value})) for value, label in labels.items())
    values = (str(value) if str(value).isalnum() else repr(value) for value in labels)
    return Ambiguous(question, answers, f"--{field.replace('_', '-')} {' | '.join(values)}")


@dataclass(frozen=True)
class Loaded:
    maze: Maze
    format: str
    warnings: tuple[Message, ...] = ()


def load_format(module: str) -> Any:
    return import_module(f"mazegui.formats.{module}")


@dataclass(frozen=True)
class Writer:
    """A format that can be written, by the `write` and `losses` of a module that loads on first use."""

    name: str
    title: Message
    suffix: str
    module: str

    def write(self, maze: Maze) -> bytes:
        """UTF-8 text. Raises `MazeError` if the format cannot hold the maze at all."""
        data: bytes = load_format(self.module).write(maze)
        return data

    def losses(self, maze: Maze) -> list[Message]:
        """What writing would drop or change. Raises `MazeError` where `write` would."""
        losses: list[Message] = load_format(self.module).losses(maze)
        return losses
