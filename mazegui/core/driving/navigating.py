"""Calls a `navigate` function with the arguments that it wants, and says how its run ended."""

from collections.abc import Callable
from functools import partial
from types import FunctionType
from typing import cast

from mazegui.core.driving.body import Body
from mazegui.core.map import Map
from mazegui.core.outcome import REACHED, Ending, Outcome
from mazegui.core.robot import Robot, body_of
from mazegui.core.trace.loops import with_loop_proofs
from mazegui.i18n import Message

Navigate = Callable[..., object]


def _wrapped_by(navigate: Navigate) -> Navigate | None:
    """The function that a partial or a decorator passes its arguments on to."""
    if isinstance(navigate, partial):
        return navigate.func
    attributes = getattr(navigate, "__dict__", {}).values()
    enclosed = [cell.cell_contents for cell in getattr(navigate, "__closure__", None) or ()]
    for held in (*attributes, *enclosed):
        if callable(held) and held is not navigate:
            return cast(Navigate, held)
    return None


def arguments_wanted(navigate: Navigate) -> int:
    """0 for none, 1 for the robot, or 2 for the robot and the map, which it gets only if it requires it."""
    import inspect  # It is slow to load, and most scripts have no `navigate` function.

    try:
        parameters = inspect.signature(navigate, follow_wrapped=False).parameters.values()
        positional = [each for each in parameters if each.kind <= each.POSITIONAL_OR_KEYWORD]
        required = sum(each.default is each.empty for each in positional)
        if required < 2 and any(each.kind is each.VAR_POSITIONAL for each in parameters):
            inner = _wrapped_by(navigate)
            return max(required, arguments_wanted(inner) if inner else 1)
    except (TypeError, ValueError):  # Python's own functions may have no signature.
        return 1
    return 2 if required >= 2 else min(len(positional), 1)


def call(navigate: Navigate, robot: Robot) -> Ending | None:
    """A function that sees the map may return a route. That is walked, and gives the ending."""
    wanted = arguments_wanted(navigate)
    if wanted == 0:
        navigate()
    elif wanted == 1:
        navigate(robot)
    else:
        # Importing it at the top would slow the start of every script, and few return a route.
        from mazegui.core.answers.route_walker import as_route, walk_answer

        route = as_route(navigate(robot, Map(robot)))
        has_moved = body_of(robot).moved_at > 0
        if route and robot.not_done() and not has_moved:
            return walk_answer(robot, route)
    return None


def drive_with(navigate: Navigate, body: Body, alone: Callable[[], bool] = lambda: True) -> Ending:
    """Let a function drive. `alone` says whether no other thread could be changing its state."""
    filename = _file_of(navigate)
    if filename is not None:
        body.recorder.follow(filename)
    if isinstance(navigate, FunctionType):
        navigate = with_loop_proofs(navigate, body, alone)
    robot = Robot(body)
    return call(navigate, robot) or ending_on_return(robot)


def _file_of(navigate: Navigate) -> str | None:
    """The file that holds the function inside a partial and any decorators."""
    function = navigate.func if isinstance(navigate, partial) else navigate
    while hasattr(function, "__wrapped__"):
        function = function.__wrapped__
    code = getattr(function, "__code__", None)
    return code.co_filename if code else None


def ending_on_return(robot: Robot) -> Ending:
    """The ending of a program that finished of its own accord."""
    if not robot.not_done():
        return REACHED
    if not robot.goals:
        message = Message(
            "The program ended at {cell}. There is no goal, so it is not judged.", cell=robot.position
        )
        return Ending(Outcome.FINISHED, message)
    if body_of(robot).has_ruled_out_every_way():
        return Ending(Outcome.NO_ROUTE, Message("Tried every way from the start."))
    message = Message("The program ended at {cell}, away from a goal.", cell=robot.position)
    return Ending(Outcome.STOPPED, message)
