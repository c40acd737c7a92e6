"""The disk as a guarded program sees it: the real files, with its own changes laid over them.

A file is copied into the scratch folder when the program first changes it, and is found there from then on.
A `path` here is a full path as the program knows it. A `place` is where that file really is.
"""

import errno
import os
from collections.abc import Callable

from mazegui.process.files.changes import FileName, full_path
from mazegui.process.files.originals import Originals, with_ancestors
from mazegui.process.files.scratch import counterpart, is_within, original_of

_MOST_LINKS = 40  # in a row, as on Linux


class WriteLayer:
    """With `originals`, what lies underneath is the disk as it was before an earlier run."""

    def __init__(self, scratch: str, originals: Originals | None) -> None:
        self._scratch = scratch
        self._root = os.path.join(scratch, "files")
        self._originals = originals
        self._hidden: set[str] = set()  # The real files at these paths, and below them, were removed.
        self.has_changes = originals is not None  # whether it may differ from the real disk

    def working_folder(self) -> str:
        return original_of(os.getcwd(), self._root)

    def path_of(self, name: FileName, follow_links: bool = True) -> str:
        name = os.fsdecode(name)
        if not os.path.isabs(name):
            name = os.path.join(self.working_folder(), name)
        for _link in range(_MOST_LINKS):
            path = original_of(full_path(name, follow_links=False), self._root)
            place = self.find(path)
            if not (follow_links and os.path.islink(place)):
                return path
            name = os.path.join(os.path.dirname(path), os.readlink(place))
        raise OSError(errno.ELOOP, os.strerror(errno.ELOOP), name)

    def _own_place(self, path: str) -> str:
        return path if is_within(path, self._scratch) else counterpart(path, self._root)

    def _place_underneath(self, path: str) -> str | None:
        if self._hidden and any(os.path.normcase(each) in self._hidden for each in with_ancestors(path)):
            return None
        if self._originals is None:
            return path
        if self._originals.was_absent(path):
            return None
        copy = self._originals.copy_of(path)
        both_are_folders = os.path.isdir(copy) and os.path.isdir(path)
        if os.path.lexists(copy) and not both_are_folders:
            return copy
        return None if self._originals.was_a_file(path) else path  # A folder may have taken that file's name.

    def find(self, path: str) -> str:
        """The place to read. For a file that does not exist, nothing is there."""
        own = self._own_place(path)
        if os.path.lexists(own):
            return own
        return self._place_underneath(path) or own

    def find_folder(self, path: str) -> str:
        """The place to work in. It is the real folder if possible, for the commands that it starts."""
        if self._place_underneath(path) == path and os.path.isdir(path):
            return path
        return self.make_own(path)

    def make_own(self, path: str, with_content: bool = True) -> str:
        """The place to change, which then holds what was at the path. A folder's files are not copied."""
        self.has_changes = True
        own = self._own_place(path)
        found = self.find(path)
        if os.path.lexists(own) or not os.path.isdir(self.find(os.path.dirname(path))):
            return own
        os.makedirs(os.path.dirname(own), exist_ok=True)
        if os.path.islink(found):
            os.symlink(os.readlink(found), own)
        elif os.path.isdir(found):
            os.makedirs(own, exist_ok=True)
        elif os.path.isfile(found) and with_content:
            import shutil  # It is imported here, since it would slow the start of every run.

            shutil.copy2(found, own)
        elif os.path.lexists(found):
            open(own, "wb").close()
        return own

    def names_in(self, path: str) -> list[str]:
        found = self.find(path)
        if not os.path.isdir(found):
            return os.listdir(found)  # This raises the right error.
        places = [self._place_underneath(path), self._own_place(path)]
        if self._originals:
            places.append(self._originals.copy_of(path))
        names = (name for place in places if place and os.path.isdir(place) for name in os.listdir(place))
        return [name for name in dict.fromkeys(names) if os.path.lexists(self.find(os.path.join(path, name)))]

    def remove_file(self, path: str) -> None:
        os.remove(self.make_own(path, with_content=False))
        self._hidden.add(os.path.normcase(path))

    def remove_folder(self, path: str) -> None:
        self._refuse_full_folder(path)
        os.rmdir(self.make_own(path))
        self._hidden.add(os.path.normcase(path))

    def move(self, source: str, target: str, move: Callable[[str, str], object]) -> None:
        if source != target:
            self._refuse_full_folder(target)
        move(self._make_tree_own(source), self.make_own(target))
        self._hidden.update(map(os.path.normcase, (source, target)))

    def _is_folder(self, path: str) -> bool:
        place = self.find(path)
        return os.path.isdir(place) and not os.path.islink(place)

    def _refuse_full_folder(self, path: str) -> None:
        if self._is_folder(path) and self.names_in(path):
            raise OSError(errno.ENOTEMPTY, os.strerror(errno.ENOTEMPTY), path)

    def _make_tree_own(self, path: str) -> str:
        own = self.make_own(path)
        if self._is_folder(path):
            for name in self.names_in(path):
                self._make_tree_own(os.path.join(path, name))
        return own
