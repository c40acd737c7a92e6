"""numpy's `.npy`. The header is checked before the values are touched, and nothing is unpickled."""

import io

import numpy as np
from numpy.lib import format as npy_format
from numpy.typing import NDArray

from mazegui.core.errors import MazeError
from mazegui.core.limits import check_size
from mazegui.formats.base import Reading
from mazegui.formats.common.legend import interpret
from mazegui.formats.common.symbols import TOO_MANY_VALUES, Alphabet, Symbols
from mazegui.formats.source import Source
from mazegui.i18n import Message
from mazegui.silenced_warnings import without_warnings

_MOST_VALUES = 32  # Each costs a pass over the array, and a maze with costs has about a dozen.


def claims(source: Source) -> bool:
    return source.data.startswith(b"\x93NUMPY")


def read(source: Source) -> Reading:
    file = io.BytesIO(source.data)
    try:
        with without_warnings():  # about headers that old versions wrote
            old = npy_format.read_magic(file) == (1, 0)
            header = npy_format.read_array_header_1_0 if old else npy_format.read_array_header_2_0
            shape, by_column, kind = header(file)
    except Exception:  # numpy passes on whatever Python's own parser raises
        raise MazeError(Message("The header of the .npy file is damaged.")) from None
    if kind.hasobject:
        raise MazeError(Message("The file holds pickled Python objects, which are not safe to open."))
    if kind.kind not in "biuf" or len(shape) != 2:
        raise MazeError(Message("The array must be a table of numbers, with two dimensions."))
    check_size(*shape)
    if len(source.data) - file.tell() < shape[0] * shape[1] * kind.itemsize:
        raise MazeError(Message("The file is cut short."))
    values = np.frombuffer(source.data, kind, shape[0] * shape[1], file.tell())
    values = values.reshape(shape, order="F" if by_column else "C")
    return interpret(_as_symbols(values), source)


def _as_symbols(values: NDArray[np.generic]) -> Symbols:
    """Each different value becomes a symbol."""
    alphabet = Alphabet()
    codes = np.zeros(values.shape, np.uint32)
    left = np.ones(values.shape, bool)
    for _ in range(_MOST_VALUES):
        value = values.flat[left.argmax()]
        with np.errstate(invalid="ignore"):
            same = np.isnan(values) if np.isnan(value) else values == value  # NaN equals nothing
        codes[same] = ord(alphabet[str(value)])
        left &= ~same
        if not left.any():
            return Symbols(codes, alphabet.names)
    raise MazeError(TOO_MANY_VALUES)
