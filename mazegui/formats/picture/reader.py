"""Makes a maze of a picture, or asks for the choices that would."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import numpy as np
from PIL import Image

from mazegui.core.errors import MazeError
from mazegui.core.geometry import default_heading
from mazegui.core.maze import Maze, fits_thin_walls
from mazegui.formats.base import Ambiguous, PossibleAnswer, Reading, ask, ask_role
from mazegui.formats.common.default_markers import cells_of, with_openings
from mazegui.formats.common.marks import ask_marks
from mazegui.formats.common.masks import sides
from mazegui.formats.common.parts import choose_part
from mazegui.formats.common.stated_markers import with_start
from mazegui.formats.picture import borders, colours, even_grid, layout
from mazegui.formats.picture.cell_grid import CellGrid
from mazegui.formats.picture.cropping import inner_parts, printed_part, without_labels
from mazegui.formats.picture.pixels import HALF_INK, Box, Decoded, Ink, decode, measure
from mazegui.formats.source import Source
from mazegui.i18n import Message

_NO_GRID = Message("The picture is no clean maze: its walls do not lie on a regular grid of dark and light.")
_FRAMED = Message("The picture seems to have a title or a frame round the maze.")
_MAZE_ALONE = Message("Read the maze alone")
_THICK_EDGE = Message("The edge of the picture could be a thick outer wall or a margin.")
_BLANK_EDGE = Message("The maze has no outer wall, so its blank edges could be floor or a margin.")
_CELL_SIZE = Message("The picture does not show for certain how large a cell is.")
_NO_PASSAGES = Message("The picture shows no maze: its cells are not joined by passages.")

_MOSTLY_DARK = 0.6  # of the pixels. Dark blocks take about half of a picture, and a dark ground more.
_COLOURED_BAR = 0.5  # of a row of pixels. So much paint in one row is a title bar, and no marker.


def read(source: Source, picture: Decoded) -> Reading:
    image = picture.image
    source.survey.picture_size = image.size
    if picture.animated:
        labels = [Message("The first frame"), Message("The last frame")]
        question = Message("The picture is animated. Which frame is the maze?")
        if choose_part(labels, question, source) == 1:
            image = decode(source.data, last_frame=True).image
    return _PictureReader(source, image).read()


def _moved(box: Box, within: Box) -> Box:
    """A box in a part of the picture, as a box in the whole. `within` is where that part lies."""
    left, top, right, bottom = box
    x, y = within[:2]
    return left + x, top + y, right + x, bottom + y


def _box(cells: CellGrid) -> Box:
    rows, cols = cells.area
    return cols.start, rows.start, cols.stop, rows.stop


def _spelt(box: Box) -> str:
    return ",".join(map(str, box))


class _PictureReader:
    """Finds the cells, then gives each colour a role. Each `_ask` method returns a question to raise."""

    def __init__(self, source: Source, image: Image.Image) -> None:
        self._choices = source.choices
        self._survey = source.survey
        self._warnings: list[Message] = []
        left, top, right, bottom = self._choices.crop or (0, 0, *image.size)
        self._crop = left, top, min(right, image.width), min(bottom, image.height)
        if left >= self._crop[2] or top >= self._crop[3]:
            raise MazeError(
                Message(
                    "--crop leaves nothing of the picture, which is {width} x {height} pixels.",
                    width=image.width,
                    height=image.height,
                )
            )
        self._survey.crop = self._crop
        self._survey.cells = self._choices.cells
        self._image = image.crop(self._crop) if self._choices.crop else image
        printed = None if self._choices.cells else printed_part(self._image)
        if printed:
            self._crop = _moved(printed, self._crop)
            self._image = self._image.crop(printed)
        self._ink = measure(self._image, False, bool(self._choices.cells))
        # It is None while the user has not said which shade is wall.
        self._light_walls = colours.walls_are_light(self._ink, self._choices)
        if self._light_walls:
            self._ink = measure(self._image, True, bool(self._choices.cells))

    def read(self) -> Reading:
        given = self._choices.cells
        cells = self._given_cells(given) if given else self._found_cells()
        palette = self._palette(cells)
        if given and self._light_walls is None and (self._looks_inverted(cells) or cells.grid.all()):
            raise self._ask_shade()
        if palette.open_greys():
            raise self._ask_greys(palette)
        if not given and not layout.has_passages(palette.having("wall")):
            raise MazeError(_NO_PASSAGES)
        marks = palette.open_marks()
        if marks:
            raise ask_marks(marks, [role for role in palette.roles if role], self._choices)
        return self._maze(cells, palette)

    def _maze(self, cells: CellGrid, palette: colours.CellColours) -> Reading:
        """Thin walls stay thin only if the maze is closed and every marker is in a room."""
        grid = palette.having("wall")
        starts = palette.in_rooms(palette.having("start"))
        goals = palette.in_rooms(palette.having("goal"))
        is_closed = all(side.all() for side in sides(grid))
        has_marker_in_gap = ((starts | goals) & ~palette.rooms).any()
        thin = cells.thin and fits_thin_walls(grid) and is_closed and not has_marker_in_gap
        if thin:
            starts = starts[1::2, 1::2]
            goals = goals[1::2, 1::2]
        costs = palette.costs(self._warnings)
        maze = Maze(grid, thin, None, default_heading(thin), cells_of(goals), costs=costs)
        maze = with_start(maze, cells_of(starts), self._choices)
        if thin:
            return maze, self._warnings
        maze, assumed = with_openings(maze)
        return maze, self._warnings + assumed

    def _given_cells(self, shape: tuple[int, int]) -> CellGrid:
        """A grid that is found with the user's shape is truer than an even one, so it is tried first."""
        self._ink, cells = self._search(self._image, self._ink, [])
        if cells and cells.shape == shape and layout.has_passages(cells.grid):
            return cells
        return layout.given_cells(self._ink, shape, bool(self._choices.crop), self._warnings)

    def _found_cells(self) -> CellGrid:
        """The grid that the picture shows. Whatever is in doubt about it is asked."""
        self._ink, cells = self._search(self._image, self._ink, self._warnings)
        if self._light_walls is None and self._has_light_lines(cells):
            raise self._ask_shade()
        if cells is None:
            question = self._ask_crop(layout.is_maze) or self._ask_cells() or self._ask_crop(layout.is_field)
            raise question or MazeError(_NO_GRID)
        question = self._ask_axes(cells) or self._ask_frame(cells)
        if question:
            raise question
        readings = borders.readings(cells, self._ink)
        if self._light_walls is None:
            self._check_shade(cells, readings[0])
        if not layout.has_passages(cells.grid):
            return cells  # It is refused, unless the user's roles open some passages.
        return self._only_reading(cells, readings)

    def _search(self, image: Image.Image, ink: Ink, warnings: list[Message]) -> tuple[Ink, CellGrid | None]:
        """Look for the cells. Where black and white make no maze, the walls or the floor may be in colour."""
        cells = layout.find_cells(ink, warnings)
        if (not cells or not layout.has_passages(cells.grid)) and ink.paint.any():
            coloured = measure(image, ink.inverted, however_faint=True, greys_first=False)
            coloured_cells = layout.find_cells(coloured, warnings)
            if layout.is_maze(coloured_cells):
                return coloured, coloured_cells
        return ink, cells

    def _looks_inverted(self, cells: CellGrid) -> bool:
        return layout.looks_inverted(borders.rooms_alone(cells), self._ink)

    def _check_shade(self, cells: CellGrid, likeliest: CellGrid) -> None:
        """Ask if the light cells could be the walls."""
        if self._looks_inverted(cells):
            self._palette(cells)
            raise self._ask_shade()
        if layout.reads_both_ways(likeliest):
            self._palette(cells)
            raise self._ask_either_shade(cells)

    def _only_reading(self, cells: CellGrid, readings: list[CellGrid]) -> CellGrid:
        """Ask if it is not sure where the maze ends, or how large a cell is."""
        if self._choices.crop:  # The user has said where the maze ends.
            readings = [max(readings, key=lambda each: each.grid.size)]
        elif len(readings) > 1 or borders.has_unmeasured_edges(cells, self._ink):
            raise self._ask_grid(_THICK_EDGE if layout.walled(cells.grid) else _BLANK_EDGE, readings)
        if not (cells.down.dense or cells.across.dense):
            raise self._ask_grid(_CELL_SIZE, readings)
        return readings[0]

    def _has_light_lines(self, cells: CellGrid | None) -> bool:
        """Whether a picture that is mostly dark reads as thin light walls."""
        if (cells and cells.down.pitch == 1) or np.mean(self._ink.amount >= HALF_INK) < _MOSTLY_DARK:
            return False
        ink = measure(self._image, True)
        light = layout.find_cells(ink, [])
        if not (light and light.thin and layout.is_maze(light)):
            return False
        self._palette(light, ink)
        return True

    def _palette(
        self, cells: CellGrid, ink: Ink | None = None, part: Box | None = None
    ) -> colours.CellColours:
        """The colours of the cells with their roles, which the survey is told too.

        `ink` and `part` are for a reading that is only offered.
        """
        image = self._image.crop(part) if part else self._image
        place = _moved(part, self._crop) if part else self._crop
        palette = colours.sort_cells(np.atleast_3d(np.asarray(image)), ink or self._ink, cells)
        colours.apply_choices(palette, self._choices, self._warnings)
        colours.find_markers(palette, self._warnings)
        colours.find_route(palette, self._warnings)
        for label in palette.marks:
            palette.roles[label] = palette.roles[label] or self._choices.roles.others
        self._survey.crop = _moved(_box(cells), place)
        self._survey.cells = cells.shape
        self._survey.symbols = palette.uses()
        return palette

    def _ask_shade(self) -> Ambiguous:
        question = Message("The picture seems to have light walls on a dark ground.")
        labels = {"light": Message("Light is wall"), "dark": Message("Dark is wall")}
        return ask(question, self._choices, "wall", labels)

    def _ask_either_shade(self, cells: CellGrid) -> Ambiguous:
        question = Message("Both the dark part and the light part of the picture would make a maze.")
        labels = {"dark": Message("Dark is wall"), "light": Message("Light is wall")}
        if layout.light_is_likelier(cells, self._ink):
            labels = dict(reversed(labels.items()))
        return ask(question, self._choices, "wall", labels)

    def _ask_greys(self, palette: colours.CellColours) -> Ambiguous:
        names = palette.open_greys()
        labels = {"floor": Message("Grey is floor"), "wall": Message("Grey is wall")}
        if "wall" not in palette.roles:
            labels = dict(reversed(labels.items()))
        question = Message("The picture has grey cells, which could be wall or floor.")
        options = " ".join(f"--symbol '{name}=wall|floor|cost'" for name in names)
        return ask_role(question, self._choices, names, labels, options)

    def _ask_cells(self) -> Ambiguous | None:
        """Offer the grid that nearly fits, if there is one."""
        best = even_grid.guess(self._ink)
        if not best or not layout.has_passages(best.cells.grid):
            return None
        return self._ask_grid(_NO_GRID, [best.cells])

    def _ask_grid(self, question: Message, readings: list[CellGrid]) -> Ambiguous:
        self._palette(readings[0])
        answers = []
        options = []
        for cells in readings:
            crop = _moved(_box(cells), self._crop)
            rows, cols = cells.shape
            label = Message("Read it as {rows} x {cols} cells", rows=rows, cols=cols)
            answers.append(PossibleAnswer(label, replace(self._choices, crop=crop, cells=(rows, cols))))
            options.append(f"--crop {_spelt(crop)} --cells {rows}x{cols}")
        return Ambiguous(question, tuple(answers), " | ".join(options))

    def _ask_axes(self, cells: CellGrid) -> Ambiguous | None:
        """The numbers beside a coloured plot can pass for a row of floor with marks in it."""
        if cells.thin or not self._ink.paint.any():
            return None
        found = without_labels(self._image, cells)
        if not found:
            return None
        box, (rows, cols) = found
        crop = _moved(box, self._crop)
        answers = (
            PossibleAnswer(_MAZE_ALONE, replace(self._choices, crop=crop, cells=(rows, cols))),
            self._all_of(cells),
        )
        return Ambiguous(_FRAMED, answers, f"--crop {_spelt(crop)} --cells {rows}x{cols}")

    def _ask_frame(self, cells: CellGrid) -> Ambiguous | None:
        """Offer the maze alone, if the cells seem to take in a title bar or a frame."""
        has_bar = not layout.walled(cells.grid) and self._ink.paint.mean(1).max() > _COLOURED_BAR
        if has_bar or layout.is_framed(cells.grid):
            return self._ask_crop(layout.is_maze, cells)
        return None

    def _all_of(self, cells: CellGrid) -> PossibleAnswer:
        everything = replace(self._choices, crop=_moved(_box(cells), self._crop), cells=cells.shape)
        return PossibleAnswer(Message("It is all part of the maze"), everything)

    def _ask_crop(
        self, will_do: Callable[[CellGrid], bool], whole: CellGrid | None = None
    ) -> Ambiguous | None:
        """Offer a part that is a clean maze, if there is one. `whole` is a reading of all the picture."""
        boxes = list(inner_parts(self._ink))
        if self._ink.inverted:  # Light walls may stand on a page that is light too.
            boxes += inner_parts(measure(self._image, False))
        for box in dict.fromkeys(boxes):
            with suppress(MazeError):  # The part may be blank.
                part = self._image.crop(box)
                ink, cells = self._search(part, measure(part, self._ink.inverted), [])
                if cells and will_do(cells) and not layout.is_framed(cells.grid):
                    break
        else:
            return None
        self._palette(cells, ink, box)
        crop = _moved(box, self._crop)
        answers = [PossibleAnswer(_MAZE_ALONE, replace(self._choices, crop=crop))]
        options = f"--crop {_spelt(crop)}"
        if whole:
            answers.append(self._all_of(whole))
            options += " | --cells {}x{}".format(*whole.shape)
        return Ambiguous(_FRAMED, tuple(answers), options)
