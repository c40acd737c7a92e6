"""What the text round a table says about it: the start, the goal, the heading and what symbols mean."""

import re
from dataclasses import dataclass, field
from itertools import groupby

from mazegui.core.geometry import Cell
from mazegui.formats.common.assignments import MARKER_NAMES, numbers_by_name, second_of
from mazegui.formats.common.symbols import ROLE_WORDS, role_of_word
from mazegui.formats.source import Line, Source

_MOST_TEXT = 300_000  # characters. No maze program is longer, and searching more would be slow.
_MOST_DESCRIBED = 20_000  # characters in which to look for a description such as "start is (x, y)"
_LONGEST_QUOTED = 60  # characters of a statement that a question shows
_WALKERS = ("", "player", "robot", "mouse", "agent", "current", "cur", "pos", "position")
_IN_WORDS = {
    "start": r"\b(?:start(?:s|ing)?|entrance)\b|起[點点]|入口",
    "goal": r"\b(?:goal|ends?|exit|finish|target)\b|[終终][點点]|出口",
}
_ANY_IN_WORDS = "|".join(_IN_WORDS.values())
# After such a word: "is at (1, 2)", "in row 1, column 2", ": 1, 2" or "在第1列第2行".
# Taiwan and the mainland give 列 and 行 opposite meanings, so those do not show which is the row.
_CELL_IN_WORDS = (
    rf"(?:(?!{_ANY_IN_WORDS})[^\d\n.。]){{0,20}}?"
    r"(?:[(\[（] ?(\d{1,4})[,，;\t\" ]{1,5}(\d{1,4}) ?[)\]）]|row (\d{1,4}),? (?:and )?col(?:umn)? (\d{1,4})"
    r"|[:=] ?(\d{1,4}), ?(\d{1,4})(?!\d|[,.] ?\d)|(\d{1,4}) ?[列行][, 第]{0,4}(\d{1,4}) ?[列行欄])"
)
_BARE_PAIR = re.compile(r"[ \t]*(\d{1,4})[ \t,;]+(\d{1,4})[ \t,;]*")
# Any statement that sets a marker. One that is indented is mostly a step of a search,
# and is passed over unless it names the last corner, as (n - 1, m - 1) does.
_SET = (
    r"""(?mi)^(?:[ \t]+(?=.*- ?1 ?,.*- ?1))?"""
    r"""(?:(?:int|const|let|var) )?(?:{})(?:_?(?:row|pos|x)|s)?\b[\w, ]*="""
    r"""(?! *(?:['"]|None|null|\d+ *;? *$)|.*(?:time|clock|now\(|open\()).*|["'](?:{})["'] ?:.*"""
)
_SETS = {
    "start": re.compile(_SET.format("|".join([*MARKER_NAMES["start"], "row, ?col"]), "start")),
    "goal": re.compile(_SET.format("|".join(MARKER_NAMES["goal"]), "goals?|end")),
}
_MAY_BE_A_CELL = re.compile(r"[,(\[{]|(?:row|pos|x) *=", re.I)
_MEANS = r"(?:is|are|=|:|-|->|=>|for|means?|represents?|denotes?|indicates?|marks?|是|代表|表示|為|为)"
_WORDS = "|".join(ROLE_WORDS.values())
# As in "1 = path" or "'X' is a wall", but not in code such as "n - 1: end" or "x == 1: path.pop()".
_SYMBOL_FIRST = re.compile(
    r"(?<![\w.=:<>+-])(?<![=:<>+] )(?<!\w - )(?<!case )"
    r"(?:(-?\d)(?:'?s)?|['\"`](.)['\"`])"
    rf" ?{_MEANS} ?(?:(?:that )?the (?:cell|block|square) is )?(?:an? |the )?(?:valid )?"
    rf"({_WORDS})s?(?![\w(\[]|\.\w| ?=)",
    re.I | re.A,
)
# As in "WALL = 0" or "#define EXIT 9". In lower case, only "wall" is surely no variable.
_WORD_FIRST = re.compile(
    rf"\b((?i:wall)|{_WORDS.upper()})(?: ?= ?|s are | is |(?<=[A-Z]) +)"
    r"""(?:(-?\d)\b(?! ?[=:]|\.\d)|['"](.)['"])""",
    re.A,
)
# As in "# wall: 0, path: 1".
_WORD_COLON = re.compile(rf"\b({_WORDS})s? ?: ?(\d)(?= *(?:[,;)]|$))", re.I | re.M)
# How a program indexes its table shows which number of a pair is the row.
_X_THEN_Y = re.compile(r"\[[\w.]{0,20}x[^\[\]\n]{0,9}(?:\]\[|, ?)[\w.]{0,20}y[^\[\]\n]{0,9}\]", re.I)
_Y_THEN_X = re.compile(r"\[[\w.]{0,20}y[^\[\]\n]{0,9}(?:\]\[|, ?)[\w.]{0,20}x[^\[\]\n]{0,9}\]", re.I)
_ROW_THEN_COL = re.compile(
    r"\[\w{0,9}(?:r|row|i|\[0\])(?:\]\[|, ?)\w{0,9}(?:c|col|column|j|\[1\])\]|\(row, ?col(?:umn)?\)", re.I
)
_SECOND_THEN_FIRST = re.compile(r"\[\w{1,20}\[1\](?:\]\[|, ?)\w{1,20}\[0\]\]")


