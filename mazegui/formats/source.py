"""A file's content, with the differences that come from saving and typing taken out."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TypeVar, cast

from mazegui.core.errors import MazeError
from mazegui.core.limits import MAX_SIDE
from mazegui.formats.base import Choices, Loaded, Survey
from mazegui.formats.decoding import decode, is_unicode, with_lf
from mazegui.i18n import Message, Plural

T = TypeVar("T")
Line = tuple[int, str]  # numbered from 1

DOS_END = b"\x1a"  # DOS ends a file with this.
_MAX_LINES = 8 * MAX_SIDE  # room for empty lines and prose round the largest maze
_HEAD = 16_384  # characters that tell a file's format
_HEAD_LINES = 24
GLANCE = 200  # characters of a line, or lines of a text, that show what it is
_ABOVE_PROSE = 1 / 5  # The commonest letter, e, is an eighth of English and a sixth of German.
_LONGEST_REPEATING_WORD = 4  # letters. In a longer word, no one letter makes up more than half.
_NOT_TEXT = Message(
    "This is neither text nor a known kind of maze file. "
    "From a spreadsheet or a document, save the maze as CSV or plain text, in UTF-8."
)
_PLAIN = {
    **{code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},  # full-width forms
    **dict.fromkeys(map(ord, "\u3000\xa0\u2002\u2003\u2007\u2009\u202f"), " "),
    **dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\ufe0f"), ""),
    **dict.fromkeys(map(ord, "\x85\u2028\u2029"), "\n"),
    **dict(zip(map(ord, "、“”‘’−–【】"), ",\"\"''--[]", strict=True)),
}
_CONTROL = re.compile(r"[\0-\x08\x0e-\x1a]")
_UNUSUAL = re.compile("[{}].*".format("".join(map(chr, _PLAIN))))  # translating every line is slow
_FENCE = re.compile(r"```[\w+]*[ \t]*$", re.M)
_WORD = re.compile(r"[^\W\d_]+")


@dataclass
class Source:
    data: bytes
    choices: Choices
    folder: Path | None = None  # where the file lies; pasted text has none
    _found: dict[object, object] = field(default_factory=dict, repr=False)
    guess: Message | None = None  # says so, if `text` was read in a guessed encoding
    survey: Survey = field(default_factory=Survey)  # the readers fill it in
    read_part: Callable[[Source], Loaded] | None = None  # reads text that lies in a notebook or a workbook
    around: str | None = None  # if this is a part of a longer text, the rest of that text

    @property
    def is_part(self) -> bool:
        return self.around is not None

    @property
    def all_rows(self) -> bool:
        """The user has said which lines to read and how, so none of them is a title or a note."""
        return bool(self.choices.lines and self.choices.split)

    def once(self, search: Callable[[Source], T]) -> T:
        """The result of a search that both `claims` and `read` need."""
        if search not in self._found:
            self._found[search] = search(self)
        return cast(T, self._found[search])

    def found_at(self, rows: list[Line], split: str | None = None) -> None:
        """Note in the survey where the maze is and how its lines were split."""
        self.survey.split = split
        if rows and not self.choices.lines:
            self.survey.lines = rows[0][0], rows[-1][0]

    @cached_property
    def raw_text(self) -> str:
        text, name = decode(self.data.removesuffix(DOS_END), _NOT_TEXT)
        if not is_unicode(name):
            self.guess = Message(
                "The text was read as {name}. If that is wrong, save it as UTF-8.", name=name
            )
        return text

    @cached_property
    def _chosen_text(self) -> str:
        text = with_lf(self.raw_text.rstrip("\0\x1a"))
        if _CONTROL.search(text[:_HEAD]):
            raise MazeError(_NOT_TEXT)
        text = with_plain_characters(text)
        if not text or text.isspace():
            raise MazeError(Message("The file is empty."))
        self.survey.text = text
        if not self.choices.lines:
            return text
        self.survey.lines = self.choices.lines
        return _only_lines(text, *self.choices.lines)

    @cached_property
    def text(self) -> str:
        """With LF line ends, plain digits and punctuation, and the file's own line numbers."""
        return _FENCE.sub("", self._chosen_text) if "```" in self._chosen_text else self._chosen_text

    @cached_property
    def fences(self) -> set[int]:
        """The lines on which Markdown opens or closes a block of code. `text` has them empty."""
        lines = self._chosen_text.split("\n", _MAX_LINES) if "```" in self._chosen_text else []
        return {number for number, line in enumerate(lines, 1) if _FENCE.match(line.lstrip())}

    @cached_property
    def chosen_lines(self) -> list[Line]:
        """Just the lines that the user chose, without the empty one after a last line end."""
        lines = self.lines[self.choices.lines[0] - 1 if self.choices.lines else 0 :]
        return lines if lines[-1][1] else lines[:-1]

    @cached_property
    def head(self) -> list[Line]:
        """The first lines that are not empty. The last may be cut short."""
        lines = enumerate(self.text[:_HEAD].split("\n"), 1)
        return [(number, line) for number, line in lines if line.strip(" \t,;")][:_HEAD_LINES]

    @cached_property
    def lines(self) -> list[Line]:
        count = self.text.count("\n")
        if count > _MAX_LINES:
            raise MazeError(
                Message(
                    "The file has {lines:,} lines, too many for a maze: the limit is {most} rows.",
                    lines=count,
                    most=MAX_SIDE,
                )
            )
        return list(enumerate(self.text.split("\n"), 1))


def _only_lines(text: str, first: int, last: int) -> str:
    """The lines before the first are left empty, so that the others keep their numbers."""
    if first <= line_at(text, len(text)):
        chosen = "\n".join(text.split("\n", last)[first - 1 : last])
        if chosen.strip():
            return "\n" * (first - 1) + chosen
    raise MazeError(Message("Lines {first} to {last} are empty.", first=first, last=last))


def with_plain_characters(text: str) -> str:
    """With ASCII in place of full-width forms, curly quotes and unusual spaces."""
    if text.isascii():
        return text
    return _UNUSUAL.sub(lambda found: found[0].translate(_PLAIN), text)


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def _is_wall_of_letters(word: str) -> bool:
    """Whether one letter makes up most of a long word, as in WWSWW."""
    return len(word) > _LONGEST_REPEATING_WORD and 2 * max(map(word.count, set(word))) > len(word)


def is_prose(line: str, drawn_with: str = "") -> bool:
    """Whether a line holds a word, as opposed to a few markers that happen to touch."""
    for word in _WORD.findall(line[:GLANCE]):
        letters = set(word.lower()).difference("xo", drawn_with.lower())
        fewest_letters = 3 if word.isascii() else 2  # Two Chinese characters are a word.
        if len(letters) >= fewest_letters and not _is_wall_of_letters(word):
            return True
    return False


def main_symbols(lines: list[Line]) -> str:
    """What a text is drawn with: its two commonest characters, if commoner than any letter of prose."""
    sample = Counter("".join(line[:GLANCE] for _, line in lines[:GLANCE]).replace(" ", ""))
    return "".join(name for name, count in sample.most_common(2) if count > _ABOVE_PROSE * sample.total())


def skipped(lines: list[Line]) -> list[Message]:
    """The warning for titles and notes round a maze."""
    numbers = [number for number, line in lines if line.strip(" \t,;")]
    warning = Plural(
        "Line {line} is not part of the maze and was skipped.",
        "{n} lines are not part of the maze and were skipped, starting with line {line}.",
        n=len(numbers),
        line=min(numbers, default=0),
    )
    return [warning] if numbers else []
