"""How large things may be. Check before memory is spent."""

from mazegui.core.errors import MazeError
from mazegui.i18n import Message

MAX_SIDE = 4097  # In lattice points, which makes 2,048 rooms with thin walls.
MAX_FILE_BYTES = 128 * 1024 * 1024
# In a maze of many millions of cells, this can stop a navigator that would have found the goal.
MAX_STEPS = 50_000_000
MAX_MARKS = 10_000_000
MAX_OUTPUT_LINES = 200_000
MAX_OUTPUT_CHARACTERS = 8_000_000
# The default step limit leaves room for a complete navigator to cross every cell many times.
_STEPS_PER_CELL = 32
_LOWEST_DEFAULT_STEPS = 100_000  # So a navigator that wanders by chance can finish a small maze.


def max_cells_a_side(thin: bool) -> int:
    return MAX_SIDE // 2 if thin else MAX_SIDE


def check_size(rows: int, cols: int, thin: bool = False) -> None:
    """Refuse a size, in cells, that no maze may have."""
    most = max_cells_a_side(thin)
    if rows < 1 or cols < 1:
        raise MazeError(Message("A maze needs at least one row and one column."))
    if rows > most or cols > most:
        raise MazeError(
            Message(
                "A maze of {rows} x {cols} is too large: the limit is {most} a side.",
                rows=rows,
                cols=cols,
                most=most,
            )
        )


def step_limit(cells: int, asked: int | None = None) -> int:
    """The limit that was asked for, if it is allowed, or else the default for a maze of this size."""
    if asked is None:
        return min(MAX_STEPS, max(_LOWEST_DEFAULT_STEPS, _STEPS_PER_CELL * cells))
    if not 1 <= asked <= MAX_STEPS:
        raise MazeError(Message("The step limit must be from 1 to {most:,}.", most=MAX_STEPS))
    return asked
