"""Runs a script that drives our robot, in the host process."""

import builtins
from types import CodeType, FrameType

from mazegui.core.driving.body import Body
from mazegui.core.driving.navigating import call
from mazegui.core.map import Map
from mazegui.core.outcome import REACHED, Ending, Outcome
from mazegui.core.robot import Robot, body_of
from mazegui.core.storage.board import Board
from mazegui.core.trace.loops import Loop, add_loop_calls, bind, no_new_threads
from mazegui.i18n import Message, sentences
from mazegui.programs.host import HostRecorder
from mazegui.programs.python.commands import BASIC, NAMES
from mazegui.programs.python.console import unbuffer
from mazegui.programs.python.dialects import Stage, teach
from mazegui.programs.python.errors import explain, never_started
from mazegui.programs.python.outline import UNREADABLE, Outline
from mazegui.programs.python.program import Patience
from mazegui.programs.python.takeover import Takeover, new_module

_MOST_HINTS = 10  # More remarks about missing brackets would bury the log.
_WATCH_IT = Message("To see it search its own maze, use mazegui watch.")
_NEVER_MOVED = Message("It never told the robot to move or turn.")


def bare_names(robot: Robot, maze: Map) -> dict[str, object]:
    """What a script can use with no import. Most are the robot's own methods, so a call costs no more."""
    return {name: getattr(robot, name) for name in (*NAMES, "color")} | {
        "position": lambda: robot.position,
        "heading": lambda: str(robot.heading),
        "goals": lambda: robot.goals,
        # These are for a script that calls its own `navigate`.
        "robot": robot,
        "maze": maze,
    }


def execute(
    outline: Outline, path: str | None, patience: Patience, board: Board, recorder: HostRecorder
) -> Ending:
    """Compile the script, give it a robot and this process, and run it to its end."""
    try:
        loops = add_loop_calls(outline.tree)
        code = compile(outline.tree, outline.filename, "exec", dont_inherit=True)
    except UNREADABLE as error:
        return never_started(error, outline.filename)
    if outline.own_robot_line:
        message = Message(
            "This program defines its own move_forward, so it never drives the robot in this maze."
        )
        return Ending(Outcome.STOPPED, sentences(message, _WATCH_IT), outline.own_robot_line, started=False)
    slip = _remark_on_missing_brackets(outline, recorder)
    stage = _set_stage(outline, path, board, recorder)
    # A signal handler, like a thread, could change the state at any moment.
    alone = (lambda: False) if outline.imports("signal") else no_new_threads()
    code = bind(code, {key: Loop(text, body_of(stage.robot), alone) for key, text in loops.items()})
    takeover = Takeover(recorder, outline, stage.script, patience)
    takeover.slip = slip
    return _ScriptRun(outline, stage, takeover, recorder).run(code)


def _remark_on_missing_brackets(outline: Outline, recorder: HostRecorder) -> tuple[int, Message] | None:
    """Returns the first such slip with its line, since it is the likely cause of any failure."""
    uncalled = outline.uncalled_commands[:_MOST_HINTS]
    for name in uncalled:
        recorder.remark(
            Message("Line {line}: {name} needs brackets: {name}().", line=name.lineno, name=name.id)
        )
    if not uncalled:
        return None
    first = uncalled[0]
    return first.lineno, Message("{name} needs brackets: {name}().", name=first.id)


def _set_stage(outline: Outline, path: str | None, board: Board, recorder: HostRecorder) -> Stage:
    """Make the robot and the script's module, and define our commands and those of its dialects."""
    robot = Robot(Body(board, recorder, outline.stops_at_goal))
    module = vars(new_module("__main__" if outline.is_main else "__script__", outline.filename, path))
    names = bare_names(robot, Map(robot))
    vars(builtins).update(names)  # The modules beside the script can use built-ins too.
    module.update((name, names[name]) for name in BASIC)  # Python finds a global sooner than a built-in.
    stage = Stage(robot, outline.tree, module)
    teach(outline.dialects, stage)
    return stage


class _ScriptRun:
    """Runs the compiled script, and says how it ended."""

    def __init__(self, outline: Outline, stage: Stage, takeover: Takeover, recorder: HostRecorder) -> None:
        self._outline = outline
        self._stage = stage
        self._takeover = takeover
        self._recorder = recorder
        recorder.at_a_step = self._at_a_step
        if not outline.stops_at_goal:
            takeover.judge_exit = self._judged_where_it_stands
        if outline.is_ordinary:
            takeover.input_hint = _WATCH_IT

    def run(self, code: CodeType) -> Ending:
        try:
            self._takeover.inspector.tick(0, None)
            exec(code, self._stage.script)
            walked = self._call_navigate()
        except BaseException as error:
            self._takeover.failed(error)
            return self._ending_after(error)
        finally:
            unbuffer()
        return walked or self._ending_on_return()

    def _at_a_step(self, frame: FrameType | None) -> int:
        unbuffer()
        return self._takeover.inspector.tick(self._recorder.steps, frame)

    def _call_navigate(self) -> Ending | None:
        """Call the script's `navigate`, unless it has done so itself.

        If that returns a route, the route is walked and gives the ending.
        """
        outline = self._outline
        has_begun = self._recorder.steps or (self._takeover.lines_printed and outline.hands_on_our_robot)
        if self._stage.start():  # Its dialect has another way to start, such as Karel's `main`.
            return None
        navigate = self._stage.script.get("navigate")
        if not callable(navigate) or (has_begun and outline.navigate_calls):
            return None
        return call(navigate, self._stage.robot)

    def _judged_where_it_stands(self, ending: Ending) -> Ending:
        """The ending of a script whose robot does not stop at a goal, if it exits or fails."""
        exited_normally = ending.outcome is Outcome.STOPPED
        return self._stage.ending() if exited_normally else self._stage.with_goal_passed(ending)

    def _ending_after(self, error: BaseException) -> Ending:
        ending = explain(error, self._outline.filename)
        if not self._outline.stops_at_goal:
            return self._judged_where_it_stands(ending)
        if self._outline.is_ordinary and not self._recorder.steps:
            return ending._replace(message=sentences(ending.message, _WATCH_IT))
        if self._recorder.verdict is not REACHED:
            return ending
        if isinstance(error, SystemExit):
            return REACHED
        return ending._replace(message=sentences(ending.message, Message("It had reached the goal.")))

    def _ending_on_return(self) -> Ending:
        ending = self._stage.ending()
        if ending.outcome is not Outcome.STOPPED or self._recorder.steps:
            return ending
        hint = _WATCH_IT if self._outline.is_ordinary else _NEVER_MOVED
        return ending._replace(message=sentences(ending.message, hint))
