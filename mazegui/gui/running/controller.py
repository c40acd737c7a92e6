"""Runs the navigator, and moves the cursor through its steps on a QTimer."""

from __future__ import annotations

import math
import time
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from mazegui import navigators
from mazegui.core.code_lines import CodeLine
from mazegui.core.errors import MazeError
from mazegui.core.maze import Maze
from mazegui.core.outcome import Ending, Outcome
from mazegui.core.program import Program
from mazegui.gui.running.line_stepper import LineStepper
from mazegui.gui.running.speeds import (
    DEFAULT_SPEED,
    SPEEDS,
    TICK_MS,
    glides,
    least_rate_for_reply,
    speed_for_watching,
)
from mazegui.i18n import Message

if TYPE_CHECKING:
    from mazegui.core.causes import Cause
    from mazegui.core.run import Run
    from mazegui.gui.running.live_run import LiveRun
    from mazegui.gui.running.maze_source import MazeSource

_STOPPED = Ending(Outcome.STOPPED, Message("You stopped the run."))


class Controller(QObject):
    """The run is recorded ahead. Playing, stepping and scrubbing only move the cursor.

    The cursor is at a step. While `lines` has a moment, it is at a line between that step and the next.
    """

    run_changed = Signal()  # A run began or was dropped.
    moved = Signal()  # The cursor moved, or the run grew or ended.
    found = Signal()  # A watched program's findings have arrived.
    program_changed = Signal()
    speed_changed = Signal()
    refused = Signal(object)  # It carries the Message that says why a run cannot begin, or go to a line.

    def __init__(self, parent: QObject, document: MazeSource) -> None:
        super().__init__(parent)
        self._document = document
        self.programs: tuple[Program, ...] = (navigators.DEFAULT,)  # Side by side runs several.
        self.live_runs: list[LiveRun] = []
        self.lines = LineStepper(self)
        self.speed = DEFAULT_SPEED  # This is an index into SPEEDS.
        self._speed_is_chosen = False
        self.person_is_there = False  # The window has a line in which a program can ask.
        self.playing = False
        self.cause: Cause | None = None  # Why? has put the cursor at this, and it has not moved since.
        self.furthest = 0  # This is the latest step that the cursor has been at.
        self._wanted = 0.0  # The cursor goes here once the recording has got that far.
        self._least_rate = 0.0  # Playing makes at least this many steps a second, whatever the speed.
        self._announced: object = None
        self._last_tick = 0.0
        self._timer = QTimer(self, interval=TICK_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        document.changed.connect(self._drop_outdated_run)

    def _drop_outdated_run(self) -> None:
        """A run is dropped when the maze changes, unless the new maze is the one that the run brought."""
        run = self.run
        if not (run and run.has_own_maze and run.maze is self._document.maze):
            self.reset()

    @property
    def program(self) -> Program:
        return self.programs[0]

    @property
    def maze(self) -> Maze:
        return self._document.maze

    @property
    def live_run(self) -> LiveRun | None:
        return self.live_runs[0] if self.live_runs else None

    @property
    def run(self) -> Run | None:
        return self.live_run.run if self.live_run else None

    @property
    def steps(self) -> int:
        """How far the cursor can go: the end of the slowest recording, or else of the longest run."""
        if len(self.live_runs) == 1:  # This is asked dozens of times for each frame.
            return self.live_runs[0].run.steps
        unfinished = [live_run.run.steps for live_run in self.live_runs if live_run.recording]
        if unfinished:
            return min(unfinished)
        return max((live_run.run.steps for live_run in self.live_runs), default=0)

    @property
    def recording(self) -> bool:
        return any(live_run.recording for live_run in self.live_runs)

    @property
    def step(self) -> int:
        return int(min(self._wanted, self.steps))

    @property
    def cursor(self) -> float:
        """The step, and at slow speeds how far the robot has glided into the next."""
        return min(self._wanted, self.steps) if glides(self.speed) else self.step

    @property
    def at_end(self) -> bool:
        if not self.live_runs or self._wanted < self.steps:
            return False
        return not (self.recording or self.lines.has_line_to_run)

    @property
    def has_arrived(self) -> bool:
        """Whether the cursor is where it was sent, and waits for no step and no line."""
        return not self.lines.searching and self._wanted <= self.steps

    @property
    def shows_lines(self) -> bool:
        return self.lines.are_offered(self.program, self.step)

    @property
    def marked_line(self) -> tuple[CodeLine, bool]:
        if self.cause and self.cause.line:
            return self.cause.line, True
        return self.lines.marked(self.step, self.at_end)

    def set_breakpoints(self, lines: frozenset[CodeLine]) -> None:
        if lines != self.lines.breakpoints:
            self.lines.breakpoints = lines
            if self.playing:
                self.play_from(self.step)

    def set_program(self, *programs: Program) -> None:
        self.programs = programs
        self.reset()
        self.program_changed.emit()

    def set_speed(self, speed: int) -> None:
        if speed != self.speed:
            self._speed_is_chosen = True
        self.speed = min(max(speed, 0), len(SPEEDS) - 1)
        self.speed_changed.emit()

    def _choose_speed(self) -> None:
        """A watched program takes many small steps, so it is played faster until the user chooses a speed."""
        watched = [live_run.run.steps for live_run in self.live_runs if live_run.run.findings]
        speed = speed_for_watching(max(watched, default=0))
        if speed != self.speed:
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
            self.play_from(self.step)

    def hurry(self, seconds: float) -> None:
        """Play the rest of what is recorded within this time. The chosen speed stays as it is."""
        self._least_rate = (self.steps - self.step) / seconds

    def play_from(self, step: int) -> None:
        self.lines.look_for_break(step)
        self.cause = None
        self._wanted = step
        self._last_tick = time.monotonic()
        self.playing = True
        self._announce_cursor()

    def _hold_at(self, step: float, cause: Cause | None = None) -> None:
        self.cause = cause
        self._wanted = step
        self._least_rate = 0
        self.playing = False

    def line_forward(self) -> None:
        if not self.at_end and self._begin():
            self.lines.look_for_next_line(self.step)
            self._hold_at(self.step)
            self._tick()

    def line_back(self) -> None:
        if self.live_run:
            self.lines.look_for_previous_line(self.step, self.at_end)
            self._hold_at(self.step)
            self._tick()

    def step_forward(self) -> None:
        if self.playing or math.isinf(self._wanted):
            self.seek(self.step + 1)
        else:  # Each press counts, even if the step of the last one has not been recorded yet.
            self.seek(int(self._wanted) + 1)

    def step_back(self) -> None:
        if self.live_run:
            self.seek(self.step - 1)

    def to_end(self) -> None:
        self.seek(math.inf)

    def seek(self, step: float) -> None:
        if self._begin():
            self.lines.leave_line()
            self._hold_at(max(step, 0))
            self._announce_cursor()

    def go_to_cause(self, cause: Cause) -> None:
        """Go to its step, and mark its line in place of the step's own."""
        self.lines.leave_line()
        self._hold_at(cause.step, cause)
        self._announce_cursor()

    def preview(self, step: float = math.inf) -> None:
        """Show a run that the user did not start, and which therefore changes no files."""
        if self._begin(guarded=True):
            self.seek(step)

    def begin_again(self, stand_in: Program, repeats: Run | None = None) -> bool:
        """Drop the run for one of a stand-in, and say whether that has begun."""
        self.reset()
        return self._begin(stand_in, repeats=repeats)

    def give_input(self, text: str) -> None:
        """Answer the program, and play on from its question."""
        assert self.live_run
        self.live_run.give_input(text)
        self.play_from(self.steps)

    def stop(self) -> None:
        """End the recording where it is, and go there."""
        for live_run in self.live_runs:
            live_run.stop(_STOPPED)
        if self.live_runs:
            self.to_end()

    def reset(self) -> None:
        for live_run in self.live_runs:
            live_run.drop(_STOPPED)
        self.live_runs = []
        self.lines.follow(None)
        self._hold_at(0)
        self.furthest = 0
        self.run_changed.emit()
        self._announce_cursor()

    def _begin(self, *programs: Program, repeats: Run | None = None, guarded: bool = False) -> bool:
        """Start recording unless there is a run already, and say whether there is one afterwards."""
        from mazegui.gui.running.live_run import LiveRun

        if self.live_runs:
            return True
        programs = programs or self.programs
        alone = len(programs) == 1
        try:
            self.live_runs = [
                LiveRun(self.maze, each, alone, repeats, guarded, self.person_is_there) for each in programs
            ]
        except MazeError as error:
            self.refused.emit(error.message)
            return False
        self.lines.follow(self.live_run)
        self.run_changed.emit()
        return True

    def _tick(self) -> None:
        self._timer.stop()  # It is started again below, so an exception here cannot repeat for ever.
        self._poll_recordings()
        try:
            self._move_on(self._look_for_line())
        except MazeError as error:
            self.lines.give_up_search(self.playing)
            self._hold_at(self.step)
            self._announce_cursor()
            self.refused.emit(error.message)
            return
        if self._state == self._announced:
            self._set_timer()  # Nothing need be painted while a program starts, computes or waits.
        else:
            self._announce_cursor()

    @property
    def _awaits_person(self) -> bool:
        return any(live_run.awaits_person for live_run in self.live_runs)

    @property
    def _state(self) -> object:
        """All that a tick can change."""
        progress = [live_run.progress for live_run in self.live_runs]
        return self.cursor, self.playing, self.lines.moment, self.lines.searching, progress

    def _poll_recordings(self) -> None:
        for live_run in self.live_runs:
            step = self.step
            clock = live_run.run.clock(step) if live_run.run.findings else None
            if live_run.recording and live_run.advance():
                if clock is not None:
                    self._keep_place(step, live_run.run.step_at(clock))
                self.furthest = max(self.furthest, self.step)
                self.found.emit()
                self.run_changed.emit()

    def _keep_place(self, old_step: int, new_step: int) -> None:
        """The steps so far have been made anew, and the same moment may have another number."""
        self._wanted += new_step - old_step
        self.furthest += new_step - old_step
        self._least_rate = least_rate_for_reply(self.steps - new_step)
        if self.playing:
            self.lines.look_for_break(self.step)

    def _look_for_line(self) -> float:
        """Go on with any search for a line, and return the step that playing must not pass."""
        from mazegui.programs.debugging.debugger import NotYet

        try:
            step = self.lines.continue_search(self.playing)
        except NotYet as wait:
            return wait.step
        if step is not None:
            self._hold_at(step)
        return self.lines.step_of_next_break

    def _move_on(self, limit: float) -> None:
        """While playing, move the cursor by the time that has passed, but not beyond the limit."""
        now = time.monotonic()
        if self.playing and self._wanted <= self.steps and now > self._last_tick:
            before = self.step
            gain = (now - self._last_tick) * max(SPEEDS[self.speed], self._least_rate)
            self._wanted = max(self._wanted, min(self._wanted + gain, self.steps, limit))
            pause = self.lines.pause_between(before, self.step)
            if pause is not None:
                self._hold_at(pause)
        self._last_tick = now

    def _announce_cursor(self) -> None:
        if self.at_end:
            self._hold_at(self.steps, self.cause)
        self.furthest = max(self.furthest, self.step)
        has_its_steps = self._awaits_person or not self.recording
        if self.live_runs and has_its_steps and not self._speed_is_chosen:
            self._choose_speed()
        self._announced = self._state
        self._set_timer()
        self.moved.emit()

    def _set_timer(self) -> None:
        cursor_may_move = self.playing or self.recording or self.lines.searching
        if not cursor_may_move:
            self._timer.stop()
        elif not self._timer.isActive():
            self._timer.start()
