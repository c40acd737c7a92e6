"""One drag of a piece: the copy under the pointer, the mark where it would land, and scrolling."""

from PySide6.QtCore import QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from mazegui.gui.blocks.sheet import BlockSheet
from mazegui.gui.blocks.stack import Stack
from mazegui.gui.common import theme
from mazegui.i18n import _
from mazegui.programs.blocks import edits
from mazegui.programs.blocks.block import Blocks
from mazegui.programs.blocks.edits import Gap

_SCROLL_MS = 25
_SCROLL_ZONE = 2  # The sheet scrolls while the pointer is within this many units of its top or bottom.
_BIN_OPACITY = 0.97
_COPY_OPACITY = 0.88
_SIDEWAYS = 0.25  # A gap is chosen mostly by its height. This much of the distance across counts too.


class Drag(QWidget):
    """It lies over the whole view. Points are in the view's coordinates."""

    def __init__(
        self,
        view: QWidget,
        sheet: BlockSheet,
        rest: Blocks,
        piece: Blocks,
        grip: QPointF,
        bin_: QWidget | None,
    ) -> None:
        """`rest` is the program without the piece, and `grip` is where the piece is held, from its corner.

        A drop on `bin_` removes the piece.
        """
        super().__init__(view)
        self.rest = rest
        self.piece = piece
        self.gap: Gap | None = None  # The piece would land here.
        self._view = view
        self._sheet = sheet
        self._grip = grip
        self._bin = bin_
        self._pointer = QPoint()
        self._copy = Stack(edits.insert((), piece, Gap(0, 0)), sheet.font())
        self._scroll_zone = round(self._copy.unit * _SCROLL_ZONE)
        gaps = Stack(rest, sheet.font(), start=True).gaps
        self._gaps = {gap: point for gap, point in gaps.items() if edits.fits(rest, piece, gap)}
        self._timer = QTimer(self, interval=_SCROLL_MS)
        self._timer.timeout.connect(self._scroll)
        self._timer.start()
        sheet.chosen = None
        sheet.show_blocks(rest)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setGeometry(view.rect())
        self.show()

    @property
    def over_bin(self) -> bool:
        return self._bin is not None and self._bin.geometry().contains(self._pointer)

    @property
    def over_sheet(self) -> bool:
        """A little above or below still counts, since that is where the pointer goes to scroll."""
        reach = self._scroll_zone
        return self._sheet.area.geometry().adjusted(0, -reach, 0, reach).contains(self._pointer)

    def move_to(self, pointer: QPoint) -> None:
        """Follow the pointer, and mark the nearest gap that the piece fits."""
        self._pointer = pointer
        sheet = self._sheet
        corner = QPointF(sheet.mapFrom(self._view, pointer)) - self._grip - sheet.origin

        def distance(gap: Gap) -> float:
            offset = self._gaps[gap] - corner
            return abs(offset.y()) + _SIDEWAYS * abs(offset.x())

        nearest = min(self._gaps, key=distance, default=None) if self.over_sheet else None
        if nearest != self.gap:
            self.gap = nearest
            if nearest:
                sheet.show_blocks(edits.insert(self.rest, self.piece[:1], nearest), landing=nearest.position)
            else:
                sheet.show_blocks(self.rest)
        self.update()

    def _scroll(self) -> None:
        """The further the pointer is into the zone at the top or the bottom, the faster the sheet scrolls."""
        area = self._sheet.area
        top = area.geometry().top() + self._scroll_zone
        bottom = area.geometry().bottom() - self._scroll_zone
        y = self._pointer.y()
        beyond = min(y - top, 0) + max(y - bottom, 0)
        if beyond and self.over_sheet:
            bar = area.verticalScrollBar()
            bar.setValue(bar.value() + round(beyond / 2))
            self.move_to(self._pointer)

    def end(self) -> None:
        self._timer.stop()
        self.hide()
        self.deleteLater()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.current()
        with QPainter(self) as painter:
            if self._bin:
                painter.setOpacity(_BIN_OPACITY)
                painter.fillRect(
                    self._bin.geometry(), QColor(colours.bad if self.over_bin else colours.window)
                )
                painter.setPen(QColor(colours.text))
                flags = Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self._bin.geometry().adjusted(8, 16, -8, 0), flags, _("Drop here to delete"))
            painter.setOpacity(_COPY_OPACITY)
            painter.translate(QPointF(self._pointer) - self._grip)
            self._copy.paint(painter)
