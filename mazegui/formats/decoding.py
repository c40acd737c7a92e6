"""Turns the bytes of a maze or a script into text. chardet chooses the encoding."""

from mazegui.core.errors import MazeError, at_line
from mazegui.i18n import Message

# What editors on Windows save. Each further candidate makes short Big5 texts more likely to be misread.
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_CANDIDATES = (*_UNICODE, "big5", "gb18030", "cp932", "cp1252")
# What is typed into an ASCII file is saved as UTF-8, and Windows writes Big5 as code page 950.
_CODECS = {"ascii": "utf-8", "big5hkscs": "cp950"}


def decode(data: bytes, not_text: Message) -> tuple[str, str]:
    """The text and its encoding. `not_text` is the reason to give for a binary file."""
    import chardet  # It is slow to load, and the window opens its own files without it.

    # It sees every byte, as a sample could end inside the first character that is not ASCII.
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_CANDIDATES, compat_names=False)
    name = found["encoding"]
    if name is None:
        raise MazeError(not_text)
    encoding = _CODECS.get(name, name)
    return decode_as(data, encoding), encoding


def decode_as(data: bytes, encoding: str) -> str:
    """For a format that fixes its encoding. A byte that does not fit is refused with its line."""
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(encoding, "replace").count("\n") + 1
        problem = Message("This is not {encoding} text. Save the file as UTF-8.", encoding=encoding.upper())
        raise at_line(line, problem) from None


def is_unicode(encoding: str) -> bool:
    """Any other encoding is a guess."""
    return encoding.startswith("utf")


def with_lf(text: str) -> str:
    """With every kind of line end as LF. CR CR LF comes of converting a file for Windows twice."""
    if "\r" not in text:
        return text
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
