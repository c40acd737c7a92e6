"""Tables of coloured cells, as spreadsheets and SVG drawings have them. A colour's symbol is "#rrggbb"."""

from dataclasses import replace

from mazegui.formats.base import Choices, Reading, SymbolUse
from mazegui.formats.common.legend import ask_wall, interpret, marker_note
from mazegui.formats.common.marks import ask_marks, channels, marker_role
from mazegui.formats.common.masks import is_frame
from mazegui.formats.common.symbols import Symbols
from mazegui.formats.roles import COLOUR, MARKERS
from mazegui.formats.source import Source

WHITE = "#ffffff"
_MOST_ANSWERS = 6  # colours to offer in one question


def lightness(colour: str) -> float:
    red, green, blue = channels(colour)
    return 0.299 * red + 0.587 * green + 0.114 * blue  # as in Rec. 601


def _wall_colour(symbols: Symbols, colours: list[str], choices: Choices) -> str:
    """Of two colours the darker is wall, if it has most of the border. A colour in one cell is a mark."""
    colours = sorted([name for name in colours if symbols.counts[name] > 1] or colours, key=lightness)
    if len(colours) > 2:
        raise ask_wall(sorted(colours, key=symbols.border_share, reverse=True)[:_MOST_ANSWERS], choices)
    shade = choices.roles.wall_shade
    if shade == "light":
        return colours[-1]
    if shade == "dark" or len(colours) == 1:
        return colours[0]
    dark, light = colours
    if symbols.border_share(dark) < symbols.border_share(light):
        raise ask_wall([light, dark] if is_frame(symbols.where(light)) else [dark, light], choices)
    return dark


def _coloured_markers(symbols: Symbols, colours: list[str], roles: dict[str, str]) -> dict[str, str]:
    """A single green cell is the start and a single red one the goal, unless `roles` says otherwise."""
    markers = {}
    for role in MARKERS:
        single = [name for name in colours if symbols.counts[name] == 1 and marker_role(name) == role]
        if len(single) == 1 and single[0] not in roles and role not in roles.values():
            markers[single[0]] = role
    return markers


def _plain_floor(colours: list[str], roles: dict[str, str]) -> dict[str, str]:
    """The floor is white, or else the commonest colour that has no other role."""
    candidates = [name for name in colours if roles.get(name, "floor") == "floor"]
    if not candidates:
        return {}
    return {WHITE if WHITE in candidates else candidates[0]: "floor"}


def _roles_of_marks(symbols: Symbols, roles: dict[str, str], source: Source) -> dict[str, str]:
    """The colours, words and digits that are left have no usual meaning, so the user must give one."""
    counts = symbols.counts
    chosen = source.choices.roles
    marks = [name for name in counts if name not in roles and (len(name) > 1 or name.isdigit())]
    if chosen.others:
        return dict.fromkeys(marks, chosen.others)
    if not marks:
        return {}
    _show_roles(symbols, roles, source)
    marks.sort(key=lambda name: int(symbols.where(name).argmax()))  # in reading order
    lettered = [role for letter, role in (("S", "start"), ("G", "goal")) if letter in counts]
    raise ask_marks({name: counts[name] for name in marks}, [*roles.values(), *lettered], source.choices)


def _show_roles(symbols: Symbols, roles: dict[str, str], source: Source) -> None:
    """Tell the survey what is known so far, in case a question follows."""
    source.survey.symbols = [
        SymbolUse(name, count, roles.get(name)) for name, count in symbols.counts.items()
    ]


def interpret_colours(symbols: Symbols, source: Source) -> Reading:
    """Give each colour a role, then read the table like any other. Letters keep their usual meaning."""
    colours = [name for name in symbols.counts if COLOUR.fullmatch(name)]
    roles = source.choices.roles.given(colours)
    markers = _coloured_markers(symbols, colours, roles)
    roles |= markers
    left = [name for name in colours if name not in roles]
    if left and "wall" not in roles.values():
        _show_roles(symbols, roles, source)
        roles[_wall_colour(symbols, left, source.choices)] = "wall"
    roles |= _plain_floor(colours, roles)
    roles |= _roles_of_marks(symbols, roles, source)

    settled = replace(source.choices, wall=None, symbol=tuple(roles.items()))
    maze, warnings = interpret(symbols, replace(source, choices=settled))
    guesses = [marker_note(role, colour) for colour, role in markers.items()]
    return maze, guesses + warnings
