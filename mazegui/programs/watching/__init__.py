"""Watches an ordinary maze program, which knows nothing of mazegui.

`observers` writes down facts as the program runs. Once it has ended, and in another process, `world` finds
the maze in those facts, `verdict` judges the answer, and `timeline` records it all as the steps of a run.
"""

from mazegui.core.findings import Guesses
from mazegui.programs.watching.program import WatchedProgram, is_ordinary

__all__ = ["Guesses", "WatchedProgram", "is_ordinary"]
