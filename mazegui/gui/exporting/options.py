"""The choices that a picture or an animation offers."""

from enum import Enum
from typing import NamedTuple


class Size(Enum):
    SMALL = "small"
    MEDIUM = "medium"
    LARGE = "large"


class Speed(Enum):
    SLOW = "slow"
    NORMAL = "normal"
    FAST = "fast"


class Pace(NamedTuple):
    steps_a_second: int
    most_seconds: int  # A run that would take longer is hurried to fit.


LAST_FRAME_SECONDS = 2  # An animation then rests on its last frame before it repeats.
PACES = {Speed.SLOW: Pace(2, 30), Speed.NORMAL: Pace(5, 12), Speed.FAST: Pace(15, 4)}


class Options(NamedTuple):
    size: Size = Size.MEDIUM
    speed: Speed = Speed.NORMAL


USUAL = Options()
