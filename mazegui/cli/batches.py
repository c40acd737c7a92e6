"""What the commands that make many runs share: `--jobs`, a progress bar, and a table in columns."""

import unicodedata
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from typing import TypeVar

from tqdm import tqdm

from mazegui.core.errors import MazeError
from mazegui.i18n import Message, _
from mazegui.process.pool import Pool

_Key = TypeVar("_Key")
_Result = TypeVar("_Result")

_MOST_JOBS = 256


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--jobs", type=int, metavar="N", help=_("worker processes; by default, one a core"))
    parser.add_argument("--csv", metavar="FILE", help=_("also write the results for a spreadsheet"))


def check_jobs(args: Namespace) -> None:
    if args.jobs is not None and not 1 <= args.jobs <= _MOST_JOBS:
        raise MazeError(Message("--jobs must be from 1 to {most}.", most=_MOST_JOBS))


def wait_for(pool: Pool[_Key, _Result]) -> None:

    try:
        with tqdm(total=pool.total, disable=None, leave=False, unit="") as bar:
            while pool.running:
                bar.update(pool.collect(block=True))
    finally:
        pool.cancel()
        pool.join()


def printable(text: str) -> str:
    """A user's text may hold anything, and must not steer the terminal."""
    return "".join(letter if letter.isprintable() else "?" for letter in text)


def _width(text: str) -> int:
    """A Chinese character takes two columns of a terminal."""
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)


def print_table(rows: Sequence[Sequence[str]]) -> None:
    rows = [[printable(text) for text in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        padded = (text + " " * (most - _width(text)) for text, most in zip(row, widths, strict=True))
        print("  ".join(padded).rstrip())
