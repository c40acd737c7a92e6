"""Goes through the facts in order, and puts the prints, the mistakes and the chapters at their steps."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from mazegui.core.findings import Mistake
from mazegui.core.outcome import Ending, Outcome
from mazegui.core.trace.events import NOWHERE, Action
from mazegui.core.trace.notes import NewChapter
from mazegui.core.trace.recorder import BATCH_STEPS, Recorder
from mazegui.i18n import Message, sentences
from mazegui.programs.watching.analysis import Analysis, mistakes
from mazegui.programs.watching.analysis.log import between
from mazegui.programs.watching.observers.python.facts import READ, WRITE, Site, Table
from mazegui.programs.watching.timeline.buffer import EventBuffer
from mazegui.programs.watching.timeline.converters import RobotConverter
from mazegui.programs.watching.timeline.layers import Layers

_TERMINAL_CODE = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|c)")
_WENT_THROUGH = Message("Went through {name}")
_FILLED = Message("Filled {name}")
_TOO_DEEP = Message("RecursionError: the calls went too deep.")
_ENDED = Message("The end")


def record_timeline(
    analysis: Analysis,
    recorder: Recorder,
    ending: Ending,
    error: type | None,
    heading: int | None,
    most_steps: int,
) -> Ending:
    """`error` is the kind of exception that ended the program. A `heading` is that of our own robot."""
    if analysis.run():
        return _Builder(analysis, recorder, heading).record(ending, error, most_steps)
    recorder.note(analysis.findings)
    if heading is None and ending.outcome is Outcome.FINISHED:
        recorder.remark(Message("No table of cells was found in this program, so only its output is shown."))
    for _time, line in analysis.log.facts.prints:
        _print(recorder, line)
    return ending._replace(repeats_from=None)


def _print(recorder: Recorder, line: str) -> None:
    recorder.output(_TERMINAL_CODE.sub("", line))


class _Builder:
    def __init__(self, analysis: Analysis, recorder: Recorder, heading: int | None) -> None:
        self._analysis, self._recorder, self._log = analysis, recorder, analysis.log
        self._buffer = EventBuffer(
            recorder, analysis.maze.size, analysis.findings.heading if heading is None else heading
        )
        self._layers = Layers(analysis, self._buffer)
        self._sweeping: tuple[int, set[object]] = (
            -1,
            set(),
        )  # a step, and the converters that have swept since
        self._repeats_from: int | None = None
        self._wraps: list[Message] = []

    def record(self, ending: Ending, error: type | None, most_steps: int) -> Ending:
        analysis, recorder, buffer, span = self._analysis, self._recorder, self._buffer, self._analysis.span
        recorder.note(analysis.findings._replace(variables=self._layers.variables))
        recorder.flush()
        found = list(self._mistakes(ending, error))
        notes: list[tuple[int, Callable[[], None]]] = [
            *((time, partial(self._begin_chapter, time)) for time in analysis.chapters()),
            *((time, partial(_print, recorder, line)) for time, line in self._log.facts.prints),
            *((time, partial(self._name_mistake, cell, text)) for time, cell, text in found),
        ]
        if span.start and analysis.maze.built:
            remark = Message(
                "The program built {name} first. Here its search begins.", name=analysis.maze.name
            )
            notes.append((span.start, partial(recorder.remark, remark)))
        if ending.repeats_from is not None:
            notes.append((ending.repeats_from, self._begin_repeating))
        done = span.start
        for time, add_note in [*sorted(notes, key=lambda each: each[0]), (span.stop, lambda: None)]:
            while (
                done < min(time, span.stop) and (room := min(most_steps - 1 - buffer.steps, BATCH_STEPS)) > 0
            ):
                self._convert_facts(done, done := min(time, span.stop, done + room))
                buffer.flush()
            add_note()
        if span.stop < self._log.length:
            recorder.remark(Message("The program goes on to another maze, which is not shown."))
        elif done < span.stop or self._log.facts.closed:
            recorder.remark(Message("Only the first {n:,} steps are shown.", n=buffer.steps))
        buffer.clock = self._log.length + 1
        buffer.step(
            Action.OTHER, NOWHERE, Site(self._log.facts, ending.line or 0, ""), buffer.phrase(_ENDED, "")
        )
        buffer.flush()
        if ending.repeats_from is not None:
            ending = self._loop_ending(ending)
        if found and ending.outcome is not Outcome.FINISHED and found[-1][2] not in self._wraps:
            # The usual advice, to raise the limit, is wrong for calls that are seen to go round.
            opening = _TOO_DEEP if error is RecursionError else ending.message
            ending = ending._replace(message=sentences(opening, found[-1][2]))
        return ending

    def _convert_facts(self, first: int, end: int) -> None:
        log, converters = self._log, self._layers.converters
        columns: tuple[Any, ...] = (
            log.kinds,
            log.sites,
            log.subjects,
            log.firsts,
            log.seconds,
            log.values,
            log.swept,
        )
        facts, buffer = zip(*(each[first:end] for each in columns), strict=True), self._buffer
        for buffer.clock, (kind, site, subject, a, b, value, swept) in enumerate(facts, first + 1):
            if converter := converters.get(subject):
                converter.convert(kind, site, subject, a, b, value, swept)
                if swept and (self._sweeping[0] != self._buffer.steps or converter not in self._sweeping[1]):
                    self._add_sweep(kind, site, subject, converter)

    def _add_sweep(self, kind: int, site: Site, subject: object, converter: object) -> None:
        """A sweep is one step, and it takes in any other that follows with nothing between."""
        if kind in (READ, WRITE) or type(subject) is not Table:
            buffer, (step, swept) = self._buffer, self._sweeping
            swept = {converter, *swept} if step == buffer.steps else {converter}
            buffer.step(
                Action.OTHER,
                NOWHERE,
                site,
                buffer.phrase(_WENT_THROUGH if kind == READ else _FILLED, site.name),
            )
            self._sweeping = buffer.steps, swept

    def _mistakes(self, ending: Ending, error: type | None) -> Iterator[mistakes.Found]:
        """Any mistake that ended the program comes last."""
        analysis, log = self._analysis, self._log
        wraps = list(mistakes.wraps(log, analysis.maze, analysis.tables, analysis.span))
        self._wraps = [text for _time, _cell, text in wraps]
        yield from wraps
        if error in (IndexError, KeyError):
            yield from mistakes.past_the_edge(log, analysis.maze)
        elif error is RecursionError:
            yield from mistakes.runaway(log, analysis.holders)
        elif ending.outcome in (Outcome.LIMIT, Outcome.LOOPING) or error is MemoryError:
            yield from mistakes.revisits(analysis.holders)

    def _name_mistake(self, cell: tuple[int, int], text: Message) -> None:
        self._recorder.note(Mistake(self._recorder.next_step, cell, text))
        self._recorder.remark(text)

    def _begin_chapter(self, time: int) -> None:
        """What only the search before used is cleared away."""
        self._recorder.note(NewChapter(self._recorder.next_step))
        self._recorder.remark(Message("Another search begins."))
        converters, later = self._layers.converters, range(time, self._log.length)
        subjects: list[Any] = list(converters)
        going_on = {converters[each] for each in subjects if between(self._log.times(each), later)}
        for converter in set(converters.values()) - going_on:
            converter.clear()

    def _begin_repeating(self) -> None:
        self._repeats_from = self._buffer.steps

    def _loop_ending(self, ending: Ending) -> Ending:
        walker, since = self._analysis.walker, ending.repeats_from or 0
        robot = walker and self._layers.converters[walker.variable]
        if walker and isinstance(robot, RobotConverter):
            if walker.times[-1] < since:
                message = Message(
                    "Stuck at {cell}: this loop goes round for ever without moving.", cell=robot.cell
                )
                return Ending(Outcome.STUCK, message, ending.line)
            message = Message("Going round in a loop: back at {cell}, with nothing changed.", cell=robot.cell)
            ending = ending._replace(message=message)
        return ending._replace(repeats_from=self._repeats_from)
