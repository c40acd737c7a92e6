"""Turns the facts that a watched program left behind into its run, once its process has gone."""

import io
import zlib
from contextlib import closing
from typing import TYPE_CHECKING

from mazegui.core.answers.route_walker import walk_answer
from mazegui.core.causes import Evidence, Handover
from mazegui.core.driving.body import Body
from mazegui.core.findings import Guesses
from mazegui.core.geometry import Cell
from mazegui.core.outcome import Ending, Outcome
from mazegui.core.robot import Robot
from mazegui.core.storage.board import Board
from mazegui.core.trace.events import SO_FAR, THE_END
from mazegui.core.trace.notes import ClockReadings, RawOutput
from mazegui.core.trace.recorder import Recorder
from mazegui.i18n import Message, Plural
from mazegui.process.workload import Workload, is_small
from mazegui.programs.host import Pause, Sequel, SequelRecorder
from mazegui.programs.watching.facts import file
from mazegui.programs.watching.facts import format as fact
from mazegui.programs.watching.observers.python.writer import FactWriter
from mazegui.programs.watching.output import (
    PRINTED_TOO_MUCH,
    STREAMS,
    OutputCopier,
    read_output,
    written_output,
)

# The program's process imports this module, and must not load numpy. So whatever needs numpy is imported
# in the function that uses it.
if TYPE_CHECKING:
    from mazegui.programs.watching.world.given import Given

_MOST_KEPT_BYTES = 32 << 20  # A run keeps no longer log than this, which takes a quarter of a second to pack.


class ShowFacts(Sequel):
    def __init__(self, folder: str, guesses: Guesses) -> None:
        self.folder = folder
        self.guesses = guesses

    def is_small(self) -> bool:
        return is_small(Workload.FACT_BYTES, file.written_bytes(self.folder) + written_output(self.folder))

    def record(self, board: Board, recorder: SequelRecorder, ending: Ending) -> Ending:
        return self._record_facts(file.read(self.folder), recorder, ending)

    def run(self, board: Board, recorder: SequelRecorder, ending: Ending) -> Ending:
        """A traced run makes no steps, and only hands on what it left behind."""
        trace = file.read_trace(self.folder)
        if trace is None:
            return super().run(board, recorder, ending)
        facts = zlib.compress(file.read(self.folder), level=1)
        recorder.note(Evidence(facts, ending, conditions=trace))
        recorder.flush()
        return Ending(Outcome.FINISHED, ending.message)

    def record_until(self, pause: Pause, recorder: SequelRecorder) -> None:
        from mazegui.programs.watching.facts.log import FactLog
        from mazegui.programs.watching.timeline import record_timeline
        from mazegui.programs.watching.timeline.events import Events

        log = FactLog(file.read(self.folder, pause.clock))
        ending = Ending(Outcome.STOPPED, SO_FAR).at(pause.line)  # A run that was stopped gets no verdict.
        record_timeline(log, recorder, ending, self.guesses, last_words=SO_FAR)
        if not recorder.steps:  # With no maze there are no steps, but the output needs one to lead up to.
            events = Events(log, recorder, (0, 0)).in_order(0, pause.line, SO_FAR)
            recorder.note(ClockReadings((events.times + 1).tobytes()))
            recorder.extend(events.steps.tobytes(), b"", events.captions.tobytes())

    def record_only_output(self, recorder: Recorder) -> None:
        for stream in STREAMS:
            recorder.note(RawOutput(read_output(self.folder, stream), stream == fact.STDERR))

    def _record_facts(
        self, facts: bytes, recorder: Recorder, ending: Ending, given: "Given | None" = None
    ) -> Ending:
        """The output that had yet to be copied into the facts is put at their end."""
        from mazegui.programs.watching.facts.log import FactLog
        from mazegui.programs.watching.timeline import record_timeline

        rest = io.BytesIO()
        with closing(OutputCopier(self.folder, FactWriter(rest))) as copier:
            copier.skip(_output_within(facts))
            for stream in STREAMS:
                copier.copy(stream)
        if copier.is_over_limit and ending.outcome is Outcome.FINISHED:
            ending = PRINTED_TOO_MUCH
        facts += rest.getvalue()
        if len(facts) <= _MOST_KEPT_BYTES:
            handover = Handover(given.subject, given.began, given.start, given.goal) if given else None
            recorder.note(Evidence(zlib.compress(facts, level=1), ending, handover))
        return record_timeline(FactLog(facts), recorder, ending, self.guesses, given, self._last_words())

    def _last_words(self) -> Message:
        return THE_END


class ShowSolve(ShowFacts):
    """Shows the search of a script's `solve`, and then has our robot walk its answer."""

    def __init__(
        self,
        folder: str,
        handover: Handover | None = None,
        route: list[Cell] | None = None,
    ) -> None:
        super().__init__(folder, Guesses())
        self.handover = handover  # It is None until `solve` is called.
        self.route = route  # It is None until `solve` has returned.

    def is_small(self) -> bool:
        return super().is_small() and is_small(Workload.NAVIGATED_CELLS, len(self.route or ()))

    def _last_words(self) -> Message:
        """They stand between the search and the walk."""
        if not self.route:
            return THE_END
        return Plural(
            "solve returned a route of {n:,} cell", "solve returned a route of {n:,} cells", len(self.route)
        )

    def record(self, board: Board, recorder: SequelRecorder, ending: Ending) -> Ending:
        from mazegui.programs.watching.world.given import Given

        if self.handover is None:
            # Any facts are of a test of the script's own, on another maze. Only its output is shown.
            return self._record_facts(b"", recorder, ending._replace(repeats_from=None))
        recorder.steps_held_back = recorder.steps_left // 2  # The robot needs steps too.
        ending = self._record_facts(file.read(self.folder), recorder, ending, Given(board, *self.handover))
        recorder.steps_held_back = 0
        if self.route is None or ending.outcome is not Outcome.FINISHED:
            return ending
        return walk_answer(Robot(Body(board, recorder)), self.route, on_lattice=True)


def _output_within(facts: bytes) -> dict[int, int]:
    """How many bytes of each stream these facts hold."""
    import numpy as np

    records = np.frombuffer(facts, "<i4").reshape(-1, fact.RECORD.size // 4)
    _kinds, _sites, streams, _shapes, lengths, *_rest = records[records[:, 0] == fact.OUTPUT].T
    return {stream: int(lengths[streams == stream].sum()) for stream in STREAMS}
