"""The shapes of a drawing, with the colours of its ground and of its walls."""

from typing import NamedTuple

import numpy as np

from mazegui.core.errors import MazeError
from mazegui.formats.common.colour_tables import WHITE, lightness
from mazegui.formats.common.marks import channels, colour_of
from mazegui.formats.roles import ChosenRoles
from mazegui.formats.svg.axis import NO_GRID, Values
from mazegui.formats.svg.shapes import DrawnShape, read_shapes
from mazegui.i18n import Message

FEWEST_SHAPES = 4  # that could make a maze: one for each side
LARGEST_MARK = 1.25  # rooms across. A marker may spill a little over its room.
LONGEST_LABEL = 20  # characters of a label that are kept as its symbol
DOT = "●"  # the symbol of a mark that has the colour of the walls
LEFT_OUT = Message("Some shapes or text in the drawing were left out.")

_MOST_GROUNDS = 9  # rectangles that lie one on another as a page, a panel and so on
_MOSTLY_OPAQUE = 0.5
# Of the length of the commonest colour. A colour with less draws a marker, a route or a few of the walls.
_LEAST_FOR_WALLS = 1 / 5


class SvgDrawing(NamedTuple):
    shapes: list[DrawnShape]  # all but the ground, in the order of drawing
    labels: list[DrawnShape]
    wall: str  # a colour
    ground: str  # a colour


def boxes_of(shapes: list[DrawnShape]) -> Values:
    """A row for each shape: its left, top, right and bottom."""
    return np.array([(shape.left, shape.top, shape.right, shape.bottom) for shape in shapes]).reshape(-1, 4)


def read_drawing(text: str, chosen: ChosenRoles) -> SvgDrawing:
    shapes, labels = read_shapes(text)
    if len(shapes) < FEWEST_SHAPES:
        raise MazeError(Message("The drawing has no lines or rectangles that could be a maze."))
    shapes, ground = _without_ground(shapes)
    if not shapes:
        raise MazeError(NO_GRID)
    shapes = [_as_seen(shape, ground) for shape in shapes]
    return SvgDrawing(shapes, labels, _wall_colour(shapes, ground, chosen), ground)


def _without_ground(shapes: list[DrawnShape]) -> tuple[list[DrawnShape], str]:
    """The ground is the last rectangle that lies under the middle of every shape."""
    boxes = boxes_of(shapes)
    middles = (boxes[:, :2] + boxes[:, 2:]) / 2
    left, top = middles.min(axis=0)
    right, bottom = middles.max(axis=0)

    def is_under_all(shape: DrawnShape) -> bool:
        return bool(
            shape.left <= left and shape.top <= top and shape.right >= right and shape.bottom >= bottom
        )

    grounds = [shape for shape in shapes if shape.kind == "rectangle" and is_under_all(shape)]
    others = [shape for shape in shapes if shape not in grounds[:_MOST_GROUNDS]]
    return others, grounds[-1].colour if grounds else WHITE


def _as_seen(shape: DrawnShape, ground: str) -> DrawnShape:
    """A shape that is more clear than not is blended with the ground."""
    if shape.opacity >= _MOSTLY_OPAQUE:
        return shape
    own_part = np.multiply(channels(shape.colour), shape.opacity)
    ground_part = np.multiply(channels(ground), 1 - shape.opacity)
    return shape._replace(colour=colour_of(own_part + ground_part))


def _wall_colour(shapes: list[DrawnShape], ground: str, chosen: ChosenRoles) -> str:
    """Unless the user names it, it is the common colour that stands out most from the ground."""
    lengths: dict[str, float] = {}
    for shape in shapes:
        lengths[shape.colour] = lengths.get(shape.colour, 0) + shape.length
    if chosen.only_wall and chosen.only_wall.lower() in lengths:
        return chosen.only_wall.lower()
    least = _LEAST_FOR_WALLS * max(lengths.values())
    common = [colour for colour, length in lengths.items() if length >= least]
    named = [colour for colour in common if chosen.of(colour) == "wall"]
    return max(named or common, key=lambda colour: abs(lightness(colour) - lightness(ground)))
