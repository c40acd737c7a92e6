"""Whether a program goes on to change its table. The text is only searched, so any write counts."""

import re

from mazegui.formats.base import Ambiguous, ask
from mazegui.formats.source import Source, line_at
from mazegui.i18n import Message, sentences

_MOST_TEXT = 300_000  # characters after the table. No maze program is longer.
_LONGEST_HEAD = 80  # characters of a statement before its table
_MOST_OTHER_NAMES = 9  # Each makes the search slower.
_LINE_OF_DATA = re.compile(r"(?m)^.{400,}$")  # It would be slow to search.
# As in "1 - np.array([[…]])" or "[[1] * 5] + [[…]]".
_OPERATOR_BEFORE = re.compile(r"(?:\b1 ?-|~|[\])] *\+)[ \w.(\[\n]*$")
# As in "[[…]][::-1]" or "np.array([[…]]).T".
_OPERATOR_AFTER = re.compile(r"[\s,]*[\])]+ *(?:\+ *\[|\[::-1|\.T\b|==)")
_INDEXES = r"(?:\[(?:[^\[\]\n]|\[[^\[\]\n]{0,40}\]){0,80}\]){1,3}"
_METHODS = "append|extend|insert|reverse|pop|remove|push|push_back|unshift|shift|splice|add|fill"
# These swap wall and floor.
_INVERTS = (
    r"\b1 ?- ?[a-z(]|~|\bnot [\w\[\]]+ for\b|\^ ?1|\b[01] if\b|== ?[01]\b.* for\b|\bwhere\(.*, ?0, ?1\)"
)
# These turn, mirror or enlarge a table.
_TURNS = (
    r"::-1|\.T\b|\b(?:transpose|flip\w*|rot90|pad|kron|repeat|\w*stack|logical_not|invert|reversed)\(|zip\(\*"
)
_NOT_PYTHON = re.compile(r";\s*$|^\s*(?:const|let|var|function) ", re.M)


def _writes(name: str) -> str:
    """A pattern for an assignment to a cell or a row, a method that changes a list, or `del`."""
    return (
        rf"\b{name}(?:{_INDEXES} *[-+*^|&]?=(?!=)| *[+*^]=|(?:{_INDEXES})?\.(?:{_METHODS})\()|\bdel {name}\["
    )


def _other_names(name: str, code: str) -> list[str]:
    """The variables that loop over the table's rows, and the arrays that are made of it."""
    rows = re.findall(rf"\bfor (?:\w+, *)?(\w+) in (?:enumerate\()?{name}\b", code)
    arrays = re.findall(rf"\b(\w+) *= *(?:np|numpy)\.(?:as)?array\({name}\b", code)
    return sorted({*rows, *arrays})[:_MOST_OTHER_NAMES]


def _lines_until_change(name: str, code: str) -> int | None:
    """How many lines of this code come before one that changes the table."""
    rebuilt = rf"^[ \t]*[\w.]+ *=(?!=)(?=.*\b{name}\b(?!\[\w|\.shape))(?:.*(?:{_INVERTS}|{_TURNS}))"
    added_to = rf"\b{name} *=(?!=).*(?:\b{name} *\+ *\[|\] *\+ *{name}\b|\+ *\[.* in {name}\b)"
    patterns = [_writes(name), rebuilt, added_to, *map(_writes, _other_names(name, code))]
    short_lines = _LINE_OF_DATA.sub("", code)
    change = re.search("|".join(patterns), short_lines, re.M)
    return short_lines.count("\n", 0, change.start()) if change else None


def first_change(code: str, name: str, start: int, end: int) -> int | None:
    """The line that changes the table called `name`, which lies in `code` from `start` to `end`."""
    expression_before = code[max(0, start - _LONGEST_HEAD) : start].rpartition("=")[2]
    if _OPERATOR_BEFORE.search(expression_before):
        return line_at(code, start)
    rest = code[end : end + _MOST_TEXT]
    operator = _OPERATOR_AFTER.match(rest)
    if operator:
        return line_at(code, end + operator.end())
    lines_between = _lines_until_change(name, rest) if name else None
    return None if lines_between is None else line_at(code, end) + lines_between


def notice(source: Source, code: str, line: int) -> Message:
    """Says that the table is changed. For Python, it adds that watching would give the true maze."""
    changes = Message("Line {line} changes the table, so the program's maze may differ from it.", line=line)
    if _NOT_PYTHON.search(code[-_MOST_TEXT:]):
        return changes
    source.survey.changed_by_program = True
    return sentences(changes, Message("Watch the program to get its true maze."))


def ask_to_ignore(change: Message, source: Source) -> Ambiguous:
    return ask(change, source.choices, "changes", {"ignore": Message("Read the table as first written")})
