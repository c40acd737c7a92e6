"""The main window. It makes its parts, hands each what it uses, and connects them."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QBoxLayout, QDockWidget, QMainWindow

from mazegui import examples
from mazegui.formats.disk import StrPath
from mazegui.gui import menus
from mazegui.gui.authoring.commands import AuthoringCommands
from mazegui.gui.bots.commands import BotCommands
from mazegui.gui.bots.runs_page import RunsPage
from mazegui.gui.common import icons, theme
from mazegui.gui.common.actions import Actions
from mazegui.gui.common.banner import Notice
from mazegui.gui.common.deferred import Deferred
from mazegui.gui.common.prompts import Then
from mazegui.gui.common.settings import Settings
from mazegui.gui.common.widgets import column, dock, holder, row
from mazegui.gui.comparing.commands import CompareCommands
from mazegui.gui.documents.recovery import offer_recovery
from mazegui.gui.editing.edit_commands import add_edit_actions
from mazegui.gui.editing.new_maze_commands import NewMazeCommands
from mazegui.gui.editing.notes_panel import NotesPanel
from mazegui.gui.editing.selection_commands import SelectionCommands
from mazegui.gui.editing.terrain_bar import TerrainBar
from mazegui.gui.exporting.commands import ExportCommands
from mazegui.gui.file_commands import FileCommands
from mazegui.gui.finder import FinderFiles
from mazegui.gui.focus_commands import FocusCommands
from mazegui.gui.guidance import Guidance
from mazegui.gui.help_commands import HelpCommands
from mazegui.gui.importing.opener import Opener
from mazegui.gui.last_work import LastWork
from mazegui.gui.lessons.commands import LessonCommands
from mazegui.gui.marking.commands import add_class_list
from mazegui.gui.presenting.docked import DockedPresentation
from mazegui.gui.presenting.heading import NavigatorHeading
from mazegui.gui.presenting.listing import listing_of
from mazegui.gui.running.commands import add_go_on_action
from mazegui.gui.running.navigator_picker import NavigatorPicker
from mazegui.gui.scripting.program_panel import ProgramPanel
from mazegui.gui.scripting.script_commands import ScriptCommands
from mazegui.gui.scripting.script_document import ScriptDocument
from mazegui.gui.status_bar import StatusBar
from mazegui.gui.viewing.editor_room import EditorRoom
from mazegui.gui.viewing.layout import DockLayout
from mazegui.gui.viewing.overlays import Overlays
from mazegui.gui.viewing.view_commands import ViewCommands, apply_language
from mazegui.gui.watching.program_maze import ProgramMaze
from mazegui.gui.worksheets.commands import WorksheetCommands
from mazegui.gui.workspace import Workspace
from mazegui.i18n import Message

if TYPE_CHECKING:
    from mazegui.gui.watching.guess_bar import GuessBar
    from mazegui.gui.watching.input_line import InputLine

_SHARE_OF_SCREEN = 0.65
_SMALLEST_FIRST_SIZE = QSize(1200, 680)


class MainWindow(QMainWindow):
    closing = Signal()  # Nothing more will be asked, and every part must stop.

    def __init__(self) -> None:
        settings = Settings()
        apply_language(settings)
        theme.apply(settings.get("theme", ""))
        super().__init__()
        self.setWindowIcon(icons.app_icon())
        self.setAcceptDrops(True)
        self.resize((self.screen().availableSize() * _SHARE_OF_SCREEN).expandedTo(_SMALLEST_FIRST_SIZE))
        self._settings = settings
        self._may_close = False

        self.commands = Actions(self)
        self._workspace = Workspace(self.commands, settings, examples.first_example())
        self._workspace.remember_speed()
        self.banner = self._workspace.banner
        self.document = self._workspace.document
        self.controller = self._workspace.controller
        self.canvas = self._workspace.canvas
        self._notify = self.banner.announce
        self.script = ScriptDocument(self, settings, self._notify, self.controller)
        self._opener = Opener(self, settings, self._notify, self.document)
        self._status = StatusBar(self._workspace)
        self.setStatusBar(self._status)
        self._view = ViewCommands(self.commands, settings, self.canvas)
        self._view.restyled.connect(self._status.refresh)
        self._view.restyled.connect(self._workspace.refresh)

        self._add_file_commands()
        self._add_maze_commands()
        self._add_run_commands()
        self._add_lesson_commands()
        HelpCommands(self.commands, self._notify)
        self.closing.connect(self._workspace.close)  # The run must end before the layout is saved.
        self._lay_out()
        self.last_work = LastWork(settings, self.document, self.script, self.controller, self._opener)
        self.closing.connect(self.last_work.close)
        self.canvas.setFocus()

    def _add_file_commands(self) -> None:
        files = FileCommands(self.commands, self._settings, self.document, self._opener)
        self.commands.add("action_recover", Message("Recover unsaved work…"), self._recover)
        self._view.language_changed.connect(files.show_title)
        self._opener.program_file_offered.connect(self.script.open_file)
        self._opener.program_text_offered.connect(self.script.paste)

    def _add_maze_commands(self) -> None:
        """Add the commands that make, edit, export and print a maze."""
        actions = self.commands
        NewMazeCommands(actions, self.document, self.controller.set_program, self.script.new)
        add_edit_actions(actions, self.document, self.canvas)
        self._terrain = TerrainBar(actions, self.canvas)
        self._view.restyled.connect(self._terrain.refresh)
        SelectionCommands(actions, self._notify, self.document, self.canvas, self._opener)
        ExportCommands(actions, self._notify, self.document, self.controller, self.canvas.scene)
        WorksheetCommands(actions, self._notify, self._settings, self.document)

    def _add_run_commands(self) -> None:
        """Add what this window offers beyond plain playing: going on, bots, overlays and comparing."""
        actions = self.commands
        add_go_on_action(actions, self.controller)
        BotCommands(actions, self._settings, self.controller)
        self._legend = self._workspace.add_legend()
        legend = self._legend.legend
        overlays = Overlays(actions, self._notify, self.document, self.controller, self.canvas, legend)
        actions["show_preview"].toggled.connect(self.canvas.rest.set_previewing)
        self._view.restyled.connect(overlays.refresh)
        self.closing.connect(overlays.close)
        self._comparing = CompareCommands(
            actions, self._notify, self._settings, self.document, self.script, self.controller, self._opener
        )
        self._status.addPermanentWidget(self._comparing.back_button)
        self._view.language_changed.connect(self._comparing.retranslate)
        self.closing.connect(self._comparing.close)

    def _add_lesson_commands(self) -> None:
        """Add the commands that take, write and mark a lesson."""
        self.lessons = LessonCommands(self.commands, self._settings)
        self.lessons.entered.connect(self.controller.pause)
        self._opener.lesson_offered.connect(self.lessons.open_file)
        FinderFiles(self, self._opener, self.lessons)
        self._authoring = AuthoringCommands(
            self.commands, self._notify, self._settings, self.document, self.script, self.lessons
        )
        self._status.addPermanentWidget(self._authoring.back_button)
        for part in (self.lessons, self._authoring):
            self._view.restyled.connect(part.refresh)
            self.closing.connect(part.close)
        self._class_list = add_class_list(self.commands, self._settings)
        self._view.language_changed.connect(self._class_list.retranslate)
        self.closing.connect(self._class_list.close)

    def _lay_out(self) -> None:
        """Put the canvas and its bars in the middle, the docks round them, and the menus on top."""
        self._add_guidance()
        picker = NavigatorPicker(self.controller)
        self.script.program_changed.connect(picker.offer)
        self._view.restyled.connect(picker.refresh)
        maze_row = row(self.canvas, spacing=0)  # A presentation puts the program here too.
        below = self._terrain, self._legend, self._workspace.playback
        self.setCentralWidget(holder(column(self.banner, maze_row, *below, spacing=0, grow=maze_row)))
        program = self._make_program_panel()
        log_dock, input_line = self._make_log_dock(program)
        presentation = self._add_presentation(maze_row, picker, program, input_line)
        layout = self._add_docks(program, log_dock)
        layout.about_to_reset.connect(presentation.close)
        menus.build(self, self.commands, self.canvas, picker)
        layout.place_docks()
        # Under a style sheet, Qt styles a widget and all its children again whenever it gets a new parent.
        self.setStyleSheet(theme.style_sheet(theme.current()))
        layout.restore()

    def _add_guidance(self) -> None:
        program_maze = ProgramMaze(self._notify, self.document, self.script, self.controller)
        # Its place is made now, since Qt measures the status bar anew when a widget is added to it.
        place = row()
        self._status.addPermanentWidget(holder(place))
        guess_bar = Deferred(self, partial(self._add_guess_bar, place, program_maze))
        self.script.program_changed.connect(guess_bar.get)
        Guidance(self._workspace, program_maze, guess_bar, self._opener)

    def _add_guess_bar(self, place: QBoxLayout, program_maze: ProgramMaze) -> GuessBar:
        from mazegui.gui.watching.guess_bar import GuessBar

        bar = GuessBar(self.script, self.controller, program_maze)
        place.addWidget(bar)
        self._view.restyled.connect(bar.refresh)
        bar.python_choice.searched.connect(self._workspace.show_advice)
        return bar

    def _add_presentation(
        self,
        maze_row: QBoxLayout,
        picker: NavigatorPicker,
        program: ProgramPanel,
        input_line: Deferred[InputLine],
    ) -> DockedPresentation:
        presentation = DockedPresentation(self, self.commands, self.controller, self.canvas, input_line.get)
        presentation.add_heading(partial(NavigatorHeading, self.controller, picker))
        presentation.add_code(maze_row, partial(listing_of, program), program.view_changed)
        presentation.add_step_line(self._workspace.bot_view)
        presentation.changed.connect(self._workspace.set_presenting)
        presentation.changed.connect(self._view.restyled)
        self.closing.connect(presentation.close)  # It must end before the layout is saved.
        return presentation

    def _add_docks(self, program: ProgramPanel, log_dock: QDockWidget) -> DockLayout:
        program_dock = dock("dock_program", Message("Program"), program)
        self.script.opened.connect(self.canvas.setFocus)
        self.script.opened.connect(program_dock.show)
        docks = [program_dock, log_dock]
        notes = NotesPanel(self.commands, self.document)
        self._view.language_changed.connect(notes.retranslate)

        layout = DockLayout(self, self.commands, self._settings, docks, notes)
        room = EditorRoom(self, self.controller, self.script.editor, docks, layout.widths)
        program.view_changed.connect(lambda: room.fit_blocks(not program.shows_text))
        self.commands["show_preview"].toggled.connect(room.keep_log_open)
        self.closing.connect(room.close)
        self.closing.connect(layout.close)
        return layout

    def _make_log_dock(self, program: ProgramPanel) -> tuple[QDockWidget, Deferred[InputLine]]:
        log = self._workspace.add_log(program)
        log_column = column(log, spacing=0, grow=log)
        log.dock.setWidget(holder(log_column))
        input_line = Deferred(self, partial(self._add_input_line, log.dock, log_column))
        self.controller.person_is_there = True
        self.controller.program_changed.connect(input_line.get)  # The first navigator never asks.
        return log.dock, input_line

    def _add_input_line(self, log_dock: QDockWidget, log_column: QBoxLayout) -> InputLine:
        from mazegui.gui.watching.input_line import InputLine

        line = InputLine(self.script, self.controller)
        log_column.addWidget(line)
        line.needed.connect(log_dock.show)
        self._view.language_changed.connect(line.refresh)
        return line

    def _make_program_panel(self) -> ProgramPanel:
        program, code = self._workspace.add_code(self.script, has_file=True)
        ScriptCommands(self.commands, self._notify, program, self.script)
        FocusCommands(self.commands, self.document, self.canvas, self.script, program, code)
        runs = RunsPage(self.commands, self.controller, self._workspace.bot_view)
        program.add_runs(runs)
        self._view.restyled.connect(runs.refresh)
        self.closing.connect(runs.stop)
        return program

    def open_file(self, path: StrPath) -> bool:
        """Open a maze, a program or a lesson, and say whether it opened. Undo brings back an unsaved maze."""
        return self._opener.open_if_no_maze(path) or self._opener.load_file(path, asked=False)

    def offer_recovery(self) -> bool:
        return offer_recovery(self, (self.document, self.script, *self._authoring.recoverable()))

    def _recover(self) -> None:
        if not self.offer_recovery():
            self.banner.announce(Notice("hint", Message("There is no unsaved work to recover."), passes=True))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        offered = event.mimeData()
        if offered.hasUrls() or offered.hasText() or offered.hasImage():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if self._opener.open_offered(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def closeEvent(self, event: QCloseEvent) -> None:
        """The questions do not block, so a close that they hold up is begun again afterwards."""
        results = self._comparing.results, self._class_list
        documents = self._authoring, self.document, self.script
        at_stake = any(each.at_stake for each in results) or any(each.unsaved for each in documents)
        if self._may_close or not at_stake:
            self._may_close = False
            self.closing.emit()
            return
        event.ignore()
        # Each guard asks its question and, if the user agrees, calls the next. The last one closes.
        guards = [each.guard for each in results] + [each.guard for each in documents]
        ask: Then = self._close_anyway
        for guard in reversed(guards):
            ask = partial(guard, ask)
        ask()

    def _close_anyway(self) -> None:
        self._may_close = True
        QTimer.singleShot(0, self, self.close)
