"""The few menus of a lesson's window."""

from PySide6.QtWidgets import QMainWindow

from mazegui.gui.common.actions import Actions, Entry, fill
from mazegui.gui.viewing.view_commands import THEME_AND_LANGUAGE_MENUS
from mazegui.i18n import Message

_FOR_THE_TASK = "check next_task previous_task | start_again restore kept |"
_FOR_A_PUPIL = "hand_in open_hand_in pupil | leave quit"
_FOR_A_TRIAL = "leave"
_OTHER_MENUS: list[Entry] = [
    (Message("&Edit"), ["undo redo | find comment complete"]),
    (Message("&Run"), ["play step step_back to_end reset stop | faster slower | breakpoint line line_back"]),
    (Message("&View"), ["zoom_in zoom_out fit | show_log |", *THEME_AND_LANGUAGE_MENUS]),
]


def build(window: QMainWindow, actions: Actions, shared: Actions, is_trial: bool) -> None:
    """The actions that choose the theme and the language are the main window's, which are `shared`."""
    for name, action in shared.items():
        if name.startswith(("theme_", "language_")):
            actions[name] = action
    lesson_menu = Message("&Lesson"), [_FOR_THE_TASK, _FOR_A_TRIAL if is_trial else _FOR_A_PUPIL]
    fill(window.menuBar(), [lesson_menu, *_OTHER_MENUS], actions)
