"""The hand-in that a pupil carries between computers: writing it, and seeing that it is up to date."""

import os
import re
from collections.abc import Callable
from functools import partial
from itertools import chain, count
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from mazegui.core.errors import MazeError
from mazegui.gui.common import prompts
from mazegui.gui.common.prompts import Then
from mazegui.gui.common.settings import Settings
from mazegui.i18n import Message, _
from mazegui.lessons import hand_in
from mazegui.lessons.hand_in import HandIn
from mazegui.lessons.progress import Progress, TargetTakenError

_LONGEST_NAME = 70  # At three bytes a letter, as in Chinese, this stays within a file name's 255 bytes.


def file_filter() -> str:
    return _("Hand-ins") + f" (*{hand_in.SUFFIX})"


def _free_name_like(path: Path) -> Path:
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(each for each in chain([path], numbered) if not os.path.lexists(each))


class CarriedFile:
    def __init__(
        self,
        window: QWidget,
        settings: Settings,
        announce: Callable[[Message], None],
        progress: Progress,
        *,
        is_listed: bool,
    ) -> None:
        """`is_listed` puts the file among the recent ones, where a classmate could open it."""
        self._is_listed = is_listed
        self._window = window
        self._settings = settings
        self._announce = announce
        self._progress = progress
        self._last: tuple[Path, HandIn] | None = None  # This is the file last opened or written.

    def follow(self, path: Path, content: HandIn) -> None:
        self._last = path, content
        if self._is_listed:
            self._settings.remember_recent(path)
        else:
            self._settings.set(folder=str(path.parent))

    @property
    def is_up_to_date(self) -> bool:
        return self._last is not None and self._progress.is_all_in(self._last[1])

    def hand_in(self, then: Then = prompts.do_nothing) -> None:
        # Nothing is ever replaced, so the chooser must not ask whether to replace it.
        no_question = QFileDialog.Option.DontConfirmOverwrite
        name, _filter = QFileDialog.getSaveFileName(
            self._window, _("Hand in"), str(self._suggestion()), file_filter(), "", no_question
        )
        if name:
            has_suffix = name.lower().endswith(hand_in.SUFFIX)
            self._write(Path(name if has_suffix else name + hand_in.SUFFIX), then)

    def guard(self, then: Then) -> None:
        """This computer may be wiped, so a pupil is asked to leave with all of their work in a file."""
        if self._last and not self.is_up_to_date:
            path = self._last[0]
            question = _("Add your new work to {name}?", name=path.name)
            self._offer(question, partial(self._write, path, then), then)
        elif not self._last and self._progress.has_new_work:
            self._offer(
                _("Save your work in a hand-in, to take with you?"), partial(self.hand_in, then), then
            )
        else:
            then()

    def _offer(self, question: str, save: Then, go_on: Then) -> None:
        why = _("Until you save it, it is only on this computer.")
        prompts.ask(self._window, question, why, (prompts.Button.Save, save), (_("Not now"), go_on))

    def _suggestion(self) -> Path:
        if self._last:
            return self._last[0]
        return self._settings.last_folder / self._own_name()

    def _own_name(self) -> str:
        work = self._progress.as_hand_in()
        words = re.findall(r"\w+", f"{work.pupil} {work.lesson_title}")
        name = "-".join(words)[:_LONGEST_NAME] or "answers"
        return name + hand_in.SUFFIX

    def _write(self, path: Path, then: Then) -> None:
        elsewhere = _("Choose again…"), partial(self.hand_in, then)
        try:
            self._progress.hand_in_to(path)
        except TargetTakenError as error:
            beside = _free_name_like(path.with_name(self._own_name()))
            prompts.ask(
                self._window,
                _("{name} stays as it is. {why}", name=path.name, why=error.message),
                _("Save your work as {name}?", name=beside.name),
                (prompts.Button.Save, partial(self._write, beside, then)),
                elsewhere,
            )
        except MazeError as error:
            prompts.ask(
                self._window, _("Nothing was handed in. Your work is still here."), str(error), elsewhere
            )
        else:
            self.follow(path, self._progress.as_hand_in())
            then()
            done = Message(
                "Your work is in {name}. Give it to your teacher, or open it on any computer to go on.",
                name=path.name,
            )
            self._announce(done)
