"""`mazegui generate`."""

import random
from argparse import ArgumentParser, Namespace

from mazegui import generators
from mazegui.cli.outputs import MazeOutput, add_force
from mazegui.i18n import Message, _

SUMMARY = Message("make a random maze")
_PICKED_SEEDS = 1_000_000  # short enough to type again


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("algorithm", metavar="ALGORITHM", help=_("one of: {names}", names=", ".join(generators.GENERATORS)))
    add("--rows", type=int, required=True, metavar="R", help=_("the height, in blocks or rooms"))
    add("--cols", type=int, required=True, metavar="C", help=_("the width, in blocks or rooms"))
    add("--seed", type=int, metavar="N", help=_("the same seed gives the same maze; by default, a new one"))
    add("--loops", type=float, default=0.0, metavar="PERCENT", help=_("extra loops, from 0 to 100"))
    add(
        "--terrain",
        type=float,
        default=0.0,
        metavar="PERCENT",
        help=_("floor that costs more, from 0 to 100"),
    )
    add("--thin", action="store_true", help=_("thin walls between rooms, instead of blocks"))
    add("-o", "--output", required=True, metavar="FILE", help=_("the file to write"))
    add_force(parser)


def execute(args: Namespace) -> int:
    output = MazeOutput(args.output, args.force)
    if args.seed is None:
        output.check_unused()
    else:
        output.check_could_match()
    seed = random.randrange(_PICKED_SEEDS) if args.seed is None else args.seed
    maze = generators.generate(
        args.algorithm,
        args.rows,
        args.cols,
        seed=seed,
        loops=args.loops,
        thin=args.thin,
        terrain=args.terrain,
    )
    output.write(maze)
    if args.seed is None:
        print(_("seed: {seed}", seed=seed))
    return 0
