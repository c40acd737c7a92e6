"""The strip above the maze that says, in plain words, what is going on."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLabel, QPushButton, QSizePolicy, QWidget

from mazegui.core.findings import Rightness
from mazegui.core.outcome import Outcome
from mazegui.core.program import BringsMaze
from mazegui.gui.common import icons, theme
from mazegui.gui.common.sentence_label import SentenceLabel
from mazegui.gui.common.texts import as_tip, shortened
from mazegui.gui.common.widgets import by_keyboard, column, holder, label, row, scrolled
from mazegui.i18n import Message, sentences, verbatim

if TYPE_CHECKING:
    from mazegui.core.run import Run

_TINTS = {"hint": "muted", "good": "start", "warn": "text", "bad": "danger"}
_MOODS = {Rightness.RIGHT: "good", Rightness.WRONG: "bad", Rightness.UNJUDGED: "hint"}
_LONGEST = 400  # characters; the tool tip has the rest
_LINES = 3
_PASSING_MS = 4000
_WIDE_DIGITS = 110  # A banner that is narrower than so many digits has one more line.


class Notice(NamedTuple):
    mood: str  # "hint", "good", "warn" or "bad"
    text: Message
    offer: Message | None = None
    accept: Callable[[], object] | None = None
    second_offer: tuple[Message, Callable[[], object]] | None = None
    quotes_code: bool = False  # The text has code between backticks.
    passes: bool = False  # Once announced, it soon gives way to what it covered.

    @property
    def background(self) -> str:
        return str(getattr(theme.current(), "ground" if self.mood == "hint" else self.mood))

    @classmethod
    def of_failure(cls, headline: Message, error: Exception) -> Notice:
        """The last line of a traceback names its cause."""
        cause = (str(error).strip() or repr(error)).splitlines()[-1]
        return cls("bad", sentences(headline, verbatim(cause)))


Notify = Callable[[Notice], None]
NO_MARKERS = Notice("hint", Message("Place the start and the goal with their tools, then press Play."))


def outcome_notice(run: Run) -> Notice:
    assert run.ending
    if isinstance(run.program, BringsMaze):
        return Notice(_MOODS[run.rightness], run.verdict)
    mood = {Outcome.REACHED: "good", Outcome.ERROR: "bad"}.get(run.outcome, "warn")
    text = run.quick_verdict
    if run.ending.by_repetition and run.outcome is Outcome.REACHED:  # The log has the whole story.
        text = Message(
            "Reached the goal! Then it only repeated itself, so it was stopped and scored after its best run."
        )
    if run.ending.score is not None:
        text = sentences(text, Message("Score: {score:g} (lower is better).", score=run.ending.score))
    return Notice(mood, text)


class Banner(QWidget):
    """Its height never depends on what it says, so that the maze holds still. A longer text scrolls."""

    def __init__(self) -> None:
        super().__init__()
        self.notice = Notice("hint", Message("Maze"))
        self.announcement: Notice | None = None
        self._usual = self.notice  # This shows while nothing is announced.
        self._covered: Notice | None = None  # A passing notice came on top of this announcement.
        self._passing = QTimer(self, interval=_PASSING_MS, singleShot=True)
        self._passing.timeout.connect(self._uncover)
        self._shown: object = None
        self._icon = QLabel()
        self.text = SentenceLabel()
        self.button = QPushButton()
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.text.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        by_keyboard(self.button)
        self.button.clicked.connect(self._accept_offer)
        self.second_button = QPushButton()
        by_keyboard(self.second_button)
        self.second_button.clicked.connect(self._accept_second_offer)
        self._mistake: Message | None = None
        self.mistake = label(wrap=True, problem=True)
        self.mistake.setSizePolicy(self.text.sizePolicy())
        self.mistake.hide()
        words = holder(column(None, self.text, self.mistake, None, spacing=0))
        self._words = scrolled(words)
        self._words.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._words.verticalScrollBar().rangeChanged.connect(self._let_keys_scroll)
        for layer in (words, self._words.viewport()):
            layer.setAutoFillBackground(False)
        layout = row(self._icon, self._words, self.button, self.second_button, spacing=10, grow=self._words)
        layout.setContentsMargins(14, 0, 12, 0)
        self.setLayout(layout)
        self._set_height()

    def _let_keys_scroll(self, _top: int, bottom: int) -> None:
        self._words.setFocusPolicy(Qt.FocusPolicy.TabFocus if bottom else Qt.FocusPolicy.NoFocus)

    def _set_height(self) -> None:
        metrics = self.fontMetrics()
        is_wide = self.width() >= metrics.horizontalAdvance("0") * _WIDE_DIGITS
        lines = _LINES if is_wide else _LINES + 1
        self.setFixedHeight(lines * metrics.lineSpacing())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._set_height()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._set_height()

    def show_mistake(self, words: Message | None) -> None:
        """Say under the notice what the newest warning sign on the maze means, unless the notice says so."""
        self._mistake = words
        self._show_mistake()

    def _show_mistake(self) -> None:
        words = str(self._mistake or "")
        is_news = words not in str(self.notice.text) and self.announcement is None
        text = f"⚠ {shortened(words, _LONGEST)}" if is_news else ""
        if text != self.mistake.text():
            self.mistake.setText(text)
            self.mistake.setVisible(is_news)

    def _accept_offer(self) -> None:
        if self.notice.accept:
            self.notice.accept()

    def _accept_second_offer(self) -> None:
        if self.notice.second_offer:
            _title, accept = self.notice.second_offer
            accept()

    def announce(self, notice: Notice) -> None:
        """Show this in place of other notices, until the next edit or step clears `announcement`."""
        if not (self.announcement and self.announcement.passes):
            self._covered = self.announcement
        if notice.passes:
            self._passing.start()
        self.announcement = notice
        self.show_notice(self._usual)

    def _uncover(self) -> None:
        if self.announcement and self.announcement.passes:
            self.announcement = self._covered
            self.show_notice(self._usual)

    def show_notice(self, notice: Notice) -> None:
        self._usual = notice
        notice = self.announcement or notice
        self.notice = notice
        text = str(notice.text)
        second = str(notice.second_offer[0]) if notice.second_offer else ""
        look = (
            notice.mood,
            text,
            str(notice.offer),
            second,
            theme.current(),
            self.text.fontMetrics().height(),
        )
        if look == self._shown:  # This runs at every step of a run, and the notice seldom changes.
            return
        self._shown = look
        self._show_mistake()
        self._words.verticalScrollBar().setValue(0)
        self.text.set_sentence(shortened(text, _LONGEST), quotes_code=notice.quotes_code)
        self.text.setToolTip(as_tip(text) if len(text) > _LONGEST else "")
        side = max(icons.SIZE, self.text.fontMetrics().height())
        picture = icons.icon(notice.mood, getattr(theme.current(), _TINTS[notice.mood]), side)
        self._icon.setPixmap(picture.pixmap(QSize(side, side), self.devicePixelRatioF()))
        self.button.setText(str(notice.offer or ""))
        self.button.setVisible(notice.offer is not None)
        self.second_button.setText(second)
        self.second_button.setVisible(bool(second))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(self.notice.background))
