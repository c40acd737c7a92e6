"""Random numbers in bulk, the same for a seed on every machine.

numpy may change how its distributions use random bits, but it keeps PCG64's raw stream fixed.
So everything here is worked out from that stream, in whole numbers.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")
_Unsigned = TypeVar("_Unsigned", np.uint8, np.uint32)

# Choices are drawn in batches that double, so that a small maze wastes few and a large one makes few calls.
# Other sizes could change the maze that a seed gives.
_FIRST_BATCH = 256
_LARGEST_BATCH = 32_768


class Dice:
    def __init__(self, seed: int | np.random.PCG64) -> None:
        if isinstance(seed, np.random.PCG64):
            self._bits = seed
        else:
            # PCG64 refuses negative seeds, so they take the odd numbers.
            self._bits = np.random.PCG64(2 * seed if seed >= 0 else -2 * seed - 1)

    def aside(self) -> Dice:
        """Other dice, whose use does not change what these will throw."""
        return Dice(self._bits.jumped())

    def _draw(self, count: int, kind: type[_Unsigned]) -> NDArray[_Unsigned]:
        """Cut the stream's 8-byte numbers into smaller ones, low bytes first on every machine."""
        dtype = np.dtype(kind).newbyteorder("<")
        raw_count = math.ceil(count * dtype.itemsize / 8)
        raw = np.asarray(self._bits.random_raw(raw_count), dtype="<u8")
        return raw.view(dtype)[:count]

    def octets(self, count: int) -> NDArray[np.uint8]:
        """Numbers from 0 to 255."""
        return self._draw(count, np.uint8)

    def words(self, count: int) -> NDArray[np.uint32]:
        """Numbers from 0 to 2**32 - 1."""
        return self._draw(count, np.uint32)

    def below(self, limit: int) -> int:
        """One number from 0 to `limit - 1`."""
        word = int(self.words(1)[0])
        return (word * limit) >> 32

    def each_below(self, limits: NDArray[np.int32]) -> NDArray[np.int32]:
        """A number from 0 to `limit - 1` for each limit."""
        words = self.words(len(limits)).astype(np.int64)
        return ((words * limits) >> 32).astype(np.int32)

    def chances(self, count: int, share: float) -> NDArray[np.bool_]:
        """Flags, each true with a chance of `share`."""
        if share >= 1:
            return np.ones(count, dtype=bool)
        return self.words(count) < round(share * 2**32)

    def choices(self, options: Sequence[T]) -> Iterator[T]:
        """An endless stream of fair choices among at most 256 options, at no Python cost for each."""
        table = np.fromiter(options, dtype=object)[np.arange(256) % len(options)]
        # The octets from here up would favour the first options, so they are thrown away.
        fair = 256 - 256 % len(options)

        def batches() -> Iterator[list[T]]:
            count = _FIRST_BATCH
            while True:
                octets = self.octets(count)
                yield table[octets[octets < fair]].tolist()
                count = min(2 * count, _LARGEST_BATCH)

        return chain.from_iterable(batches())
