"""Reads users' files without the warnings that Python and libraries print about them."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def without_warnings() -> Iterator[None]:
    """Python warns each time that it parses or compiles doubtful code, such as `x is 1`."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        yield
