"""Opens mazes and programs from a file, the clipboard or a drop."""

from __future__ import annotations

from contextlib import suppress
from functools import partial, reduce
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QMimeData, QObject, Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from mazegui import formats
from mazegui.core.errors import MazeError
from mazegui.core.maze import Maze
from mazegui.formats.decoding import decode
from mazegui.formats.disk import StrPath
from mazegui.gui.common import prompts
from mazegui.gui.common.background import wait_for
from mazegui.gui.common.banner import NO_MARKERS, Notice, Notify
from mazegui.gui.common.settings import Settings
from mazegui.gui.common.widgets import present
from mazegui.gui.documents.document import Origin, stamp_of
from mazegui.gui.documents.maze_document import MazeDocument
from mazegui.i18n import Message, _, sentences
from mazegui.process.workload import Workload
from mazegui.programs.python.source import is_notebook

if TYPE_CHECKING:
    from mazegui.formats import Choices, Loaded
    from mazegui.formats.attempt import Content, TrialReading

_READ_DIFFERENTLY = Message("Read it differently")
_MOST_CODE_BYTES = 200_000  # Code follows its table, so only so much of the end is searched.
_CODE_NOT_RUN = Message("Only the maze was read, and the code was not run.")
_OTHER_LANGUAGE = Message("mazegui runs programs in Python, C, C++ and Java.")


class _Import(NamedTuple):
    """What a maze was read from, and how."""

    content: Content
    choices: Choices
    maze: Maze
    origin: Origin


def _failure(content: Content) -> str:
    if content.path:
        return _("{name} was not opened.", name=content.path.name)
    return _("No maze was found in that.")


def _code_of(content: Content, loaded: Loaded) -> str:
    """The text that a maze was read from, if there is code in it besides the table."""
    from mazegui.programs.scripts.recognising import has_code

    if loaded.format == "literal" and (content.path is None or content.path.is_file()):
        with suppress(MazeError):
            data = content.read()
            if has_code(data[-_MOST_CODE_BYTES:].decode("latin-1").replace("\0", "")):
                return decode(data, Message("The file is not text."))[0]
    return ""


