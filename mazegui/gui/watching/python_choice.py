"""Which Python a watched program runs in, and the offer of another when it lacks a module."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from mazegui.gui.common.background import Job
from mazegui.gui.common.banner import Notice
from mazegui.gui.common.settings import Settings
from mazegui.gui.running.controller import Controller
from mazegui.gui.scripting.script_document import ScriptDocument
from mazegui.i18n import Message, sentences

if TYPE_CHECKING:
    from mazegui.core.run import Run
    from mazegui.programs.watching import WatchedProgram, libraries

CHOOSE = Message("Choose a Python…")


def short_path(python: str, program: WatchedProgram) -> str:
    """One inside the program's folder is named from there."""
    if program.path and Path(python).is_relative_to(Path(program.path).parent):
        return str(Path(python).relative_to(Path(program.path).parent))
    return python


class PythonChoice(QObject):
    searched = Signal()  # `notice` has more to say.

    def __init__(
        self, bar: QWidget, settings: Settings, script: ScriptDocument, controller: Controller
    ) -> None:
        super().__init__(bar)
        self._bar = bar
        self._settings = settings
        self._script = script
        self._controller = controller
        self._search = Job(self, self._take_pythons, self._give_up)
        self._pythons: libraries.Pythons | None = None  # These were found after the current run.
        self._has_begun = False
        controller.run_changed.connect(self._forget)
        script.program_changed.connect(self._follow_to_new_folder)

    def _forget(self) -> None:
        self._search.cancel()
        self._pythons = None
        self._has_begun = False

    def _take_pythons(self, pythons: libraries.Pythons) -> None:
        self._pythons = pythons
        self.searched.emit()

    def _give_up(self, _error: Exception) -> None:
        self.searched.emit()

    def _follow_to_new_folder(self) -> None:
        """A program that is saved takes its Python with it, unless that folder has a choice already."""
        program = self._script.program
        path = self._script.origin.path
        if program and program.python and not self._settings.python_for(path):
            self._settings.remember_python(path, program.python)

    def choose(self, python: str | None) -> None:
        """None is mazegui's own."""
        self._settings.remember_python(self._script.origin.path, python)
        self._script.set_up(self._script.setup)

    def _play_in(self, python: str | None) -> None:
        self.choose(python)
        self._controller.play()

    def ask(self) -> None:
        from mazegui.gui.watching.python_dialog import PythonDialog
        from mazegui.programs.watching import WatchedProgram, libraries

        program = self._script.program
        run = self._controller.run
        if isinstance(program, WatchedProgram):
            missing = libraries.missing_module(run) if run else None
            PythonDialog(self._bar.window(), program, missing, self._play_in)

    def notice(self, run: Run, ending: Notice) -> Notice | None:
        """The ending with an offer, if another Python could help. The first call starts the search."""
        from mazegui.programs.watching import WatchedProgram, libraries

        program = run.program
        if not (isinstance(program, WatchedProgram) and run.ending) or program.language:
            return None
        if libraries.has_unusable_python(run):
            ours = Message("Use mazegui's own"), partial(self._play_in, None)
            return ending._replace(offer=CHOOSE, accept=self.ask, second_offer=ours)
        if run.ending.needs_newer_python:
            return ending._replace(offer=CHOOSE, accept=self.ask)
        module = libraries.missing_module(run)
        if module is None:
            return None
        if not self._has_begun:
            self._has_begun = True
            self._search.start(libraries.pythons_for, program, module)
        lack = Message("The program needs {module}, which its Python lacks.", module=module)
        if self._pythons:
            return self._offer(lack, module, self._pythons, program)
        if self._search.busy:
            lack = sentences(lack, Message("Looking for one that has it…"))
        return Notice("hint", lack, CHOOSE, self.ask)

    def _offer(
        self, lack: Message, module: str, pythons: libraries.Pythons, program: WatchedProgram
    ) -> Notice:
        from mazegui.programs.watching import libraries

        others: tuple[Message, Callable[[], object]] = CHOOSE, self.ask
        best = next(iter(pythons.having(module, program)), None)
        if best is None:
            text = sentences(libraries.none_has(module), libraries.how_to_install(module, pythons, program))
            command = libraries.install_command(module, pythons, program)
            if command:  # It may be too long for the banner.
                others = Message("Copy the command"), partial(QGuiApplication.clipboard().setText, command)
            return Notice("hint", text, Message("Try again"), partial(self._play_in, program.python), others)
        if best is pythons.ours:
            path = None
            found = Message("mazegui's own Python has it.")
        else:
            path = best.path
            name = short_path(path, program)
            found = Message("It was found in {path} ({python}).", path=name, python=libraries.in_words(best))
        return Notice("hint", sentences(lack, found), Message("Use it"), partial(self._play_in, path), others)
