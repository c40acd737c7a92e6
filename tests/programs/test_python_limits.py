"""Where each limit lies on reading a learner's program and showing its values."""

from types import SimpleNamespace

import numpy as np
import pytest
from support import maze_from

import mazegui
from mazegui.core.errors import MazeError
from mazegui.core.tables import NumberTable
from mazegui.gui.scripting.problems import first_problem
from mazegui.programs.blocks.text import NotShown, parse
from mazegui.programs.python import values
from mazegui.programs.python.errors import explain
from mazegui.programs.python.snapshots import Snapshots
from mazegui.programs.python.source import read_source
from mazegui.programs.python.value_texts import describe


def snapshot(value):
    return Snapshots().scope({"value": value}).parts[0]


def error_message(source):
    try:
        exec(compile(source, "<test>", "exec"), {})
    except Exception as error:
        return explain(error, "<test>").message.english


def test_blocks_show_two_thousand_lines():
    assert len(parse("turn_left()\n" * 2000)) == 2000
    with pytest.raises(NotShown):
        parse("turn_left()\n" * 2001)


def test_a_script_file_may_hold_a_large_maze_but_not_anything(tmp_path):
    path = tmp_path / "large.py"
    path.write_bytes(b"#" * 5_000_000)
    assert len(read_source(path)[0]) == 5_000_000
    path.write_bytes(b"#" * 10_000_000)
    with pytest.raises(MazeError):
        read_source(path)


def test_only_the_first_missing_brackets_are_pointed_out():
    run = mazegui.run(maze_from("S.G"), mazegui.Script("turn_left\n" * 30))
    assert sum("needs brackets" in note.text.english for note in run.notes) == 10


@pytest.mark.parametrize("message_for", [error_message, lambda source: first_problem(source).message.english])
def test_only_a_like_name_is_suggested(message_for):
    assert "Did you mean walk?" in message_for("walk = 1\nwelk")
    assert "Did you mean" not in message_for("walk = 1\nwzzk")


def test_a_long_error_is_cut():
    assert 400 < len(error_message("raise ValueError('x' * 5000)")) < 600


def test_a_value_is_described_in_one_short_line():
    assert describe(list(range(9))) == "[0, 1, 2, 3, 4, 5, … +3]"
    assert describe("x" * 100) == repr("x" * 60 + "…")
    assert (describe(10**50), describe(10**70)) == (str(10**50), "…")
    endless = []
    endless.append(endless)
    assert describe(endless) == "[[[[[[[… +1]]]]]]]"


def test_only_a_small_record_stands_for_a_cell():
    assert values.pairs((0.5, 0.5, 0.5, 0.5, 2, 3)) == (2, 3)
    assert values.pairs((0.5, 0.5, 0.5, 0.5, 0.5, 2, 3)) is None
    for others, cell in ((10, (2, 3)), (11, None)):
        fields = {"row": 2, "col": 3} | {f"field{n}": "" for n in range(others)}
        assert values.pairs(fields) == cell
    assert values.pairs((0.5, (0.5, (2, 3)))) == (2, 3)
    assert values.pairs((0.5, (0.5, (0.5, (2, 3))))) is None


@pytest.mark.parametrize(("rows", "is_table"), [(2, False), (3, True)])
def test_a_dict_needs_nine_cells_to_be_a_table(rows, is_table):
    assert values.fills_a_table({(row, col): 0 for row in range(rows) for col in range(3)}) is is_table


def test_a_snapshot_is_bounded():
    assert len(Snapshots().scope({f"v{n}": n for n in range(200)}).names) == 60
    cells = snapshot([(n, 0) for n in range(20_000)])
    assert (len(cells.parts), cells.more, len(cells.cells)) == (100, 19_900, 10_000)
    innermost = snapshot([[[[[1]]]]]).parts[0].parts[0].parts[0]
    assert (innermost.text, innermost.parts) == ("[[1]]", ())
    assert snapshot(np.zeros((500, 500))).parts and not snapshot(np.zeros((501, 500))).parts


def test_a_snapshot_tells_records_from_rows():
    assert not snapshot(tuple(range(6))).parts and snapshot(tuple(range(7))).parts
    assert snapshot([[1, 2, 9], [3, 4, 9]]).cells
    assert not snapshot([[1, 2, 9, 9], [3, 4, 9, 9]]).cells


def test_an_object_is_shown_by_its_first_fields():
    class Node(SimpleNamespace):
        pass

    assert snapshot(Node(a=1, b=2, c=3, d=4, e=5)).text == "Node(a=1, b=2, c=3, d=4, …)"


def test_a_change_in_one_of_our_tables_is_seen():
    snapshots = Snapshots()
    table = NumberTable(2, 2)
    for number in (1, 2):
        table[0, 1] = number
        assert snapshots.scope({"table": table}).parts[0].text == f"{{(0, 1): {number}}}"
