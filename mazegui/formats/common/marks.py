"""Asks what the marks on a maze's floor mean: dots, tinted cells and labels that no convention explains."""

import colorsys
from collections.abc import Collection, Iterable
from dataclasses import replace
from shlex import quote

from mazegui.formats.base import Ambiguous, Choices, PossibleAnswer
from mazegui.formats.common.unknown_symbols import listed
from mazegui.formats.roles import COLOUR, ROLES
from mazegui.i18n import Message

_FLAGS = ("🏁", "🚩", "⚑", "🎯", "🧀")
_MOST_NAMED = 12  # in one question
_MOST_GOALS = 4  # as in the centre of a contest maze; a colour in more cells is likelier a route
# A colour that is paler or darker than this is a grey, whatever its hue.
_LEAST_SATURATION = 0.2
_LEAST_BRIGHTNESS = 0.3
# Hues in degrees. Green lies between yellow and cyan, and red stops short of orange and of pink.
_FIRST_GREEN = 75
_LAST_GREEN = 165
_FURTHEST_FROM_RED = 20


def channels(colour: str) -> tuple[float, float, float]:
    """The red, green and blue of "#rrggbb", each from 0 to 1."""
    red, green, blue = bytes.fromhex(colour[1:])
    return red / 255, green / 255, blue / 255


def colour_of(levels: Iterable[float]) -> str:
    """The opposite of `channels`."""
    return "#" + bytes(round(255 * level) for level in levels).hex()


def marker_role(symbol: str) -> str | None:
    """Green is the start and red the goal."""
    if not COLOUR.fullmatch(symbol):
        return None
    hue, saturation, value = colorsys.rgb_to_hsv(*channels(symbol))
    if saturation < _LEAST_SATURATION or value < _LEAST_BRIGHTNESS:
        return None
    degrees = 360 * hue
    if _FIRST_GREEN <= degrees <= _LAST_GREEN:
        return "start"
    if min(degrees, 360 - degrees) <= _FURTHEST_FROM_RED:
        return "goal"
    return None


def _likely_markers(counts: dict[str, int], taken: Collection[str]) -> dict[str, str]:
    """Green, red and flags come first. Other lone marks take the roles that are left, in reading order."""
    markers: dict[str, str] = {}
    vacant = [role for role in ("start", "goal") if role not in taken]
    if len(vacant) == 2 and list(counts.values()) == [2]:  # Which of the two is the goal is asked next.
        return dict.fromkeys(counts, "start")
    for name, count in counts.items():
        role = "goal" if name in _FLAGS else marker_role(name)
        most_cells = _MOST_GOALS if role == "goal" else 1
        if role in vacant and 0 < count <= most_cells:
            markers[name] = role
            vacant.remove(role)
    lone = [name for name, count in counts.items() if count == 1 and name not in markers]
    if len(lone) <= 2:  # More would be numbering or a shaded route.
        markers |= dict(zip(lone, vacant, strict=False))
    return markers


def ask_marks(counts: dict[str, int], taken: Collection[str], choices: Choices) -> Ambiguous:
    """`counts` says in how many cells each mark lies, in reading order. `taken` has the roles in use."""

    def answer(label: Message, markers: dict[str, str]) -> PossibleAnswer:
        if len(counts) > _MOST_NAMED:
            return PossibleAnswer(label, replace(choices.with_roles(markers), others="floor"))
        roles = dict.fromkeys(counts, "floor") | markers
        return PossibleAnswer(label, choices.with_roles(roles))

    answers = [answer(Message("They are all floor"), {})]
    markers = _likely_markers(counts, taken)
    if markers:
        answers.insert(0, answer(Message("They mark the start or the goal"), markers))
    names = list(counts)[:_MOST_NAMED]
    shown = listed(list(counts), _MOST_NAMED)
    each = " ".join(f"--symbol {quote(name + '=' + markers.get(name, 'floor'))}" for name in names)
    question = Message("What do these marks mean: {symbols}?", symbols=shown)
    return Ambiguous(question, tuple(answers), f"{each} ({' | '.join(ROLES)}) / --others floor")
