"""Runs the navigator, and moves the cursor through its steps on a QTimer."""

import math
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Protocol

from PySide6.QtCore import QObject, Qt, QTimer, Signal, SignalInstance

from mazegui import navigators
from mazegui.core.errors import MazeError
from mazegui.core.maze import Maze
from mazegui.core.outcome import Ending, Outcome
from mazegui.core.program import BringsMaze, OwnCode, Program, first_author
from mazegui.core.run import Run
from mazegui.core.trace.moments import Moment, When
from mazegui.core.wording.numbering import BY_ROWS, Numbering
from mazegui.gui.running.live_run import POLL_SECONDS, LiveRun
from mazegui.i18n import Message
from mazegui.navigators import Navigator
from mazegui.programs.bots import Bot
from mazegui.programs.debugging.debugger import NotYet

SPEEDS = (1, 2, 3, 6, 12, 25, 60, 250, 1_000, 10_000, 100_000, math.inf)  # steps a second
DEFAULT_SPEED = 3
_TICK_MS = 16
_FASTEST_GLIDE = 25  # Above this many steps a second, the robot jumps from cell to cell.
_WATCHING_SECONDS = 25  # A watched program is played fast enough to end within this time.
_STOPPED = Ending(Outcome.STOPPED, Message("You stopped the run."))


class MazeSource(Protocol):
    maze: Maze

    @property
    def changed(self) -> SignalInstance: ...


