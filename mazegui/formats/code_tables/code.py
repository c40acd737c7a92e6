"""Source code without its comments and other clutter, and the way back to the text as it was written."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple

STRING = r""""[^"\n]*"|'[^'\n]*'"""

# Strings are matched too, so that a # inside one is safe. A run of them is one match, which is quicker.
_STRINGS_OR_COMMENT = re.compile(
    rf"(?=[\"'#/])(?:(?P<strings>(?:(?:{STRING})[, ]*){{1,999}})|#.*|//.*|(?<!\w)/\*(?s:.*?)(?:\*/|\Z))"
)
# Java and Rust put these round each row.
_ROW_WRAPPER = re.compile(r"\bnew \w+ ?\[\] *(?=\{)|\bvec!|\.toCharArray\(\)")
_LISTED_STRING = re.compile(rf"\blist\(({STRING})\)")
_PROMPT = re.compile(r"(?<=\n) *(?:>>>|\.\.\.:?) (?= *\S)")


class Cut(NamedTuple):
    """A stretch of text to take out. Its line breaks stay, so that every line keeps its number."""

    start: int
    stop: int
    mark: str = ""  # This is left in its place.


class Code:
    """`text` is what is left of `source` after some cuts."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.text = source
        # For each round of cuts: where each piece that was kept begins after it, and where it began before.
        self._rounds: list[tuple[list[int], list[int]]] = []

    def cut(self, cuts: Iterable[Cut]) -> None:
        """The cuts must be in order, and must not overlap."""
        pieces = []
        new_starts = [0]
        old_starts = [0]
        for start, stop, mark in cuts:
            kept = self.text[old_starts[-1] : start]
            remains = mark + "\n" * self.text.count("\n", start, stop)
            pieces += [kept, remains]
            new_starts.append(new_starts[-1] + len(kept) + len(remains))
            old_starts.append(stop)
        if pieces:
            self.text = "".join([*pieces, self.text[old_starts[-1] :]])
            self._rounds.append((new_starts, old_starts))

    def source_offset(self, offset: int) -> int:
        """Where the character at this offset of `text` is in `source`."""
        for new_starts, old_starts in reversed(self._rounds):
            piece = bisect_right(new_starts, offset) - 1
            offset += old_starts[piece] - new_starts[piece]
        return offset

    def remove_clutter(self) -> None:
        """Cut comments, wrappers round rows, and an interpreter's prompts.

        Each search is made only if a quick look shows that it could find something.
        """
        if self._has_any("#", "/"):
            matches = _STRINGS_OR_COMMENT.finditer(self.text)
            self.cut(Cut(*found.span()) for found in matches if not found["strings"])
        if self._has_any("new ", "!", "()"):
            self.cut(Cut(*found.span()) for found in _ROW_WRAPPER.finditer(self.text))
        if self._has_any("list("):
            cuts = []
            for found in _LISTED_STRING.finditer(self.text):
                cuts += [Cut(found.start(), found.start(1)), Cut(found.end(1), found.end())]
            self.cut(cuts)
        if self._has_any("...", ">>>"):
            self.cut(Cut(*found.span()) for found in _PROMPT.finditer(self.text))

    def _has_any(self, *signs: str) -> bool:
        return any(sign in self.text for sign in signs)
