"""A run in words: a row for each step, each printed line, and the outcome."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazegui.core.geometry import Side
from mazegui.core.program import BringsMaze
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
from mazegui.i18n import Message, _, language

if TYPE_CHECKING:
    from mazegui.core.run import Run

# A step's words depend on its code, but not on its heading or its line. Three flags take the line's bits.
_WORDED_BITS = ((1 << LINE_SHIFT) - 1) & ~(0b111 << HEADING_SHIFT)
_IS_SLIGHT = 1 << LINE_SHIFT
_HAS_NO_CELL = 2 << LINE_SHIFT
_HAS_CAPTION = 4 << LINE_SHIFT
_CELL = "\0"  # It stands for the cell in a step's words.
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
    Reason.FACING_OPEN_SIDE: Message("ahead open"),
    Reason.TURNING_ROUND: Message("turning round"),
    Reason.GOING_BACK: Message("going back"),
    Reason.FOLLOWING_ROUTE: Message("following the route found"),
}


class LogRow(NamedTuple):
    step: int  # The cursor goes here for this row.
    kind: str  # "step", "printed", "remark" or "outcome"
    what: str
    why: str = ""


Cells = tuple[str, str, str]
_Wordings = dict[int, tuple[str, str, str, str]]  # for each kind of step


def cells(row: LogRow) -> Cells:
    """The texts of a row's three columns. Only a step shows its number."""
    number = str(row.step) if row.kind == "step" else ""
    return number, row.what, row.why


def _is_slight(run: Run, number: int) -> bool:
    """Whether a step changed the heading by an odd number of eighths, as a 45° turn does."""
    return number > 0 and (run.trace.step(number).eighths - run.trace.step(number - 1).eighths) % 2 == 1


def what_happened(run: Run, number: int) -> Message:
    """A step's caption says this, unless the step is an expansion, whose caption says why."""
    is_expansion = run.trace.step(number).action is Action.EXPAND
    caption = None if is_expansion else run.caption(number)
    return caption or _plain_words(run, number)


def _plain_words(run: Run, number: int) -> Message:
    step = run.trace.step(number)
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
    drives = step.action in (Action.MOVE, Action.TURN_LEFT, Action.TURN_RIGHT)
    return str(_REASONS.get(step.reason, "")) if drives else ""


def _where(run: Run, number: int) -> str:
    """The file and the line that made a step, if the program has several files."""
    line = run.code_line(number)
    if not (run.modules and line.line):
        return ""
    return str(line._replace(file=line.file or run.program.name).in_words)


def _step_cells(
    run: Run, numbers: NDArray[np.intp], numbering: Numbering, wordings: _Wordings
) -> list[Cells]:
    table = _worded_steps(run, numbers, numbering, wordings)
    if not run.modules:
        return table
    lines = (run.trace.codes[numbers] >> LINE_SHIFT).tolist()
    a_step_of_each = dict(zip(lines, numbers.tolist(), strict=True))
    places = {line: _where(run, number) for line, number in a_step_of_each.items()}
    return [
        (number, what, reason or places[line])
        for (number, what, reason), line in zip(table, lines, strict=True)
    ]


def _worded_steps(
    run: Run, numbers: NDArray[np.intp], numbering: Numbering, wordings: _Wordings
) -> list[Cells]:
    """Steps of one kind differ only in their cell, so each kind is put into words once."""
    if not len(numbers):
        return []
    kinds = _kinds_of_step(run, numbers).tolist()
    captions = run.captions(int(numbers[0]), int(numbers[-1]))
    rows, cols = np.divmod(run.trace.places[numbers], run.maze.grid.shape[1])
    if run.maze.thin:
        rows, cols = (rows - 1) // 2, cols // 2
    shows_reasons = not isinstance(run.program, BringsMaze)
    table = []
    for number, kind, row, col in zip(numbers.tolist(), kinds, rows.tolist(), cols.tolist(), strict=True):
        caption = captions.get(number)
        # A caption says what happened, unless the step is an expansion: then it says why.
        if caption is not None and kind & ACTION_MASK != Action.EXPAND:
            if kind not in wordings:
                wordings[kind] = _wording(run, number)
            table.append((str(number), caption, wordings[kind][-1]))
            continue
        key = kind if caption is None else kind | _HAS_CAPTION
        if key not in wordings:
            wordings[key] = _wording(run, number)
        before, has_cell, after, reason = wordings[key]
        what = f"{before}{numbering.cell((row, col))}{after}" if has_cell else before
        if caption is not None and shows_reasons:
            reason = caption
        table.append((str(number), what, reason))
    return table


