"""The words of Stanford's Karel. Each goal holds one beeper."""

import ast
import math
from collections import Counter

from mazegui.core.errors import MazeError
from mazegui.core.robot import body_of
from mazegui.i18n import Message
from mazegui.programs.python.dialects.dialect import Dialect, Stage, Word, colour_name

_HEADINGS = ("north", "east", "south", "west")
_COMMANDS = (
    "move put_beeper pick_beeper paint_corner corner_color_is run_karel_program "
    "front_is_clear front_is_blocked left_is_clear left_is_blocked right_is_clear right_is_blocked "
    "beepers_present no_beepers_present beepers_in_bag no_beepers_in_bag "
    "facing_north facing_east facing_south facing_west "
    "not_facing_north not_facing_east not_facing_south not_facing_west"
)
_COLOURS = "RED BLACK CYAN DARK_GRAY GRAY GREEN LIGHT_GRAY MAGENTA ORANGE PINK WHITE BLUE YELLOW"


class _Beepers:
    """Those on the corners, and those in the bag. Outside Karel's own worlds the bag never runs out."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._robot = stage.robot
        self._on_corners = Counter(self._robot.goals)
        bag = body_of(self._robot).board.beeper_bag
        self._is_karel_world = bag is not None
        self._in_bag = math.inf if bag is None else bag

    def are_here(self) -> bool:
        return self._on_corners[self._robot.position] > 0

    def are_in_bag(self) -> bool:
        return self._in_bag > 0

    def put(self) -> None:
        if not self.are_in_bag():
            raise MazeError(
                Message("Karel's bag is empty. The BeeperBag line in the maze's notes says what it holds.")
            )
        self._add(1)

    def pick(self) -> None:
        if not self.are_here():
            here = self._robot.position
            raise MazeError(Message("There is no beeper to pick up at {cell}. Each goal has one.", cell=here))
        self._add(-1)

    def _add(self, count: int) -> None:
        here = self._robot.position
        self._on_corners[here] += count
        self._in_bag -= count
        self._robot.label(self._on_corners[here] or None)
        self._stage.remember()

    def why_unjudged(self) -> Message | None:
        """Karel's worlds state no task. Walking to a beeper is the only one that we can tell and check."""
        robot = self._robot
        if not self._is_karel_world or tuple(robot.goals) == (robot.position,):
            return None
        if self._on_corners == Counter(robot.goals) and not self._stage.has_paint:
            return None
        return Message(
            "The program ended at {cell}. It is not judged, since Karel's world does not say "
            "where its beepers or paint should end up.",
            cell=robot.position,
        )


def _words(stage: Stage) -> dict[str, object]:
    robot = stage.robot
    body = body_of(robot)
    body.wall_error = body.wall_error or MazeError  # Reeborg's is kept, if the script may be in either.
    beepers = _Beepers(stage)
    stage.why_unjudged = beepers.why_unjudged

    def facing(heading: str) -> Word:
        return lambda: str(robot.heading) == heading

    def opposite(condition: Word) -> Word:
        return lambda: not condition()

    conditions: list[tuple[str, str, Word]] = [
        ("front_is_clear", "front_is_blocked", robot.is_path_forward),
        ("left_is_clear", "left_is_blocked", robot.is_path_left),
        ("right_is_clear", "right_is_blocked", robot.is_path_right),
        ("beepers_present", "no_beepers_present", beepers.are_here),
        ("beepers_in_bag", "no_beepers_in_bag", beepers.are_in_bag),
        *((f"facing_{heading}", f"not_facing_{heading}", facing(heading)) for heading in _HEADINGS),
    ]
    words: dict[str, Word] = {
        "move": robot.move_forward,
        "turn_left": robot.turn_left,
        "put_beeper": lambda: beepers.put(),
        "pick_beeper": lambda: beepers.pick(),
        "paint_corner": stage.paint,
        "corner_color_is": lambda color: colour_name(stage.paint_here()) == colour_name(color),
    }
    for yes, no, condition in conditions:
        words[yes] = condition
        words[no] = opposite(condition)
    main = _Main(stage)
    stage.start = main.start
    return {
        **stage.trusted(words),
        **{name: name.replace("_", " ").title() for name in _COLOURS.split()},
        "BLANK": "",
        "run_karel_program": main.run_karel_program,
        "random": _chance,
    }


def _chance(probability: float = 0.5) -> bool:
    from random import random  # Importing it would slow the start of every child process.

    return random() < probability


class _Main:
    """Sees that `main` runs once, whether the script calls it, calls `run_karel_program`, or does neither."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._called = False

    def run_karel_program(self, world_file: str = "") -> None:
        if world_file:
            self._stage.skip_world(world_file)
        defined_later = any(getattr(node, "name", "") == "main" for node in self._stage.tree.body)
        if not self.start() and not defined_later:
            raise MazeError(Message("A Karel program needs a function called main."))

    def start(self) -> bool:
        main = self._stage.script.get("main")
        if callable(main) and not self._called:
            self._called = True
            if not _calls_main(self._stage.tree):
                main()
        return self._called


def _calls_main(tree: ast.Module) -> bool:
    """Do the script's outermost lines lead to `main`, directly or through its other functions?"""
    functions = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}
    waiting: list[ast.stmt] = [node for node in tree.body if not isinstance(node, ast.FunctionDef)]
    while waiting:
        for node in ast.walk(waiting.pop()):
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
                if node.id == "main":
                    return True
                if node.id in functions:
                    waiting.append(functions.pop(node.id))
    return False


DIALECT = Dialect(
    ("stanfordkarel", "stanfordkarel.stanfordkarel", "karel.stanfordkarel"),
    frozenset(_COMMANDS.split()),
    _words,
)
