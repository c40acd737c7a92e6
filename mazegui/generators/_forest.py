"""The lightest links that join up a graph, by Borůvka's method.

Every group takes its lightest link to another group, all at once, and linked groups merge. Each round at
least halves the groups that have a link, and is a few passes over arrays.
"""

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.int32]
_NO_LINK = np.iinfo(np.uint64).max
_LINKS_AT_ONCE = 65_536  # keeps the working arrays small


def lightest_forest(
    nodes: int, first: Numbers, second: Numbers, weights: NDArray[np.uint8 | np.int32 | np.uint32]
) -> tuple[NDArray[np.bool_], Numbers]:
    """Which links are taken, and the group that each node ends in.

    Link `i` joins `first[i]` and `second[i]`. Weights are whole numbers below 2**32.
    """
    taken = np.zeros(len(first), dtype=bool)
    # The link's number, in the low half of its key, breaks ties. Equal keys could close a loop.
    keys = weights.astype(np.uint64)
    keys <<= np.uint64(32)
    keys |= np.arange(len(keys), dtype=np.uint32)
    groups = np.arange(nodes, dtype=np.int32)
    apart = first != second
    while apart.any():
        if not apart.all():
            keys = keys[apart]
            first = first[apart]
            second = second[apart]
        partners = _choose(nodes, first, second, keys, taken)
        merged = _merge(partners)
        nodes = int(merged.max()) + 1
        first = merged[first]
        second = merged[second]
        groups = merged[groups]
        apart = first != second
    return taken, groups


def _choose(
    nodes: int, first: Numbers, second: Numbers, keys: NDArray[np.uint64], taken: NDArray[np.bool_]
) -> Numbers:
    """Take each group's lightest link, and return the group at its other end."""
    lightest = np.full(nodes, _NO_LINK, dtype=np.uint64)
    np.minimum.at(lightest, first, keys)
    np.minimum.at(lightest, second, keys)
    partners = np.arange(nodes, dtype=np.int32)
    for at in range(0, len(keys), _LINKS_AT_ONCE):
        batch = slice(at, at + _LINKS_AT_ONCE)
        for here, there in ((first[batch], second[batch]), (second[batch], first[batch])):
            best = np.flatnonzero(lightest.take(here) == keys[batch])
            partners[here[best]] = there[best]
            link_numbers = keys[batch][best].astype(np.uint32)
            taken[link_numbers] = True
    return partners


def _merge(partners: Numbers) -> Numbers:
    """Number the merged groups from 0. Each holds one pair that chose each other; the lower one leads."""
    own = np.arange(len(partners), dtype=np.int32)
    leads = (partners[partners] == own) & (own <= partners)
    leaders = np.where(leads, own, partners)
    further = leaders[leaders]
    while not np.array_equal(further, leaders):
        leaders = further
        further = leaders[leaders]
    numbers: Numbers = np.cumsum(leads, dtype=np.int32) - 1
    return numbers[leaders]
