"""Breaks the rows of the step log into lines, and measures them."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtGui import QFont, QFontInfo, QFontMetrics, QTextLayout, QTextOption

from mazegui.core.trace.log import LogRow, StepLog
from mazegui.gui.common.fonts import fixed_font

PADDING = 4
GAP = 10  # So many pixels part the columns.
_MOST_LINES = 8  # A text that needs more is cut short, and its tool tip has the rest.
_WHAT_DIGITS = 15  # Reasons line up this far in, unless what happened is longer.
_NARROWEST_TEXT = 40
_DIGITS_TO_ZEROS = str.maketrans("123456789", "0" * 9)


class Line(NamedTuple):
    """One line of a row's text. The reason begins `why_at` pixels to the right of what happened."""

    what: str
    why: str = ""
    why_at: int = 0


class MeasuredRow(NamedTuple):
    number: int
    row: LogRow
    lines: list[Line]
    height: int


@lru_cache(maxsize=512)
def _wrapped(text: str, font: QFont, width: int) -> list[str]:
    # No letter is narrower than a pixel, so the rest of a longer text could never be shown.
    layout = QTextLayout(text[: _MOST_LINES * width], font)
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    utf16 = text.encode("utf-16-le", "replace")  # Qt counts in units of two bytes.
    lines: list[str] = []
    layout.beginLayout()
    while len(lines) <= _MOST_LINES:
        line = layout.createLine()
        if not line.isValid():
            break
        line.setLineWidth(width)
        start = 2 * line.textStart()
        end = start + 2 * line.textLength()
        lines.append(utf16[start:end].decode("utf-16-le", "replace"))
    layout.endLayout()
    if len(lines) > _MOST_LINES:
        lines.pop()
        lines[-1] = lines[-1][:-2] + "…"
    return lines


class Typeface:
    """A font that remembers what it has measured, since each question to Qt is slow."""

    def __init__(self, font: QFont) -> None:
        self.font = font
        metrics = QFontMetrics(font)
        self.line_height = metrics.height()
        self.baseline = (self.line_height + PADDING + metrics.capHeight()) // 2
        self.digit_width = metrics.horizontalAdvance("0")
        self._advance = lru_cache(maxsize=512)(metrics.horizontalAdvance)
        self._has_even_digits = len({metrics.horizontalAdvance(digit * 8) for digit in "0123456789"}) == 1

    def _width(self, text: str) -> int:
        """Most rows differ only in their digits, which in most fonts are all of one width."""
        return self._advance(text.translate(_DIGITS_TO_ZEROS) if self._has_even_digits else text)

    def lines(self, what: str, why: str, width: int) -> list[Line]:
        """The reason stands beside what happened if it fits there, and else below it."""
        why_at = max(self._width(what[:width]) + GAP, self.digit_width * _WHAT_DIGITS)
        if why_at + self._advance(why) <= width:
            return [Line(what, why, why_at)]
        lines = [Line(part) for part in _wrapped(what, self.font, width)]
        if why:
            lines += [Line("", part) for part in _wrapped(why, self.font, width)]
        return lines


@lru_cache(maxsize=8)
def typefaces(font: QFont) -> tuple[Typeface, Typeface]:
    """The usual one, and one like a terminal's, in which a printed maze keeps its shape."""
    printed = fixed_font()
    printed.setPixelSize(QFontInfo(font).pixelSize())
    return Typeface(font), Typeface(printed)


class LogLayout:
    """The first `count` rows of a log, in a space of this size. Each is measured when first asked for."""

    def __init__(self, log: StepLog, count: int, font: QFont, width: int, height: int) -> None:
        self._log = log
        self._count = count
        self.usual, self._printed = typefaces(font)
        self.text_left = self.usual.digit_width * max(len(str(count)), 2) + 2 * GAP
        self.most_in_sight = height // (self.usual.line_height + PADDING) + 1
        self._text_width = max(width - self.text_left - 2, _NARROWEST_TEXT)
        self._worded: dict[int, LogRow] = {}
        self._measured: dict[int, MeasuredRow] = {}

    def typeface_of(self, row: LogRow) -> Typeface:
        return self._printed if row.kind == "printed" else self.usual

    def measure(self, number: int, direction: int) -> MeasuredRow:
        """The page that lies in this direction, 1 or -1, is put into words along with the row."""
        if number not in self._measured:
            if number not in self._worded:
                self._word_page(number, direction)
            row = self._worded[number]
            why = row.why if row.kind == "step" else ""
            lines = self.typeface_of(row).lines(row.what, why, self._text_width)
            height = len(lines) * self.usual.line_height + PADDING
            self._measured[number] = MeasuredRow(number, row, lines, height)
        return self._measured[number]

    def _word_page(self, number: int, direction: int) -> None:
        """Under a page that ends with this row, part of the next row shows."""
        first = number if direction > 0 else max(number + 1 - self.most_in_sight, 0)
        end = min(first + self.most_in_sight + 1, self._count)
        self._worded.update(enumerate(self._log.rows(first, end), first))
