"""Puts functions that go through a `WriteLayer` in the place of Python's own functions for files."""

import builtins
import io
import os
import sys
import threading
from collections.abc import Callable, Iterator
from functools import partial, update_wrapper
from pathlib import Path

from mazegui.process.files.changes import WRITING, FileName, database_file, is_file_name
from mazegui.process.files.overlay import WriteLayer

if sys.platform == "win32":
    import _winapi

# These stand for functions of every signature, and hand on whatever a user's program passes.
Function = Callable[..., object]
_READING = ("access", "getxattr", "listxattr", "stat", "statvfs")
_CHANGING = ("chflags", "chmod", "chown", "removexattr", "setxattr", "truncate", "utime")
_MAKING = ("mkdir", "mkfifo")
_TESTS = ("exists", "isdir", "isfile")  # On Windows these do not go through `os.stat`.
_PATH_KEYWORDS = ("path", "src", "dst", "database")
_FOLDER_KEYWORDS = ("dir_fd", "src_dir_fd", "dst_dir_fd")
# These modules keep the functions that they find as they are imported, so they must be imported afresh.
_HOLDERS = ("bz2", "glob", "pathlib", "shutil", "tarfile", "tempfile", "tokenize")
# These open their files in C. For each: the module that does it, and its function.
_DATABASES = {"sqlite3": ("_sqlite3", "connect"), "dbm.gnu": ("_gdbm", "open"), "dbm.ndbm": ("_dbm", "open")}
_DATABASE_ENDINGS = ("-wal", ".db", ".dir", ".pag")  # of the files that go with one


class _Thread(threading.local):
    in_overlay = False  # The overlay's own calls are for the real disk.
    opening: object = None  # `open` announces this name, though the file is then opened through the overlay.


this_thread = _Thread()


class _Redirected:
    """Unlike a function, and like the one that it stands for, it does not become a method in a class."""

    def __init__(self, real: Function, redirected: Function) -> None:
        update_wrapper(self, real)
        self._real = real
        self._redirected = redirected

    def __call__(self, *arguments: object, **options: object) -> object:
        if this_thread.in_overlay or any(options.get(each) is not None for each in _FOLDER_KEYWORDS):
            return self._real(*arguments, **options)
        arguments += tuple(options.pop(each) for each in _PATH_KEYWORDS if each in options)
        if arguments and arguments[0] is not None and not is_file_name(arguments[0]):
            return self._real(*arguments, **options)
        this_thread.in_overlay = True
        try:
            return self._redirected(self._real, *arguments, **options)
        except OSError as error:
            # The program knows nothing of the copy, so the error names the file that it asked for.
            if error.filename and arguments and is_file_name(arguments[0]):
                error.filename = os.fspath(arguments[0])
            raise
        finally:
            this_thread.in_overlay = False


class _Entry:
    """Stands for an `os.DirEntry`. Its name and path are bytes if its folder was given as bytes."""

    def __init__(self, folder: FileName, name: str | bytes) -> None:
        self.name = name
        path = os.path.join(os.fsdecode(folder), os.fsdecode(name))
        self.path = os.fsencode(path) if isinstance(name, bytes) else path

    def __fspath__(self) -> str | bytes:
        return self.path

    def is_dir(self, *, follow_symlinks: bool = True) -> bool:
        return os.path.isdir(self.path) and (follow_symlinks or not self.is_symlink())

    def is_file(self, *, follow_symlinks: bool = True) -> bool:
        return os.path.isfile(self.path) and (follow_symlinks or not self.is_symlink())

    def is_symlink(self) -> bool:
        return os.path.islink(self.path)

    def is_junction(self) -> bool:
        return False

    def stat(self, *, follow_symlinks: bool = True) -> os.stat_result:
        return os.stat(self.path, follow_symlinks=follow_symlinks)

    def inode(self) -> int:
        return self.stat(follow_symlinks=False).st_ino


class _Entries(Iterator[_Entry]):
    """Stands for what `os.scandir` returns."""

    def __init__(self, entries: list[_Entry]) -> None:
        self._entries = iter(entries)

    def __next__(self) -> _Entry:
        return next(self._entries)

    def __enter__(self) -> "_Entries":
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def close(self) -> None:
        self._entries = iter(())


