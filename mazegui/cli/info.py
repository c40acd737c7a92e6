"""`mazegui info`."""

import json
from argparse import ArgumentParser, Namespace

from mazegui import formats
from mazegui.cli import options, wildcards
from mazegui.cli.errors import BAD_INPUT, complain
from mazegui.core.errors import MazeError
from mazegui.core.routes import cheapest_cost, route_in_words, shortest_moves
from mazegui.core.wording.describe import HEADING_WORDS
from mazegui.formats.disk import about_file
from mazegui.i18n import Message, _

SUMMARY = Message("describe maze files")
_GOALS_SHOWN = 8


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE")
    options.add_json(parser)
    options.add_markers(parser)
    options.add_reading(parser)


def _facts(loaded: formats.Loaded) -> dict[str, object]:
    maze = loaded.maze
    return {
        "format": loaded.format,
        "walls": "thin" if maze.thin else "block",
        "rows": maze.rows,
        "cols": maze.cols,
        "start": maze.start,
        "heading": str(maze.heading),
        "goals": maze.goals,
        "wall_blocks": int(maze.grid.sum()),
        "shortest_moves": shortest_moves(maze),
        **({"cheapest_cost": cheapest_cost(maze)} if maze.has_terrain else {}),
        "warnings": [warning.english for warning in loaded.warnings],
    }


def _describe(path: str, loaded: formats.Loaded) -> None:
    maze = loaded.maze
    walls = _("thin walls") if maze.thin else _("block walls")
    print(f"{path}: {loaded.format}, {maze.rows} x {maze.cols}, {walls}")
    if maze.start:
        print(" ", _("start: {cell}, {heading}", cell=maze.start, heading=HEADING_WORDS[maze.heading]))
    if maze.goals:
        goals = " ".join(map(str, maze.goals[:_GOALS_SHOWN]))
        if len(maze.goals) > _GOALS_SHOWN:
            goals += " …"
        print(" ", _("goals: {cells}", cells=goals))
    print(" ", route_in_words(maze))
    for warning in loaded.warnings:
        print(" ", _("warning: {warning}", warning=warning))


def execute(args: Namespace) -> int:
    status = 0
    for path in wildcards.expand(args.files):
        try:
            loaded = formats.read_file(path, options.choices(args))
        except MazeError as error:
            status = BAD_INPUT
            complain(about_file(path, error.message))
            if args.json:
                print(json.dumps({"file": path, "error": error.message.english}))
            continue
        if args.json:
            print(json.dumps({"file": path, **_facts(loaded)}))
        else:
            _describe(path, loaded)
    return status
