"""The lesson editor: its commands, its parts, and the warnings about the task on show."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial, reduce

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMainWindow, QMenu, QToolBar, QWidget

from mazegui.core.maze import Maze
from mazegui.gui.authoring.lesson_document import LessonDocument
from mazegui.gui.authoring.maze_strip import MazeStrip
from mazegui.gui.authoring.task_form import TaskForm
from mazegui.gui.authoring.task_list import TaskList
from mazegui.gui.common import prompts
from mazegui.gui.common.actions import Actions
from mazegui.gui.common.background import Job
from mazegui.gui.common.banner import Banner, Notice
from mazegui.gui.common.settings import Settings
from mazegui.gui.common.texts import as_window_title, named, translated
from mazegui.gui.common.widgets import bring_up, column, cover, holder, row, tool_button
from mazegui.i18n import Message, _, sentences
from mazegui.lessons import course, drafts
from mazegui.lessons.lesson import Lesson, Task
from mazegui.process.workload import Workload, is_small

_MOST_PROBLEMS = 2
_READY = Notice("hint", Message("Press Try it to work through this task as a pupil would."))


class EditorWindow(QMainWindow):
    """Closing it closes the lesson. To hide it leaves the lesson open."""

    trial_asked = Signal(object, int)  # It carries a Lesson, and the position of the task to begin with.
    closed = Signal()

    def __init__(
        self,
        parent: QWidget,
        settings: Settings,
        open_maze: Callable[[], Maze],
        open_script: Callable[[], str],
    ) -> None:
        super().__init__(parent)
        self._main, self._settings = parent, settings
        self.banner = Banner()
        document = self.document = LessonDocument(self, settings, self.banner.announce)
        self._shortest: dict[Maze, int | None] = {}
        self._searching: list[Maze] = []
        self._search = Job(self, self._take_routes, self._report_search_failure)
        self._form, self.mazes = TaskForm(document, open_script), MazeStrip(document, open_maze)
        self._tasks = TaskList(document, self._begin_title)
        self._tasks.setFixedWidth(self.fontMetrics().horizontalAdvance("0") * 32)
        task = column(self._form, self.mazes, grow=self._form)
        body = row(self._tasks, task, margin=10, spacing=14, grow=task)
        self.setCentralWidget(holder(column(self.banner, body, spacing=0, grow=body)))
        self._actions = Actions(self)
        self._add_commands()
        named(self, "lesson_editor")
        document.changed.connect(self._after_change)
        document.status_changed.connect(self._show_title)
        document.opened.connect(self.bring_up)
        document.opened.connect(self._tasks.title.setFocus)
        self.restyle()
        self._tasks.title.setFocus()

    def _add_commands(self) -> None:
        document, add = self.document, self._actions.add

        def start(make: Callable[[], Lesson]) -> Callable[[], None]:
            return partial(document.guard, lambda: document.load(make()))

        menu = QMenu(self)
        menu.addAction(add("draft_empty", Message("An empty lesson"), start(drafts.new_lesson), "Ctrl+N"))
        menu.addAction(
            add("draft_course", Message("A copy of the course"), partial(document.guard, self._copy_course))
        )
        menu.addAction(
            add("draft_copy", Message("A copy of this lesson"), partial(document.guard, document.copy))
        )
        add("draft_new", Message("New lesson"), prompts.do_nothing, icon="new").setMenu(menu)
        add("draft_open", Message("Open…"), self._choose, "Ctrl+O", icon="open")
        add("draft_save", Message("Save"), document.save, "Ctrl+S", icon="save")
        add("draft_save_as", Message("Save as…"), document.save_as, "Ctrl+Shift+S")
        add("draft_undo", Message("Undo"), document.undo, "Ctrl+Z", icon="undo")
        add("draft_redo", Message("Redo"), document.redo, "Ctrl+Y", "Ctrl+Shift+Z", icon="redo")
        add("draft_try", Message("Try it"), self._try, "F5", icon="play")
        add("draft_close", Message("Close"), self.close, "Ctrl+W")
        bar = translated(QToolBar(movable=False), windowTitle=Message("Toolbar"))
        bar.toggleViewAction().setVisible(False)
        for group in (("new", "open", "save", "save_as"), ("undo", "redo"), ("try",)):
            if bar.actions():
                bar.addSeparator()
            for name in group:
                bar.addWidget(tool_button(self._actions[f"draft_{name}"], text=True))
        self.addToolBar(bar)

    def bring_up(self) -> None:
        if not self.testAttribute(Qt.WidgetAttribute.WA_Moved):
            cover(self, self._main)
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        bring_up(self)

    def restyle(self) -> None:
        self._form.restyle()
        self._refresh()
        self._show_title()

    def _copy_course(self) -> None:
        self.document.load(drafts.as_new(course.load()))

    def _choose(self) -> None:
        filters = _("Lessons") + " (*.lesson);;" + _("All files") + " (*)"
        if path := prompts.choose_file(self, _("Open a lesson"), self._settings.last_folder, filters):
            self.document.guard(partial(self.document.open_file, path))

    def _try(self) -> None:
        """Other tasks that have no maze yet are left out."""
        ids, number = drafts.Ids(self.document.lesson), self.document.number
        ids.give(self.document.lesson)  # These last only for the trial.
        lesson = ids.applied(self.document.lesson)
        if not self.document.task.mazes:
            prompts.complain(self, _("Add a maze to this task before you try it."))
            return
        ready = tuple(drafts.tidied(task) for task in lesson.tasks if task.mazes)
        self.trial_asked.emit(
            replace(lesson, tasks=ready), sum(bool(each.mazes) for each in lesson.tasks[:number])
        )

    def _begin_title(self) -> None:
        self._form.title.setFocus()
        self._form.title.selectAll()

    def _show_title(self) -> None:
        self.setWindowTitle(f"{as_window_title(self.document.name)}[*] — " + _("Lesson editor"))
        self.setWindowModified(self.document.unsaved)

    def _after_change(self) -> None:
        self.banner.announcement = None
        self._search_routes()
        self._refresh()

    def _search_routes(self) -> None:
        mazes = dict.fromkeys(maze for task in self.document.lesson.tasks for maze in task.mazes)
        self._shortest = {maze: self._shortest[maze] for maze in mazes if maze in self._shortest}
        unknown = [maze for maze in mazes if maze not in self._shortest]
        if is_small(Workload.MAZE_POINTS, sum(maze.grid.size for maze in unknown)):
            self._shortest.update(zip(unknown, drafts.shortest_of(unknown), strict=True))
        elif unknown != self._searching or not self._search.busy:
            self._searching = unknown
            self._search.start(drafts.shortest_of, unknown)

    def _take_routes(self, moves: list[int | None]) -> None:
        self._shortest.update(zip(self._searching, moves, strict=True))
        self._refresh()

    def _report_search_failure(self, error: Exception) -> None:
        self.banner.announce(Notice.of_failure(Message("The search for a route failed."), error))

    def _problems(self, task: Task) -> list[Message]:
        return [*drafts.gaps(task), *drafts.warnings(task, self._shortest)]

    def _refresh(self) -> None:
        document = self.document
        self._tasks.refresh(lambda task: bool(self._problems(task)))
        self._form.refresh()
        self.mazes.refresh(self._shortest)
        self._actions["draft_undo"].setEnabled(bool(document.past))
        self._actions["draft_redo"].setEnabled(bool(document.future))
        notice = _READY
        if document.lesson is document.origin.saved and not document.task.mazes:
            text = Message("Give the lesson a title, and each task a title and a maze.")
            notice = Notice("hint", text, Message("Start from a copy of the course"), self._copy_course)
        elif problems := self._problems(document.task):
            text = reduce(sentences, problems[:_MOST_PROBLEMS])
            notice = Notice("warn", Message("Task {task}: {problem}", task=document.number + 1, problem=text))
        self.banner.show_notice(notice)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.document.unsaved:
            event.ignore()
        self.document.guard(self._close_lesson)

    def _close_lesson(self) -> None:
        self.document.clear()
        self.hide()
        self.closed.emit()

    def stop(self) -> None:
        """The main window is closing, and nothing more may be asked."""
        self._search.cancel()
        self.document.close()
        self.hide()
