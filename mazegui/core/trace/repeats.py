"""Finds out whether a sequence repeats itself. That only hints at an endless loop: `loops` has the proof."""

import math


def shortest_period(items: memoryview, fewest_rounds: int) -> int | None:
    """The length of the shortest stretch that, said over and over, makes up all the items.

    It is None unless the stretch comes at least `fewest_rounds` times, which must be 2 or more. The last
    round may be cut short. The items are searched as bytes, which is quick and needs no numpy.
    """
    longest_period = len(items) // fewest_rounds
    data = items.tobytes()
    # If the items repeat, their beginning is found again after one round.
    beginning = data[: len(data) - longest_period * items.itemsize]
    shift = data.find(beginning, 1)
    if shift < 0 or not data.startswith(data[shift:]):
        return None
    # The bytes may repeat in the middle of an item.
    period = math.lcm(shift, items.itemsize) // items.itemsize
    return period if period <= longest_period else None
