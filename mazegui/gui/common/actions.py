"""Every command of the window, by object name."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QToolBar, QWidget

from mazegui.gui.common import icons
from mazegui.gui.common.keyboard import shortcuts
from mazegui.gui.common.texts import named, translated
from mazegui.i18n import Message

# An entry is a submenu, or the names of actions without "action_", where "|" is a separator.
Entry = str | tuple[Message, Sequence["Entry"]]
_Role = QAction.MenuRole
# On a Mac, Qt moves Quit and About to the application's menu, and guesses other roles from the titles.
# Only the clipboard's actions are left to that guess: they stay put, and lend their keys to file choosers.
_ROLES = {
    "action_quit": _Role.QuitRole,
    "action_about": _Role.AboutRole,
    **{f"action_{name}": _Role.TextHeuristicRole for name in ("cut", "copy", "paste", "select_all")},
}


class Actions(dict[str, QAction]):
    """`window` owns the actions, and is the parent of the dialogs that they open."""

    def __init__(self, window: QWidget) -> None:
        super().__init__()
        self.window = window

    def add(
        self,
        name: str,
        text: Message,
        slot: Callable[[], object],
        *keys: str,
        icon: str = "",
        tip: Message | None = None,
        checkable: bool = False,
    ) -> QAction:
        action = named(QAction(self.window), name)
        self[name] = action
        action.setShortcuts(shortcuts(*keys))
        action.setCheckable(checkable)
        action.triggered.connect(lambda: slot())
        set_title(action, text, tip)
        if icon:
            icons.assign(action, icon)
            action.setIconVisibleInMenu(False)
        # On the window too, so that shortcuts work while the menu bar is hidden.
        self.window.addAction(action)
        return action

    def add_choice(
        self, prefix: str, titles: dict[str, Message], chosen: str, slot: Callable[[str], object]
    ) -> None:
        """Add actions of which exactly one is ticked: the chosen one, or else the first."""
        group = QActionGroup(self.window)
        for name, title in titles.items():
            action = self.add(f"{prefix}_{name}", title, partial(slot, name), checkable=True)
            group.addAction(action)
            action.setChecked(name == chosen or not group.checkedAction())


def set_title(action: QAction, text: Message, tip: Message | None = None) -> None:
    keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    tip = tip or text
    translated(action, text=text, toolTip=Message("{tip}  ({keys})", tip=tip, keys=keys) if keys else tip)


def fill(target: QWidget, entries: Sequence[Entry], actions: Actions) -> None:
    for entry in entries:
        if isinstance(entry, tuple):
            title, inner_entries = entry
            menu = translated(QMenu(target), title=title)
            fill(menu, inner_entries, actions)
            _place(target, menu.menuAction())
            continue
        for name in entry.split():
            if name == "|":
                separator = QAction(target)
                separator.setSeparator(True)
                target.addAction(separator)
            else:
                _place(target, actions.get(name) or actions[f"action_{name}"])


def _place(target: QWidget, action: QAction) -> None:
    if isinstance(target, QToolBar):
        icons.draw(action)
    action.setMenuRole(_ROLES.get(action.objectName(), _Role.NoRole))
    target.addAction(action)
