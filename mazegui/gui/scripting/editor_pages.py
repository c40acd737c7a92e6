"""Shows the user's script in Drive, in Blocks or in Python. The editor's text is the only program."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QApplication, QStackedWidget, QWidget

from mazegui.core.program import OwnCode
from mazegui.gui.common.banner import Notify
from mazegui.gui.common.texts import named
from mazegui.gui.common.widgets import OwnKeys, button, by_keyboard, column, label, row
from mazegui.gui.running.controller import Controller
from mazegui.gui.scripting.editor import Editor
from mazegui.i18n import Message
from mazegui.lessons.editors import BLOCKS, DRIVE, PYTHON

if TYPE_CHECKING:
    from mazegui.gui.blocks.blocks_view import BlocksView
    from mazegui.gui.blocks.drive_view import DriveView
    from mazegui.lessons.lesson import Rules

WITHOUT_TYPING = DRIVE, BLOCKS
_LONGEST_QUOTE = 80  # No more of a line fits in the panel.


class _Refusal(QWidget):
    """Names the line that a view cannot show."""

    accepted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.line = 0
        self._reason = named(label(wrap=True), "not_shown")
        self._quote = named(label(wrap=True, quiet=True), "not_shown_line")
        go = named(button(Message("Show it in Python"), self.accepted.emit), "show_in_python")
        by_keyboard(go)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        for each in (self._reason, self._quote):
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
            each.setMinimumWidth(1)
        self.setLayout(
            column(None, self._reason, self._quote, row(None, go, None), None, margin=12, spacing=10)
        )

    def explain(self, line: int, reason: Message, code: str) -> None:
        self.line = line
        self._reason.setText(str(reason))
        self._quote.setText(code.strip()[:_LONGEST_QUOTE])


class EditorPages(QStackedWidget):
    python_wanted = Signal()

    def __init__(self, notify: Notify, controller: Controller, editor: Editor) -> None:
        super().__init__()
        self._notify = notify
        self._controller = controller
        self._editor = editor
        self._name = PYTHON
        self.rules: Rules | None = None  # Only a task has them.
        self.block_scale = 1.0  # The words on a block are this many times as large as the code.
        self._views: dict[str, BlocksView | DriveView] = {}  # Each is built when it is first chosen.
        self._drive: DriveView | None = None
        self._refusal: _Refusal | None = None
        self.addWidget(editor)
        editor.textChanged.connect(self._follow_text)
        editor.marked.connect(self._show_marks)
        editor.breakpoints_changed.connect(self._show_marks)
        editor.installEventFilter(self)

    @property
    def refuses(self) -> bool:
        """The chosen view cannot show the script."""
        return self.currentWidget() is self._refusal

    def choose(self, name: str) -> None:
        if name != self._name:
            self._name = name
            if name != PYTHON and name not in self._views:
                self._views[name] = self._build(name)
            self.refresh()
            self._place_robot()

    def refresh(self) -> None:
        view = self._views.get(self._name)
        if view:
            from mazegui.lessons.lesson import Rules

            font = self.font()
            font.setPointSize(max(round(self._editor.fontInfo().pointSize() * self.block_scale), 1))
            view.refresh(self.rules or Rules(), font)
        self._show_text()

    def _build(self, name: str) -> BlocksView | DriveView:
        # Importing these here speeds the start.
        from mazegui.gui.blocks.blocks_view import BlocksView
        from mazegui.gui.blocks.drive_view import DriveView

        view: BlocksView | DriveView
        if name == DRIVE:
            view = DriveView(self._notify, self._controller)
            self._drive = view
        else:
            view = BlocksView(self._notify)
            view.line_chosen.connect(self._put_cursor)
        view.edited.connect(self._write)
        OwnKeys(view.focusProxy() or view, {"Ctrl+Return": self._controller.play})
        self.addWidget(view)
        return view

    def _write(self, text: str) -> None:
        if not self._editor.isReadOnly():
            self._editor.replace_text(text)

    def _put_cursor(self, line: int) -> None:
        self._editor.setTextCursor(QTextCursor(self._editor.document().findBlockByNumber(line - 1)))

    def _follow_text(self) -> None:
        if self._name != PYTHON:
            self._show_text()
            self._place_robot()

    def _place_robot(self) -> None:
        """In Drive, the robot stands where the script leaves it."""
        program = self._controller.program
        is_chosen = isinstance(program, OwnCode) and program.source == self._editor.exact_text()
        if self._name == DRIVE and self._drive and is_chosen and not self.refuses:
            self._drive.place_robot()

    def _show_text(self) -> None:
        view = self._views.get(self._name)
        focused = QApplication.focusWidget()
        page = self._page_for(view) if view else self._editor
        if page is not self.currentWidget():
            self._editor.setFocusProxy(None)  # type: ignore[arg-type]
            self.setCurrentWidget(page)
            if view:  # Whatever gives the editor the focus must not let keys type into it unseen.
                self._editor.setFocusProxy(page)
            if focused and self.isAncestorOf(focused):
                page.setFocus()
        self._show_marks()

    def _page_for(self, view: BlocksView | DriveView) -> QWidget:
        """The view itself if it can show the script, and otherwise a page that says why not."""
        # Importing these here speeds the start.
        from mazegui.programs.blocks.text import NotShown, lines_of

        source = self._editor.exact_text()
        try:
            view.show_text(source)
        except NotShown as problem:
            if not self._refusal:
                self._refusal = _Refusal()
                self._refusal.accepted.connect(self._show_in_python)
                self.addWidget(self._refusal)
            code = "".join(lines_of(source)[problem.line - 1 : problem.line])
            self._refusal.explain(problem.line, problem.message, code)
            return self._refusal
        return view

    def _show_in_python(self) -> None:
        assert self._refusal
        self.python_wanted.emit()
        self._put_cursor(min(self._refusal.line, self._editor.blockCount()))
        self._editor.setFocus()

    def _show_marks(self) -> None:
        view = self._views.get(self._name)
        if view:
            view.sheet.breakpoints = self._editor.breakpoints
            view.sheet.mark(self._editor.marked_line, self._editor.at_fault)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FontChange:  # Blocks grow and shrink with the code.
            self.refresh()
        return False