class Opener(QObject):
    """The `open` methods ask about unsaved work first."""

    program_file_offered = Signal(object)  # It carries the Path.
    program_text_offered = Signal(str)
    lesson_offered = Signal(object)  # It carries the Path of a lesson or of a hand-in.

    def __init__(self, window: QWidget, settings: Settings, notify: Notify, document: MazeDocument) -> None:
        super().__init__(window)
        self._window = window
        self._settings = settings
        self._notify = notify
        self._document = document
        self._last: _Import | None = None

    def open_file(self, path: StrPath) -> None:
        if not self.open_if_no_maze(path):
            self._document.guard(partial(self.load_file, path))

    def open_if_no_maze(self, name: StrPath) -> bool:
        """Open a lesson, a hand-in or a program. Code that only sets out a table is read as a maze."""
        from mazegui.lessons.hand_in import is_hand_in
        from mazegui.lessons.lesson_file import is_lesson
        from mazegui.programs.scripts.recognising import is_program_file

        path = Path(name).absolute()
        if is_lesson(path) or is_hand_in(path):
            self.lesson_offered.emit(path)
            return True
        if is_program_file(path):
            self.program_file_offered.emit(path)
            return True
        return False

    def open_data(self, data: bytes) -> None:
        from mazegui.formats.attempt import Content

        self._document.guard(lambda: self._load(Content(data=data), self._document.content))

    def open_offered(self, offered: QMimeData | None) -> bool:
        """Open the content of a drop or of the clipboard, and say whether it could be a maze."""
        from mazegui.gui.canvas.thumbnail import png_of
        from mazegui.programs.scripts.recognising import has_program

        if offered is None:
            return False
        paths = [url.toLocalFile() for url in offered.urls() if url.isLocalFile()]
        if paths:
            self.open_file(paths[0])
        # A spreadsheet offers a picture of its cells too, and a browser the address of its picture.
        elif offered.hasImage() and "\n" not in offered.text().strip():
            self.open_data(png_of(QImage(offered.imageData())))
        elif has_program(offered.text()):
            self.program_text_offered.emit(offered.text())
        elif offered.text().strip():
            self.open_data(offered.text().encode(errors="replace"))
        else:
            return False
        return True

    def load_file(self, name: StrPath, *, asked: bool = True) -> bool:
        """Say whether it opened at once. Unsaved work that was not asked about stays in the journal."""
        from mazegui.formats.attempt import Content

        path = Path(name).absolute()
        content = Content(path, stamp=stamp_of(path))
        let_go = self._document.content if asked else None
        return self._load(content, let_go, may_ask=asked)

    @property
    def can_read_again(self) -> bool:
        return self._last is not None and self._last.origin is self._document.origin

    def read_again(self) -> None:
        """It asks about unsaved work only if the maze was edited since it was read."""
        last = self._last
        if last:
            content = last.content._replace(stamp=stamp_of(last.content.path))
            with prompts.reporting(self._window, _failure(content)):
                found = self._attempt(content, last.choices, for_screen=True)
                self._show_screen(content, last.choices, found, last.maze)

    def _attempt(self, content: Content, choices: Choices, for_screen: bool) -> TrialReading:
        from mazegui.formats.attempt import attempt

        if content.is_quick(Workload.MAZE_FILE_BYTES.value):
            return attempt(content, choices, for_screen)
        waiting = _("Opening {name}…", name=content.path.name) if content.path else _("Reading the maze…")
        found: TrialReading = wait_for(self._window, waiting, attempt, content, choices, for_screen)
        return found

    def _load(self, content: Content, let_go: Maze | None, may_ask: bool = True) -> bool:
        """The user has agreed to lose `let_go`. Other work may take its place while a dialog is open."""
        with prompts.reporting(self._window, _failure(content)):
            found = self._attempt(content, formats.Choices(), for_screen=False)
            if found.adjustable and not found.settled:
                self._show_screen(content, formats.Choices(), found, let_go)
            elif found.survey.problem:
                raise found.survey.problem
            else:
                return self._take(content, formats.Choices(), found, let_go, may_ask)
        return False

    def _show_screen(
        self, content: Content, choices: Choices, found: TrialReading, let_go: Maze | None
    ) -> None:
        # The screen is imported here, so that the main window starts sooner.
        from mazegui.gui.importing.import_screen import ImportScreen

        screen = ImportScreen(self._window, content, choices, found)
        screen.watch_wanted.connect(lambda: self._watch(content.path, screen.found.survey.text or ""))
        present(screen, lambda: self._take(content, screen.choices, screen.found, let_go))

    def _watch(self, path: Path | None, program: str) -> None:
        from mazegui.programs.scripts.recognising import PYTHON_SUFFIXES
        from mazegui.programs.watching.compiled.languages import SUFFIXES

        if path and (path.suffix.lower() in (*PYTHON_SUFFIXES, *SUFFIXES) or is_notebook(path)):
            self.program_file_offered.emit(path)
        else:
            self.program_text_offered.emit(program)

    def _take(
        self,
        content: Content,
        choices: Choices,
        found: TrialReading,
        let_go: Maze | None,
        may_ask: bool = True,
    ) -> bool:
        document = self._document
        loaded = found.survey.loaded
        assert loaded
        if document.unsaved and document.content is not let_go:
            if may_ask:
                document.guard(lambda: self._take(content, choices, found, document.content))
                return False
            document.journal.set_aside()
        origin = Origin(None)
        if content.path:
            is_imported = loaded.format != formats.NATIVE
            origin = Origin(loaded.maze, content.path, content.stamp, imported=is_imported)
            self._settings.remember_recent(content.path)
        self._last = _Import(content, choices, loaded.maze, origin) if found.adjustable else None
        document.load(loaded.maze, origin)
        if loaded.warnings or found.adjustable:
            notice = _notice(loaded)
            if found.adjustable:
                notice = notice._replace(offer=_READ_DIFFERENTLY, accept=self.read_again)
            self._notify(self._with_word_on_code(notice, content, loaded))
        return True

    def _with_word_on_code(self, notice: Notice, content: Content, loaded: Loaded) -> Notice:
        """Play would run a built-in navigator, which must not be taken for the user's program."""
        from mazegui.programs.scripts.recognising import PYTHON_SUFFIXES, is_python_program
        from mazegui.programs.watching.compiled.languages import SUFFIXES, language_of

        code = _code_of(content, loaded)
        if not code:
            return notice
        text = sentences(_CODE_NOT_RUN, notice.text)
        name = content.path.name if content.path else ""
        is_ours = language_of(code, name) and (not name or name.lower().endswith(SUFFIXES))
        if is_ours or name.lower().endswith(PYTHON_SUFFIXES) or is_python_program(code):
            watch = Message("Watch the program"), partial(self._watch, content.path, code)
            return notice._replace(text=text, second_offer=watch)
        return notice._replace(text=sentences(text, _OTHER_LANGUAGE))


def _notice(loaded: Loaded) -> Notice:
    maze = loaded.maze
    size = Message("A maze of {rows} × {cols} was imported.", rows=maze.rows, cols=maze.cols)
    parts = list(loaded.warnings or [size])
    if not maze.has_markers:
        parts.append(NO_MARKERS.text)
    mood = "warn" if loaded.warnings else "hint"
    return Notice(mood, reduce(sentences, parts))
