"""Makes a maze of the shapes of a drawing. The walls have the colour that stands out most from the ground."""

from collections import Counter
from itertools import compress
from math import dist

import numpy as np

from mazegui.core.errors import MazeError
from mazegui.core.geometry import Point
from mazegui.core.limits import check_size
from mazegui.core.maze import Grid
from mazegui.formats.base import Reading, SymbolUse, ask_role
from mazegui.formats.common.colour_tables import WHITE, interpret_colours, lightness
from mazegui.formats.common.line_drawings import USED, interpret_lines
from mazegui.formats.common.marks import channels
from mazegui.formats.common.symbols import Alphabet, Symbols
from mazegui.formats.source import Source
from mazegui.formats.svg.axis import NO_GRID, Values, bands, distinct, even_grid, measured
from mazegui.formats.svg.room_size import check_room_size, given_grid
from mazegui.formats.svg.shapes import DrawnShape, read_shapes
from mazegui.i18n import Message

_EDGE = 0.02  # of half a room: what rounding may add to a rectangle
_FEWEST = 4  # shapes that make a maze
_SMALL = 8  # lines of a grid, of which chance may leave many bare
_DOT = "●"  # the symbol of a mark that has the colour of the walls
_LEFT_OUT = Message("Some shapes or text in the drawing were left out.")


def _boxes(shapes: list[DrawnShape]) -> Values:
    return np.array([shape[2:6] for shape in shapes]).reshape(-1, 4)


def _length(shape: DrawnShape) -> float:
    return shape.right - shape.left + shape.bottom - shape.top


def _without_ground(shapes: list[DrawnShape]) -> tuple[list[DrawnShape], str]:
    """The ground is the last rectangle that lies under the middle of every shape."""
    boxes = _boxes(shapes)
    middles = (boxes[:, :2] + boxes[:, 2:]) / 2
    (left, top), (right, bottom) = middles.min(axis=0), middles.max(axis=0)
    grounds = [
        each
        for each in shapes
        if each.kind == "rectangle"
        and (each.left <= left and each.top <= top and each.right >= right and each.bottom >= bottom)
    ]
    return [each for each in shapes if each not in grounds[:9]], grounds[-1].colour if grounds else WHITE


def _as_seen(shape: DrawnShape, ground: str) -> DrawnShape:
    """A shape that is more clear than not takes on the colour of the ground."""
    if shape.opacity >= 0.5:
        return shape
    mixed = np.multiply(channels(shape.colour), shape.opacity) + np.multiply(
        channels(ground), 1 - shape.opacity
    )
    return shape._replace(colour="#" + bytes(round(255 * level) for level in mixed).hex())


def _wall_colour(shapes: list[DrawnShape], ground: str, source: Source) -> str:
    lengths: dict[str, float] = {}
    for shape in shapes:
        lengths[shape.colour] = lengths.get(shape.colour, 0) + _length(shape)
    chosen = source.choices.roles
    if chosen.only_wall and chosen.only_wall.lower() in lengths:
        return chosen.only_wall.lower()
    # A colour with under a fifth of the commonest's length draws a marker, a route or a few of the walls.
    common = [name for name, length in lengths.items() if length >= max(lengths.values()) / 5]
    common = [name for name in common if chosen.of(name) == "wall"] or common
    return max(common, key=lambda name: abs(lightness(name) - lightness(ground)))


