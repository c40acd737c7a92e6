"""Reads a drawing whose walls are lines.

Places in the drawing are turned into points of the lattice that `interpret_lines` takes. On it, a room is
two points wide, and the lines of the grid lie at odd points.
"""

from collections import Counter
from itertools import compress
from math import dist
from typing import NamedTuple

import numpy as np

from mazegui.core.errors import MazeError
from mazegui.core.geometry import Point
from mazegui.core.limits import check_size
from mazegui.core.maze import Grid
from mazegui.formats.base import Ambiguous, Choices, Reading, SymbolUse, ask_role
from mazegui.formats.common.line_drawings import USED, count_walls, interpret_lines
from mazegui.formats.common.marks import channels
from mazegui.formats.common.unknown_symbols import MOST_NAMED
from mazegui.formats.roles import ChosenRoles
from mazegui.formats.source import Source
from mazegui.formats.svg.axis import NO_GRID, Values, distinct, even_grid, measured
from mazegui.formats.svg.drawing import DOT, LARGEST_MARK, LEFT_OUT, LONGEST_LABEL, SvgDrawing, boxes_of
from mazegui.formats.svg.room_size import check_room_size, given_grid
from mazegui.formats.svg.shapes import DrawnShape
from mazegui.i18n import Message

_SMALL = 8  # lines of a grid, of which chance may leave many bare
_MOST_ASKEW = 1 / 10  # of the length of the walls. More slanting or curved lines are no arrows, but walls.
# Of the width of a stroke. A line that is lengthened to fill a corner ends half a stroke off the grid.
_OVERSHOOT = 0.55
_SHORTFALL = 0.25  # of a room: how much a wall on an open side may lack, and still reach across that room
# These are in points of the lattice, and so in halves of a room.
_ROUNDING = 0.02  # what rounding may add to a rectangle
_CLEAR_OF_WALLS = 0.9  # from the middle of a room. The walls are at 1.
_NEAR_A_LINE = 0.3  # A route runs through the middles of rooms, at 1 from the lines.


class _Lattice(NamedTuple):
    across: Values  # where each upright line of the grid lies in the drawing
    down: Values  # where each level line lies

    def points(self, shapes: list[DrawnShape]) -> Values:
        """The left, top, right and bottom of each shape, on the lattice."""
        boxes = boxes_of(shapes)
        boxes[:, ::2] = measured(boxes[:, ::2], self.across)
        boxes[:, 1::2] = measured(boxes[:, 1::2], self.down)
        return np.asarray(2 * boxes + 1)

    def drawn(self, lines: list[DrawnShape], colour: str) -> Grid:
        """Where lines of this colour show. A line or a rectangle in another rubs out what is under it."""
        margined = np.zeros((2 * len(self.down) + 1, 2 * len(self.across) + 1), bool)
        exact = self.points(lines).clip(-1, max(margined.shape))
        rounded = exact.round().astype(int).tolist()
        for shape, box, (left, top, right, bottom) in zip(lines, exact, rounded, strict=True):
            if shape.kind == "rectangle":  # It hides the walls that lie within it, but not those on its edge.
                left, top = np.ceil(box[:2] + _ROUNDING).clip(0).astype(int)
                right, bottom = np.floor(box[2:] - _ROUNDING).clip(-1).astype(int)
                margined[top : bottom + 1, left : right + 1] = False
            elif (top == bottom and top % 2 == 1) or (left == right and left % 2 == 1):
                margined[max(top, 0) : bottom + 1, max(left, 0) : right + 1] = shape.colour == colour
        return margined


def read_lines(drawing: SvgDrawing, source: Source) -> Reading | None:
    """The maze, or None if the lines only rule off every cell."""
    choices = source.choices
    drawing, chosen_walls = _with_chosen_walls(drawing, choices.roles)
    lines = _walls_and_rubbers(drawing)
    try:
        lattice, margined = _fitted(lines, drawing.wall)
    except MazeError:  # A frame or a chart's axes are thinner or thicker than the walls.
        lines = _of_usual_width(lines, drawing.wall)
        lattice, margined = _fitted(lines, drawing.wall)
    if _is_ruled(margined):
        return None
    check_room_size(lattice.across, lattice.down, margined, choices)
    if choices.cells:
        lattice = _Lattice(*given_grid(lattice.across, lattice.down, choices.cells))
        margined = lattice.drawn(lines, drawing.wall)

    other_lines = _lines_in_other_colours(drawing, lattice, margined, choices.roles)
    unknown = [use.symbol for use in other_lines if use.role is None]
    if unknown:
        source.survey.symbols = other_lines
        raise _ask_about_lines(unknown, drawing, choices)
    try:
        maze, warnings = interpret_lines(margined, _marks(drawing, lattice), source, drawing.wall)
    finally:
        source.survey.symbols += other_lines + chosen_walls
    if _has_shapes_left_out(drawing, lines, lattice):
        warnings.append(LEFT_OUT)
    return maze, warnings


