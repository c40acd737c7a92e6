"""A file's content, with the differences that come from saving and typing taken out."""

from __future__ import annotations

import codecs
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from mazegui.core.errors import MazeError, at_line
from mazegui.core.limits import MAX_SIDE
from mazegui.formats.base import Choices
from mazegui.i18n import Message, Plural

T = TypeVar("T")
Line = tuple[int, str]  # numbered from 1

_MAX_LINES = 8 * MAX_SIDE  # room for empty lines and prose round the largest maze
_HEAD = 16_384
_BOMS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "UTF-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "UTF-16"),
    ((codecs.BOM_UTF8,), "UTF-8"),
)
_PLAIN = {
    **{code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},  # full-width forms
    **dict.fromkeys(map(ord, "\u3000\xa0\u2002\u2003\u2007\u2009\u202f"), " "),
    **dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\ufe0f"), ""),
    **dict.fromkeys(map(ord, "\x85\u2028\u2029"), "\n"),
    **dict(zip(map(ord, "、“”‘’−–【】"), ",\"\"''--[]", strict=True)),
}
_UNUSUAL = re.compile("[{}].*".format("".join(map(chr, _PLAIN))))  # translating every line is slow
_FENCE = re.compile(r"```[\w+]*[ \t]*$", re.M)
_WORD = re.compile(r"[^\W\d_]+")


def decode(data: bytes, *, strict: bool = False) -> str:
    """With `strict`, only Unicode encodings are taken."""
    encoding = next((name for marks, name in _BOMS if data.startswith(marks)), None)
    if encoding is None and b"\0" in (head := data[:4096]):
        even, odd = head[::2].count(0), head[1::2].count(0)
        if max(even, odd) > len(head) / 8 > min(even, odd):
            encoding = "UTF-16-BE" if even > odd else "UTF-16-LE"
    name = encoding or "UTF-8"
    try:
        return data.decode(name).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        if not (encoding or strict):
            return _decode_legacy(data, error.start)
        line = data[: error.start].decode(name, "replace").count("\n") + 1
        raise at_line(line, Message("This is not {encoding} text.", encoding=name)) from None


def _decode_legacy(data: bytes, first: int) -> str:
    """The words of a comment do not matter, but full-width digits and commas must come out right."""
    sample = data[first : first + _HEAD]
    if {byte for byte in sample if byte > 127} <= set("█▓░".encode("cp437")):
        return data.decode("cp437")

    def fit(encoding: str) -> int:
        text = codecs.getincrementaldecoder(encoding)("replace").decode(sample)
        wrong = len(re.findall("[\ufffd\ue000-\uf8ff\uff61-\uff9f]", text))
        return len(re.findall("[\uff01-\uff5e\u3000]", text)) - wrong

    for encoding in sorted(("gb18030", "cp950", "cp932"), key=fit, reverse=True):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    return data.decode("cp1252", "replace")


@dataclass
class Source:
    data: bytes
    choices: Choices
    folder: Path | None = None  # where the file lies; pasted text has none
    _found: dict[object, Any] = field(default_factory=dict, repr=False)

    def once(self, search: Callable[[Source], T]) -> T:
        """The result of a search that both `claims` and `read` need."""
        if search not in self._found:
            self._found[search] = search(self)
        result: T = self._found[search]
        return result

    @cached_property
    def text(self) -> str:
        """With LF line ends, plain digits and punctuation, and the file's own line numbers."""
        text = decode(self.data).rstrip("\0\x1a")
        if re.search(r"[\0-\x08\x0e-\x1a]", text[:_HEAD]):
            raise MazeError(
                Message(
                    "This is neither text nor a known kind of maze file. "
                    "From a spreadsheet or a document, save the maze as CSV or plain text."
                )
            )
        if "\r" in text:
            text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
        if not text.isascii():
            text = _UNUSUAL.sub(lambda found: found[0].translate(_PLAIN), text)
        if not text or text.isspace():
            raise MazeError(Message("The file is empty."))
        return _FENCE.sub("", text) if "```" in text else text

    @cached_property
    def head(self) -> list[Line]:
        """The first lines that are not empty. The last may be cut short."""
        lines = enumerate(self.text[:_HEAD].split("\n"), 1)
        return [(number, line) for number, line in lines if line.strip(" \t,;")][:24]

    @cached_property
    def lines(self) -> list[Line]:
        if (count := self.text.count("\n")) > _MAX_LINES:
            raise MazeError(
                Message(
                    "The file has {lines:,} lines, too many for a maze: the limit is {most} rows.",
                    lines=count,
                    most=MAX_SIDE,
                )
            )
        return list(enumerate(self.text.split("\n"), 1))


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def is_prose(line: str, drawn_with: str = "") -> bool:
    """Whether a line holds a word, as opposed to a few markers that happen to touch."""
    for word in _WORD.findall(line[:200]):
        letters = set(word.lower()).difference("xo", drawn_with.lower())
        if len(letters) >= 3 or (len(letters) == 2 and not word.isascii()):
            return True
    return False


def skipped(lines: list[Line]) -> list[Message]:
    """The warning for titles and notes round a maze."""
    numbers = [number for number, line in lines if line.strip(" \t,;")]
    if not numbers:
        return []
    return [
        Plural(
            "Line {line} is not part of the maze and was skipped.",
            "{n} lines are not part of the maze and were skipped, starting with line {line}.",
            n=len(numbers),
            line=min(numbers),
        )
    ]
