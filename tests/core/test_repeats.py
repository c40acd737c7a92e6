"""The finder of repeats, and how much repeating makes a run look like a loop."""

import random
from array import array

import numpy as np
import pytest

from mazegui.core.trace.repeats import shortest_period
from mazegui.core.trace.steps import Trace


def period_by_trying_each(items, fewest_rounds):
    periods = range(1, len(items) // fewest_rounds + 1)
    return next((period for period in periods if items[period:] == items[:-period]), None)


@pytest.mark.parametrize("fewest_rounds", [2, 3, 5])
def test_the_period_is_the_shortest_that_fits(fewest_rounds):
    rng = random.Random(fewest_rounds)
    values = [0, 1, 0x100, 0x01010101, 0x00010001]  # Their bytes also repeat inside and across items.
    answers = set()
    for _ in range(3000):
        stretch = rng.choices(rng.sample(values, 2), k=rng.randint(1, 7))
        items = (stretch * 40)[: rng.randint(0, 40)]
        if items and rng.random() < 0.3:
            items[rng.randrange(len(items))] = rng.choice(values)
        expected = period_by_trying_each(items, fewest_rounds)
        assert shortest_period(memoryview(array("I", items)), fewest_rounds) == expected, items
        answers.add(expected)
    assert answers >= {None, 1, 2, 7}


@pytest.mark.parametrize(
    ("steps", "period", "is_suspected"),
    [
        (30, 1, False),  # A few steps on the spot are too little to go by.
        (60, 1, True),
        (600, 100, True),  # The latter half goes round three times.
        (600, 140, False),
        (1_000_000, 100_000, True),
        (1_000_000, 150_000, False),  # Only so much of a long run is searched.
    ],
)
def test_a_loop_is_suspected_only_on_enough_evidence(steps, period, is_suspected):
    trace = Trace(0, 0)
    trace.extend(np.arange(steps, dtype=np.int32) % period, np.ones(steps, np.int32))
    assert trace.suspected_loop() == ((steps - period, steps) if is_suspected else None)
