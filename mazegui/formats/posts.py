"""Post-and-wall text, as micromouse collections and courses draw it.

+---+---+
| S   G |
+---+---+
"""

import re
from collections import Counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazegui.core.errors import MazeError, at_line
from mazegui.core.geometry import Heading, to_point
from mazegui.core.limits import check_size
from mazegui.core.maze import Grid, Maze
from mazegui.formats.base import Ambiguous, Choices, Reading, SymbolUse
from mazegui.formats.common import text_hints
from mazegui.formats.common.default_markers import cells_of, micromouse, only_start, openings, with_openings
from mazegui.formats.common.stated_markers import ask_if_stated
from mazegui.formats.common.symbols import TOO_MANY_VALUES, code_points, is_any_of, text_of
from mazegui.formats.common.unknown_symbols import ask_about_symbols
from mazegui.formats.source import Line, Source, is_prose, skipped
from mazegui.i18n import Message, Plural

_POSTS = "+oO"
_MOST_SYMBOLS = 200  # ASCII has 95
_TOP = re.compile(r" *([+oO])([-. SGEsge]{1,7}?)\1[-+oO. SGEsge]*")
_TOP_WITHOUT_POSTS = re.compile(r" +(-{1,7})(?: [- ]*)?")
_OUT_OF_STEP = Message("This line is out of step with the posts of the first line.")


def find_top(lines: list[Line]) -> int | None:
    """The place of the first line of posts, if only titles come before it."""
    shown = [(at, line[:200].rstrip(",;\t")) for at, (_, line) in enumerate(lines[:200]) if line.strip()]
    for place, (at, line) in enumerate(shown[:24]):
        below = [line for _, line in shown[place + 1 : place + 4]]
        drawn = any("|" in row for row in below)
        if top := _TOP.fullmatch(line):
            in_line = any(row[top.start(1) : top.end(1)] == top[1] for row in below)
            if in_line and (drawn or ("#" not in "".join(below) and len(top[2]) > 1)):
                return at
        elif drawn and _TOP_WITHOUT_POSTS.fullmatch(line):
            return at
        if not (is_prose(line) or re.fullmatch(r"[\d\s,x=-]*", line)):
            break
    return None


def claims(source: Source) -> bool:
    return find_top(source.lines) is not None


def _alternating(lines: list[Line], indent: int) -> list[Line]:
    """Lines of posts with one line of rooms between each two, whatever empty lines there are."""
    rows: list[Line] = []
    for number, line in lines:
        if not line.strip():
            continue
        is_posts = line[indent : indent + 1] in tuple(_POSTS)
        if is_posts and len(rows) % 2:
            if number == rows[-1][0] + 1:
                raise at_line(number, Message("A line of rooms is missing before this line of posts."))
            rows.append((number - 1, ""))
        elif not is_posts and len(rows) % 2 == 0:
            raise at_line(number, Message("A line of posts was expected here."))
        rows.append((number, line))
    return rows


def _drawing(lines: list[Line]) -> tuple[list[Line], int, list[Line]]:
    """The rows without their indent, the distance between posts, and the lines round them."""
    first, end = find_top(lines) or 0, len(lines)
    lines = [(number, line.rstrip(" ,;\t")) for number, line in lines]
    while not lines[end - 1][1] or (
        lines[end - 1][1].lstrip()[0] not in "+|-"
        and re.search(r"\w{3}|\d|[^\0-\x7f]", lines[end - 1][1][:200])
    ):
        end -= 1
        if end == first + 1:
            break
    rows = lines[first:end]
    if top := _TOP.match(rows[0][1][:200]):
        indent, spacing = top.start(1), len(top[2]) + 1
        rows = _alternating(rows, indent)
    else:
        spacing = len(rows[0][1].split(maxsplit=1)[0]) + 1
        indent = max(
            0, min(len(row) - len(row.lstrip()) - row.lstrip().startswith("-") for _, row in rows if row)
        )
    if len(rows) % 2 == 0 or len(rows) < 3:
        raise at_line(rows[-1][0], Message("The drawing ends without its last line of posts."))
    for number, row in rows:
        if row[:indent].strip():
            raise at_line(number, _OUT_OF_STEP)
    return [(number, row[indent:]) for number, row in rows], spacing, lines[:first] + lines[end:]


