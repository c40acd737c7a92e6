"""Tables of coloured cells, as spreadsheets and SVG drawings have them. A colour's symbol is "#rrggbb"."""

from dataclasses import replace

from mazegui.formats.base import Choices, Reading, SymbolUse
from mazegui.formats.common.legend import ask_wall, interpret, marker_note
from mazegui.formats.common.marks import ask_marks, channels, marker_role
from mazegui.formats.common.masks import is_frame
from mazegui.formats.common.symbols import Symbols
from mazegui.formats.roles import COLOUR
from mazegui.formats.source import Source

WHITE = "#ffffff"
_MOST_ANSWERS = 6


def lightness(colour: str) -> float:
    red, green, blue = channels(colour)
    return 0.299 * red + 0.587 * green + 0.114 * blue  # as in Rec. 601


def _wall_colour(symbols: Symbols, colours: list[str], choices: Choices) -> str:
    """Of two colours the darker is wall, if it has most of the border. A colour in one cell is a mark."""
    colours = sorted([name for name in colours if symbols.counts[name] > 1] or colours, key=lightness)
    if len(colours) > 2:
        raise ask_wall(sorted(colours, key=symbols.border_share, reverse=True)[:_MOST_ANSWERS], choices)
    if choices.roles.wall_shade or len(colours) == 1:
        return colours[-1 if choices.roles.wall_shade == "light" else 0]
    dark, light = colours
    if symbols.border_share(dark) < symbols.border_share(light):
        raise ask_wall([light, dark] if is_frame(symbols.where(light)) else [dark, light], choices)
    return dark


def interpret_colours(symbols: Symbols, source: Source) -> Reading:
    """Single letters mean what they do in any table."""
    counts, choices = symbols.counts, source.choices
    colours = [name for name in counts if COLOUR.fullmatch(name)]
    roles = choices.roles.given(colours)
    warnings = []
    for role in ("start", "goal"):
        single = [name for name in colours if counts[name] == 1 and marker_role(name) == role]
        if len(single) == 1 and single[0] not in roles and role not in roles.values():
            roles[single[0]] = role
            warnings.append(marker_note(role, single[0]))

    def note_roles() -> None:
        source.survey.symbols = [SymbolUse(name, count, roles.get(name)) for name, count in counts.items()]

    left = [name for name in colours if name not in roles]
    if "wall" not in roles.values() and left:
        note_roles()
        roles[_wall_colour(symbols, left, choices)] = "wall"
    if open_ground := [name for name in colours if roles.get(name, "floor") == "floor"]:
        roles[WHITE if WHITE in open_ground else open_ground[0]] = "floor"  # else the commonest
    marks = [name for name in counts if name not in roles and (len(name) > 1 or name.isdigit())]
    if marks and not choices.roles.others:
        note_roles()
        marks.sort(key=lambda name: int(symbols.where(name).argmax()))
        lettered = [role for letter, role in (("S", "start"), ("G", "goal")) if letter in counts]
        raise ask_marks({name: counts[name] for name in marks}, [*roles.values(), *lettered], choices)
    roles |= dict.fromkeys(marks, choices.roles.others or "floor")
    settled = replace(choices, wall=None, symbol=tuple(roles.items()))
    maze, more = interpret(symbols, replace(source, choices=settled))
    return maze, warnings + more