class Controller(QObject):
    """The run is recorded ahead. Playing, stepping and scrubbing only move the cursor.

    The cursor is at a step or, while there is a `moment`, at a line that runs between that step and the next.
    """

    run_changed = Signal()  # A run began or was dropped.
    moved = Signal()  # The cursor moved, or the run grew or ended.
    found = Signal()  # A watched program's findings have arrived.
    fetched = Signal()  # The debugger's second run has ended.
    program_changed = Signal()
    speed_changed = Signal()
    refused = Signal(object)  # It carries the Message that says why a run cannot begin, or go to a line.

    def __init__(self, parent: QObject, document: MazeSource) -> None:
        super().__init__(parent)
        self._document = document
        self.programs: tuple[Program, ...] = (navigators.DEFAULT,)  # Side by side runs several.
        self.live_runs: list[LiveRun] = []
        self.speed = DEFAULT_SPEED  # This is an index into SPEEDS.
        self._speed_is_chosen = False
        self.playing = False
        self.furthest = 0
        self.breakpoints: frozenset[int] = frozenset()  # These are line numbers in the program.
        self.counts_as_bot = True  # These two matter only while the program is a bot.
        self.attempt_alone = False
        self.moment: Moment | None = None
        self.paused_at_a_line = False  # at any time in this run
        self._search: Callable[[], Moment | None] | None = None  # It finds the line to pause at next.
        self._otherwise = 0.0  # This is the step to go to if there is no such line.
        self._break: Moment | None = None  # Playing pauses here.
        self._lines_are_lost = False  # The run cannot be made again, so only its steps are known.
        self._wanted = 0.0  # The cursor goes here once the recording has got that far.
        self._last_tick = 0.0
        self._timer = QTimer(self, interval=_TICK_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        document.changed.connect(self._drop_outdated_run)

    def _drop_outdated_run(self) -> None:
        if not (self.run and self.run.has_own_maze and self.run.maze is self._document.maze):
            self.reset()

    @property
    def program(self) -> Program:
        return self.programs[0]

    @property
    def maze(self) -> Maze:
        return self._document.maze

    @property
    def numbering(self) -> Numbering:
        return Numbering(self.maze.rows) if self.counts_as_bot and isinstance(self.program, Bot) else BY_ROWS

    def count_as_bot(self, wanted: bool) -> None:
        self.counts_as_bot = wanted
        self.moved.emit()

    def show_attempt_alone(self, wanted: bool) -> None:
        self.attempt_alone = wanted
        self.moved.emit()

    @property
    def live_run(self) -> LiveRun | None:
        return self.live_runs[0] if self.live_runs else None

    @property
    def run(self) -> Run | None:
        return self.live_run.run if self.live_run else None

    @property
    def steps(self) -> int:
        """How far the cursor can go: the end of the longest run, or of the slowest recording."""
        unfinished = [live_run.run.steps for live_run in self.live_runs if live_run.recording]
        return min(unfinished, default=max((each.run.steps for each in self.live_runs), default=0))

    @property
    def recording(self) -> bool:
        return any(live_run.recording for live_run in self.live_runs)

    @property
    def step(self) -> int:
        return int(min(self._wanted, self.steps))

    @property
    def cursor(self) -> float:
        """The step, and at slow speeds how far the robot has glided into the next."""
        return min(self._wanted, self.steps) if SPEEDS[self.speed] <= _FASTEST_GLIDE else self.step

    @property
    def at_end(self) -> bool:
        before_a_line = self.moment or self._search or self._break
        return bool(self.live_run) and not (self.recording or before_a_line) and self.step == self.steps

    @property
    def searching(self) -> bool:
        """Whether the line to pause at is still being looked for."""
        return self._search is not None

    @property
    def has_lines(self) -> bool:
        """Whether the debugger can follow the code at the cursor. It cannot after a handover."""
        if not (run := self.run):
            return isinstance(self.program, OwnCode)
        first = run.author_of(0)
        return isinstance(first, OwnCode | Navigator) and run.author_of(self.step + 1) is first

    @property
    def shows_lines(self) -> bool:
        """A built-in offers its variables and its lines only once a breakpoint has paused it."""
        return self.has_lines and (self.paused_at_a_line or isinstance(first_author(self.program), OwnCode))

    @property
    def marked_line(self) -> tuple[int, bool]:
        """The line of the program at the cursor, or else 0, and whether the run failed there."""
        if not (run := self.run):
            return 0, False
        if self.moment:
            return self.moment.line, False
        if run.ending and run.ending.line and self.at_end:
            return run.ending.line, run.outcome is not Outcome.REACHED
        return run.trace.step(self.step).line, False

    def moment_shown(self, *, fetch: bool) -> Moment | None:
        """The calls and variables at the cursor. If it raises `NotYet`, ask again after `fetched`."""
        if self.moment or not (live_run := self.live_run):
            return self.moment
        if self.at_end and live_run.run.last_moment:
            return live_run.run.last_moment
        has_arrived = not self._search and self._wanted <= self.steps
        try:
            return live_run.debugger.at_step(self.step, fetch=fetch and has_arrived)
        finally:
            self._set_timer()

    def set_breakpoints(self, lines: frozenset[int]) -> None:
        if lines != self.breakpoints:
            self.breakpoints = lines
            if self.playing:
                self._play_from(self.step)

    @property
    def can_go_on(self) -> bool:
        stuck = self.at_end and self.run is not None and self.run.outcome is Outcome.STUCK
        return stuck and not isinstance(self.program, BringsMaze)

    def set_program(self, *programs: Program) -> None:
        self.programs = programs
        self.reset()
        self.program_changed.emit()

    def set_speed(self, speed: int) -> None:
        self._speed_is_chosen |= speed != self.speed
        self.speed = min(max(speed, 0), len(SPEEDS) - 1)
        self.speed_changed.emit()

    def _choose_speed(self) -> None:
        """A watched program takes many small steps, so it is played faster until the user chooses a speed."""
        steps = max((each.run.steps for each in self.live_runs if each.run.findings), default=0)
        enough = next(number for number, rate in enumerate(SPEEDS) if steps <= rate * _WATCHING_SECONDS)
        if (speed := max(enough, DEFAULT_SPEED)) != self.speed:
            self.speed = speed
            self.speed_changed.emit()

    def toggle(self) -> None:
        if self.playing:
            self.pause()
        else:
            self.play()

    def pause(self) -> None:
        if self.playing:
            self.seek(self.step)

    def play(self) -> None:
        if self.at_end:
            self.reset()
        if self._begin():
            self._play_from(self.step)

    def _play_from(self, step: int) -> None:
        assert self.live_run
        when = self._when
        self._leave_line()
        self._wanted, self._last_tick, self.playing = step, time.monotonic(), True
        if self.breakpoints and self.has_lines and not self._lines_are_lost:
            self._search = partial(self.live_run.debugger.next_break, when, self.breakpoints)
        self._announce_cursor()

    @property
    def _when(self) -> When:
        assert self.run
        return self.moment.when if self.moment else When(self.run.clock(self.step))

    def line_forward(self) -> None:
        if not self.at_end and self._begin():
            assert self.live_run
            self._go_to_line(partial(self.live_run.debugger.line_after, self._when), math.inf)

    def line_back(self) -> None:
        if self.live_run:
            when = When(sys.maxsize) if self.at_end else self._when
            self._go_to_line(partial(self.live_run.debugger.line_before, when), 0)

    def _go_to_line(self, search: Callable[[], Moment | None], otherwise: float) -> None:
        self._wanted, self.playing, self._break = self.step, False, None
        self._search, self._otherwise = search, otherwise
        self._tick()

    def _leave_line(self) -> None:
        if self._search and self.live_run:
            self.live_run.debugger.close()
        self.moment = self._search = self._break = None

    def step_forward(self) -> None:
        self.seek(self.step + 1 if self.playing or math.isinf(self._wanted) else int(self._wanted) + 1)

    def step_back(self) -> None:
        if self.live_run:
            self.seek(self.step - 1)

    def to_end(self) -> None:
        self.seek(math.inf)

    def seek(self, step: float) -> None:
        if self._begin():
            self._leave_line()
            self._wanted, self.playing = max(step, 0), False
            self._announce_cursor()

    def preview(self, step: float = math.inf) -> None:
        """Show a run that the user did not start, and which therefore changes no files."""
        if self._begin(guarded=True):
            self.seek(step)

    def go_on(self) -> None:
        """From the step at which the navigator is stuck, let `backtrack` take over."""
        if self.can_go_on:
            step = self.step
            stuck = self.run
            self.reset()
            self._begin(navigators.Relay(self.program, navigators.find("backtrack")), repeats=stuck)
            self._lines_are_lost = True
            self._play_from(step)

    def go_on_with(self, stand_in: Program, play: bool = True) -> None:
        """Make this run again with something that takes the same steps so far, and go on from here.

        A process cannot be rewound. The program stays chosen as it was, for the next run or maze.
        """
        step = self.step
        self.reset()
        if self._begin(stand_in):
            (self._play_from if play else self.seek)(step)

    def show_end_of(self, stand_in: Program) -> None:
        """Run something that makes the same steps as the program, but sooner, and go to its end."""
        self.reset()
        if self._begin(stand_in):
            self._lines_are_lost = True
            self.to_end()

    def stop(self) -> None:
        """End the recording where it is, and go there."""
        for live_run in self.live_runs:
            live_run.stop(_STOPPED)
        if self.live_runs:
            self.to_end()

    def reset(self) -> None:
        for live_run in self.live_runs:
            live_run.stop(_STOPPED)
        self._leave_line()
        self.live_runs, self.playing, self._wanted, self.furthest = [], False, 0, 0
        self.paused_at_a_line = self._lines_are_lost = False
        self.run_changed.emit()
        self._announce_cursor()

    def _begin(self, *programs: Program, repeats: Run | None = None, guarded: bool = False) -> bool:
        if self.live_run is None:
            programs = programs or self.programs
            alone = len(programs) == 1
            try:
                self.live_runs = [
                    LiveRun(self._document.maze, each, alone, repeats, guarded) for each in programs
                ]
            except MazeError as error:
                self.refused.emit(error.message)
                return False
            self.run_changed.emit()
        return True

    def _tick(self) -> None:
        assert self.live_run
        self._timer.stop()  # It is started again below, so an exception here cannot repeat for ever.
        if (debugger := self.live_run.debugger).busy:
            debugger.poll(POLL_SECONDS)
            if not debugger.busy:
                self.fetched.emit()
        if not (self.playing or self.recording or self._search):
            self._set_timer()
            return
        for live_run in self.live_runs:
            if live_run.recording and live_run.advance():
                self.furthest = max(self.furthest, self.step)
                self.found.emit()
                self.run_changed.emit()
        try:
            self._move_on(self._look_for_line())
        except MazeError as error:
            self._lines_are_lost |= self.playing
            self._search, self._wanted, self.playing = None, self.step, False
            self._announce_cursor()
            self.refused.emit(error.message)
        else:
            self._announce_cursor()

    def _look_for_line(self) -> float:
        """Go on with the search, and return the step that playing must not pass."""
        assert self.live_run
        run, debugger = self.live_run.run, self.live_run.debugger
        if self._search:
            try:
                found = self._search()
            except NotYet as wait:
                return wait.step
            if found and self.recording and run.clock(run.steps) < found.when.clock:
                return self.steps  # The steps that lead to it have not arrived.
            self._search = None
            if self.playing:
                self._break = found
            elif found:
                self._pause_at(found)
            else:
                self.moment, self._wanted = None, self._otherwise
        return debugger.step_of(self._break) if self._break else math.inf

    def _move_on(self, limit: float) -> None:
        assert self.run
        now, before = time.monotonic(), self.step
        if self.playing and self._wanted <= self.steps and now > self._last_tick:
            gain = (now - self._last_tick) * SPEEDS[self.speed]
            self._wanted = max(self._wanted, min(self._wanted + gain, self.steps, limit))
            if self._break and self.step >= limit:
                self._pause_at(self._break)
            elif self.breakpoints and self._lines_are_lost:
                self._pause_at_step(before + 1)
        self._last_tick = now

    def _pause_at_step(self, first: int) -> None:
        """Where the lines are not known, a breakpoint pauses at the steps that its line made."""
        assert self.run
        if hit := self.run.trace.first_step_on(self.breakpoints, first, self.step):
            self._wanted, self.playing = hit, False

    def _pause_at(self, moment: Moment) -> None:
        assert self.live_run
        self.moment, self._break, self.playing, self.paused_at_a_line = moment, None, False, True
        self._wanted = self.live_run.debugger.step_of(moment)

    def _announce_cursor(self) -> None:
        if self.at_end:
            self._wanted, self.playing = self.steps, False
        self.furthest = max(self.furthest, self.step)
        if self.live_runs and not (self.recording or self._speed_is_chosen):
            self._choose_speed()
        self._set_timer()
        self.moved.emit()

    def _set_timer(self) -> None:
        fetching = self.live_run and self.live_run.debugger.busy
        if not (self.playing or self.recording or self._search or fetching):
            self._timer.stop()
        elif not self._timer.isActive():
            self._timer.start()
