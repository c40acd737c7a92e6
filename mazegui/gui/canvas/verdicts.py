"""Draws what was judged of a watched program: its answer, and its mistakes."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPen

from mazegui.core.findings import Mistake
from mazegui.core.geometry import Cell
from mazegui.gui.canvas import figures
from mazegui.gui.canvas.answer_points import route_points
from mazegui.gui.canvas.raster import GLYPH_SCALE
from mazegui.gui.canvas.scene import Scene
from mazegui.gui.canvas.view import View
from mazegui.gui.common.theme import Theme, mix

_RIBBON = 0.44  # of a cell
_WIDEST_NOTE = 420  # pixels
_MOST_BROKEN = 200  # cells; Qt strokes a long broken line slowly
_PADDING = 7
_GAP = 18  # A note keeps this far from the maze.
_WRAPPED = Qt.TextFlag.TextWordWrap.value


def ribbon(theme: Theme, size: float) -> list[tuple[str, float]]:
    """The colour and width of each stroke of an answer. The inside is pale, so that all on it can be read."""
    if size < GLYPH_SCALE:
        return [(theme.floor, max(4.5, size * 0.8)), (theme.start, max(2.5, size * 0.5))]
    width = size * _RIBBON
    return [(theme.start, width), (mix(theme.floor, theme.start, 0.22), width - max(2.4, size * 0.085))]


def broken_pen(theme: Theme, size: float) -> QPen:
    pen = figures.pen(theme.danger, max(2, size * 0.04))
    pen.setDashPattern([2, 3])
    return pen


def draw_answer(painter: QPainter, scene: Scene, view: View) -> None:
    """The legal part is a ribbon. From the first bad cell on, it is a broken line."""
    from mazegui.gui.canvas.trail import draw_line

    found = scene.answer
    if not (found and found.route):
        return
    route = route_points(found)
    legal = route[: found.fault_at].astype(float)
    if len(legal) > 1:
        for colour, width in ribbon(scene.theme, view.scale):
            draw_line(painter, view, legal, colour, width)
    last_legal = max(len(legal) - 1, 0)
    rest = route[last_legal : last_legal + _MOST_BROKEN].tolist()
    if rest:
        painter.setPen(broken_pen(scene.theme, view.scale))
        painter.drawPolyline([_place(view, cell) for cell in rest])


def _place(view: View, point: Cell) -> QPointF:
    """A cell outside the maze is put just beyond its edge, where there is sure to be room."""
    at = view.centre(*point)
    inside = view.bounds.adjusted(-3, -3, 3, 3)
    return QPointF(
        min(max(at.x(), inside.left()), inside.right()), min(max(at.y(), inside.top()), inside.bottom())
    )


def mistake_to_name(scene: Scene) -> Mistake | None:
    """The newest so far, unless Why? is speaking."""
    made = scene.mistakes
    return made[-1] if made and not scene.cause else None


def draw_faults(painter: QPainter, scene: Scene, view: View) -> None:
    """Each mistake so far has a sign. A picture names the newest, as the banner does in a window."""
    found = scene.answer
    if found and found.route and found.fault_at is not None:
        bad_cell = route_points(found)[found.fault_at].tolist()
        figures.cross(painter, scene.theme, _place(view, bad_cell), view.scale)
    signs = []
    for mistake in scene.mistakes:
        at = _place(view, mistake.cell)
        if at == view.centre(*mistake.cell) and not view.thin:
            at += QPointF(0.27, -0.27) * view.scale  # In the corner, it hides neither the robot nor a cross.
        signs.append(at)
    newest = mistake_to_name(scene)
    if newest and not view.is_on_screen:
        _draw_note(painter, scene.theme, view, signs[-1], str(newest.text))
    for at in signs:
        figures.warning(painter, scene.theme, at, min(max(view.scale * 0.45, 18), 26))


def _note_box(metrics: QFontMetrics, width: float, text: str) -> QRectF:
    room = int(min(width - 4 * _PADDING, _WIDEST_NOTE))
    ink = metrics.boundingRect(0, 0, room, 0, _WRAPPED, text)
    return QRectF(0, 0, ink.width() + 2 * _PADDING + 1, ink.height() + 2 * _PADDING)


def note_height(metrics: QFontMetrics, width: float, text: str) -> float:
    """With this much room under the maze, a note hides none of it."""
    return _note_box(metrics, width, text).height() + _GAP + 2


def _draw_note(painter: QPainter, theme: Theme, view: View, sign: QPointF, text: str) -> None:
    """It goes under the maze, and is left out of a picture that has no room for it there."""
    box = _note_box(painter.fontMetrics(), view.width, text)
    top = view.bounds.bottom() + _GAP
    if top + box.height() > view.height:
        return
    box.moveTo(max(min(sign.x() - box.width() / 2, view.width - box.width() - _PADDING), _PADDING), top)
    nearest = QPointF(min(max(sign.x(), box.left() + _PADDING), box.right() - _PADDING), box.center().y())
    painter.setPen(figures.pen(theme.danger, 1.2))
    painter.drawLine(sign, nearest)
    painter.setBrush(QColor(theme.bad))
    painter.drawRoundedRect(box, 6, 6)
    painter.setPen(QColor(theme.text))
    painter.drawText(box.adjusted(_PADDING, _PADDING, -_PADDING, 0), _WRAPPED, text)
