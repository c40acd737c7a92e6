"""Keeps the characters that other programs refuse out of the SVG, HTML and CSV that we write."""

import re

# The control characters, but for tab and the line ends; half of a surrogate pair; and two noncharacters.
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def without_controls(text: str) -> str:
    """Each becomes the replacement character, which shows that something was there."""
    return _UNWRITABLE.sub("\ufffd", text)
