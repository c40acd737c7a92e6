"""Draws the shapes of an SVG as pixels, so that an edited export is read as an edited PNG is."""

import svgelements
from PIL import Image, ImageColor, ImageDraw

from mazegui.formats.svg.shapes import outlines, parsed
from mazegui.formats.svg.visibility import paint_of, visible_elements

_LARGEST_SIDE = 4500  # pixels; more than an export has
_SMALLEST_SIDE = 300  # An editor may have changed the units from pixels to millimetres.
_CURVE_STEPS = 8  # straight pieces for each curve, which is enough for a marker

Corners = list[tuple[int, int]]


def _corners(outline: list[svgelements.PathSegment], scale: float) -> Corners:
    points = [outline[0].start]
    for segment in outline:
        steps = 1 if isinstance(segment, svgelements.Linear) else _CURVE_STEPS
        points += [segment.point(step / steps) for step in range(1, steps + 1)]
    return [(_pixel(point.x * scale), _pixel(point.y * scale)) for point in points]


def _pixel(place: float) -> int:
    return round(min(max(place, -_LARGEST_SIDE), 2 * _LARGEST_SIDE))


def _ink(colour: str, opacity: float) -> tuple[int, ...]:
    return *ImageColor.getrgb(colour), round(255 * opacity)


def _fill(pen: ImageDraw.ImageDraw, corners: Corners, ink: tuple[int, ...]) -> None:
    across = sorted({x for x, _y in corners})
    down = sorted({y for _x, y in corners})
    if len(across) == len(down) == 2 and len(set(corners)) == 4:
        # Pillow includes the far edges, which belong to the next shape.
        pen.rectangle((across[0], down[0], across[1] - 1, down[1] - 1), ink)
    elif min(len(across), len(down)) > 1:
        pen.polygon(corners, ink)


def draw(text: str) -> Image.Image:
    with parsed(text) as drawing:
        side = max(drawing.width, drawing.height)
        scale = min(max(side, _SMALLEST_SIDE), _LARGEST_SIDE) / side
        image = Image.new("RGB", (round(drawing.width * scale), round(drawing.height * scale)), "white")
        pen = ImageDraw.Draw(image, "RGBA")
        for element, opacity, _window in visible_elements(drawing):
            if not isinstance(element, svgelements.Shape):
                continue
            fill, fill_opacity = paint_of(element, "fill", opacity)
            stroke, stroke_opacity = paint_of(element, "stroke", opacity)
            width = (element.implicit_stroke_width or 0) * scale
            for outline in outlines(element):
                corners = _corners(outline, scale)
                if fill:
                    _fill(pen, corners, _ink(fill, fill_opacity))
                if stroke and width:
                    pen.line(corners, _ink(stroke, stroke_opacity), max(1, _pixel(width)))
    return image
