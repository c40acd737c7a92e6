"""Tells from Python's audit events which files are about to change.

See https://docs.python.org/3/library/audit_events.html.
"""

import os
from typing import NamedTuple, TypeGuard, cast

FileName = str | bytes | os.PathLike[str] | os.PathLike[bytes]
WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND


class _Event(NamedTuple):
    paths: tuple[int, ...]  # the positions of the arguments that name what is changed
    follows_links: bool


_EVENTS = {
    "open": _Event((0,), True),
    "os.chflags": _Event((0,), True),
    "os.chmod": _Event((0,), True),
    "os.chown": _Event((0,), True),
    "os.link": _Event((0, 1), False),
    "os.mkdir": _Event((0,), False),
    "os.remove": _Event((0,), False),
    "os.removexattr": _Event((0,), True),
    "os.rename": _Event((0, 1), False),
    "os.rmdir": _Event((0,), False),
    "os.setxattr": _Event((0,), True),
    "os.symlink": _Event((1,), False),
    "os.truncate": _Event((0,), True),
    "os.utime": _Event((0,), True),
    "sqlite3.connect": _Event((0,), True),
}
CHANGING_EVENTS = frozenset(_EVENTS)


def is_file_name(path: object) -> TypeGuard[FileName]:
    """False for a descriptor, an empty name and a device, which are all left to the system."""
    if not isinstance(path, str | bytes | os.PathLike) or not os.fspath(path):
        return False
    name = os.fsdecode(path)
    if os.name == "nt":
        return not os.path.abspath(name).startswith("\\\\.\\")
    return name.startswith("/dev/shm/") or not name.startswith(("/dev/", "/proc/"))


def full_path(path: FileName, follow_links: bool) -> str:
    """Links among its folders are always followed."""
    name = os.fsdecode(path)
    folder, last = os.path.split(name.rstrip(os.sep) or name)
    if follow_links or last in ("", os.curdir, os.pardir):
        return os.path.realpath(name)
    return os.path.join(os.path.realpath(folder), last)


def database_file(name: FileName) -> str:
    """The file that SQLite opens for a name or a URI, or "" if it opens none."""
    text = os.fsdecode(name)
    if text.startswith("file:"):
        # These are imported here, since they would slow the start of every run.
        from urllib.parse import urlsplit
        from urllib.request import url2pathname

        parts = urlsplit(text)
        text = "" if "mode=memory" in parts.query else url2pathname(parts.path)
    return "" if text == ":memory:" else text


def changed_paths(event: str, arguments: tuple[object, ...]) -> list[str]:
    """The full paths that one of `CHANGING_EVENTS` may change."""
    if event == "open":
        flags = cast("int", arguments[2])
        if not flags & WRITING:
            return []
    positions, follows_links = _EVENTS[event]
    names = [arguments[position] for position in positions]
    if event == "sqlite3.connect":
        names = [database_file(cast("FileName", name)) for name in names]
    return [full_path(name, follows_links) for name in names if is_file_name(name)]
