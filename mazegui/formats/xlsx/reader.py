"""Decides whether the borders, the fills or the values of a sheet are the maze, and reads them."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from mazegui.core.errors import MazeError
from mazegui.core.geometry import Cell, Point
from mazegui.core.limits import check_size
from mazegui.core.maze import Maze
from mazegui.formats.base import Ambiguous, Choices, PossibleAnswer, Reading, SymbolUse, ask_role
from mazegui.formats.common.colour_tables import WHITE, interpret_colours, lightness
from mazegui.formats.common.legend import ask_wall
from mazegui.formats.common.line_drawings import interpret_lines
from mazegui.formats.common.marks import ask_marks
from mazegui.formats.common.parts import choose_part, read_part
from mazegui.formats.common.symbols import Alphabet, Symbols, number
from mazegui.formats.source import Source
from mazegui.formats.xlsx.cells import SheetCells, extent
from mazegui.formats.xlsx.sheets import read_sheets
from mazegui.i18n import Message, Plural, verbatim

_WALLED = 0.75  # the share of an edge that makes it an outer wall, with room for gaps and markers
_MOST_KINDS = 9  # of value in a maze, as when they are costs
_BORDERS_A_CELL = 4  # So when borders are weighed against cells, each counts for a quarter.
_LEAST_REPEATS = 5  # The symbols of a maze occur this often on average. Numbers of cells or distances do not.
_LEAST_FILLED = 1 / 5  # of the cells of a maze are wall
_MARKER_CELLS = 2  # So few values may be only the start and the goal.
_DARK = 0.35  # the lightness below which a fill looks like wall
_BORDERS = "borders"  # the symbol that says whether the borders of a sheet with fills are its walls
_SPELLINGS = {"start": "S", "goal": "G", "wall": "wall"}  # for a coloured cell in a table of values
_WORDS = dict.fromkeys(["start", "in", "起點", "起点", "入口"], "S") | dict.fromkeys(
    ["goal", "end", "exit", "finish", "out", "終點", "终点", "出口"], "G"
)


def _as_text(cells: Mapping[Cell, str]) -> str:
    """With tabs between the cells, and each row on the line of its own number."""
    rows, cols = extent(cells)
    if len(rows) * len(cols) > len(cells):  # A table with no gaps is checked as it is read.
        check_size(len(rows), len(cols))
    lines = ("\t".join(cells.get((row, col), "") for col in cols) for row in rows)
    return "\n" * rows.start + "\n".join(lines) + "\n"


def _symbol(value: str) -> str:
    return _WORDS.get(value.strip().lower(), value)


def _left_out(count: int) -> list[Message]:
    warning = Plural(
        "The text or number in {n} cell was left out.",
        "The text or numbers in {n} cells were left out.",
        n=count,
    )
    return [warning] if count else []


def _walls_of(sheet: SheetCells) -> list[Point]:
    """The heaviest borders, unless they only rule off every cell or frame a table."""
    heaviest = max(sheet.borders.values(), default=0)
    walls = [point for point, weight in sheet.borders.items() if weight == heaviest]
    return walls if walls and not _only_rule_a_table(walls) else []


def _only_rule_a_table(borders: list[Point]) -> bool:
    """The inner lines of a table run its whole height or width. A maze has lines that stop short."""
    rows, cols = extent(borders)
    height, width = len(rows) // 2, len(cols) // 2
    inner = [(row, col) for row, col in borders if rows[0] < row < rows[-1] and cols[0] < col < cols[-1]]
    level = [row for row, _ in inner if row % 2 == 0]
    upright = [col for _, col in inner if col % 2 == 0]
    return len(level) == len(set(level)) * width and len(upright) == len(set(upright)) * height


def _with_margin(points: range) -> range:
    """From one point before the grid's first line to one after its last. Lines are at even points."""
    first_line = points[0] - points[0] % 2
    last_line = points[-1] + points[-1] % 2
    return range(first_line - 1, last_line + 2)


