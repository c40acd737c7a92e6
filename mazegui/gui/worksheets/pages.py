"""Lays a worksheet out: its text and mazes flow down each column, and on to the next page."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from mazegui.core.maze import Maze
from mazegui.core.routes import cheapest_route, route_in_words
from mazegui.gui.worksheets.figure import Figure
from mazegui.gui.worksheets.sheet import Exercise, Worksheet
from mazegui.gui.worksheets.text_lines import Line, code_font_of, font_of, height_of, lines_of
from mazegui.i18n import _

_GAP = 60  # dots
_NAME_LINE = 150
_FOOT = 70
_LEAST_FOR_MAZE = 0.6  # A maze keeps this share of its exercise's room, however long the text is.
_LONGEST_TITLE = 300  # characters; a longer title would push the maze off its page
_PENCIL_CELL = 53  # 4.5 mm, a little under the squares of an exercise book
_WRITING_LINE = 83  # 7 mm, as in a ruled exercise book
_WRITING_WIDTH = 800  # A line of a program needs this much, written by hand.


class _Size(NamedTuple):
    columns: int
    share: float  # of a column's height, for an exercise with one maze and a short text
    largest_cell: float
    title_points: int
    text_points: int


_SIZES = {
    "large": _Size(1, 1, math.inf, 18, 11),
    "medium": _Size(1, 1 / 2, 105, 14, 11),
    "small": _Size(2, 1 / 3, 80, 12, 9),
}
# "Fill the pages" chooses among these. Three columns are too narrow for instructions or a program.
_FITTED = (
    _Size(1, 1 / 2, 150, 14, 11),
    _Size(1, 1 / 3, 150, 14, 11),
    _Size(1, 1 / 4, 150, 12, 10),
    _Size(1, 1 / 2, 62, 12, 10),  # Small cells let a task's mazes and its program stand side by side.
    _Size(2, 1 / 2, 62, 12, 10),
    _Size(2, 1 / 2, 150, 12, 10),
    _Size(2, 1 / 3, 150, 12, 10),
    _Size(2, 1 / 4, 150, 12, 10),
    _Size(2, 1 / 6, 150, 12, 10),
)
_FITTED_WITHOUT_TEXT = (_Size(3, 1 / 3, 150, 12, 10), _Size(3, 1 / 4, 150, 12, 10))
Page = list[Callable[[QPainter], object]]  # A page is the calls that draw it.


def _answer(maze: Maze) -> str:
    dotted = maze.has_terrain and cheapest_route(maze) is not None
    return _("{routes} (dotted)", routes=route_in_words(maze)) if dotted else str(route_in_words(maze))


def _draw_writing_lines(painter: QPainter, box: QRectF) -> None:
    painter.save()
    painter.setPen(QPen(QColor("#959ca8"), 2))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(box)
    count = int(box.height() // _WRITING_LINE)
    for line in range(1, count):
        y = box.top() + line * box.height() / count
        painter.drawLine(QPointF(box.left(), y), QPointF(box.right(), y))
    painter.restore()


class _CaptionedMaze(NamedTuple):
    caption: list[Line]
    figure: Figure

    @property
    def width(self) -> float:
        return max([self.figure.width, *(line.width for line in self.caption)])

    @property
    def height(self) -> float:
        return height_of(self.caption) + self.figure.height


class Pages:
    def __init__(self, sheet: Worksheet, size: _Size, width: float, height: float) -> None:
        self._sheet = sheet
        self._size = size
        self.cells: list[float] = []  # the size of a cell, in each maze as it is drawn
        self.splits = 0  # how many exercises are divided between columns or pages
        self._width = width
        self._bottom = height - _FOOT
        self._column_width = (width + _GAP) / self._size.columns - _GAP
        self._pages: list[Page] = []
        self._columns_used: set[tuple[int, int]] = set()  # by the exercise in hand, as (page, column)
        self._column = 0
        self._top = 0.0  # The columns of this page begin here.
        self._y = 0.0
        self.add_exercises(solved=False)

    def add_exercises(self, *, solved: bool) -> None:
        self._solved = solved
        self._new_page()
        exercises = self._sheet.exercises
        for number, exercise in enumerate(exercises, 1):
            self._columns_used = set()
            self._add(exercise, f"{number}. " if len(exercises) > 1 else "")
            self.splits += len(self._columns_used) > 1

    def __len__(self) -> int:
        return len(self._pages)

    def draw(self, painter: QPainter, number: int) -> None:
        painter.setPen(QColor("black"))
        painter.setFont(font_of(9))
        if len(self) > 1:
            foot = QRectF(0, self._bottom, self._width, _FOOT)
            painter.drawText(
                foot, Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom, str(number + 1)
            )
        for draw in self._pages[number]:
            draw(painter)

    def _new_page(self) -> None:
        """Each of the pupil's pages has the line for a name, and each of the key's says what it is."""
        self._pages.append([])
        self._column = 0
        self._y = 0
        title = self._sheet.title[:_LONGEST_TITLE]
        if self._solved:
            title = " — ".join(filter(None, (_("Answer key"), title)))
        elif self._sheet.style.name_line:
            self._pages[-1].append(self._draw_name_line)
            self._y = _NAME_LINE
        if title and (self._solved or len(self) == 1):
            for line in lines_of(title, font_of(18, True), self._width):
                self._put(line)
            self._y += _GAP / 2
        self._top = self._y

    def _draw_name_line(self, painter: QPainter) -> None:
        painter.setFont(font_of(11))
        painter.setPen(QPen(QColor("black"), 2))
        base = _NAME_LINE / 2
        fields = ((_("Class:"), 0.25), (_("Number:"), 0.25), (_("Name:"), 0.5))
        left = 0.0
        for text, share in fields:
            painter.drawText(QPointF(left, base), text)
            begin = left + painter.fontMetrics().horizontalAdvance(text) + 20
            left += share * self._width
            painter.drawLine(QPointF(begin, base + 6), QPointF(left - _GAP, base + 6))

    @property
    def _x(self) -> float:
        return self._column * (self._column_width + _GAP)

    def _make_room(self, height: float) -> None:
        """Go on to the next column, unless this much fits here or the column is empty."""
        if self._y + height > self._bottom + 1 and self._y > self._top:
            self._column = self._column + 1
            self._y = self._top
            if self._column == self._size.columns:
                self._new_page()

    def _put(self, line: Line, x: float | None = None) -> None:
        self._pages[-1].append(partial(line.draw, x=self._x if x is None else x, y=self._y))
        self._y += line.height

    def _add(self, exercise: Exercise, number: str) -> None:
        """Its mazes stand side by side where they fit. The first gives some of its room to the text."""
        size = self._size
        width = self._column_width
        count = len(exercise.mazes)
        lines = lines_of(number + exercise.title[:_LONGEST_TITLE], font_of(size.title_points, True), width)
        if not self._solved:
            lines += lines_of(exercise.text, font_of(size.text_points), width, markdown=exercise.markdown)
            rules = "\n".join(f"• {rule}" for rule in exercise.rules)
            lines += lines_of(rules, font_of(size.text_points), width)
        room = (self._bottom - self._top + _GAP) * size.share - _GAP
        writing = self._writing_height(exercise)
        solution = self._solution_lines(exercise)
        if size.share == 1:
            below = writing + height_of(solution)
            room -= min(below + _GAP, room / 2) if below else 0
        row: list[_CaptionedMaze] = []
        for place, maze in enumerate(exercise.mazes, 1):
            words = []
            if count > 1:
                words.append(number + _("Maze {number} of {n}", number=place, n=count))
            if self._solved:
                words.append(_answer(maze))
            caption = lines_of("\n".join(words), font_of(9), width)
            most = max(room - height_of(lines + caption) - _GAP / 4, _LEAST_FOR_MAZE * room)
            run = None if self._solved else exercise.run
            figure = Figure(maze, self._sheet.style, width, most, size.largest_cell, run)
            item = _CaptionedMaze(caption, figure)
            self.cells.append(item.figure.cell)
            if row and (size.share == 1 or sum(each.width + _GAP for each in row) + item.width > width):
                self._add_row(lines, row)
                lines = []
                row = []
            row.append(item)
        self._add_row(lines, row, writing)
        if solution:
            self._add_solution(solution)

    def _writing_height(self, exercise: Exercise) -> float:
        if self._solved or not self._sheet.style.program_room:
            return 0
        return min(exercise.program_lines * _WRITING_LINE, self._bottom / 2)

    def _solution_lines(self, exercise: Exercise) -> list[Line]:
        solution = exercise.solution
        if not (self._solved and solution):
            return []
        points = self._size.text_points
        if not solution.verdict.passed:
            note = _(
                "Your solution is left out, because it did not pass. {why}", why=solution.verdict.message
            )
            return lines_of(note, font_of(points), self._column_width)
        source = solution.source.rstrip().expandtabs(4)
        heading = lines_of(_("Your solution"), font_of(points, bold=True), self._column_width)
        return heading + lines_of(source, code_font_of(points - 1), self._column_width)

    def _add_solution(self, lines: list[Line]) -> None:
        self._y -= _GAP / 2
        self._make_room(height_of(lines))
        for line in lines:
            self._make_room(line.height)
            self._put(line)
        self._y += _GAP

    def _add_row(self, lines: list[Line], row: list[_CaptionedMaze], writing: float = 0) -> None:
        """The lines stay with the mazes, if one column can hold both.

        `writing` is the height of the room for a program, which lies beside the mazes or else below them.
        """
        alone = self._size.share == 1
        height = max(each.height for each in row)
        beside = self._column_width - sum(each.width + _GAP for each in row)
        writes_beside = writing > 0 and not alone and beside >= _WRITING_WIDTH
        below = 0.0
        if writes_beside:
            height = max(height, writing)
        elif writing:
            below = _GAP / 2 + writing
        self._make_room(math.inf if alone else height_of(lines) + _GAP / 4 + height + below)
        for line in lines:
            self._make_room(line.height)
            self._put(line)
        self._y += _GAP / 4
        self._make_room(height)
        self._columns_used.add((len(self), self._column))
        top = self._y
        x = self._x
        if alone:  # A maze that has a page to itself is centred.
            x += (self._column_width - row[0].width) / 2
        for item in row:
            self._y = top
            for line in item.caption:
                self._put(line, x)
            self._pages[-1].append(partial(item.figure.draw, x=x, y=self._y, solved=self._solved))
            x += item.width + _GAP
        self._y = top + height
        if writes_beside:
            self._pages[-1].append(partial(_draw_writing_lines, box=QRectF(x, top, beside, height)))
        elif writing:
            self._y += _GAP / 2
            left = self._bottom - self._y
            if alone and left >= writing / 2:  # Fewer lines under the maze are better than a page of lines.
                writing = min(writing, left)
            self._make_room(writing)
            box = QRectF(self._x, self._y, self._column_width, writing)
            self._pages[-1].append(partial(_draw_writing_lines, box=box))
            self._y += writing
        self._y += _GAP


def _fitted(sheet: Worksheet, width: float, height: float) -> Pages:
    """The fewest pages on which a pencil can follow each maze.

    Of those it takes the ones that divide the fewest exercises, and then those with the largest mazes.
    A maze that is too fine for a pencil even on half a page is made no smaller than that.
    """
    has_text = sheet.style.program_room or any(each.text or each.rules for each in sheet.exercises)
    sizes = _FITTED if has_text else _FITTED + _FITTED_WITHOUT_TEXT
    layouts = [Pages(sheet, size, width, height) for size in sizes]
    least_cells = [min(cell, _PENCIL_CELL) for cell in layouts[0].cells]

    def suits_a_pencil(pages: Pages) -> bool:
        return all(cell >= least for cell, least in zip(pages.cells, least_cells, strict=True))

    return min(
        filter(suits_a_pencil, layouts), key=lambda pages: (len(pages), pages.splits, -sum(pages.cells))
    )


def lay_out(sheet: Worksheet, width: float, height: float) -> Pages:
    """The pupils' pages are the same with the answer key as without it."""
    if sheet.style.size == "fit":
        pages = _fitted(sheet, width, height)
    else:
        pages = Pages(sheet, _SIZES[sheet.style.size], width, height)
    if sheet.style.answers:
        pages.add_exercises(solved=True)
    return pages
