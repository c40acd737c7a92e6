"""What the user has chosen for running an ordinary program, and when that no longer applies."""

import re
from typing import NamedTuple

from mazegui.core.findings import Guesses


class WatchSetup(NamedTuple):
    """What the user has chosen for running an ordinary program."""

    arguments: tuple[str, ...] = ()
    stdin: str = ""
    guesses: Guesses = Guesses()
    on_open_maze: bool = False  # It is given the open maze in place of its own.


def is_another_program(old: str, new: str) -> bool:
    """Most of its words are different, as when it is pasted over the last one."""
    before, after = (set(re.findall(r"[^\W\d]\w+", text)) for text in (old, new))
    return 2 * len(before & after) < len(before | after)
