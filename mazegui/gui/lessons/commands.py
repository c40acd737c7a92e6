"""The ways into a lesson, and the way back. A lesson's window takes the place of the main one."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from mazegui.gui.common import prompts
from mazegui.gui.common.actions import Actions
from mazegui.gui.common.background import wait_for
from mazegui.gui.common.prompts import Then
from mazegui.gui.common.settings import Settings
from mazegui.gui.common.texts import as_menu_text
from mazegui.i18n import Message, _
from mazegui.process.workload import Workload, is_small

if TYPE_CHECKING:
    from mazegui.gui.lessons.player import Player
    from mazegui.lessons.hand_in import HandIn
    from mazegui.lessons.lesson import Lesson

_REMEMBERED_LESSONS = 50  # This is a school year's worth, and few enough to look through for a hand-in.
_LONGEST_TITLE = 80
_LONGEST_TITLE_ON_BUTTON = 40


def _is_large(path: Path) -> bool:
    with suppress(OSError, ValueError):
        return not is_small(Workload.LESSON_FILE_BYTES, path.stat().st_size)
    return False


class LessonCommands(QObject):
    entered = Signal()

    def __init__(self, actions: Actions, settings: Settings) -> None:
        super().__init__(actions.window)
        self._window = actions.window
        self._actions = actions
        self._settings = settings
        self.player: Player | None = None
        self._focus: QWidget | None = None  # Hiding the window moves its focus, so this is put back.
        actions.add("action_course", Message("Take the course…"), self._open_course, icon="robot")

    def _open_course(self) -> None:
        from mazegui.lessons import course

        self._ask_who(course.load())

    @property
    def _front(self) -> QWidget:
        return self.player or self._window

    def open_file(self, path: Path) -> None:
        """Open a lesson, or a hand-in with its lesson."""
        from mazegui.lessons import hand_in

        if hand_in.is_hand_in(path):
            self._open_hand_in(path)
            return
        with prompts.reporting(self._front, _("{name} was not opened.", name=path.name)):
            lesson = self._read_lesson(path)
            self._settings.remember_recent(path)
            self._ask_who(lesson)

    def _read_lesson(self, path: Path) -> Lesson:
        """Its place is remembered, for the hand-ins that will need it."""
        from mazegui.lessons import course, lesson_file

        if _is_large(path):
            lesson = wait_for(self._front, _("Opening {name}…", name=path.name), lesson_file.load, path)
        else:
            lesson = lesson_file.load(path)
        known = dict.fromkeys([str(path), *self._settings.texts("lessons")])
        self._settings.set(lessons=list(known)[:_REMEMBERED_LESSONS])
        return course.reworded(lesson)

    def _ask_who(self, lesson: Lesson) -> None:
        from mazegui.gui.lessons.name_dialog import ask_who  # Importing it here speeds the start.

        ask_who(self._window, lesson, partial(self._enter, lesson), partial(self._choose_hand_in, lesson))

    def _choose_hand_in(self, at_hand: Lesson) -> None:
        from mazegui.gui.lessons.carried_file import file_filter  # Importing it here speeds the start.

        filters = file_filter() + ";;" + _("All files") + " (*)"
        path = prompts.choose_file(self._front, _("Open a hand-in"), self._settings.last_folder, filters)
        if path:
            self._open_hand_in(path, at_hand)

    def _open_hand_in(self, path: Path, at_hand: Lesson | None = None) -> None:
        from mazegui.lessons import hand_in

        with prompts.reporting(self._front, _("{name} was not opened.", name=path.name)):
            work = hand_in.load(path)
            lesson = self._lesson_of(path, work, at_hand)
            if lesson:
                self._resume(path, work, lesson)
            else:
                why = _("That lesson was not found on this computer.")
                self._ask_for_lesson(path, work, why, at_hand)

    def _lesson_of(self, path: Path, work: HandIn, at_hand: Lesson | None) -> Lesson | None:
        from mazegui.lessons import course, identity

        if at_hand and identity.is_for(work, at_hand):
            return at_hand
        if work.lesson_id == course.ID:
            return course.load()
        known = [*self._settings.texts("lessons"), *self._settings.texts("recent")]
        waiting = _("Opening {name}…", name=path.name)
        found = wait_for(self._front, waiting, identity.find_lesson, work, known, path.parent)
        return self._read_lesson(found) if found else None

    def _ask_for_lesson(self, path: Path, work: HandIn, why: str, other: Lesson | None) -> None:
        """The `other` lesson is offered too, since it may be a revision that was saved under a new name."""
        from mazegui.lessons import identity  # Importing it here speeds the start.

        title = work.lesson_title[:_LONGEST_TITLE] or "?"
        text = _(
            "{name} is {pupil}'s work on the lesson {title}.", name=path.name, pupil=work.pupil, title=title
        )
        choices = [(_("Find the lesson…"), partial(self._choose_lesson, path, work))]
        if other and identity.shares_tasks(work, other):
            copy = _(
                "Copy my programs into {title}", title=as_menu_text(other.title[:_LONGEST_TITLE_ON_BUTTON])
            )
            choices.append((copy, partial(self._resume, path, work, other)))
        prompts.ask(self._front, text, why, *choices)

    def _choose_lesson(self, path: Path, work: HandIn) -> None:
        from mazegui.lessons import identity  # Importing it here speeds the start.

        chosen = prompts.choose_file(
            self._front, _("Open a lesson"), path.parent, _("Lessons") + " (*.lesson)"
        )
        if chosen is None:
            return
        with prompts.reporting(self._front, _("{name} was not opened.", name=chosen.name)):
            lesson = self._read_lesson(chosen)
            if identity.is_for(work, lesson):
                self._resume(path, work, lesson)
            else:
                self._ask_for_lesson(path, work, _("{name} is another lesson.", name=chosen.name), lesson)

    def _resume(self, path: Path, work: HandIn, lesson: Lesson) -> None:
        from mazegui.lessons.identity import plain  # Importing it here speeds the start.

        def enter() -> None:
            self._enter(lesson, work.pupil).resume(path, work)

        player = self.player
        if player is None:
            enter()
        elif player.lesson == lesson and plain(player.progress.pupil) == plain(work.pupil):
            player.resume(path, work)
        else:
            player.leave(enter)

    def try_out(self, lesson: Lesson, on_leaving: Then = prompts.do_nothing, task: int = 0) -> None:
        """Show a lesson as a pupil would see it, from the task at this position. Nothing is saved."""
        self._enter(lesson, None, on_leaving).go_to(task)

    def _enter(self, lesson: Lesson, pupil: str | None, on_leaving: Then = prompts.do_nothing) -> Player:
        from mazegui.gui.lessons.player import Player  # Importing it here speeds the start.

        if self.player:
            self.player.leave_now()
        player = Player(lesson, pupil, self._settings, self._actions)
        self.player = player
        # Compare and the manual hold solutions, so they are put away too.
        others = (each for each in self._window.findChildren(QWidget) if each.isWindow())
        away = [self._window, *(each for each in others if each.isVisible() and not each.isModal())]
        player.left.connect(partial(self._come_back, away, on_leaving))
        player.hand_in_wanted.connect(lambda: self._choose_hand_in(player.lesson))
        player.hand_in_dropped.connect(lambda path: self._open_hand_in(path, player.lesson))
        player.setGeometry(self._window.geometry())
        player.setWindowState(Qt.WindowState.WindowMaximized)
        self.entered.emit()
        self._focus = self._window.focusWidget()
        player.show()
        player.activateWindow()
        for each in away:
            each.hide()
        return player

    def _come_back(self, away: list[QWidget], on_leaving: Then, quitting: bool) -> None:
        self.player = None
        away = list(filter(isValid, away))  # A window may have ended with its job.
        for each in away:
            each.show()
        if self._focus and isValid(self._focus):
            self._focus.setFocus()
        away[-1].activateWindow()
        on_leaving()
        if quitting:
            # Qt quits only if no other window is visible at the close, so the lesson's must go first.
            QTimer.singleShot(0, self._window, self._window.close)

    def refresh(self) -> None:
        if self.player:
            self.player.refresh()

    def close(self) -> None:
        player = self.player
        if player:
            self.player = None
            player.left.disconnect()
            player.leave_now()
