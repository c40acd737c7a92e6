"""What a task puts before the pupil: its tabs, its blocks and the maze's coordinates."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from mazegui.gui.authoring.lesson_document import LessonDocument
from mazegui.gui.authoring.name_boxes import NameBoxes, check_box
from mazegui.gui.common.texts import translated
from mazegui.gui.common.widgets import column, label
from mazegui.i18n import Message
from mazegui.lessons.editors import EDITORS
from mazegui.lessons.lesson import CONTROL_BLOCKS
from mazegui.lessons.rule_words import BLOCK_WORDS

EDITOR_WORDS = {"drive": Message("Drive mode"), "blocks": Message("Blocks"), "python": Message("Python")}


class OffersPage(QWidget):
    def __init__(self, document: LessonDocument) -> None:
        super().__init__()
        self._document = document
        self._editors = NameBoxes("offer_tab", EDITOR_WORDS, self._set_editors)
        self._blocks = NameBoxes("offer_block", BLOCK_WORDS, self._set_blocks)
        self._coordinates = check_box("offer_coordinates", Message("Show the numbers of rows and columns"))
        self._coordinates.clicked.connect(self._set_coordinates)
        tabs = translated(label(), text=Message("Tabs on offer:"))
        blocks = translated(label(), text=Message("Blocks on offer, besides the allowed commands:"))
        self.setLayout(column(tabs, self._editors, blocks, self._blocks, self._coordinates, None, margin=8))

    def refresh(self) -> None:
        task = self._document.task
        self._editors.show_chosen(task.editors)
        for name, box in self._editors.boxes.items():
            box.setEnabled(name != task.editor and task.editors != (name,))
        self._blocks.show_chosen(CONTROL_BLOCKS if task.rules.blocks is None else task.rules.blocks)
        self._coordinates.setChecked(task.shows_coordinates)

    def _set_editors(self, chosen: tuple[str, ...]) -> None:
        """A task that names no editor opens in Python. Without that tab, it opens in the first."""
        task = self._document.task
        editors = tuple(name for name in EDITORS if name in chosen)
        editor = task.editor or (None if "python" in editors else editors[0])
        self._document.edit_task(replace(task, editors=editors, editor=editor))

    def _set_blocks(self, chosen: tuple[str, ...]) -> None:
        task = self._document.task
        blocks = tuple(name for name in CONTROL_BLOCKS if name in chosen)
        rules = replace(task.rules, blocks=None if blocks == CONTROL_BLOCKS else blocks)
        self._document.edit_task(replace(task, rules=rules))

    def _set_coordinates(self, on: bool) -> None:
        self._document.edit_task(replace(self._document.task, coordinates=on))
