"""Sorts the cells of a picture by colour, and gives each colour a role."""

import re
from dataclasses import dataclass
from math import dist

import numpy as np
from numpy.typing import NDArray

from mazegui.core.errors import MazeError
from mazegui.core.maze import MAX_COST, Costs, Grid
from mazegui.formats.base import Choices, SymbolUse
from mazegui.formats.common.default_markers import openings
from mazegui.formats.common.marks import marker_role
from mazegui.formats.picture.cell_grid import Bands, CellGrid, Places, means
from mazegui.formats.picture.pixels import LUMA, MARKED_WITH_PAINT, Colour, Ink, Levels
from mazegui.i18n import Message

_ALIKE = 40  # a distance in RGB that JPEG noise stays within
_NEAR = 140  # pure green is this near to the green of a web page
_TINT = 30  # how unevenly the channels differ from a tone, beyond what JPEG noise does
_SHARP_CELL = 6  # pixels; in a smaller cell, smoothing reaches the middle
_MOST_DOTS = 8  # cells; two markers may each touch four
_MOST_COLOURS = 12  # for walls, and as many for floor
_SAME_TONE = 1.5 * _ALIKE  # A colour that the user names may be this far from the dark or the light tone.
_FILLED_GAP = 0.7  # of a gap in a thin wall. A route that only crosses the gap paints less of it.
_MARKS_ON_WALL = 2  # cells: a start and a goal. More in one colour are just wall.
_SHORTEST_ROUTE = 3  # rooms. Two could be a start and a goal.
_KEY_BITS = 5  # of each channel, by which colours are first grouped, so that a table of all groups is small


@dataclass
class CellColours:
    """The few colours that the cells have. A colour's place in `colours` is its label."""

    labels: NDArray[np.uint8]  # for each cell, which of the colours it has
    colours: list[Colour]
    roles: list[str | None]
    chosen: set[int]  # the colours whose role the user gave
    marks: set[int]  # the colours that are neither plain wall nor plain floor
    rooms: Grid  # where a marker is expected to stand

    def having(self, role: str) -> Grid:
        cells = np.zeros(self.labels.shape, bool)
        for label, each in enumerate(self.roles):
            if each == role:
                cells |= self.labels == label
        return cells

    def in_rooms(self, cells: Grid) -> Grid:
        """A marker between thin walls may spill into a gap. It stands there only if it is in no room."""
        return cells & self.rooms if (cells & self.rooms).any() else cells

    def open_greys(self) -> list[str]:
        """The colours of cells that could be wall or floor, and that have no role yet."""
        labels = [label for label, role in enumerate(self.roles) if role is None and label not in self.marks]
        return [name(self.colours[label]) for label in labels]

    def open_marks(self) -> dict[str, int]:
        """The marks that have no role yet, in reading order, each with the number of its cells."""
        places = {
            name(self.colours[label]): self.in_rooms(self.labels == label)
            for label in self.marks
            if self.roles[label] is None
        }
        in_order = sorted(places, key=lambda colour: int(places[colour].argmax()))
        return {colour: int(np.count_nonzero(places[colour])) for colour in in_order}

    def uses(self) -> list[SymbolUse]:
        return [
            SymbolUse(name(colour), int(np.count_nonzero(self.labels == label)), role)
            for label, (colour, role) in enumerate(zip(self.colours, self.roles, strict=True))
        ]

    def costs(self, warnings: list[Message]) -> Costs | None:
        """The lightest colour that is a cost costs 2, the next 3, and so on."""
        table = np.ones(len(self.roles), np.uint8)
        dear = [label for label, role in enumerate(self.roles) if role == "cost"]
        if not dear:
            return None
        dear.sort(key=lambda label: -np.dot(self.colours[label], LUMA))
        table[dear] = np.minimum(np.arange(len(dear)) + 2, MAX_COST)
        listed = ", ".join(f"{name(self.colours[label])} = {table[label]}" for label in dear)
        warnings.append(Message("Darker colours cost more: {costs}.", costs=listed))
        return table[self.labels]


def name(colour: Colour) -> str:
    return "#" + bytes(colour).hex()


def named(choices: Choices) -> list[tuple[Colour, str]]:
    """The colours to which the user gave roles."""
    found = []
    for symbol, role in choices.roles.listed.items():
        if not re.fullmatch(r"#?[0-9a-fA-F]{6}", symbol):
            raise MazeError(
                Message("In a picture, --symbol takes a colour such as #00ff00, not {symbol}.", symbol=symbol)
            )
        red, green, blue = bytes.fromhex(symbol[-6:])
        found.append(((red, green, blue), role))
    return found


