"""The kinds of array that the canvas draws from, and the part of one that is in sight."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]
Floats = NDArray[np.float64]
Ints = NDArray[np.int32]
Mask = NDArray[np.bool_]


class LatticeWindow(NamedTuple):
    """A rectangle of one level of the lattice. Level k pools 2**k points a side."""

    rows: slice
    cols: slice
    level: int = 0

    @property
    def ranges(self) -> tuple[range, range]:
        """The rows and the columns of the lattice itself, with one point standing for each pool."""
        pool = 1 << self.level
        rows, cols = (range(span.start * pool, span.stop * pool, pool) for span in (self.rows, self.cols))
        return rows, cols

    def blank(self) -> Ints:
        return np.zeros((self.rows.stop - self.rows.start, self.cols.stop - self.cols.start), np.int32)
