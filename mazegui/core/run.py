"""A run: a maze, a program, every step that it took, and why it ended."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from mazegui.core.answers.route_checks import compared_with_cheapest
from mazegui.core.causes import Cause, Evidence
from mazegui.core.code_lines import CodeLine
from mazegui.core.findings import Findings, Mistake, Rightness
from mazegui.core.geometry import Cell, Heading
from mazegui.core.limits import MAX_STEPS
from mazegui.core.maze import Maze
from mazegui.core.outcome import Ending, Outcome
from mazegui.core.program import BringsMaze, OwnCode, Program, StandIn, first_author
from mazegui.core.routes import both_are_known, cheapest_cost, shortest_moves, whether_a_route_exists
from mazegui.core.trace.captions import Captions
from mazegui.core.trace.events import ACTION_MASK, NOWHERE, Action, Batch
from mazegui.core.trace.marks import MarkLayer
from mazegui.core.trace.moments import Inspection, When
from mazegui.core.trace.notes import (
    BotNote,
    DebuggerNote,
    Handover,
    ImportedModule,
    ModuleLines,
    NewChapter,
    NewPhrase,
    NoteRecord,
    PrintedLine,
    RawOutput,
    Remark,
    WatchingNote,
)
from mazegui.core.trace.scorecard import Scorecard
from mazegui.core.trace.step_lines import StepLines
from mazegui.core.trace.steps import Column, Trace
from mazegui.core.trace.stretch import Stretch
from mazegui.i18n import Message, sentences, verbatim


class Note(NamedTuple):
    """A line for the log, which comes before the step that it names."""

    step: int
    text: Message
    printed: bool  # True if the program printed it, and false for a remark of ours.


@runtime_checkable
class KeepsScore(Protocol):
    """A program, such as a bot, that reads results of its own from its run."""

    def ending_if_stopped(self, run: "Run", ending: Ending) -> Ending:
        """The ending of its run, if that is cut short from outside."""

    def summary_of(self, run: "Run") -> Mapping[str, object]:
        """What it adds to the JSON of its run."""


def _maze_of(found: Findings) -> Maze:
    shape = len(found.grid), -1
    kinds = np.frombuffer("".join(found.grid).encode(), np.uint8).reshape(shape)
    costs = np.frombuffer(found.costs, np.uint8).reshape(shape) if found.costs else None
    return Maze(kinds == ord("#"), found.thin, found.start, Heading(found.heading), found.goals, costs=costs)


class Run:
    """It grows batch by batch while it is recorded. `ending` is None until it is complete.

    If the program brings its own maze, `maze` and `trace` are replaced once, when its `findings` arrive.
    """

    def __init__(self, maze: Maze, program: Program, inspection: Inspection | None = None) -> None:
        self.maze = maze
        self.given_maze = maze
        self.program = program
        start = NOWHERE
        if not isinstance(program, BringsMaze):
            start = maze.index(maze.check_runnable(needs_goal=not maze.goals and program.needs_goal))
        self.trace = Trace(start, 2 * maze.heading)
        self.marks: dict[int, MarkLayer] = {}  # The keys are those of `Layer`.
        self.notes: list[Note] = []
        self.batches = 0  # So many have been added.
        self.ending: Ending | None = None
        self.loop: tuple[int, int] | None = None  # The steps before and after one time round.
        self.scorecard = Scorecard()
        keeps_moments = isinstance(first_author(program), OwnCode)
        self.stretch = Stretch(inspection if inspection and keeps_moments else Inspection())
        self.logged_steps = 0  # The log has a row for each of these, and none for a step that only closes.
        self._captions = Captions()
        self._texts: list[str] = []
        self._handover: int | None = None
        # Up to this step, terrain has added this much to the cost of the moves.
        self._costed_step = 0
        self._terrain_cost = 0

        # What watching a program finds.
        self.findings: Findings | None = None
        self.mistakes: list[Mistake] = []
        self.evidence: Evidence | None = None  # A very long run keeps none.
        self.cause: Cause | None = None  # It is set once `why.cause_of` has found it.
        self.chapters: list[int] = []  # The steps at which a second or later search begins.
        self.modules: dict[str, str] = {}  # This has the source of each of its own modules that it imported.
        self.step_lines = StepLines()
        self._raw_output: list[RawOutput] = []
        self._clocks = Column(np.int32, MAX_STEPS)

    def add(self, batch: Batch) -> None:
        self.batches += 1
        places, codes = np.frombuffer(batch.steps, np.int32).reshape(-1, 2).T
        self.trace.extend(places, codes)
        self._texts += batch.texts
        if batch.captions:
            self._captions.extend(batch.captions)
        if batch.marks:
            self._add_marks(batch.marks)
        for note in batch.notes:
            self._add_note(note)
        self.logged_steps = self.steps - self._captions.closes_the_run(self.steps)

    def _add_marks(self, packed: bytes) -> None:
        steps, layers, places, values = np.frombuffer(packed, np.int32).reshape(-1, 4).T
        for layer in np.flatnonzero(np.bincount(layers)).tolist():
            if layer not in self.marks:
                self.marks[layer] = MarkLayer(self.maze.grid.shape[1])
            own = layers == layer
            self.marks[layer].extend(steps[own], places[own], values[own])

    def _add_note(self, note: NoteRecord) -> None:
        if isinstance(note, PrintedLine):
            self._add_to_log(note.step, verbatim(note.line), printed=True)
        elif isinstance(note, BotNote):
            self.scorecard.add(note)
        elif isinstance(note, DebuggerNote):
            self.stretch.add(note)
        elif isinstance(note, Remark):
            self._add_to_log(note.step, note.message, printed=False)
        elif isinstance(note, Handover):
            self._handover = note.step
        elif isinstance(note, NewPhrase):
            self._captions.phrases.append(note.message)
        elif isinstance(note, ImportedModule):
            self.modules[note.file] = note.source
        elif isinstance(note, ModuleLines):
            self.step_lines = StepLines(note.lines)
        else:
            self._add_watching_note(note)

    def _add_to_log(self, step: int, text: Message, printed: bool) -> None:
        """The log is searched by step, so a line from another thread must not put it out of order."""
        if self.notes:
            step = max(step, self.notes[-1].step)
        self.notes.append(Note(step, text, printed))

    def _add_watching_note(self, note: WatchingNote) -> None:
        if isinstance(note, Findings):
            self._take_findings(note)
        elif isinstance(note, Mistake):
            self.mistakes.append(note)
        elif isinstance(note, Evidence):
            self.evidence = note
        elif isinstance(note, NewChapter):
            self.chapters.append(note.step)
        elif isinstance(note, RawOutput):
            self._raw_output.append(note)
        else:
            self._clocks.extend(np.frombuffer(note.packed, np.int32))

    def _take_findings(self, found: Findings) -> None:
        self.findings = found
        if isinstance(self.program, BringsMaze) and found.grid:
            self.maze = _maze_of(found)
            self.trace = Trace(self.maze.index(found.robot) if found.robot else NOWHERE, 2 * found.heading)

    def finish(self, ending: Ending) -> None:
        for layer in self.marks.values():
            layer.end_at(self.steps)
        if ending.repeats_from is not None:
            self.loop = ending.repeats_from, self.steps
        elif ending.by_repetition and ending.outcome is Outcome.LOOPING:
            self.loop = self.trace.suspected_loop()
        elif ending.outcome is Outcome.LIMIT and not self.findings:
            self.loop = self.trace.suspected_loop()
            if self.loop:
                ending = ending._replace(message=sentences(ending.message, self._loop_hint(*self.loop)))
        self.ending = ending

    def _loop_hint(self, before: int, last: int) -> Message:
        if len(self.trace.moving_steps(before + 1, last)):
            return Message("It seems to be in a loop: the same {n:,} steps repeat.", n=last - before)
        return Message("It seems to be in a loop, going nowhere at {cell}.", cell=self.position)

    def cut_short(self, ending: Ending) -> None:
        """Finish a run that was stopped from outside."""
        if isinstance(self.program, KeepsScore):
            ending = self.program.ending_if_stopped(self, ending)
        self.finish(ending)

    def _ended(self) -> Ending:
        if self.ending is None:
            raise RuntimeError("the run is still being recorded")
        return self.ending

    @property
    def outcome(self) -> Outcome:
        return self._ended().outcome

    @property
    def verdict(self) -> Message:
        """Why it ended, and how that compares with the best that could be done."""
        ending = self._ended()
        message = ending.message
        if ending.code_line:
            message = ending.code_line.heading(message)
        judgement = self._judgement(ending)
        return sentences(message, judgement) if judgement else message

    def _judgement(self, ending: Ending) -> Message | None:
        """How the run compares with the best route, where that is worth saying."""
        if isinstance(self.program, BringsMaze):  # Its moves may not be ours, so only its findings can say.
            return self.findings.reason if self.findings else None
        if ending.outcome is Outcome.REACHED:
            return compared_with_cheapest(self.cost, self.cheapest_cost) if self.maze.has_terrain else None
        if not self._missed_a_goal(ending):
            return None
        # A walled-off goal may explain an error, such as taking from an empty queue. A route cannot.
        if ending.outcome is Outcome.ERROR and self.shortest_moves is not None:
            return None
        return whether_a_route_exists(self.maze)

    def _missed_a_goal(self, ending: Ending) -> bool:
        """Whether a run that reached no goal had one to reach, and got as far as trying."""
        had_a_goal = bool(self.maze.goals) and ending.outcome is not Outcome.FINISHED
        failed_at_once = ending.outcome is Outcome.ERROR and not self.steps
        return had_a_goal and ending.started and not failed_at_once

    @property
    def has_own_maze(self) -> bool:
        """Whether `maze` is one that was found in the program, and not the one that the run was given."""
        return bool(isinstance(self.program, BringsMaze) and self.findings and self.findings.grid)

    @property
    def rightness(self) -> Rightness:
        """Whether a program that brings its own maze was found to be right."""
        if self.findings:
            return self.findings.verdict
        ending = self.ending
        has_a_syntax_error = ending and not ending.started and ending.line and not ending.needs_newer_python
        return Rightness.WRONG if has_a_syntax_error else Rightness.UNJUDGED

    @property
    def output(self) -> str:
        """Exactly what a watched program wrote to its standard output."""
        return "".join(part.text for part in self._raw_output if not part.is_error_output)

    @property
    def error_output(self) -> str:
        return "".join(part.text for part in self._raw_output if part.is_error_output)

    @property
    def quick_verdict(self) -> Message:
        """The verdict, with no word of the best route while that is unknown, as it is slow to find."""
        is_quick = isinstance(self.program, BringsMaze) or both_are_known(self.maze)
        return self.verdict if is_quick else self._ended().message

    @property
    def message(self) -> str:
        return self.verdict.english

    @property
    def steps(self) -> int:
        return len(self.trace)

    @property
    def moves(self) -> int:
        return self.trace.totals(self.steps).moves

    def cost_until(self, step: int) -> int:
        """What the robot has paid to enter cells. It takes time for the steps since the last call."""
        if self.maze.costs is not None and step != self._costed_step:
            earlier, later = sorted((self._costed_step, step))
            entered = self._places_entered(earlier + 1, later)
            extra = int(self.maze.costs.ravel()[entered].sum(dtype=np.int64)) - len(entered)
            self._terrain_cost += extra if step > self._costed_step else -extra
            self._costed_step = step
        return self.trace.totals(step).moves + self._terrain_cost

    def _places_entered(self, first: int, last: int) -> NDArray[np.int32]:
        """The places that these steps move into. Half a move may stay in its cell, and then enters none."""
        trace = self.trace
        steps = trace.moving_steps(first, last)
        is_whole_move = trace.codes[steps] & ACTION_MASK == Action.MOVE
        changes_cell = trace.places[steps] != trace.places[steps - 1]
        entered: NDArray[np.int32] = trace.places[steps[is_whole_move | changes_cell]]
        return entered

    @property
    def cost(self) -> int:
        return self.cost_until(self.steps)

    @property
    def cheapest_cost(self) -> int | None:
        return None if isinstance(self.program, BringsMaze) else cheapest_cost(self.maze)

    @property
    def turns(self) -> int:
        return self.trace.totals(self.steps).turns

    @property
    def expanded(self) -> int:
        return self.trace.totals(self.steps).expanded

    @property
    def position(self) -> Cell | None:
        """None in a run that has no robot."""
        place = self.trace.robot_place(self.steps)
        return None if place == NOWHERE else self.maze.cell_at(place)

    @property
    def path(self) -> list[Cell]:
        """The cell after each move."""
        places = self.trace.places[self.trace.moving_steps(1, self.steps)]
        return [self.maze.cell_at(place) for place in places.tolist()]

    @property
    def shortest_moves(self) -> int | None:
        """For a program that brings its own maze, this is under its own moves."""
        if isinstance(self.program, BringsMaze):
            return self.findings.shortest_moves if self.findings else None
        return shortest_moves(self.maze)

    def code_line(self, step: int) -> CodeLine:
        """The line that made a step. Its number is 0 if none did."""
        return self.step_lines.line_of(self.trace.step(step).line)

    def label(self, value: int) -> str:
        """The text for a value of the label layer."""
        return str(value - 1) if value > 0 else self._texts[-1 - value]

    def caption(self, step: int) -> Message | None:
        return self._captions.of(step, self.label)

    def captions(self, first: int, last: int) -> dict[int, str]:
        return self._captions.texts(first, last, self.label)

    def clock(self, step: int) -> int:
        """A script's clock counts its steps. A watched program's counts all that it does."""
        clocks = self._clocks.values
        if self.findings is None or not step:
            return step
        known = min(step, len(clocks))
        return int(clocks[known - 1]) if known else 0

    def step_at(self, clock: int) -> int:
        """The last step that was made by then."""
        if self.findings is None:
            return min(clock, self.steps)
        return int(self._clocks.values.searchsorted(min(clock, MAX_STEPS), "right"))

    def variables(self, step: int) -> dict[str, str] | None:
        """A script's simple variables at a step, or None if they were not kept."""
        return self.stretch.variables(When(self.clock(step)))

    def author_of(self, step: int) -> Program:
        """The program to which a step is credited."""
        if not isinstance(self.program, StandIn):
            return self.program
        return self.program.author(after_handover=self._handover is not None and step >= self._handover)

    def summary(self) -> dict[str, Any]:
        """What `--json` prints. Its values are of any kind that JSON has, for the caller to pick from."""
        ending = self._ended()
        position = self.position
        summary: dict[str, object] = {
            "outcome": ending.outcome.value,
            "message": self.message,
            "steps": self.steps,
            **self.trace.totals(self.steps)._asdict(),
            "position": list(position) if position else None,
            "shortest_moves": self.shortest_moves,
        }
        if self.maze.has_terrain:
            summary["cost"] = self.cost
            summary["cheapest_cost"] = self.cheapest_cost
        if ending.line is not None:
            summary["line"] = ending.line
        if ending.line is not None and ending.file:
            summary["file"] = ending.file
        if ending.score is not None:
            summary["score"] = ending.score
        if isinstance(self.program, KeepsScore):
            summary.update(self.program.summary_of(self))
        return summary
