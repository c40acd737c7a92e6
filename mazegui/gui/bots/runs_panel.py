"""A bot's statistics at the cursor, its attempts, and how far the best is from the best possible."""

from PySide6.QtCore import QModelIndex, QObject, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCheckBox, QGridLayout, QHeaderView, QScrollArea, QSizePolicy, QTableView

from mazegui.core.maze import Maze
from mazegui.core.run import Run
from mazegui.gui.common.background import Job
from mazegui.gui.common.table_model import Index, Role, TableModel
from mazegui.gui.common.texts import named, translated
from mazegui.gui.common.widgets import OwnKeys, by_keyboard, column, holder, label, row
from mazegui.gui.running.controller import Controller
from mazegui.i18n import Message, _
from mazegui.programs.bots import Bot
from mazegui.programs.bots.attempts import RESULT_WORDS, attempt, attempts_begun, statistics_at
from mazegui.programs.bots.best_possible import MOST_CELLS, best_possible_cost, compared_with_best_possible

_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_DISTANCE = Message("Half-steps")
_TURNS = Message("Turns")
_COST = Message("Cost")
_MEASURES = {
    _DISTANCE: Message("The distance, in half-steps: two to a cell."),
    _TURNS: Message("Turns of 90° and of 45° count alike."),
    Message("Effective"): Message("Effective distance: long moves count less, and a reset adds 15."),
    _COST: Message("Turns plus effective distance."),
}
_SCOPES = {"current": Message("This run"), "best": Message("Best run"), "total": Message("In all")}
_COLUMNS = Message("No."), _DISTANCE, _TURNS, _COST, Message("Ended")
_COLUMN_DIGITS = 5, 11, 7, 7  # The last column takes the room that is left.
_SCORE_DIGITS = 13


