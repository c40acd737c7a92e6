"""Writes mazes, and tells what a format would lose."""

from dataclasses import dataclass
from importlib import import_module
from typing import Protocol, cast

from mazegui.core.editing.transforms import to_blocks, to_thin_walls
from mazegui.core.errors import MazeError
from mazegui.core.maze import Maze
from mazegui.formats.disk import StrPath, write_bytes
from mazegui.formats.native import NATIVE
from mazegui.i18n import Message, Plural


class WriterModule(Protocol):
    """What the module of each format in `WRITERS` defines."""

    def write(self, maze: Maze) -> bytes:
        """The maze has the kind of walls that the format holds."""


@dataclass(frozen=True)
class Writer:
    """A format that can be written, by the `write` of a module that loads on first use."""

    name: str
    title: Message
    suffix: str
    module: str
    thin: bool = False  # it holds thin walls, not blocks; the native format holds both

    def write(self, maze: Maze) -> bytes:
        """UTF-8 text. Raises `MazeError` if the format cannot hold the maze at all."""
        module = cast(WriterModule, import_module(f"mazegui.formats.{self.module}"))
        return module.write(self._with_own_walls(maze))

    def losses(self, maze: Maze) -> list[Message]:
        """What writing would drop or change. Raises `MazeError` where `write` would."""
        written = self._with_own_walls(maze)
        return [] if self.name == NATIVE else lost_on_reading(maze, written, self.write(written))

    def _with_own_walls(self, maze: Maze) -> Maze:
        if self.name == NATIVE:
            return maze
        maze = maze.but(costs=None) if maze.has_terrain else maze
        if maze.thin == self.thin:
            return maze
        if maze.thin:
            return to_blocks(maze)
        try:
            return to_thin_walls(maze)
        except MazeError as error:
            raise MazeError(
                Message("This format holds only thin walls. {cause}", cause=error.message)
            ) from None


WRITERS = {
    writer.name: writer
    for writer in (
        Writer(NATIVE, Message("mazegui maze"), ".maze", "native"),
        Writer("python", Message("Python table"), ".py", "literal"),
        Writer("csv", Message("CSV table"), ".csv", "table"),
        Writer("grid", Message("Character grid"), ".txt", "grid"),
        Writer("posts", Message("Post-and-wall text"), ".map", "posts", thin=True),
        Writer("mms", Message("mms number list"), ".num", "mms", thin=True),
    )
}


def write_file(maze: Maze, path: StrPath, format: str = NATIVE) -> None:
    if format not in WRITERS:
        known = ", ".join(WRITERS)
        raise MazeError(Message("There is no format {name}. Try: {known}.", name=repr(format), known=known))
    write_bytes(path, WRITERS[format].write(maze))


def _opened(data: bytes, wall: str | None = None) -> Maze | None:
    from mazegui.formats.base import Choices
    from mazegui.formats.reading import read_data

    try:
        return read_data(data, Choices(wall=wall)).maze
    except MazeError:
        return None


def _lost_before_writing(maze: Maze, written: Maze) -> list[Message]:
    losses = []
    if maze.thin and not written.thin:
        losses.append(Message("Thin walls become blocks, so positions change and each move counts twice."))
    elif written.thin and not maze.thin:
        losses.append(Message("Blocks become thin walls, so positions change and two moves count as one."))
    if maze.has_terrain:
        losses.append(Message("The terrain is dropped: every cell will cost 1."))
    if maze.title or maze.notes:
        losses.append(Message("The title and notes are dropped."))
    return losses


def _lost_markers(written: Maze, back: Maze) -> list[Message]:
    losses: list[Message] = []
    if back.start != written.start:
        if back.start:
            losses.append(Message("The start becomes {cell}.", cell=back.start))
        else:
            losses.append(Message("The start is dropped."))
    gained = sorted(set(back.goals) - set(written.goals))
    dropped = len(written.goals) - len(back.goals)
    if gained:
        losses.append(Message("The goal becomes {cells}.", cells=" ".join(map(str, gained))))
    elif dropped:
        losses.append(Plural("{n} goal is dropped.", "{n} goals are dropped.", n=dropped))
    if back.heading != written.heading:
        losses.append(Message("The heading at the start is dropped."))
    return losses


def lost_on_reading(maze: Maze, written: Maze, data: bytes) -> list[Message]:
    """Read the file back and compare, so that the list cannot drift from what the readers do.

    `written` is `maze` with the kind of walls that the format has.
    """
    losses = _lost_before_writing(maze, written)
    back = _opened(data)
    if back is None or not back.same_grid(written):
        back = _opened(data, wall="1")
        if back is None or not back.same_grid(written):
            return [*losses, Message("mazegui would not open this file as the same maze.")]
        losses.append(Message("The file does not say that 1 is wall: you will have to, when you open it."))
    if back.thin != written.thin:
        return [*losses, Message("The file opens with block walls, and openings in its border as markers.")]
    return losses + _lost_markers(written, back)