class Redirection:
    """Each method for a function gets the real function, and then the program's arguments."""

    def __init__(self, overlay: WriteLayer) -> None:
        self._overlay = overlay

    def install(self) -> None:
        methods: dict[str, Function] = {
            **dict.fromkeys(_READING, self._read),
            **dict.fromkeys(_CHANGING, self._change),
            **dict.fromkeys(_MAKING, self._make),
            **dict.fromkeys(("lstat", "readlink"), self._read_link),
            **dict.fromkeys(("remove", "unlink"), self._remove),
            **dict.fromkeys(("rename", "replace"), self._move),
            "chdir": self._chdir,
            "getcwd": lambda _real: self._overlay.working_folder(),
            "link": self._link,
            "listdir": self._listdir,
            "open": self._open,
            "rmdir": self._rmdir,
            "scandir": self._scandir,
            "symlink": self._symlink,
        }
        for name, method in methods.items():
            _replace(os, name, method)
        if sys.platform == "win32":
            for name in _TESTS:
                _replace(os.path, name, self._read)
            for name in ("islink", "lexists"):
                _replace(os.path, name, self._read_link)
            vars(_winapi).pop("CopyFile2", None)  # Without it, `shutil` opens the files itself.
        redirected_open = _Open(io.open)
        vars(builtins)["open"] = redirected_open
        vars(io)["open"] = redirected_open
        for name in list(sys.modules):
            if name.partition(".")[0] in _HOLDERS:
                del sys.modules[name]

    def before_import(self, name: str) -> None:
        if name in _DATABASES:
            module, function = _DATABASES[name]
            _replace(__import__(module), function, self._open_database)

    def _read(self, real: Function, name: FileName, *rest: object, **options: object) -> object:
        path = self._overlay.path_of(name, bool(options.get("follow_symlinks", True)))
        return real(self._overlay.find(path), *rest, **options)

    def _read_link(self, real: Function, name: FileName, **options: object) -> object:
        return real(self._overlay.find(self._overlay.path_of(name, follow_links=False)), **options)

    def _change(self, real: Function, name: FileName, *rest: object, **options: object) -> object:
        path = self._overlay.path_of(name, bool(options.get("follow_symlinks", True)))
        return real(self._overlay.make_own(path), *rest, **options)

    def _own_entry(self, name: FileName) -> str:
        return self._overlay.make_own(self._overlay.path_of(name, follow_links=False))

    def _make(self, real: Function, name: FileName, *rest: object, **options: object) -> object:
        return real(self._own_entry(name), *rest, **options)

    def _link(self, real: Function, source: FileName, target: FileName, **options: object) -> object:
        return real(self._own_entry(source), self._own_entry(target), **options)

    def _symlink(
        self, real: Function, leads_to: FileName, name: FileName, *rest: object, **options: object
    ) -> object:
        return real(leads_to, self._own_entry(name), *rest, **options)

    def _open(self, real: Function, name: FileName, flags: int, *rest: object, **options: object) -> object:
        path = self._overlay.path_of(name)
        if flags & WRITING:
            is_emptied = flags & os.O_TRUNC and not flags & os.O_EXCL
            place = self._overlay.make_own(path, with_content=not is_emptied)
        else:
            place = self._overlay.find(path)
        return real(place, flags, *rest, **options)

    def _open_database(self, real: Function, name: FileName, *rest: object, **options: object) -> object:
        file = database_file(name)
        if not file:
            return real(name, *rest, **options)
        path = self._overlay.path_of(file)
        for ending in _DATABASE_ENDINGS:
            self._overlay.make_own(path + ending)
        place = self._overlay.make_own(path)
        if os.fsdecode(name).startswith("file:"):
            query = os.fsdecode(name).partition("?")[2]
            place = f"{Path(place).as_uri()}?{query}"
        return real(place, *rest, **options)

    def _remove(self, real: Function, name: FileName, dir_fd: None = None) -> None:
        self._overlay.remove_file(self._overlay.path_of(name, follow_links=False))

    def _rmdir(self, real: Function, name: FileName, dir_fd: None = None) -> None:
        self._overlay.remove_folder(self._overlay.path_of(name, follow_links=False))

    def _move(self, real: Function, source: FileName, target: FileName, **_folders: None) -> None:
        path_of = partial(self._overlay.path_of, follow_links=False)
        self._overlay.move(path_of(source), path_of(target), real)

    def _chdir(self, real: Function, name: FileName) -> None:
        real(self._overlay.find_folder(self._overlay.path_of(name)))

    def _listdir(self, real: Function, name: FileName | None = None) -> list[str] | list[bytes]:
        folder = os.fspath(name or os.curdir)
        names = self._overlay.names_in(self._overlay.path_of(folder))
        return list(map(os.fsencode, names)) if isinstance(folder, bytes) else names

    def _scandir(self, real: Function, name: FileName | None = None) -> _Entries:
        return _Entries([_Entry(name or os.curdir, each) for each in self._listdir(real, name)])


class _Open:
    """`open`, with the redirected `os.open` as its opener. So the file keeps the name that it was given."""

    def __init__(self, real: Function) -> None:
        update_wrapper(self, real)
        self._real = real

    def __call__(self, file: object, *arguments: object, **options: object) -> object:
        if this_thread.in_overlay:
            return self._real(file, *arguments, **options)
        if options.get("opener") is None:
            options["opener"] = partial(os.open, mode=0o666)
        this_thread.opening = os.fspath(file) if isinstance(file, os.PathLike) else file
        try:
            return self._real(file, *arguments, **options)
        finally:
            this_thread.opening = None


def _replace(module: object, name: str, method: Function) -> None:
    if hasattr(module, name):
        setattr(module, name, _Redirected(getattr(module, name), method))
