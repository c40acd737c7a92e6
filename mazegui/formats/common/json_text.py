"""JSON that another program saved."""

import json

from mazegui.core.errors import MazeError, at_line
from mazegui.formats.decoding import with_lf
from mazegui.i18n import Message

_DAMAGED = Message("The JSON is damaged or cut short.")


def first_object(text: str) -> dict[str, object]:
    """A title before it and notes after it are passed over."""
    text = with_lf(text)
    try:
        found, _end = json.JSONDecoder(strict=False).raw_decode(text, max(0, text.find("{")))
    except json.JSONDecodeError as error:
        raise at_line(error.lineno, _DAMAGED) from None
    except (RecursionError, ValueError):  # too deep, or a number of thousands of digits
        raise MazeError(_DAMAGED) from None
    if not isinstance(found, dict):
        raise MazeError(_DAMAGED)
    return found
