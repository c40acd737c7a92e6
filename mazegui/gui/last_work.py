"""Brings back the maze and the script that were open when the window last closed.

Only what needed no saving comes back this way. Unsaved work is the journal's, and discarded work is gone.
"""

from contextlib import suppress
from pathlib import Path

from mazegui import examples, navigators
from mazegui.core.errors import MazeError
from mazegui.core.maze import Maze
from mazegui.core.program import OwnCode, Program
from mazegui.formats import native
from mazegui.formats.disk import read_bytes, write_bytes
from mazegui.gui.common.settings import Settings, folder
from mazegui.gui.documents.document import Origin, stamp_of
from mazegui.gui.documents.maze_document import MazeDocument
from mazegui.gui.importing.opener import Opener
from mazegui.gui.running.controller import Controller
from mazegui.gui.scripting.script_document import ScriptDocument
from mazegui.navigators import Navigator

# This admits a maze of 1001 by 1001 points. A larger copy would hold up closing and starting.
_MOST_POINTS = 1_100_000
_SCRIPT = "script"  # This stands for the user's script among the names of navigators.


def _name_to_store(program: Program) -> str:
    """A bot is not brought back, so it has no name here."""
    if isinstance(program, OwnCode):
        return _SCRIPT
    return program.name if isinstance(program, Navigator) else ""


class LastWork:
    def __init__(
        self,
        settings: Settings,
        mazes: MazeDocument,
        script: ScriptDocument,
        controller: Controller,
        opener: Opener,
    ) -> None:
        self._settings = settings
        self._mazes = mazes
        self._script = script
        self._controller = controller
        self._opener = opener
        self._copy = folder() / "last.maze"
        self._program_copy = folder() / "last_program.txt"

    def close(self) -> None:
        origin = self._mazes.origin
        self._settings.set(
            last_maze=str(origin.path or ""),
            last_maze_stamp=origin.stamp,
            last_maze_copied=self._copy_maze(origin),
            last_copied_program=self._copy_program(),
            last_navigator=_name_to_store(self._controller.program),
        )
        if self._script.program and (self._script.is_excerpt or not self._script.origin.imported):
            self._settings.set(last_script=str(self._script.origin.path or ""))

    def _copy_maze(self, origin: Origin) -> bool:
        """Keep a copy of a maze that cannot simply be opened again, and say whether one was kept.

        An example has no file, and an import may have needed the user's answers.
        """
        maze = origin.saved
        has_native_file = origin.path is not None and not origin.imported
        if has_native_file or not isinstance(maze, Maze):
            return False
        if maze.grid.size > _MOST_POINTS or maze == examples.first_example():
            return False
        try:
            self._copy.parent.mkdir(parents=True, exist_ok=True)
            write_bytes(self._copy, native.write(maze))
        except (OSError, MazeError):
            return False
        return True

    def _copy_program(self) -> str:
        """Keep a copy of a program that was pasted and is in use, and return its name if one was kept."""
        script = self._script
        text = script.origin.saved
        is_pasted = script.ordinary and script.origin.path is None
        if not (is_pasted and text and isinstance(text, str) and self._controller.program is script.program):
            return ""
        try:
            self._program_copy.parent.mkdir(parents=True, exist_ok=True)
            write_bytes(self._program_copy, text.encode(errors="replace"))
        except (OSError, MazeError):
            return ""
        return script.name

    def reopen(self) -> None:
        """No code is run. A file that has gone is passed over."""
        self._reopen_maze()
        navigator = self._settings.get("last_navigator", "")
        if navigator in navigators.NAVIGATORS:
            self._controller.set_program(navigators.NAVIGATORS[navigator])
        if not self._script.unsaved:
            with suppress(MazeError):
                self._reopen_script(as_navigator=navigator == _SCRIPT)

    def _reopen_script(self, as_navigator: bool) -> None:
        copied_name = self._settings.get("last_copied_program", "")
        path = self._file("last_script")
        if copied_name:
            self._script.new(read_bytes(self._program_copy).decode(errors="replace"), copied_name)
        elif path:
            self._script.reopen(path, as_navigator)

    def _file(self, key: str) -> Path | None:
        path = Path(self._settings.get(key, ""))
        return path if stamp_of(path) and path.is_file() else None

    def _reopen_maze(self) -> None:
        path = self._file("last_maze")
        stamp = self._settings.get("last_maze_stamp", "") or None
        if self._settings.get("last_maze_copied", False) and stamp == stamp_of(path):
            with suppress(MazeError):
                maze = native.parse(read_bytes(self._copy).decode(errors="replace"))
                self._mazes.load(maze, Origin(maze, path, stamp, imported=path is not None))
        elif path:
            self._opener.load_file(path, asked=False)
