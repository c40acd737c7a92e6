"""The keys of a presentation: those that a clicker sends, and none that edits.

A clicker is a keyboard that sends a slide show's keys. Next and Back are Page Down and Page Up, or
arrows. Start is F5 or Shift+F5, and on many clickers the same button sends Esc at every second press.
Blank is B or a full stop. A key that already works a run keeps its meaning whenever that command is
available. So F5 plays, a full stop steps, and B goes on where the robot is stuck.
"""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence, QShortcut

from mazegui.gui.common.actions import Actions
from mazegui.gui.presenting.blank_screen import BlankScreen
from mazegui.gui.running.controller import Controller

# Only the commands that are named here keep their keys, so a new command cannot edit by oversight.
_RUNNING = "play step step_back to_end reset stop faster slower line line_back go_on"
_VIEWING = "fit zoom_in zoom_out next_task previous_task shortcuts"
_LEAVING = "present end_presentation save quit"
_KEPT = {f"action_{name}" for name in f"{_RUNNING} {_VIEWING} {_LEAVING}".split()}


def _is_kept(action: QAction) -> bool:
    return action.objectName() in _KEPT or action.objectName().startswith("show_")


class PresentationKeys(QObject):
    def __init__(self, actions: Actions, controller: Controller) -> None:
        super().__init__(actions.window)
        self._window = actions.window
        self._controller = controller
        self._is_presenting = False
        self._follows_start_key = False  # The last key, other than Esc, was F5.
        self._withdrawn: list[QAction] = []
        self._rivals: dict[QShortcut, list[QAction]] = {}  # These commands have the same key.
        self._blank_screen = BlankScreen(self._window)
        for key in ("PgDown", "Right", "Down"):
            self._add(key, controller.step_forward)
        for key in ("PgUp", "Left", "Up"):
            self._add(key, controller.step_back)
        self._add("Shift+F5", controller.toggle)
        self._add("B", self._blank)

    def _add(self, key: str, slot: Callable[[], object]) -> None:
        shortcut = QShortcut(QKeySequence(key), self._window)
        shortcut.activated.connect(slot)
        kept = filter(_is_kept, self._window.actions())
        self._rivals[shortcut] = [action for action in kept if shortcut.key() in action.shortcuts()]
        for rival in self._rivals[shortcut]:
            rival.enabledChanged.connect(self._enable)

    def _enable(self) -> None:
        for shortcut, rivals in self._rivals.items():
            is_free = not any(rival.isEnabled() for rival in rivals)
            shortcut.setEnabled(self._is_presenting and is_free)

    def set_presenting(self, presenting: bool) -> None:
        """With its menus and toolbar put away, a command that is taken off the window has no key."""
        window = self._window
        self._is_presenting = presenting
        self._follows_start_key = False
        self._enable()
        if presenting:
            self._withdrawn = [action for action in window.actions() if not _is_kept(action)]
            for action in self._withdrawn:
                window.removeAction(action)
            window.installEventFilter(self)
        else:
            window.removeEventFilter(self)
            window.addActions(self._withdrawn)
            self._blank_screen.lift()

    @property
    def escape_means_pause(self) -> bool:
        """Whether Esc is the second press of the clicker's button that began to play this run."""
        return self._follows_start_key and self._controller.playing

    def pause(self) -> None:
        self._follows_start_key = False
        self._controller.pause()

    def _blank(self) -> None:
        self.pause()
        self._blank_screen.cover()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_before_a_press = event.type() == QEvent.Type.ShortcutOverride  # It precedes a shortcut too.
        if is_before_a_press and isinstance(event, QKeyEvent) and event.key() != Qt.Key.Key_Escape:
            self._follows_start_key = event.key() == Qt.Key.Key_F5
        return False
