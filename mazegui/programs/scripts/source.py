"""Reads a script file, in whichever encoding an editor left it."""

from __future__ import annotations

import codecs
import os
import re
from contextlib import suppress

from mazegui.core.errors import MazeError
from mazegui.i18n import Message

_MOST_BYTES = 8 * 1024 * 1024
_BOMS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
    ((codecs.BOM_UTF8,), "utf-8-sig"),
)
_COOKIE = rb"(?:[ \t]*(?:#[^\r\n]*)?(?:\r\n?|\n))??[ \t]*#[^\r\n]*?coding[:=][ \t]*([-\w.]+)"
# For each encoding, the two-byte codes of its everyday characters and of its punctuation.
_EVERYDAY = {
    "cp950": rb"[\xa1\xa4-\xc6].",
    "gbk": rb"[\xa1\xa3\xb0-\xd7][\xa1-\xfe]",
    "cp932": rb"[\x81-\x83\x88-\x98].",
}
# Common to both ways of writing Chinese, or common in one; a wrong decoding seldom gives them.
_FREQUENT = "的一是不了在有到上下左右前走路向出口迷步中文，。這这個个轉转牆墙後后宮宫終终點点進进"


def read_source(path: str | os.PathLike[str]) -> tuple[str, str]:
    """The text, with LF line ends, and an encoding that writes it back as it was."""
    from mazegui.formats.disk import read_bytes  # the formats need numpy

    data = read_bytes(path, _MOST_BYTES)
    for encoding in _candidates(data):
        with suppress(UnicodeError, LookupError):
            text = data.decode(encoding)
            if "\0" in text:
                break
            return re.sub(r"\r\r\n|\r\n?", "\n", text), encoding
    raise MazeError(Message("This is not a Python script: the file is not text."))


def _candidates(data: bytes) -> list[str]:
    for marks, encoding in _BOMS:
        if data.startswith(marks):
            return [encoding]
    even, odd = data[::2].count(0), data[1::2].count(0)
    if max(even, odd) > len(data) / 8 > min(even, odd):
        return ["utf-16-be" if even > odd else "utf-16-le"]
    cookie = re.match(_COOKIE, data)
    stated = [cookie[1].decode().lower()] if cookie else []
    try:
        data.decode()
    except UnicodeError:
        return stated + _legacy_encodings(data)
    return [*stated, "utf-8"]


def _legacy_encodings(data: bytes) -> list[str]:
    """Likeliest first. Most two-byte text decodes in several, so judge by what comes out."""

    def fit(encoding: str) -> float:
        try:
            wide = re.findall(r"[^\0-\x7f]", data.decode(encoding))[:2000]
            everyday = sum(bool(re.fullmatch(_EVERYDAY[encoding], c.encode(encoding))) for c in wide)
        except UnicodeError:
            return 0
        return (everyday + sum(c in _FREQUENT for c in wide)) / max(1, len(wide))

    # Western accents stand alone among plain letters; two-byte characters come in runs.
    in_runs = re.search(rb"[\x80-\xff]{3}|(?:[\x80-\xff].){2}[\x80-\xff]", data)
    pairs = in_runs or re.search(rb"[\x80-\xff]{2}", data)
    likely = [name for name in sorted(_EVERYDAY, key=fit, reverse=True) if fit(name) > (0.6 if pairs else 1)]
    return [*likely, "cp1252", "latin-1"]
