"""The roles that the user gave to symbols. `--symbol`, `--wall`, `--two` and `--others` meet here.

A reader never looks at those four options. It asks `choices.roles` what a symbol is.
"""

import re
from collections.abc import Iterable, Mapping

ROLES = ("wall", "floor", "start", "goal", "cost")
MARKERS = ("start", "goal")
COLOUR = re.compile("#[0-9a-f]{6}")  # Readers spell the symbol of a colour in this way.

_SHADES = ("light", "dark")
_OTHER_MARKER = {"start": "goal", "goal": "start"}


class ChosenRoles:
    """`--wall X` and `--two ROLE` are short for `--symbol X=wall` and `--symbol 2=ROLE`.

    `--symbol` wins where they disagree. The short forms also imply a little more, which `only_wall` and
    `lone_three` hold.
    """

    def __init__(
        self, listed: Mapping[str, str], wall: str | None, two: str | None, others: str | None
    ) -> None:
        # The symbols of `--symbol`, with their roles. Listing one says that the file is made of symbols.
        self.listed = dict(listed)
        # Every symbol that has a role, by whichever option.
        self.named = dict(listed)
        # The role of any symbol that neither the user nor a convention explains.
        self.others = others
        # "light" or "dark": the wall of a picture, told by its shade and not by a symbol.
        self.wall_shade = wall if wall in _SHADES else None
        # The symbol of `--wall`. Beside it, no other symbol is wall by convention.
        self.only_wall = None if wall in _SHADES else wall
        # In a table with one 2 and one 3, `--two start` makes the 3 the goal, and the other way round.
        self.lone_three: str | None = None

        if self.only_wall:
            self.named.setdefault(self.only_wall, "wall")
        if two and "2" not in self.named:
            self.named["2"] = two
            self.lone_three = _OTHER_MARKER.get(two)
        self._colours = {
            name.lower(): role
            for name, role in reversed(self.named.items())
            if COLOUR.fullmatch(name.lower())
        }

    @property
    def has_wall_option(self) -> bool:
        return bool(self.only_wall or self.wall_shade)

    def of(self, symbol: str) -> str | None:
        """The role of a symbol that the user named. A colour may have been typed in either case."""
        return self._colours.get(symbol) or self.named.get(symbol)

    def of_unknown(self, symbol: str) -> str | None:
        """The role of a symbol that no convention explains. If it is None, the reader must ask."""
        return self.of(symbol) or self.others

    def given(self, symbols: Iterable[str]) -> dict[str, str]:
        """The roles that bear on a file with these symbols.

        A listed symbol counts even if the file lacks it: after `--symbol M=start`, an S is not the start.
        """
        roles = dict(self.listed)
        for symbol in symbols:
            role = self.of(symbol)
            if role:
                roles[symbol] = role
        return roles