def _kinds_of_step(run: Run, numbers: NDArray[np.intp]) -> NDArray[np.int32]:
    """For each step, a number that holds all that its words depend on, except for its cell and caption."""
    codes = run.trace.codes[numbers]
    is_slight = (codes ^ run.trace.codes[numbers - 1]) >> HEADING_SHIFT & 1 == 1
    kinds: NDArray[np.int32] = codes & _WORDED_BITS
    kinds[is_slight] |= _IS_SLIGHT
    kinds[run.trace.places[numbers] == NOWHERE] |= _HAS_NO_CELL
    return kinds


def _wording(run: Run, number: int) -> tuple[str, str, str, str]:
    """A step's words before its cell, `_CELL` if it names one, its words after that, and its reason."""
    what = _plain_words(run, number).formatter()(cell=_CELL)
    before, has_cell, after = what.partition(_CELL)
    return before, has_cell, after, why(run, number)


class StepLog:
    """Rows are worked out when asked for, so a log of any length costs no memory."""

    def __init__(self, run: Run, moves_only: bool = False, quick: bool = False) -> None:
        """If it is `quick`, its last row does not wait for the best route to be found."""
        self._quick = quick
        self.run = run
        self.moves_only = moves_only
        self.numbering = BY_ROWS
        self._wordings: dict[str, _Wordings] = {}  # for each language

    def _words(self, message: Message) -> str:
        return str(self.numbering.message(message))

    def rows_until(self, step: int, ended: bool = False) -> int:
        """The number of rows up to a step; with `ended`, the whole log with its outcome."""
        outcome_rows = 1 if ended else 0
        if self.moves_only:
            return self.run.trace.moves_until(step) + outcome_rows
        last_step = step + 1 if ended else step  # The last notes lead up to a step that never came.
        note_rows = bisect_right(self.run.notes, last_step, key=lambda note: note.step)
        return min(step, self.run.logged_steps) + note_rows + outcome_rows

    def __len__(self) -> int:
        return self.rows_until(self.run.steps, self.run.ending is not None)

    def row(self, index: int) -> LogRow:
        run = self.run
        if run.ending is not None and index == len(self) - 1:
            verdict = run.quick_verdict if self._quick else run.verdict
            return LogRow(run.steps, "outcome", self._words(verdict))
        if self.moves_only:
            return self.step_row(run.trace.step_of_move(index + 1))
        passed = self._notes_before(index)
        if passed < len(run.notes) and self._row_of_note(passed) == index:
            note = run.notes[passed]
            kind = "printed" if note.printed else "remark"
            return LogRow(min(note.step, run.steps), kind, self._words(note.text))
        return self.step_row(index - passed + 1)

    def step_row(self, number: int) -> LogRow:
        what = self._words(what_happened(self.run, number))
        return LogRow(number, "step", what, why(self.run, number) or _where(self.run, number))

    def rows(self, first: int, end: int) -> list[LogRow]:
        """A page of rows, sooner than one by one."""
        if self.moves_only:  # A page of moves may span a great many other steps, which `table` would read.
            return [self.row(index) for index in range(first, end)]
        return [
            LogRow(int(number), "step", what, reason) if number else self.row(index)
            for index, (number, what, reason) in enumerate(self.table(first, end), first)
        ]

    def table(self, first: int, end: int) -> list[Cells]:
        """The `cells` of many rows, far sooner than one by one."""
        run = self.run
        last = min(end, self.rows_until(run.logged_steps))  # Only notes and the outcome follow the last step.
        rest = [cells(self.row(index)) for index in range(max(first, last), end)]
        if first >= last:
            return rest
        wordings = self._wordings.setdefault(language(), {})
        if self.moves_only:
            numbers = run.trace.moving_steps(self.row(first).step, self.row(last - 1).step)
            return _step_cells(run, numbers, self.numbering, wordings) + rest
        first_note = self._notes_before(first)
        end_note = self._notes_before(last)
        numbers = np.arange(first - first_note + 1, last - end_note + 1)
        table = _step_cells(run, numbers, self.numbering, wordings)
        for number in range(first_note, end_note):
            text = self._words(run.notes[number].text)
            table.insert(self._row_of_note(number) - first, ("", text, ""))
        return table + rest

    def _row_of_note(self, number: int) -> int:
        """A note comes after the notes before it, and after the steps before its own."""
        return number + min(self.run.notes[number].step - 1, self.run.logged_steps)

    def _notes_before(self, index: int) -> int:
        return bisect_left(range(len(self.run.notes)), index, key=self._row_of_note)
