"""Post-and-wall text, as micromouse collections and courses draw it.

+---+---+
| S   G |
+---+---+
"""

import math
import re
from collections import Counter

import numpy as np

from mazegui.core.errors import MazeError, at_line
from mazegui.core.geometry import Heading, to_point
from mazegui.core.limits import check_size
from mazegui.core.maze import Grid, Maze
from mazegui.formats.base import Ambiguous, Choices, Reading, SymbolUse
from mazegui.formats.common import text_hints
from mazegui.formats.common.default_markers import cells_of, micromouse, only_start, openings, with_openings
from mazegui.formats.common.stated_markers import ask_if_stated
from mazegui.formats.common.symbols import TOO_MANY_VALUES, Codes, code_points, is_any_of, text_of
from mazegui.formats.common.unknown_symbols import ask_about_symbols
from mazegui.formats.common.used_notes import skipped_notes
from mazegui.formats.source import Line, Source, is_prose
from mazegui.i18n import Message, Plural

_POSTS = "+oO"
_MOST_SYMBOLS = 200  # ASCII has 95
# Only the beginning of a file, and of each line, is searched for the top of a drawing. So any file is quick.
_GLANCE = 200  # lines, and characters of a line
_MOST_TITLES = 24  # lines of text above the drawing
_LINES_CHECKED = 3  # below a line of posts, to see whether a drawing follows
_TOP = re.compile(r" *([+oO])([-. SGEsge]{1,7}?)\1[-+oO. SGEsge]*")
_TOP_WITHOUT_POSTS = re.compile(r" +(-{1,7})(?: [- ]*)?")
_OUT_OF_STEP = Message("This line is out of step with the posts of the first line.")


def _is_top(line: str, below: list[str]) -> bool:
    """Whether a line is the top of a drawing, to judge by it and the few lines below it."""
    has_uprights = any("|" in row for row in below)
    top = _TOP.fullmatch(line)
    if not top:
        return has_uprights and bool(_TOP_WITHOUT_POSTS.fullmatch(line))
    post, first_wall = top.groups()
    has_post_below = any(row[top.start(1) : top.end(1)] == post for row in below)
    may_be_blocks = "#" in "".join(below) or len(first_wall) == 1
    return has_post_below and (has_uprights or not may_be_blocks)


def find_top(lines: list[Line]) -> int | None:
    """The place of the first line of posts, if only titles come before it."""
    places = [at for at, (_, line) in enumerate(lines[:_GLANCE]) if line.strip()]
    texts = [lines[at][1][:_GLANCE].rstrip(",;\t") for at in places]
    for index, line in enumerate(texts[:_MOST_TITLES]):
        if _is_top(line, texts[index + 1 : index + 1 + _LINES_CHECKED]):
            return places[index]
        is_title = is_prose(line) or re.fullmatch(r"[\d\s,x=-]*", line)
        if not is_title:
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


def _is_closing_note(line: str) -> bool:
    """Whether a line at the end is empty, or has words or numbers and does not begin as a drawing does."""
    if not line:
        return True
    return line.lstrip()[0] not in "+|-" and bool(re.search(r"\w{3}|\d|[^\0-\x7f]", line[:_GLANCE]))


def _indent_without_posts(rows: list[Line]) -> int:
    """The column of the leftmost upright. A level wall begins one column after its missing post."""
    columns = []
    for _, row in rows:
        if row:
            text = row.lstrip()
            column = len(row) - len(text)
            columns.append(column - 1 if text.startswith("-") else column)
    return max(0, min(columns))


