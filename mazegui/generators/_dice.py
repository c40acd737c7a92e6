"""Random numbers in bulk, the same for a seed on every machine.

numpy may change how its distributions use random bits, but it keeps PCG64's raw stream fixed.
So everything here is worked out from that stream, in whole numbers.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from copy import copy
from itertools import chain
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")


class Dice:
    def __init__(self, seed: int) -> None:
        # PCG64 refuses negative seeds, so they take the odd numbers.
        self._bits = np.random.PCG64(2 * seed if seed >= 0 else -2 * seed - 1)

    def aside(self) -> Dice:
        """Other dice, whose use does not change what these will throw."""
        other = copy(self)
        other._bits = self._bits.jumped()
        return other

    def _draw(self, count: int, size: int) -> NDArray[Any]:
        raw = np.asarray(self._bits.random_raw(-(-count * size // 8)), dtype="<u8")
        return raw.view(f"<u{size}")[:count]

    def octets(self, count: int) -> NDArray[np.uint8]:
        """Numbers from 0 to 255."""
        return self._draw(count, 1)

    def words(self, count: int) -> NDArray[np.uint32]:
        """Numbers from 0 to 2**32 - 1."""
        return self._draw(count, 4)

    def below(self, limit: int) -> int:
        """One number from 0 to `limit - 1`."""
        return int(self.words(1)[0]) * limit >> 32

    def each_below(self, limits: NDArray[np.int32]) -> NDArray[np.int32]:
        """A number from 0 to `limit - 1` for each limit."""
        return (self.words(len(limits)).astype(np.int64) * limits >> 32).astype(np.int32)

    def chances(self, count: int, share: float) -> NDArray[np.bool_]:
        """Flags, each true with a chance of `share`."""
        return self.words(count) < round(share * 2**32) if share < 1 else np.ones(count, dtype=bool)

    def choices(self, options: Sequence[T]) -> Iterator[T]:
        """An endless stream of fair choices among at most 256 options, at no Python cost for each."""
        table = np.fromiter(options, dtype=object)[np.arange(256) % len(options)]
        fair = 256 - 256 % len(options)

        def batches() -> Iterator[list[T]]:
            count = 256
            while True:
                octets = self.octets(count)
                yield table[octets[octets < fair]].tolist()
                count = min(2 * count, 32_768)

        return chain.from_iterable(batches())
