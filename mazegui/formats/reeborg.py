"""Worlds of Reeborg's World: JSON with `robots`, and with `walls` under keys such as "3,1".

Reeborg has renamed several keys over the years, and its own collection still has worlds with the old ones.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import islice, product
from typing import Any, NamedTuple

from mazegui.core.errors import MazeError
from mazegui.core.geometry import HEADING_BY_NAME, Heading
from mazegui.core.wording.describe import HEADING_WORDS
from mazegui.formats.base import Reading
from mazegui.formats.common.json_text import first_object
from mazegui.formats.common.parts import choose_part
from mazegui.formats.common.worlds import World, agree_to_leave_out
from mazegui.formats.source import Source
from mazegui.i18n import Message

Saved = dict[str, Any]  # a JSON object of the file. `read` reports a value of the wrong kind as damage.
Place = tuple[int, int]  # x and y, as Reeborg counts

_SIGNATURE = re.compile(
    r'"walls"\s*:\s*\{\s*"\d+, ?\d+"\s*:\s*\['
    r'|"robots"\s*:\s*\[\s*\{[^{}]{0,999}?(?:\{[^{}]{0,999}\}[^{}]{0,999}?)?"(?:_prev)?_?orientation"'
    r'|"(?:onload|small_tiles|blank_canvas|possible_(?:initial|final)_positions)"\s*:'
)
# Reeborg's own size, for a world that gives none.
_WIDTH = 14
_HEIGHT = 12
_HEADINGS = {0: Heading.EAST, 1: Heading.NORTH, 2: Heading.WEST, 3: Heading.SOUTH}
_RANDOM = -1  # the orientation of a robot that may face any way
_MOST_SETUPS = 1000  # Nobody would choose among more, and a small file could ask for millions.

_FATAL_TILES = {"water", "mud", "bricks", "fire"}
_BRIDGED_TILES = {"water", "mud"}
_SCENERY = re.compile(r"grass\w*|pale_grass|gravel|soil|ice")  # These only look different from floor.
_OBSTACLE_KEYS = ("obstacles", "solid_objects", "top_tiles")
_OBJECT_KEYS = ("objects", "pushables", "tokens", "shapes")
_POSITION_KEYS = ("position", "possible_final_positions", "possible_positions")

_CODE_KEYS = ("onload", "pre", "pre_code", "post", "post_code")
# A line of code that can change nothing but looks: a comment, or one such setting with a plain value.
_LOOKS_ONLY = re.compile(
    r"(?://|#).*|(?:RUR\.state\.visible_grid *= *\w+"
    r"|(?:RUR\.)?_?(?:set_model|set_trace_colou?r|set_trace_style|think|onload_set_programming_mode)_?"
    r"\([^()]*\))?;?"
)
# Code that only places the robot is not among these: the user can place the start.
_BUILDS = re.compile(
    r"(?:add|remove)_wall|create_maze|set_world_size|final_position|add_obstacle"
    r"""|\bWorld\(|["'](?:water|mud|bricks|fire)["']"""
)


class _WorldSetup(NamedTuple):
    """One of the ways in which Reeborg may set a world up."""

    start: Place | None
    heading: Heading
    goal: Place | None

    @property
    def label(self) -> Message:
        return Message(
            "Start {start} facing {heading}, goal {goal}",
            start=_written(self.start),
            heading=HEADING_WORDS[self.heading],
            goal=_written(self.goal),
        )


def _written(place: Place | None) -> str:
    return "x={} y={}".format(*place) if place else "–"


def claims(source: Source) -> bool:
    text = source.raw_text
    return bool(re.search(r"^\ufeff?\s?\{", text[:2000], re.M) and _SIGNATURE.search(text))


def _whole(value: object) -> int:
    """Reeborg saves some numbers as text."""
    return int(str(value).removesuffix(".0"))


def _place(pair: Iterable[object]) -> Place:
    x, y = pair.split(",") if isinstance(pair, str) else pair
    return _whole(x), _whole(y)


def _things(saved: Saved, *keys: str) -> Iterator[tuple[Place, str]]:
    """Each tile or obstacle. A square has one name, a list of names, or names with counts."""
    for key in keys:
        for square, names in (saved.get(key) or {}).items():
            for name in [names] if isinstance(names, str) else names:
                yield _place(square), name


def _hazards(saved: Saved) -> set[Place]:
    """The squares that end a program which enters them. Reeborg's sensors do not take them for walls."""
    obstacles = list(_things(saved, *_OBSTACLE_KEYS))
    bridges = {place for place, _ in _things(saved, "bridges", "bridge")}
    bridges |= {place for place, name in obstacles if name == "bridge"}
    hazards = {place for place, name in obstacles if name != "bridge"}
    for place, name in _things(saved, "tiles"):
        is_bridged = name in _BRIDGED_TILES and place in bridges
        if name in _FATAL_TILES and not is_bridged:
            hazards.add(place)
    return hazards


def _code(saved: Saved, key: str) -> str:
    """The lines of a world's own code that may do more than change its looks."""
    code = saved.get(key) or ""
    text = code if isinstance(code, str) else "\n".join(code)
    return "\n".join(line for line in text.splitlines() if not _LOOKS_ONLY.fullmatch(line.strip()))


def _is_built_by_code(saved: Saved) -> bool:
    before_the_program = _code(saved, "onload") + _code(saved, "pre") + _code(saved, "pre_code")
    is_empty = not (saved.get("walls") or saved.get("goal"))
    return bool(_BUILDS.search(before_the_program) or (is_empty and _code(saved, "onload")))


def _carries_objects(robot: Saved) -> bool:
    counts = [*(robot.get("objects") or {}).values(), robot.get("tokens")]
    return any(count not in (None, 0, "0") for count in counts)


def _has_tiles_of_its_own(saved: Saved) -> bool:
    names = {name for _, name in _things(saved, "tiles")}
    return not all(name in _FATAL_TILES or _SCENERY.fullmatch(name) for name in names)


def _asks_for_more_than_a_place(goal: Saved) -> bool:
    return any(wanted not in ({}, [], None) for key, wanted in goal.items() if key not in _POSITION_KEYS)


def _extras(saved: Saved, has_hazards: bool) -> list[Message]:
    """What the world has that a maze cannot hold."""
    robots = saved.get("robots") or []
    goal = saved.get("goal") or {}
    extras = []
    if has_hazards:
        extras.append(Message("The world has squares that stop the robot, such as water, mud or fences."))
    if _has_tiles_of_its_own(saved):
        extras.append(Message("The world has coloured squares, or tiles of its own."))
    if any(map(saved.get, _OBJECT_KEYS)) or any(map(_carries_objects, robots)):
        extras.append(Message("The world has objects to take, put or push."))
    if _asks_for_more_than_a_place(goal):
        extras.append(Message("The world's goal asks for objects, walls or a final heading."))
    if len(robots) > 1:
        extras.append(Message("The world has several robots."))
    if any(_code(saved, key) for key in _CODE_KEYS):
        extras.append(Message("The world has code that may change it or judge the program."))
    return extras


def _starts(robot: Saved) -> list[Place | None]:
    older = robot.get("start_positions") or []
    listed = robot.get("possible_initial_positions") or (older if len(older) > 1 else [])
    if listed:
        return list(dict.fromkeys(map(_place, listed)))
    return [_place((robot["x"], robot["y"])) if robot else None]


def _goals(goal: Saved) -> list[Place | None]:
    """With several possible positions, `position` is only left over from editing the world."""
    listed = goal.get("possible_final_positions") or goal.get("possible_positions") or []
    if "position" in goal and len(listed) < 2:
        return [_place((goal["position"]["x"], goal["position"]["y"]))]
    return list(dict.fromkeys(map(_place, listed))) or [None]


def _setups(saved: Saved) -> list[_WorldSetup]:
    robots = saved.get("robots") or [{}]
    turns = _whole(robots[0].get("orientation", robots[0].get("_orientation", 0)))
    headings = list(_HEADINGS.values()) if turns == _RANDOM else [_HEADINGS[turns]]
    every = product(_starts(robots[0]), headings, _goals(saved.get("goal") or {}))
    return [_WorldSetup(*each) for each in islice(every, _MOST_SETUPS)]


def _read(saved: Saved, source: Source) -> Reading:
    if _is_built_by_code(saved):
        raise MazeError(
            Message(
                "This Reeborg world is built by its own code, which only Reeborg's World can run. "
                "Draw it in Reeborg's world editor or here instead."
            )
        )
    world = World(_whole(saved.get("cols", _WIDTH)), _whole(saved.get("rows", _HEIGHT)))
    for place, side in _things(saved, "walls"):
        world.add_wall(*place, HEADING_BY_NAME[side.strip().lower()])
    setups = _setups(saved)
    hazards = _hazards(saved)

    left_out = agree_to_leave_out(_extras(saved, bool(hazards)), source.choices, bool(hazards))
    if source.choices.roles.others == "wall":
        for place in hazards:
            world.wall_off(*place)
    question = Message("Reeborg picks this world's start, heading or goal at random. Which should it be?")
    setup = setups[choose_part([each.label for each in setups], question, source)]

    start = world.room(*setup.start) if setup.start else None
    goals = [world.room(*setup.goal)] if setup.goal else []
    maze, warnings = world.maze(start, setup.heading, goals)
    if any(_SCENERY.fullmatch(name) for _, name in _things(saved, "tiles")):
        warnings.append(Message("Scenery that the robot walks over, such as grass, is shown as plain floor."))
    return maze, left_out + warnings


def read(source: Source) -> Reading:
    source.survey.text = None  # No choice of lines or symbols would change the reading.
    try:
        return _read(first_object(source.raw_text), source)
    except (AttributeError, LookupError, TypeError, ValueError):
        raise MazeError(Message("This Reeborg world has a damaged size, wall, robot or goal.")) from None