def _aligned(rows: list[Line], spacing: int) -> NDArray[Any]:
    """The drawing as (lattice row, room column, character), with the post or upright first."""
    has_posts = rows[0][1][0] in _POSTS
    longest = len(rows[0][1]) if has_posts else max(len(row) for _, row in rows)
    cols = -(-(longest - 1) // spacing)
    check_size(len(rows) // 2, cols, thin=True)
    width = cols * spacing + 1
    wrong = np.array([len(row) > width for _, row in rows])
    codes = code_points([row[:width].ljust(width + spacing - 1) for _, row in rows]).reshape(
        len(rows), -1, spacing
    )
    wrong |= is_any_of(codes[:, :, 1:], "|+\t").any(axis=(1, 2))
    wrong[::2] |= ~is_any_of(codes[::2, :, 0], _POSTS + " .-|").all(axis=1)
    if has_posts:
        wrong[::2] |= is_any_of(codes[::2, -1, 0], " ")
    if wrong.any():
        raise at_line(rows[int(wrong.argmax())][0], _OUT_OF_STEP)
    return codes


def _marked(codes: NDArray[Any], characters: str) -> Grid:
    """The lattice points that hold one of the characters."""
    found = is_any_of(codes, characters)
    points = np.zeros((len(codes), 2 * codes.shape[1] - 1), bool)
    points[:, ::2] = found[:, :, 0]
    for at in range(1, codes.shape[2]):
        points[:, 1::2] |= found[:, :-1, at]
    return points


def _without_posts(row: str, spacing: int) -> str:
    return "".join(row[at::spacing] for at in range(1, spacing))


def _chosen(role: str, usual: str, chosen: dict[str, str]) -> str:
    """The characters that mark the start, or the goals."""
    roles = {name: given for name, given in chosen.items() if len(name) == 1}
    return "".join(name for name in roles if roles[name] == role) or "".join(sorted({*usual} - roles.keys()))


def _roles(counts: Counter[str], choices: Choices) -> dict[str, str]:
    """What each character means, as far as that is known. Lines and posts are not among them."""
    used = set(counts)
    chosen = choices.roles.given(counts)
    paired = {"a", "b"} <= {name.lower() for name in used} and not used & set("SsGg")
    lone = [name for name in "EeFf" if counts[name] == 1 and not used & set("Gg")]
    start_marks = _chosen("start", "Aa" if paired else "Ss", chosen)
    goal_marks = _chosen("goal", "Bb" if paired else "Gg" + "".join(lone[:1]), chosen)
    roles = dict.fromkeys(used, choices.roles.others) if choices.roles.others else {}
    roles |= chosen | dict.fromkeys(start_marks, "start") | dict.fromkeys(goal_marks, "goal")
    return {name: role for name, role in roles.items() if name in used}


def _ask_about(
    unknown: dict[str, int], codes: NDArray[Any], roles: dict[str, str], choices: Choices
) -> Ambiguous:
    where = _marked(codes, "".join(unknown))
    row, col = divmod(int(where.argmax()), where.shape[1])
    room = max(0, row - 1) // 2, max(0, col - 1) // 2
    missing = [role for role in ("start", "goal") if role not in roles.values()]
    return ask_about_symbols(unknown, room, missing, choices)


def from_lines(lines: list[Line], source: Source) -> Reading:
    choices = source.choices
    rows, spacing, notes = _drawing(lines)
    codes, warnings = _aligned(rows, spacing), skipped(notes)
    source.found_at(rows)
    off_posts = [row if at % 2 else _without_posts(row, spacing) for at, (_, row) in enumerate(rows)]
    counts = Counter("".join(off_posts).translate(dict.fromkeys(map(ord, " -|+."))))
    if len(counts) > _MOST_SYMBOLS and not choices.roles.others:
        raise MazeError(TOO_MANY_VALUES)
    counts = Counter(dict(counts.most_common(_MOST_SYMBOLS)))
    roles = _roles(counts, choices)
    source.survey.symbols = [SymbolUse(name, count, roles.get(name)) for name, count in counts.items()]
    if counts.keys() - roles.keys():
        raise _ask_about({name: n for name, n in counts.items() if name not in roles}, codes, roles, choices)

    def having(*wanted: str) -> Grid:
        return _marked(codes, "".join(name for name, role in roles.items() if role in wanted))

    starts, goals = having("start"), having("goal")
    labelled = bool(having("floor", "wall", "cost")[1::2, 1::2].any())
    grid, unknown = _marked(codes, "-|") | having("wall"), _marked(codes, ".")
    for mask in (starts, goals, unknown):
        mask[::2, ::2] = False
    unknown[1::2, 1::2] = grid[1::2, 1::2] = False
    if choices.unknown_walls == "wall":
        grid |= unknown
    elif choices.unknown_walls is None and (count := int(np.count_nonzero(unknown & ~grid))):
        warnings.append(
            Plural("{n} unknown wall was read as open.", "{n} unknown walls were read as open.", n=count)
        )
    grid[::2, ::2] = True
    maze, assumed = _with_markers(grid & ~starts & ~goals, starts, goals, labelled)
    ask_if_stated(maze, text_hints.beside(source, notes), choices, drawn=set(roles.values()))
    return maze, warnings + assumed


def _with_markers(grid: Grid, starts: Grid, goals: Grid, labelled: bool) -> Reading:
    point, start, ends = only_start(starts), only_start(starts[1::2, 1::2]), cells_of(goals[1::2, 1::2])
    in_gaps = np.count_nonzero(starts | goals) > len(ends) + (start is not None)
    holes = start is None and bool(openings(grid))
    if in_gaps or holes:
        blocks, assumed = with_openings(Maze(grid, start=point, goals=cells_of(goals)))
        if in_gaps or assumed:
            assumed.append(Message("A marker lies in a gap in a wall, so the walls became blocks."))
            return blocks, assumed
    if (holes or labelled) and start is None and not ends:
        return Maze(grid, True, heading=Heading.NORTH), []
    return micromouse(grid, start, ends)


def read(source: Source) -> Reading:
    return from_lines(source.lines, source)


def write(maze: Maze) -> bytes:
    text = np.full((2 * maze.rows + 1, 4 * maze.cols + 1), ord(" "), np.uint8)
    text[::2, ::4] = ord("+")
    text[1::2, ::4][maze.grid[1::2, ::2]] = ord("|")
    for at in (1, 2, 3):
        text[::2, at::4][maze.grid[::2, 1::2]] = ord("-")
    rows, cols = maze.points(maze.goals)
    text[rows, 2 * cols] = ord("G")
    if maze.start:
        row, col = to_point(maze.start, thin=True)
        text[row, 2 * col - (maze.start in maze.goals)] = ord("S")
    return text_of(text)
