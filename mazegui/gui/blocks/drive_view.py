"""Steers the robot by keys or buttons. Each press adds its command to the script."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QToolButton, QWidget

from mazegui.core.errors import MazeError
from mazegui.core.outcome import Outcome
from mazegui.gui.blocks.faces import INK, edge_colour, face_of
from mazegui.gui.blocks.palette import Commands
from mazegui.gui.blocks.sheet import BlockSheet
from mazegui.gui.common import icons, theme
from mazegui.gui.common.banner import Notice, Notify
from mazegui.gui.common.texts import named, translated
from mazegui.gui.common.widgets import OwnKeys, button, by_keyboard, column, label, row
from mazegui.gui.running.controller import Controller
from mazegui.gui.running.stand_ins import show_end_of
from mazegui.i18n import Message
from mazegui.lessons.lesson import Rules
from mazegui.lessons.rules import allows
from mazegui.programs.blocks import edits, text
from mazegui.programs.blocks.block import FORWARD, LEFT, RIGHT, Block, BlockKind, Blocks
from mazegui.programs.blocks.driving import Driving, parse_steps, refusal

# Each command's key, and its button's row, column and width in the grid.
_PAD = {FORWARD: ("Up", 0, 1, 2), LEFT: ("Left", 1, 0, 2), RIGHT: ("Right", 1, 2, 2)}
_ICON = 30
_PROMPT = Message("Each move and turn that you make is added here.")
_KEYS = Message("Or steer with the arrow keys. Backspace takes a step back.")
DRIVING_HINT = Notice("hint", Message("Steer the robot to the goal. Play runs your steps from the start."))


class DriveView(QWidget):
    edited = Signal(str)

    def __init__(self, notify: Notify, controller: Controller) -> None:
        super().__init__()
        self._notify = notify
        self._controller = controller
        self._steps: Blocks = ()
        self._commands: Commands = None
        self.sheet = BlockSheet("steps", _PROMPT)
        named(self, "drive", Message("Steer the robot"))
        translated(self, accessibleDescription=_KEYS)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._buttons: dict[str, QToolButton] = {}
        keys: dict[str, Callable[[], object] | None] = {"Backspace": self._take_back}
        pad = QGridLayout()
        for name, (key, grid_row, grid_column, width) in _PAD.items():
            self._buttons[name] = self._steering_button(name)
            keys[key] = partial(self._steer, name)
            pad.addWidget(self._buttons[name], grid_row, grid_column, 1, width)
        self._back = named(button(Message("Take back"), self._take_back), "take_back")
        for control in (*self._buttons.values(), self._back):
            by_keyboard(control)
            OwnKeys(control, keys)
        OwnKeys(self, keys)
        hint = translated(label(wrap=True, quiet=True), text=_KEYS)
        hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        side = column(pad, self._back, hint, None, margin=10, spacing=10)
        self.setLayout(row(side, self.sheet.area, margin=1, spacing=0, grow=self.sheet.area))

    def _steering_button(self, name: str) -> QToolButton:
        made = named(QToolButton(), f"drive_{name}")
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        made.setIconSize(QSize(_ICON, _ICON))
        made.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        made.clicked.connect(lambda: self._steer(name))
        return made

    def refresh(self, rules: Rules, font: QFont) -> None:
        """Also follows the theme and the language."""
        self._commands = rules.commands
        self.sheet.setFont(font)
        for name, made in self._buttons.items():
            face = face_of(Block(BlockKind.ACTION, name))
            made.setText(face.words)
            made.setIcon(icons.icon(face.icon, INK, _ICON))
            made.setVisible(allows(rules.commands, name))
            edge = edge_colour(face.colour)
            light = theme.mix(face.colour, "#ffffff", 0.35)
            made.setStyleSheet(
                f"QToolButton {{ background: {face.colour}; color: {INK}; border: 1px solid {edge};"
                " border-bottom-width: 3px; padding: 6px; min-width: 6em; font-weight: 600 }"
                f"QToolButton:hover, QToolButton:pressed {{ background: {light} }}"
                f"QToolButton:focus {{ border: 2px solid {theme.current().text} }}"
            )

    def show_text(self, source: str) -> None:
        """Raises `NotShown`."""
        self._steps = parse_steps(source)
        self.sheet.show_blocks(self._steps)
        self._back.setEnabled(any(step.name for step in self._steps))

    def place_robot(self) -> None:
        """Put it where the script's steps leave it."""
        controller = self._controller
        if any(step.name for step in self._steps):
            show_end_of(controller, Driving(controller.program))
        run = controller.run
        if not run or (run.ending and run.ending.outcome is Outcome.STOPPED):
            self._notify(DRIVING_HINT)

    def paintEvent(self, event: QPaintEvent) -> None:
        """A frame shows that the arrow keys come here."""
        if self.hasFocus():
            with QPainter(self) as painter:
                painter.setPen(QColor(theme.current().accent))
                painter.drawRect(self.rect().adjusted(0, 0, -1, -1))

    def _steer(self, name: str) -> None:
        self.setFocus()
        if not allows(self._commands, name):
            return
        try:
            reason = refusal(self._controller.maze.board(), self._steps, name)
        except MazeError as error:
            reason = error.message
        if reason:
            self.place_robot()
            self._notify(Notice("hint", reason))
        else:
            self.edited.emit(text.write((*self._steps, Block(BlockKind.ACTION, name))))

    def _take_back(self) -> None:
        self.setFocus()
        steps = [index for index, step in enumerate(self._steps) if step.name]  # A comment has no name.
        if steps:
            self.edited.emit(text.write(edits.remove(self._steps, steps[-1])))
