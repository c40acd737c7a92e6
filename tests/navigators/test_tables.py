"""The compact containers behave like the plain ones that they stand in for."""

import random

import pytest

from mazegui.core.errors import MazeError
from mazegui.core.tables import CellQueue, LinkTable, NumberTable

CELLS = [(row, col) for row in range(3) for col in range(4)]


@pytest.mark.parametrize(
    ("kind", "values"), [(NumberTable, [0, -1, 999_999_999]), (LinkTable, [None, *CELLS])]
)
def test_a_table_agrees_with_a_dict(kind, values):
    rng, table, plain = random.Random(1), kind(3, 4), {}
    for _ in range(300):
        cell = rng.choice(CELLS)
        if rng.random() < 0.6:
            table[cell] = plain[cell] = rng.choice(values)
        else:
            assert table.pop(cell, "none") == plain.pop(cell, "none")
        assert (dict(table), len(table), cell in table) == (plain, len(plain), cell in plain)


@pytest.mark.parametrize("outside", [(1, -1), (0, 4), (-1, 0), (3, 0)])
def test_the_edge_does_not_wrap_around(outside):
    table = NumberTable(3, 4)
    table.update(dict.fromkeys(CELLS, 1))
    assert outside not in table and None not in table and table.get(outside) is None
    with pytest.raises(MazeError, match="outside the maze"):
        table[outside] = 1


def test_the_queue_gives_the_lowest_then_the_newest_and_each_cell_once():
    queue = CellQueue(1, 4)
    for col, priority in (0, 5), (1, 2), (2, 2), (3, 9), (3, 1):
        queue.put((0, col), priority)
    assert [queue.pop()[1] for _ in range(len(queue))] == [3, 2, 1, 0]
    with pytest.raises(IndexError):
        queue.pop()
