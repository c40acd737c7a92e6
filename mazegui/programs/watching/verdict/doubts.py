"""Finds what keeps a legal route from a tick: something else in the run that disagrees with it."""

import re

from mazegui.core.findings import Guesses, Question
from mazegui.i18n import Message
from mazegui.programs.watching.verdict.answers import Answers
from mazegui.programs.watching.verdict.routes import Route
from mazegui.programs.watching.world.world import World

_ROW_THEN_COLUMN = re.compile(r"(\w*row|[a-z]?r), (\w*col\w*|[a-z]?c)", re.IGNORECASE)


def about_the_order(world: World, answers: Answers, guesses: Guesses) -> Question | None:
    """Pairs that are named row and column, and index the maze the other way round, may be a slip."""
    is_named_so = any(map(_ROW_THEN_COLUMN.fullmatch, answers.position_names))
    if guesses.swapped is None and world.search.swapped and is_named_so:
        return Question(Message("Are its pairs meant as (row, column)?"), guesses._replace(swapped=False))
    return None


def is_cut_short(printed: Route, route: Route) -> bool:
    """Whether a printed list is only the beginning of the route."""
    count = len(printed.cells)
    return 2 < count < len(route.cells) and not printed.arrives and printed.cells == route.cells[:count]


def marks_a_wall(picture: list[list[str]], world: World) -> bool:
    """Whether a picture of the maze has on some wall a mark that it also has on the floor."""
    on_walls = []
    on_floor = set()
    for row, marks in enumerate(picture):
        for col, mark in enumerate(marks):
            if world.wide.is_floor((row, col)):
                on_floor.add(mark)
            else:
                on_walls.append(mark)
    marked = sum(mark in on_floor for mark in on_walls)
    # Where the walls have no mark of their own, it is a picture of something else, such as the route alone.
    return 0 < marked < len(on_walls)
