"""Arguments that several subcommands share."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Container, Iterator
from contextlib import contextmanager
from dataclasses import fields

from mazegui import examples, formats
from mazegui.cli.errors import complain
from mazegui.core.errors import MazeError
from mazegui.core.geometry import HEADING_BY_NAME, Cell, Heading
from mazegui.core.maze import Maze
from mazegui.formats.base import CHOICE_WORDS, SPLITS
from mazegui.formats.disk import about_file
from mazegui.i18n import Message, _

_MARKERS = "start", "goal", "heading"


def cell(text: str) -> Cell:
    found = re.fullmatch(r"\(?\s*(-?\d{1,9})\s*,\s*(-?\d{1,9})\s*\)?", text.strip())
    if not found:
        raise ArgumentTypeError(_("{text} is not ROW,COL", text=repr(text)))
    return int(found[1]), int(found[2])


def _cell_or_none(text: str) -> Cell | tuple[()]:
    return () if text.lower() == "none" else cell(text)


def heading(text: str) -> Heading:
    for name, value in HEADING_BY_NAME.items():
        if text.lower() in (name, name[0]):
            return value
    raise ArgumentTypeError(_("{text} is not north, east, south or west", text=repr(text)))


def add_markers(parser: ArgumentParser) -> None:
    parser.add_argument("--start", type=_cell_or_none, metavar="R,C", help=_("start here instead"))
    parser.add_argument(
        "--goal",
        type=_cell_or_none,
        metavar="R,C",
        action="append",
        help=_("use this goal instead; may be repeated"),
    )
    parser.add_argument("--heading", type=heading, metavar="H", help=_("north, east, south or west"))


def add_reading(parser: ArgumentParser) -> None:
    """With those of `add_markers`, there is one option for each field of `Choices`."""
    add = parser.add_argument_group(_("for files that can be read in more than one way")).add_argument
    add(
        "--wall", metavar="SYMBOL", help=_("the number or character that is wall; light or dark in a picture")
    )
    add("--two", choices=CHOICE_WORDS["two"], help=_("what a 2 in a number table means"))
    add("--others", choices=CHOICE_WORDS["others"], help=_("what any other unknown symbol means"))
    add(
        "--trailing-spaces",
        choices=CHOICE_WORDS["trailing_spaces"],
        help=_("whether spaces that end a line are floor"),
    )
    add(
        "--unknown-walls",
        choices=CHOICE_WORDS["unknown_walls"],
        help=_("how to read a wall that is marked as not known, or that only one of its rooms lists"),
    )
    add(
        "--empty-cells",
        choices=CHOICE_WORDS["empty_cells"],
        help=_("whether a row or a column of empty cells is part of the maze"),
    )
    add(
        "--numbers",
        choices=CHOICE_WORDS["numbers"],
        help=_("whether doubtful numbers are cells of a table, a list of rooms, or labels"),
    )
    add(
        "--changes",
        choices=CHOICE_WORDS["changes"],
        help=_("read a table as first written, although its program changes it"),
    )
    add("--table", type=int, metavar="N", help=_("which of several tables to read, from 1"))
    roles = _("what a symbol or a colour means: wall, floor, start, goal or cost; may be repeated")
    add("--symbol", metavar="SYMBOL=ROLE", action="append", help=roles)
    add("--lines", metavar="FIRST-LAST", help=_("read only these lines, from 1"))
    add(
        "--split",
        choices=SPLITS,
        metavar="HOW",
        help=_("how a line is split into cells: {ways}", ways=", ".join(SPLITS)),
    )
    add("--crop", metavar="LEFT,TOP,RIGHT,BOTTOM", help=_("read only this part of a picture, in pixels"))
    add("--cells", metavar="ROWSxCOLS", help=_("the rows and columns of a picture or a drawing"))


def choices(args: Namespace) -> formats.Choices:
    names = {field.name for field in fields(formats.Choices)}
    return formats.Choices(**{name: value for name, value in vars(args).items() if name in names})


def refuse_reading(args: Namespace, also: Container[str] = ()) -> None:
    """With no maze file, refuse the options that say how to read one, and `also` these markers."""
    for field in fields(formats.Choices):
        is_refused = field.name not in _MARKERS or field.name in also
        if is_refused and getattr(args, field.name) is not None:
            option = "--" + field.name.replace("_", "-")
            raise MazeError(
                Message("{option} is for reading a maze file, and none was given.", option=option)
            )


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help=_("print one JSON object a line"))


def add_max_steps(parser: ArgumentParser) -> None:
    parser.add_argument("--max-steps", type=int, metavar="N", help=_("end a run after this many steps"))


@contextmanager
def naming_file(path: str) -> Iterator[None]:
    """Put the file's name before any complaint about it."""
    try:
        yield
    except MazeError as error:
        raise MazeError(about_file(path, error.message)) from None


def load(args: Namespace) -> formats.Loaded:
    """The maze that `args.file` names, or the example, with the markers that were asked for."""
    if args.file is None:
        refuse_reading(args)
        return formats.Loaded(choices(args).mark(examples.first_example()), formats.NATIVE)
    with naming_file(args.file):
        loaded = formats.read_file(args.file, choices(args))
    for warning in loaded.warnings:
        complain(about_file(args.file, Message("warning: {warning}", warning=warning)))
    return loaded


def runnable_maze(args: Namespace, needs_goal: bool = True) -> Maze:
    maze = load(args).maze
    if maze.start is None:
        raise MazeError(Message("The maze has no start. Give one with --start R,C."))
    if needs_goal and not maze.goals:
        raise MazeError(Message("The maze has no goal. Give one with --goal R,C."))
    return maze
