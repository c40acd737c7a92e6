"""The question about symbols that have no usual meaning. One that occurs once is likely to be a marker."""

from dataclasses import replace
from shlex import quote

from mazegui.core.geometry import Cell
from mazegui.formats.base import Ambiguous, Choices, PossibleAnswer
from mazegui.formats.roles import ROLES
from mazegui.i18n import Message

MOST_NAMED = 9  # in one question
# These only order the answers: letters and pictures that are often drawn for each marker.
_SUGGESTIVE = {
    "start": "SsAaMmPpRr@起入🐭🐁🤖🚶🏃🙂😀🟢🟩",
    "goal": "GgEeFfBbCcTtXx$*終终出🧀🏁🚩🎯🏠🚪⭐🔴🟥",
}


def listed(names: list[str], most: int = MOST_NAMED) -> str:
    shown = ", ".join(map(repr, names[:most]))
    return shown + "…" if len(names) > most else shown


def _suggestive_markers(lone: list[str], missing: list[str]) -> dict[str, str]:
    """The symbols that look like a missing marker, where no other looks like the same one."""
    markers = {}
    for role in missing:
        candidates = [name for name in lone if name in _SUGGESTIVE[role]]
        if len(candidates) == 1:
            markers[candidates[0]] = role
    return markers


def _likely_markers(counts: dict[str, int], missing: list[str]) -> dict[str, str]:
    """A symbol for each missing marker, as far as there are symbols that occur once."""
    if "start" in missing and counts == {"S": 2}:  # Which of the two is the start is asked next.
        return {"S": "start"}
    lone = [name for name, count in counts.items() if count == 1 and name != " "]
    if len(lone) > len(_SUGGESTIVE):
        return {}
    markers = _suggestive_markers(lone, missing)
    names = [name for name in lone if name not in markers]
    roles = [role for role in missing if role not in markers.values()]
    return markers | dict(zip(names, roles, strict=False))


def ask_about_symbols(counts: dict[str, int], first: Cell, missing: list[str], choices: Choices) -> Ambiguous:
    """`first` is the first cell that holds one of them. `missing` has the markers that the maze lacks."""
    names = list(counts)
    floor = Message("It is floor")
    wall = Message("It is wall")
    if counts == {" ": 1}:
        question = Message("The cell at {cell} is empty. Is it floor or wall?", cell=first)
    elif names == [" "]:
        question = Message(
            "Some cells are empty, first the one at {cell}. Are they floor or wall?", cell=first
        )
    elif len(names) == 1:
        question = Message(
            "What does {symbol} mean? It first appears at {cell}.", symbol=listed(names), cell=first
        )
    else:
        question = Message(
            "What do these symbols mean: {symbols}? The first of them is at {cell}.",
            symbols=listed(names),
            cell=first,
        )
        floor = Message("They are all floor")
        wall = Message("They are all wall")
    answers = [
        PossibleAnswer(floor, replace(choices, others="floor")),
        PossibleAnswer(wall, replace(choices, others="wall")),
    ]
    markers = _likely_markers(counts, missing)
    if markers:
        label = Message("Markers: {symbols}", symbols=listed(list(markers)))
        answers.insert(0, PossibleAnswer(label, choices.with_roles(markers)))
    each = " ".join(f"--symbol {quote(f'{name}=ROLE')}" for name in names[:MOST_NAMED])
    return Ambiguous(question, tuple(answers), f"{each} (ROLE: {' | '.join(ROLES)}) / --others floor | wall")
