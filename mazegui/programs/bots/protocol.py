"""Reads the lines that a bot sends. A request is answered; a drawing command and a bad line are not."""

import re
from collections.abc import Callable
from functools import partial

from mazegui.core.storage.board import Board
from mazegui.core.trace.colours import COLOUR_VALUES
from mazegui.core.trace.events import Layer
from mazegui.programs.bots.drawing import Drawing
from mazegui.programs.bots.mouse import Mouse
from mazegui.programs.bots.words import COLOUR_NAMES, SENSORS, SIDES, TURNS

_ACK, _CRASH, _TRUE, _FALSE = b"ack\n", b"crash\n", b"true\n", b"false\n"
_SIDES = {side.encode(): heading for heading, side in enumerate(SIDES)}
_COLOURS = {letter.encode(): COLOUR_VALUES[name] for letter, name in COLOUR_NAMES.items()}
_CLEAR_ALL = {b"clearAllColor": Layer.COLOUR, b"clearAllText": Layer.LABEL}
_CLEAR = {b"clearColor": Layer.COLOUR, b"clearText": Layer.LABEL}
_CHOICES = {b"setWall": _SIDES, b"clearWall": _SIDES, b"setColor": _COLOURS}
_INTEGER = re.compile(rb"([+-]?)0*(\d{1,10})")
_UNSHOWABLE = re.compile(r"[^ -~]|\\")
_LONGEST_TEXT = 10
_MOST_KNOWN_LINES, _LONGEST_KNOWN_LINE = 1 << 15, 64


def _integer(word: bytes) -> int | None:
    """A signed 32-bit decimal."""
    if len(word) < 10 and word.isdigit():
        return int(word)
    if (match := _INTEGER.fullmatch(word)) and -(2**31) <= (value := int(match[1] + match[2])) < 2**31:
        return value
    return None


class Protocol:
    def __init__(self, board: Board, mouse: Mouse, drawing: Drawing) -> None:
        self._mouse, self._drawing = mouse, drawing
        self._counted: dict[bytes, Callable[..., bytes]] = {
            b"moveForward": partial(self._move, 2),
            b"moveForwardHalf": partial(self._move, 1),
            **{
                b"wall" + name.encode(): partial(self._sense, eighths) for eighths, name in enumerate(SENSORS)
            },
        }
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
        self.whole_lines = {name + end: call for name, call in self._bare.items() for end in (b"\n", b"\r\n")}

    def answer(self, line: bytes) -> bytes | None:
        """The reply with its newline, which is empty for a drawing command; None for a bad line."""
        if request := self._bare.get(line):
            return request()
        if line.startswith((b"set", b"clear")):
            if not (draw := self._read_drawing(line)):
                return None
            if len(self.known_drawings) >= _MOST_KNOWN_LINES:
                self.known_drawings.clear()
            if len(line) <= _LONGEST_KNOWN_LINE:
                self.known_drawings[line] = draw
            draw()
            return b""
        match [word for word in line.split(b" ") if word]:
            case [name] if name in self._bare:
                return self._bare[name]()
            case [name, count] if name in self._counted:
                return self._counted[name](_integer(count) or 0)
            case [b"getStat", name] if (value := self._mouse.stats.named(name)) is not None:
                return b"%g\n" % value
        return None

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
        writing = line.startswith(b"setText ")
        name, *words = line.split(b" ", 3) if writing else [word for word in line.split(b" ") if word]
        if name in _CLEAR_ALL and not words:
            return partial(self._drawing.clear, _CLEAR_ALL[name])
        if len(words) < 2 or (x := _integer(words[0])) is None or (y := _integer(words[1])) is None:
            return None
        choice = _CHOICES.get(name, {}).get(words[2]) if len(words) == 3 else None
        if not (writing or choice is not None or (name in _CLEAR and len(words) == 2)):
            return None
        if (cell := self._drawing.cell_at(x, y)) is None:
            return lambda: None
        if writing:
            text = (words[2] if len(words) == 3 else line).decode(errors="replace")
            value = self._drawing.label(_UNSHOWABLE.sub("?", text[:_LONGEST_TEXT]))
            return self._drawing.painter(Layer.LABEL, cell, value)
        if choice is None:
            return self._drawing.painter(_CLEAR[name], cell, 0)
        if name == b"setColor":
            return self._drawing.painter(Layer.COLOUR, cell, choice)
        return partial(self._drawing.wall, cell, choice, name == b"setWall")