class AttemptsModel(TableModel):
    """It lists the attempts after the cursor too, so that the user can go to any."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, _COLUMNS)
        self.run: Run | None = None

    def show_run(self, run: Run | None) -> None:
        if run is not self.run:
            self.clear()
            self.run = run
        if run:
            self.grow(attempts_begun(run, run.steps))

    def data(self, index: Index, role: int = 0) -> str | Qt.AlignmentFlag | None:
        if role == Role.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignCenter
        if role != Role.DisplayRole or not self.run:
            return None
        _first, _last, result, measures = attempt(self.run, index.row())
        figures = (f"{each:g}" for each in (measures.distance, measures.turns, measures.cost))
        texts = [str(index.row() + 1), *figures, str(RESULT_WORDS[result])]
        return texts[index.column()]


class RunsPanel(QScrollArea):
    def __init__(self, controller: Controller, switches: dict[QAction, Message]) -> None:
        super().__init__(widgetResizable=True)
        self._controller = controller
        self._following = False  # The table's selection is being moved to the cursor.
        self._searched: Maze | None = None  # The best possible cost is that of this maze.
        self._possible: int | None = None
        self._job = Job(self, self._take_possible, lambda _error: self._take_possible(None))
        self._score = named(label(), "bot_score")
        self._gap = named(label(wrap=True, quiet=True), "bot_gap")
        self._score.setStyleSheet("font-weight: bold")
        translated(self._score, toolTip=Message("The best run's cost, plus a tenth of the cost in all."))
        self._figures = {scope: [label() for _each in _MEASURES] for scope in _SCOPES}
        self._attempts = AttemptsModel(self)
        self._table = self._make_table()
        alone, counting = (self._box_for(action, title) for action, title in switches.items())
        translated(counting, toolTip=Message("Number the cells as the bot does, from the bottom left."))
        parts = column(self._make_grid(), self._gap, self._table, row(alone, None, counting), spacing=4)
        parts.setContentsMargins(8, 2, 8, 4)
        parts.setStretchFactor(self._table, 1)
        self.setWidget(holder(parts))
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        named(self, "runs_scroller", Message("Runs"))

    @staticmethod
    def _box_for(action: QAction, title: Message) -> QCheckBox:
        box = named(translated(QCheckBox(), text=title), action.objectName())
        by_keyboard(box)
        box.setChecked(action.isChecked())
        box.toggled.connect(action.setChecked)
        action.toggled.connect(box.setChecked)
        return box

    def _make_grid(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setVerticalSpacing(1)
        grid.addWidget(self._score, 0, 0)
        for number, (title, tip) in enumerate(_MEASURES.items(), 1):
            grid.addWidget(translated(label(quiet=True), text=title, toolTip=tip), 0, number, _RIGHT)
            grid.setColumnStretch(number, 1)
        grid.setColumnMinimumWidth(0, self.fontMetrics().horizontalAdvance("0" * _SCORE_DIGITS))
        for line, (scope, title) in enumerate(_SCOPES.items(), 1):
            grid.addWidget(translated(label(quiet=True), text=title), line, 0)
            for number, figure in enumerate(self._figures[scope], 1):
                grid.addWidget(named(figure, f"bot_{scope}_{number}"), line, number, _RIGHT)
        return grid

    def _make_table(self) -> QTableView:
        table = named(QTableView(showGrid=False), "bot_attempts", Message("Runs"))
        table.setModel(self._attempts)
        table.setTabKeyNavigation(False)
        table.setWordWrap(False)
        table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        table.setCornerButtonEnabled(False)
        table.verticalHeader().hide()
        table.verticalHeader().setMinimumSectionSize(1)
        table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 4)
        titles = table.horizontalHeader()
        titles.setHighlightSections(False)
        titles.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        titles.setStretchLastSection(True)
        for number, digits in enumerate(_COLUMN_DIGITS):
            titles.resizeSection(number, self.fontMetrics().horizontalAdvance("0" * digits))
        table.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        table.setMinimumHeight(4 * self.fontMetrics().height())
        table.selectionModel().currentRowChanged.connect(self._go_to)
        table.clicked.connect(self._go_to)
        OwnKeys(table, {"Return": lambda: self._go_to(table.currentIndex())})
        return table

    def _go_to(self, index: QModelIndex) -> None:
        run = self._attempts.run
        if run and index.isValid() and not self._following:
            self._controller.seek(attempt(run, index.row()).last_step)

    def refresh(self) -> None:
        controller = self._controller
        is_bot = isinstance(controller.program, Bot)
        run = controller.run if is_bot else None
        self._following = True
        self._attempts.show_run(run)
        if run:
            number = attempts_begun(run, controller.step) - 1
            if number != self._table.currentIndex().row():
                self._table.setCurrentIndex(self._attempts.index(number, 0))
            self._table.viewport().update()
            self._show_statistics(run)
        self._following = False

    def _show_statistics(self, run: Run) -> None:
        now = statistics_at(run, self._controller.step)
        # The final score leaves out a bot's repeats, as the banner says.
        final = run.ending.score if run.ending and self._controller.at_end else None
        self._score.setText(_("Score {score:g}", score=now.score if final is None else final))
        for scope, figures in self._figures.items():
            measures = getattr(now, scope)
            texts = [f"{each:g}" for each in (*measures, measures.cost)] if measures else ["–"] * len(figures)
            for figure, text in zip(figures, texts, strict=True):
                figure.setText(text)
        self._show_gap(run, now.best.cost if now.best else None)

    def _show_gap(self, run: Run, best: float | None) -> None:
        """Compare the best attempt with the best possible, which is searched for once in each maze."""
        if run.maze is not self._searched:
            self._searched = run.maze
            self._possible = None
            self._job.cancel()
            if run.maze.rows * run.maze.cols <= MOST_CELLS:
                self._job.start(best_possible_cost, run.maze.board())
        if self._possible is None:
            self._gap.clear()
        else:
            self._gap.setText(str(compared_with_best_possible(best, self._possible)))

    def _take_possible(self, cost: int | None) -> None:
        self._possible = cost
        self.refresh()

    def stop(self) -> None:
        self._job.cancel()
