"""Every observer writes True, False and None as Python does. A reader sees them as the program has them."""

from mazegui.programs.watching.compiled.languages import language_of
from mazegui.programs.watching.facts.log import FactLog

_IN_COMPILED_LANGUAGES = {"True": "true", "False": "false", "None": "null"}  # Only Java records a None.


def spelt(symbol: str, log: FactLog) -> str:
    """A value of the facts, as the language of the main file writes it. The first site is in that file."""
    if symbol in _IN_COMPILED_LANGUAGES and language_of("", log.sites[1].file):
        return _IN_COMPILED_LANGUAGES[symbol]
    return symbol
