"""Calls a `navigate` function with the arguments that it wants, and says how its run ended."""

from collections.abc import Callable
from functools import partial
from types import FunctionType

from mazegui.core.answers.route_walker import as_route, walk_answer
from mazegui.core.map import Map
from mazegui.core.outcome import REACHED, Ending, Outcome
from mazegui.core.robot import Robot
from mazegui.core.trace.loops import with_loop_proofs
from mazegui.i18n import Message

Navigate = Callable[..., object]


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
