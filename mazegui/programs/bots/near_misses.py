"""Guesses the command that a bad line was meant to be."""

import re
from difflib import get_close_matches
from functools import lru_cache

from mazegui.programs.bots.words import COLOUR_NAMES, DRAWINGS, REQUESTS, SIDES, STATISTICS

_LIKENESS = 0.85  # `moveFoward` passes, and a stray `moving` or `Reset` does not
_LONGEST_LINE = 100  # No command is longer, so no more of a line is looked at.
_SPARE_WORDS = 2  # With more words than this beyond a command's arguments, a line is more like a sentence.
_WORD = re.compile(r"[^\s,;()'\"]+")
_WHOLE = re.compile(r"([+-]?\d+)(\.0*)?")
_NAMES = {name.lower(): name for name in (*REQUESTS, *DRAWINGS)}
_SPELLINGS = {
    "D": {word: word[0] for word in (*SIDES, "north", "east", "south", "west")},
    "C": {
        **{letter: letter for letter in COLOUR_NAMES},
        **{name: letter for letter, name in COLOUR_NAMES.items()},
        "gray": "a",
        "v": "V",
    },
    "NAME": {name: name for name in STATISTICS},
}


@lru_cache(1024)
def _name_like(word: str) -> str | None:
    close = get_close_matches(word.lower().replace("_", ""), _NAMES, 1, _LIKENESS)
    return _NAMES[close[0]] if close else None


def _argument(kind: str, word: str) -> str:
    """The word as the protocol spells it. Failing that, what the manual calls it, in angle brackets."""
    if kind == "TEXT":
        return word
    spellings = _SPELLINGS.get(kind)
    if spellings:
        close = [word] if word in spellings else get_close_matches(word.lower(), spellings, 1, _LIKENESS)
        return spellings[close[0]] if close else f"<{kind}>"
    number = _WHOLE.fullmatch(word)
    return number[1] if number else f"<{kind}>"


def likely_command(line: bytes) -> str | None:
    """None if the line is more like a stray print."""
    words = _WORD.findall(line[:_LONGEST_LINE].decode(errors="replace"))
    name = _name_like(words.pop(0)) if words else None
    if not name:
        return None
    if words and name + words[0] in REQUESTS:  # as in `turnLeft 45`
        name += words.pop(0)
    kinds = (REQUESTS | DRAWINGS)[name].split()
    if "TEXT" in kinds and len(words) > 2:  # The text follows X and Y, and may hold spaces.
        words[2:] = [" ".join(words[2:])]
    if len(words) > len(kinds) + _SPARE_WORDS:
        return None
    if kinds == ["N"] and not words:  # A count may be left out.
        return name
    given = map(_argument, kinds, words)
    missing = (f"<{kind}>" for kind in kinds[len(words) :])
    return " ".join([name, *given, *missing])


def resembles_request(line: bytes) -> bool:
    """Whether a bad line was probably meant to get an answer."""
    return (likely_command(line) or "").partition(" ")[0] in REQUESTS
