"""`mazegui counterexample`."""

from argparse import ArgumentParser, Namespace

from tqdm import tqdm

from mazegui import formats
from mazegui.cli import program_options
from mazegui.cli.outputs import MazeOutput, add_force
from mazegui.i18n import Message, _
from mazegui.lab.counterexample import search
from mazegui.process.child import finish

SUMMARY = Message("find a small maze on which a navigator fails")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("-o", "--output", required=True, metavar="FILE", help=_("where to save the maze"))
    parser.add_argument(
        "--seed", type=int, default=0, metavar="N", help=_("chooses the mazes that are tried")
    )
    add_force(parser)
    program_options.add_arguments(parser)


def execute(args: Namespace) -> int:

    program = program_options.one(args)
    output = MazeOutput(args.output, args.force, programs=[program])
    output.check_could_match()
    with tqdm(total=1, disable=None, leave=False, bar_format="{l_bar}{bar}|") as bar:
        maze, message, _steps = finish(search(program, args.seed), lambda share: bar.update(share - bar.n))
    if maze:
        output.write(maze)
        print(formats.WRITERS["posts" if maze.thin else "grid"].write(maze).decode().rstrip())
    print(message)
    return 0 if maze else 1