def _with_chosen_walls(drawing: SvgDrawing, chosen: ChosenRoles) -> tuple[SvgDrawing, list[SymbolUse]]:
    """Lines in other colours that the user calls wall are given the colour of the walls."""
    shapes = []
    counts: Counter[str] = Counter()
    for shape in drawing.shapes:
        if shape.kind == "line" and shape.colour != drawing.wall and chosen.of(shape.colour) == "wall":
            counts[shape.colour] += 1
            shapes.append(shape._replace(colour=drawing.wall))
        else:
            shapes.append(shape)
    uses = [SymbolUse(colour, count, "wall") for colour, count in counts.items()]
    return drawing._replace(shapes=shapes), uses


def _walls_and_rubbers(drawing: SvgDrawing) -> list[DrawnShape]:
    """The lines that draw walls, and the shapes in the colour of the ground that rub them out."""
    wanted = (("line", drawing.wall), ("line", drawing.ground), ("rectangle", drawing.ground))
    lines = [shape for shape in drawing.shapes if (shape.kind, shape.colour) in wanted]
    straight = sum(shape.length for shape in lines if shape.colour == drawing.wall)
    strokes = [shape for shape in drawing.shapes if shape.stroke and shape.colour == drawing.wall]
    askew = sum(shape.length for shape in strokes if shape.kind == "other")
    if askew > _MOST_ASKEW * straight:
        raise MazeError(NO_GRID)
    return lines


def _of_usual_width(lines: list[DrawnShape], wall: str) -> list[DrawnShape]:
    widths = Counter(shape.stroke for shape in lines if shape.colour == wall)
    usual = widths.most_common(1)[0][0]
    return [shape for shape in lines if shape.stroke == usual or shape.colour != wall]


def _fitted(lines: list[DrawnShape], wall: str) -> tuple[_Lattice, Grid]:
    """The grid, and the walls on it. Any lines fit a fine enough grid, so a bare one is refused."""
    lattice = _lattice_of([shape for shape in lines if shape.colour == wall])
    margined = lattice.drawn(lines, wall)
    used = margined[1::2, ::2].any(axis=1), margined[::2, 1::2].any(axis=0)
    if all(each.size > _SMALL for each in used) and min(map(np.mean, used)) < USED:
        raise MazeError(NO_GRID)
    return lattice, margined


def _lattice_of(walls: list[DrawnShape]) -> _Lattice:
    boxes = boxes_of(walls)
    tolerance = _OVERSHOOT * float(np.median([shape.stroke for shape in walls]))
    is_upright = boxes[:, 2] - boxes[:, 0] < boxes[:, 3] - boxes[:, 1]
    across = _grid_lines(boxes[:, ::2], is_upright, tolerance)
    down = _grid_lines(boxes[:, 1::2], ~is_upright, tolerance)
    return _Lattice(across, down)


def _grid_lines(ends: Values, crosses: Grid, tolerance: float) -> Values:
    """The lines of the grid along one axis, from both ends of each wall and whether it crosses that axis."""
    if not crosses.any():
        raise MazeError(NO_GRID)
    first, last = ends[crosses].min(), ends[crosses].max()
    # An end that pokes out of the drawing marks no line.
    places = ends.clip(first, last) if last - first > tolerance else ends
    lines = even_grid(distinct(places, tolerance))
    step = lines[1] - lines[0]
    # Where a whole side is open, walls reach a room or more beyond the last that crosses them.
    rooms_before = int(max(0, lines[0] - ends.min()) / step + _SHORTFALL)
    rooms_after = int(max(0, ends.max() - lines[-1]) / step + _SHORTFALL)
    check_size(1, rooms_before + len(lines) + rooms_after - 1, thin=True)
    before = lines[0] - step * np.arange(rooms_before, 0, -1)
    after = lines[-1] + step * np.arange(1, rooms_after + 1)
    return np.concatenate([before, lines, after])


