"""Answers a running bot, and says how long it may keep us waiting, and why."""

import re

from mazegui.core.outcome import Ending, Halt, Outcome
from mazegui.core.storage.board import Board
from mazegui.core.trace.recorder import Recorder
from mazegui.i18n import Message, sentences
from mazegui.process.watchdog import Deadline
from mazegui.programs.bots.command import Command, quote
from mazegui.programs.bots.drawing import Drawing
from mazegui.programs.bots.mouse import Mouse
from mazegui.programs.bots.near_misses import likely_command, resembles_request
from mazegui.programs.bots.protocol import Protocol

_SHORT_PATIENCE = 0.3  # A bot has only this share of its patience when it gives clear signs of being stuck.
_LONGEST_LINE = 1 << 20  # No command comes near this many bytes, and a longer line only fills the memory.
_MOST_LISTED = 200  # More bad lines than this would drown the log.
_MOST_IDLE_LINES = 1_000_000  # So many lines without a step would redraw a contest maze a thousand times.
_FEW_LINES = 12  # A bot that sends no more than this between steps is thinking, and not idling.
_TALKING_TICKS = 10  # After so many ticks with no line, the bot is silent, and not idling.
_CELLS_PER_ALLOWANCE = 100_000  # Drawing all over a larger maze takes longer, so more idling is allowed.
_LONGEST_PROMPT = 20
_DEBUGGER_PROMPT = re.compile(rb"(\((Pdb\+*|gdb|lldb|dlv|byebug|rdbg)\)|ipdb>|debug>) ?$")


