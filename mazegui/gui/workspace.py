"""The parts that every window needs to show a program in a maze.

The main window, a lesson and a teacher's replay each make one `Workspace`, lay its widgets out in their
own way, and add the commands that they offer.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from mazegui.core.geometry import Cell
from mazegui.core.maze import Maze
from mazegui.gui.canvas.verdicts import mistake_to_name
from mazegui.gui.common.actions import Actions
from mazegui.gui.common.banner import Banner, Notice
from mazegui.gui.common.deferred import Deferred
from mazegui.gui.common.settings import Settings
from mazegui.gui.documents.document import Origin
from mazegui.gui.documents.maze_document import MazeDocument
from mazegui.gui.editing.maze_canvas import MazeCanvas
from mazegui.gui.editing.tools import TOOLS
from mazegui.gui.running.bot_view import BotView
from mazegui.gui.running.commands import add_line_actions, add_playback_actions
from mazegui.gui.running.controller import Controller
from mazegui.gui.running.log_panel import LogPanel
from mazegui.gui.running.playback_bar import PlaybackBar
from mazegui.gui.running.speeds import DEFAULT_SPEED
from mazegui.gui.scripting.code_commands import CodeCommands
from mazegui.gui.scripting.log_panes import LogPanes
from mazegui.gui.scripting.program_panel import ProgramPanel
from mazegui.gui.scripting.script_document import ScriptDocument
from mazegui.gui.viewing.maze_legend import LegendStrip, MazeLegend
from mazegui.i18n import Message

if TYPE_CHECKING:
    from mazegui.gui.asking.cell_card import CellCard


class Workspace(QObject):
    """It begins with a maze on a canvas, a banner, and the controls that play a run.

    The `add_` methods bring the parts that only some windows have.
    """

    _refreshing = Signal()
    _closing = Signal()

    def __init__(self, actions: Actions, settings: Settings, maze: Maze) -> None:
        super().__init__(actions.window)
        self._actions = actions
        self._settings = settings
        self._advice: Callable[[], Notice] | None = None
        self.banner = Banner()
        self.document = MazeDocument(actions.window, settings, self.banner.announce, maze)
        self.controller = Controller(actions.window, self.document)
        self.bot_view = BotView(self.controller)
        self.canvas = MazeCanvas(self.document, self.controller, self.bot_view)
        self._cell_card = Deferred(self, self._add_cell_card)
        self.canvas.asked.connect(self._ask_about)
        add_playback_actions(actions, self.controller)
        self.playback = PlaybackBar(actions, self.controller)
        self.controller.refused.connect(self._explain_refusal)

    def _add_cell_card(self) -> CellCard:
        from mazegui.gui.asking.cell_card import CellCard

        card = CellCard(self.canvas, self.document, self.controller, self.bot_view)
        self._refreshing.connect(card.refresh)
        return card

    def _ask_about(self, cell: Cell | None) -> None:
        self._cell_card.get().ask(cell)

    def forbid_drawing(self) -> None:
        """Dragging on the canvas then only moves the view."""
        self.canvas.may_draw = False
        self.canvas.set_tool(TOOLS["pan"])

    def set_presenting(self, presenting: bool) -> None:
        """An announcement is dropped, since its button might change the maze."""
        self.banner.announcement = None
        self.canvas.set_presenting(presenting)
        self.refresh()

    def show_maze(self, maze: Maze) -> None:
        """Show a maze that has no file of its own, such as a task's."""
        self.document.show(maze, Origin(maze))

    def remember_speed(self) -> None:
        """Begin at the speed that was last used, and store the speed on closing."""
        self.controller.set_speed(self._settings.get("speed", DEFAULT_SPEED))
        self._closing.connect(self._store_speed)

    def _store_speed(self) -> None:
        self._settings.set(speed=self.controller.speed)

    def add_legend(self) -> LegendStrip:
        legend = MazeLegend(self.document, self.controller, self.canvas)
        self._refreshing.connect(legend.refresh)
        legend.switched.connect(self.show_advice)
        return LegendStrip(legend)

    def add_code(self, script: ScriptDocument, *, has_file: bool) -> tuple[ProgramPanel, CodeCommands]:
        """Add the panel in which programs are read and the script is edited, with its commands."""
        notify = self.banner.announce
        panel = ProgramPanel(self._actions, notify, self.controller, script, has_file=has_file)
        commands = CodeCommands(self._actions, self._settings, panel, script)
        self._refreshing.connect(panel.refresh)
        self._refreshing.connect(commands.refresh)
        self._closing.connect(script.close)
        return panel, commands

    def add_log(self, code: ProgramPanel) -> LogPanes:
        """Add the step log, the variables, and the commands that step through the code line by line."""
        add_line_actions(self._actions, self.controller)
        log = LogPanel(self._actions, self.document, self.controller, self.bot_view)
        variables = Deferred(self, partial(self._make_variables, code))
        panes = LogPanes(self._actions, self.controller, log, variables)
        code.view_changed.connect(lambda: panes.set_shows_text(code.shows_text))
        for part in (log, panes):
            self._refreshing.connect(part.refresh)
        return panes

    def _make_variables(self, code: ProgramPanel) -> QWidget:
        from mazegui.gui.scripting.variables_panel import VariablesPanel

        variables = VariablesPanel(self.controller)
        variables.pointed.connect(self.canvas.light)
        variables.line_chosen.connect(code.go_to_line)
        self._refreshing.connect(variables.refresh)
        return variables

    def advise_with(self, advice: Callable[[], Notice]) -> None:
        """Choose what the banner says while nothing is announced. It is asked whenever the cursor moves."""
        self._advice = advice
        self.controller.moved.connect(self._end_announcement)
        self.bot_view.changed.connect(self._end_announcement)
        self.show_advice()

    def show_advice(self) -> None:
        if self._advice:
            self.banner.show_notice(self._advice())
            mistake = mistake_to_name(self.canvas.scene)
            self.banner.show_mistake(mistake.text if mistake else None)

    def _end_announcement(self) -> None:
        self.banner.announcement = None
        self.show_advice()

    def _explain_refusal(self, reason: Message) -> None:
        self.banner.announce(Notice("warn", reason))

    def refresh(self) -> None:
        """Follow the theme, the language and the size of type."""
        self.playback.refresh()
        self._refreshing.emit()
        self.show_advice()

    def close(self) -> None:
        """Stop the run and all work in the background."""
        self.controller.reset()
        self.document.close()
        self._closing.emit()
