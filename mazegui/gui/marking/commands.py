"""The command that opens the class list."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mazegui.gui.common.actions import Actions
from mazegui.gui.common.settings import Settings
from mazegui.gui.comparing.kept_results import KeptResults
from mazegui.i18n import Message

if TYPE_CHECKING:
    from mazegui.gui.marking.class_window import ClassWindow


def add_class_list(actions: Actions, settings: Settings) -> KeptResults:
    def make() -> ClassWindow:
        from mazegui.gui.marking.class_window import ClassWindow  # Importing it here speeds the start.

        return ClassWindow(actions.window, settings)

    class_list = KeptResults(make)
    actions.add("action_mark_class", Message("Mark a class…"), class_list.bring_up)
    return class_list
