"""Small facts in words."""

from __future__ import annotations

from mazegui.core.geometry import Cell
from mazegui.core.maze import Maze
from mazegui.core.outcome import Outcome
from mazegui.core.trace import Totals
from mazegui.i18n import Message, Plural, _

OUTCOME_WORDS = {
    Outcome.REACHED: Message("reached"),
    Outcome.STUCK: Message("stuck"),
    Outcome.LOOPING: Message("looping"),
    Outcome.NO_ROUTE: Message("no route"),
    Outcome.STOPPED: Message("stopped"),
    Outcome.LIMIT: Message("limit"),
    Outcome.ERROR: Message("error"),
}


def cell_in_words(maze: Maze, cell: Cell) -> str:
    if cell == maze.start:
        return _("{cell} start", cell=cell)
    if cell in maze.goals:
        return _("{cell} goal", cell=cell)
    return _("{cell} wall", cell=cell) if maze.is_wall(cell) else _("{cell} floor", cell=cell)


def totals_in_words(totals: Totals) -> str:
    counts = [
        Plural("{n:,} move", "{n:,} moves", totals.moves),
        Plural("{n:,} turn", "{n:,} turns", totals.turns),
    ]
    if totals.expanded:
        counts.append(Plural("{n:,} cell expanded", "{n:,} cells expanded", totals.expanded))
    return _(", ").join(map(str, counts))