def _grid_of(walls: list[DrawnShape]) -> tuple[Values, Values]:
    """The lines of the grid across and down. An end that pokes out of the drawing marks no line."""
    # A line that is lengthened to fill a corner ends half a stroke off the grid, give or take rounding.
    boxes, tolerance = _boxes(walls), 0.55 * float(np.median([shape.stroke for shape in walls]))
    upright = boxes[:, 2] - boxes[:, 0] < boxes[:, 3] - boxes[:, 1]
    found = []
    for ends, crossing in ((boxes[:, ::2], upright), (boxes[:, 1::2], ~upright)):
        if not crossing.any():
            raise MazeError(NO_GRID)
        first, last = ends[crossing].min(), ends[crossing].max()
        lines = even_grid(distinct(ends.clip(first, last) if last - first > tolerance else ends, tolerance))
        step = lines[1] - lines[0]
        # Where a whole side is open, walls reach a room or more beyond the last that crosses them.
        before, after = (
            int(max(0, far) / step + 0.25) for far in (lines[0] - ends.min(), ends.max() - lines[-1])
        )
        check_size(1, before + len(lines) + after - 1, thin=True)
        found.append(
            np.r_[
                lines[0] - step * np.arange(before, 0, -1), lines, lines[-1] + step * np.arange(1, after + 1)
            ]
        )
    return found[0], found[1]


def _points(shapes: list[DrawnShape], across: Values, down: Values) -> Values:
    """Left, top, right and bottom on the lattice that `interpret_lines` takes."""
    boxes = _boxes(shapes)
    boxes[:, ::2], boxes[:, 1::2] = measured(boxes[:, ::2], across), measured(boxes[:, 1::2], down)
    return np.asarray(2 * boxes + 1)


def _drawn(lines: list[DrawnShape], colour: str, across: Values, down: Values) -> Grid:
    """A line or a rectangle in another colour rubs out what is under it."""
    margined = np.zeros((2 * len(down) + 1, 2 * len(across) + 1), bool)
    exact = _points(lines, across, down).clip(-1, max(margined.shape))
    points = exact.round().astype(int).tolist()
    for shape, box, (left, top, right, bottom) in zip(lines, exact, points, strict=True):
        if shape.kind == "rectangle":  # It hides the walls that lie within it, but not those on its edge.
            left, top = np.ceil(box[:2] + _EDGE).clip(0).astype(int)
            right, bottom = np.floor(box[2:] - _EDGE).clip(-1).astype(int)
            margined[top : bottom + 1, left : right + 1] = False
        elif (top == bottom and top % 2) or (left == right and left % 2):
            margined[max(top, 0) : bottom + 1, max(left, 0) : right + 1] = shape.colour == colour
    return margined


def _fitted(lines: list[DrawnShape], colour: str) -> tuple[Values, Values, Grid]:
    """Any lines fit a grid that is fine enough, but then most of that grid is bare."""
    across, down = _grid_of([shape for shape in lines if shape.colour == colour])
    margined = _drawn(lines, colour, across, down)
    used = margined[1::2, ::2].any(axis=1), margined[::2, 1::2].any(axis=0)
    if all(each.size > _SMALL for each in used) and min(map(np.mean, used)) < USED:
        raise MazeError(NO_GRID)
    return across, down, margined


