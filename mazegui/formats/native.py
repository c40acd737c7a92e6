"""The `.maze` file: UTF-8 JSON, with one row of the lattice on each line."""

from __future__ import annotations

import json
import re
from typing import TYPE_CHECKING

import numpy as np

from mazegui.core.errors import MazeError
from mazegui.core.geometry import HEADING_BY_NAME, Cell, default_heading
from mazegui.core.limits import check_size
from mazegui.core.maze import Costs, Grid, Maze
from mazegui.formats.decoding import decode_as
from mazegui.i18n import Message, sentences

if TYPE_CHECKING:
    from mazegui.formats.base import Reading
    from mazegui.formats.source import Source

NATIVE = "mazegui"  # This is the format's name among the readers and the writers.
VERSION = 2  # It adds the digits 2 to 9. A maze with no terrain is still written as version 1.
_HEAD = 1000  # characters. A file names its format within so many.
_MOST_NOTES = 999  # lines round a pasted file that are counted for the warning
_AS_SAVED = b'{\n  "format": "mazegui"'
_OPENING = re.compile(r'\s*\{\s*"format"(?!\s*:\s*"[^"]*"\s*,(?!\s*"version"))')
_SIGNATURE = re.compile(r'"format"\s*:\s*"mazegui"|"walls"\s*:\s*"(?:block|thin)"')
_FOR_LESSONS = re.compile(r'\s*\{.*?"format"\s*:\s*"mazegui-(?:lesson|hand-in)"', re.DOTALL)
# Python's JSON parser gives its reasons only in English. These are their first words.
_JSON_CAUSES = {
    "Expecting value": Message("a value is missing"),
    "Expecting ','": Message("a comma or a closing bracket is missing"),
    "Expecting ':'": Message("a colon is missing"),
    "Expecting property name": Message("a name in double quotes is missing"),
    "Illegal trailing comma": Message("there is a comma too many"),
    "Unterminated string": Message("a text has no closing quote"),
    "Invalid control character": Message("a text has no closing quote, or holds a tab or a line break"),
    "Invalid \\": Message("a backslash in a text must be written twice"),
    "Extra data": Message("something follows the end"),
}


def _members(**values: object) -> str:
    return ", ".join(f'"{key}": {json.dumps(value, ensure_ascii=False)}' for key, value in values.items())


def write(maze: Maze) -> bytes:
    version = VERSION if maze.has_terrain else 1
    lines = [_members(format="mazegui", version=version, walls="thin" if maze.thin else "block")]
    if maze.title:
        lines.append(_members(title=maze.title))
    if maze.notes:
        lines.append(_members(notes=maze.notes))
    lines.append(
        _members(start=maze.start, heading=str(maze.heading)) + f', "goals": [{_listed_goals(maze)}]'
    )
    head = "{\n" + "".join(f"  {line},\n" for line in lines) + '  "grid": [\n'
    letters = np.where(maze.grid, np.uint8(ord("#")), np.uint8(ord(".")))
    if maze.costs is not None:
        letters = np.where(maze.costs > 1, maze.costs + np.uint8(ord("0")), letters)
    rows = b",\n".join(b'    "' + row.tobytes() + b'"' for row in letters)
    # A lone surrogate cannot be UTF-8, but its backslash form is valid JSON.
    return head.encode(errors="backslashreplace") + rows + b"\n  ]\n}\n"


def _listed_goals(maze: Maze) -> str:
    """As `json.dumps` lists them, which for a million goals would hold up the window's thread."""
    rows, cols = maze.goal_table
    openings = np.array([f", [{row}, " for row in range(maze.rows)], bytes)
    closings = np.array([f"{col}]" for col in range(maze.cols)], bytes)
    letters = np.column_stack([openings.take(rows), closings.take(cols)]).ravel().view(np.uint8)
    letters = letters[letters != 0]  # numpy pads the shorter strings with zeros.
    return str(letters[len(", ") :].data, "ascii")


def claims(source: Source) -> bool:
    """A file that is damaged or cut short is claimed too, so that the damage is named."""
    if source.data.startswith(_AS_SAVED):
        return True
    head = source.text[:_HEAD]
    if _OPENING.match(head) or _FOR_LESSONS.match(head):
        return True
    return ('"grid"' in source.text or '"format"' in source.text) and bool(_SIGNATURE.search(source.text))


def read(source: Source) -> Reading:
    from mazegui.formats.source import DOS_END, line_at, skipped

    # JSON is Unicode. A guessed encoding could garble the title, and the next save would keep that.
    source.guess = None
    data = source.data.removesuffix(DOS_END)
    text = decode_as(data, json.detect_encoding(data))
    if not data.startswith(_AS_SAVED) and _FOR_LESSONS.match(text[:_HEAD]):
        raise MazeError(
            Message("This is a lesson or a hand-in, not a maze. Open it in the window, or mark it.")
        )
    start, end = text.find("{"), text.rfind("}") + 1
    if not 0 <= start < end or not text[:start].strip():
        return parse(text), []
    # Pasted with a title or a code fence round it.
    notes = [
        *enumerate(text[:start].split("\n", _MOST_NOTES), 1),
        *enumerate(text[end:].split("\n", _MOST_NOTES), line_at(text, end)),
    ]
    return parse("\n" * text.count("\n", 0, start) + text[start:end]), skipped(notes)


