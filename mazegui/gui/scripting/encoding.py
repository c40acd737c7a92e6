"""Turns a script back into bytes. Its encoding was only guessed, so unedited lines keep their own bytes."""

import re
from collections import defaultdict, deque

# Python reads "# coding: name" on the first two lines. The group is all that stands before the name.
CODING_LINE = re.compile(r"\A((?:.*\n)??[ \t]*#.*?coding[:=][ \t]*)[-\w.]+")
_LINE_AND_END = re.compile(rb"([^\r\n]*)(\r\r\n|\r\n?|\n|\Z)")


def encode_like(original: bytes, text: str, encoding: str) -> bytes:
    """Encode text that has LF line ends. Raises `UnicodeError` if the encoding cannot hold a new line."""
    if "\n".encode(encoding) != b"\n":  # UTF-16, UTF-32 or a byte order mark: merge the lines as UTF-8.
        before = original.decode(encoding, "replace").encode()
        after = encode_like(before, text, "utf-8")
        return original if after == before else after.decode().encode(encoding)
    lines = _LINE_AND_END.findall(original)
    _first_line, first_end = lines[0]
    usual_end = first_end or b"\n"
    # For each text, these are the original lines that read as it, each with its line end.
    unused: defaultdict[str, deque[tuple[bytes, bytes]]] = defaultdict(deque)
    for line, end in lines:
        unused[line.decode(encoding, "replace")].append((line, end))
    parts: list[bytes] = []
    for wanted in text.split("\n"):
        if unused[wanted]:
            line, end = unused[wanted].popleft()
            parts += [line, end or usual_end]
        else:
            parts += [wanted.encode(encoding), usual_end]
    return b"".join(parts[:-1])  # Nothing ends the last line.
