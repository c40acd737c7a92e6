"""What the lesson and hand-in files share: UTF-8 JSON that names its format and version."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from mazegui.core.errors import MazeError
from mazegui.formats import native
from mazegui.formats.decoding import decode_as
from mazegui.i18n import Message

_OPENING_BYTES = 200  # A file names its format within these.


def is_of_kind(path: Path, name: str, suffix: str) -> bool:
    """Mail and browsers rename files, so the format that a file names counts as well as its suffix."""
    if path.suffix.lower() == suffix:
        return True
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as file:
                opening = file.read(_OPENING_BYTES).replace(b"\0", b"")
            return bool(re.match(rb'\W*\{.*"format"\s*:\s*"%s"' % name.encode(), opening, re.DOTALL))
    return False


def to_bytes(document: dict[str, Any]) -> bytes:
    # A lone surrogate cannot be UTF-8, but its backslash form is valid JSON.
    return (json.dumps(document, ensure_ascii=False, indent=1) + "\n").encode(errors="backslashreplace")


def from_bytes(data: bytes, name: str, version: int, other_kind: Message) -> dict[str, Any]:
    """`other_kind` is the reason to give for JSON that is not in the named format."""
    if not data.strip():
        raise MazeError(Message("The file is empty."))
    document = native.parse_json(decode_as(data, json.detect_encoding(data)))
    if not isinstance(document, dict) or document.get("format") != name:
        raise MazeError(other_kind)
    native.check_version(document.get("version"), version)
    return document


def field(document: dict[str, Any], key: str, kind: Any, shape: str, default: Any = ...) -> Any:
    """A value of this kind. Without a `default`, it must be there. True is no number."""
    value = document.get(key)
    if value is None and default is not ...:
        return default
    if not isinstance(value, kind) or (isinstance(value, bool) and kind is not bool):
        raise native.wrong(key, shape)
    return value


def texts(document: dict[str, Any], key: str) -> tuple[str, ...] | None:
    values = field(document, key, list, '["…", …]', None)
    if values and not all(isinstance(value, str) for value in values):
        raise native.wrong(key, '["…", …]')
    return None if values is None else tuple(values)
