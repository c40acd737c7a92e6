"""The main window. It only connects its parts."""

from __future__ import annotations

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow

from mazegui.formats.disk import StrPath
from mazegui.gui import menus
from mazegui.gui.desk import Desk
from mazegui.gui.features.editing import Editing
from mazegui.gui.features.files import Files
from mazegui.gui.features.running import Running
from mazegui.gui.features.viewing import Viewing
from mazegui.gui.kit import icons, theme
from mazegui.gui.kit.settings import Settings
from mazegui.gui.kit.widgets import column, dock, holder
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
        Running(desk)
        viewing = Viewing(desk)
        transport, status = (
            Transport(desk.actions, desk.controller),
            Status(desk.document, desk.controller, desk.canvas),
        )
        self.setCentralWidget(
            holder(column(desk.banner, desk.canvas, transport, spacing=0, grow=desk.canvas))
        )
        self.setStatusBar(status)
        desk.restyled.connect(transport.refresh)
        desk.restyled.connect(status.refresh)
        log = dock("dock_log", Message("Step log"), StepLog(desk))
        desk.actions["dock_log"] = log.toggleViewAction()
        self.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, log)
        self.resizeDocks([log], [self.fontMetrics().horizontalAdvance("0") * 54], Qt.Orientation.Horizontal)
        menus.build(desk)
        viewing.restore_layout()
        desk.canvas.setFocus()

    def open_file(self, path: StrPath) -> bool:
        """Open a maze without asking, and say whether it opened. Undo brings back any unsaved work."""
        return self._files.open(path)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if paths := [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]:
            event.acceptProposedAction()
            self._files.guard(lambda: self.open_file(paths[0]))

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
