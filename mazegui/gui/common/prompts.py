"""Messages, questions and file choosers."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QFileDialog, QMessageBox, QWidget

from mazegui.core.errors import MazeError
from mazegui.gui.common.background import Cancelled
from mazegui.gui.common.widgets import present
from mazegui.i18n import Message, _

PROGRAMS = Message("Programs in Python, C, C++ or Java")
Then = Callable[[], object]
Button = QMessageBox.StandardButton


def do_nothing(*_arguments: object) -> None:
    pass


def message_box(parent: QWidget | None, text: str, detail: str = "") -> QMessageBox:
    box = QMessageBox(parent)
    box.setWindowTitle("mazegui")
    box.setIcon(QMessageBox.Icon.Warning)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{text}\n\n{detail}" if detail else text)
    return box


def complain(parent: QWidget, text: str, detail: str = "") -> None:
    present(message_box(parent, text, detail))


def font_advice(parent: QWidget) -> QMessageBox:
    """Says that Chinese cannot be drawn. Even its button is in English, and its command can be copied."""
    from mazegui.process import chinese_font

    box = message_box(parent, chinese_font.advice())
    box.setObjectName("font_advice")
    box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    box.addButton("Close", QMessageBox.ButtonRole.RejectRole)
    return box


@contextmanager
def reporting(parent: QWidget, headline: str) -> Iterator[None]:
    """Show bad input as a message, and let a cancelled job end quietly."""
    try:
        yield
    except MazeError as error:
        complain(parent, headline, str(error))
    except Cancelled:
        pass


def ask(parent: QWidget, text: str, detail: str, *choices: tuple[str | Button, Then]) -> None:
    """Offer some choices, the safest first, and Cancel."""
    box = message_box(parent, text, detail)
    answers: dict[QAbstractButton, Then] = {}
    for name, then in choices:
        if isinstance(name, str):
            button = box.addButton(name, QMessageBox.ButtonRole.AcceptRole)
        else:
            button = box.addButton(name)
        if not answers:
            box.setDefaultButton(button)
        answers[button] = then
    box.addButton(Button.Cancel)

    def act() -> None:
        then = answers.get(box.clickedButton(), do_nothing)
        then()

    box.finished.connect(act)
    present(box)


def choose_file(parent: QWidget, title: str, folder: Path, filters: str) -> Path | None:
    name, _filter = QFileDialog.getOpenFileName(parent, title, str(folder), filters)
    return Path(name) if name else None


def choose_files(parent: QWidget, title: str, folder: Path, filters: str = "") -> list[str]:
    return QFileDialog.getOpenFileNames(parent, title, str(folder), filters)[0]


def program_patterns() -> str:
    from mazegui.programs.watching.compiled.languages import SUFFIXES

    return " ".join(f"*{suffix}" for suffix in (".py", *SUFFIXES))


def choose_scripts(parent: QWidget, folder: Path) -> list[str]:
    return choose_files(parent, _("Scripts"), folder, f"{PROGRAMS} ({program_patterns()})")


def choose_target(
    parent: QWidget, title: str, suggestion: Path, kinds: dict[Message, str], then: Callable[[Path], object]
) -> None:
    """Ask where to save. `kinds` maps descriptions to suffixes, and `then` gets the path."""
    filters = {f"{kind} (*{suffix})": suffix for kind, suffix in kinds.items()}
    name, chosen = QFileDialog.getSaveFileName(parent, title, str(suggestion), ";;".join(filters))
    if not name:
        return
    path = Path(name)
    if path.suffix.lower() not in kinds.values():
        # The chooser has not asked about replacing this file, because the suffix is added only now.
        first_suffix = next(iter(kinds.values()))
        path = path.with_name(path.name + filters.get(chosen, first_suffix))
        if os.path.lexists(path):  # Unlike `Path.exists`, this never raises.
            again = _("Choose again…"), partial(choose_target, parent, title, path, kinds, then)
            question = _("{name} already exists.", name=path.name)
            ask(parent, question, "", again, (_("Replace"), partial(then, path)))
            return
    then(path)
