"""Takes a picture or an animation from a window to a file or to the clipboard."""

import pickle
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QComboBox, QDialogButtonBox, QFormLayout, QWidget

from mazegui.core.program import BringsMaze
from mazegui.formats.disk import write_bytes
from mazegui.gui.canvas.scene import Scene
from mazegui.gui.common import prompts, theme
from mazegui.gui.common.background import wait_for
from mazegui.gui.common.banner import Notice, Notify
from mazegui.gui.common.texts import named
from mazegui.gui.common.widgets import button, form_dialog, present
from mazegui.gui.documents.maze_document import MazeDocument
from mazegui.gui.exporting.options import LAST_FRAME_SECONDS, PACES, USUAL, Options, Size, Speed
from mazegui.gui.exporting.render import Subject, check_size, draw
from mazegui.gui.running.controller import Controller
from mazegui.i18n import Message, _

_STILL = {Message("PNG picture"): ".png", Message("SVG drawing"): ".svg"}
_GIF = {Message("GIF animation"): ".gif"}
_SIZES = {
    Size.SMALL: Message("Small, for a message"),
    Size.MEDIUM: Message("Medium, for a slide"),
    Size.LARGE: Message("Large, for print or a big screen"),
}
_SPEEDS = {
    Speed.SLOW: Message("Slow, up to {seconds} seconds"),
    Speed.NORMAL: Message("Normal, up to {seconds} seconds"),
    Speed.FAST: Message("Fast, up to {seconds} seconds"),
}
_COPIED = Path("copy.png")  # No such file is written. Its suffix says what to draw.


def _chooser(name: str, title: Message, texts: Sequence[Message], chosen: int) -> QComboBox:
    box = named(QComboBox(), name, title)
    box.addItems([str(text) for text in texts])
    box.setCurrentIndex(chosen)
    return box


class PictureExporter:
    """`scenes` gives one scene for each of the controller's programs, and several make a slide.

    A run that has begun is shown at the cursor. Otherwise the chosen programs are run to their ends.
    """

    def __init__(
        self,
        window: QWidget,
        notify: Notify,
        document: MazeDocument,
        controller: Controller,
        scenes: Callable[[], Sequence[Scene]],
    ) -> None:
        self._window = window
        self._notify = notify
        self._document = document
        self._controller = controller
        self._scenes = scenes
        self._options = USUAL  # The last choice is offered again.

    def ask(self, *, with_run: bool = True, animated: bool = False) -> None:
        """Offer the choices, and then save or copy."""
        with prompts.reporting(self._window, _("Nothing was exported.")):
            if with_run:
                self._get_ready()
            self._offer(with_run, animated)

    def copy(self, *, with_run: bool = True) -> None:
        with prompts.reporting(self._window, _("Nothing was copied.")):
            if with_run:
                self._get_ready()
            self._check_size(_COPIED.suffix)
            data = self._draw(_COPIED, with_run, _("Working…"))
            QGuiApplication.clipboard().setImage(QImage.fromData(data))
            self._notify(Notice("good", Message("Copied to the clipboard."), passes=True))

    def _get_ready(self) -> None:
        """A run that is playing stops, so that the picture has the step that the user chose."""
        self._controller.pause()
        if not all(isinstance(each, BringsMaze) for each in self._controller.programs):
            self._document.maze.check_runnable()

    def _check_size(self, suffix: str) -> None:
        check_size(self._document.maze, len(self._scenes()), suffix, self._options)

    def _offer(self, with_run: bool, animated: bool) -> None:
        paces = [
            text.filled(seconds=PACES[speed].most_seconds + LAST_FRAME_SECONDS)
            for speed, text in _SPEEDS.items()
        ]
        sizes = _chooser(
            "picture_size", Message("Size"), [*_SIZES.values()], [*Size].index(self._options.size)
        )
        speeds = _chooser("picture_speed", Message("Speed"), paces, [*Speed].index(self._options.speed))
        form = QFormLayout()
        form.addRow(_("Size"), sizes)
        form.addRow(_("Speed"), speeds)
        form.setRowVisible(speeds, animated)
        dialog = form_dialog(self._window, _("Export"), form)
        buttons = dialog.findChild(QDialogButtonBox)
        assert buttons
        buttons.button(QDialogButtonBox.StandardButton.Ok).setText(_("Save…"))

        def keep_choices() -> None:
            self._options = Options([*Size][sizes.currentIndex()], [*Speed][speeds.currentIndex()])

        def save() -> None:
            keep_choices()
            self._choose_file(_GIF if animated else _STILL, with_run)

        def copy() -> None:
            keep_choices()
            dialog.reject()
            self.copy(with_run=with_run)

        if not animated:  # A clipboard holds only a still picture.
            buttons.addButton(button(Message("Copy"), copy), QDialogButtonBox.ButtonRole.ActionRole)
        present(dialog, save)

    def _choose_file(self, kinds: dict[Message, str], with_run: bool) -> None:
        suffix = next(iter(kinds.values()))
        ending = f"-side-by-side{suffix}" if len(self._scenes()) > 1 else suffix
        with prompts.reporting(self._window, _("Nothing was exported.")):
            self._check_size(suffix)
            suggestion = self._document.suggest(ending)
            prompts.choose_target(self._window, _("Export"), suggestion, kinds, partial(self._save, with_run))

    def _save(self, with_run: bool, path: Path) -> None:
        """A child process makes the bytes, but this one writes them, so Cancel cuts no write short."""
        with prompts.reporting(self._window, _("Nothing was exported.")):
            write_bytes(path, self._draw(path, with_run, _("Drawing {name}…", name=path.name)))
            self._notify(Notice("good", Message("Exported {name}.", name=path.name), passes=True))

    def _draw(self, path: Path, with_run: bool, doing: str) -> bytes:
        first, *others = (
            self._subject(number, scene, with_run) for number, scene in enumerate(self._scenes())
        )
        return wait_for(self._window, doing, draw, first, path, self._options, others)

    def _subject(self, number: int, scene: Scene, with_run: bool) -> Subject:
        controller = self._controller
        subject = Subject(
            self._document.maze, theme=theme.current(), overlays=scene.overlays, hidden=scene.hidden
        )
        if not with_run:
            return subject
        if not controller.live_runs:
            return subject._replace(program=controller.programs[number])
        live_run = controller.live_runs[number]
        # A recording grows while it is being sent to the child process, so a copy is sent.
        run = pickle.loads(pickle.dumps(live_run.run)) if live_run.recording else live_run.run
        return subject._replace(run=run, step=controller.step or None)
