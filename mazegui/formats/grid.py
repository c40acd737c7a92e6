"""Character grids, with one character a cell: drawings, Pacman layouts and rows of bare digits."""

import re
from itertools import zip_longest

import numpy as np

from mazegui.core.errors import MazeError, at_line
from mazegui.core.limits import MAX_SIDE, check_size
from mazegui.core.maze import Maze
from mazegui.core.routes import shortest_moves
from mazegui.formats.base import Reading, ask
from mazegui.formats.common import text_hints
from mazegui.formats.common.legend import NO_MAZE, WALLS, interpret
from mazegui.formats.common.rows import (
    blank_rows,
    blank_rows_left_out,
    closed_gaps,
    dedented,
    has_frame,
    one_table,
)
from mazegui.formats.common.symbols import Symbols, letters, text_of
from mazegui.formats.source import Line, Source, is_prose, main_symbols, skipped
from mazegui.i18n import Message

_SIZE = re.compile(r"\s*(\d{1,12})(?:\s*[ ,;x×]\s*(\d{1,12}))?[\s,;]*")
_NUMBERS = re.compile(r"\s*\d+(?:[\s,;]+\d+)+[\s,;]*")
_STRING = re.compile(r""""[^"]*"|'[^']*'""")
_LONG_QUOTES = re.compile("^.{0,80}= *(?:\"{3}|'{3}|`)|(?:\"{3}|'{3}).*$")
_PACMAN = {"%": "wall", ".": "goal", **dict.fromkeys("Pp", "start"), **dict.fromkeys(" oGg1234", "floor")}


def claims(source: Source) -> bool:
    """This reader comes last, and refuses what is no maze."""
    return True


def _is_size(line: str, body: list[Line]) -> bool:
    if not (body and (size := _SIZE.fullmatch(line[:40])) and len(line) < 40 and int(size[1])):
        return False
    if "1" not in body[-1][1] and not body[-1][1].strip().isdigit():
        return size[2] is not None or (int(size[1]) > 1 and line[0] != "0")  # zeros may be a row of floor
    return size[2] is not None or (int(size[1]) == len(body) and len(line.strip()) != len(body[0][1].strip()))


def _uncommented(line: str) -> str:
    """Only after digits can a # be told from a wall."""
    found = re.match(r"(\s*\d+)\s+(?:#|//)", line) if line.lstrip()[:1].isdigit() else None
    return found[1] if found and re.search(r"[^\W\d_]{2}", line[found.end() :]) else line


