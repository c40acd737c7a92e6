"""The main canvas: it shows the document and the run, and hands the pointer to the chosen tool.

While a run is being watched the tool is put down, and a click asks about its cell instead.
In a presentation no tool can be taken up, and a drag pans.
"""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QApplication

from mazegui.core.geometry import Cell, Point
from mazegui.core.program import BringsMaze
from mazegui.core.trace.log import what_happened
from mazegui.core.wording.describe import point_in_words
from mazegui.gui.canvas.scene import Draft
from mazegui.gui.canvas.spotlight import draw_spotlight
from mazegui.gui.canvas.viewport import Viewport
from mazegui.gui.common import prompts, theme
from mazegui.gui.common.background import work_on
from mazegui.gui.common.texts import named
from mazegui.gui.documents.maze_document import MazeDocument
from mazegui.gui.editing.key_cursor import KeyCursor
from mazegui.gui.editing.tool_rest import ToolRest
from mazegui.gui.editing.tools import TOOLS
from mazegui.gui.editing.tools.base import Gesture, Press, Selection, Spot, Tool
from mazegui.gui.running.bot_view import BotView
from mazegui.gui.running.controller import Controller
from mazegui.i18n import Message, _

_NO_MAZE = Message("No maze has been seen in this program.")


class MazeCanvas(Viewport):
    pointed = Signal()  # `cell` has changed.
    selected = Signal()  # The tool, the selection or the maze has changed.
    asked = Signal(object)  # It carries the cell that is asked about, or None for a click beside the maze.
    asking_changed = Signal()  # The tool was put down or taken up.

    def __init__(self, document: MazeDocument, controller: Controller, bot_view: BotView) -> None:
        super().__init__(document.maze)
        self.tool: Tool = TOOLS["wall"]
        self.paints_terrain = False  # The shape tools follow whichever of Wall and Terrain was chosen last.
        self.cost = 5
        self.cell: Cell | None = None  # This is the cell under the pointer.
        self.selection: Selection | None = None
        self.lit: list[Point] = []  # The variable that is pointed at holds these.
        self.may_draw = True  # In a lesson or a replay, there is no tool to take up.
        self.is_presenting = False
        self.asked_cell: Cell | None = None
        self.rest = ToolRest(self, controller)
        self._pressed_at: QPointF | None = None  # A press here pans if it moves, and otherwise asks.
        self._document = document
        self._controller = controller
        self._bot_view = bot_view
        self._gesture: Gesture | None = None
        self._button = Qt.MouseButton.NoButton
        self.keys = KeyCursor(self, self.begin, self.point_at, self.finish)
        self.follows = True  # The view pans to keep the robot in sight.
        named(self, "canvas", Message("Maze"))
        self.setMouseTracking(True)
        document.changed.connect(self._show_maze)
        document.replaced.connect(self.fit)
        document.status_changed.connect(self.update)  # The maze may have been hidden.
        controller.moved.connect(self._show_run)
        bot_view.changed.connect(self._show_run)
        self.rest.changed.connect(self._follow_rest)
        self.pointed.connect(lambda: self.trace(self.cell))

    def set_tool(self, tool: Tool) -> None:
        if tool is not self.tool:
            self.tool = tool
            if tool is TOOLS["terrain"]:
                self.paints_terrain = True
            elif tool is TOOLS["wall"]:
                self.paints_terrain = False
            self.select(None)
        if not tool.pans:
            self.rest.take_up()
        self.asking_changed.emit()

    def take_up_tool(self) -> None:
        """Go back to drawing, with the tool that was put down."""
        self.set_tool(TOOLS["wall"] if self.tool.pans else self.tool)

    def set_presenting(self, presenting: bool) -> None:
        """The tool and the selection are kept for afterwards."""
        self.is_presenting = presenting
        self.keys.shown = False
        self._follow_rest()
        self.selected.emit()

    @property
    def _drag_pans(self) -> bool:
        return self.tool.pans or self.is_presenting

    @property
    def asks(self) -> bool:
        """Whether a click asks about its cell. The Pan tool has no other use for a click."""
        is_down = self.rest.is_down or self.is_presenting
        return is_down or (self.tool.pans and self._controller.run is not None)

    @property
    def tool_in_hand(self) -> Tool | None:
        return None if self.asks and not self.tool.pans else self.tool

    def _follow_rest(self) -> None:
        self._abandon()
        self.unsetCursor()
        self.asking_changed.emit()

    def frame_asked(self, cell: Cell | None) -> None:
        self.asked_cell = cell
        self.update()

    def _ask(self, spot: Spot) -> None:
        self.asked.emit(spot.cell_within(self.scene.maze) if spot.wall(self.scene.maze) else None)

    @property
    def holds_terrain(self) -> bool:
        """Whether a press would paint terrain."""
        return self.paints_terrain and self.tool.on_terrain is not None and not self.is_presenting

    @property
    def _active_tool(self) -> Tool:
        """The chosen tool, as it works on walls or on terrain."""
        if self.paints_terrain and self.tool.on_terrain:
            return self.tool._replace(begin=self.tool.on_terrain, target=Spot.room)
        return self.tool

    def select(self, selection: Selection | None) -> None:
        self.selection = selection
        self._abandon()
        self.selected.emit()

    def light(self, points: list[Point]) -> None:
        self.lit = points
        self.update()

    def _show_maze(self) -> None:
        self.scene.maze = self._document.maze
        self.scene.distances = None
        if self.scene.playback:  # A watched program's steps are made anew with its maze, and may be fewer.
            self.scene.cursor = min(self.scene.cursor, self.scene.playback.run.steps)
        self.select(None)

    def _show_run(self) -> None:
        live_run = self._controller.live_run
        before = self.scene.cursor
        self.scene.playback = live_run.playback if live_run else None
        self.scene.cursor = self._controller.cursor
        self.scene.attempt_alone = self._bot_view.attempt_alone
        self.counts_as_bot = bool(self._bot_view.numbering.bot_rows)
        follows = self.follows and self.scene.cursor != before and not self._gesture
        if live_run and follows:
            self.measure()
            if not self.view.shows_all:
                focus = live_run.playback.focus(self.scene.cursor, self._controller.playing)
                if focus:
                    self.reveal(*focus)
        self._describe()
        self.update()

    def _abandon(self) -> None:
        self._gesture = None
        self.scene.draft = Draft()
        self.update()

    def _spot(self, at: QPointF) -> Spot:
        self.measure()
        return Spot(*self.view.units(at))

    def begin(self, spot: Spot, *, erase: bool = False, extend: bool = False) -> None:
        if self.asks:
            self._ask(spot)
            return
        self._gesture = self._active_tool.begin(
            Press(self.scene.maze, spot, erase, extend, self.selection, self.cost)
        )
        self.point_at(spot)

    def point_at(self, spot: Spot) -> None:
        maze = self.scene.maze
        if self._gesture:
            self.scene.draft = self._gesture.drag(spot)
            self.update()
        else:
            self._hover(spot)
        cell = spot.cell if maze.contains(spot.cell) else None
        if cell != self.cell:
            self.cell = cell
            self.pointed.emit()

    def _hover(self, spot: Spot) -> None:
        maze = self.scene.maze
        shapes = Qt.CursorShape
        if self.asks and spot.room(maze):
            self.setCursor(shapes.WhatsThisCursor)
            hover = spot.room(maze)
        elif self._drag_pans or (self.tool.grabs_markers and spot.marker(maze)):
            self.setCursor(shapes.OpenHandCursor)
            hover = None
        else:
            self.setCursor(shapes.ArrowCursor)
            hover = None if self.asks else self._active_tool.target(spot, maze)
        if hover != self.scene.draft.hover:
            self.scene.draft.hover = hover
            self.update()

    def finish(self) -> None:
        gesture = self._gesture
        self._abandon()
        if gesture:
            with prompts.reporting(self, _("The maze was not changed.")):
                result = gesture.finish()
                maze = work_on(self, self.scene.maze.grid.size, result) if callable(result) else result
                self._document.edit(maze)
                self.select(gesture.selection)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._document.is_hidden:
            super().paintEvent(event)
            return
        with QPainter(self) as painter:  # The user's own maze would be taken for the program's.
            painter.fillRect(self.rect(), QColor(theme.current().ground))
            painter.setPen(QColor(theme.current().muted))
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, str(_NO_MAZE))

    def paint_over(self, painter: QPainter) -> None:
        draw_spotlight(painter, self.scene.theme, self.view, self.lit)
        hover = self.scene.draft.hover
        if hover:
            tint = QColor(self.scene.theme.accent)
            tint.setAlphaF(0.25 if self.view.is_room(*hover) else 0.8)
            painter.fillRect(self.view.box(*hover), tint)
        region = self.scene.draft.region
        if not region and self.selection and not self.is_presenting:
            region = self.selection.region
        if region:
            rows, cols = region.lattice(self.scene.maze)
            box = self.view.box(rows.start, cols.start, rows.stop - rows.start, cols.stop - cols.start)
            self._frame(painter, box, Qt.PenStyle.DashLine)
        if self.asked_cell:
            self._frame(painter, self.view.box(*self.scene.maze.point(self.asked_cell)), Qt.PenStyle.DotLine)
        if self.keys.shown and self.hasFocus():
            box = self.view.box(*self.keys.point).adjusted(-1, -1, 1, 1)
            self._frame(painter, box, Qt.PenStyle.SolidLine)

    def _frame(self, painter: QPainter, box: QRectF, style: Qt.PenStyle) -> None:
        """Draw it in two colours, so that it shows on wall and on floor."""
        painter.setBrush(Qt.BrushStyle.NoBrush)
        colours = self.scene.theme
        for line in (QPen(QColor(colours.floor), 4), QPen(QColor(colours.accent), 2, style)):
            painter.setPen(line)
            painter.drawRect(box.intersected(QRectF(self.rect()).adjusted(-9, -9, 9, 9)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        buttons = Qt.MouseButton
        keys = Qt.KeyboardModifier
        if self._gesture and event.buttons() & self._button & ~event.button():
            return  # The button that began the gesture is still down, so a second one is ignored.
        self._button = event.button()
        self.keys.shown = False
        if event.button() == buttons.MiddleButton or self._drag_pans or event.modifiers() & keys.AltModifier:
            super().mousePressEvent(event)
            may_ask = self._drag_pans and event.button() == buttons.LeftButton
            self._pressed_at = event.position() if may_ask else None
        elif event.button() in (buttons.LeftButton, buttons.RightButton):
            extend = bool(event.modifiers() & (keys.ShiftModifier | keys.ControlModifier))
            erase = event.button() == buttons.RightButton
            self.begin(self._spot(event.position()), erase=erase, extend=extend)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is not None:
            if (event.position() - self._pressed_at).manhattanLength() < QApplication.startDragDistance():
                return  # A hand that shakes a little still means a click.
            self._pressed_at = None
        super().mouseMoveEvent(event)
        self.point_at(self._spot(event.position()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if self._pressed_at is not None and self.asks:
            self._ask(self._spot(self._pressed_at))
        self._pressed_at = None
        if event.button() == self._button:
            self.point_at(self._spot(event.position()))
            self.finish()

    def leaveEvent(self, event: QEvent) -> None:
        self.point_at_nothing()

    def point_at_nothing(self) -> None:
        self.cell = None
        self.scene.draft.hover = None
        self.pointed.emit()
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and (self._gesture or self.selection):
            self.select(None)
        elif not self.keys.press(event, pans=self.tool.pans and not self.asks, drags=not self.asks):
            super().keyPressEvent(event)
        self._describe()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Shift:
            self.keys.end_drag()

    def focusInEvent(self, event: QFocusEvent) -> None:
        by_tab = Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason
        if event.reason() in by_tab:
            self.keys.shown = True
        self._describe()
        self.update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.keys.end_drag()
        self.update()

    def _cursor_in_words(self) -> str:
        if self._document.is_hidden:
            return str(_NO_MAZE)
        if not self._document.walls_are_known:
            return str(self.keys.point)
        return point_in_words(self.scene.as_it_stands().maze, self.keys.point, self._bot_view.numbering)

    def _describe(self) -> None:
        """Tell screen readers the cursor's cell and, unless the run is playing, the step."""
        numbering = self._bot_view.numbering
        parts = [self._cursor_in_words()]
        run = self._controller.run
        step = self._controller.step
        if run and not self._controller.playing:
            from mazegui.gui.canvas.pointing import pointed_in_words

            parts.append(
                _("Step {step:,}: {what}", step=step, what=numbering.message(what_happened(run, step)))
            )
            parts += pointed_in_words(self.scene)
            if self._controller.at_end and run.ending:
                ending = run.verdict if isinstance(run.program, BringsMaze) else run.ending.message
                parts.append(str(numbering.message(ending)))
        text = "\n".join(parts)
        if text != self.accessibleDescription():
            self.setAccessibleDescription(text)
