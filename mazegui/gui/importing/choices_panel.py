"""The controls of the import screen. Each shows only while the file calls for it."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QGridLayout, QSpinBox, QWidget

from mazegui.core.limits import MAX_SIDE
from mazegui.formats.attempt import Question, TrialReading
from mazegui.gui.common.texts import named
from mazegui.gui.common.widgets import Item, column, holder, label
from mazegui.gui.importing.role_list import RoleList
from mazegui.i18n import Message, _

_MOST_TABLES = 1000  # Nobody would scroll through more, and the list is filled again after each choice.
_SPLITS = {
    None: Message("As the content suggests"),
    "characters": Message("Each character is a cell"),
    "pairs": Message("Two characters are a cell"),
    "spaces": Message("At spaces"),
    "commas": Message("At commas"),
    "semicolons": Message("At semicolons"),
    "tabs": Message("At tabs"),
}


def _section(title: str, content: Item) -> QWidget:
    heading = label(title, wrap=True)
    heading.setStyleSheet("font-weight: bold")
    return holder(column(heading, content, spacing=4))


def _combo(name: str, title: Message) -> QComboBox:
    box = named(QComboBox(), name, title)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    return box


class _Numbers(QWidget):
    """Spin boxes, two to a row, that make one choice together."""

    changed = Signal(int)  # It carries the place of the box.

    def __init__(self, **titles: str) -> None:
        super().__init__()
        self.boxes = [named(QSpinBox(), name) for name in titles]
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        for place, (title, box) in enumerate(zip(titles.values(), self.boxes, strict=True)):
            box.setKeyboardTracking(False)
            caption = label(title)
            caption.setBuddy(box)
            row, pair = divmod(place, 2)
            caption_column = 2 * pair
            grid.addWidget(caption, row, caption_column)
            grid.addWidget(box, row, caption_column + 1)
            grid.setColumnStretch(caption_column + 1, 1)
            box.valueChanged.connect(lambda _value, place=place: self.changed.emit(place))

    @property
    def values(self) -> list[int]:
        return [box.value() for box in self.boxes]

    def show_values(self, values: Sequence[int], ranges: Sequence[tuple[int, int]]) -> None:
        self.blockSignals(True)
        for box, value, (low, high) in zip(self.boxes, values, ranges, strict=True):
            # Setting a box again would lose what is being typed in it.
            if (box.minimum(), box.maximum(), box.value()) != (low, high, value):
                box.setRange(low, high)
                box.setValue(value)
        self.blockSignals(False)


class ChoicesPanel(QWidget):
    changed = Signal(object)  # It carries the Changes.

    def __init__(self) -> None:
        super().__init__()
        self._table = _combo("import_table", Message("Which one to open"))
        self._split = _combo("import_split", Message("How cells are split"))
        for name, title in _SPLITS.items():
            self._split.addItem(str(title), name)
        self._lines = _Numbers(first_line=_("From"), last_line=_("To"))
        self._crop = _Numbers(
            crop_left=_("Left edge"),
            crop_top=_("Top edge"),
            crop_right=_("Right edge"),
            crop_bottom=_("Bottom edge"),
        )
        self._cells = _Numbers(grid_rows=_("Rows"), grid_cols=_("Columns"))
        for box in self._cells.boxes:
            box.setSpecialValueText("?")
        self._grid_box = 0, 0, 0, 0
        self.roles = RoleList()
        self._questions: list[tuple[Question, QComboBox, QWidget]] = []
        self._question_list = column(spacing=12)
        self._sections = {
            self._table: _section(_("Which one to open"), self._table),
            self._lines: _section(_("Lines"), self._lines),
            self._split: _section(_("How cells are split"), self._split),
            self._crop: _section(_("Crop, in pixels"), self._crop),
            self._cells: _section(_("Grid"), self._cells),
            self.roles: _section(_("What each symbol or colour means"), self.roles),
        }
        *above, roles = self._sections.values()
        self.setLayout(column(*above, self._question_list, roles, None, margin=2, spacing=12))

        self._table.activated.connect(lambda index: self.changed.emit({"table": index + 1}))
        self._split.activated.connect(lambda: self.changed.emit({"split": self._split.currentData()}))
        self._lines.changed.connect(self._choose_lines)
        self._crop.changed.connect(lambda: self.changed.emit({"crop": self._crop.values}))
        self._cells.changed.connect(self._choose_cells)

    @property
    def controls(self) -> list[QWidget]:
        """In the order in which they stand."""
        numbers = *self._crop.boxes, *self._cells.boxes
        answers = (box for _question, box, _section in self._questions)
        return [
            self._table,
            *self._lines.boxes,
            self._split,
            *numbers,
            *answers,
            *self.roles.boxes,
            self.roles.costs,
        ]

    def show_attempt(self, found: TrialReading) -> None:
        survey = found.survey
        choices = found.choices
        is_wanted: dict[QWidget, bool] = {
            self._table: bool(survey.tables),
            self._lines: bool(found.lines),
            self._split: bool(found.splittable),
            self._crop: bool(survey.picture_size),
            self._cells: bool(survey.picture_size),
            self.roles: bool(survey.symbols),
        }
        for control, section in self._sections.items():
            section.setVisible(is_wanted[control])
        self._table.clear()
        self._table.addItems([str(title) for title in survey.tables[:_MOST_TABLES]])
        self._table.setCurrentIndex((survey.table or choices.table or 0) - 1)
        count = len(found.lines)
        if count:
            self._lines.show_values(choices.lines or survey.lines or (1, count), [(1, count)] * 2)
            self._split.setCurrentIndex(list(_SPLITS).index(choices.split or survey.split))
        if survey.picture_size:
            width, height = survey.picture_size
            ranges = (0, width - 1), (0, height - 1), (1, width), (1, height)
            self._grid_box = found.grid_box
            self._crop.show_values(found.crop, ranges)
            self._cells.show_values(choices.cells or survey.cells or (0, 0), [(0, MAX_SIDE)] * 2)
        self.roles.show_uses(survey.symbols, found.unsettled)
        self._show_questions(found)

    def _show_questions(self, found: TrialReading) -> None:
        """A question stays while its answer is in force, although the reader no longer asks it.

        One that has a single answer leaves nothing to choose, and the crop and the grid show that answer.
        """
        for question in found.questions:
            is_new = all(question.answers != known.answers for known, _box, _section in self._questions)
            if is_new and len(question.answers) > 1:
                self._add_question(question)
        in_force = asdict(found.choices).items()
        for question, box, section in self._questions:
            given = [
                at for at, (_title, changes) in enumerate(question.answers) if changes.items() <= in_force
            ]
            section.setVisible(bool(given))
            box.setCurrentIndex(given[0] if given else -1)

    def _add_question(self, question: Question) -> None:
        box = _combo("import_answer", question.text)
        box.addItems([str(title) for title, _changes in question.answers])
        box.activated.connect(partial(self._answer, question))
        section = _section(str(question.text), box)
        self._question_list.addWidget(section)
        self._questions.append((question, box, section))

    def _answer(self, question: Question, index: int) -> None:
        _title, changes = question.answers[index]
        self.changed.emit(changes)

    def _choose_lines(self, place: int) -> None:
        """If the two ends cross, both take the number that was changed."""
        first, last = self._lines.values
        if first > last:
            typed = self._lines.values[place]
            first, last = typed, typed
        self.changed.emit({"lines": (first, last)})

    def _choose_cells(self) -> None:
        """The rows and columns divide the box of the grid on show. If only one is given, both take it."""
        rows, cols = self._cells.values
        cells = None
        if rows or cols:
            cells = (rows or cols, cols or rows)
        self.changed.emit({"cells": cells, "crop": self._grid_box})
