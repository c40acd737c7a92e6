"""Selecting a rectangle, and moving it."""

from mazegui.core.editing.regions import Region
from mazegui.core.maze import Maze
from mazegui.gui.canvas.scene import Draft
from mazegui.gui.editing.tools.base import Gesture, Press, Selection, Spot


class _Frame(Gesture):
    def __init__(self, press: Press) -> None:
        super().__init__(press.maze)
        self._press = press

    def drag(self, spot: Spot) -> Draft:
        region = Region.between(*(each.cell_within(self._press.maze) for each in (self._press.spot, spot)))
        self.selection = None if spot == self._press.spot else Selection(region)
        return Draft(region=region)


class _Move(Gesture):
    def __init__(self, press: Press, selection: Selection) -> None:
        self._press = press
        self._from = selection.region
        self._piece = selection.lifted(press.maze)

    def drag(self, spot: Spot) -> Draft:
        row, col = spot.cell
        first_row, first_col = self._press.spot.cell
        corner = self._from.top + row - first_row, self._from.left + col - first_col
        piece = self._piece._replace(corner=corner)
        self._piece = piece
        self.selection = Selection(piece.region, piece)
        start, goals = piece.markers()
        return Draft(start=start, goals=goals, region=piece.region, piece=piece)

    def finish(self) -> Maze:
        return self._piece.whole()


def select(press: Press) -> Gesture | None:
    if press.selection and press.selection.region.holds(press.spot.cell) and not press.erase:
        return _Move(press, press.selection)
    return _Frame(press)
