"""A log that is copied or saved in bulk reads as it does row by row."""

import pytest

import mazegui
from mazegui import i18n
from mazegui.core.trace.log import StepLog, cells
from mazegui.generators import generate
from mazegui.locate import resource
from mazegui.programs.watching import WatchedProgram

CHATTY = """
print("first")
while not_done():
    turn_left()
    while not is_path_forward():
        print("wall")
        print("again")
        turn_right()
    move_forward()
print("last")
"""
PROGRAMS = {
    "tremaux": "tremaux",
    "a-star": "a-star",
    "printing": mazegui.Script(CHATTY),
    "crashing": mazegui.Script("while True: move_forward()"),
    "idle": mazegui.Script("print(1)"),
    "watched": WatchedProgram(resource("programs", "breadth_first.py").read_text()),
}


@pytest.mark.parametrize("thin", [False, True])
@pytest.mark.parametrize("name", PROGRAMS)
def test_a_table_is_the_rows(name, thin):
    run = mazegui.run(generate("kruskal", 9, 11, thin=thin, seed=1), PROGRAMS[name])
    for language, moves_only in (("en", False), ("zh_TW", False), ("en", True)):
        i18n.set_language(language)
        log = StepLog(run, moves_only)
        rows = [cells(log.row(index)) for index in range(len(log))]
        for size in (1, 7, len(log)):
            pieces = (log.table(first, min(first + size, len(log))) for first in range(0, len(log), size))
            assert [row for piece in pieces for row in piece] == rows
