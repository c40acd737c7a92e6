"""The main window. It makes its parts, hands each what it uses, and connects them."""

from functools import partial

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow

from mazegui import examples
from mazegui.formats.disk import StrPath
from mazegui.gui import menus
from mazegui.gui.authoring.commands import AuthoringCommands
from mazegui.gui.bots.commands import RunCommands
from mazegui.gui.bots.runs_panel import RunsPanel
from mazegui.gui.common import icons, theme
from mazegui.gui.common.actions import Actions
from mazegui.gui.common.banner import Banner, Notice
from mazegui.gui.common.prompts import Then
from mazegui.gui.common.settings import Settings
from mazegui.gui.common.widgets import column, dock, holder
from mazegui.gui.comparing.commands import CompareCommands
from mazegui.gui.documents.maze_document import MazeDocument
from mazegui.gui.documents.recovery import offer_recovery
from mazegui.gui.editing.edit_commands import add_edit_actions
from mazegui.gui.editing.maze_canvas import MazeCanvas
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
from mazegui.gui.running.controller import Controller
from mazegui.gui.running.log_panel import LogPanel
from mazegui.gui.running.navigator_picker import NavigatorPicker
from mazegui.gui.running.playback_bar import PlaybackBar
from mazegui.gui.scripting.code_commands import CodeCommands
from mazegui.gui.scripting.log_tabs import LogTabs
from mazegui.gui.scripting.program_panel import ProgramPanel
from mazegui.gui.scripting.script_document import ScriptDocument
from mazegui.gui.scripting.variables_panel import VariablesPanel
from mazegui.gui.status_bar import StatusBar
from mazegui.gui.viewing.editor_room import EditorRoom
from mazegui.gui.viewing.layout import DockLayout
from mazegui.gui.viewing.overlays import Overlays
from mazegui.gui.viewing.presenter_bar import PresenterBar
from mazegui.gui.viewing.view_commands import ViewCommands, apply_language
from mazegui.gui.watching.guess_bar import GuessBar
from mazegui.gui.watching.program_maze import ProgramMaze
from mazegui.gui.worksheets.commands import WorksheetCommands
from mazegui.i18n import Message


