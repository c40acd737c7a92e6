"""Writes out the files that a program has left open, as Python does when it exits.

A run's process is killed rather than left to exit, so Python never gets that far.
"""

import gc
import io
import os
import stat
import sys
from contextlib import suppress
from typing import Protocol

# These write their last bytes only when they are closed. One that may write into another comes first.
_CONTAINERS = (
    ("wave", "Wave_write"),
    ("shelve", "Shelf"),
    ("gzip", "GzipFile"),
    ("bz2", "BZ2File"),
    ("lzma", "LZMAFile"),
    ("compression.zstd", "ZstdFile"),
    ("zipfile", "_ZipWriteFile"),
    ("zipfile", "ZipFile"),
)
_BUFFERS = (io.BufferedWriter, io.BufferedRandom)


class _File(Protocol):
    def fileno(self) -> int: ...

    def flush(self) -> object: ...

    def close(self) -> object: ...


def _with_subclasses(kind: type) -> list[type]:
    children: list[type] = type.__subclasses__(kind)
    return [kind, *(each for child in children for each in _with_subclasses(child))]


class OpenFiles:
    """The open files that exist as this is made, whether a global, a local or another object holds them."""

    def __init__(self) -> None:
        loaded = (getattr(sys.modules.get(module), name, None) for module, name in _CONTAINERS)
        containers = [each for kind in loaded if isinstance(kind, type) for each in _with_subclasses(kind)]
        wanted = (io.TextIOWrapper, *_BUFFERS, *containers)
        found: dict[type, list[_File]] = {kind: [] for kind in wanted}
        with suppress(MemoryError, TypeError):
            for each in gc.get_objects():
                if type(each) in found:
                    found[type(each)].append(each)
        self._texts = found[io.TextIOWrapper]
        self._buffers = [each for kind in _BUFFERS for each in found[kind]]
        self._containers = [each for kind in containers for each in found[kind]]

    def flush(self) -> None:
        """The program can go on using them."""
        for file in (*self._texts, *self._buffers):
            with suppress(Exception):  # It is closed already, or the disk is full.
                if not _may_block(file):
                    file.flush()

    def close(self) -> None:
        self.flush()
        for container in self._containers:
            with suppress(Exception):
                container.close()
        self.flush()


def _may_block(file: _File) -> bool:
    """A write to a pipe or a socket would wait for ever if nobody reads it."""
    try:
        return not stat.S_ISREG(os.fstat(file.fileno()).st_mode)
    except io.UnsupportedOperation:  # It writes into another object, such as a member of an archive.
        return False
