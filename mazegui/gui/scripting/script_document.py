"""The user's script: the text in the editor, its file, and the program that it makes."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from mazegui.core.errors import MazeError
from mazegui.core.findings import Guesses
from mazegui.core.program import BringsMaze, OwnCode, Program
from mazegui.formats.decoding import with_lf
from mazegui.formats.disk import read_bytes
from mazegui.gui.common import prompts
from mazegui.gui.common.banner import Notice, Notify
from mazegui.gui.common.prompts import Then
from mazegui.gui.common.settings import Settings
from mazegui.gui.common.texts import named
from mazegui.gui.documents.document import Document, Origin
from mazegui.gui.running.controller import Controller
from mazegui.gui.scripting.copied_text import keep_only, take_out_code
from mazegui.gui.scripting.editor import Editor
from mazegui.gui.scripting.script_reading import holds_more_than_code, read_code, read_whole
from mazegui.gui.scripting.watch_setup import WatchSetup, is_another_program
from mazegui.i18n import Message, _, verbatim
from mazegui.programs.python.source import is_notebook

if TYPE_CHECKING:
    from mazegui.programs.scripts import Script
    from mazegui.programs.watching import WatchedProgram
    from mazegui.programs.watching.compiled.languages import Language

_NEW_NAME = "my_navigator.py"
_PASTED_NAME = "my_program.py"
_NOTEBOOK_OPENED = Message(
    "These are the notebook's code cells, and Play runs them in order. The notebook itself stays as it is."
)


class ScriptDocument(Document):
    opened = Signal()  # Another script is in the editor.
    program_changed = Signal(object)  # The new `program`, whether or not it is the chosen navigator.
    kind = "script"
    save_title = Message("Save the script")
    save_failure = Message("The script was not saved. Your work is still here.")
    overwrite_refusal = Message("{name} stays as it is. Choose another name.")

    def __init__(self, window: QWidget, settings: Settings, notify: Notify, controller: Controller) -> None:
        super().__init__(window, settings, notify, Origin("", name=_NEW_NAME))
        self._controller = controller
        self.program: Program | None = None
        self._made_from: Origin | None = None  # This was the origin when `program` was made.
        self.setup = WatchSetup()
        self.language: Language | None = None  # None is Python.
        self.ordinary = False  # The text has a maze of its own.
        self.editor = named(Editor(), "editor", Message("Your script"))
        self.editor.textChanged.connect(self._update_status)
        self.editor.pasted_whole.connect(self._take_out_code)

    @property
    def content(self) -> str:
        return self.editor.exact_text()

    @property
    def name(self) -> str:
        """A script from Compare keeps the name that says whose it is. Any other's suits its language."""
        from mazegui.gui.scripting.naming import fitting_name

        if self.origin.imported:
            return self.origin.name
        return fitting_name(super().name, self.language, has_file=self.origin.path is not None)

    @property
    def _has_outgrown_its_file(self) -> bool:
        """Whether a program in another language has been pasted over the file's."""
        return self.origin.path is not None and self.name != self.origin.path.name

    @property
    def _needs_new_file(self) -> bool:
        return super()._needs_new_file or self._has_outgrown_its_file

    @property
    def _file_kinds(self) -> dict[Message, str]:
        from mazegui.gui.scripting.naming import fitting_name

        if self.language is None:
            return {Message("Python scripts"): ".py"}
        kind = Message("{language} programs", language=self.language.name)
        return {kind: Path(fitting_name(self.name, self.language, has_file=True)).suffix.lower()}

    @property
    def is_excerpt(self) -> bool:
        """Whether the text is the code from a notebook or a page."""
        path = self.origin.path
        return self.origin.imported and path is not None and holds_more_than_code(path)

    @property
    def _program_path(self) -> str | None:
        return str(self.origin.path) if self.origin.path else None

    def _default_path(self) -> Path:
        name = Path(self.name.replace("/", "-"))
        path = self.origin.path
        (suffix,) = self._file_kinds.values()
        if path and (holds_more_than_code(path) or not self.origin.imported):
            return path.with_suffix(suffix)  # There, it finds the same files and modules.
        return self._settings.last_folder / (f"{name.stem}-copy{suffix}" if self.origin.imported else name)

    def _update_status(self) -> None:
        """Keep `program` in step with the editor. The navigator changes only if it was this script."""
        program = self.program
        if program is None or program.source != self.content or self._made_from is not self.origin:
            self._make_program()
        elif program.name != self.name or program.path != self._program_path:
            # It was saved under a new name. It stays the same program, so that it keeps its run.
            program.name = self.name
            program.title = verbatim(self.name)
            program.path = self._program_path
            self.program_changed.emit(program)
        super()._update_status()

    def _make_program(self) -> None:
        from mazegui.gui.scripting.naming import language_after_edit
        from mazegui.programs.python.neighbours import has_maze_in_modules
        from mazegui.programs.watching import is_ordinary

        old = self.program
        self._made_from = self.origin
        text = self.content
        if old and is_another_program(old.source, text):  # What was settled was about the last one.
            self.setup = self.setup._replace(guesses=Guesses(), stdin="")
        self.language = language_after_edit(
            text, self.origin.path.name if self.origin.path else "", self.language
        )
        self.editor.set_language(self.language)
        ordinary = True if self.language else is_ordinary(text)
        if ordinary is False and self._program_path:
            ordinary = has_maze_in_modules(text, self._program_path)
        if ordinary is not None:  # A half-typed line changes nothing.
            self.ordinary = ordinary
        if self.setup.on_open_maze:
            self.program = self.as_navigator()
        elif self.ordinary:
            self.program = self._as_watched(self.setup.stdin)
        else:
            self.program = self._as_script()
        self.program_changed.emit(self.program)
        if self._controller.program is old:
            self._controller.set_program(self.program)

    def _as_script(self) -> Script:
        from mazegui.programs.scripts import Script

        return Script(self.content, self.name, self._program_path)

    def _as_watched(self, stdin: str) -> WatchedProgram:
        from mazegui.programs.watching import WatchedProgram

        return WatchedProgram(
            self.content,
            self.name,
            self._program_path,
            arguments=self.setup.arguments,
            stdin=stdin,
            guesses=self.setup.guesses,
            python=self._settings.python_for(self.origin.path),
            compiler=self._settings.compiler_for(self.language.key) if self.language else None,
        )

    def as_navigator(self) -> Program:
        """The text as a program that is given our maze, even if it has one of its own."""
        from mazegui.programs.ordinary import OrdinaryScript, for_our_mazes

        program = for_our_mazes(self._as_script())
        if isinstance(program, OrdinaryScript):
            return OrdinaryScript(self._as_watched(self.setup.stdin or program.watched.stdin))
        return OrdinaryScript(self._as_watched(self.setup.stdin)) if self.language else program

    def set_up(self, setup: WatchSetup) -> None:
        self.setup = setup
        self._make_program()

    def _holds(self, program: Program) -> bool:
        return program.source == self.content and program.name == self.name

    def _choose_as_navigator(self) -> None:
        self._update_status()
        assert self.program
        self._controller.set_program(self.program)

    def _put_in_editor(self, text: str, origin: Origin) -> None:
        from mazegui.programs.watching.compiled.languages import language_of

        self.origin = origin
        self.setup = WatchSetup()
        self.ordinary = False
        self.language = language_of(text, origin.path.name if origin.path else origin.name)
        self.editor.set_breakpoints(())
        self.editor.setPlainText(text)
        self._make_program()

    def reopen(self, path: Path, as_navigator: bool) -> None:
        """Open a file quietly, with the focus and the docks left as they are."""
        self._put_in_editor(*read_code(path))
        if as_navigator:
            self._choose_as_navigator()

    def _load(self, text: str, origin: Origin) -> None:
        self._put_in_editor(text, origin)
        self._show_loaded()

    def _show_loaded(self) -> None:
        self._choose_as_navigator()
        self.opened.emit()
        if not self.ordinary:  # An ordinary program is ready to play, and Space must not type in it.
            self.editor.setFocus()

    def new(self, text: str = "", name: str = _NEW_NAME) -> None:
        self.guard(partial(self._load, text, Origin(text, name=name)))

    def paste(self, text: str) -> None:
        text = with_lf(text).removeprefix("\ufeff")
        if text.strip():
            self.guard(partial(self._load_copied, text, Origin(text, name=_PASTED_NAME)))

    def _load_copied(self, text: str, origin: Origin) -> None:
        """Load a text that may have more in it than code."""
        from mazegui.programs.scripts.recognising import copied_code

        code = copied_code(text)
        if code is None:
            self._load(text, origin)
            return
        if origin.imported or not origin.path:  # Only a Python file is changed by losing the rest.
            origin.saved = code
        self._put_in_editor(text, origin)
        notice = keep_only(code, self.editor)
        self._show_loaded()
        self._notify(notice)

    def _take_out_code(self) -> None:
        take_out_code(self.editor, self._notify)

    def open_file(self, path: Path) -> None:
        self.guard(partial(self._open, path))

    def choose_file(self) -> None:
        filters = f"{prompts.PROGRAMS} ({prompts.program_patterns()} *.ipynb);;" + _("All files") + " (*)"
        folder = self.origin.path.parent if self.origin.path else self._settings.last_folder
        path = prompts.choose_file(self._window, _("Open a script"), folder, filters)
        if path:
            self.open_file(path)

    def _open(self, path: Path) -> None:
        from mazegui.programs.watching.compiled.languages import language_of

        with prompts.reporting(self._window, _("{name} was not opened.", name=path.name)):
            if is_notebook(path):
                self._load(*read_whole(path))
                self._notify(Notice("hint", _NOTEBOOK_OPENED))
            elif language_of("", path.name):  # Whatever is amiss in it is for its compiler to name.
                self._load(*read_whole(path))
            else:
                self._load_copied(*read_whole(path))
            self._settings.remember_recent(path)

    def guard_for(self, program: Program, then: Then) -> None:
        """Ask about unsaved work only if `use(program)` would replace it."""
        if isinstance(program, OwnCode) and not self._holds(program):
            self.guard(then)
        else:
            then()

    def use(self, program: Program) -> None:
        """Make a program the navigator. A script goes into the editor exactly as it was run."""
        from mazegui.programs.ordinary import OrdinaryScript

        if not isinstance(program, OwnCode):
            self._controller.set_program(program)
            return
        is_new = not self._holds(program)
        if is_new:
            self._put_in_editor(program.source, self._origin_of(program))
        if self.ordinary or isinstance(program, OrdinaryScript):
            self.set_up(self.setup._replace(on_open_maze=not isinstance(program, BringsMaze)))
        if is_new:
            self._show_loaded()
        else:
            self._choose_as_navigator()

    def _origin_of(self, program: Program) -> Origin:
        """Its file, if that still holds the text that was compared. Otherwise it gets a new name."""
        if program.path:
            path = Path(program.path)
            with suppress(MazeError):
                text, origin = read_code(path)
                if text == program.source:
                    origin.name = program.name
                    origin.imported |= self.origin.imported or not self._is_own_file(path)
                    return origin
        stem = program.name.removesuffix(Path(program.name).suffix)
        name = _("{name} (as compared).py", name=stem)  # Another language's suffix will take its place.
        return Origin(program.source, name=name)

    def _changed_on_disk(self) -> None:
        if self.modified:
            conflict = Message("{name} has changed on disk, and here too.", name=self.name)
            self._notify(Notice("warn", conflict, Message("Reload it"), self._reload))
        else:
            self._reload()

    def _reload(self) -> None:
        with prompts.reporting(self._window, _("{name} was not opened.", name=self.name)):
            if self.origin.path:
                text, origin = read_code(self.origin.path)
                origin.name = self.origin.name
                origin.imported = self.origin.imported
                self.origin = origin
                self._made_from = origin  # So the run is kept, if the text is the same.
                if text != self.content:
                    self.editor.replace_text(text)
                self._update_status()

    def _file_bytes(self) -> bytes:
        from mazegui.gui.scripting.encoding import encode_like

        original = b""
        path = self.origin.path
        if path and not holds_more_than_code(path):
            with suppress(MazeError):
                original = read_bytes(path)
        return encode_like(original, self.content, self.origin.encoding)

    def _write(self, path: Path, then: Then) -> None:
        """Write in the file's own encoding. If that cannot hold the text, ask before converting the file."""
        try:
            super()._write(path, then)
        except UnicodeError:
            if not self._is_own_file(path):
                self._write_as_utf8(path, then)
                return
            facts = {"name": path.name, "encoding": self.origin.encoding}
            text = _("{name} seems to be in {encoding}, which cannot hold the new text.", **facts)
            detail = _("If any text looks garbled, save under another name, so that the file stays as it is.")
            elsewhere = _("Save as…"), partial(self.save_as, then)
            convert = _("Convert to UTF-8"), partial(self._write_as_utf8, path, then)
            prompts.ask(self._window, text, detail, elsewhere, convert)

    def _write_as_utf8(self, path: Path, then: Then) -> None:
        from mazegui.gui.scripting.encoding import CODING_LINE

        text = CODING_LINE.sub(r"\1utf-8", self.content)
        self.editor.replace_text(text.encode(errors="replace").decode())  # UTF-8 holds no lone surrogate.
        origin = self.origin
        stamp = origin.stamp
        encoding = origin.encoding
        origin.encoding = "utf-8"
        super()._write(path, then)
        if origin.stamp == stamp:  # The write failed, so the file is still in its old encoding.
            origin.encoding = encoding

    def _after_saving(self, path: Path) -> None:
        self._settings.set(folder=str(path.parent))
        self._notify(Notice("good", Message("Saved the script {name}.", name=path.name), passes=True))

    def _journal_bytes(self) -> Callable[[], bytes]:
        return partial(self.content.encode, errors="replace")

    def _restore(self, data: bytes, origin: Origin) -> None:
        self._load(data.decode(errors="replace"), origin)