class MainWindow(QMainWindow):
    closing = Signal()  # Nothing more will be asked, and every part must stop.

    def __init__(self) -> None:
        settings = Settings()
        apply_language(settings)
        colours = theme.apply(settings.get("theme", ""))
        super().__init__()
        self.setStyleSheet(theme.style_sheet(colours))
        self.setWindowIcon(icons.app_icon())
        self.setAcceptDrops(True)
        self.resize((self.screen().availableSize() * 0.65).expandedTo(QSize(1200, 680)))
        self._may_close = False

        actions, banner = self.commands, self.banner = Actions(self), Banner()
        notify = banner.announce
        document = self.document = MazeDocument(self, settings, notify, examples.first_example())
        controller = self.controller = Controller(self, document)
        script = self.script = ScriptDocument(self, settings, notify, controller)
        canvas = self.canvas = MazeCanvas(document, controller)
        opener = self._opener = Opener(self, settings, notify, document)
        status = StatusBar(document, controller, canvas)
        self.setStatusBar(status)

        files = FileCommands(actions, settings, document, opener)
        actions.add("action_recover", Message("Recover unsaved work…"), self._recover)
        NewMazeCommands(actions, document, controller.set_program)
        add_edit_actions(actions, document, canvas)
        terrain = TerrainBar(actions, canvas)
        SelectionCommands(actions, notify, document, canvas, opener)
        running = RunCommands(actions, settings, controller)
        ExportCommands(actions, notify, document, controller, canvas.scene)
        WorksheetCommands(actions, notify, settings, document)
        view = ViewCommands(actions, settings, canvas)
        overlays = Overlays(actions, notify, document, controller, canvas)
        comparing = CompareCommands(actions, notify, settings, document, script, controller, opener)
        status.addPermanentWidget(comparing.back_button)
        class_list = add_class_list(actions, settings)
        self._results = comparing.results, class_list
        HelpCommands(actions, notify)
        lessons = self.lessons = LessonCommands(actions, settings)
        FinderFiles(self, opener, lessons)
        authoring = self._authoring = AuthoringCommands(actions, notify, settings, document, script, lessons)
        status.addPermanentWidget(authoring.back_button)
        program_maze = ProgramMaze(notify, document, script, controller)
        guesses = GuessBar(script, controller, program_maze)
        guidance = Guidance(banner, document, controller, canvas, program_maze, guesses)

        picker, playback = NavigatorPicker(controller), PlaybackBar(actions, controller)
        presenter_bar, guess_bar = PresenterBar(controller, picker), holder(column(guesses))
        middle = presenter_bar, banner, canvas, terrain, overlays.legend, guess_bar, playback
        self.setCentralWidget(holder(column(*middle, spacing=0, grow=canvas)))
        program = ProgramPanel(actions, notify, controller, script)
        runs = RunsPanel(actions, controller)
        program.add_runs(runs)
        self.closing.connect(runs.stop)
        log = LogPanel(actions, document, controller)
        program_dock = dock("dock_program", Message("Program"), program)
        variables = VariablesPanel(controller)
        tabs = LogTabs(actions, controller, log, variables)
        docks = [program_dock, tabs.dock]
        notes = NotesPanel(actions, document)
        layout = DockLayout(self, actions, settings, docks, notes, [guess_bar], presenter_bar)
        room = EditorRoom(self, controller, script.editor, docks, layout.widths)
        code = CodeCommands(actions, settings, notify, program, script)
        FocusCommands(actions, document, canvas, script, program, code)
        self.last_work = LastWork(settings, document, script, controller, opener)
        menus.build(self, actions, canvas, picker)
        layout.restore()
        canvas.setFocus()

        opener.program_file_offered.connect(script.open_file)
        opener.program_text_offered.connect(script.paste)
        opener.lesson_offered.connect(lessons.open_file)
        lessons.entered.connect(controller.pause)
        view.restyled.connect(lessons.refresh)
        self.closing.connect(lessons.close)
        view.restyled.connect(authoring.refresh)
        self.closing.connect(authoring.close)
        variables.pointed.connect(canvas.light)
        variables.line_chosen.connect(program.go_to_line)
        program.view_changed.connect(lambda: room.fit_blocks(not program.shows_text))
        script.opened.connect(canvas.setFocus)
        script.opened.connect(program_dock.show)
        script.program_changed.connect(picker.offer)
        view.language_changed.connect(comparing.retranslate)
        view.language_changed.connect(class_list.retranslate)
        self.closing.connect(class_list.close)
        view.language_changed.connect(notes.retranslate)
        view.language_changed.connect(files.show_title)
        layout.presentation_changed.connect(view.restyled)
        layout.presentation_changed.connect(canvas.setFocus)
        for part in (status, guidance, terrain, overlays, playback, picker, guesses):
            view.restyled.connect(part.refresh)
        for panel in (program, runs, code, log, variables, tabs):
            view.restyled.connect(panel.refresh)
        for closable in (running, comparing, overlays, room, layout, self.last_work, document, script):
            self.closing.connect(closable.close)

    def open_file(self, path: StrPath) -> bool:
        """Open a maze, a program or a lesson, and say whether it opened. Undo brings back an unsaved maze."""
        return self._opener.open_if_no_maze(path) or self._opener.load_file(path, asked=False)

    def offer_recovery(self) -> bool:
        return offer_recovery(self, (self.document, self.script, *self._authoring.recoverable()))

    def _recover(self) -> None:
        if not self.offer_recovery():
            self.banner.announce(Notice("hint", Message("There is no unsaved work to recover.")))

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
        documents = self._authoring, self.document, self.script
        at_stake = any(each.running for each in self._results) or any(each.unsaved for each in documents)
        if self._may_close or not at_stake:
            self._may_close = False
            self.closing.emit()
        else:
            event.ignore()
            ask: Then = self._close_anyway
            for guard in reversed(
                [each.guard for each in self._results] + [each.guard for each in documents]
            ):
                ask = partial(guard, ask)
            ask()

    def _close_anyway(self) -> None:
        self._may_close = True
        QTimer.singleShot(0, self, self.close)
