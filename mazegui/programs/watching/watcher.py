"""Runs a program with its hooks in, and records its timeline however it ends."""

import ast
import gc
import sys
import threading
import time
from collections.abc import Iterable
from types import CodeType
from typing import Any, NoReturn

from mazegui.core.findings import Guesses
from mazegui.core.limits import MAX_OUTPUT_CHARACTERS, MAX_OUTPUT_LINES
from mazegui.core.outcome import Ending, Outcome
from mazegui.core.trace.loops import Loop, add_loop_calls, bind, no_new_threads
from mazegui.core.trace.notes import RawOutput
from mazegui.i18n import Message
from mazegui.process.watchdog import Deadline, Watchdog
from mazegui.programs.host import HostRecorder, Status
from mazegui.programs.python.outline import Outline
from mazegui.programs.python.program import Patience
from mazegui.programs.python.takeover import Takeover
from mazegui.programs.watching import environment
from mazegui.programs.watching.analysis import Analysis, Given, Log
from mazegui.programs.watching.observers.python.facts import DISCARD, WIDTH, Facts
from mazegui.programs.watching.observers.python.rewrite import add_hooks
from mazegui.programs.watching.timeline import record_timeline

_GRACE_SECONDS = 3.0  # The parent waits this much longer, so that a program that overruns is still shown.
_IDLE_SECONDS = 0.005  # A process that computes less than this between two ticks is waiting.
_RECORDING = Deadline(300, Ending(Outcome.LIMIT, Message("Stopped: it did too much to be shown.")))
_OUR_OWN_LINES = 100  # of the log's limit, left for remarks


def compile_watched(outline: Outline, facts: Facts, driver: "LoopDriver") -> CodeType:
    """Raises what Python would raise for the program as it was written."""
    tree = outline.tree
    compile(tree, outline.filename, "exec", dont_inherit=True)
    hooked = ast.parse(outline.source, outline.filename)
    loops = add_loop_calls(hooked)
    sites = add_hooks(hooked, facts)
    alone = (lambda: False) if outline.imports("signal") else no_new_threads()
    code = compile(hooked, outline.filename, "exec", dont_inherit=True)
    return bind(code, {**sites, **{key: Loop(text, driver, alone) for key, text in loops.items()}})


class LoopDriver:
    """Lets loops be proven as a robot's are. The latest fact stands for the pose, and facts are the clock."""

    memory = 0
    heading = 0

    def __init__(self, facts: Facts, recorder: HostRecorder) -> None:
        self._facts = facts
        self._host = recorder
        self.clock = self

    @property
    def steps(self) -> int:
        return len(self._facts.log) // WIDTH

    @property
    def place(self) -> int:
        log = self._facts.log
        return hash((log[-3], log[-2])) if log else 0

    def halt_repeating(self, since: int, line: int) -> NoReturn:
        message = Message("This loop goes round for ever: it comes back with nothing changed.")
        self._host.halt(Ending(Outcome.LOOPING, message, line, repeats_from=since))


class Watcher(Takeover):
    spare_bytes = 1 << 30  # Analysing the facts takes as much room again.

    def __init__(
        self,
        recorder: HostRecorder,
        outline: Outline,
        module: dict[str, Any],
        patience: Patience,
        facts: Facts,
        guesses: Guesses,
    ) -> None:
        self.facts = facts
        self._guesses = guesses
        self.given: Given | None = None
        self.heading: int | None = None  # of our own robot, if there is one
        self.error: type | None = None
        self._recorded = False
        self._recording = False
        self._printed = 0
        self._computed = time.process_time()
        self._watchdog = Watchdog(self._activity)
        self._streams = {is_error: environment.Stream(self._print) for is_error in (False, True)}
        super().__init__(recorder, outline, module, patience)
        sys.stdout, sys.stderr = self._streams.values()
        recorder.at_the_end = self.record
        environment.skip_pauses()
        sys.meta_path.insert(0, environment.NoWindows(self._refuse_window))

    def begin(self) -> None:
        """Start the program's clock, which counts its facts."""
        facts = self.facts
        inspector = self.inspector
        if not self._recorder.inspection.lines:
            return
        plain = facts.add
        due = inspector.tick(0, sys._getframe())

        def add(fact: Iterable[Any]) -> None:
            nonlocal due
            plain(fact)
            clock = len(facts)
            if clock >= due:
                wait = inspector.tick(clock, sys._getframe())
                due = clock + wait
                if not wait:
                    facts.add = plain

        facts.add = add

    def failed(self, error: BaseException) -> None:
        super().failed(error)
        self.error = type(error)

    def _print(self, line: str) -> None:
        prints = self.facts.prints
        prints.append((len(self.facts), line))
        self._printed += len(line) + 1
        if len(prints) > MAX_OUTPUT_LINES - _OUR_OWN_LINES or self._printed > MAX_OUTPUT_CHARACTERS:
            self._printed = 0
            prints.pop()
            self.end(Ending(Outcome.LIMIT, Message("Stopped: the program printed too much."), self._line()))

    def _refuse_window(self, library: str) -> NoReturn:
        message = Message(
            "This program opens a window of its own, with {library}, and mazegui cannot show that. "
            "Leave out its drawing, and its search is drawn here instead.",
            library=library,
        )
        self.end(Ending(Outcome.ERROR, message, self._line()))

    def _out_of_memory(self) -> NoReturn:
        self.error = MemoryError
        super()._out_of_memory()

    def _activity(self) -> tuple[float, bool]:
        before = self._computed
        self._computed = time.process_time()
        return self._computed - before, self._computed - before < _IDLE_SECONDS

    def _progress(self) -> int:
        return self._recorder.steps + len(self.facts)

    def _status(self) -> Status:
        if self._recording:
            return Status({"recording": _RECORDING})
        self._send_output()
        if len(self.facts) > self.facts.room:
            self.facts.close()
        status = super()._status()
        ending = self._watchdog.look(status.deadlines)
        if ending:
            self.end(ending._replace(line=status.line))
        later = {
            name: each._replace(seconds=each.seconds + _GRACE_SECONDS)
            for name, each in status.deadlines.items()
        }
        return status._replace(deadlines=later)

    def _send_output(self) -> None:
        for is_error, stream in self._streams.items():
            text = stream.take()
            if text:
                self._recorder.note(RawOutput(text, is_error))

    def record(self, ending: Ending) -> Ending:
        """Record all that the program has done, once."""
        if self._recorded:
            return ending
        self._recorded = True
        self._recording = True
        recorder = self._recorder
        self.memory.release_spare()
        gc.disable()  # It would look through all the facts again and again, and find nothing to free.
        recorder.tick()
        # If another thread has ended the run, the program waits at its next fact.
        self.facts.add = DISCARD if threading.get_ident() == self._thread else _wait_for_ever
        for stream in self._streams.values():
            stream.end_line()
        self._keep_last_moment()
        self._send_output()
        # Our own robot needs steps too, to walk the answer.
        most = recorder.steps_left if self.heading is None else recorder.steps_left // 2
        analysis = Analysis(Log(self.facts), self._guesses, self.given)
        ending = record_timeline(analysis, recorder, ending, self.error, self.heading, most)
        self._recording = False
        return ending


def _wait_for_ever(fact: object) -> None:
    threading.Event().wait()
