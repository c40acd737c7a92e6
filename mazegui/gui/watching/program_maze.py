"""Shows a watched program's own maze, and turns drawing on it into edits of the program."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QTextDocument

from mazegui import examples, navigators
from mazegui.core.errors import MazeError
from mazegui.core.findings import Findings, Guesses, Rightness
from mazegui.core.geometry import Heading
from mazegui.core.maze import Maze
from mazegui.core.program import BringsMaze, Program
from mazegui.core.routes import route_is_known, shortest_moves
from mazegui.gui.common.banner import Notice, Notify
from mazegui.gui.documents.document import Origin
from mazegui.gui.documents.maze_document import MazeDocument
from mazegui.gui.running.controller import Controller
from mazegui.gui.scripting.script_document import ScriptDocument
from mazegui.gui.scripting.watch_setup import is_another_program
from mazegui.i18n import Message
from mazegui.navigators import Navigator

if TYPE_CHECKING:
    from mazegui.programs.watching.editing import WrittenMaze

TAKE_MAZE = Message("Take just its maze")
_NEEDS_A_RUN = Message("Press Play first, so that the run can show which text is the program's maze.")
_UNREADABLE = Message("This maze cannot be drawn on until the program's syntax error is mended.")


class ProgramMaze(QObject):
    """The user's own maze waits behind it, and comes back with another navigator."""

    changed = Signal()

    def __init__(
        self, notify: Notify, mazes: MazeDocument, script: ScriptDocument, controller: Controller
    ) -> None:
        super().__init__(script)
        self._notify = notify
        self._mazes = mazes
        self._controller = controller
        self.document = script
        self.maze: Maze | None = None
        self.findings: Findings | None = None  # These are from the latest run, and outlast edits.
        self._found_in: Program | None = None  # Every edit makes another program.
        self._written: WrittenMaze | None = None
        self._refusal = _NEEDS_A_RUN  # This says why there is no `_written`.
        self._origin: Origin | None = None
        self._source: str | None = None  # `_written` was read from this text.
        controller.program_changed.connect(self._follow_program)
        controller.found.connect(self._take_findings)
        controller.moved.connect(self._drop_earlier_findings)
        mazes.reclaimed.connect(self._choose_default_navigator)
        for signal in (script.status_changed, self.history.undoAvailable, self.history.redoAvailable):
            signal.connect(self._pass_on_status)

    @property
    def history(self) -> QTextDocument:
        return self.document.editor.document()

    @property
    def hint(self) -> Message:
        if self._written:
            return Message(
                "Press Play to watch your program. Draw on its maze, and the code changes to match."
            )
        if self.maze and not self._fresh_findings:
            return Message("Press Play to watch your program. Its maze may have changed since the last run.")
        if self.maze:
            return Message("Press Play to watch your program.")
        return Message("Press Play to watch your program. Its own maze will appear here.")

    @property
    def _fresh_findings(self) -> Findings | None:
        """The findings, unless the program has been changed since."""
        return self.findings if self._found_in is self._controller.program else None

    @property
    def walls_are_known(self) -> bool:
        if self.findings:
            return self.findings.walls_are_known
        return self.maze is not None

    @property
    def follows_our_rules(self) -> bool:
        found = self._fresh_findings
        if not (found and self.maze and route_is_known(self.maze)):
            return False
        has_our_moves = found.walls_are_known and found.directions == len(Heading) and not found.costs
        # With rules of its own, such as keys, a program has no shortest route and is never judged right.
        has_no_other_rules = found.shortest_moves is not None or found.verdict is Rightness.RIGHT
        return has_our_moves and has_no_other_rules and found.shortest_moves == shortest_moves(self.maze)

    @property
    def route_in_words(self) -> Message | None:
        found = self._fresh_findings
        if found and found.shortest_moves is not None:
            return Message("shortest route {moves:,}", moves=found.shortest_moves)
        if self.follows_our_rules and self.maze and self.maze.has_markers:
            return Message("no route")
        return None

    def _pass_on_status(self) -> None:
        if self._mazes.lender:
            self._mazes.status_changed.emit()

    def _follow_program(self) -> None:
        program = self._controller.program
        if self._origin is not self.document.origin:
            self._origin = self.document.origin
            self._forget()
        if isinstance(program, BringsMaze):
            self._read(program.source)
            self._mazes.borrow(self.maze or self._mazes.content, self)
        elif self._mazes.lender:
            self._mazes.give_back()
            if isinstance(program, Navigator) and self.maze:
                self._carry_over(self.maze)
        self.changed.emit()

    def _forget(self) -> None:
        self.maze = None
        self.findings = None
        self._written = None
        self._source = None

    def _carry_over(self, maze: Maze) -> None:
        """A built-in goes on with the program's maze, unless the user had one of their own open."""
        mazes = self._mazes
        if maze.has_markers and not mazes.origin.path and mazes.content == examples.first_example():
            if maze != mazes.content:
                mazes.edit(maze, Origin(maze))
        else:
            self._notify(
                Notice(
                    "hint", Message("Your own maze is back."), Message("Use the program's maze"), self.take
                )
            )

    def _read(self, source: str) -> None:
        from mazegui.programs.watching import (
            editing,  # Loading its readers would slow the window's start.
            is_ordinary,
        )
        from mazegui.programs.watching.compiled.languages import language_of

        is_readable = language_of(source) or is_ordinary(source) is not None
        if source == self._source or not is_readable:
            return
        if self._source and is_another_program(self._source, source):
            self._forget()
        self._source = source
        self._refusal = _NEEDS_A_RUN
        before = self._written
        reread = editing.read(source, before.notation) if before else None
        if before and reread and reread.surroundings == before.surroundings:
            self._written = reread
            self.maze = reread.maze
            return
        table_has_changed = before is not None and (reread is None or reread.maze != before.maze)
        self._show_preview(editing.preview(source), table_has_changed)

    def _show_preview(self, preview: WrittenMaze | None, table_has_changed: bool) -> None:
        if self.document.setup.guesses != Guesses():  # The text alone knows nothing of what was settled.
            preview = None
        if self.maze and self.findings and not table_has_changed:  # A run showed more than the text can.
            self._written = preview if preview and preview.maze == self.maze else None
        else:
            self._written = preview
            self.maze = preview.maze if preview else None

    def _take_findings(self) -> None:
        from mazegui.programs.watching import editing  # Loading its readers would slow the window's start.

        run = self._controller.run
        if not (run and run.findings and isinstance(self._controller.program, BringsMaze)):
            return
        self.findings = run.findings
        self._found_in = run.program
        if run.has_own_maze:
            try:
                self._written = editing.match(run.program.source, run.findings, run.modules)
            except MazeError as error:
                self._written = None
                self._refusal = error.message
            self.maze = run.maze
            self._mazes.borrow(run.maze, self)
        elif not self._written:  # The maze of an earlier run is not this one's.
            self.maze = None
        self.changed.emit()

    def _drop_earlier_findings(self) -> None:
        """A run can end with no findings at all, as when Python cannot read the program."""
        run = self._controller.run
        if not (run and run.ending and isinstance(self._controller.program, BringsMaze)):
            return
        if run.findings or run.program is self._found_in:
            return
        self._found_in = run.program
        if not self._still_has_its_maze(run.program.source):
            self._forget()
        self.findings = None
        self._pass_on_status()
        self.changed.emit()

    def _still_has_its_maze(self, source: str) -> bool:
        """A typing mistake leaves the maze in place, but another program does not inherit it."""
        if self._source is None or source == self._source:
            return self._written is not None
        return self.walls_are_known and not is_another_program(self._source, source)

    def _choose_default_navigator(self) -> None:
        """The user has opened another maze, which this program would ignore."""
        self._controller.set_program(navigators.DEFAULT)

    def take(self) -> None:
        """Make the program's maze the user's own."""
        if self.maze:
            self._mazes.guard(partial(self._mazes.edit, self.maze, Origin(self.maze)))

    def _rewritten(self, maze: Maze) -> str:
        """The program's text with this maze in it. A `MazeError` says why there can be none."""
        if self.document.content != self._source:
            raise MazeError(_UNREADABLE)
        if not self._written:
            raise MazeError(self._refusal)
        return self._written.rewritten(maze)

    def _unsettle_moved_markers(self, maze: Maze) -> None:
        """A marker that is moved in the code is no longer where the user once said."""
        setup = self.document.setup
        guesses = setup.guesses
        if maze.start != self._mazes.maze.start:
            guesses = guesses._replace(start=None)
        if maze.goals != self._mazes.maze.goals:
            guesses = guesses._replace(goal=None)
        if guesses != setup.guesses:
            self.document.set_up(setup._replace(guesses=guesses))

    def edit(self, maze: Maze) -> None:
        """The user has drawn this maze over the program's."""
        script = self.document
        try:
            new = self._rewritten(maze)
        except MazeError as error:
            self._notify(Notice("warn", error.message, TAKE_MAZE if self.maze else None, self.take))
            return
        self._unsettle_moved_markers(maze)
        line = script.editor.replace_text(new)
        script.editor.mark(line)
        self._notify(
            Notice(
                "hint", Message("Line {line} of your program has changed. Press Play to run it.", line=line)
            )
        )
        self._mazes.edited.emit()
