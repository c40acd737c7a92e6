"""The few menus of a lesson's window."""

from PySide6.QtWidgets import QMainWindow

from mazegui.gui.common.actions import Actions, Entry, fill
from mazegui.gui.viewing.view_commands import THEME_AND_LANGUAGE_MENUS
from mazegui.i18n import Message

_MENUS: list[Entry] = [
    (
        Message("&Lesson"),
        [
            "check next_task previous_task | start_again restore kept |",
            "hand_in open_hand_in pupil | leave quit",
        ],
    ),
    (Message("&Edit"), ["undo redo | find comment complete"]),
    (Message("&Run"), ["play step step_back to_end reset stop | faster slower | breakpoint line line_back"]),
    (Message("&View"), ["zoom_in zoom_out fit | show_log |", *THEME_AND_LANGUAGE_MENUS]),
]


def build(window: QMainWindow, actions: Actions, shared: Actions) -> None:
    actions.update({name: shared[name] for name in shared if name.startswith(("theme_", "language_"))})
    fill(window.menuBar(), _MENUS, actions)