def parse(text: str) -> Maze:
    return from_object(parse_json(text))


def _cause(error: json.JSONDecodeError) -> Message:
    if not error.doc[error.pos :].strip():
        return Message("it is cut short")
    causes = (cause for opening, cause in _JSON_CAUSES.items() if error.msg.startswith(opening))
    return next(causes, Message("this is not JSON"))


def parse_json(text: str) -> object:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise MazeError(
            Message(
                "The file is damaged at line {line}, column {column}: {cause}.",
                line=error.lineno,
                column=error.colno,
                cause=_cause(error),
            )
        ) from None
    except (RecursionError, ValueError):
        raise MazeError(Message("The file is damaged: it nests too deeply or holds a huge number.")) from None


def from_object(document: object) -> Maze:
    if not isinstance(document, dict) or document.get("format") != "mazegui":
        raise wrong("format", '"mazegui"')
    check_version(document.get("version"), VERSION)
    walls = document.get("walls")
    if walls not in ("block", "thin"):
        raise wrong("walls", '"block" | "thin"')
    thin = walls == "thin"
    heading = document.get("heading", str(default_heading(thin)))
    if not isinstance(heading, str) or heading not in HEADING_BY_NAME:
        raise wrong("heading", '"north" | "east" | "south" | "west"')
    start = document.get("start")
    goals = document.get("goals", [])
    if not isinstance(goals, list):
        raise wrong("goals", "[[row, col], …]")
    grid, costs = _grid(document.get("grid"), thin, with_terrain=document["version"] > 1)
    return Maze(
        grid,
        thin,
        None if start is None else _cell(start, "start", "[row, col] | null"),
        HEADING_BY_NAME[heading],
        tuple(_cell(goal, "goals", "[[row, col], …]") for goal in goals),
        _text(document, "title"),
        _text(document, "notes"),
        costs,
    )


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """JSON would silently keep the last of two values."""
    fields: dict[str, object] = {}
    for key, value in pairs:
        if key in fields:
            raise MazeError(Message('The file is damaged: "{key}" appears twice.', key=key[:40]))
        fields[key] = value
    return fields


def wrong(key: str, shape: str) -> MazeError:
    return MazeError(Message('The file is damaged: "{key}" must look like {shape}.', key=key, shape=shape))


def check_version(version: object, newest: int) -> None:
    if type(version) is not int or version < 1:
        raise wrong("version", "1")
    if version > newest:
        raise MazeError(
            Message(
                "The file is version {version}, from a newer mazegui. This one reads version {known}: "
                "please update it.",
                version=version,
                known=newest,
            )
        )


def _cell(value: object, key: str, shape: str) -> Cell:
    if not (isinstance(value, list) and len(value) == 2 and all(type(number) is int for number in value)):
        raise wrong(key, shape)
    return value[0], value[1]


def _text(document: dict[str, object], key: str) -> str:
    value = document.get(key)
    if value is not None and not isinstance(value, str):
        raise wrong(key, '"…"')
    return value or ""


def _even_rows(rows: object, thin: bool) -> list[str]:
    if not (isinstance(rows, list) and rows and all(isinstance(row, str) for row in rows)):
        raise wrong("grid", '["#..#", …]')
    width = len(rows[0])
    stride = 2 if thin else 1
    check_size(len(rows) // stride, width // stride, thin)
    for number, row in enumerate(rows):
        if len(row) != width:
            raise MazeError(
                Message(
                    "Row {row} of the grid is {length} long, but row 0 is {width} long.",
                    row=number,
                    length=len(row),
                    width=width,
                )
            )
    return rows


def _grid(listed: object, thin: bool, with_terrain: bool) -> tuple[Grid, Costs | None]:
    rows = _even_rows(listed, thin)
    width = len(rows[0])
    letters = np.frombuffer("".join(rows).encode("ascii", "replace"), np.uint8).reshape(len(rows), width)
    grid: Grid = letters == ord("#")
    terrain = (letters >= ord("2")) & (letters <= ord("9")) & with_terrain
    if thin:  # Only rooms have a cost. Walls and posts lie in the even rows and columns.
        terrain[::2] = False
        terrain[:, ::2] = False
    strange = ~grid & ~terrain & (letters != ord("."))
    if strange.any():
        row_number, col = divmod(int(strange.argmax()), width)
        allowed = Message("Only # and . are allowed.")
        if with_terrain:
            allowed = Message("Only # and . are allowed, and 2 to 9 in a cell or a room.")
        found = Message(
            "The grid has {letter} at row {row}, column {col}.",
            letter=repr(rows[row_number][col]),
            row=row_number,
            col=col,
        )
        raise MazeError(sentences(found, allowed))
    if not with_terrain:
        return grid, None
    return grid, np.where(terrain, letters - np.uint8(ord("0")), np.uint8(1))
