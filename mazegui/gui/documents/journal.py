"""Keeps a copy of unsaved work on disk, to be offered back after a crash.

Each document in each window has one entry and one lock. An entry is a line of JSON, then the content.
"""

import json
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QLockFile, QObject, QSysInfo, QTimer, Signal

from mazegui.core.errors import MazeError
from mazegui.formats.disk import read_bytes, write_chunks
from mazegui.gui.common import settings

_INTERVAL_MS = 1000  # A crash loses no more work than this, and typing does not write at every key.
_LONGEST_NAME = 100  # The name comes from a file, and goes into a message box.

Facts = dict[str, object]  # an entry's line of JSON, which says whose work it is


class Snapshot(NamedTuple):
    facts: Facts
    content: Callable[[], bytes]  # It is called from the thread that writes.


def folder() -> Path:
    return settings.folder() / "recovery"


def _lock_for(path: Path) -> QLockFile:
    lock = QLockFile(f"{path}.lock")
    lock.setStaleLockTime(0)  # A lock goes stale when its process ends, and never by age.
    return lock


def _names_this_computer(lock: QLockFile) -> bool:
    """Qt writes the process number, the program, the host name and the machine's id, a line each."""
    # On Windows it takes the host name from here, where it is in capitals and may be cut short.
    here = os.environ.get("COMPUTERNAME") if sys.platform == "win32" else QSysInfo.machineHostName()
    with suppress(MazeError, ValueError):
        lines = read_bytes(lock.fileName()).decode().split("\n")
        host, machine = lines[2:4]
        return host == here and machine.encode() in (b"", QSysInfo.machineUniqueId())
    return False


class Entry(NamedTuple):
    path: Path
    facts: Facts
    maybe_open: bool  # Its lock is empty or from another computer, so its window may still be open.

    @property
    def name(self) -> str:
        return str(self.facts.get("name", self.path.name))[:_LONGEST_NAME]

    def read(self) -> bytes:
        return read_bytes(self.path).partition(b"\n")[2]

    def discard(self) -> None:
        for path in (Path(f"{self.path}.lock"), self.path):
            with suppress(OSError):
                path.unlink()


class Journal(QObject):
    failed = Signal(object)  # The Message that says why a write failed.

    def __init__(self, parent: QObject, kind: str, snapshot: Callable[[], Snapshot | None]) -> None:
        super().__init__(parent)
        self._kind = kind
        self._snapshot = snapshot
        self._timer = QTimer(self, interval=_INTERVAL_MS)
        self._timer.timeout.connect(self._keep_current)
        self._begin_entry()

    def _begin_entry(self) -> None:
        self._path = folder() / f"{os.urandom(8).hex()}.{self._kind}"
        self._lock = _lock_for(self._path)
        self._writer: threading.Thread | None = None
        self._outdated = False
        self._written = False

    def update(self) -> None:
        """Call this when the work has changed, or has been saved."""
        self._outdated = True
        if self._snapshot() is None:
            self.clear()
        elif not self._timer.isActive():
            self._timer.start()

    def _keep_current(self) -> None:
        """Write the entry if it is outdated or gone. A window on another computer may have removed it."""
        if self._writer and self._writer.is_alive():
            return
        removed = self._written and not os.path.lexists(self._path)
        if removed:
            self._lock.unlock()
        if removed or self._outdated:
            self._start_writing()

    def _start_writing(self) -> None:
        snapshot = self._snapshot()
        if snapshot:
            with suppress(OSError):
                self._path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
                if not self._lock.isLocked():
                    self._lock.tryLock(0)
            self._outdated = False
            self._written = False
            self._writer = threading.Thread(target=self._write, args=snapshot)
            self._writer.start()

    def _write(self, facts: Facts, content: Callable[[], bytes]) -> None:
        try:
            write_chunks(self._path, [json.dumps(facts).encode(), b"\n", content()])
            self._written = True
        except MazeError as error:
            self.failed.emit(error.message)

    def _finish_writing(self) -> None:
        if self._writer:
            self._writer.join()

    def _write_now(self) -> None:
        self._finish_writing()
        self._start_writing()
        self._finish_writing()

    def clear(self) -> None:
        self._timer.stop()
        self._finish_writing()
        if self._writer:
            with suppress(OSError):
                self._path.unlink()
            self._lock.unlock()
            self._begin_entry()

    def set_aside(self) -> None:
        """Leave the present work behind as an entry that can be recovered, and begin another."""
        self._write_now()
        self._lock.unlock()
        self._begin_entry()

    def adopt(self, entry: Entry) -> None:
        """Remove a recovered entry, but only once this window's own entry holds the work."""
        self._write_now()
        if self._written:
            entry.discard()

    def _remove_stray_locks(self) -> None:
        """A window that is killed during its first write leaves a lock with no entry."""
        with suppress(OSError):
            for path in self._path.parent.glob(f"*.{self._kind}.lock"):
                entry_path = path.with_suffix("")
                lock = _lock_for(entry_path)
                if not entry_path.exists() and lock.tryLock(0):
                    lock.unlock()

    def abandoned(self) -> Iterator[Entry]:
        """The entries that belong to no open window on this computer, the newest first."""
        self._remove_stray_locks()
        paths: list[Path] = []
        with suppress(OSError):
            paths = sorted(self._path.parent.glob(f"*.{self._kind}"), key=lambda path: -path.stat().st_mtime)
        for path in paths:
            lock = _lock_for(path)
            is_free = lock.tryLock(0)
            lock.unlock()
            if path != self._path and (is_free or not _names_this_computer(lock)):
                yield Entry(path, _read_facts(path), maybe_open=not is_free)


def _read_facts(path: Path) -> Facts:
    """A damaged entry has no facts, but is still offered."""
    with suppress(MazeError, ValueError, TypeError):
        first_line = read_bytes(path).partition(b"\n")[0]
        return dict(json.loads(first_line))
    return {}
