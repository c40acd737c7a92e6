"""The files as they were before a run changed them, so that running it again finds what it found."""

import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple, cast

from mazegui.process.files.changes import CHANGING_EVENTS, FileName, changed_paths, full_path
from mazegui.process.files.scratch import counterpart, is_within, make_private

# Copying more would hold the run up. `Originals.is_lost` notices a file that was left out.
_MOST_BYTES = 64 << 20
_MOST_FILES = 2_000
_EVENTS = CHANGING_EVENTS | {"shutil.rmtree"}  # It names the files that it removes without their folders.


def with_ancestors(path: str) -> Iterator[str]:
    yield path
    while os.path.dirname(path) != path:
        path = os.path.dirname(path)
        yield path


def _has_file_at_or_above(path: str, root: str) -> bool:
    """Most runs change nothing and so make no tree. That is asked first, since every read comes here."""
    if not os.path.isdir(root):
        return False
    return any(os.path.isfile(counterpart(each, root)) for each in with_ancestors(path))


class Originals(NamedTuple):
    """Two trees in `folder`: copies of what the run changed, and an empty file for each thing it made."""

    folder: str
    began: float  # the time at which the run began

    @property
    def _copies(self) -> str:
        return os.path.join(self.folder, "kept")

    @property
    def _marks(self) -> str:
        return os.path.join(self.folder, "new")

    def copy_of(self, path: str) -> str:
        return counterpart(path, self._copies)

    def mark_of(self, path: str) -> str:
        return counterpart(path, self._marks)

    def was_absent(self, path: str) -> bool:
        return _has_file_at_or_above(path, self._marks)

    def was_a_file(self, path: str) -> bool:
        """Whether a file was kept from this path, or from one above it."""
        return _has_file_at_or_above(path, self._copies)

    def is_lost(self, path: str) -> bool:
        """Whether a real file has changed since the run began, as by an editor or by another process."""
        if is_within(path, self.folder) or not os.path.isfile(path):
            return False
        return self.began < os.path.getmtime(path) <= time.time()


class Keeper:
    """Fills `Originals` during the run. What the run does to the real files is not altered."""

    def __init__(self, originals: Originals) -> None:
        self._originals = originals
        self._seen: set[str] = set()
        self._bytes = 0
        self._lock = threading.RLock()
        self._busy = False

    def start(self) -> None:
        def hook(event: str, arguments: tuple[object, ...]) -> None:
            if event in _EVENTS:
                self._before(event, arguments)

        sys.addaudithook(hook)

    def _before(self, event: str, arguments: tuple[object, ...]) -> None:
        with suppress(OSError, ValueError, TypeError):  # The call itself will say what is wrong with it.
            if event == "shutil.rmtree":
                paths = [full_path(cast("FileName", arguments[0]), follow_links=False)]
            else:
                paths = changed_paths(event, arguments)
            for path in paths:
                self._keep_once(path, whole_tree=event in ("shutil.rmtree", "os.rename"))
            if event == "os.rename" and len(paths) == 2:
                self._before_moving(*paths)

    def _before_moving(self, source: str, target: str) -> None:
        """A folder may take the place of one that was there. The files that it brings were not."""
        if os.path.isdir(source) and os.path.isdir(self._originals.copy_of(target)):
            for name in os.listdir(source):
                self._keep_once(os.path.join(target, name), whole_tree=False)
                self._before_moving(os.path.join(source, name), os.path.join(target, name))

    def _keep_once(self, path: str, whole_tree: bool) -> None:
        with self._lock:
            if self._busy:  # This is our own copying.
                return
            self._busy = True
            try:
                self._keep(path, whole_tree)
            finally:
                self._busy = False

    def _keep(self, path: str, whole_tree: bool) -> None:
        if len(self._seen) >= _MOST_FILES:
            return
        if path not in self._seen:
            self._seen.add(path)
            if not self._originals.was_absent(path):
                self._save(path)
        if whole_tree and os.path.isdir(path) and not os.path.islink(path):
            for name in os.listdir(path):
                self._keep(os.path.join(path, name), whole_tree)

    def _never_existed(self, path: str) -> bool:
        return not (os.path.lexists(path) or os.path.lexists(self._originals.copy_of(path)))

    def _save(self, path: str) -> None:
        import shutil  # It is imported here, since it would slow the start of every run.

        copy = self._originals.copy_of(path)
        if not os.path.lexists(path):
            missing = [each for each in with_ancestors(path) if self._never_existed(each)]
            mark = self._originals.mark_of(missing[-1] if missing else path)
            make_private(os.path.dirname(mark))
            open(mark, "wb").close()
        elif os.path.isdir(path):
            make_private(copy)
        elif os.path.isfile(path) and self._bytes + os.path.getsize(path) <= _MOST_BYTES:
            self._bytes += os.path.getsize(path)
            make_private(os.path.dirname(copy))
            # A second run may be under way, and must never find half a copy.
            partial = os.path.join(self._originals.folder, str(os.getpid()))
            shutil.copy2(path, partial)
            os.replace(partial, copy)
