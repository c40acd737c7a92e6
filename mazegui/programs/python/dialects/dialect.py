"""What a dialect is, and the parts that its words are made from."""

import ast
import math
import sys
from collections.abc import Callable, Mapping
from functools import lru_cache
from types import FunctionType, MethodType
from typing import Any, NamedTuple, NoReturn

from mazegui.core.driving.navigating import ending_on_return
from mazegui.core.geometry import Cell
from mazegui.core.outcome import Ending, Outcome
from mazegui.core.robot import Robot, body_of
from mazegui.core.trace.colours import COLOURS
from mazegui.i18n import Message, sentences

Word = Callable[..., object]

# Our colours for those of Karel's that we lack. They are chosen to stay apart from Karel's others.
_STAND_INS = {"light grey": "grey", "magenta": "dark violet", "purple": "dark violet", "pink": "red"}


class Stage:
    """What the words of one run act on. `script` holds the script's global variables."""

    def __init__(self, robot: Robot, tree: ast.Module, script: dict[str, Any]) -> None:
        self.robot = robot
        self.tree = tree
        self.script = script
        self._body = body_of(robot)
        # Called after the script's last line. True if the script has been started in its dialect's way.
        self.start: Callable[[], bool] = lambda: False
        # Called when the script has ended. It gives the reason, if where the robot stands cannot judge it.
        self.why_unjudged: Callable[[], Message | None] = lambda: None
        self._paint: dict[Cell, object] = {}  # Each colour is kept as the script named it.

    def trusted(self, words: Mapping[str, Word]) -> dict[str, Word]:
        """Make methods of the robot, which a proof of an endless loop trusts.

        So an answer may depend only on the robot's pose, and on what is announced with `remember`.
        """
        return {name: self._method(name, word) for name, word in words.items()}

    def _method(self, name: str, word: Word) -> Word:
        if isinstance(word, MethodType) and word.__self__ is self.robot:
            return word
        if isinstance(word, FunctionType):
            word.__qualname__ = name  # Python's message about wrong arguments shows this.
        return MethodType(lambda _robot, *args, **options: word(*args, **options), self.robot)

    def remember(self) -> None:
        """Announce that a word may now answer differently in a pose that the robot has had before."""
        self._body.memory += 1

    def remark(self, message: Message) -> None:
        self._body.recorder.remark(message)

    def ending(self) -> Ending:
        """The ending of a script that has run to its end."""
        reason = self.why_unjudged()
        if reason:
            return Ending(Outcome.FINISHED, reason)
        ending = ending_on_return(self.robot)
        return self.with_goal_passed(ending) if ending.outcome is Outcome.STOPPED else ending

    def with_goal_passed(self, failure: Ending) -> Ending:
        """Say why it has failed although the robot was on a goal, if it was."""
        if not self._body.has_been_on_a_goal():
            return failure
        reason = Message("The robot had been on a goal, but the program must also end there.")
        return failure._replace(message=sentences(failure.message, reason))

    def end(self) -> NoReturn:
        """End the run as if the script had no more lines."""
        ending = self.ending()
        is_to_blame = ending.outcome not in (Outcome.REACHED, Outcome.FINISHED)
        self._body.recorder.halt(ending._replace(line=self._line()) if is_to_blame else ending)

    def refuse(self, command: str, reason: Message) -> NoReturn:
        """End the run. A script that caught an exception here would go on as if the command had worked."""
        message = Message("{command} has no meaning here: {reason}", command=command, reason=reason)
        self._body.recorder.halt(Ending(Outcome.ERROR, message, self._line()))

    def meaningless(self, names: str, reason: Message) -> dict[str, Word]:
        """Words that end the run with this reason. Spaces separate their names."""

        def refusal(name: str) -> Word:
            return lambda *args, **options: self.refuse(f"{name}()", reason)

        return {name: refusal(name) for name in names.split()}

    def _line(self) -> int | None:
        frame = self._body.recorder.program_frame(sys._getframe())
        return frame.f_lineno if frame else None

    def skip_world(self, world: object) -> None:
        self.remark(Message("The world {name} is not loaded: the robot runs in this maze.", name=repr(world)))

    def paint(self, color: object) -> None:
        name = colour_name(color)
        self.robot.colour(_drawn_as(name) if name else None)
        paint = color if name else None
        if paint != self.paint_here():
            self._paint[self.robot.position] = paint
            self.remember()

    def paint_here(self) -> object:
        return self._paint.get(self.robot.position)

    @property
    def has_paint(self) -> bool:
        return any(self._paint.values())


class Dialect(NamedTuple):
    """A script is written in it if it imports one of the `modules`, or uses one of the `commands`."""

    modules: tuple[str, ...]
    commands: frozenset[str]
    # It makes the commands for one run, and also the names that are too common to tell the dialect by.
    words: Callable[[Stage], Mapping[str, object]]


def colour_name(colour: object) -> str | None:
    """One spelling for each colour, and None for no paint."""
    name = str(colour or "").lower().replace("_", " ").replace("gray", "grey")
    return None if name in ("", "blank", "transparent") else name


@lru_cache(maxsize=256)
def _drawn_as(name: str) -> str:
    """The nearest of our colours to any that a web page can have. Any other name is left as it is."""
    if name in COLOURS or name in _STAND_INS:
        return _STAND_INS.get(name, name)
    from PIL.ImageColor import getrgb  # Importing it would slow the start of every child process.

    try:
        wanted = getrgb(name.replace(" ", ""))[:3]
    except ValueError:
        return name
    return min(COLOURS, key=lambda ours: math.dist(wanted, COLOURS[ours].to_bytes(3, "big")))


def harmless(names: str) -> dict[str, Word]:
    """Words for speed, sound and looks, which do nothing."""
    return {name: lambda *args, **options: None for name in names.split()}
