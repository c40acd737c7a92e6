"""Every observer writes True, False and None as Python does. A reader sees them as the program has them."""

from mazegui.programs.watching.facts.log import FactLog

COMPILED_SUFFIXES = (".c", ".cpp", ".cc", ".cxx", ".c++", ".java")
IN_COMPILED_LANGUAGES = {"True": "true", "False": "false", "None": "null"}  # Only Java records a None.


def spelt(symbol: str, log: FactLog) -> str:
    """A value of the facts, as the language of the main file writes it. The first site is in that file."""
    if symbol in IN_COMPILED_LANGUAGES and log.sites[1].file.lower().endswith(COMPILED_SUFFIXES):
        return IN_COMPILED_LANGUAGES[symbol]
    return symbol
