"""The commands that start, open and save a script. A lesson has none, since its task holds the script."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QToolButton

from mazegui.core.program import BringsMaze, OwnCode
from mazegui.gui.common.actions import Actions
from mazegui.gui.common.banner import Notice, Notify
from mazegui.gui.common.texts import named, translated
from mazegui.gui.common.widgets import OwnKeys, tool_button
from mazegui.gui.scripting.program_panel import ProgramPanel, file_name_of
from mazegui.gui.scripting.script_document import ScriptDocument
from mazegui.i18n import Message
from mazegui.lessons.editors import BLOCKS, DRIVE, PYTHON
from mazegui.navigators import Navigator
from mazegui.programs.bots import Bot

_RUNNING_KEYS = " ,.<>[]"  # These play, step and set the speed, also from a built-in's code.
_EDITING_KEYS = (Qt.Key.Key_Backspace, Qt.Key.Key_Delete, Qt.Key.Key_Return, Qt.Key.Key_Enter)
_SHORTCUT_MODIFIERS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


def _is_typing(event: QKeyEvent) -> bool:
    if event.modifiers() & _SHORTCUT_MODIFIERS:
        return False
    text = event.text()
    writes = text.isprintable() and text not in _RUNNING_KEYS
    return writes or event.key() in _EDITING_KEYS


class ScriptCommands(QObject):
    """It puts their buttons on the program panel, along with those for Bots and Break my navigator."""

    def __init__(self, actions: Actions, notify: Notify, panel: ProgramPanel, script: ScriptDocument) -> None:
        super().__init__(panel)
        self._actions = actions
        self._notify = notify
        self._panel = panel
        self._script = script
        self._add_actions()
        self._add_buttons()
        OwnKeys(panel.source, {"Ctrl+V": self._paste_as_script})
        panel.source.installEventFilter(self)
        panel.view_changed.connect(self._enable)
        self._enable()

    def _add_actions(self) -> None:
        add = self._actions.add
        script = self._script
        add("action_new_drive", Message("Start by driving the robot"), partial(self._start_in, DRIVE))
        blocks = add("action_new_blocks", Message("Start with blocks"), partial(self._start_in, BLOCKS))
        translated(blocks, iconText=Message("Try blocks"))
        add("action_new_script", Message("New script"), partial(self._start_in, PYTHON))
        add("action_edit_copy", Message("Edit a copy"), self._edit_copy)
        add("action_open_script", Message("Open script…"), script.choose_file, "Ctrl+Shift+O", icon="open")
        add("action_save_script", Message("Save script"), script.save, icon="save")
        add("action_save_script_as", Message("Save script as…"), script.save_as)

    def _add_buttons(self) -> None:
        panel = self._panel
        blocks = named(self._button("action_new_blocks"), "new_blocks")
        new = self._button("action_new_script")
        for button in (blocks, new):
            button.setMinimumWidth(1)  # It gives way in a narrow window.
        panel.add_buttons(
            before={
                blocks: lambda: isinstance(panel.shown, Navigator),
                new: lambda: not isinstance(panel.shown, OwnCode),
                self._button("action_edit_copy"): lambda: isinstance(panel.shown, Navigator),
                self._button("action_bots"): lambda: isinstance(panel.shown, Bot),
                self._button("action_break"): lambda: (
                    panel.shows_own_python or isinstance(panel.shown, BringsMaze)
                ),
            },
            after={
                self._button("action_open_script"): lambda: isinstance(panel.shown, OwnCode),
                self._button("action_save_script"): lambda: isinstance(panel.shown, OwnCode),
            },
        )

    def _button(self, action_name: str) -> QToolButton:
        return tool_button(self._actions[action_name])

    def _enable(self) -> None:
        program = self._panel.shown
        self._actions["action_edit_copy"].setEnabled(isinstance(program, Navigator))
        self._actions["action_save_script"].setEnabled(isinstance(program, OwnCode))
        self._actions["action_save_script_as"].setEnabled(isinstance(program, OwnCode))

    def _start_in(self, editor_name: str) -> None:
        self._panel.choose_editor(editor_name)
        self._script.new()

    def _edit_copy(self) -> None:
        program = self._panel.shown
        self._script.new(program.source, f"my_{file_name_of(program)}")

    def _paste_as_script(self) -> None:
        self._script.paste(QGuiApplication.clipboard().text())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Answer an attempt to type in code that cannot be edited."""
        if not (isinstance(event, QKeyEvent) and _is_typing(event)):
            return False
        event.accept()  # Otherwise a letter would choose a drawing tool.
        if event.type() == QEvent.Type.KeyPress:
            self._say_how_to_change_it()
        return True

    def _say_how_to_change_it(self) -> None:
        if isinstance(self._panel.shown, Navigator):
            text = Message("A built-in navigator cannot be changed, but a copy of it can.")
            edit_copy = self._actions["action_edit_copy"]
            self._notify(Notice("hint", text, Message("Edit a copy"), edit_copy.trigger))
        else:
            self._notify(
                Notice("hint", Message("Change a bot in your own editor, then press Play."), passes=True)
            )
