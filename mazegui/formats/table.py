"""Tables with one row a line and a separator between cells: CSV, TSV and numbers with spaces between."""

import re
from string import ascii_uppercase

import numpy as np

from mazegui.core.errors import MazeError, at_line
from mazegui.core.limits import MAX_SIDE, check_size
from mazegui.core.maze import Maze
from mazegui.formats import posts
from mazegui.formats.base import Choices, Reading, ask
from mazegui.formats.common import text_hints
from mazegui.formats.common.legend import NO_MAZE, interpret
from mazegui.formats.common.masks import DOORS
from mazegui.formats.common.rows import blank_rows, blank_rows_left_out, closed_gaps, has_frame, one_table
from mazegui.formats.common.symbols import Alphabet, Symbols, bare, is_cell, letters, number, text_of
from mazegui.formats.source import Line, Source, is_prose, skipped
from mazegui.i18n import Message

_SEPARATORS = (",", ";", "\t", None, "|")  # None is any run of spaces
_SPLITS = {"commas": ",", "semicolons": ";", "tabs": "\t", "spaces": None}
_GLANCE = 120  # characters of a line that tell whether it is a row
_MARKDOWN_RULE = re.compile(r"[|: -]*---[|: -]*")
_COMMENT = re.compile(r"(?:^|\s)(?:#|//)")
_DECIMAL_COMMA = re.compile(r'" *([-+]?\d+),(\d+) *"')
_EMPTY_QUOTES = re.compile(r'(?<![^,;\t])""(?![^,;\t])')
_BRACKETED = re.compile(r".*[\[{(]([^\[\]{}()]+)[\]})]")


def _uncommented(line: str, hash_is_wall: bool) -> str:
    if ("#" in line or "//" in line) and (found := _COMMENT.search(line)):
        code, note = line[: found.start()], line[found.end() :]
        if not code and re.match(r"[A-Z][\w/]*[!?]?[,;\t]", note):  # a spreadsheet's error, such as #REF!
            return line
        if not code and re.match(r"([,;\t]).*\1", note):  # a wall in the first cell
            return line
        if is_prose(note) or (code and not hash_is_wall and "#" not in code + note and note.strip(" \t,;01")):
            return code
    return line


def _unquoted(line: str) -> str:
    """Without the quotes round empty cells, and with points for decimal commas in quotes."""
    return _EMPTY_QUOTES.sub("", _DECIMAL_COMMA.sub(r"\1.\2", line))


def _plain_lines(source: Source) -> list[Line]:
    """Without comments and needless quotes."""
    hash_is_wall = "#" in source.text and any(
        line.split(maxsplit=MAX_SIDE).count("#") > 1 and not is_prose(line) for _, line in source.head
    )
    lines = [(at, _uncommented(line, hash_is_wall)) for at, line in source.chosen_lines]
    return [(at, _unquoted(line) if '"' in line else line) for at, line in lines]


def _fields(line: str, separator: str | None) -> list[str]:
    if separator is None:
        line = line.rstrip(",; ")
    elif separator == ",":
        line = line.rstrip("; ")
    return line.split(separator, MAX_SIDE + 2)


def _glance(line: str, separator: str | None) -> list[str]:
    """The first fields of a line that are not empty."""
    fields = _fields(line[:_GLANCE], separator)[: -1 if len(line) > _GLANCE else None]
    return [token for field in fields if (token := bare(field))]


def _is_row(line: str, separator: str | None) -> bool:
    if separator is not None and separator not in line:
        return False
    fields = _glance(line, separator)
    if not fields:
        return len(line) > _GLANCE and separator is not None and line[:_GLANCE].count(separator) > 9
    return all(map(is_cell, set(fields)))