def _by_borders(sheet: SheetCells, walls: list[Point], source: Source) -> Reading:
    rows, cols = map(_with_margin, extent(walls))
    top, left = rows.start, cols.start
    check_size(len(rows) // 2 - 1, len(cols) // 2 - 1, thin=True)
    margined = np.zeros((len(rows), len(cols)), bool)
    points = np.array(walls) - (top, left)
    margined[points[:, 0], points[:, 1]] = True
    symbols = sheet.fills | {cell: _symbol(value).strip() for cell, value in sheet.values.items()}
    marks = {(2 * row + 1 - top, 2 * col + 1 - left): name for (row, col), name in symbols.items()}
    return interpret_lines(margined, marks, source)


def _largest_run(cells: list[Cell], axis: int) -> list[Cell]:
    """The most cells whose rows, or columns if `axis` is 1, follow one another with no gap."""
    lines = sorted({cell[axis] for cell in cells})
    # Lines that follow one another are all equally far from their place in that list.
    runs = {line: line - at for at, line in enumerate(lines)}
    largest = Counter(runs[cell[axis]] for cell in cells).most_common(1)[0][0]
    return [cell for cell in cells if runs[cell[axis]] == largest]


def _without_key(filled: list[Cell]) -> list[Cell]:
    """A coloured title or key may stand apart from a maze that has its outer wall."""
    kept = filled
    for axis in (0, 1, 0):
        kept = _largest_run(kept, axis)
    rows, cols = extent(kept)
    on_edge = sum(row in (rows[0], rows[-1]) or col in (cols[0], cols[-1]) for row, col in kept)
    is_walled = min(len(rows), len(cols)) > 2 and on_edge >= _WALLED * 2 * (len(rows) + len(cols) - 2)
    return kept if is_walled and 2 * len(kept) >= len(filled) else filled


def _letters_within(sheet: SheetCells, rows: range, cols: range) -> dict[Cell, str]:
    """The values that stand for something. A few words or numbers may be markers, but many are labels."""
    inside = {
        (row, col): _symbol(value).strip()
        for (row, col), value in sheet.values.items()
        if row in rows and col in cols
    }
    letters = {cell: name for cell, name in inside.items() if len(name) == 1 and number(name) is None}
    return inside if len(inside) - len(letters) <= _MOST_KINDS else letters


def _has_wall_in_every_line(maze: Maze) -> bool:
    return bool(maze.grid.any(axis=0).all() and maze.grid.any(axis=1).all())


def _by_fills(sheet: SheetCells, filled: list[Cell], source: Source) -> Reading:
    kept = _without_key(filled)
    rows, cols = extent(kept)
    check_size(len(rows), len(cols))
    letters = _letters_within(sheet, rows, cols)
    cells = sheet.fills | letters
    alphabet = Alphabet()
    spelt = [(row + 1, alphabet.spell([cells.get((row, col), WHITE) for col in cols])) for row in rows]
    source.found_at(spelt)
    maze, warnings = interpret_colours(Symbols.from_rows(spelt, alphabet.names), source)
    if not source.choices.lines and not _has_wall_in_every_line(maze):
        question = Message("A whole row or column has no wall, so a label may have been taken for maze.")
        everything = replace(source.choices, lines=(rows.start + 1, rows.stop))
        answer = PossibleAnswer(Message("It is all part of the maze"), everything)
        raise Ambiguous(question, (answer,), f"--lines {rows.start + 1}-{rows.stop}")
    if len(kept) < len(filled):
        warnings.append(Message("Filled cells that stand apart from the maze were left out."))
    return maze, _left_out(len(sheet.values) - len(letters)) + warnings


def _fills_miss_walls(sheet: SheetCells, walls: list[Point]) -> bool:
    """Whether borders part cells that the fills would join, without just ruling off every cell."""
    counts = Counter(sheet.fills.values())
    darkest = min([fill for fill, count in counts.items() if count > 1] or counts, key=lightness)
    rows, cols = extent(sheet.fills)
    check_size(len(rows), len(cols))
    floor = np.ones((len(rows), len(cols)), bool)
    for (row, col), fill in sheet.fills.items():
        floor[row - rows.start, col - cols.start] = fill != darkest
    if not floor.any():  # The fill is only a background.
        return True
    passages = np.zeros((2 * len(rows) + 1, 2 * len(cols) + 1), bool)
    passages[2:-1:2, 1::2] = floor[:-1] & floor[1:]
    passages[1::2, 2:-1:2] = floor[:, :-1] & floor[:, 1:]
    points = np.array(walls) - (2 * rows.start, 2 * cols.start)
    inside = points[((points >= 0) & (points < passages.shape)).all(axis=1)]
    blocked = np.count_nonzero(passages[inside[:, 0], inside[:, 1]])
    return bool(0 < blocked < np.count_nonzero(passages))


def _borders_are_walls(sheet: SheetCells, walls: list[Point], filled: list[Cell], choices: Choices) -> bool:
    """Where borders are read, the fills are asked about as marks, so neither is lost unasked."""
    if not walls or not filled:
        return bool(walls)
    chosen = choices.roles.of(_BORDERS)
    if chosen:
        return chosen == "wall"
    if len(walls) / _BORDERS_A_CELL > len(filled):
        return True
    if not _fills_miss_walls(sheet, walls):
        return False
    labels = {
        "wall": Message("The borders are the walls"),
        "floor": Message("The filled cells are the walls"),
    }
    if len(walls) < len(filled) / 2:
        labels = dict(reversed(labels.items()))
    question = Message("The sheet has both filled cells and borders. Which are the walls?")
    raise ask_role(question, choices, [_BORDERS], labels, f"--symbol {_BORDERS}=wall | {_BORDERS}=floor")


def _usual_fills(sheet: SheetCells) -> dict[str, str]:
    """The commonest fill of each value."""
    looks = Counter((value, sheet.fills.get(cell, WHITE)) for cell, value in sheet.values.items())
    return {value: fill for (value, fill), _count in reversed(looks.most_common())}


def _coloured_marks(sheet: SheetCells) -> dict[Cell, str]:
    """The fills among the values that say something that the values do not."""
    rows, cols = extent(sheet.values)
    usual = _usual_fills(sheet)
    return {
        (row, col): fill
        for (row, col), fill in sorted(sheet.fills.items())
        if row in rows and col in cols and fill != usual.get(sheet.values.get((row, col), ""))
    }


def _check_dark_value(sheet: SheetCells, source: Source) -> None:
    """Ask if the one value that is painted dark was read as floor."""
    dark = [number(value) or value for value, fill in _usual_fills(sheet).items() if lightness(fill) < _DARK]
    roles = {use.symbol: use.role for use in source.survey.symbols}
    floors = [name for name in dark if roles.get(name) == "floor"]
    walls = [name for name, role in roles.items() if role == "wall"]
    chosen = source.choices.roles
    is_chosen = chosen.has_wall_option or roles.keys() & chosen.listed.keys()
    if floors and set(walls).isdisjoint(dark) and not is_chosen:
        raise ask_wall(floors + walls, source.choices)


def _marked_values(
    sheet: SheetCells, marks: dict[Cell, str], roles: dict[str, str | None]
) -> dict[Cell, str]:
    """The values, with the usual symbol in each coloured cell whose colour is a wall or a marker."""
    values = {cell: _symbol(value) for cell, value in sheet.values.items()}
    for cell, colour in marks.items():
        role = roles[colour]
        if role in _SPELLINGS:
            values[cell] = _SPELLINGS[role]
    return values


def _by_values(sheet: SheetCells, source: Source) -> Reading:
    choices = source.choices
    marks = _coloured_marks(sheet)
    counts = Counter(marks.values())
    roles = {colour: choices.roles.of_unknown(colour) for colour in counts}
    text = _as_text(_marked_values(sheet, marks, roles))
    split = choices.split or ("tabs" if "\t" in text else None)
    maze, warnings = read_part(text, replace(source, choices=replace(choices, split=split)))
    _check_dark_value(sheet, source)
    taken = [use.role for use in source.survey.symbols if use.role]
    source.survey.symbols += [SymbolUse(colour, count, roles[colour]) for colour, count in counts.items()]
    unknown = {colour: count for colour, count in counts.items() if roles[colour] is None}
    if unknown:
        raise ask_marks(unknown, taken, choices)
    if sheet.unseen_colours:
        warnings.append(Message("The values of the cells were read, and their colours left out."))
    return maze, warnings


def _chosen_sheet(source: Source) -> SheetCells:
    sheets = read_sheets(source.data)
    if not sheets:
        raise MazeError(Message("The workbook is empty."))
    labels = [verbatim(sheet.name) for sheet in sheets]
    question = Message("The workbook has {count} sheets. Which is the maze?", count=len(sheets))
    sheet = sheets[choose_part(labels, question, source)]
    if sheet.uncomputed:
        raise MazeError(
            Message(
                "The formula in {cell} has no saved result. Save the workbook again in a spreadsheet.",
                cell=sheet.uncomputed,
            )
        )
    return sheet


def _values_are_labels(sheet: SheetCells) -> bool:
    """Whether the fills draw the maze, and the values only number its cells or give distances."""
    count = len(sheet.values)
    kinds = len(set(sheet.values.values()))
    return kinds > max(_MOST_KINDS, count / _LEAST_REPEATS) and len(sheet.fills) > _LEAST_FILLED * count


def read(source: Source) -> Reading:
    """Whichever the sheet has most of draws the maze: values, fills or borders."""
    whole = _chosen_sheet(source)
    sheet = whole
    if source.choices.lines:
        source.survey.lines = source.choices.lines
        sheet = whole.between_rows(*source.choices.lines)
    walls = _walls_of(sheet)
    values = {} if _values_are_labels(sheet) else sheet.values
    blank_fills = [cell for cell in sheet.fills if cell not in values]
    if len(values) > _MARKER_CELLS and len(values) >= max(len(blank_fills), len(walls) / _BORDERS_A_CELL):
        return _by_values(whole, source)
    if whole.unseen_colours:
        raise MazeError(
            Message(
                "The colours of {cells} come from a formula in a conditional format, "
                "which mazegui cannot work out. Fill the cells by hand, or open a picture of the sheet.",
                cells=whole.unseen_colours,
            )
        )
    shown = dict.fromkeys(whole.fills, "█") | whole.values
    if shown:
        source.survey.text = _as_text(shown)
    if not blank_fills and not walls:
        raise MazeError(Message("The sheet has no values, no filled cells and no borders that form a maze."))
    if _borders_are_walls(sheet, walls, blank_fills, source.choices):
        return _by_borders(sheet, walls, source)
    return _by_fills(sheet, blank_fills, source)
