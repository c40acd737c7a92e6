"""Records a whole run and returns it."""

from __future__ import annotations

from collections.abc import Callable

from mazegui import navigators
from mazegui.core.board import Board
from mazegui.core.limits import step_limit
from mazegui.core.maze import Maze
from mazegui.core.outcome import Ending
from mazegui.core.program import Navigate, Program, call, ending_on_return
from mazegui.core.recorder import Recorder
from mazegui.core.robot import Robot
from mazegui.core.run import Run
from mazegui.i18n import verbatim
from mazegui.programs.recording import Recording


class Function(Program):
    """A caller's own `navigate(robot)`. It runs in the caller's process, and its errors are raised."""

    def __init__(self, navigate: Navigate) -> None:
        self._navigate = navigate
        self.name = getattr(navigate, "__name__", "function")
        self.title = verbatim(self.name)

    def drive(self, board: Board, recorder: Recorder) -> Ending:
        if code := getattr(self._navigate, "__code__", None):
            recorder.follow(code.co_filename)
        robot = Robot(board, recorder)
        call(self._navigate, robot, board, recorder)
        return ending_on_return(robot)


def as_program(navigator: str | Program | Callable[..., object]) -> Program:
    if isinstance(navigator, str):
        return navigators.find(navigator)
    return navigator if isinstance(navigator, Program) else Function(navigator)


def record(maze: Maze, program: Program, max_steps: int | None = None) -> Run:
    if program.isolated:
        return Recording(maze, program, max_steps).wait()
    run = Run(maze, program)
    run.finish(program.run(maze.board(), Recorder(run.add, step_limit(maze.rows * maze.cols, max_steps))))
    return run
