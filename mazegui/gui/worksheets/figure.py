"""One maze on paper. Lengths are in dots, of which 300 make an inch."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QPen

from mazegui.core.maze import Maze
from mazegui.core.program import BringsMaze
from mazegui.core.routes import both_routes
from mazegui.core.run import Run
from mazegui.core.trace.playback import Playback
from mazegui.gui.canvas.painter import paint
from mazegui.gui.canvas.picture_legend import PictureLegend, search_keys, variable_keys
from mazegui.gui.canvas.rulers import draw_rulers
from mazegui.gui.canvas.scene import Scene
from mazegui.gui.canvas.view import View
from mazegui.gui.common.theme import LIGHT, Theme
from mazegui.gui.worksheets.sheet import PageStyle

_WHITE = "#ffffff"
_RULER = 100  # dots
_MARGIN = 6
_RULER_TEXT = 33
_RIM = 0.14  # of a cell: thin walls stand out beyond the rooms
_COARSE_CELL = 36  # From this many dots a cell, lines are three dots wide, since one dot barely prints.
_COARSE_UNIT = 3
_RUN_SIDE = 640  # pixels along the longer side of a run's picture
_RUN_CELL = 64  # and at most so many to a cell
_RUN_MARGIN = 10
_RUN_RULER = 44
_RUN_RULER_TEXT = 20


def _theme(maze: Maze, page_style: PageStyle) -> Theme:
    """White paper. Thin walls take little ink, so they stay darker than blocks, and their grid is paler."""
    light_wall = "#5b6470" if maze.thin else "#c9ced6"
    grid = "#d5d9df" if maze.thin else "#959ca8"
    return LIGHT._replace(
        ground=_WHITE,
        floor=_WHITE,
        grid=grid if page_style.grid else _WHITE,
        wall=light_wall if page_style.light_ink else "#22262d",
        text="#000000",
    )


def picture_of_run(run: Run) -> QImage | None:
    """The run at its end, with the coordinates that a reason names. None if the program showed no maze."""
    if isinstance(run.program, BringsMaze) and not run.has_own_maze:
        return None
    maze = run.maze
    cell = max(min(_RUN_SIDE // max(maze.rows, maze.cols), _RUN_CELL), maze.stride)
    width = _RUN_RULER + maze.cols * cell + _RUN_MARGIN
    height = _RUN_RULER + maze.rows * cell + _RUN_MARGIN
    theme = LIGHT._replace(ground=_WHITE)
    image = QImage(2 * width, 2 * height, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(2)  # Paper is finer than a screen.
    with QPainter(image) as painter:
        view = View(width, height, 2, maze.rows, maze.cols, maze.thin)
        view.fit(_RUN_RULER, _RUN_RULER, _RUN_MARGIN, width)
        painter.save()
        paint(painter, Scene(maze, theme, Playback(run), run.steps, has_character=True), view)
        painter.restore()
        font = painter.font()
        font.setPixelSize(_RUN_RULER_TEXT)
        painter.setFont(font)
        draw_rulers(painter, theme, view)
    return image


class Figure:
    def __init__(
        self,
        maze: Maze,
        page_style: PageStyle,
        width: float,
        most_height: float,
        largest_cell: float,
        run: Run | None = None,
    ) -> None:
        """A run is drawn as it ended, with its legend under it."""
        self._scene = Scene(maze, _theme(maze, page_style))
        if run:
            self._scene.playback = Playback(run)
            self._scene.cursor = run.steps
        font = QFont()
        font.setPixelSize(_RULER_TEXT // _COARSE_UNIT)
        keys = variable_keys(self._scene) + search_keys(self._scene)
        self._legend = PictureLegend(keys, font, width / _COARSE_UNIT)
        legend_height = self._legend.height * _COARSE_UNIT
        most_height -= min(legend_height, most_height / 2)
        self._maze = maze
        self._page_style = page_style
        self._edge = _RULER if page_style.coordinates else _MARGIN  # at the top and at the left
        rim = _RIM if maze.thin else 0
        rows, cols = maze.rows + rim, maze.cols + rim
        margins = self._edge + _MARGIN
        cell = min((width - margins) / cols, (most_height - margins) / rows, largest_cell)
        self.cell = cell
        self._unit = _COARSE_UNIT if cell >= _COARSE_CELL else 1  # dots to one of the canvas's pixels
        self._maze_width = cell * cols + margins
        self._maze_height = cell * rows + margins
        self.width = max(self._maze_width, self._legend.box.right() * _COARSE_UNIT)
        self.height = self._maze_height + legend_height

    def draw(self, painter: QPainter, x: float, y: float, *, solved: bool) -> None:
        maze = self._maze
        unit = self._unit
        theme = self._scene.theme
        view = View(self._maze_width / unit, self._maze_height / unit, 1, maze.rows, maze.cols, maze.thin)
        view.fit(self._edge / unit, self._edge / unit, _MARGIN / unit, view.width)
        painter.save()
        painter.translate(round(x), round(y))
        painter.scale(unit, unit)
        font = painter.font()
        font.setPixelSize(_RULER_TEXT // unit)
        painter.setFont(font)
        painter.save()
        paint(painter, self._scene, view, vector=True)
        painter.restore()
        if self._page_style.coordinates:
            draw_rulers(painter, theme, view)
        if solved:
            self._draw_routes(painter, theme, view)
        painter.scale(_COARSE_UNIT / unit, _COARSE_UNIT / unit)
        self._legend.draw(painter, theme, 0, self._maze_height / _COARSE_UNIT)
        painter.restore()

    def _draw_routes(self, painter: QPainter, theme: Theme, view: View) -> None:
        """With terrain, the cheapest route is dotted, a little to one side of the shortest."""
        shortest, cheapest = both_routes(self._maze)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for route, colour, style, aside in (
            (shortest, theme.accent, Qt.PenStyle.SolidLine, 0),
            (cheapest if self._maze.has_terrain else None, theme.loop, Qt.PenStyle.DotLine, -0.2),
        ):
            if route is not None:
                pen = QPen(QColor(colour), max(view.scale / 10, 2), style, Qt.PenCapStyle.RoundCap)
                pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
                painter.setPen(pen)
                painter.translate(aside * view.scale, aside * view.scale)
                painter.drawPolyline([view.cell_centre((row, col)) for row, col in route.tolist()])
