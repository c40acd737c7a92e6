"""A user's Python script, as a program."""

from mazegui.core.outcome import Ending
from mazegui.core.storage.board import Board
from mazegui.core.trace.recorder import Recorder
from mazegui.programs.python.outline import UNREADABLE, Outline
from mazegui.programs.python.program import PythonProgram

_CELLS_A_SECOND = 100_000  # A plain search in Python surely examines this many.


class Script(PythonProgram):
    """It is given our maze. It drives the robot, or has a `solve` whose search is watched and then walked."""

    def __init__(self, source: str, name: str = "script.py", path: str | None = None) -> None:
        super().__init__(source, name, path)

    @property
    def needs_goal(self) -> bool:
        """Many of Karel's and Reeborg's worlds have no goal, and their programs run in them all the same."""
        try:
            outline = Outline(self.source)
        except UNREADABLE:
            return True
        return outline.stops_at_goal or not outline.uses_dialect

    def _execute(self, outline: Outline, board: Board, recorder: Recorder) -> Ending:
        # Only the child needs these modules, and each would slow the start of a child that does not.
        from mazegui.programs.host import hosting

        # It may search the whole maze before its first step.
        seconds_to_search = board.rows * board.cols // _CELLS_A_SECOND
        patience = self._patience._replace(computing=self._patience.computing + seconds_to_search)
        if outline.solve:
            from mazegui.programs.watching.execution import solve

            return solve(outline, self.path, patience, board, hosting(recorder))
        from mazegui.programs.scripts.execution import execute

        return execute(outline, self.path, patience, board, hosting(recorder))
