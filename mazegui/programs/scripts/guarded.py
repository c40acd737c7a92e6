"""A script that changes no real file, even while it is watched."""

from mazegui.core.outcome import Ending
from mazegui.core.storage.board import Board
from mazegui.core.trace.recorder import Recorder
from mazegui.programs.scripts.script import Script


class GuardedScript(Script):
    """An answer to a task is one, so that a teacher's replay of it goes as its marking did."""

    def drive(self, board: Board, recorder: Recorder) -> Ending:
        from mazegui.programs.host import hosting  # Only the child needs it, and it would slow the start.

        host = hosting(recorder)
        host.files = host.files._replace(guarded=True)
        return super().drive(board, recorder)
