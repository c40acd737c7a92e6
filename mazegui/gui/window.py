"""The main window. It only connects its parts."""

from __future__ import annotations

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow

from mazegui.formats.disk import StrPath
from mazegui.gui import menus
from mazegui.gui.code.panel import ProgramPanel
from mazegui.gui.code.scripting import Scripting
from mazegui.gui.desk import Desk
from mazegui.gui.features import opening
from mazegui.gui.features.bots import Bots
from mazegui.gui.features.comparing import Comparing
from mazegui.gui.features.editing import Editing
from mazegui.gui.features.files import Files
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
        colours = theme.apply(settings.get("theme", ""))
        super().__init__()
        self.setStyleSheet(theme.style_sheet(colours))
        self.setWindowIcon(icons.app_icon())
        self.setAcceptDrops(True)
        self.resize(1200, 680)
        self._may_close = False
        desk = self.desk = Desk(self, settings)
        self._files = Files(desk)
        Editing(desk)
        Selecting(desk, self._files)
        Sharing(desk)
        self.recovery = Recovery(desk, self._files.guard)
        Making(desk, self._files)
        Running(desk)
        Bots(desk)
        scripting = Scripting(desk, self.recovery)
        viewing, seeing = Viewing(desk), Seeing(desk)
        transport, status = (
            Transport(desk.actions, desk.controller),
            Status(desk.document, desk.controller, desk.canvas),
        )
        middle = column(desk.banner, desk.canvas, seeing.legend, transport, spacing=0, grow=desk.canvas)
        self.setCentralWidget(holder(middle))
        self.setStatusBar(status)
        desk.restyled.connect(transport.refresh)
        desk.restyled.connect(status.refresh)
        Comparing(desk, self._files, scripting)
        docks = [
            dock("dock_program", Message("Program"), ProgramPanel(desk, scripting)),
            dock("dock_log", Message("Step log"), StepLog(desk)),
        ]
        for each in docks:
            desk.add_dock(each, Qt.DockWidgetArea.RightDockWidgetArea)
        self.resizeDocks(
            docks, [self.fontMetrics().horizontalAdvance("0") * 56] * 2, Qt.Orientation.Horizontal
        )
        self.resizeDocks(docks, [110, 90], Qt.Orientation.Vertical)
        notes = Notes(desk)
        menus.build(desk)
        viewing.restore_layout()
        notes.dock.hide()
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
