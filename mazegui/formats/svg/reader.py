"""Decides whether the walls of a drawing are lines or filled rectangles, and reads them."""

import numpy as np

from mazegui.formats.base import Reading
from mazegui.formats.source import Source
from mazegui.formats.svg.drawing import SvgDrawing, boxes_of, read_drawing
from mazegui.formats.svg.lines import read_lines
from mazegui.formats.svg.rectangles import read_rectangles

_MOST_FOR_POSTS = 1 / 10  # of the area of a maze of lines. Blocks fill more than this of any maze.


def read(source: Source) -> Reading:
    # A drawing has no lines of text for the user to choose among.
    source.survey.text = None
    source.survey.lines = None
    drawing = read_drawing(source.raw_text, source.choices.roles)
    reading = read_lines(drawing, source) if _walls_are_lines(drawing) else None
    return reading or read_rectangles(drawing, source)


def _walls_are_lines(drawing: SvgDrawing) -> bool:
    walls = [shape for shape in drawing.shapes if shape.colour == drawing.wall]
    boxes = boxes_of(walls)
    whole_area = np.ptp(boxes[:, ::2]) * np.ptp(boxes[:, 1::2])
    filled_area = sum(shape.area for shape in walls if shape.kind == "rectangle")
    has_lines = any(shape.kind == "line" for shape in walls)
    return has_lines and bool(filled_area < _MOST_FOR_POSTS * whole_area)
