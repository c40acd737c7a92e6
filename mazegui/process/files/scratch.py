"""A folder that is thrown away, however the process that uses it ends."""

import os
import re
import stat
import weakref
from contextlib import suppress
from functools import cache

VARIABLE = "MAZEGUI_SCRATCH"  # It tells a child process where its folder is.
_NAME = re.compile(r"mazegui-(\d{1,9})-[0-9a-f]{12}")  # The number is the id of the owner's process.


class ScratchFolder:
    """It is only a name until something is put in it.

    A child's folders lie inside the one that its parent gave it, so they go even if the child is killed.
    """

    def __init__(self) -> None:
        unique = os.urandom(6).hex()
        if VARIABLE in os.environ:
            self.path = os.path.join(own_folder(), unique)
        else:
            self.path = os.path.join(_temporary_folder(), f"mazegui-{os.getpid()}-{unique}")
        # This is also called when the object is dropped, and at exit.
        self.remove = weakref.finalize(self, _remove_own, self.path, os.getpid())


def own_folder() -> str:
    """The scratch folder of this child process."""
    return os.environ[VARIABLE]


def make_private(folder: str) -> None:
    """Make a folder, and any that are missing above it, for this user alone."""
    if not os.path.isdir(folder):
        make_private(os.path.dirname(folder))
        with suppress(FileExistsError):
            os.mkdir(folder, 0o700)


def is_within(path: str, folder: str) -> bool:
    return os.path.normcase(path + os.sep).startswith(os.path.normcase(os.path.join(folder, "")))


def counterpart(path: str, root: str) -> str:
    """Where an absolute path lies in a tree that stands for the whole disk. A drive becomes a folder."""
    drive, rest = os.path.splitdrive(path)
    drive_folder = drive.encode().hex() or "_"
    return os.path.normpath(os.path.join(root, drive_folder, rest.lstrip(os.sep)))


def original_of(path: str, root: str) -> str:
    """The reverse of `counterpart`. A path outside the tree stands for itself."""
    if not is_within(os.path.dirname(path), root):
        return path
    drive_folder, _separator, rest = path[len(root) + 1 :].partition(os.sep)
    drive = bytes.fromhex(drive_folder.strip("_")).decode()
    return drive + os.sep + rest


@cache
def _temporary_folder() -> str:
    """The first call also clears away what a killed mazegui left there."""
    # These are imported here, since they would slow every child's start.
    import tempfile

    import psutil

    folder = os.path.realpath(tempfile.gettempdir())
    with suppress(OSError):
        for name in os.listdir(folder):
            match = _NAME.fullmatch(name)
            if match and not psutil.pid_exists(int(match[1])):
                _remove(os.path.join(folder, name))
    return folder


def _remove_own(folder: str, owner: int) -> None:
    if os.getpid() == owner:  # A forked copy of the owner must leave the folder alone.
        _remove(folder)


def _remove(folder: str) -> None:
    if os.path.islink(folder) or not os.path.isdir(folder):
        return
    import shutil  # It is imported here, since it would slow every child's start.

    shutil.rmtree(folder, ignore_errors=True)
    if os.path.exists(folder):
        _allow_removal(folder)
        shutil.rmtree(folder, ignore_errors=True)


def _allow_removal(path: str) -> None:
    """A program may have made its files read-only. What a link leads to is left alone."""
    with suppress(OSError):
        if os.path.realpath(path) != path:
            return
        os.chmod(path, stat.S_IRWXU)
        for name in os.listdir(path):
            _allow_removal(os.path.join(path, name))
