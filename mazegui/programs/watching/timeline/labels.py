"""Turns the values of facts into labels, which is how a run keeps numbers and short texts."""

import numpy as np

from mazegui.core.trace.recorder import Recorder
from mazegui.programs.watching.facts import format as fact
from mazegui.programs.watching.facts.log import FactLog, Field, Times
from mazegui.programs.watching.facts.spelling import spelt
from mazegui.programs.watching.timeline.events import Floats, Ints

LARGEST_NUMBER = 10**9  # A label has 32 bits, which hold the sum of two numbers below this.
_UNKNOWN = "…"


class Labels:
    """It reads the part of a value whose path is `path`. `skipped` numbers come before the value."""

    def __init__(self, log: FactLog, recorder: Recorder, path: str = "", skipped: int = 0) -> None:
        self._log = log.as_written
        self._recorder = recorder
        self._path = path
        self._skipped = skipped

    def of(self, times: Times, quoted: bool = True) -> Ints:
        """Each value as the program would write it. It is 0 where a fact has no such part."""
        labels = np.zeros(len(times), np.int32)
        shapes = self._log.shape_ids[times]
        for shape in np.flatnonzero(np.bincount(shapes)).tolist():
            has_shape = shapes == shape
            labels[has_shape] = self._of_one_shape(times[has_shape], self._log.shapes[shape], quoted)
        return labels

    def _of_one_shape(self, times: Times, shape: tuple[Field, ...], quoted: bool) -> Ints | int:
        fields = {
            position: field
            for position, field in enumerate(shape, self._skipped)
            if field.path.startswith(self._path)
        }
        if not fields:
            return 0 if self._path else self._recorder.label_value(_UNKNOWN)
        columns = [self._log.numbers(times, position) for position in fields]
        first = next(iter(fields.values()))
        if first.path == self._path:
            return self._of_simple(first, columns[0], quoted)
        paths = [field.path.removeprefix(self._path).removeprefix(".") for field in fields.values()]
        if paths != ["0", "1"] or any(field.type != fact.INT for field in fields.values()):
            return self._recorder.label_value(_UNKNOWN)
        pairs = zip(columns[0].tolist(), columns[1].tolist(), strict=True)
        return np.array([self._recorder.label_value(f"({one}, {other})") for one, other in pairs])

    def _of_simple(self, field: Field, numbers: Ints, quoted: bool) -> Ints:
        labels = numbers.astype(np.int64) + 1
        needs_text = (field.type != fact.INT) | (numbers < 0) | (numbers >= LARGEST_NUMBER)
        different, which = np.unique(numbers[needs_text], return_inverse=True)
        texts = [self._log.symbol(field, number) for number in different.tolist()]
        if quoted and field.type == fact.STRING:
            texts = [repr(text) for text in texts]
        else:
            texts = [spelt(text, self._log) for text in texts]
        labels[needs_text] = np.array([text_label(self._recorder, text) for text in texts], np.int64)[which]
        return labels


def text_label(recorder: Recorder, text: str) -> int:
    """A whole number has the same label however the program keeps it."""
    is_whole = text.isascii() and text.isdecimal() and len(text) < len(str(LARGEST_NUMBER))
    return int(text) + 1 if is_whole else recorder.label_value(text)


def number_labels(recorder: Recorder, numbers: Floats) -> Ints:
    """A number that is not whole is rounded to tenths. One that stands for "not reached yet" has no label."""
    is_shown = np.abs(numbers) < LARGEST_NUMBER
    is_whole = is_shown & (numbers >= 0) & (numbers == np.round(numbers))
    labels = np.where(is_whole, numbers + 1, 0).astype(np.int32)
    needs_text = is_shown & ~is_whole
    different, which = np.unique(numbers[needs_text].round(1), return_inverse=True)
    texts = [f"{number:.1f}".removesuffix(".0") for number in different.tolist()]
    labels[needs_text] = np.array([recorder.label_value(text) for text in texts], np.int32)[which]
    return labels
