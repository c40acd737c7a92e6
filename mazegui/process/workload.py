"""The one rule for whether work is done here or in a child process.

Work is small if it takes about as long as a frame or two of the window. Nobody notices such a pause, and
starting a child process takes several times longer. Work that is not small goes to a child, where it holds
up no frame and can be cancelled.
"""

from enum import Enum, unique

FRAME_SECONDS = 0.02  # Work whose length cannot be told from its size is tried here for this long.


@unique
class Workload(Enum):
    """What a kind of work is counted in. Each value is the amount that takes about a frame."""

    # A pass over the points of a maze: generating, searching, editing or exporting it.
    MAZE_POINTS = 20_000
    # Writing mazes in mazegui's own formats, which numpy does. This takes in a maze of 1,000 by 1,000.
    SAVED_POINTS = 1_100_000
    # Reading a maze in a format that has to be recognised first.
    MAZE_FILE_BYTES = 32_000
    # Reading a lesson, whose format is known.
    LESSON_FILE_BYTES = 200_000
    # A built-in navigator's preparations, which come before its first step and so cannot be interrupted.
    NAVIGATED_CELLS = 4096
    # Finding the maze in a watched program's facts and output, and making steps of them.
    FACT_BYTES = 100_000


def is_small(workload: Workload, amount: int) -> bool:
    return amount <= workload.value
