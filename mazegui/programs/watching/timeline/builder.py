"""Goes through the facts in order, and puts the prints at their steps."""

import re

from mazegui.core.findings import Findings, Guesses
from mazegui.core.outcome import Ending
from mazegui.core.trace.notes import RawOutput
from mazegui.core.trace.recorder import Recorder
from mazegui.programs.watching.facts.format import STDERR, STDOUT
from mazegui.programs.watching.facts.log import FactLog
from mazegui.programs.watching.world.given import Given

_TERMINAL_CODE = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|c)")


def record_timeline(
    log: FactLog, recorder: Recorder, ending: Ending, guesses: Guesses, given: Given | None = None
) -> Ending:
    """Record the findings, the steps and the output. The ending's `repeats_from` is a time in the facts."""
    recorder.note(Findings())
    for stream in (STDOUT, STDERR):
        recorder.note(RawOutput(log.written_to(stream), stream == STDERR))
    for line in log.printed_lines():
        recorder.output(_TERMINAL_CODE.sub("", line.text))
    return ending._replace(repeats_from=None)
