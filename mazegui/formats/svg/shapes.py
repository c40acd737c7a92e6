"""What an SVG file draws, in the order of drawing and with its styles and transforms applied."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import pairwise
from typing import Any, Literal, NamedTuple
from xml.etree.ElementTree import Element, ParseError, SubElement, tostring

import svgelements
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from mazegui.core.errors import MazeError, at_line
from mazegui.formats.svg.visibility import Window, check_readable, paint_of, visible_elements
from mazegui.i18n import Message

MOST_CHARACTERS = 8 * 1024 * 1024  # with each reused shape written out; about 100,000 lines
_TOO_LARGE = Message(
    "The drawing is too large: the limit is {most} MB of shapes.", most=MOST_CHARACTERS >> 20
)
_DAMAGED = Message("The SVG is damaged or cut short.")
_UPRIGHT = 0.01  # the most that a line may lean, as a share of its length
_FAR = 1e9
# Pixels in the units that svgelements does not work out, with a browser's usual font and a 1000-pixel window.
_PIXELS = {"em": 16, "rem": 16, "ex": 8, "ch": 8, "q": 96 / 101.6, "vw": 10, "vh": 10, "vmin": 10, "vmax": 10}
_LENGTH = re.compile(rf"(?<![\w#.])(\d{{0,20}}\.?\d{{1,20}})({'|'.join(_PIXELS)})\b", re.IGNORECASE)
_WITHOUT_UNITS = ("d", "points", "id", "class")


class DrawnShape(NamedTuple):
    kind: Literal["line", "rectangle", "other"]  # a level or upright line, or a filled rectangle
    colour: str  # "#rrggbb"; of text, the text
    left: float
    top: float
    right: float
    bottom: float
    stroke: float = 0  # the width of a line
    opacity: float = 1


def _plain(value: str) -> str:
    """An attribute or a style sheet, as svgelements understands it."""
    in_pixels = _LENGTH.sub(lambda found: f"{float(found[1]) * _PIXELS[found[2].lower()]:f}", value)
    return in_pixels.replace("!important", "")


def _checked(text: str) -> str:
    """The drawing, with no entities and no pictures, and with what is not drawn in place put aside."""
    if len(text) > MOST_CHARACTERS:
        raise MazeError(_TOO_LARGE)
    try:
        root = fromstring(text.lstrip("\ufeff \t\r\n").rstrip("\0\x1a"))
    except ParseError as error:
        raise at_line(error.position[0], _DAMAGED) from None
    except DefusedXmlException:
        raise MazeError(
            Message("The SVG declares XML entities, which are not read. Save it as plain SVG.")
        ) from None
    by_id = {f"#{each.get('id')}": each for each in root.iter() if "id" in each.attrib}

    @cache
    def size(element: Element) -> int:
        used = [by_id[link] for key, link in element.items() if key.endswith("href") and link in by_id]
        return 20 + sum(map(len, element.attrib.values())) + sum(map(size, [*element, *used]))

    style_sheet = Element("style")
    for element in list(root.iter()):
        element.tag = element.tag.removeprefix("{http://www.w3.org/2000/svg}")
        for key, link in element.items():
            if key.endswith("href") and not link.startswith("#"):
                del element.attrib[key]
            elif key not in _WITHOUT_UNITS and not key.endswith("href"):
                element.set(key, _plain(link))
        if element.tag == "style":  # It applies to what comes before it too.
            style_sheet.text = f"{style_sheet.text or ''} {_plain(element.text or '')}"
            element.clear()
        if element.tag == "symbol":
            SubElement(group := Element("defs"), "g", element.attrib).extend(element)
            element.clear()
            element.extend(group)
        no_path = element.tag == "path" and not element.get("d", "").lstrip().startswith(("M", "m"))
        if no_path or element.tag in ("symbol", "marker", "mask", "image"):
            element.tag = "defs"
    check_readable(style_sheet.text or "")
    root.insert(0, style_sheet)
    if "viewBox" in root.attrib:  # The size on the page does not matter.
        root.attrib.pop("width", None)
        root.attrib.pop("height", None)
    by_id |= {f"#{each.get('id')}": each for each in root.iter() if "id" in each.attrib}
    if size(root) > MOST_CHARACTERS:
        raise MazeError(_TOO_LARGE)
    return tostring(root, encoding="unicode")


def _box(*points: Any) -> tuple[float, float, float, float]:
    across, down = [float(point.x) for point in points], [float(point.y) for point in points]
    if not all(abs(value) < _FAR for value in across + down):
        raise ValueError
    return min(across), min(down), max(across), max(down)


def _is_straight(segment: Any) -> bool:
    if not isinstance(segment, svgelements.Linear):
        return False
    across, down = abs(segment.end.x - segment.start.x), abs(segment.end.y - segment.start.y)
    return bool(min(across, down) <= _UPRIGHT * max(across, down))


def outlines(element: Any) -> Iterator[list[Any]]:
    segments = list(element.segments())
    moves = [at for at, segment in enumerate(segments) if isinstance(segment, svgelements.Move)]
    for first, end in pairwise([*moves, len(segments)]):
        drawn = segments[first + 1 : end]
        if outline := [each for each in drawn if each.start != each.end or not _is_straight(each)]:
            yield outline


def _shapes_of(element: Any, opacity: float) -> Iterator[DrawnShape]:
    fill, fill_opacity = paint_of(element, "fill", opacity)
    stroke, stroke_opacity = paint_of(element, "stroke", opacity)
    width = float(element.implicit_stroke_width or 0) if stroke else 0
    for outline in outlines(element):
        points = [outline[0].start, *(segment.end for segment in outline)]
        box = left, top, right, bottom = _box(*points)
        area = abs(sum(a.x * b.y - b.x * a.y for a, b in pairwise([*points, points[0]]))) / 2
        closed = points[0] == points[-1]
        straight = all(map(_is_straight, outline))
        if fill and area and (closed or not stroke):
            # Rounded corners take little from the area. A circle, drawn as four arcs, has half by this count.
            fills_its_box = area > 0.75 * (right - left) * (bottom - top)
            is_rectangle = (straight or isinstance(element, svgelements.Rect)) and fills_its_box
            kind: Any = "rectangle" if is_rectangle and len(outline) in (3, 4, 8) else "other"
            yield DrawnShape(kind, fill, *box, opacity=fill_opacity)
            if stroke == fill or not straight:
                continue
        if stroke and width:
            for segment in outline:
                kind = "line" if _is_straight(segment) else "other"
                yield DrawnShape(kind, stroke, *_box(segment.start, segment.end), width, stroke_opacity)


@contextmanager
def parsed(text: str) -> Iterator[Any]:
    """The drawing. svgelements lets through whatever error damage happens to cause, also after parsing."""
    try:
        yield svgelements.SVG.parse(io.StringIO(_checked(text)), on_error="raise")
    except (MazeError, MemoryError):
        raise
    except Exception:
        raise MazeError(_DAMAGED) from None


def read_shapes(text: str) -> tuple[list[DrawnShape], list[DrawnShape]]:
    """The shapes, and the pieces of text."""
    shapes: list[DrawnShape] = []
    labels: list[DrawnShape] = []
    with parsed(text) as drawing:
        for element, opacity, window in visible_elements(drawing):
            if isinstance(element, svgelements.Shape):
                shapes += [each for each in _shapes_of(element, opacity) if _shows_in(each, window)]
            elif isinstance(element, svgelements.Text) and (words := (element.text or "").strip()):
                place = svgelements.Point(element.x, element.y) * element.transform
                if paint_of(element, "fill", opacity)[0] or paint_of(element, "stroke", opacity)[0]:
                    labels.append(DrawnShape("other", words, *_box(place)))
    return shapes, labels


def _shows_in(shape: DrawnShape, window: Window) -> bool:
    left, top, right, bottom = window
    across = shape.right + shape.stroke >= left and shape.left - shape.stroke <= right
    return across and shape.bottom + shape.stroke >= top and shape.top - shape.stroke <= bottom
