"""Records a run's findings and steps, and puts the prints, the mistakes and the chapters at their steps."""

from collections import deque
from collections.abc import Callable
from functools import partial

import numpy as np

from mazegui.core.findings import Findings, Guesses, Mistake, Rightness
from mazegui.core.geometry import to_point
from mazegui.core.outcome import Ending, Outcome
from mazegui.core.trace.events import THE_END
from mazegui.core.trace.notes import ClockReadings, NewChapter, RawOutput
from mazegui.core.trace.recorder import BATCH_STEPS, Recorder
from mazegui.i18n import Message
from mazegui.programs.watching.facts.format import STDERR, STDOUT
from mazegui.programs.watching.facts.log import FactLog
from mazegui.programs.watching.facts.transcript import transcript
from mazegui.programs.watching.timeline import turning
from mazegui.programs.watching.timeline.construction import construction_of
from mazegui.programs.watching.timeline.events import Events, Mask, Ordered
from mazegui.programs.watching.timeline.orientation import oriented
from mazegui.programs.watching.timeline.repeats import repeats_of
from mazegui.programs.watching.timeline.roles import Roles
from mazegui.programs.watching.timeline.shown import show
from mazegui.programs.watching.timeline.walker import Walker
from mazegui.programs.watching.verdict import Understanding, understand
from mazegui.programs.watching.verdict.mistakes import Slip, into_a_wall
from mazegui.programs.watching.verdict.printed import TERMINAL_CODE
from mazegui.programs.watching.world.axes import runs_across
from mazegui.programs.watching.world.given import Given
from mazegui.programs.watching.world.searches import Driver, Search
from mazegui.programs.watching.world.world import World

TimedNote = tuple[int, Callable[[int], None]]  # The function is given the step that follows that time.


def record_timeline(
    log: FactLog,
    recorder: Recorder,
    ending: Ending,
    guesses: Guesses,
    given: Given | None = None,
    last_words: Message = THE_END,
) -> Ending:
    """Record the findings, the steps and the output. The ending's `repeats_from` is a time in the facts."""
    understood = understand(log, ending, guesses, given)
    # The user's guesses speak of the maze as it is drawn.
    if runs_across(log, understood.sides) and turning.turned_guesses(guesses) != guesses:
        understood = understand(log, ending, turning.turned_guesses(guesses), given)
    if understood.maze:
        return _record_steps(understood.maze.log, recorder, understood, given, last_words)
    recorder.note(understood.findings)
    _record_raw_output(log, recorder)
    for line in transcript(log):
        _print(recorder, line.text, recorder.next_step)
    return understood.ending._replace(repeats_from=None)


def _record_raw_output(log: FactLog, recorder: Recorder) -> None:
    for stream in (STDOUT, STDERR):
        recorder.note(RawOutput(log.written_to(stream), stream == STDERR))


def _print(recorder: Recorder, line: str, step: int) -> None:
    recorder.output(TERMINAL_CODE.sub("", line), step)


def _walls(understood: Understanding, given: Given | None) -> Mask:
    if given:
        return np.frombuffer(given.board.solid, np.uint8).reshape(understood.size).astype(bool)
    symbols = np.frombuffer("".join(understood.findings.grid).encode(), np.uint8)
    walls: Mask = symbols.reshape(len(understood.findings.grid), -1) == ord("#")
    return walls


def _record_steps(
    log: FactLog, recorder: Recorder, understood: Understanding, given: Given | None, last_words: Message
) -> Ending:
    is_turned = runs_across(log, understood.sides)
    if is_turned:
        log = turning.with_turned_arrows(log)
    events = Events(log, recorder, understood.size, understood.findings.thin)
    walls = _walls(understood, given)
    construction = None if given else construction_of(events, understood, walls)
    if construction:
        understood = understood._replace(span=range(construction.end, understood.span.stop))
    if understood.sides and understood.worlds:
        search = understood.worlds[0].search
        understood = understood._replace(tracks=[oriented(track, search) for track in understood.tracks])
    # On a maze that we gave it, the robot is our own, and walks the answer afterwards.
    roles = Roles(events, understood, walls, may_walk=not given)
    if roles.walker:
        understood = _with_step_into_a_wall(log, understood, roles.walker)
    searches = [world.search.span for world in understood.worlds]
    variables = show(events, roles.layers, searches, walks=bool(roles.walker))
    repeats_work = any(map(repeats_of, understood.worlds))
    findings = understood.findings._replace(variables=variables, repeats_work=repeats_work)
    if understood.worlds:
        findings = findings._replace(last_round=_last_round(understood.worlds[-1].search))
    if roles.heading is not None:
        findings = findings._replace(robot=findings.start, heading=int(roles.heading))
    heading = given.board.heading if given else findings.heading
    ordered = events.in_order(2 * heading, understood.ending.code_line, last_words)
    if construction:
        findings = construction.added_to(findings, ordered)
    if is_turned:
        ordered = turning.turned_events(ordered, findings)
        findings = turning.turned_findings(findings)
    recorder.note(findings)
    recorder.flush()
    _record_raw_output(log, recorder)

    last_step_at = int(ordered.times[-2:][0])
    notes = _notes(log, recorder, understood, last_step_at, was_built=bool(construction), is_turned=is_turned)
    if understood.span.stop < log.length:
        remark = Message("The program goes on to another maze, which is not shown.")
        notes.append((log.length, partial(recorder.remark, remark)))
    elif ordered.is_cut_short or log.is_full:
        remark = Message("Only the first {n:,} steps are shown.", n=len(ordered.times) - 1)
        notes.append((log.length, partial(recorder.remark, remark)))
    first_step = recorder.next_step
    _send(recorder, ordered, notes)
    since = understood.ending.repeats_from
    if since is None:
        return understood.ending
    last_step_before = first_step - 1 + int(ordered.times[:-1].searchsorted(since))
    return _loop_ending(understood.ending, since, last_step_before, roles.walker)


