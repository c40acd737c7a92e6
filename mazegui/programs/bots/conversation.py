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

_SHORT_PATIENCE = 0.3  # times the bot's, when there is good reason to think that it is stuck
_LONGEST_LINE = 1 << 20
_MOST_LISTED = 200  # bad lines
_MOST_IDLE_LINES = 1_000_000
_FEW_LINES = 12  # a bot that sends no more than this between steps is thinking, not idling
_TALKING_TICKS = 10  # after this many ticks with no line, the bot is silent rather than idling
_CELLS_PER_ALLOWANCE = 100_000  # drawing all over a large maze takes longer
_DEBUGGER_PROMPT = re.compile(rb"(\((Pdb\+*|gdb|lldb|dlv|byebug|rdbg)\)|ipdb>|debug>) ?$")


class Conversation:
    """`hold` is the hot path. It only counts lines, and `deadlines` looks at the counts now and then."""

    def __init__(
        self, board: Board, recorder: Recorder, mouse: Mouse, process: Command, patience: float
    ) -> None:
        self._recorder, self._process, self._patience = recorder, process, patience
        self._stats = mouse.stats
        self._drawing = Drawing(board, recorder, mouse.blocked)
        self._protocol = Protocol(board, mouse, self._drawing)
        self._corrected: set[str] = set()  # the commands for which a fix has been suggested
        self._allowance = max(1, board.rows * board.cols / _CELLS_PER_ALLOWANCE)
        self._lines = self._bad_lines = 0
        self._last_line = self._unfinished = b""
        self._unanswered: bytes | None = None  # a bad line, if nothing valid has come since
        self._stepped = 0, 0  # the count of steps, and the count of lines when it last rose
        self._heard = self._quiet_ticks = 0  # the count of lines, and the ticks since it rose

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
        answer, send = self._protocol.answer, self._process.pipes.send
        lone_request = self._protocol.whole_lines.get
        known_drawing, steps_at_tick = self._protocol.known_drawings.get, -1
        for output in self._process.output():
            if (request := lone_request(output)) and not self._unfinished:  # nearly always
                send(request())
                self._lines, self._last_line, self._unanswered = self._lines + 1, output, None
                continue
            if not output:
                if steps_at_tick == self._recorder.steps:  # it may hang, and its last drawings may show why
                    self._drawing.record()
                steps_at_tick = self._recorder.steps
                continue
            lines = (self._unfinished + output.replace(b"\r", b"")).split(b"\n")
            self._unfinished = lines.pop()
            replies = []
            for line in lines:
                if draw := known_drawing(line):
                    draw()
                    self._unanswered = None
                elif (reply := answer(line)) is None:
                    self._list_bad(line)
                else:
                    self._unanswered = None
                    replies.append(reply)
            if data := b"".join(replies):
                send(data)
            if lines:
                self._lines += len(lines)
                self._last_line = lines[-1]
            elif len(self._unfinished) > _LONGEST_LINE:
                raise Halt(Ending(Outcome.LIMIT, Message("Stopped: the bot sent a line that never ends.")))
        if self._unfinished:
            rest = quote(self._unfinished)
            self._recorder.remark(Message("Ignored “{line}”, which has no newline.", line=rest))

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
        """One for each command, since a mistake in a bot's code comes again at every step."""
        likely = likely_command(line)
        if not likely or likely.encode() == line or (name := likely.partition(" ")[0]) in self._corrected:
            return None
        self._corrected.add(name)
        return Message("Did you mean “{line}”?", line=quote(likely.encode()))

    def deadlines(self) -> dict[str, Deadline]:
        """A bot may neither fall silent, nor go on talking without a step."""
        steps, lines = self._recorder.steps, self._lines
        if steps != self._stepped[0]:
            self._stepped = steps, lines
        self._quiet_ticks, self._heard = (self._quiet_ticks + 1) * (lines == self._heard), lines
        seconds, cause = self._silence()
        deadlines = {"silent": Deadline(seconds, Ending(Outcome.ERROR, cause), lines)}
        if (idle := lines - self._stepped[1]) > _FEW_LINES and self._quiet_ticks < _TALKING_TICKS:
            message = Message(
                "Stopped: the bot kept sending lines without moving or turning. The last was “{line}”.",
                line=quote(self._last_line.rstrip()),
            )
            seconds = 0 if idle > _MOST_IDLE_LINES * self._allowance else self._patience * self._allowance
            # A bot that rests after a goal has finished, and its whole run is scored.
            outcome = Outcome.STOPPED if self._stats.solved else Outcome.LIMIT
            deadlines["idle"] = Deadline(seconds, Ending(outcome, message), steps)
        return deadlines

    def _silence(self) -> tuple[float, Message]:
        """How long the bot may stay silent now, and what is wrong if it does."""
        bad, patience = self._unanswered, self._patience
        if self._process.pipes.clogged:
            message = Message("The bot keeps sending requests, but does not read the answers.")
            return _SHORT_PATIENCE * patience, message
        if _DEBUGGER_PROMPT.search(self._unfinished[-20:]):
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
