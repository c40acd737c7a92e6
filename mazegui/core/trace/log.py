"""A run in words: a row for each step, each printed line, and the outcome."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazegui.core.geometry import Side
from mazegui.core.program import BringsMaze
from mazegui.core.run import Run
from mazegui.core.trace.events import (
    ACTION_MASK,
    HEADING_SHIFT,
    LINE_SHIFT,
    NOWHERE,
    Action,
    Reason,
    SensorReading,
)
from mazegui.core.wording.numbering import BY_ROWS, Numbering
from mazegui.i18n import Message, _

_WORDED = (1 << LINE_SHIFT) - 1 - (7 << HEADING_SHIFT)  # the bits of a step that its words depend on
_CELL = "\0"  # stands for the cell in those words
_READINGS = {
    (Side.LEFT, SensorReading.OPEN): Message("left open"),
    (Side.LEFT, SensorReading.WALL): Message("left wall"),
    (Side.LEFT, SensorReading.VISITED): Message("left visited"),
    (Side.AHEAD, SensorReading.OPEN): Message("ahead open"),
    (Side.AHEAD, SensorReading.WALL): Message("ahead wall"),
    (Side.AHEAD, SensorReading.VISITED): Message("ahead visited"),
    (Side.RIGHT, SensorReading.OPEN): Message("right open"),
    (Side.RIGHT, SensorReading.WALL): Message("right wall"),
    (Side.RIGHT, SensorReading.VISITED): Message("right visited"),
}
_REASONS = {
    Reason.NONE: Message("no new reading"),
    Reason.FACING_OPEN_SIDE: Message("ahead open"),
    Reason.TURNING_ROUND: Message("turning round"),
    Reason.GOING_BACK: Message("going back"),
    Reason.FOLLOWING_ROUTE: Message("following the route found"),
}


class LogRow(NamedTuple):
    step: int  # where the cursor goes for this row
    kind: str  # "step", "printed", "remark" or "outcome"
    what: str
    why: str = ""


Cells = tuple[str, str, str]


def cells(row: LogRow) -> Cells:
    return str(row.step) if row.kind == "step" else "", row.what, row.why


def _is_slight(run: Run, number: int) -> bool:
    """Whether a step changed the heading by an odd number of eighths, as a 45° turn does."""
    return number > 0 and (run.trace.step(number).eighths - run.trace.step(number - 1).eighths) % 2 == 1


def what_happened(run: Run, number: int) -> Message:
    step = run.trace.step(number)
    if step.action is not Action.EXPAND and (caption := run.caption(number)):
        return caption
    cell = run.maze.cell_at(step.place)
    slight = _is_slight(run, number)
    match step.action:
        case Action.MOVE:
            return Message("Moved to {cell}", cell=cell)
        case Action.TURN_LEFT:
            return Message("Turned 45° left") if slight else Message("Turned left")
        case Action.TURN_RIGHT:
            return Message("Turned 45° right") if slight else Message("Turned right")
        case Action.EXPAND:
            return Message("Expanded {cell}", cell=cell)
        case Action.HALF_MOVE:
            return Message("Half a move, in {cell}", cell=cell)
        case Action.CRASH:
            return Message("Hit a wall at {cell}", cell=cell)
        case Action.RESET:
            return Message("Put back at the start")
    return Message("At the start") if step.place == NOWHERE else Message("At the start, {cell}", cell=cell)


def why(run: Run, number: int) -> str:
    """What the sensors read or, if none was asked, the reason that was recorded."""
    step = run.trace.step(number)
    if isinstance(run.program, BringsMaze):
        return ""
    if step.action is Action.EXPAND:
        return str(run.caption(number) or "")
    if step.readings:
        return _(", ").join(str(_READINGS[item]) for item in step.readings.items())
    return (
        str(_REASONS[step.reason])
        if step.action in (Action.MOVE, Action.TURN_LEFT, Action.TURN_RIGHT)
        else ""
    )


def _step_cells(run: Run, numbers: NDArray[np.intp], numbering: Numbering) -> list[Cells]:
    """Steps of one kind differ only in their cell, so each kind is put into words once."""
    if not len(numbers):
        return []
    codes, places = run.trace.codes[numbers], run.trace.places[numbers]
    slight = (codes ^ run.trace.codes[numbers - 1]) >> HEADING_SHIFT & 1
    kinds = (codes & _WORDED) * 4 + slight * 2 + (places == NOWHERE)
    captions = run.captions(int(numbers[0]), int(numbers[-1]))
    rows, cols = np.divmod(places, run.maze.grid.shape[1])
    if run.maze.thin:
        rows, cols = (rows - 1) // 2, cols // 2
    words: dict[int, tuple[str, str, str, str]] = {}
    table, explained = [], not isinstance(run.program, BringsMaze)
    for number, kind, row, col in zip(*(each.tolist() for each in (numbers, kinds, rows, cols)), strict=True):
        caption = captions.get(number)
        if (known := words.get(key := kind if caption is None else ~kind)) is None:
            what = what_happened(run, number).formatter()(cell=_CELL) if _is_plain(kind, caption) else ""
            known = words[key] = *what.partition(_CELL), why(run, number)
        before, has_cell, after, reason = known
        what = f"{before}{numbering.cell((row, col))}{after}" if has_cell else before
        if caption is not None:
            if not _is_plain(kind, caption):
                what = caption
            elif explained:
                reason = caption
        table.append((str(number), what, reason))
    return table


def _is_plain(kind: int, caption: str | None) -> bool:
    """A caption says what happened, unless the step is an expansion: then it says why."""
    return caption is None or kind // 4 & ACTION_MASK == Action.EXPAND


class StepLog:
    """Rows are worked out when asked for, so a log of any length costs no memory."""

    def __init__(self, run: Run, moves_only: bool = False, quick: bool = False) -> None:
        self._quick = quick
        self.run = run
        self.moves_only = moves_only
        self.numbering = BY_ROWS

    def _words(self, message: Message) -> str:
        return str(self.numbering.message(message))

    def rows_until(self, step: int, ended: bool = False) -> int:
        """The number of rows up to a step; with `ended`, the whole log with its outcome."""
        if self.moves_only:
            return self.run.trace.moves_until(step) + ended
        return step + bisect_right(self.run.notes, step + ended, key=lambda note: note.step) + ended

    def __len__(self) -> int:
        return self.rows_until(self.run.steps, self.run.ending is not None)

    def row(self, index: int) -> LogRow:
        run, notes = self.run, self.run.notes
        if run.ending is not None and index == len(self) - 1:
            return LogRow(
                run.steps, "outcome", self._words(run.quick_verdict if self._quick else run.verdict)
            )
        if self.moves_only:
            number = run.trace.step_of_move(index + 1)
        else:
            passed = self._notes_before(index)
            if passed < len(notes) and passed + (note := notes[passed]).step - 1 == index:
                return LogRow(
                    min(note.step, run.steps), "printed" if note.printed else "remark", self._words(note.text)
                )
            number = index - passed + 1
        return LogRow(number, "step", self._words(what_happened(run, number)), why(run, number))

    def table(self, first: int, end: int) -> list[Cells]:
        """The `cells` of many rows, far sooner than one by one."""
        run, notes = self.run, self.run.notes
        last = min(end, self.rows_until(run.steps))  # Only notes and the outcome follow the last step.
        rest = [cells(self.row(index)) for index in range(max(first, last), end)]
        if first >= last:
            return rest
        if self.moves_only:
            numbers = run.trace.moving_steps(self.row(first).step, self.row(last - 1).step)
            return _step_cells(run, numbers, self.numbering) + rest
        before, through = self._notes_before(first), self._notes_before(last)
        table = _step_cells(run, np.arange(first - before + 1, last - through + 1), self.numbering)
        for k in range(before, through):
            table.insert(k + notes[k].step - 1 - first, ("", self._words(notes[k].text), ""))
        return table + rest

    def _notes_before(self, index: int) -> int:
        """Note k is at row k + (its step - 1): after k notes, and after the steps before its own."""
        notes = self.run.notes
        return bisect_left(range(len(notes)), index, key=lambda k: k + notes[k].step - 1)
