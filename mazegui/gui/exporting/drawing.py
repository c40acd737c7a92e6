"""What a single picture and a slide have in common, so that each can go into any kind of file."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QSize
from PySide6.QtGui import QFont, QFontMetrics, QImage, QPainter

from mazegui.gui.canvas.scene import Scene
from mazegui.gui.canvas.verdicts import note_height


class Drawing(ABC):
    """A layout that is made once, and then fits its scenes at any step."""

    size: QSize
    ratio: float = 1  # This many pixels of a file make one of the layout.

    @abstractmethod
    def draw(self, painter: QPainter, scenes: Sequence[Scene], *, vector: bool = False) -> None:
        """With `vector`, shapes are preferred to pixels."""

    def image(self, scenes: Sequence[Scene]) -> QImage:
        image = QImage(self.size * self.ratio, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(self.ratio)
        with QPainter(image) as painter:
            self.draw(painter, scenes)
        return image


def font_of(pixels: int, *, bold: bool = False) -> QFont:
    font = QFont()
    font.setPixelSize(pixels)
    font.setBold(bold)
    return font


def room_for_mistakes(scene: Scene, font: QFont, width: float) -> float:
    """With this much room under the maze, the note about any mistake hides none of it."""
    metrics = QFontMetrics(font)
    at_end = replace(scene, cursor=scene.playback.run.steps) if scene.playback else scene
    return max((note_height(metrics, width, str(each.text)) for each in at_end.mistakes), default=0)
