"""The maze that we handed to a program, so that nothing about it need be found."""

from typing import NamedTuple

from mazegui.core.geometry import Cell
from mazegui.core.storage.board import Board


class Given(NamedTuple):
    board: Board  # The program got its lattice, with 1 for wall.
    subject: int  # This is that table's number in the facts.
    began: int  # It was handed over at this time. Earlier facts come from a test of the program's own.
    start: Cell  # These two are points of the lattice.
    goal: Cell
