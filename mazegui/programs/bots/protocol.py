"""Reads the lines that a bot sends. A request is answered; a drawing command and a bad line are not."""

import re
from collections.abc import Callable
from functools import partial

from mazegui.core.geometry import Cell
from mazegui.core.storage.board import Board
from mazegui.core.trace.colours import COLOUR_VALUES
from mazegui.core.trace.events import Layer
from mazegui.programs.bots.drawing import Drawing
from mazegui.programs.bots.mouse import Mouse
from mazegui.programs.bots.words import COLOUR_NAMES, SENSORS, SIDES, TURNS

_ACK = b"ack\n"
_CRASH = b"crash\n"
_TRUE = b"true\n"
_FALSE = b"false\n"
_SIDES = {side.encode(): heading for heading, side in enumerate(SIDES)}
_COLOURS = {letter.encode(): COLOUR_VALUES[name] for letter, name in COLOUR_NAMES.items()}
_CLEAR_ALL = {b"clearAllColor": Layer.COLOUR, b"clearAllText": Layer.LABEL}
_CLEAR = {b"clearColor": Layer.COLOUR, b"clearText": Layer.LABEL}
_CHOICES = {b"setWall": _SIDES, b"clearWall": _SIDES, b"setColor": _COLOURS}
_INTEGER = re.compile(rb"([+-]?)0*(\d{1,10})")
_UNSHOWABLE = re.compile(r"[^ -~]|\\")
_LONGEST_TEXT = 10  # The protocol shows no more characters of a text.
# These bound the memory for `known_drawings`, and leave room for every drawing in a contest maze.
_MOST_KNOWN_LINES = 1 << 15
_LONGEST_KNOWN_LINE = 64


def _integer(word: bytes) -> int | None:
    """A signed 32-bit decimal."""
    if len(word) < 10 and word.isdigit():  # Nine digits always fit.
        return int(word)
    match = _INTEGER.fullmatch(word)
    if not match:
        return None
    value = int(match[1] + match[2])
    return value if -(2**31) <= value < 2**31 else None


def _words(line: bytes) -> list[bytes]:
    """Only spaces part words, and not tabs."""
    return [word for word in line.split(b" ") if word]


def _do_nothing() -> None:
    pass


class Protocol:
    def __init__(self, board: Board, mouse: Mouse, drawing: Drawing) -> None:
        self._mouse = mouse
        self._drawing = drawing
        # These requests may be followed by a count.
        self._counted: dict[bytes, Callable[..., bytes]] = {
            b"moveForward": partial(self._move, 2),
            b"moveForwardHalf": partial(self._move, 1),
            **{
                b"wall" + name.encode(): partial(self._sense, eighths) for eighths, name in enumerate(SENSORS)
            },
        }
        # These are all the requests that may stand alone.
        self._bare: dict[bytes, Callable[[], bytes]] = {
            b"mazeWidth": lambda: b"%d\n" % board.cols,
            b"mazeHeight": lambda: b"%d\n" % board.rows,
            b"wasReset": lambda: _TRUE if mouse.button.poll() else _FALSE,
            b"ackReset": self._reset,
            **{b"turn" + name.encode(): partial(self._turn, eighths) for name, eighths in TURNS.items()},
            **self._counted,
        }
        # Bots send the same drawing commands again and again, so each is read only once.
        self.known_drawings: dict[bytes, Callable[[], object]] = {}
        # A lone request is looked up here just as it was read, which spares splitting it.
        self.whole_lines = {name + end: call for name, call in self._bare.items() for end in (b"\n", b"\r\n")}

    def answer(self, line: bytes) -> bytes | None:
        """The reply with its newline, which is empty for a drawing command; None for a bad line."""
        request = self._bare.get(line)
        if request:
            return request()
        if line.startswith((b"set", b"clear")):
            return self._draw(line)
        match _words(line):
            case [name] if name in self._bare:
                return self._bare[name]()
            case [name, count] if name in self._counted:
                return self._counted[name](_integer(count) or 0)
            case [b"getStat", name]:
                value = self._mouse.stats.named(name)
                return None if value is None else b"%g\n" % value
        return None

    def _draw(self, line: bytes) -> bytes | None:
        draw = self._read_drawing(line)
        if not draw:
            return None
        if len(self.known_drawings) >= _MOST_KNOWN_LINES:
            self.known_drawings.clear()
        if len(line) <= _LONGEST_KNOWN_LINE:
            self.known_drawings[line] = draw
        draw()
        return b""

    def _sense(self, eighths: int, reach: int = 1) -> bytes:
        return _TRUE if self._mouse.senses_wall(eighths, reach) else _FALSE

    def _move(self, halves: int, count: int = 1) -> bytes:
        self._drawing.record()
        return _ACK if self._mouse.move(halves * count) else _CRASH

    def _turn(self, eighths: int) -> bytes:
        self._drawing.record()
        self._mouse.turn(eighths)
        return _ACK

    def _reset(self) -> bytes:
        self._drawing.record()
        self._mouse.reset()
        return _ACK

    def _read_drawing(self, line: bytes) -> Callable[[], object] | None:
        """What carries out a drawing command, if the line is one."""
        is_text = line.startswith(b"setText ")
        # A text may hold spaces, so it is all that follows X and Y.
        name, *words = line.split(b" ", 3) if is_text else _words(line)
        if name in _CLEAR_ALL and not words:
            return partial(self._drawing.clear, _CLEAR_ALL[name])
        if len(words) < 2:
            return None
        x = _integer(words[0])
        y = _integer(words[1])
        if x is None or y is None:
            return None
        cell = self._drawing.cell_at(x, y)
        if not is_text:
            return self._read_mark(name, cell, words[2:])
        # A line with no text shows the command itself.
        return self._read_text(cell, words[2] if len(words) == 3 else line)

    def _read_text(self, cell: Cell | None, text: bytes) -> Callable[[], object]:
        if cell is None:
            return _do_nothing
        shown = _UNSHOWABLE.sub("?", text.decode(errors="replace")[:_LONGEST_TEXT])
        return self._drawing.painter(Layer.LABEL, cell, self._drawing.label(shown))

    def _read_mark(self, name: bytes, cell: Cell | None, rest: list[bytes]) -> Callable[[], object] | None:
        """`rest` has the words after X and Y. A valid command for a cell outside the maze does nothing."""
        if name in _CLEAR and not rest:
            return self._drawing.painter(_CLEAR[name], cell, 0) if cell else _do_nothing
        choices = _CHOICES.get(name, {})
        if len(rest) != 1 or rest[0] not in choices:
            return None
        choice = choices[rest[0]]
        if cell is None:
            return _do_nothing
        if name == b"setColor":
            return self._drawing.painter(Layer.COLOUR, cell, choice)
        return partial(self._drawing.wall, cell, choice, name == b"setWall")
