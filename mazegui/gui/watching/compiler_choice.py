"""Which compiler builds a program in C, C++ or Java, and what to do when there is none."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from mazegui.core.errors import MazeError
from mazegui.gui.running.controller import Controller
from mazegui.gui.scripting.script_document import ScriptDocument
from mazegui.i18n import Message

if TYPE_CHECKING:
    from mazegui.programs.watching.compiled.languages import Language

CHOOSE_COMPILER = Message("Choose a compiler…")


def _lack(language: Language, chosen: str | None) -> Message | None:
    """Why nothing in this language can be built, if that is so."""
    from mazegui.programs.watching.compiled.compilers import compilers_for, located, what_to_install

    if chosen is None:
        return None if compilers_for(language) else what_to_install(language)
    try:
        located(chosen, language)
    except MazeError as error:
        return error.message
    return None


class CompilerChoice(QObject):
    def __init__(self, bar: QWidget, script: ScriptDocument, controller: Controller) -> None:
        super().__init__(bar)
        self._bar = bar
        self._script = script
        self._controller = controller
        # The disk is not searched at every key, but only for each program that is opened and each run.
        self._lacks: dict[tuple[Language, str | None], Message | None] = {}
        script.opened.connect(self._lacks.clear)
        controller.run_changed.connect(self._look_again_for_a_run)

    def _look_again_for_a_run(self) -> None:
        if self._controller.run:
            self._lacks.clear()

    @property
    def _language(self) -> Language | None:
        """That of the script, while it is the program that Play would run."""
        return self._script.language if self._controller.program is self._script.program else None

    def ask(self) -> None:
        from mazegui.gui.watching.compiler_dialog import CompilerDialog

        language = self._language
        if language:
            chosen = self._script.settings.compiler_for(language.key)
            CompilerDialog(self._bar.window(), language, chosen, partial(self._play_with, language))

    def _play_with(self, language: Language, compiler: str | None) -> None:
        self._script.settings.remember_compiler(language.key, compiler)
        self._script.set_up(self._script.setup)
        self._controller.play()

    def lack(self) -> Message | None:
        """What to install or choose, if the program has no compiler."""
        language = self._language
        if language is None:
            return None
        choice = language, self._script.settings.compiler_for(language.key)
        if choice not in self._lacks:
            self._lacks[choice] = _lack(*choice)
        return self._lacks[choice]