def _marks(
    shapes: list[DrawnShape], labels: list[DrawnShape], across: Values, down: Values
) -> dict[Point, str]:
    """Filled shapes no larger than a room, each by its colour, and text."""
    marks = {}
    for shape, (left, top, right, bottom) in zip(
        shapes + labels, _points(shapes + labels, across, down), strict=True
    ):
        if max(right - left, bottom - top) < 2.5:  # A room is 2, with some slack.
            row, col = (
                int((first + last - 2) // 4) * 2 + 2 for first, last in ((top, bottom), (left, right))
            )
            if not shape.stroke or (row, col) not in marks:  # A dot is known by its fill, not by its outline.
                marks[row, col] = shape.colour[:20]
    return marks


def _dots(shapes: list[DrawnShape], across: Values, down: Values) -> list[DrawnShape]:
    """The filled shapes that lie within a room and touch no wall."""
    filled = [shape for shape in shapes if not shape.stroke]
    points = _points(filled, across, down)
    rooms = np.rint((points[:, :2] + points[:, 2:]) / 4) * 2
    within = (np.abs(points - np.tile(rooms, 2)) < 0.9).all(axis=1)
    return [shape._replace(colour=_DOT) for shape, is_dot in zip(filled, within, strict=True) if is_dot]


def _check_other_lines(
    shapes: list[DrawnShape], colour: str, ground: str, grid: tuple[Values, Values, Grid], source: Source
) -> list[SymbolUse]:
    """Ask about lines in another colour that lie where walls could, unless they rule off every room."""
    across, down, walls = grid
    others: dict[str, list[DrawnShape]] = {}
    for shape in shapes:
        if shape.kind == "line" and shape.colour not in (colour, ground):
            others.setdefault(shape.colour, []).append(shape)
    uses = []
    for name, lines in others.items():
        points = _points(lines, across, down)
        on_grid = (np.abs(points % 2 - 1) < 0.3).all(axis=1)
        both = walls | _drawn(list(compress(lines, on_grid)), name, across, down)
        added = (both & ~walls)[1:-1, 1:-1]
        count = int(added[1::2, ::2].sum() + added[::2, 1::2].sum())
        if count and not _is_ruled(both):
            uses.append(SymbolUse(name, count, source.choices.roles.of_unknown(name)))
    if unknown := [use.symbol for use in uses if use.role is None]:
        source.survey.symbols = uses
        labels = {"wall": Message("They are all wall"), "floor": Message("They are all floor")}
        contrast = max(dist(channels(name), channels(ground)) for name in unknown)
        if contrast < dist(channels(colour), channels(ground)) / 2:
            labels = dict(reversed(labels.items()))
        question = Message("Some lines have another colour than the walls. Are they walls too?")
        options = " ".join(f"--symbol '{name}=wall|floor'" for name in unknown[:9])
        raise ask_role(question, source.choices, unknown, labels, options)
    return uses


def _is_ruled(margined: Grid) -> bool:
    return bool(margined[1::2, 2:-1:2].all() and margined[2:-1:2, 1::2].all())


def _by_lines(
    shapes: list[DrawnShape], labels: list[DrawnShape], colour: str, ground: str, source: Source
) -> Reading | None:
    """None if the lines only rule off every cell."""
    chosen = source.choices.roles
    more_walls = Counter(
        shape.colour
        for shape in shapes
        if shape.kind == "line" and shape.colour != colour and chosen.of(shape.colour) == "wall"
    )
    shapes = [
        shape._replace(colour=colour) if shape.kind == "line" and shape.colour in more_walls else shape
        for shape in shapes
    ]
    lines = [
        shape
        for shape in shapes
        if (shape.kind, shape.colour) in (("line", colour), ("line", ground), ("rectangle", ground))
    ]
    walls = [shape for shape in lines if shape.colour == colour]
    askew = [shape for shape in shapes if shape.kind == "other" and shape.stroke and shape.colour == colour]
    if sum(map(_length, askew)) > sum(map(_length, walls)) / 10:
        raise MazeError(NO_GRID)
    try:
        across, down, margined = _fitted(lines, colour)
    except MazeError:  # A frame or a chart's axes are thinner or thicker than the walls.
        usual = Counter(shape.stroke for shape in walls).most_common(1)[0][0]
        lines = [shape for shape in lines if shape.stroke == usual or shape.colour != colour]
        across, down, margined = _fitted(lines, colour)
    if _is_ruled(margined):
        return None
    check_room_size(across, down, margined, source.choices)
    if source.choices.cells:
        across, down = given_grid(across, down, source.choices.cells)
        margined = _drawn(lines, colour, across, down)
    uses = _check_other_lines(shapes, colour, ground, (across, down, margined), source)
    uses += [SymbolUse(name, count, "wall") for name, count in more_walls.items()]
    others = [shape for shape in shapes if shape.colour not in (colour, ground) and shape.kind != "line"]
    others += _dots([shape for shape in shapes if shape.colour == colour], across, down)
    try:
        maze, warnings = interpret_lines(margined, _marks(others, labels, across, down), source, colour)
    finally:
        source.survey.symbols += uses
    large = 1.25 * max(across[1] - across[0], down[1] - down[0])
    rest = set(shapes).difference(lines)
    if any(shape.stroke or shape.colour == colour or _length(shape) > 2 * large for shape in rest):
        warnings.append(_LEFT_OUT)
    return maze, warnings


def _by_rectangles(
    shapes: list[DrawnShape], labels: list[DrawnShape], colour: str, ground: str, source: Source
) -> Reading:
    rectangles = [shape for shape in shapes if shape.kind == "rectangle"]
    if len(rectangles) < _FEWEST:
        raise MazeError(NO_GRID)
    counts = Counter(shape.colour for shape in rectangles)
    main = colour if colour in counts else counts.most_common(1)[0][0]
    edges = _boxes([shape for shape in rectangles if shape.colour == main or counts[shape.colour] >= _FEWEST])
    # Cells are often drawn with a seam between, of up to a quarter of their size.
    tolerance = 0.25 * float((edges[:, 2:] - edges[:, :2]).min())
    across, down = (bands(distinct(edges[:, axis::2], tolerance)) for axis in (0, 1))
    check_size(len(down) - 1, len(across) - 1)
    check_room_size(across, down, None, source.choices)
    if source.choices.cells:
        across, down = given_grid(across, down, source.choices.cells)
    alphabet = Alphabet()
    codes = np.full((len(down) - 1, len(across) - 1), ord(alphabet[ground]), np.uint32)
    middles_across, middles_down = ((lines[1:] + lines[:-1]) / 2 for lines in (across, down))
    boxes = _boxes(rectangles)
    cols, rows = middles_across.searchsorted(boxes[:, ::2]), middles_down.searchsorted(boxes[:, 1::2])
    for shape, (top, bottom), (left, right) in zip(rectangles, rows.tolist(), cols.tolist(), strict=True):
        codes[top:bottom, left:right] = ord(alphabet[shape.colour])
    marks = [shape for shape in shapes if shape.kind == "other"] + labels
    placed = 0
    for shape in marks:
        row = int(down.searchsorted((shape.top + shape.bottom) / 2)) - 1
        col = int(across.searchsorted((shape.left + shape.right) / 2)) - 1
        is_small = _length(shape) < 1.25 * (np.diff(across).max() + np.diff(down).max())
        is_inside = 0 <= row < codes.shape[0] and 0 <= col < codes.shape[1]
        if is_small and is_inside and shape.colour != ground and codes[row, col] != ord(alphabet[main]):
            codes[row, col] = ord(alphabet[_DOT if shape.colour == main else shape.colour[:20]])
            placed += 1
    maze, warnings = interpret_colours(Symbols(codes, alphabet.names), source)
    if placed < len(marks):
        warnings.append(_LEFT_OUT)
    return maze, warnings


def read(source: Source) -> Reading:
    source.survey.text = source.survey.lines = None  # There are no lines of text to choose among.
    shapes, labels = read_shapes(source.raw_text)
    if len(shapes) < _FEWEST:
        raise MazeError(Message("The drawing has no lines or rectangles that could be a maze."))
    shapes, ground = _without_ground(shapes)
    if not shapes:
        raise MazeError(NO_GRID)
    shapes = [_as_seen(shape, ground) for shape in shapes]
    colour = _wall_colour(shapes, ground, source)
    own = [shape for shape in shapes if shape.colour == colour]
    boxes = _boxes(own)
    filled = sum(
        (each.right - each.left) * (each.bottom - each.top) for each in own if each.kind == "rectangle"
    )
    area = np.ptp(boxes[:, ::2]) * np.ptp(boxes[:, 1::2])
    # Posts take less than a tenth of a maze of lines. Blocks take more of any maze.
    is_lines = any(shape.kind == "line" for shape in own) and filled < area / 10
    reading = _by_lines(shapes, labels, colour, ground, source) if is_lines else None
    return reading or _by_rectangles(shapes, labels, colour, ground, source)
