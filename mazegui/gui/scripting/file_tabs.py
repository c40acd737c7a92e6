"""A tab for each file of a watched program, and a view of each of its modules."""

from __future__ import annotations

import time
from contextlib import suppress
from pathlib import PurePath
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSizePolicy, QTabBar

from mazegui.core.code_lines import CodeLine
from mazegui.core.program import BringsMaze, OwnCode, Program
from mazegui.gui.common.texts import as_menu_text, as_tip, named
from mazegui.gui.common.widgets import by_keyboard
from mazegui.gui.scripting.code_view import CodeView
from mazegui.i18n import Message

if TYPE_CHECKING:
    from mazegui.core.run import Run

MAIN_FILE = ""
_HEADERS = ".h", ".hpp"
# A search may change files at every step. While it plays, each stays this long, so that nothing flickers.
_LEAST_SECONDS_SHOWN = 0.6


def _modules_on_disk(program: Program) -> dict[str, str] | None:
    """The source of each module that it imports, or None if its text is not sound Python."""
    if not (isinstance(program, OwnCode) and program.path and "import" in program.source):
        return {}
    from mazegui.programs.python.neighbours import neighbours, source_of
    from mazegui.programs.python.outline import UNREADABLE, Outline

    try:
        outline = Outline(program.source)
    except UNREADABLE:
        return None
    sources = {}
    if isinstance(program, BringsMaze) or outline.solve:
        for module in neighbours(outline, program.path):
            with suppress(OSError):
                sources[module.file] = source_of(module.path.read_bytes())
    return sources


class FileTabs(QTabBar):
    """A module is shown as it was run or, with no run, as it is on disk. It cannot be edited here."""

    file_changed = Signal()  # Another file is chosen, or there are other files.
    view_made = Signal(object)  # It carries the `CodeView` of a module.

    def __init__(self) -> None:
        super().__init__(drawBase=False, expanding=False, usesScrollButtons=True)
        named(self, "file_tabs", Message("The program's files"))
        by_keyboard(self)
        self.setElideMode(Qt.TextElideMode.ElideNone)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.addTab("")
        self.hide()
        self.views: dict[str, CodeView] = {}  # Each is made when its file is first shown.
        self._sources: dict[str, str] = {}  # They are in the order of the tabs after the first.
        self._on_disk: dict[str, str] = {}
        self._path: str | None = None
        self._chosen_at = 0.0
        self.currentChanged.connect(self.file_changed)

    @property
    def has_modules(self) -> bool:
        return bool(self._sources)

    @property
    def file(self) -> str:
        return [MAIN_FILE, *self._sources][self.currentIndex()]

    @property
    def module_view(self) -> CodeView | None:
        """The view of the chosen file, unless that is the main file."""
        file = self.file
        if file != MAIN_FILE and file not in self.views:
            from mazegui.programs.watching.compiled.languages import CPP, language_of

            view = named(CodeView(), "module", Message("A module of the program"))
            by_suffix = CPP if PurePath(file).suffix in _HEADERS else None
            view.set_language(language_of(self._sources[file], file) or by_suffix)
            view.setPlainText(self._sources[file])
            self.views[file] = view
            self.view_made.emit(view)
        return self.views.get(file)

    @property
    def breakpoints(self) -> frozenset[CodeLine]:
        views = [(file, view) for file, view in self.views.items() if file in self._sources]
        return frozenset(CodeLine(line, file) for file, view in views for line in view.breakpoints)

    def name_main_file(self, name: str) -> None:
        self.setTabText(0, as_menu_text(name))

    def choose(self, file: str) -> None:
        files = [MAIN_FILE, *self._sources]
        if file in files and file != self.file:
            self._chosen_at = time.monotonic()
            self.setCurrentIndex(files.index(file))

    @property
    def has_just_changed(self) -> bool:
        return time.monotonic() - self._chosen_at < _LEAST_SECONDS_SHOWN

    def read_modules(self, program: Program) -> None:
        """Take its modules from the disk. A half-typed line changes nothing."""
        if program.path != self._path:
            self._path = program.path
            self._on_disk = {}
            for view in self.views.values():
                view.set_breakpoints(())
        found = _modules_on_disk(program)
        if found is not None:
            self._on_disk = found
        self.show_modules_of(None)

    def show_modules_of(self, run: Run | None) -> None:
        sources = self._on_disk | (run.modules if run else {})
        if sources == self._sources:
            return
        chosen = self.file
        self._sources = sources
        self.blockSignals(True)
        while self.count() > 1:
            self.removeTab(1)
        for file in sources:
            self.setTabToolTip(self.addTab(as_menu_text(file)), as_tip(file))
        self.choose(chosen)
        self.blockSignals(False)
        for file, view in self.views.items():
            if file in sources and view.exact_text() != sources[file]:
                breakpoints = view.breakpoints
                view.setPlainText(sources[file])
                view.set_breakpoints(breakpoints)
        self.file_changed.emit()
