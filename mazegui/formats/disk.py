"""Reading and writing bytes, with failures put into words."""

import errno
import os
import stat
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from mazegui.core.errors import MazeError
from mazegui.core.limits import MAX_FILE_BYTES
from mazegui.formats.drafts import new_draft, remove_abandoned_drafts
from mazegui.i18n import Message, verbatim

StrPath = str | os.PathLike[str]

_CAUSES = {
    errno.ENOENT: Message("there is no such file or folder"),
    errno.EACCES: Message("permission is denied"),
    errno.EPERM: Message("permission is denied"),
    errno.EROFS: Message("the disk is read-only"),
    errno.ENOSPC: Message("the disk is full"),
    errno.EISDIR: Message("it is a folder"),
}
_MEGABYTE = 2**20
_STDOUT_AND_STDERR = (1, 2)
_WINDOWS = os.name == "nt"
_SHARING_VIOLATION = 32
_NOT_IN_WINDOWS_NAMES = '*?"<>|'


def cause_of(error: OSError | ValueError) -> Message:
    if not isinstance(error, OSError):
        return verbatim(str(error))
    if getattr(error, "winerror", None) == _SHARING_VIOLATION:
        return Message("it is open in another program, such as Excel. Close it there, and try again")
    names = "".join(str(name).removeprefix("\\\\?") for name in (error.filename, error.filename2))
    if _WINDOWS and set(names) & set(_NOT_IN_WINDOWS_NAMES):
        return Message("on Windows, a name cannot hold any of {signs}", signs=" ".join(_NOT_IN_WINDOWS_NAMES))
    return _CAUSES.get(error.errno or 0) or verbatim(error.strerror or str(error))


def about_file(path: StrPath, problem: Message) -> Message:
    return Message("{file}: {problem}", file=str(path), problem=problem)


def read_bytes(path: StrPath, most: int = MAX_FILE_BYTES) -> bytes:
    try:
        _refuse_folder(Path(path))
        with Path(path).open("rb") as file:
            # A pipe or a device reports no size, so the read is bounded too.
            if os.fstat(file.fileno()).st_size <= most:
                data = file.read(most + 1)
                if len(data) <= most:
                    return data
    except (OSError, ValueError) as error:
        raise MazeError(Message("The file cannot be read: {cause}.", cause=cause_of(error))) from None
    raise MazeError(Message("The file is too large: the limit is {most} MB.", most=most // _MEGABYTE))


def write_bytes(path: StrPath, data: bytes) -> None:
    write_chunks(path, [data])


def write_chunks(path: StrPath, data: Iterable[bytes]) -> None:
    """Write beside the target, then rename, so that a failure leaves the old file whole."""
    try:
        stream = _stream(Path(path))
        if stream is None:
            _replace(Path(os.path.realpath(path)), data)
        else:
            with open(stream, "wb", closefd=not isinstance(stream, int)) as file:
                file.writelines(data)
    except (OSError, ValueError) as error:
        raise _unwritable(path, error) from None


def check_writable(path: StrPath) -> None:
    """Raises the `MazeError` that writing would, as far as it can be foreseen, and changes nothing."""
    try:
        if _stream(Path(path)) is None:
            new_draft(Path(os.path.realpath(path)).parent).unlink()
    except (OSError, ValueError) as error:
        raise _unwritable(path, error) from None


def would_replace(path: StrPath) -> bool:
    """Whether writing there would take the place of any content."""
    try:
        return Path(path).is_file() and Path(path).stat().st_size > 0 and _stream(Path(path)) is None
    except (OSError, ValueError) as error:
        raise _unwritable(path, error) from None


def _unwritable(path: StrPath, error: OSError | ValueError) -> MazeError:
    return MazeError(Message("{name} cannot be written: {cause}.", name=str(path), cause=cause_of(error)))


def _refuse_folder(path: Path) -> None:
    """Windows would only say that permission is denied."""
    if path.is_dir():
        raise OSError(errno.EISDIR, "")


def _stream(path: Path) -> Path | int | None:
    """A pipe, a device, or a file that the shell has opened is written to, never replaced.

    So `/dev/stdout` writes to the standard output, and `>>` appends.
    """
    if not path.exists():
        return None
    _refuse_folder(path)
    descriptors = list(_STDOUT_AND_STDERR)
    if path.name.isdecimal():  # as in /dev/fd/3
        descriptors.append(int(path.name))
    for descriptor in descriptors:
        with suppress(OSError, OverflowError):
            if path.is_file() and os.path.samestat(path.stat(), os.fstat(descriptor)):
                return descriptor
    if not os.access(path, os.W_OK):
        raise OSError(errno.EACCES, "")
    if not path.is_file():
        return path
    if _WINDOWS:
        path.rename(path)  # This changes nothing, but fails with the true cause while the file is held open.
    return None


def _replace(target: Path, data: Iterable[bytes]) -> None:
    remove_abandoned_drafts(target.parent)
    draft = new_draft(target.parent)
    try:
        with draft.open("wb") as file:
            file.writelines(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()
