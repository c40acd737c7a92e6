"""Runs a script that drives our robot, in the host process."""

import builtins
from types import FrameType

from mazegui.core.driving.body import Body
from mazegui.core.driving.navigating import call
from mazegui.core.map import Map
from mazegui.core.outcome import REACHED, Ending, Outcome
from mazegui.core.robot import Robot
from mazegui.core.storage.board import Board
from mazegui.core.trace.loops import Loop, add_loop_calls, bind, no_new_threads
from mazegui.i18n import Message, sentences
from mazegui.programs.host import HostRecorder
from mazegui.programs.python.commands import BASIC, bare_names
from mazegui.programs.python.console import unbuffer
from mazegui.programs.python.dialects import Stage, teach
from mazegui.programs.python.errors import explain
from mazegui.programs.python.outline import UNREADABLE, Outline
from mazegui.programs.python.takeover import Takeover, new_module

_MOST_HINTS = 10
_WATCH_IT = Message("To see it search its own maze, use mazegui watch.")


def execute(
    outline: Outline, path: str | None, patience: tuple[float, float], board: Board, recorder: HostRecorder
) -> Ending:
    filename = outline.filename
    try:
        loops = add_loop_calls(outline.tree)
        code = compile(outline.tree, filename, "exec", dont_inherit=True)
    except UNREADABLE as error:
        return explain(error, filename)._replace(started=False)
    if line := outline.own_robot_line:
        message = Message(
            "This program defines its own move_forward, so it never drives the robot in this maze."
        )
        return Ending(Outcome.STOPPED, sentences(message, _WATCH_IT), line, started=False)
    uncalled = outline.uncalled_commands[:_MOST_HINTS]
    for name in uncalled:
        recorder.remark(
            Message("Line {line}: {name} needs brackets: {name}().", line=name.lineno, name=name.id)
        )
    body = Body(board, recorder, outline.stops_at_goal)
    robot = Robot(body)
    module = vars(new_module("__main__" if outline.is_main else "__script__", filename, path))
    names = bare_names(robot, Map(robot))
    vars(builtins).update(names)  # for the modules beside the script
    module.update((name, names[name]) for name in BASIC)  # where they are found quickest
    stage = Stage(robot, outline.tree, module)
    teach(outline.dialects, stage)
    # A signal handler, like a thread, could change the state at any moment.
    alone = (lambda: False) if outline.imports("signal") else no_new_threads()
    code = bind(code, {key: Loop(text, body, alone) for key, text in loops.items()})

    takeover = Takeover(recorder, outline, module, patience)

    def stepped(frame: FrameType | None) -> int:
        unbuffer()
        return takeover.inspector.tick(recorder.steps, frame)

    def judged_where_it_stands(ending: Ending) -> Ending:
        exited_normally = ending.outcome is Outcome.STOPPED
        return stage.ending() if exited_normally else stage.with_goal_passed(ending)

    recorder.at_a_step = stepped
    if not outline.stops_at_goal:
        takeover.judge_exit = judged_where_it_stands
    if uncalled:
        takeover.slip = uncalled[0].lineno, Message("{name} needs brackets: {name}().", name=uncalled[0].id)
    if outline.is_ordinary:
        takeover.input_hint = _WATCH_IT
    try:
        takeover.inspector.tick(0, None)
        exec(code, module)
        # Call the script's `navigate`, unless it has done so itself.
        started = recorder.steps or (takeover.lines_printed and outline.hands_on_our_robot)
        navigate = None if stage.start() else module.get("navigate")
        called = started and outline.navigate_calls
        if callable(navigate) and not called and (walked := call(navigate, robot)):
            return walked
    except BaseException as error:
        takeover.failed(error)
        ending = explain(error, filename)
        if not outline.stops_at_goal:
            return judged_where_it_stands(ending)
        if outline.is_ordinary and not recorder.steps:
            return ending._replace(message=sentences(ending.message, _WATCH_IT))
        if recorder.verdict is not REACHED:
            return ending
        reached = sentences(ending.message, Message("It had reached the goal."))
        return REACHED if isinstance(error, SystemExit) else ending._replace(message=reached)
    finally:
        unbuffer()
    ending = stage.ending()
    if ending.outcome is Outcome.STOPPED and not recorder.steps:
        hint = _WATCH_IT if outline.is_ordinary else Message("It never told the robot to move or turn.")
        return ending._replace(message=sentences(ending.message, hint))
    return ending