@dataclass
class StatedCell:
    """Two numbers that the text gives for the start or the goal."""

    name: str
    cells: list[Cell]  # each value that they are given, in the likelier order of row and column
    is_sure: bool  # The text shows which is the row.
    is_guess: bool = False  # Their names, such as x and y, need not mean a marker.
    variables: tuple[str, ...] = ()  # that hold the numbers, as `numbers_by_name` spells them
    words: str = ""  # the part of a sentence that gives them, if no variable does


@dataclass
class TextHints:
    places: dict[str, StatedCell] = field(default_factory=dict)  # of the start and the goal
    formulas: dict[str, str] = field(default_factory=dict)  # statements that set them in any other way
    turns: list[int] = field(default_factory=list)  # the values of `current_direction`
    roles: dict[str, str] = field(default_factory=dict)
    pairs: list[Cell] = field(default_factory=list)  # lines of two bare numbers

    def ends_within(self, shape: tuple[int, ...]) -> list[tuple[Cell, Cell]]:
        """The start and the goal, in each order that puts both in a table of this shape."""
        places = [place for place in self.places.values() if not place.is_guess]
        if len(places) < 2:
            return []
        start, goal = (place.cells[0] for place in places)
        turned_start, turned_goal = (
            place.cells[0] if place.is_sure else place.cells[0][::-1] for place in places
        )
        ends = [(start, goal), (turned_start, turned_goal)]
        return [pair for pair in ends if all(0 <= r < shape[0] and 0 <= c < shape[1] for r, c in pair)]


def explanations(text: str) -> list[tuple[str, str]]:
    """Each symbol that the text explains, with the word that it uses."""
    said = [(digit or other, word) for digit, other, word in _SYMBOL_FIRST.findall(text)]
    # A program's PATH is as often the mark that it leaves on its route.
    said += [(digit or other, word) for word, digit, other in _WORD_FIRST.findall(text) if word != "PATH"]
    said += [(digit, word) for word, digit in _WORD_COLON.findall(text) if digit in "01"]
    return said


def _roles(text: str) -> dict[str, str]:
    """What the text says that each symbol means, unless it contradicts itself."""
    meanings = {(symbol, role_of_word(word) or "") for symbol, word in explanations(text)}
    meanings -= {(symbol, role) for symbol in "01" for role in ("start", "goal")}  # as in "start = 0"
    symbols = [symbol for symbol, _ in meanings]
    roles = {symbol: role for symbol, role in meanings if symbols.count(symbol) == 1}
    other_roles = {symbol: role for symbol, role in roles.items() if symbol not in ("0", "1")}
    if roles.get("0") == roles.get("1") and "wall" not in other_roles.values():
        return other_roles  # Unless something else is wall, 0 and 1 cannot mean the same.
    return roles


def _spellings(role: str) -> list[tuple[str, str]]:
    """The names of a marker's two numbers: row and column, then a plain pair, then x and y."""
    names = MARKER_NAMES[role]
    axes = (("row", "col"), ("row", "column"), ("r", "c"), ("i", "j"))
    ends = ("", "pos", "point", "position", "cell", "node", "state")
    initials = "s" if role == "start" else "eg"
    spellings = [("row", "col")] if role == "start" else []
    spellings += [(name + row, name + col) for row, col in axes for name in names]
    spellings += [(name + end, second_of(name + end)) for name in names for end in ends]
    spellings += [(name + "x", name + "y") for name in (*names, *initials)]
    spellings += [(initial + "r", initial + "c") for initial in initials]
    return spellings


