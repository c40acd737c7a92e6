"""The speeds at which a run can be played. A speed is an index into `SPEEDS`."""

import math

SPEEDS = (1, 2, 3, 6, 12, 25, 60, 250, 1_000, 10_000, 100_000, math.inf)  # steps a second
DEFAULT_SPEED = 3
TICK_MS = 16  # This is one frame of a 60 Hz screen.
POLL_SECONDS = 0.002  # One tick spends this long on taking in what a child has sent.
_FASTEST_GLIDE = 25  # Above this many steps a second, a step is on the screen for too few frames to glide.
_WATCHING_SECONDS = 25  # A class will watch a program for about this long.
# A move in a game takes a few steps, and should follow its key at once. A search takes many more.
_MOST_HURRIED_STEPS = 24
_HURRIED_SECONDS = 0.2


def glides(speed: int) -> bool:
    """Whether the robot glides from cell to cell at this speed. Otherwise it jumps."""
    return SPEEDS[speed] <= _FASTEST_GLIDE


def speed_for_watching(steps: int) -> int:
    """The slowest speed, from the default up, at which so many steps do not take too long."""
    enough = next(speed for speed, rate in enumerate(SPEEDS) if steps <= rate * _WATCHING_SECONDS)
    return max(enough, DEFAULT_SPEED)


def least_rate_for_reply(steps: int) -> float:
    """The fewest steps a second at which to play a program's reply to the person."""
    return steps / _HURRIED_SECONDS if steps <= _MOST_HURRIED_STEPS else 0
