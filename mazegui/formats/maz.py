"""Binary `.maz`: byte 16x + y is room (x, y) from the bottom-left, with bits for north, east, south, west.

The same 256 values are also read as a C array of hex numbers.
"""

import re

import numpy as np

from mazegui.core.errors import MazeError
from mazegui.formats.base import Reading
from mazegui.formats.common import room_lists
from mazegui.formats.common.default_markers import micromouse
from mazegui.formats.source import Source
from mazegui.i18n import Message

_SIDE = 16
_MOST_TEXT = 20_000  # bytes: room for 256 hex numbers, with comments
_MOST_DISPUTED = 0.1  # of the inner walls. Bytes in another order dispute about half.


def _values(data: bytes) -> bytes | None:
    """The byte of each room, if the data holds 256 of them and is not just zeros and ones."""
    if _SIDE**2 < len(data) < _MOST_TEXT:
        code = re.sub(rb"//[^\r\n]*|/\*(?s:.*?)(?:\*/|\Z)", b"", data.replace(b"\0", b""))
        data = bytes(int(value, 16) for value in re.findall(rb"\b0[xX]([0-9a-fA-F]{1,2})\b", code))
    return data if len(data) == _SIDE**2 and 1 < max(data) < 16 else None


def claims(source: Source) -> bool:
    return _values(source.data) is not None


def read(source: Source) -> Reading:
    values = np.frombuffer(_values(source.data) or b"", np.uint8).reshape(_SIDE, _SIDE).T[::-1]
    sides = (values[:, :, None] & np.array([1, 2, 4, 8])) > 0
    north, east, south, west = np.moveaxis(sides, 2, 0)
    disputed_level = north[1:] != south[:-1]
    disputed_upright = west[:, 1:] != east[:, :-1]
    if max(disputed_level.mean(), disputed_upright.mean()) > _MOST_DISPUTED:
        raise MazeError(Message("The rooms disagree about their walls: the bytes are in an unknown order."))
    return micromouse(room_lists.lattice(sides, source.choices))
