"""Says what the facts alone show about a cell that was not entered, where no test can be traced.

That is so in C, C++ and Java, which are not run again. The line is then that of the last read, and the value
there may be harmless, as when a bound refused the cell. A fault that shows only in a test, such as a missed
goal, gets no cause.
"""

from mazegui.core.causes import Cause, Symptom
from mazegui.core.geometry import Cell
from mazegui.i18n import Message
from mazegui.programs.watching.facts.lines import line_at
from mazegui.programs.watching.facts.spelling import spelt
from mazegui.programs.watching.why.case import Case
from mazegui.programs.watching.why.directions import direction_in_words
from mazegui.programs.watching.why.refusals import stays_at
from mazegui.programs.watching.world.tables import Table
from mazegui.programs.watching.world.world import World


def _looks_at(case: Case, cell: Cell, stays: list[range]) -> list[tuple[int, Table]]:
    """Each read of the cell, in any table, during the first of the stays that has one."""
    for stay in stays:
        looks = []
        for table in case.understood.tables:
            during = table.looks.within(stay)
            looks += [(time, table) for time in during.times[during.is_at(cell)].tolist()]
        if looks:
            return sorted(looks, key=lambda look: look[0])
    return []


def _value(table: Table, cell: Cell, time: int) -> str | None:
    value = table.symbols_at(time).at(cell)
    if not value:
        return None
    return value if value.lstrip("-").isalnum() else repr(value)


def last_look(case: Case, world: World, here: Cell, cell: Cell) -> Cause | None:
    """What it read last of a neighbour that it did not go to, or of a cell that it did not go on from."""
    looks = _looks_at(case, cell, stays_at(world, here))
    if not looks:
        return None
    time, table = looks[-1]
    value = _value(table, cell, time)
    if value is None:
        return None
    value = spelt(value, case.log)
    line = line_at(case.log, time)
    if here == cell:
        sentence = Message(
            "It came to {cell}, where `{table}` held {value}, and went no further.",
            cell=case.drawn(cell),
            table=table.name,
            value=value,
        )
        return case.cause(Symptom.TURNED_AWAY, time, line, cell, sentence)
    sentence = Message(
        "At {here} it looked {direction}, where `{table}` held {value}, and did not go there.",
        here=case.drawn(here),
        direction=direction_in_words(case.drawn(here), case.drawn(cell)),
        table=table.name,
        value=value,
    )
    return case.cause(Symptom.TURNED_AWAY, time, line, cell, sentence, here)


def read_nothing_at(case: Case, world: World, cell: Cell) -> Cause:
    """It came to a cell, and left without reading it."""
    time = stays_at(world, cell)[0].start
    sentence = Message(
        "It came to {cell}, and turned back before it had read that cell.", cell=case.drawn(cell)
    )
    return case.cause(Symptom.TURNED_AWAY, time, line_at(case.log, time), cell, sentence)