def walls_are_light(ink: Ink, choices: Choices) -> bool | None:
    """What the user said about it, by `wall` or by the role of the picture's dark or light tone."""
    for tone, is_light in ((ink.dark, False), (ink.light, True)):
        for colour, role in named(choices):
            is_tone = dist(colour, tone) < min(_SAME_TONE, dist(ink.dark, ink.light) / 2)
            if is_tone and role in ("wall", "floor"):
                return is_light == (role == "wall")
    return {"light": True, "dark": False}.get(choices.roles.wall_shade or "")


def sort_cells(pixels: Levels, ink: Ink, cells: CellGrid) -> CellColours:
    """Walls and floor are sorted apart, so that no colour is both."""
    colours, painted = _cell_colours(pixels, ink, cells)
    rooms = np.full(cells.grid.shape, not cells.thin)
    rooms[1::2, 1::2] = True
    palette = CellColours(np.zeros(cells.grid.shape, np.uint8), [], [], set(), set(), rooms)
    for role, where in (("wall", cells.grid), ("floor", ~cells.grid)):
        if where.any():
            labels, found = _cluster(colours[where])
            palette.labels[where] = labels + len(palette.colours)
            palette.colours += found
            palette.roles += [role] * len(found)
    palette.marks = _marks(palette, ink, cells, painted)
    for label in palette.marks:
        palette.roles[label] = None
    if cells.grey is not None:
        for label in np.unique(palette.labels[cells.grey]):
            palette.roles[label] = None
            palette.marks.discard(label)
    return palette


def _marks(palette: CellColours, ink: Ink, cells: CellGrid, painted: Grid) -> set[int]:
    """Floor in another colour, and a cell or two of wall in another colour, may mean something."""
    is_sharp = ink.crisp or min(cells.down.pitch, cells.across.pitch) >= _SHARP_CELL
    marks = set()
    for role, tone in (("wall", ink.wall), ("floor", ink.floor)):
        labels = [label for label, each in enumerate(palette.roles) if each == role]
        labels.sort(key=lambda label: dist(palette.colours[label], tone))
        for label in labels[1:]:
            where = palette.labels == label
            is_tinted = is_sharp and np.ptp(np.subtract(palette.colours[label], tone)) > _TINT
            if role == "wall":
                is_mark = is_tinted and np.count_nonzero(where) <= _MARKS_ON_WALL
            else:
                is_mark = is_tinted or cells.shaded or painted[where].any()
            if is_mark:
                marks.add(label)
    return marks


def _cell_colours(pixels: Levels, ink: Ink, cells: CellGrid) -> tuple[Levels, Grid]:
    """The colour of each cell's middle or of a mark in the cell, and which cells have such a mark.

    Grey pictures have one channel.
    """
    if cells.down.pitch == cells.across.pitch == 1:
        return pixels[cells.area], ink.paint[cells.area]
    middles = cells.down.middles, cells.across.middles
    share = means(ink.paint, *middles)
    marked = (share > MARKED_WITH_PAINT) & ~cells.grid
    lines = np.zeros(cells.grid.shape, bool)
    if cells.thin:  # Smoothing tints a line, and a route that crosses a gap does not colour it.
        lines[::2] = True
        lines[:, ::2] = True
        marked &= ~lines | (share > _FILLED_GAP)
    # A small dot may miss the middle of its cell, and an arrow may stand outside an opening.
    wholes = _whole_cells(cells.down, ink.paint.shape[0]), _whole_cells(cells.across, ink.paint.shape[1])
    dots = _solid(ink.paint)
    dot_share = means(dots, *wholes)
    dotted = (dot_share > 0) & ~cells.grid & ~_beside(marked)
    dotted[1:-1, 1:-1] &= ~lines[1:-1, 1:-1]
    if np.count_nonzero(dotted) > _MOST_DOTS:  # It is the paint of grid lines or of a frame.
        dotted[:] = False
    planes = []
    for channel, plane in enumerate(np.moveaxis(pixels, 2, 0)):
        colour = means(plane, *middles)
        colour[lines] = np.where(cells.grid[lines], ink.wall[channel], ink.floor[channel])
        if marked.any():
            colour[marked] = means(plane * ink.paint, *middles)[marked] / share[marked]
        if dotted.any():
            colour[dotted] = means(plane * dots, *wholes)[dotted] / dot_share[dotted]
        planes.append(np.rint(colour).astype(np.uint8))
    return np.stack(planes, 2), marked | dotted