def _drawing(lines: list[Line]) -> tuple[list[Line], int, list[Line]]:
    """The rows without their indent, the distance between posts, and the lines round them."""
    first = find_top(lines) or 0
    lines = [(number, line.rstrip(" ,;\t")) for number, line in lines]
    end = len(lines)
    while end > first + 1 and _is_closing_note(lines[end - 1][1]):
        end -= 1
    rows = lines[first:end]
    top_line = rows[0][1]
    top = _TOP.match(top_line[:_GLANCE])
    if top:
        indent = top.start(1)
        spacing = len(top[2]) + 1
        rows = _alternating(rows, indent)
    else:
        indent = _indent_without_posts(rows)
        spacing = len(top_line.split(maxsplit=1)[0]) + 1
    if len(rows) % 2 == 0 or len(rows) < 3:
        raise at_line(rows[-1][0], Message("The drawing ends without its last line of posts."))
    for number, row in rows:
        if row[:indent].strip():
            raise at_line(number, _OUT_OF_STEP)
    return [(number, row[indent:]) for number, row in rows], spacing, lines[:first] + lines[end:]


def _aligned(rows: list[Line], spacing: int) -> Codes:
    """The drawing as (lattice row, room column, character), with the post or upright first."""
    has_posts = rows[0][1][0] in _POSTS
    longest = len(rows[0][1]) if has_posts else max(len(row) for _, row in rows)
    cols = math.ceil((longest - 1) / spacing)
    check_size(len(rows) // 2, cols, thin=True)
    width = cols * spacing + 1
    wrong = np.array([len(row) > width for _, row in rows])
    padded = [row[:width].ljust(width + spacing - 1) for _, row in rows]
    codes = code_points(padded).reshape(len(rows), -1, spacing)
    # A row is also wrong if it has an upright between posts, or something else where a post belongs.
    wrong |= is_any_of(codes[:, :, 1:], "|+\t").any(axis=(1, 2))
    wrong[::2] |= ~is_any_of(codes[::2, :, 0], _POSTS + " .-|").all(axis=1)
    if has_posts:
        wrong[::2] |= is_any_of(codes[::2, -1, 0], " ")
    if wrong.any():
        raise at_line(rows[int(wrong.argmax())][0], _OUT_OF_STEP)
    return codes


def _marked(codes: Codes, characters: str) -> Grid:
    """The lattice points that hold one of the characters."""
    found = is_any_of(codes, characters)
    points = np.zeros((len(codes), 2 * codes.shape[1] - 1), bool)
    points[:, ::2] = found[:, :, 0]
    for at in range(1, codes.shape[2]):
        points[:, 1::2] |= found[:, :-1, at]
    return points


def _without_posts(row: str, spacing: int) -> str:
    return "".join(row[at::spacing] for at in range(1, spacing))


def _marker_characters(role: str, usual: str, given: dict[str, str]) -> list[str]:
    """The characters that mark the start, or the goals. The user's take the place of the usual ones."""
    chosen = [name for name in given if len(name) == 1 and given[name] == role]
    return chosen or sorted(name for name in usual if name not in given)


def _usual_markers(counts: Counter[str]) -> tuple[str, str]:
    """The letters for the start and for the goals: S and G, or else A and B. A lone E or F may replace G."""
    used = {name.lower() for name in counts}
    if used >= {"a", "b"} and used.isdisjoint("sg"):
        return "Aa", "Bb"
    lone_ends = [name for name in "EeFf" if counts[name] == 1]
    if lone_ends and "g" not in used:
        return "Ss", "Gg" + lone_ends[0]
    return "Ss", "Gg"


def _roles(counts: Counter[str], choices: Choices) -> dict[str, str]:
    """What each character means, as far as that is known. Lines and posts are not among them."""
    chosen = choices.roles
    given = chosen.given(counts)
    starts, goals = _usual_markers(counts)
    roles = dict.fromkeys(counts, chosen.others) if chosen.others else {}
    roles |= given
    roles |= dict.fromkeys(_marker_characters("start", starts, given), "start")
    roles |= dict.fromkeys(_marker_characters("goal", goals, given), "goal")
    return {name: role for name, role in roles.items() if name in counts}


def _ask_about(unknown: dict[str, int], codes: Codes, roles: dict[str, str], choices: Choices) -> Ambiguous:
    where = _marked(codes, "".join(unknown))
    row, col = divmod(int(where.argmax()), where.shape[1])
    room = max(0, row - 1) // 2, max(0, col - 1) // 2
    missing = [role for role in ("start", "goal") if role not in roles.values()]
    return ask_about_symbols(unknown, room, missing, choices)


def _settled_roles(rows: list[Line], codes: Codes, source: Source) -> dict[str, str]:
    """The role of every character that is no part of the lines. Any that has none is asked about."""
    spacing = codes.shape[2]
    off_posts = [row if at % 2 else _without_posts(row, spacing) for at, (_, row) in enumerate(rows)]
    counts = Counter("".join(off_posts).translate(str.maketrans("", "", " -|+.")))
    if len(counts) > _MOST_SYMBOLS and not source.choices.roles.others:
        raise MazeError(TOO_MANY_VALUES)
    counts = Counter(dict(counts.most_common(_MOST_SYMBOLS)))
    roles = _roles(counts, source.choices)
    source.survey.symbols = [SymbolUse(name, count, roles.get(name)) for name, count in counts.items()]
    unknown = {name: count for name, count in counts.items() if name not in roles}
    if unknown:
        raise _ask_about(unknown, codes, roles, source.choices)
    return roles


def _walls(codes: Codes, more_walls: Grid, choices: Choices) -> tuple[Grid, list[Message]]:
    """The lattice of walls. A dot in place of a wall says that a micromouse has not seen that wall."""
    grid = _marked(codes, "-|") | more_walls
    grid[::2, ::2] = True  # posts
    grid[1::2, 1::2] = False  # rooms
    unknown = _marked(codes, ".") & ~grid
    unknown[1::2, 1::2] = False
    if choices.unknown_walls == "wall":
        return grid | unknown, []
    count = int(np.count_nonzero(unknown))
    if choices.unknown_walls or not count:
        return grid, []
    warning = Plural("{n} unknown wall was read as open.", "{n} unknown walls were read as open.", n=count)
    return grid, [warning]


def from_lines(lines: list[Line], source: Source) -> Reading:
    rows, spacing, notes = _drawing(lines)
    codes = _aligned(rows, spacing)
    source.found_at(rows)
    roles = _settled_roles(rows, codes, source)

    def having(*wanted: str) -> Grid:
        return _marked(codes, "".join(name for name, role in roles.items() if role in wanted))

    grid, wall_warnings = _walls(codes, having("wall"), source.choices)
    starts = having("start")
    goals = having("goal")
    starts[::2, ::2] = False  # A letter in place of a post is that post.
    goals[::2, ::2] = False
    has_labels = bool(having("floor", "wall", "cost")[1::2, 1::2].any())
    maze, assumed = _with_markers(grid & ~starts & ~goals, starts, goals, has_labels)
    hints = text_hints.beside(source, notes)
    ask_if_stated(maze, hints, source.choices, drawn=set(roles.values()))
    return maze, skipped_notes(notes, hints, maze, source) + wall_warnings + assumed


def _with_markers(grid: Grid, starts: Grid, goals: Grid, has_labels: bool) -> Reading:
    """A contest's start and goals are assumed only for a closed maze with nothing written in its rooms."""
    start_point = only_start(starts)
    start_room = only_start(starts[1::2, 1::2])
    goal_rooms = cells_of(goals[1::2, 1::2])
    marked_rooms = np.count_nonzero(starts[1::2, 1::2]) + len(goal_rooms)
    has_marker_in_gap = np.count_nonzero(starts | goals) > marked_rooms
    may_start_at_opening = start_room is None and bool(openings(grid))
    if has_marker_in_gap or may_start_at_opening:
        blocks, assumed = with_openings(Maze(grid, start=start_point, goals=cells_of(goals)))
        if has_marker_in_gap or assumed:
            assumed.append(Message("A marker lies in a gap in a wall, so the walls became blocks."))
            return blocks, assumed
    if (may_start_at_opening or has_labels) and not marked_rooms:
        return Maze(grid, True, heading=Heading.NORTH), []
    return micromouse(grid, start_room, goal_rooms)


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
        middle = 2 * col
        column = middle - 1 if maze.start in maze.goals else middle  # The S leaves room for the G.
        text[row, column] = ord("S")
    return text_of(text)