def _body(source: Source) -> tuple[list[Line], list[Line]]:
    """The rows, and the titles and notes round them."""
    lines = [(number, _uncommented(line)) for number, line in source.chosen_lines if line.strip(",;")]
    usual = len(lines[len(lines) // 2][1]) if lines else 0
    common = main_symbols(lines)
    common += "".join(name[0] for name in source.choices.roles.named)

    def is_note(line: str) -> bool:
        if source.choices.lines and len(line) == usual:
            return False
        if len(line) == usual and line[0] in common and line[0] in (line[1:2], line[-1]) and " " not in line:
            return False
        numbered = len(line) != usual and re.fullmatch(r"(?![SGAX])[A-Z] ?\d{1,3}:?", line[:9])
        return bool(numbered) or is_prose(line, common) or line.strip() in ('"""', "'''")

    def is_rule(at: int) -> bool:
        """The underline of a title."""
        line = lines[at][1].strip()
        return len(set(line)) == 1 and line[0] in "=-~" and source.text.count(line[0]) == len(line)

    first, end = 0, len(lines)
    while first < end and (
        not lines[first][1].strip() or is_note(lines[first][1]) or (first and is_rule(first))
    ):
        first += 1
    while first < end and (not lines[end - 1][1].strip() or is_note(lines[end - 1][1])):
        end -= 1
    while first < min(end, 9) and _is_size(lines[first][1], lines[first + 1 : end]):
        first += 1
    drawn = [at for at in range(first, end) if not _NUMBERS.fullmatch(lines[at][1][:200])]
    if len(drawn) > 1 and not any(re.search(r"\d", line) for _, line in lines[drawn[0] : drawn[-1] + 1]):
        first, end = drawn[0], drawn[-1] + 1  # Numbers round a drawing that has none are no rows.
    rows = lines[first:end]
    prose = [number for number, line in rows if is_note(line)]
    scrap = len(rows) < 2 < len(lines) - len(rows)  # a stray line of symbols in a text
    # Both are refusals: a few words among rows are damage, and more make it a text.
    if not rows or scrap or len(prose) > len(rows) / 3:
        raise MazeError(NO_MAZE)
    if prose:
        raise at_line(prose[0], Message("This is not a row of a maze."))
    return rows, lines[:first] + lines[end:]


def _chosen_rows(source: Source) -> list[Line]:
    """Every chosen line. If each holds one string, as in a program, that string is the row."""
    lines = [(number, line) for number, line in source.chosen_lines if number not in source.fences]
    lines = [(number, _LONG_QUOTES.sub("", line)) for number, line in lines]
    strings = [(number, _STRING.findall(line)) for number, line in lines if line.strip()]
    if all(len(found) == 1 for _, found in strings):
        return [(number, found[0][1:-1].removesuffix("\\n")) for number, found in strings]
    return lines


def _with_blank_rows(rows: list[Line], source: Source) -> tuple[list[Line], list[Message]]:
    """Where floor is blank and no wall frames the maze, a blank line may be a row."""
    texts = [row for _, row in rows]
    if "." in "".join(texts) or not any(" " in row for row in texts if row.strip()):
        rows = [(number, row) for number, row in rows if row]
        return rows, closed_gaps([(number, row) for number, row in rows if row.strip()])
    first, last, lines = rows[0][0], rows[-1][0], dict(source.chosen_lines)
    blank, double_spaced = " " * max(map(len, texts)), last - first + 1 >= 2 * len(rows) - 1 > 3
    if has_frame(texts) or double_spaced:
        left_out = [at for at in (first - 1, last + 1) if lines.get(at) == blank]
        rows = [(number, row) for number, row in rows if row]
        return rows, closed_gaps(rows) + blank_rows_left_out(left_out)
    while lines.get(first - 1) == blank:
        first -= 1
    while lines.get(last + 1) == blank:
        last += 1
    known = dict(rows)
    rows = [(number, known.get(number) or blank) for number in range(first, last + 1)]
    beside = set() if source.is_part else {first - 1, last + 1} - source.fences
    left_out = [at for at in sorted(beside) if at in lines and not lines[at].strip()]
    return rows, blank_rows(rows) + blank_rows_left_out(left_out)


def _unwrapped(rows: list[Line]) -> list[Line]:
    """Without the commas, tabs and quotes that a spreadsheet puts round a column of text."""
    rows = [(number, row.rstrip(",;\t")) for number, row in rows]
    rows = [(number, row[1:-1] if len(row) > 2 and row[0] == row[-1] == '"' else row) for number, row in rows]
    if all(row.startswith("\t") for _, row in rows):
        rows = [(number, row.lstrip("\t")) for number, row in rows]
    for number, row in rows:
        if "\t" in row:
            raise at_line(number, Message("A tab has no fixed width. Use spaces in a row of the maze."))
    return rows


def _halved(row: str) -> str:
    """One character for each two. A marker may have floor beside it."""
    pairs = zip_longest(row[::2], row[1::2], fillvalue=" ")
    return "".join(right if left == " " or (left == "." and right != " ") else left for left, right in pairs)


def _is_double_width(rows: list[str]) -> bool:
    """Whether every block of wall is two characters wide and one line high."""
    wall = max(WALLS, key=rows[0].count)
    if wall not in rows[0] or len(rows) < 3 or max(map(len, rows)) < 6:  # three cells a side
        return False
    others = re.compile(f"[^{re.escape(wall)}]")
    shapes = (others.sub(" ", row).rstrip() for row in rows)
    return rows[::2] != rows[1::2] and all(shape[::2] == shape[1::2] for shape in shapes)


def _without_padding(rows: list[Line], source: Source) -> tuple[list[Line], list[Message]]:
    """Take out the spaces that cannot be floor."""
    texts = [row for _, row in rows]
    longest = max(len(row.strip()) for row in texts)
    if len(texts) > MAX_SIDE or longest > 2 * MAX_SIDE:  # there may be spaces between cells
        check_size(len(texts), longest)
    whole, indent = "".join(texts), min(len(row) - len(row.lstrip()) for row in texts if row.strip())
    warnings = []
    width = max(len(row.rstrip()) for row in texts) - indent
    second = re.match(r"\S +(?=\S)", texts[0][indent:])
    step = second.end() if second and len({len(row.split()) for row in texts[:99]}) == 1 else 2
    # With wider gaps than one space, every cell must be drawn, or the spaces may be floor.
    spaced = step > 2 and all(re.fullmatch(rf"\S(?: {{{step - 1}}}\S){{2,}}", row.strip()) for row in texts)
    if spaced or (width >= 5 and not any(row[indent + 1 :: 2].strip() for row in texts)):
        rows = [(number, row[indent :: step if spaced else 2]) for number, row in rows]
        source.survey.split = "spaces" if spaced else "pairs"
        warnings.append(Message("The spaces between cells were taken out."))
    elif _is_double_width([row[indent % 2 :] for row in texts]):
        rows = [(number, _halved(row[indent % 2 :])) for number, row in rows]
        source.survey.split = "pairs"
        warnings.append(Message("Each two characters were read as one cell."))
    has_floor = "." in whole or "0" in whole
    if has_floor and "%" not in whole and not any(" " in row.strip() for _, row in rows):
        bare = [(number, row.strip()) for number, row in rows if row.strip()]
        if len({len(row) for _, row in bare}) == 1 or not any(row.startswith(" ") for _, row in rows):
            rows = bare
    return rows, warnings


def _fitted(rows: list[Line], width: int, floor: str = " ") -> Symbols:
    check_size(len(rows), width)
    return Symbols.from_rows([(number, row[:width].ljust(width, floor)) for number, row in rows])


def _pacman(rows: list[Line], source: Source) -> Reading:
    width = len(rows[0][1].rstrip())
    symbols, warnings = _fitted(rows, width), []
    if uneven := [number for number, row in rows if len(row.rstrip()) > width or len(row) < width]:
        warnings.append(Message("Line {line} was fitted to the width of the first row.", line=uneven[0]))
    if symbols.counts.keys() & set("Gg1234o"):
        warnings.append(Message("Ghosts and capsules were read as floor. The dots are the goals."))
    maze, more = interpret(symbols, source, text_hints.TextHints(roles=_PACMAN))
    return maze, warnings + more


def from_rows(rows: list[Line], source: Source, hints: text_hints.TextHints) -> Reading:
    choices = source.choices
    if choices.split == "pairs":
        rows = [(number, _halved(row)) for number, row in rows]
    rows, warnings = (rows, []) if choices.split else _without_padding(rows, source)
    whole = "".join(row for _, row in rows)
    is_pacman = "%" in whole and whole.count("P") + whole.count("p") == 1 and set(whole) <= _PACMAN.keys()
    if is_pacman and choices.roles.only_wall in (None, "%"):
        maze, more = _pacman(rows, source)
        return maze, warnings + more
    longest, used = max(len(row) for _, row in rows), max(len(row.rstrip()) for _, row in rows)
    even = all(len(row) == longest for _, row in rows)
    outside = longest > used > 0 and has_frame([row for _, row in rows])
    keep = choices.trailing_spaces == "keep" or (even and not outside and choices.trailing_spaces is None)
    width = longest if keep else used
    floor = "." if "." in whole and " " not in whole else " "
    symbols = _fitted(rows, width, floor)
    if (
        symbols.numeric
        and not even
        and not choices.split
        and " " not in "".join(row.rstrip() for _, row in rows)
    ):
        symbols = Symbols.from_rows([(number, row.rstrip()) for number, row in rows])
    elif short := [number for number, row in rows if len(row) < width]:
        warnings.append(Message("Short rows were filled with floor, starting at line {line}.", line=short[0]))
    maze, more = interpret(symbols, source, hints)
    if width < longest and choices.trailing_spaces is None and not symbols.numeric:
        warnings.append(Message("Spaces past the last used column were dropped."))
        if maze.has_markers and shortest_moves(maze) is None:
            wider = maze.but(grid=np.pad(maze.grid, ((0, 0), (0, 1)))) if width < MAX_SIDE else maze
            if shortest_moves(wider) is not None:
                question = Message("The only route runs through spaces at the ends of lines. Are they floor?")
                labels = {"keep": Message("They are floor"), "drop": Message("They are not part of the maze")}
                raise ask(question, choices, "trailing_spaces", labels)
    if width > used or all(row.startswith(" ") for _, row in rows):
        warnings.append(Message("The spaces beside the drawing were read as floor."))
    return maze, warnings + more


def read(source: Source) -> Reading:
    rows, notes = (_chosen_rows(source), []) if source.all_rows else _body(source)
    rows = rows if source.all_rows else one_table(_unwrapped(rows), source)
    texts = [row for _, row in rows]
    if not "".join(texts).strip():
        raise MazeError(NO_MAZE)
    if source.choices.lines and has_frame(texts):
        rows = dedented([(number, row) for number, row in rows if row.strip()])
    rows, warnings = _with_blank_rows(rows, source)
    source.found_at(rows, source.choices.split or "characters")
    maze, more = from_rows(rows, source, text_hints.beside(source, notes))
    return maze, skipped(notes) + warnings + more


def write(maze: Maze) -> bytes:
    return text_of(letters(maze, "#.SG"))
