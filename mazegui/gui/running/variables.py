"""Which variables go with the cursor, and what they are compared with."""

from contextlib import suppress
from typing import NamedTuple

from mazegui.core.errors import MazeError
from mazegui.core.trace.moments import Moment, StackCall
from mazegui.gui.running.controller import Controller
from mazegui.gui.running.live_run import LiveRun
from mazegui.programs.debugging.debugger import NotYet


class Variables(NamedTuple):
    """They depend on where the cursor is, and never on how it came there."""

    moment: Moment
    # This is the step before or, at a line, the line before. It is None where that is not known.
    before: Moment | None = None
    ended_calls: tuple[StackCall, ...] = ()  # These made the search, and are as they last were.


def variables_at_cursor(controller: Controller, *, fetch: bool) -> Variables | None:
    """With `fetch`, the program may be run again. If this raises `NotYet`, ask again after that run.

    The moment itself does not wait for the other parts, which may each need a run of their own.
    """
    live_run = controller.live_run
    if live_run is None:
        return None
    try:
        return _look_up(controller, live_run, fetch and controller.has_arrived)
    finally:
        controller.lines.second_runs.follow(live_run.debugger)


def _look_up(controller: Controller, live_run: LiveRun, fetch: bool) -> Variables | None:
    last = live_run.run.stretch.last_moment
    moment = controller.lines.moment
    if moment is None and controller.at_end:
        moment = last
    if moment is None:
        moment = live_run.debugger.at_step(controller.step, fetch=fetch)
    if moment is None:
        return None
    with suppress(NotYet, MazeError):
        return _with_other_parts(moment, controller, live_run, fetch)
    return Variables(moment)


def _with_other_parts(moment: Moment, controller: Controller, live_run: LiveRun, fetch: bool) -> Variables:
    debugger = live_run.debugger
    if controller.lines.moment:
        return Variables(moment, debugger.line_before(moment.when, fetch=fetch))
    # The robot may walk a route after the program has returned it.
    program_is_over = moment is live_run.run.stretch.last_moment or not moment.calls
    if program_is_over:
        return Variables(moment, ended_calls=debugger.ended_calls(moment, fetch=fetch))
    return Variables(moment, debugger.at_step(controller.step - 1, fetch=fetch))
