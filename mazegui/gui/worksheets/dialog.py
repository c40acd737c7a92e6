"""Chooses what goes on a worksheet and how it looks, beside a preview of its pages."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, QSignalBlocker, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QListWidget, QWidget

from mazegui.core.maze import Maze
from mazegui.gui.common import prompts, theme
from mazegui.gui.common.background import wait_for, work_on
from mazegui.gui.common.lesson_chooser import LessonChooser
from mazegui.gui.common.settings import Settings
from mazegui.gui.common.texts import named
from mazegui.gui.common.widgets import button, column, cover, holder, label, row
from mazegui.gui.worksheets import printing
from mazegui.gui.worksheets.sheet import PageStyle, Solution, Worksheet, check_solutions, of_parts, read_parts
from mazegui.i18n import Message, _
from mazegui.lessons.lesson import Lesson

_SIZES = {
    "large": Message("Large: a page each"),
    "medium": Message("Medium: half a page"),
    "small": Message("Small: two columns"),
    "fit": Message("Fill the pages"),
}
_TICKS = {
    "grid": Message("Grid lines"),
    "coordinates": Message("Row and column numbers"),
    "name_line": Message("Class, number and name"),
    "program_room": Message("Room for a program"),
    "light_ink": Message("Light ink"),
    "answers": Message("Answer key"),
}
# The answer key must never reach pupils by mistake, and the room for a program comes with a lesson.
_NOT_REMEMBERED = ("answers", "program_room")


class _Paper(QWidget):
    """Shows the picture of one page, as large as fits."""

    image = QImage()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.current().border))
            if not self.image.isNull():
                ratio = self.devicePixelRatioF()
                room = self.rect().adjusted(8, 8, -8, -8).size() * ratio
                page = self.image.scaled(
                    room, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
                )
                page.setDevicePixelRatio(ratio)
                spare = (self.size() - page.size() / ratio) / 2
                painter.drawImage(QPoint(spare.width(), spare.height()), page)


class WorksheetDialog(QDialog):
    def __init__(
        self,
        window: QWidget,
        settings: Settings,
        maze: Maze,
        save: Callable[[Worksheet], object],
        print_out: Callable[[Worksheet], object],
    ) -> None:
        super().__init__(window)
        self._settings = settings
        self._parts = list[Maze | Lesson]()
        self._solutions: dict[tuple[int, ...], list[Solution | None]] = {}  # The keys are ticked positions.
        self._page = 0
        self._count = 0
        self._list = named(QListWidget(), "sheet_parts", Message("On the worksheet"))
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._size = named(QComboBox(), "sheet_size", Message("Size"))
        self._size.addItems([str(title) for title in _SIZES.values()])
        self._ticks = {name: named(QCheckBox(str(title)), f"sheet_{name}") for name, title in _TICKS.items()}
        ticked = settings.get("worksheet", ["grid", "name_line"])
        self.paper = named(_Paper(), "sheet_preview", Message("Preview"))
        self._place = named(label(), "sheet_page")
        self._back = button(Message("Previous page"), partial(self._turn, -1))
        self._on = button(Message("Next page"), partial(self._turn, 1))
        self._outputs = [
            button(Message("Save as PDF…"), lambda: self._send_to(save)),
            button(Message("Print…"), lambda: self._send_to(print_out)),
        ]
        self._outputs[0].setDefault(True)
        lessons = LessonChooser(settings, _("Add a lesson"))
        adders = row(button(Message("Add mazes…"), self._choose_mazes), lessons)
        side = holder(
            column(label(_("On the worksheet")), self._list, adders, self._size, *self._ticks.values())
        )
        side.setFixedWidth(34 * self.fontMetrics().horizontalAdvance("0"))
        close = button(Message("Close"), self.reject)
        right = column(
            self.paper, row(self._back, self._place, self._on, None, *self._outputs, close), grow=self.paper
        )
        self.setLayout(row(side, right, margin=12, spacing=12, grow=right))
        self.setWindowTitle(_("Worksheet"))
        cover(self, window)
        self._offer(_("The open maze"), maze)
        for name, tick in self._ticks.items():
            tick.setChecked(name in ticked)
            tick.toggled.connect(self._show)
        self._list.itemChanged.connect(self._show)
        self._size.currentIndexChanged.connect(self._show)
        lessons.chosen.connect(lambda path: self._add([path]))
        self._show()

    @property
    def _ticked_positions(self) -> tuple[int, ...]:
        positions = range(self._list.count())
        return tuple(at for at in positions if self._list.item(at).checkState() == Qt.CheckState.Checked)

    @property
    def sheet(self) -> Worksheet:
        parts = (self._parts[at] for at in self._ticked_positions)
        ticks = {name: tick.isChecked() for name, tick in self._ticks.items()}
        return of_parts(parts)._replace(style=PageStyle(list(_SIZES)[self._size.currentIndex()], **ticks))

    def _complete_sheet(self) -> Worksheet:
        """An answer key's solutions are checked once, and not again for each page of the preview."""
        sheet = self.sheet
        if not sheet.needs_solutions:
            return sheet
        ticked = self._ticked_positions
        if ticked not in self._solutions:
            self._solutions[ticked] = wait_for(self, _("Checking…"), check_solutions, sheet)
        return sheet.with_solutions(self._solutions[ticked])

    def _send_to(self, output: Callable[[Worksheet], object]) -> None:
        ticked = [name for name, tick in self._ticks.items() if tick.isChecked()]
        self._settings.set(worksheet=[name for name in ticked if name not in _NOT_REMEMBERED])
        with prompts.reporting(self, _("Nothing was exported.")):
            output(self._complete_sheet())

    def _offer(self, name: str, part: Maze | Lesson) -> None:
        self._parts.append(part)
        self._list.addItem(name)
        self._list.item(self._list.count() - 1).setCheckState(Qt.CheckState.Checked)

    def _choose_mazes(self) -> None:
        names = prompts.choose_files(self, _("Mazes"), self._settings.last_folder)
        if names:
            self._add(list(map(Path, names)))

    def _add(self, paths: list[Path]) -> None:
        """The open maze was only a suggestion, so it gives way to the first that is added."""
        with prompts.reporting(self, _("Nothing was added.")):
            parts = wait_for(self, _("Working…"), read_parts, paths)
            with QSignalBlocker(self._list), QSignalBlocker(self._size):
                is_first = len(self._parts) == 1
                if is_first:
                    self._list.item(0).setCheckState(Qt.CheckState.Unchecked)
                for path, part in zip(paths, parts, strict=True):
                    self._offer(part.title or path.name, part)
                if is_first:
                    self._size.setCurrentIndex(list(_SIZES).index(of_parts(parts).style.size))
            if is_first and any(isinstance(part, Lesson) for part in parts):
                tick = self._ticks["program_room"]
                with QSignalBlocker(tick):
                    tick.setChecked(True)
            self._show()

    def _turn(self, by: int) -> None:
        self._page += by
        self._show()

    def _show(self) -> None:
        sheet = self.sheet
        picture = b""
        self._count = 0
        if sheet.exercises:
            with prompts.reporting(self, _("There is no preview.")):
                sheet = self._complete_sheet()
                picture, self._count = work_on(self, sheet.points, printing.preview, sheet, self._page)
        self._page = max(min(self._page, self._count - 1), 0)
        self.paper.image = QImage.fromData(picture)
        self.paper.update()
        place = _("Page {number} of {n}", number=self._page + 1, n=self._count) if self._count else ""
        self._place.setText(place if sheet.exercises else _("Tick a maze or a lesson."))
        self._back.setEnabled(self._page > 0)
        self._on.setEnabled(self._page + 1 < self._count)
        for output in self._outputs:
            output.setEnabled(bool(sheet.exercises))
