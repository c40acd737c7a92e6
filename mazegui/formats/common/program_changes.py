"""Whether a program goes on to change its table. The text is only searched, so any write counts."""

import re

from mazegui.formats.base import Ambiguous, ask
from mazegui.formats.source import Source, line_at
from mazegui.i18n import Message, sentences

_MOST_TEXT = 300_000
_INDEXES = r"(?:\[(?:[^\[\]\n]|\[[^\[\]\n]{0,40}\]){0,80}\]){1,3}"
_METHODS = "append|extend|insert|reverse|pop|remove|push|push_back|unshift|shift|splice|add|fill"
_INVERTS = (
    r"\b1 ?- ?[a-z(]|~|\bnot [\w\[\]]+ for\b|\^ ?1|\b[01] if\b|== ?[01]\b.* for\b|\bwhere\(.*, ?0, ?1\)"
)
_TURNS = (
    r"::-1|\.T\b|\b(?:transpose|flip\w*|rot90|pad|kron|repeat|\w*stack|logical_not|invert|reversed)\(|zip\(\*"
)
_NOT_PYTHON = re.compile(r";\s*$|^\s*(?:const|let|var|function) ", re.M)


def _writes(name: str) -> str:
    return (
        rf"\b{name}(?:{_INDEXES} *[-+*^|&]?=(?!=)| *[+*^]=|(?:{_INDEXES})?\.(?:{_METHODS})\()|\bdel {name}\["
    )


def first_change(code: str, name: str, start: int, end: int) -> int | None:
    """The line that changes the table called `name`, which lies in `code` from `start` to `end`."""
    if re.search(r"(?:\b1 ?-|~|[\])] *\+)[ \w.(\[\n]*$", code[max(0, start - 80) : start].rpartition("=")[2]):
        return line_at(code, start)
    rest = code[end : end + _MOST_TEXT]
    if found := re.match(r"[\s,]*[\])]+ *(?:\+ *\[|\[::-1|\.T\b|==)", rest):
        return line_at(code, end + found.end())
    if not name:
        return None
    rebuilt = rf"^[ \t]*[\w.]+ *=(?!=)(?=.*\b{name}\b(?!\[\w|\.shape))(?:.*(?:{_INVERTS}|{_TURNS}))"
    added_to = rf"\b{name} *=(?!=).*(?:\b{name} *\+ *\[|\] *\+ *{name}\b|\+ *\[.* in {name}\b)"
    rows = re.findall(rf"\bfor (?:\w+, *)?(\w+) in (?:enumerate\()?{name}\b", rest)
    arrays = re.findall(rf"\b(\w+) *= *(?:np|numpy)\.(?:as)?array\({name}\b", rest)
    patterns = [_writes(name), rebuilt, added_to, *map(_writes, sorted({*rows, *arrays})[:9])]
    short_lines = re.sub(r"(?m)^.{400,}$", "", rest)
    found = re.search("|".join(patterns), short_lines, re.M)
    return line_at(code, end) + short_lines.count("\n", 0, found.start()) if found else None


def notice(source: Source, code: str, line: int) -> Message:
    """Only Python can be watched."""
    changes = Message("Line {line} changes the table, so the program's maze may differ from it.", line=line)
    if _NOT_PYTHON.search(code[-_MOST_TEXT:]):
        return changes
    source.survey.changed_by_program = True
    return sentences(changes, Message("Watch the program to get its true maze."))


def ask_to_ignore(change: Message, source: Source) -> Ambiguous:
    return ask(change, source.choices, "changes", {"ignore": Message("Read the table as first written")})