def _separator(source: Source) -> tuple[str | None] | None:
    """None if the text is no table. The separator is in a tuple, since it too may be None."""
    if split := source.choices.split:
        return (_SPLITS[split],) if split in _SPLITS else None
    lines = [line[: 2 * _GLANCE] for _, line in source.once(_plain_lines) if line.strip(" \t,;")]
    lines = lines[:: len(lines) // 2000 + 1]
    best, most = None, 0
    for separator in _SEPARATORS:
        rows, others = [], 0
        for line in lines:
            bare_digits = separator is None and line.strip().isdigit() and len(line) > 4
            if _is_row(line, separator) and not bare_digits:
                rows.append(_glance(line, separator))
            elif not is_prose(line):
                others += len("".join(line[:_GLANCE].split())) // 2
        # Where cells may be empty, a row may have just one that is not.
        blank_cells = separator in (",", ";", "\t") and len(set(map(len, rows))) > 1
        cells = [cell for row in rows if len(row) > 1 or blank_cells for cell in row]
        numbers = sum(cells.count(cell) for cell in set(cells[:200]) if number(cell) is not None)
        if separator in (None, "|") and 2 * numbers < min(len(cells), 200):
            continue
        weight = sum(map(len, cells))
        packed = separator is None and 2 * sum(len(row) > 1 for row in rows) < len(rows)  # bare digits
        if separator is None and len(set(map(len, rows))) > 1:  # a drawing with walls of digits, such as 0000
            packed |= any(re.fullmatch(r"(\d)\1{2,}", cell) for cell in set(cells))
        if not packed and len(cells) > most and weight > others and (len(rows) > 1 or not others):
            best, most = (separator,), len(cells)
    return best


def claims(source: Source) -> bool:
    return source.once(_separator) is not None


def _counts_up(row: str, names: dict[str, str]) -> bool:
    """Whether these are the labels 0, 1, 2… or 1, 2, 3… or A, B, C…"""
    labels = [names.get(cell, cell) for cell in row]
    letters_up = [label.upper() for label in labels[:26]] == list(ascii_uppercase[: len(labels)])
    return letters_up or any(labels == [str(first + at) for at in range(len(labels))] for first in (0, 1))


def _are_labels(cells: str, rows: list[Line], choices: Choices) -> bool:
    """Cells that count 0, 1, 2, 3 may also be floor, wall, and the only start and goal."""
    whole = "".join(row for _, row in rows)
    if cells != "0123" or whole.count("2") > 1 or whole.count("3") > 1:
        return True
    if choices.numbers is None:
        question = Message("Are 0, 1, 2 and 3 at the edge of the table labels, or cells of the maze?")
        raise ask(
            question, choices, "numbers", {"labels": Message("Labels"), "table": Message("Cells of the maze")}
        )
    return choices.numbers == "labels"


def _without_labels(
    rows: list[Line], names: dict[str, str], choices: Choices
) -> tuple[list[Line], list[Message]]:
    warnings = []
    top = rows[0][1]
    corner = top[0] == " " or top[0] in names or len(top) < len(rows[-1][1])
    counts_up = _counts_up(top, names) or (corner and _counts_up(top[1:], names))
    headed = len(rows) > 1 and len(top) >= 4 and counts_up and _are_labels(top, rows, choices)
    if headed:
        rows = rows[1:]
        warnings.append(Message("The first row was taken for column labels and skipped."))
    first_column = "".join(row[:1] for _, row in rows)
    numbered = len(rows) >= (2 if headed and corner else 4) and _counts_up(first_column, names)
    if numbered and (headed or _are_labels(first_column, rows, choices)):
        rows = [(line, row[1:]) for line, row in rows]
        warnings.append(Message("The first column was taken for row labels and skipped."))
    return rows, warnings


def _is_solid(cells: str) -> bool:
    """Whether this side of a table could be an outer wall."""
    most = max(map(cells.count, set(cells)))
    return cells[0] == cells[-1] and most >= len(cells) - DOORS and cells.count(cells[0]) == most


def _with_emptied_lines(rows: list[Line], left: int, right: int, source: Source) -> list[Line]:
    """Where floor has a symbol, empty rows and columns are padding, or else their values were deleted.

    They are padding if the table has an outer wall on that side, or if they part every two rows.
    """
    fill = (right - left) * source.all_rows
    full = [(line, row[left:right].ljust(fill)) for line, row in rows if row.strip()]
    texts = [row.ljust(right - left) for _, row in full]
    top, bottom = _is_solid(texts[0]), _is_solid(texts[-1])
    west, east = (_is_solid("".join(row[at] for row in texts)) for at in (0, -1))
    has_last_column = all(len(row) > right for _, row in rows if row.strip())
    keep_left = left > 0 and east and not west
    keep_right = has_last_column and not east
    empty = [line for line, row in rows if not row.strip() and len(row) >= right]
    first, last = full[0][0], full[-1][0]
    kept = [line for line in empty if first < line < last]
    if len(kept) >= len(full) - 1 or len(one_table(full, source)) < len(full):
        kept = []
    kept += [line for line in empty if line == first - 1 and bottom and not top]
    kept += [line for line in empty if line == last + 1 and top and not bottom]
    if source.choices.empty_cells == "drop" or not (kept or keep_left or keep_right):
        return full
    if source.choices.empty_cells == "keep":
        lines = {*kept, *(line for line, _ in full)}
        return [(line, row[left - keep_left : right + keep_right]) for line, row in rows if line in lines]
    if kept:
        question = Message("Every cell of line {line} is empty. Is it a row of the maze?", line=min(kept))
    elif keep_right:
        question = Message("The last cell of every row is empty. Is that a column of the maze?")
    else:
        question = Message("The first cell of every row is empty. Is that a column of the maze?")
    labels = {"drop": Message("Leave the empty cells out"), "keep": Message("Keep the empty cells")}
    lost_a_wall = [top, bottom, west, east].count(False) == 1
    raise ask(
        question, source.choices, "empty_cells", dict(reversed(labels.items())) if lost_a_wall else labels
    )


def _without_margins(rows: list[Line], source: Source) -> tuple[list[Line], list[Message]]:
    """Drop empty rows and columns round the table, unless they may be floor."""
    texts = [row for _, row in rows]
    left = min(len(row) - len(row.lstrip()) for row in texts if row.strip())
    right = max(len(row.rstrip()) for row in texts)
    if any("0" in row or "." in row for row in texts) or not any(
        " " in row[left:right] for row in texts if row.strip()
    ):
        return _with_emptied_lines(rows, left, right, source), []
    if has_frame(texts):
        used = [at for at, row in enumerate(texts) if row.strip()]
        inside = [(line, row[left:right].ljust(right - left)) for line, row in rows[used[0] : used[-1] + 1]]
        return inside, blank_rows_left_out([line for line, _ in rows[: used[0]] + rows[used[-1] + 1 :]])
    width = max(map(len, texts))
    warnings = [Message("The empty columns beside the table were read as floor.")] * (width > right - left)
    return [(line, row.ljust(width)) for line, row in rows], warnings


def _split(source: Source, separator: str | None) -> tuple[list[Line], list[Line]]:
    """The lines of the table, and those round it."""
    lines = [
        (at, line)
        for at, line in source.once(_plain_lines)
        if (line.strip() or (separator == "\t" and "\t" in line)) and not _MARKDOWN_RULE.fullmatch(line[:80])
    ]
    if source.all_rows:
        inner = [(at, found[1]) for at, line in lines if (found := _BRACKETED.match(line))]
        return inner or lines, []
    places = [at for at, (_, line) in enumerate(lines) if _is_row(line, separator) and len(line.strip()) > 1]
    if not places:
        raise MazeError(NO_MAZE)
    first, end = places[0], places[-1] + 1

    def width(at: int) -> int:
        return len(_fields(lines[at][1].strip(" \t,;"), separator))

    def is_damaged_row(at: int) -> bool:
        fields = re.findall(r"[^\s,;]+", lines[at][1][:_GLANCE])
        return len(fields) > 2 and 3 * sum(map(is_cell, fields)) >= 2 * len(fields)

    def is_heading(at: int) -> bool:
        """A comment, or a line that gives the size."""
        line = lines[at][1][:_GLANCE].strip(" \t,;")
        if line.startswith("#"):
            return width(at) != usual and "#" not in lines[end - 1][1]
        size = re.fullmatch(r" *[1-9]\d*(?:(?: *[\t,;] *| +)[1-9]\d*)?[\s,;]*", lines[at][1][:_GLANCE])
        is_row = re.fullmatch(r"1([\s,;]+1)?", line) or re.fullmatch(rf"[01]{{{usual}}}", line)
        return usual > 2 and bool(size) and not is_row

    usual = width(places[len(places) // 2])
    if len(places) > MAX_SIDE + 2:  # a size line and labels may still go
        check_size(len(places), lines[places[-1]][1].count(separator or " ") + 1)
    while first + 1 < end and is_heading(first):
        first += 1
    while first and is_damaged_row(first - 1) and not is_heading(first - 1):
        if usual not in (width(first - 1), len(re.findall(r"[^\s,;]+", lines[first - 1][1]))):
            break
        first -= 1
    while end < len(lines) and (
        (is_damaged_row(end) and not re.search("[=:]", lines[end][1])) or lines[end][1].strip() in ("0", "1")
    ):
        end += 1
    body = lines[first:end]
    middle = lines[places[len(places) // 2]][1]
    for at, line in body:
        fits = separator and line.count(separator) == middle.count(separator) > 1
        if fits and all(cell.isalpha() or is_cell(cell) for cell in set(_glance(line, separator))):
            continue  # A plain word in one of the table's cells is a symbol to ask about.
        if is_prose(line.lower().replace("true", "").replace("false", "")) and not _is_row(line, separator):
            raise at_line(at, Message("This is not a row of a maze."))

    def is_blank_row(at: int, beside: int) -> bool:
        """As a spreadsheet writes it: nothing but as many separators as the row beside it has."""
        count = lines[beside][1].count(separator) if separator else 0
        return 0 <= at < len(lines) and lines[at][1].replace(" ", "") == (separator or "") * count

    while is_blank_row(first - 1, first):
        first -= 1
    while is_blank_row(end, end - 1):
        end += 1
    body = lines[first:end]
    inside = {at for at, _ in body}
    return body, [(at, line) for at, line in source.lines if at not in inside]


def read(source: Source) -> Reading:
    (separator,) = source.once(_separator) or (None,)
    split = next((name for name, each in _SPLITS.items() if each == separator), None)
    source.found_at([], split)
    body, notes = _split(source, separator)
    alphabet = Alphabet()
    rows = [(at, alphabet.spell(_fields(line, separator))) for at, line in body]
    if not any(row.strip() for _, row in rows):
        raise MazeError(NO_MAZE)
    if not source.all_rows and posts.find_top(rows) is not None:
        return posts.from_lines(rows, source)
    rows, margins = _without_margins(rows, source)
    rows = one_table(rows, source)
    source.found_at(rows, split)
    margins += closed_gaps(rows) + ([] if source.choices.empty_cells == "keep" else blank_rows(rows))
    rows, labels = _without_labels(rows, alphabet.names, source.choices)
    symbols = Symbols.from_rows(rows, alphabet.names)
    larger = sum(count for name, count in symbols.counts.items() if number(name) not in (None, "0", "1"))
    if symbols.codes.shape[1] == 2 and larger > 2 and not source.choices.split:
        raise at_line(rows[0][0], Message("This is a list of pairs, not a maze."))
    maze, warnings = interpret(symbols, source, text_hints.beside(source, notes))
    return maze, skipped(notes) + margins + labels + warnings


def write(maze: Maze) -> bytes:
    """One start and one goal are 2 and 3, so that the table stays numbers. Otherwise they need letters."""
    cells = letters(maze, "1023" if len(maze.goals) == 1 and len(set(maze.markers)) == 2 else "10SG")
    spaced = np.full((maze.rows, 2 * maze.cols - 1), ord(","), np.uint8)
    spaced[:, ::2] = cells
    return text_of(spaced)
