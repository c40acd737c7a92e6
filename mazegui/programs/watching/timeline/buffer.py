"""Collects a watched program's steps and marks. There may be millions, so they go to the recorder in bulk."""

from array import array

from mazegui.core.geometry import Cell
from mazegui.core.trace.events import HEADING_SHIFT, LINE_SHIFT, MAX_LINE, NOWHERE
from mazegui.core.trace.notes import ClockReadings
from mazegui.core.trace.recorder import Recorder
from mazegui.i18n import Message
from mazegui.programs.watching.observers.python.facts import Site

_LARGEST = 2**31 - 1


class EventBuffer:
    def __init__(self, recorder: Recorder, size: tuple[int, int], heading: int) -> None:
        self.recorder, (self.rows, self.cols) = recorder, size
        self.steps = recorder.steps
        self.clock = 0  # This counts the facts, up to the one that is being converted.
        self._clocks = array("i")
        self._steps: list[int] = []
        self._marks: list[int] = []
        self._captions: list[int] = []
        self._phrases: dict[tuple[str, str], int] = {}
        self._heading_bits = 0
        self.face(heading)

    def face(self, heading: int) -> None:
        self.heading, self._heading_bits = heading, 2 * heading << HEADING_SHIFT

    def place(self, cell: Cell | None) -> int:
        if cell and 0 <= cell[0] < self.rows and 0 <= cell[1] < self.cols:
            return cell[0] * self.cols + cell[1]
        return NOWHERE

    def phrase(self, words: Message, name: str) -> int:
        if (key := (words.template, name)) not in self._phrases:
            self._phrases[key] = self.recorder.phrase(words.filled(name=name))
        return self._phrases[key]

    def step(
        self, action: int, place: int, site: Site, phrase: int, a: int = 0, b: int = 0, c: int = 0
    ) -> None:
        self.steps = steps = self.steps + 1
        line = site.line
        self._steps += (place, action | self._heading_bits | (line << LINE_SHIFT if line <= MAX_LINE else 0))
        self._captions += (steps, phrase, a, b, c)
        self._clocks.append(self.clock)

    def mark(self, layer: int, place: int, value: int) -> None:
        """Change a cell at the next step."""
        if place != NOWHERE:
            self._marks += (self.steps + 1, layer, place, value)

    def flush(self) -> None:
        if self._captions and max(map(abs, self._captions)) > _LARGEST:
            self._captions = [max(-_LARGEST, min(number, _LARGEST)) for number in self._captions]
        if self._clocks:
            self.recorder.note(ClockReadings(self._clocks.tobytes()))
            del self._clocks[:]
        self.recorder.extend(self._steps, self._marks, self._captions)
        self._steps, self._marks, self._captions = [], [], []
