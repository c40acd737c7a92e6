"""Where each action stands in the menus and on the toolbar."""

from __future__ import annotations

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QToolBar, QToolButton, QWidget

from mazegui.gui.desk import Desk
from mazegui.gui.kit import icons
from mazegui.gui.kit.actions import Actions
from mazegui.gui.kit.widgets import label
from mazegui.gui.kit.words import say
from mazegui.gui.panels.picker import Picker
from mazegui.gui.tools import TOOLS
from mazegui.i18n import Message

# Names are parted by spaces, and "|" is a separator. The prefix "action_" is left out.
Entries = tuple["str | tuple[Message, Entries]", ...]
_ALL_TOOLS = " ".join(f"tool_{name}" for name in TOOLS)
_MENUS: Entries = (
    (Message("&File"), ("new open menu_recent | save save_as | quit",)),
    (Message("&Edit"), ("undo redo |", _ALL_TOOLS)),
    (Message("&Maze"), ("resize border clear | turn_start",)),
    (Message("&Run"), ("play step step_back to_end reset stop | go_on | faster slower | copy_log save_log",)),
    (
        Message("&View"),
        (
            "zoom_in zoom_out fit | dock_log |",
            (Message("Theme"), ("theme_system theme_light theme_dark",)),
        ),
    ),
)
_TOOLBAR = "new open save | undo redo | tool_wall tool_erase tool_start tool_goal turn_start | fit |"
_NAMED_ON_TOOLBAR = ("tool_wall", "tool_erase", "tool_start", "tool_goal")


def fill(target: QWidget, entries: Entries, actions: Actions) -> None:
    for entry in entries:
        if isinstance(entry, tuple):
            menu = say(QMenu(target), title=entry[0])
            fill(menu, entry[1], actions)
            target.addAction(menu.menuAction())
            continue
        for name in entry.split():
            if name == "|":
                separator = QAction(target)
                separator.setSeparator(True)
                target.addAction(separator)
            else:
                target.addAction(actions.get(name) or actions[f"action_{name}"])


def build(desk: Desk) -> None:
    fill(desk.window.menuBar(), _MENUS, desk.actions)
    bar = say(QToolBar(), windowTitle=Message("Toolbar"))
    bar.setObjectName("toolbar")
    bar.setMovable(False)
    bar.setIconSize(QSize(icons.SIZE, icons.SIZE))
    bar.toggleViewAction().setVisible(False)
    fill(bar, (_TOOLBAR,), desk.actions)
    for name in _NAMED_ON_TOOLBAR:
        button = bar.widgetForAction(desk.actions[name])
        assert isinstance(button, QToolButton)
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    title, picker = say(label(), text=Message("Navigator")), Picker(desk.controller)
    title.setContentsMargins(4, 0, 6, 0)
    desk.restyled.connect(picker.refresh)
    bar.addWidget(title)
    bar.addWidget(picker)
    desk.window.addToolBar(bar)
