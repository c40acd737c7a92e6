"""The number of beepers that Karel begins with.

It belongs to no cell, so a maze keeps it in its notes, where it can be read, changed and saved. The line is
written as in Karel's own worlds: `BeeperBag: 3`, or `BeeperBag: INFINITY`.
"""

import math
import re

_LINE = re.compile(r"^[ \t]*beeperbag *: *(?:(\d{1,9})|infinit[ey])[ \t\r]*$", re.I | re.M | re.A)


def bag_note(beepers: float) -> str:
    return f"BeeperBag: {'INFINITY' if beepers == math.inf else int(beepers)}"


def bag_in(notes: str) -> float | None:
    """None if the notes have no such line, so the maze is not one of Karel's worlds."""
    found = _LINE.search(notes)
    if not found:
        return None
    return int(found[1]) if found[1] else math.inf
