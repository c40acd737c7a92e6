"""Which parts of an SVG drawing can be seen, and how strongly."""

import re
from collections.abc import Iterator
from math import inf

import svgelements

from mazegui.core.errors import MazeError
from mazegui.i18n import Message

Window = tuple[float, float, float, float]  # left, top, right and bottom of what is not clipped away
Seen = tuple[svgelements.SVGElement, float, Window]  # an element, its opacity, and where it can show

_EVERYWHERE: Window = -inf, -inf, inf, inf
_FAINTEST = 0.02  # the opacity below which nothing shows on a screen
_HIDING = re.compile(r"display\s*:\s*none|visibility\s*:|opacity\s*:\s*[0.]|stroke\s*:\s*(none|transparent)")
_SIMPLE_SELECTOR = re.compile(r"\*|#[\w-]+|[\w-]*(\.[\w-]+)?")  # all that svgelements applies
_HIDDEN_UNREADABLY = Message(
    "The drawing hides parts with a mask or a style rule that mazegui cannot follow. Save it as a PNG."
)


def check_readable(style_sheet: str) -> None:
    """Refuse a rule that may hide a wall and that would not be applied."""
    for rule in re.sub(r"(?s)/\*.*?(?:\*/|\Z)", "", style_sheet).split("}"):
        selectors, _, declarations = rule.rpartition("{")
        is_passing = re.search(r"@|%|:hover|:focus|:active|\b(from|to)\b", selectors)  # as in an animation
        is_simple = all(_SIMPLE_SELECTOR.fullmatch(each.strip()) for each in selectors.split(","))
        if _HIDING.search(declarations) and not is_simple and not is_passing:
            raise MazeError(_HIDDEN_UNREADABLY)


def _share(opacity: object) -> float:
    """From a number or a percentage. What is neither is ignored, as in a browser."""
    text = str(opacity).strip()
    try:
        share = float(text[:-1]) / 100 if text.endswith("%") else float(text)
    except ValueError:
        return 1
    return min(max(share, 0), 1)


def paint_of(element: svgelements.SVGElement, name: str, opacity: float) -> tuple[str | None, float]:
    """The colour of the "fill" or the "stroke", or None if it cannot be seen, and its opacity."""
    values = element.values
    colour = svgelements.Color(values.get(name, "none").strip())
    if colour.value is None or values.get("visibility", "").strip().lower() in ("hidden", "collapse"):
        return None, 0
    if name == "stroke" and _has_only_gaps(values):
        return None, 0
    opacity *= colour.opacity * _share(values.get(f"{name}-opacity", 1))
    return (str(colour.hexrgb) if opacity >= _FAINTEST else None), opacity


def _has_only_gaps(values: dict[str, str]) -> bool:
    lengths = [float(each) for each in re.findall(r"\d*\.?\d+", values.get("stroke-dasharray", "")[:200])]
    dashes = (lengths * 2)[::2]  # An odd number of lengths is repeated.
    return any(lengths) and not any(dashes) and values.get("stroke-linecap", "butt") == "butt"


def _clipped(window: Window, element: svgelements.SVGElement, drawing: svgelements.SVG) -> Window:
    """The window, cut down to the box round the element's clipping path."""
    link = element.values.get("attributes", {}).get("clip-path")
    clip = drawing.get_element_by_url(link) if link else None
    if not isinstance(clip, svgelements.ClipPath) or clip.values.get("clipPathUnits") == "objectBoundingBox":
        return window
    # The path is measured where it is used, and not where it is defined.
    defined = svgelements.Matrix(clip.values.get("transform", ""))
    used = svgelements.Matrix(element.values.get("transform", ""))
    shapes = [each for each, _opacity, _window in _walk(clip, 1, _EVERYWHERE, None)]
    paths = [
        svgelements.Path(each) * ~defined * used for each in shapes if isinstance(each, svgelements.Shape)
    ]
    boxes = [box for box in (path.bbox() for path in paths) if box]
    if not boxes:
        return inf, inf, -inf, -inf
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    left, top, right, bottom = window
    return max(left, min(lefts)), max(top, min(tops)), min(right, max(rights)), min(bottom, max(bottoms))


def _walk(
    element: svgelements.SVGElement, opacity: float, window: Window, drawing: svgelements.SVG | None
) -> Iterator[Seen]:
    own = (element.values or {}).get("attributes", {})
    opacity *= _share(own.get("opacity", 1))  # A child cannot undo the opacity of its group.
    if opacity < _FAINTEST or own.get("display", "").strip() == "none":
        return
    if own.get("mask", "none") != "none":
        raise MazeError(_HIDDEN_UNREADABLY)
    if drawing is not None and "clip-path" in own:
        window = _clipped(window, element, drawing)
    if isinstance(element, list):
        for child in element:
            yield from _walk(child, opacity, window, drawing)
    else:
        yield element, opacity, window


def visible_elements(drawing: svgelements.SVG) -> Iterator[Seen]:
    """In the order of drawing, each with the opacity and the window that it and its groups give it."""
    window = (0, 0, drawing.width, drawing.height) if drawing.viewbox else _EVERYWHERE
    return _walk(drawing, 1, window, drawing)