def _walker_spellings() -> list[tuple[str, str]]:
    """Names for where something stands, which at first may be the start."""
    axes = (("row", "col"), ("x", "y"))
    return [
        *((name + one, name + other) for name in _WALKERS for one, other in axes),
        *((name + end, second_of(name + end)) for name in _WALKERS for end in ("", "pos")),
    ]


def _column_comes_first(name: str, text: str) -> bool | None:
    """How the text uses the two numbers, of which `name` is the first. None if it does not show that."""
    x_is_row = bool(_X_THEN_Y.search(text))
    y_is_row = bool(_Y_THEN_X.search(text))
    if name.endswith("x"):
        return None if x_is_row == y_is_row else y_is_row
    called_x_y = re.search(rf"{name}.*\(x, ?y\)|\(x, ?y\).*{name}", text[:_MOST_DESCRIBED], re.I)
    if re.search(r"\by, ?x\b *[=)]", text) and not x_is_row:
        return None if re.search(r"\bx, ?y\b *[=)]", text) else False
    column_first = y_is_row or bool(_SECOND_THEN_FIRST.search(text)) or (bool(called_x_y) and not x_is_row)
    row_first = x_is_row or bool(_ROW_THEN_COL.search(text))
    return None if column_first == row_first else column_first


def _place(spellings: list[tuple[str, str]], found: dict[str, list[int]], text: str) -> StatedCell | None:
    for one, other in spellings:
        if one not in found or other not in found:
            continue
        cells = list(dict.fromkeys(zip(found[one], found[other], strict=False)))
        has_one_name = other == second_of(one)
        is_x_and_y = other.endswith("y")
        name = one if has_one_name else f"{one}, {other}"
        if not (has_one_name or is_x_and_y):
            return StatedCell(name, cells, is_sure=True, variables=(one, other))
        column_first = _column_comes_first(one, text)
        if column_first or (column_first is None and is_x_and_y):
            cells = [(row, col) for col, row in cells]
        return StatedCell(name, cells, is_sure=column_first is not None, variables=(one, other))
    return None


def read(text: str) -> TextHints:
    """`text` is what is left of a file without its table."""
    text = text[:_MOST_TEXT]
    found = numbers_by_name(text)
    hints = TextHints(roles=_roles(text), turns=found.get("currentdirection", []))
    for role in MARKER_NAMES:
        place = _place(_spellings(role), found, text)
        statements = [each for each in _SETS[role].findall(text) if _MAY_BE_A_CELL.search(each)]
        if place:
            hints.places[role] = place
        elif statements:
            hints.formulas[role] = statements[0].strip()[:_LONGEST_QUOTED]
        elif role == "start":
            place = _place(_walker_spellings(), found, text)
            if place:
                place.is_guess = True
                hints.places[role] = place
    return hints


def _place_in_words(role: str, text: str) -> StatedCell | None:
    """A sentence may count from 0 or from 1, or speak of something else, so this is only a guess."""
    found = re.search(f"(?:{_IN_WORDS[role]}){_CELL_IN_WORDS}", text, re.I)
    if not found:
        return None
    first, second = (int(number) for number in found.groups() if number)
    names_the_row = found[3] is not None
    return StatedCell(repr(found[0]), [(first, second)], is_sure=names_the_row, is_guess=True, words=found[0])


def bare_pair(line: str) -> Cell | None:
    """The numbers of a line that has two and nothing else."""
    found = _BARE_PAIR.fullmatch(line)
    return (int(found[1]), int(found[2])) if found else None


def beside(source: Source, notes: list[Line]) -> TextHints:
    """What the lines round a drawing say."""
    text = "\n".join([source.around or "", *(line for _, line in notes)])
    hints = read(text)
    for role in MARKER_NAMES:
        if role in hints.places or role in hints.formulas:
            continue
        place = _place_in_words(role, text[:_MOST_TEXT])
        if place:
            hints.places[role] = place
    lines = [bare_pair(line) for line in text[:_MOST_TEXT].split("\n") if line.strip()]
    runs = [list(run) for is_pair, run in groupby(lines, bool) if is_pair]
    if len(runs) == 1:  # Pairs that lie apart are the sizes of other cases.
        hints.pairs = [pair for pair in runs[0] if pair]
    return hints
