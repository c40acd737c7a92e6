"""Small facts in words."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mazegui.core.geometry import OFFSETS, Cell, Point, to_cell
from mazegui.core.maze import Maze
from mazegui.core.outcome import Outcome
from mazegui.core.wording.numbering import BY_ROWS, Numbering
from mazegui.i18n import Message, Plural, _

if TYPE_CHECKING:
    from mazegui.core.trace.steps import Totals

HEADING_WORDS = (Message("north"), Message("east"), Message("south"), Message("west"))
OUTCOME_WORDS = {
    Outcome.REACHED: Message("reached"),
    Outcome.FINISHED: Message("not judged"),
    Outcome.STUCK: Message("stuck"),
    Outcome.LOOPING: Message("looping"),
    Outcome.NO_ROUTE: Message("no route"),
    Outcome.STOPPED: Message("stopped"),
    Outcome.LIMIT: Message("limit"),
    Outcome.ERROR: Message("error"),
}


def cell_in_words(maze: Maze, cell: Cell, numbering: Numbering = BY_ROWS) -> str:
    kind = numbering.message(_kind_of_cell(maze, cell))
    return _("{cell}, cost {cost}", cell=kind, cost=maze.cost(cell)) if maze.cost(cell) > 1 else str(kind)


def _kind_of_cell(maze: Maze, cell: Cell) -> Message:
    if cell == maze.start:
        return Message("{cell} start", cell=cell)
    if cell in maze.goals:
        return Message("{cell} goal", cell=cell)
    return Message("{cell} wall", cell=cell) if maze.is_wall(cell) else Message("{cell} floor", cell=cell)


def point_in_words(maze: Maze, point: Point, numbering: Numbering = BY_ROWS) -> str:
    """A cell or, among thin walls, the post or wall at the edge of a room."""
    row, col = point
    if not maze.thin or (row % 2 and col % 2):
        return cell_in_words(maze, to_cell(point, maze.thin), numbering)
    cell = min(row // 2, maze.rows - 1), min(col // 2, maze.cols - 1)
    if not (row % 2 or col % 2):
        return _("A post of {cell}", cell=numbering.cell(cell))
    middle = maze.point(cell)
    side = HEADING_WORDS[OFFSETS.index((row - middle[0], col - middle[1]))]
    if maze.grid[point]:
        return _("Wall on the {side} side of {cell}", side=side, cell=numbering.cell(cell))
    return _("Open on the {side} side of {cell}", side=side, cell=numbering.cell(cell))


def totals_in_words(totals: Totals, *, with_turns: bool = True, cost: int | None = None) -> str:
    counts: list[Message] = [Plural("{n:,} move", "{n:,} moves", totals.moves)]
    if cost is not None:
        counts.append(Message("cost {cost:,}", cost=cost))
    if with_turns:
        counts.append(Plural("{n:,} turn", "{n:,} turns", totals.turns))
    if totals.expanded:
        counts.append(Plural("{n:,} cell expanded", "{n:,} cells expanded", totals.expanded))
    return _(", ").join(map(str, counts))