def _is_plainly_walled(findings: Findings, world: World) -> bool:
    """A step into a wall puts the walls in doubt, but not in a table of one floor and one enclosing wall."""
    walls = world.walls
    has_two_symbols = len(findings.values) == len(walls.floor | walls.solid) == 2 and len(walls.solid) == 1
    grid = findings.grid
    border = grid[0] + grid[-1] + "".join(row[0] + row[-1] for row in grid)
    return has_two_symbols and set(border) == {"#"}


def _with_step_into_a_wall(log: FactLog, understood: Understanding, walker: Walker) -> Understanding:
    """It is a mistake only where the walls are known, and the program has no rules of its own."""
    findings = understood.findings
    world = understood.judged
    if not world or world.own_rules or findings.verdict is Rightness.RIGHT:
        return understood
    if not (findings.walls_are_known or _is_plainly_walled(findings, world)):
        return understood
    slips = into_a_wall(log, world.table, walker.first_stay_in_a_wall())
    return understood._replace(mistakes=[*understood.mistakes, *slips])


def _last_round(search: Search) -> tuple[int, int]:
    """The clock as it comes to each of its last two cells, or as its outermost call returns."""
    times = search.focus.visits.times[-2:].tolist()
    if search.driver is Driver.RECURSION or not times:
        return search.span.stop, search.span.stop
    return times[0] + 1, times[-1] + 1


def _notes(
    log: FactLog,
    recorder: Recorder,
    understood: Understanding,
    last_step_at: int,
    was_built: bool,
    is_turned: bool,
) -> list[TimedNote]:
    def begin_chapter(remark: Message, step: int) -> None:
        recorder.note(NewChapter(step))
        recorder.remark(remark, step)

    def name_mistake(slip: Slip, step: int) -> None:
        cell = slip.cell[::-1] if is_turned else slip.cell
        recorder.note(Mistake(step, to_point(cell, understood.findings.thin), slip.text))
        is_in_the_outcome = slip.text.english in understood.ending.message.english
        if slip.time < last_step_at or not is_in_the_outcome:  # The next row would only say it again.
            recorder.remark(slip.text, step)

    search_again = partial(begin_chapter, Message("Another search begins."))
    notes: list[TimedNote] = [(world.search.span.start, search_again) for world in understood.worlds[1:]]
    notes += [(line.time, partial(_print, recorder, line.text)) for line in transcript(log)]
    notes += [(slip.time, partial(name_mistake, slip)) for slip in understood.mistakes]
    if was_built and understood.worlds:
        name = understood.findings.table
        remark = Message("The program built {name} first. Here its search begins.", name=name)
        notes.append((understood.worlds[0].search.span.start, partial(begin_chapter, remark)))
    return notes


def _send(recorder: Recorder, ordered: Ordered, notes: list[TimedNote]) -> None:
    """Hand the steps on in batches, each after the notes that lead up to its steps."""
    first_step = recorder.next_step
    notes = sorted(notes, key=lambda note: note[0])
    positions = ordered.times[:-1].searchsorted([time for time, _add in notes])
    waiting = deque(zip(positions.tolist(), notes, strict=True))
    mark_steps = np.ascontiguousarray(ordered.marks[:, 0])
    for first in range(0, len(ordered.times), BATCH_STEPS):
        end = first + BATCH_STEPS
        while waiting and waiting[0][0] < end:
            position, (_time, add_note) = waiting.popleft()
            add_note(first_step + position)
        # The debugger's clock has moved past a fact by the time that its step is made.
        recorder.note(ClockReadings((ordered.times[first:end] + 1).tobytes()))
        first_mark, end_mark = mark_steps.searchsorted([first_step + first, first_step + end])
        marks = ordered.marks[first_mark:end_mark]
        recorder.extend(
            ordered.steps[first:end].tobytes(), marks.tobytes(), ordered.captions[first:end].tobytes()
        )


def _loop_ending(ending: Ending, since: int, last_step_before: int, walker: Walker | None) -> Ending:
    """The facts repeat from the time `since`."""
    if not walker:
        return ending._replace(repeats_from=last_step_before)
    cell = walker.cells.cell(-1)
    if walker.cells.times[-1] < since:
        message = Message("Stuck at {cell}: this loop goes round for ever without moving.", cell=cell)
        return Ending(Outcome.STUCK, message).at(ending.code_line)
    message = Message("Going round in a loop: back at {cell}, with nothing changed.", cell=cell)
    return ending._replace(message=message, repeats_from=last_step_before)
