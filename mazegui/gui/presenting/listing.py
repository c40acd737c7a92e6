"""What a window tells its presentation about the program that it shows."""

from typing import NamedTuple

from mazegui.gui.scripting.code_view import CodeView
from mazegui.gui.scripting.program_panel import ProgramPanel
from mazegui.programs.bots import Bot


class Listing(NamedTuple):
    view: CodeView  # It has the text, the marked line and the breakpoints.
    as_blocks: bool
    file: str = ""  # Only a module of the program is named.


def listing_of(panel: ProgramPanel) -> Listing | None:
    """A bot has no code to show."""
    if isinstance(panel.shown, Bot):
        return None
    return Listing(panel.view, as_blocks=not panel.shows_text, file=panel.file)
