"""`mazegui convert`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path

from mazegui import formats
from mazegui.cli import complain, options
from mazegui.core.errors import MazeError
from mazegui.i18n import Message, _

SUMMARY = Message("write a maze in another format")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="IN")
    parser.add_argument("output", metavar="OUT")
    names = ", ".join(f"{writer.name} ({writer.suffix})" for writer in formats.WRITERS.values())
    parser.add_argument(
        "--to",
        choices=formats.WRITERS,
        metavar="FORMAT",
        help=_("one of: {names}; by default, the suffix of OUT decides", names=names),
    )
    options.add_markers(parser)
    options.add_reading(parser)


def _writer(args: Namespace) -> formats.Writer:
    if args.to:
        return formats.WRITERS[args.to]
    for writer in formats.WRITERS.values():
        if writer.suffix == Path(args.output).suffix.lower():
            return writer
    raise MazeError(
        Message(
            "The name {name} does not tell the format. Choose with --to {formats}.",
            name=args.output,
            formats=" | ".join(formats.WRITERS),
        )
    )


def execute(args: Namespace) -> int:
    writer = _writer(args)
    maze = options.maze(args)
    for loss in writer.losses(maze):
        complain(options.about_file(args.output, loss))
    formats.write_file(maze, args.output, writer.name)
    return 0
