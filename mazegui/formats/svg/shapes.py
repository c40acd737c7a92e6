"""What an SVG file draws, in the order of drawing and with its styles and transforms applied."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import pairwise
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element, ParseError, tostring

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
_FAR = 1e9  # A coordinate beyond this is damage.
# Rounded corners take little from the area of a rectangle. A circle's four arcs enclose half of its box.
_FILLS_ITS_BOX = 0.75
_SIDES_OF_A_RECTANGLE = (3, 4, 8)  # segments: left unclosed, closed, or with rounded corners
_TAG_CHARACTERS = 20  # what an element takes beside its attributes, roughly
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

    @property
    def length(self) -> float:
        """Its width and its height together. For a level or upright line, that is its length."""
        return self.right - self.left + self.bottom - self.top

    @property
    def area(self) -> float:
        return (self.right - self.left) * (self.bottom - self.top)


def _plain(value: str) -> str:
    """An attribute or a style sheet, as svgelements understands it."""
    in_pixels = _LENGTH.sub(lambda found: f"{float(found[1]) * _PIXELS[found[2].lower()]:f}", value)
    return in_pixels.replace("!important", "")


def _parse_xml(text: str) -> Element:
    try:
        root: Element = fromstring(text.lstrip("\ufeff \t\r\n").rstrip("\0\x1a"))
    except ParseError as error:
        raise at_line(error.position[0], _DAMAGED) from None
    except DefusedXmlException:
        raise MazeError(
            Message("The SVG declares XML entities, which are not read. Save it as plain SVG.")
        ) from None
    return root


def _by_link(root: Element) -> dict[str, Element]:
    return {f"#{each.get('id')}": each for each in root.iter() if "id" in each.attrib}


def _written_out_size(root: Element, by_link: dict[str, Element]) -> int:
    """About how many characters the drawing would take if each reused shape were written out."""

    @cache
    def size(element: Element) -> int:
        used = [by_link[link] for key, link in element.items() if key.endswith("href") and link in by_link]
        own = _TAG_CHARACTERS + sum(map(len, element.attrib.values()))
        return own + sum(map(size, [*element, *used]))

    return size(root)


def _simplify_attributes(element: Element) -> None:
    """Drop links to other files, and give lengths in pixels."""
    for key, value in element.items():
        if key.endswith("href"):
            if not value.startswith("#"):
                del element.attrib[key]
        elif key not in _WITHOUT_UNITS:
            element.set(key, _plain(value))


def _put_aside_if_not_drawn(element: Element) -> None:
    """svgelements draws nothing that is in `defs`. A symbol becomes a group there, for `use` to find."""
    if element.tag == "symbol":
        group = Element("g", element.attrib)
        group.extend(element)
        element.clear()
        element.append(group)
    is_empty_path = element.tag == "path" and not element.get("d", "").lstrip().startswith(("M", "m"))
    if is_empty_path or element.tag in ("symbol", "marker", "mask", "image"):
        element.tag = "defs"


def _checked(text: str) -> str:
    """The drawing, with no entities and no pictures, and with what is not drawn in place put aside."""
    if len(text) > MOST_CHARACTERS:
        raise MazeError(_TOO_LARGE)
    root = _parse_xml(text)
    by_link = _by_link(root)
    styles = []
    for element in list(root.iter()):
        element.tag = element.tag.removeprefix("{http://www.w3.org/2000/svg}")
        _simplify_attributes(element)
        if element.tag == "style":
            styles.append(_plain(element.text or ""))
            element.clear()
        _put_aside_if_not_drawn(element)
    # A style applies to what comes before it too, so all styles move to the front.
    style_sheet = Element("style")
    style_sheet.text = " ".join(styles)
    check_readable(style_sheet.text)
    root.insert(0, style_sheet)
    if "viewBox" in root.attrib:  # The size on the page does not matter.
        root.attrib.pop("width", None)
        root.attrib.pop("height", None)
    if _written_out_size(root, by_link | _by_link(root)) > MOST_CHARACTERS:
        raise MazeError(_TOO_LARGE)
    return tostring(root, encoding="unicode")


def _box(*points: svgelements.Point) -> tuple[float, float, float, float]:
    across = [float(point.x) for point in points]
    down = [float(point.y) for point in points]
    if not all(abs(value) < _FAR for value in across + down):
        raise ValueError  # `parsed` reports it as damage.
    return min(across), min(down), max(across), max(down)


def _is_straight(segment: svgelements.PathSegment) -> bool:
    """Whether it is a level or an upright line."""
    if not isinstance(segment, svgelements.Linear):
        return False
    across = abs(segment.end.x - segment.start.x)
    down = abs(segment.end.y - segment.start.y)
    return bool(min(across, down) <= _UPRIGHT * max(across, down))


def outlines(element: svgelements.Shape) -> Iterator[list[svgelements.PathSegment]]:
    """The segments of each stretch that is drawn without lifting the pen, less those of no length."""
    segments = list(element.segments())
    moves = [at for at, segment in enumerate(segments) if isinstance(segment, svgelements.Move)]
    for first, end in pairwise([*moves, len(segments)]):
        drawn = segments[first + 1 : end]
        outline = [each for each in drawn if each.start != each.end or not _is_straight(each)]
        if outline:
            yield outline


def _enclosed_area(corners: list[svgelements.Point]) -> float:
    """The area of a polygon, by the shoelace formula."""
    return float(abs(sum(a.x * b.y - b.x * a.y for a, b in pairwise([*corners, corners[0]]))) / 2)


def _filled_shape(
    element: svgelements.Shape,
    outline: list[svgelements.PathSegment],
    colour: str,
    opacity: float,
    is_stroked: bool,
) -> DrawnShape | None:
    """What the fill of an outline draws. An open outline that is stroked is taken for lines alone."""
    corners = [outline[0].start, *(segment.end for segment in outline)]
    shape = DrawnShape("other", colour, *_box(*corners), opacity=opacity)
    area = _enclosed_area(corners)
    is_closed = corners[0] == corners[-1]
    if not area or (is_stroked and not is_closed):
        return None
    has_straight_sides = isinstance(element, svgelements.Rect) or all(map(_is_straight, outline))
    if has_straight_sides and len(outline) in _SIDES_OF_A_RECTANGLE and area > _FILLS_ITS_BOX * shape.area:
        return shape._replace(kind="rectangle")
    return shape


def _shapes_of(element: svgelements.Shape, opacity: float) -> Iterator[DrawnShape]:
    fill, fill_opacity = paint_of(element, "fill", opacity)
    stroke, stroke_opacity = paint_of(element, "stroke", opacity)
    width = float(element.implicit_stroke_width or 0) if stroke else 0
    for outline in outlines(element):
        filled = _filled_shape(element, outline, fill, fill_opacity, bool(stroke)) if fill else None
        if filled:
            yield filled
            if stroke == fill or not all(map(_is_straight, outline)):
                continue  # Its stroke is only the rim of the shape, and no wall.
        if stroke and width:
            for segment in outline:
                box = _box(segment.start, segment.end)
                yield DrawnShape(
                    "line" if _is_straight(segment) else "other", stroke, *box, width, stroke_opacity
                )


@contextmanager
def parsed(text: str) -> Iterator[svgelements.SVG]:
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
            elif isinstance(element, svgelements.Text) and element.text and element.text.strip():
                place = svgelements.Point(element.x, element.y) * element.transform
                if paint_of(element, "fill", opacity)[0] or paint_of(element, "stroke", opacity)[0]:
                    labels.append(DrawnShape("other", element.text.strip(), *_box(place)))
    return shapes, labels


def _shows_in(shape: DrawnShape, window: Window) -> bool:
    left, top, right, bottom = window
    across = shape.right + shape.stroke >= left and shape.left - shape.stroke <= right
    return across and shape.bottom + shape.stroke >= top and shape.top - shape.stroke <= bottom
