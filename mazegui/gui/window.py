"""The main window. It only connects its parts."""

from __future__ import annotations

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow

from mazegui.formats.disk import StrPath
from mazegui.gui import menus
from mazegui.gui.code.panel import ProgramPanel
from mazegui.gui.code.scripting import Scripting
from mazegui.gui.desk import Desk
from mazegui.gui.features import language, opening
from mazegui.gui.features.bots import Bots
from mazegui.gui.features.comparing import Comparing
from mazegui.gui.features.editing import Editing
from mazegui.gui.features.files import Files
from mazegui.gui.features.helping import Helping
from mazegui.gui.features.language import Language
from mazegui.gui.features.layout import Layout
from mazegui.gui.features.making import Making
from mazegui.gui.features.recovery import Recovery
from mazegui.gui.features.running import Running
from mazegui.gui.features.seeing import Seeing
from mazegui.gui.features.selection import Selecting
from mazegui.gui.features.sharing import Sharing
from mazegui.gui.features.viewing import Viewing
from mazegui.gui.kit import icons, theme
from mazegui.gui.kit.settings import Settings
from mazegui.gui.kit.widgets import column, dock, holder
from mazegui.gui.panels.notes import Notes
from mazegui.gui.panels.status import Status
from mazegui.gui.panels.step_log import StepLog
from mazegui.gui.panels.transport import Transport
from mazegui.i18n import Message


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        settings = Settings()
        language.apply(settings)
        colours = theme.apply(settings.get("theme", ""))
        super().__init__()
        self.setStyleSheet(theme.style_sheet(colours))
        self.setWindowIcon(icons.app_icon())
        self.setAcceptDrops(True)
        self.resize((self.screen().availableSize() * 0.65).expandedTo(QSize(1200, 680)))
        self._may_close = False
        desk = self.desk = Desk(self, settings)
        self.setStatusBar(Status(desk))
        files = self._files = Files(desk)
        self.recovery = Recovery(desk, files.guard)
        scripting = Scripting(desk, self.recovery)
        for feature in (Editing, Running, Sharing, Bots, Viewing, Language, Helping):
            feature(desk)
        Selecting(desk, files)
        Making(desk, files)
        Comparing(desk, files, scripting)
        legend, transport = holder(column(Seeing(desk).legend)), Transport(desk.actions, desk.controller)
        desk.restyled.connect(transport.refresh)
        self.setCentralWidget(
            holder(column(desk.banner, desk.canvas, legend, transport, spacing=0, grow=desk.canvas))
        )
        program = dock("dock_program", Message("Program"), ProgramPanel(desk, scripting))
        log = dock("dock_log", Message("Step log"), StepLog(desk))
        layout = Layout(desk, [program, log], Notes(desk).dock, [legend])
        menus.build(desk)
        layout.restore()
        desk.canvas.setFocus()

    def open_file(self, path: StrPath) -> bool:
        """Open a maze without asking, and say whether it opened. Undo brings back any unsaved work."""
        return opening.open_file(self.desk, path)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        offered = event.mimeData()
        if offered.hasUrls() or offered.hasText() or offered.hasImage():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if open_it := opening.opener(self.desk, event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self._files.guard(open_it)

    def closeEvent(self, event: QCloseEvent) -> None:
        """The guards ask without blocking, so a close that they hold up is begun again afterwards."""
        event.ignore()
        asking = True

        def pass_guards(first: int = 0) -> None:
            if first < len(self.desk.guards):
                self.desk.guards[first](lambda: pass_guards(first + 1))
            else:
                self._may_close = True
                if not asking:
                    QTimer.singleShot(0, self, self.close)

        if not self._may_close:
            pass_guards()
        asking = False
        if self._may_close:
            self._may_close = False
            self.desk.closing.emit()
            event.accept()