def _is_ruled(margined: Grid) -> bool:
    """Whether every room has all four of its walls."""
    return bool(margined[1::2, 2:-1:2].all() and margined[2:-1:2, 1::2].all())


def _lines_in_other_colours(
    drawing: SvgDrawing, lattice: _Lattice, walls: Grid, chosen: ChosenRoles
) -> list[SymbolUse]:
    """The colours whose lines lie where more walls could, unless they rule off every room."""
    by_colour: dict[str, list[DrawnShape]] = {}
    for shape in drawing.shapes:
        if shape.kind == "line" and shape.colour not in (drawing.wall, drawing.ground):
            by_colour.setdefault(shape.colour, []).append(shape)
    uses = []
    for colour, lines in by_colour.items():
        off_grid = np.abs(lattice.points(lines) % 2 - 1).max(axis=1)
        drawn = lattice.drawn(list(compress(lines, off_grid < _NEAR_A_LINE)), colour)
        added = count_walls((drawn & ~walls)[1:-1, 1:-1])
        if added and not _is_ruled(drawn | walls):
            uses.append(SymbolUse(colour, added, chosen.of_unknown(colour)))
    return uses


def _ask_about_lines(colours: list[str], drawing: SvgDrawing, choices: Choices) -> Ambiguous:
    """Lines that stand out less than half as much as the walls do are likelier to be a faint grid."""

    def contrast(colour: str) -> float:
        return dist(channels(colour), channels(drawing.ground))

    labels = {"wall": Message("They are all wall"), "floor": Message("They are all floor")}
    if max(map(contrast, colours)) < contrast(drawing.wall) / 2:
        labels = dict(reversed(labels.items()))
    question = Message("Some lines have another colour than the walls. Are they walls too?")
    options = " ".join(f"--symbol '{colour}=wall|floor'" for colour in colours[:MOST_NAMED])
    return ask_role(question, choices, colours, labels, options)


def _marks(drawing: SvgDrawing, lattice: _Lattice) -> dict[Point, str]:
    """The symbol in each room that has one: the colour of a shape no larger than the room, or some text."""
    plain_colours = (drawing.wall, drawing.ground)
    coloured = [
        shape for shape in drawing.shapes if shape.colour not in plain_colours and shape.kind != "line"
    ]
    shapes = coloured + _dots(drawing, lattice) + drawing.labels
    marks: dict[Point, str] = {}
    for shape, (left, top, right, bottom) in zip(shapes, lattice.points(shapes), strict=True):
        if max(right - left, bottom - top) >= 2 * LARGEST_MARK:
            continue
        room = _nearest_room((top + bottom) / 2), _nearest_room((left + right) / 2)
        if not shape.stroke or room not in marks:  # A dot is known by its fill, not by its outline.
            marks[room] = shape.colour[:LONGEST_LABEL]
    return marks


def _nearest_room(place: float) -> int:
    """The nearest even point, where the middles of rooms are."""
    return 2 * int((place + 1) // 2)


def _dots(drawing: SvgDrawing, lattice: _Lattice) -> list[DrawnShape]:
    """The filled shapes in the colour of the walls that lie within a room and touch no wall."""
    filled = [shape for shape in drawing.shapes if shape.colour == drawing.wall and not shape.stroke]
    points = lattice.points(filled)
    middles = (points[:, :2] + points[:, 2:]) / 2
    rooms = 2 * np.rint(middles / 2)
    is_dot = (np.abs(points - np.tile(rooms, 2)) < _CLEAR_OF_WALLS).all(axis=1)
    return [shape._replace(colour=DOT) for shape in compress(filled, is_dot)]


def _has_shapes_left_out(drawing: SvgDrawing, lines: list[DrawnShape], lattice: _Lattice) -> bool:
    """Whether there is more to see than the walls and the small coloured shapes that are read as marks."""
    room = max(lattice.across[1] - lattice.across[0], lattice.down[1] - lattice.down[0])
    longest_mark = 2 * LARGEST_MARK * room
    rest = set(drawing.shapes).difference(lines)
    return any(shape.stroke or shape.colour == drawing.wall or shape.length > longest_mark for shape in rest)