class Conversation:
    """`hold` is the hot path. It only counts lines, and `deadlines` looks at the counts now and then."""

    def __init__(
        self, board: Board, recorder: Recorder, mouse: Mouse, process: Command, patience: float
    ) -> None:
        self._recorder = recorder
        self._process = process
        self._patience = patience
        self._stats = mouse.stats
        self._drawing = Drawing(board, recorder, mouse.blocked)
        self._protocol = Protocol(board, mouse, self._drawing)
        self._corrected: set[str] = set()  # the commands for which a fix has been suggested
        self._allowance = max(1, board.rows * board.cols / _CELLS_PER_ALLOWANCE)
        self._lines = 0
        self._bad_lines = 0
        self._last_line = b""
        self._unfinished = b""  # what has come since the last newline
        self._unanswered: bytes | None = None  # a bad line, if nothing valid has come since
        # `deadlines` keeps these, from one tick to the next.
        self._steps_at_tick = 0
        self._lines_at_tick = 0
        self._lines_at_last_step = 0
        self._quiet_ticks = 0  # since the last line

    @property
    def began(self) -> bool:
        """The bot has sent a command, so it may know something of the maze."""
        return self._lines > self._bad_lines

    def hold(self) -> None:
        try:
            self._answer_until_exit()
        finally:
            self._drawing.record()

    def _answer_until_exit(self) -> None:
        send = self._process.pipes.send
        lone_request = self._protocol.whole_lines.get
        steps_at_tick = -1
        for output in self._process.output():
            request = lone_request(output)
            if request and not self._unfinished:  # Nearly always, a bot sends one request and waits.
                send(request())
                self._lines += 1
                self._last_line = output
                self._unanswered = None
            elif output:
                self._answer_lines(output)
            else:  # This is a tick.
                if steps_at_tick == self._recorder.steps:  # It may hang, and its last drawings may show why.
                    self._drawing.record()
                steps_at_tick = self._recorder.steps
        if self._unfinished:
            rest = quote(self._unfinished)
            self._recorder.remark(Message("Ignored “{line}”, which has no newline.", line=rest))

    def _answer_lines(self, output: bytes) -> None:
        lines = (self._unfinished + output.replace(b"\r", b"")).split(b"\n")
        self._unfinished = lines.pop()
        known_drawing = self._protocol.known_drawings.get
        replies = []
        for line in lines:
            draw = known_drawing(line)
            if draw:
                draw()
                self._unanswered = None
                continue
            reply = self._protocol.answer(line)
            if reply is None:
                self._list_bad(line)
            else:
                self._unanswered = None
                replies.append(reply)
        data = b"".join(replies)
        if data:
            self._process.pipes.send(data)
        if lines:
            self._lines += len(lines)
            self._last_line = lines[-1]
        elif len(self._unfinished) > _LONGEST_LINE:
            raise Halt(Ending(Outcome.LIMIT, Message("Stopped: the bot sent a line that never ends.")))

    def _list_bad(self, line: bytes) -> None:
        self._unanswered = line
        self._bad_lines += 1
        fix = self._new_fix(line)
        if fix or self._bad_lines <= _MOST_LISTED:
            message = Message("Ignored “{line}”, which is not a command.", line=quote(line))
            self._recorder.remark(sentences(message, fix) if fix else message)
        if self._bad_lines == _MOST_LISTED + 1:
            self._recorder.remark(Message("Further lines that are not commands are not listed."))

    def _new_fix(self, line: bytes) -> Message | None:
        """Each command's fix is suggested once, since a mistake in a bot's code recurs at every step."""
        likely = likely_command(line)
        if not likely or likely.encode() == line:
            return None
        name = likely.partition(" ")[0]
        if name in self._corrected:
            return None
        self._corrected.add(name)
        return Message("Did you mean “{line}”?", line=quote(likely.encode()))

    def deadlines(self) -> dict[str, Deadline]:
        """A bot may neither fall silent, nor go on talking without a step."""
        # These are read once, since another thread is counting.
        steps = self._recorder.steps
        lines = self._lines
        if steps != self._steps_at_tick:
            self._steps_at_tick = steps
            self._lines_at_last_step = lines
        self._quiet_ticks = self._quiet_ticks + 1 if lines == self._lines_at_tick else 0
        self._lines_at_tick = lines

        seconds, cause = self._silence()
        deadlines = {"silent": Deadline(seconds, Ending(Outcome.ERROR, cause), lines)}
        idle_lines = lines - self._lines_at_last_step
        if idle_lines > _FEW_LINES and self._quiet_ticks < _TALKING_TICKS:
            deadlines["idle"] = self._idle_deadline(idle_lines, steps)
        return deadlines

    def _idle_deadline(self, idle_lines: int, steps: int) -> Deadline:
        message = Message(
            "Stopped: the bot kept sending lines without moving or turning. The last was “{line}”.",
            line=quote(self._last_line.rstrip()),
        )
        is_flood = idle_lines > _MOST_IDLE_LINES * self._allowance
        seconds = 0 if is_flood else self._patience * self._allowance
        # A bot that rests after a goal has finished, and its whole run is scored.
        outcome = Outcome.STOPPED if self._stats.solved else Outcome.LIMIT
        return Deadline(seconds, Ending(outcome, message), steps)

    def _silence(self) -> tuple[float, Message]:
        """How long the bot may stay silent now, and what is wrong if it does."""
        bad = self._unanswered
        patience = self._patience
        if self._process.pipes.clogged:
            message = Message("The bot keeps sending requests, but does not read the answers.")
            return _SHORT_PATIENCE * patience, message
        if _DEBUGGER_PROMPT.search(self._unfinished[-_LONGEST_PROMPT:]):
            return _SHORT_PATIENCE * patience, Message(
                "The bot has stopped in a debugger, which cannot be used here: its input and output carry "
                "the commands. Remove the breakpoint, and print to standard error instead."
            )
        if self._quiet_ticks >= _TALKING_TICKS and self._process.pipes.suspended:
            return patience, Message(
                "The bot has been paused for {seconds:g} seconds, by a debugger or a signal. "
                "To debug it, give it more patience.",
                seconds=patience,
            )
        if self._unfinished:
            return patience, Message(
                "The bot sent “{line}” with no newline after it.", line=quote(self._unfinished)
            )
        if bad is not None and resembles_request(bad):
            message = Message(
                "The bot is waiting for an answer to “{line}”, which is not a command.", line=quote(bad)
            )
            return _SHORT_PATIENCE * patience, message
        message = Message(
            "The bot sent nothing for {seconds:g} seconds. It may be stuck in a loop, "
            "or it may not flush its output after each line.",
            seconds=patience,
        )
        message = sentences(message, Message("If it is only slow, give it more patience."))
        if bad is not None:
            hint = Message("Its last line, “{line}”, is not a command and gets no answer.", line=quote(bad))
            message = sentences(message, hint)
        return patience, message