def _whole_cells(bands: Bands, length: int) -> Places:
    """Where each band starts and stops. The outer ones reach a little way into the margin."""
    cuts = bands.cuts.copy()
    reach = round(2 * bands.pitch)
    cuts[0] = max(cuts[0] - reach, 0)
    cuts[-1] = min(cuts[-1] + reach, length)
    return np.stack([cuts[:-1], cuts[1:]], 1)


def _solid(paint: Grid) -> Grid:
    """The paint that has paint all round it, which the coloured fringe of a line has not."""
    return ~_beside(~paint) if paint.any() else paint


def _beside(mask: Grid) -> Grid:
    """The mask, grown by one in all eight directions."""
    padded = np.pad(mask, 1)
    rows = padded[:-2] | padded[1:-1] | padded[2:]
    return rows[:, :-2] | rows[:, 1:-1] | rows[:, 2:]


def _cluster(colours: Levels) -> tuple[NDArray[np.uint8], list[Colour]]:
    """The commonest colour takes in all that are like it, then the commonest of the rest does, and so on."""
    if (colours == colours[0]).all():  # This spares a huge two-tone picture the sorting.
        red, green, blue = np.resize(colours[0], 3).tolist()
        return np.zeros(len(colours), np.uint8), [(red, green, blue)]
    keys = np.zeros(len(colours), np.uint16)
    for channel in colours.T:
        keys = (keys << _KEY_BITS) | (channel >> (8 - _KEY_BITS))
    examples = np.zeros((1 << (3 * _KEY_BITS), 3), np.uint8)
    examples[keys] = colours
    counts = np.bincount(keys)
    used = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
    seen = examples[used].astype(float)
    leaders: list[Colour] = []
    away = np.full(len(used), np.inf)  # from each colour to the nearest leader
    table = np.zeros(len(counts), np.uint8)  # the label for each key
    while len(leaders) < _MOST_COLOURS and (away > _ALIKE).any():
        red, green, blue = map(int, seen[(away > _ALIKE).argmax()])
        distance = np.linalg.norm(seen - (red, green, blue), axis=1)
        table[used[distance < away]] = len(leaders)
        away = np.minimum(away, distance)
        leaders.append((red, green, blue))
    return table[keys], leaders


def apply_choices(palette: CellColours, choices: Choices, warnings: list[Message]) -> None:
    """Each colour that the user names stands for the nearest in the picture. The closer match wins."""
    matches = []
    for colour, role in named(choices):
        distance, label = min((dist(colour, each), label) for label, each in enumerate(palette.colours))
        matches.append((distance, label, colour, role))
    for distance, label, colour, role in sorted(matches, reverse=True):
        if distance > _NEAR and role in ("start", "goal"):
            raise MazeError(Message("No cell has a colour near {colour}.", colour=name(colour)))
        if distance > _NEAR:
            warnings.append(Message("No cell has a colour near {colour}.", colour=name(colour)))
        else:
            palette.roles[label] = role
            palette.chosen.add(label)


def _labels_of_marker(palette: CellColours, role: str) -> list[int]:
    """The green marks for the start, or the red ones for the goal, if together they take just one cell."""
    labels = [label for label in palette.marks if marker_role(name(palette.colours[label])) == role]
    if labels and np.count_nonzero(palette.in_rooms(np.isin(palette.labels, labels))) == 1:
        return labels
    return []


def find_markers(palette: CellColours, warnings: list[Message]) -> None:
    """If just one cell is green and just one is red, they are the start and the goal."""
    found = {role: _labels_of_marker(palette, role) for role in ("start", "goal")}
    if not all(found.values()):
        return
    for role, marks in found.items():
        labels = [label for label in marks if label not in palette.chosen]
        if labels and role not in palette.roles:
            for label in labels:
                palette.roles[label] = role
            warnings.append(
                Message("The green cell was taken as the start.")
                if role == "start"
                else Message("The red cell was taken as the goal.")
            )


def find_route(palette: CellColours, warnings: list[Message]) -> None:
    """A colour that runs from one of the two openings to the other draws a solution, and is floor."""
    gaps = openings(palette.having("wall"))
    if len(gaps) != 2:
        return
    (top, left), (bottom, right) = gaps
    fewest_rooms = max((abs(bottom - top) + abs(right - left)) // 2 - 1, _SHORTEST_ROUTE)
    for label in [label for label in palette.marks if palette.roles[label] is None]:
        cells = palette.labels == label
        near = _beside(cells)
        if (
            near[top, left]
            and near[bottom, right]
            and np.count_nonzero(cells & palette.rooms) >= fewest_rooms
        ):
            palette.roles[label] = "floor"
            warnings.append(Message("The coloured route between the two openings was read as floor."))
