"""`mazegui convert`."""

from argparse import ArgumentParser, Namespace

from mazegui import formats
from mazegui.cli import options
from mazegui.cli.outputs import MazeOutput, add_force, writer_named_by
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
    add_force(parser)
    options.add_markers(parser)
    options.add_reading(parser)


def _writer(args: Namespace) -> formats.Writer:
    if args.to:
        return formats.WRITERS[args.to]
    writer = writer_named_by(args.output)
    if writer:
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
    loaded = options.load(args)
    # A .maze holds all of a maze, so --force may rewrite one in place.
    inputs = [] if loaded.format == writer.name == formats.NATIVE else [args.file]
    MazeOutput(args.output, args.force, inputs, writer=writer).write(loaded.maze)
    return 0
