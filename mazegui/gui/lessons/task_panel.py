"""What a task asks, its rules and hints, and the answer to Check."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from mazegui.gui.common import theme
from mazegui.gui.common.actions import Actions
from mazegui.gui.common.banner import Notice
from mazegui.gui.common.texts import named, shortened
from mazegui.gui.common.widgets import button, by_keyboard, column, label, row, tool_button
from mazegui.gui.lessons.lesson_text import LessonText
from mazegui.gui.scripting.editor_pages import WITHOUT_TYPING
from mazegui.i18n import Message, _
from mazegui.lessons.lesson import Task
from mazegui.lessons.rules import count_statements, has_empty_slot, in_words

_LONGEST_TITLE, _LONGEST_RESULT = 100, 300
_SIGNS = {"good": "✓ ", "warn": "✗ "}


class TaskPanel(QWidget):
    def __init__(self, actions: Actions, task: Task) -> None:
        super().__init__()
        self._task, self._hints = task, 0
        self._title, self._text = named(label(wrap=True), "task_title"), LessonText()
        named(self._text, "task_text", Message("The task"))
        self._text.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._rules = named(label(wrap=True), "task_rules")
        self._count = named(label(wrap=True), "task_count")
        self._result = named(label(wrap=True), "task_result")
        self._hint = named(button(Message("Show a hint"), self._add_hint), "hint")
        self._kept = named(button(Message("Your other programs…"), actions["action_kept"].trigger), "kept")
        by_keyboard(self._kept)
        self._check = named(tool_button(actions["action_check"]), "check")
        self._next = named(tool_button(actions["action_next_task"]), "next")
        for each in (self._check, self._next):
            each.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
            each.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        for words in (self._title, self._rules, self._count, self._result):
            words.setMinimumWidth(1)  # One long word must not widen the panel.
        by_keyboard(self._hint)
        self._hint.setMinimumHeight(2 * self.fontMetrics().height())
        rules = column(self._rules, self._count, spacing=2)
        buttons = row(self._check, self._next)
        parts = self._title, self._text, rules, self._hint, self._result, self._kept, buttons
        self.setLayout(column(*parts, margin=16, spacing=10, grow=self._text))
        self.setMinimumWidth(self.fontMetrics().horizontalAdvance("0") * 30)

    def show_task(self, task: Task, number: int) -> None:
        if task.id != self._task.id:
            self._hints = 0
        self._task = task
        self._title.setText(f"{number}. {' '.join(task.title.split())[:_LONGEST_TITLE]}")
        self._title.setStyleSheet(f"font-size: {self.font().pointSize() + 5}pt; font-weight: bold")
        self._show_text()
        rules, mazes = task.rules, len(task.mazes)
        lines = [_("Reach the goal in every maze.") if mazes > 1 else _("Reach the goal.")]
        lines += map(str, in_words(rules))
        if rules.commands is not None and task.editor not in WITHOUT_TYPING:
            lines.append(_("Commands allowed: {names}", names=", ".join(rules.commands) or "—"))
        self._rules.setText("\n".join(f"• {line}" for line in lines))

    def hide_hints(self) -> None:
        self._hints = 0
        self._show_text()

    def _add_hint(self) -> None:
        self._hints += 1
        self._show_text()

    def _show_text(self) -> None:
        self._hint.setVisible(self._hints < len(self._task.hints))
        self._text.show_text(self._task.text, self._task.hints[: self._hints])

    def offer_kept(self, offered: bool) -> None:
        self._kept.setVisible(offered)

    def show_count(self, source: str) -> None:
        if (most := self._task.rules.max_statements) is not None:
            count = count_statements(source)
            used = "?" if count is None else f"{count:,}"
            if self._task.editor in WITHOUT_TYPING:
                text = _("Blocks: {used} of at most {most:,}", used=used, most=most)
            else:
                text = _("Statements: {used} of at most {most:,}", used=used, most=most)
            over = (count or 0) > most
            text = _("{count} (too many)", count=text) if over else text
            if over and self._task.editor in WITHOUT_TYPING and has_empty_slot(source):
                text += "\n" + _("An empty slot counts as a block until you fill it.")
            self._count.setText("• " + text)
            self._count.setStyleSheet(f"color: {theme.current().danger}; font-weight: bold" if over else "")
        self._count.setVisible(most is not None)

    def show_result(self, result: Notice | None, offer_next: bool) -> None:
        """Of Check and Next, the one to press stands out."""
        colours, size = theme.current(), self.font().pointSize()
        self._result.setVisible(result is not None)
        if result:
            self._result.setStyleSheet(f"background: {result.background}; border-radius: 8px; padding: 10px")
            text = _SIGNS.get(result.mood, "") + str(result.text)
            self._result.setText(shortened(text, _LONGEST_RESULT))
        self._next.setVisible(offer_next)
        for each in (self._check, self._next):
            loud = (each is self._next) == offer_next
            fill, ink = (colours.accent, colours.on_accent) if loud else (colours.ground, colours.text)
            each.setStyleSheet(
                f"QToolButton {{ background: {fill}; color: {ink}; font-size: {size + 2}pt;"
                f" font-weight: bold; padding: 8px }} QToolButton:focus {{ border-color: {colours.text} }}"
                f" QToolButton:hover {{ background: {theme.mix(fill, colours.text, 0.15)} }}"
            )
