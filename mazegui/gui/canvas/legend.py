"""Says what the colours and shapes on the maze mean. It is there only while there is something to explain."""

from functools import partial

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from mazegui.gui.canvas.keys import LegendKey, lay_out
from mazegui.gui.canvas.switches import Switch
from mazegui.gui.canvas.viewport import Viewport
from mazegui.gui.common import theme
from mazegui.gui.common.widgets import by_keyboard
from mazegui.i18n import _


class Legend(QWidget):
    """A key that has a switch is a check box, which shows and hides its layer in the viewport."""

    switched = Signal()

    def __init__(self, viewport: Viewport) -> None:
        super().__init__()
        self.keys: list[LegendKey] = []
        self._viewport = viewport
        self._boxes: dict[int, QCheckBox] = {}  # by the position of the key
        self._shown: object = None
        self.setObjectName("legend")
        self.hide()

    def show_keys(self, keys: list[LegendKey]) -> None:
        """It is called at each step of a run, so it builds the boxes again only when a key has changed."""
        shown = (
            [(key.text, key.first, key.switch, key.sample if key.switch else None) for key in keys],
            theme.current(),
            self.fontMetrics().height(),
        )
        if shown == self._shown:
            for number, box in self._boxes.items():
                box.setChecked(keys[number].switch not in self._viewport.scene.hidden)
            return
        self.keys = keys
        self._shown = shown
        for box in self._boxes.values():
            box.setParent(None)
            box.deleteLater()
        self._boxes = {n: self._check_box(key, key.switch) for n, key in enumerate(keys) if key.switch}
        self.setAccessibleName("; ".join(key.text for key in keys))
        self.setVisible(bool(keys))
        self._lay_out()
        self.update()

    def _check_box(self, key: LegendKey, switch: Switch) -> QCheckBox:
        box = QCheckBox(key.text.replace("&", "&&"), self)
        size = key.swatch(self.fontMetrics()).toSize()
        ratio = self.devicePixelRatioF()
        swatch = QPixmap(size * ratio)
        swatch.setDevicePixelRatio(ratio)
        swatch.fill(Qt.GlobalColor.transparent)
        with QPainter(swatch) as painter:
            painter.setFont(self.font())
            key.draw_swatch(painter, theme.current(), QRectF(0, 0, size.width() - 1, size.height() - 1))
        box.setIcon(QIcon(swatch))
        box.setIconSize(size)
        box.setToolTip(_("Show or hide this on the maze"))
        box.setChecked(switch not in self._viewport.scene.hidden)
        box.toggled.connect(partial(self._switch, switch))
        by_keyboard(box)
        box.show()
        return box

    def _switch(self, switch: Switch, on: bool) -> None:
        scene = self._viewport.scene
        scene.hidden = scene.hidden - {switch} if on else scene.hidden | {switch}
        self._viewport.update()
        self.switched.emit()

    def _lay_out(self) -> list[QRectF]:
        sizes = [key.size(self.fontMetrics()) for key in self.keys]
        for number, box in self._boxes.items():
            sizes[number].setWidth(box.sizeHint().width())
        places, height = lay_out(sizes, self.width())
        for number, box in self._boxes.items():
            box.setGeometry(places[number].toRect())
        self.setFixedHeight(height)
        return places

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.current().ground))
            for key, place in zip(self.keys, self._lay_out(), strict=True):
                if not key.switch:
                    key.draw(painter, theme.current(), place)
