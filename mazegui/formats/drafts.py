"""The hidden file that a save writes first, and the removal of those that killed saves left behind."""

import os
import platform
import re
import time
import zlib
from contextlib import suppress
from pathlib import Path

_NAME = re.compile(r"\.mazegui-(?:(?P<computer>[0-9a-f]{8})-(?P<process>\d{1,10})-)?[0-9a-f]{12}\.tmp")
# Whether another computer is still writing cannot be asked. A day allows for a clock in another time zone.
_ABANDONED_SECONDS = 24 * 60 * 60
# A folder with more names is swept only once, so that saving many files into it does not slow down.
_MANY_NAMES = 1000
_swept_large_folders: set[Path] = set()


def new_draft(folder: Path) -> Path:
    """An empty file, whose name says which process on which computer is writing it."""
    draft = folder / f".mazegui-{_this_computer()}-{os.getpid()}-{os.urandom(6).hex()}.tmp"
    draft.touch(exist_ok=False)
    return draft


def remove_abandoned_drafts(folder: Path) -> None:
    if folder in _swept_large_folders:
        return
    try:
        names = os.listdir(folder)  # noqa: PTH208 (a path for each name would be much slower)
    except OSError:  # A folder for handing in may take files, and not list them.
        return
    if len(names) > _MANY_NAMES:
        _swept_large_folders.add(folder)
    for name in filter(None, map(_NAME.fullmatch, names)):
        with suppress(OSError, OverflowError):
            if _is_abandoned(folder, name):
                (folder / name.string).unlink()


def _this_computer() -> str:
    return f"{zlib.crc32(os.fsencode(platform.node())):08x}"


def _is_abandoned(folder: Path, name: re.Match[str]) -> bool:
    import psutil  # It is slow to import, and most folders hold no draft.

    if name["computer"] == _this_computer() and not psutil.pid_exists(int(name["process"])):
        return True
    return time.time() - (folder / name.string).lstat().st_mtime > _ABANDONED_SECONDS
