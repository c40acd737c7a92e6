"""Whatever can drive a robot."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from types import FunctionType
from typing import TYPE_CHECKING, Any

from mazegui.core.answers.route_walker import as_route, walk_answer
from mazegui.core.map import Map
from mazegui.core.outcome import REACHED, Ending, Halt, Outcome
from mazegui.core.robot import Robot
from mazegui.core.storage.board import Board
from mazegui.core.trace.loops import with_loop_proofs
from mazegui.core.trace.recorder import Recorder
from mazegui.i18n import Message

if TYPE_CHECKING:
    from mazegui.core.run import Run

Navigate = Callable[..., object]


class Program(ABC):
    """It says for itself what the window must know, so that nothing asks which class it is."""

    name: str  # for the command line and for results; never translated
    title: Message
    path: str | None = None  # of the user's own file
    isolated = False  # it must never run in the caller's process
    drives_robot = True
    brings_maze = False  # it has a maze of its own, which its run finds, and ignores the one that it is given
    built_in = False
    editable = False  # its source is the user's own, and belongs in the editor
    micromouse = False  # it assumes a contest maze, gets a score and has a reset button
    slowness = 1.0  # how many times the usual time limit it may have, in a batch of runs
    paints: tuple[tuple[str, Message], ...] = ()  # the colours that it uses, and what they mean

    @property
    def source(self) -> str:
        """The text that step lines refer to."""
        return ""

    @property
    def listing(self) -> str:
        """What to show of it beside the maze."""
        return self.source

    @property
    def explanation(self) -> Message | None:
        """How it works, to stand above its listing."""
        return None

    @property
    def description(self) -> Message:
        """What it knows, and what it guarantees."""
        return Message("Your own program.")

    @property
    def files(self) -> list[str]:
        """The paths that may be the user's own files, which no output must replace."""
        return [self.path] if self.path else []

    @property
    def sees_map(self) -> bool:
        return False

    @property
    def needs_goal(self) -> bool:
        """False if it can also run in a maze with no goal."""
        return True

    @property
    def build_folder(self) -> str | None:
        """Where each run begins by building it, if it needs that."""
        return None

    def already_built(self) -> Program:
        """The same program, but with no build before its run."""
        return self

    def until_goal(self) -> Program:
        """The same program, but ending when it first reaches a goal."""
        return self

    def with_reset(self, step: int) -> Program:
        """The same program, with its reset button pressed at this step too, if it has one."""
        return self

    def with_every_reset(self) -> Program:
        """The same program, with its reset button pressed whenever it waits for that."""
        return self

    def running_on(self) -> Program:
        """The same program, but not ended for seeming to repeat itself."""
        return self

    def ending_if_stopped(self, run: Run, ending: Ending) -> Ending:
        """The ending of its run, if that is cut short from outside."""
        return ending

    def summary_of(self, run: Run) -> dict[str, Any]:
        """What it adds to the JSON of its run."""
        return {}

    def author_of(self, first_part: bool) -> Program:
        """The program that made the steps before, or after, a handover."""
        return self

    @abstractmethod
    def drive(self, board: Board, recorder: Recorder) -> Ending:
        """Run to the end, which is either returned or raised as `Halt`."""

    def run(self, board: Board, recorder: Recorder) -> Ending:
        try:
            return self.drive(board, recorder)
        except Halt as halt:
            return halt.ending
        finally:
            recorder.forget_code()
            recorder.flush()


def _wrapped_by(navigate: Navigate) -> Navigate | None:
    """What a partial or a decorator passes its arguments on to."""
    if isinstance(navigate, partial):
        return navigate.func
    cells = getattr(navigate, "__closure__", None) or ()
    held = (*getattr(navigate, "__dict__", {}).values(), *(cell.cell_contents for cell in cells))
    return next((each for each in held if callable(each) and each is not navigate), None)


def arguments_wanted(navigate: Navigate) -> int:
    """None, the robot, or the robot and the map. It gets the map only if it requires a second argument."""
    import inspect

    try:
        parameters = inspect.signature(navigate, follow_wrapped=False).parameters.values()
        positional = [each for each in parameters if each.kind <= each.POSITIONAL_OR_KEYWORD]
        required = sum(each.default is each.empty for each in positional)
        if required < 2 and any(each.kind is each.VAR_POSITIONAL for each in parameters):
            inner = _wrapped_by(navigate)
            return max(required, arguments_wanted(inner) if inner else 1)
    except (TypeError, ValueError):  # Python's own functions may have no signature
        return 1
    return 2 if required >= 2 else min(len(positional), 1)


def call(navigate: Navigate, robot: Robot) -> Ending | None:
    """A function that sees the map may return a route. That is walked, and gives the ending."""
    if (wanted := arguments_wanted(navigate)) < 2:
        navigate(*[robot][:wanted])
        return None
    route = as_route(navigate(robot, Map(robot._board, robot._recorder, robot)))
    return walk_answer(robot, route) if route and robot.not_done() and not robot._moved_at else None


def drive_with(navigate: Navigate, robot: Robot, alone: Callable[[], bool] = lambda: True) -> Ending:
    """Let a function drive. `alone` says whether no other thread could be changing its state."""
    own = navigate.func if isinstance(navigate, partial) else navigate
    while hasattr(own, "__wrapped__"):
        own = own.__wrapped__
    if code := getattr(own, "__code__", None):
        robot._recorder.follow(code.co_filename)
    proven = with_loop_proofs(navigate, robot, alone) if isinstance(navigate, FunctionType) else navigate
    return call(proven, robot) or ending_on_return(robot)


def ending_on_return(robot: Robot) -> Ending:
    """The ending of a program that finished of its own accord."""
    if not robot.not_done():
        return REACHED
    if not robot.goals:
        message = Message(
            "The program ended at {cell}. There is no goal, so it is not judged.", cell=robot.position
        )
        return Ending(Outcome.FINISHED, message)
    if robot._ruled_out_every_way():
        return Ending(Outcome.NO_ROUTE, Message("Tried every way from the start."))
    message = Message("The program ended at {cell}, away from a goal.", cell=robot.position)
    return Ending(Outcome.STOPPED, message)
