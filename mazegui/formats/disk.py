"""Reading and writing bytes, with failures put into words."""

from __future__ import annotations

import errno
import os
import stat
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from mazegui.core.errors import MazeError
from mazegui.core.limits import MAX_FILE_BYTES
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


def cause_of(error: OSError | ValueError) -> Message:
    if isinstance(error, OSError):
        return _CAUSES.get(error.errno or 0) or verbatim(error.strerror or str(error))
    return verbatim(str(error))


def read_bytes(path: StrPath, most: int = MAX_FILE_BYTES) -> bytes:
    try:
        with Path(path).open("rb") as file:
            # A pipe or a device reports no size, so the read is bounded too.
            if os.fstat(file.fileno()).st_size <= most and len(data := file.read(most + 1)) <= most:
                return data
    except (OSError, ValueError) as error:
        raise MazeError(Message("The file cannot be read: {cause}.", cause=cause_of(error))) from None
    raise MazeError(Message("The file is too large: the limit is {most} MB.", most=most >> 20))


def write_bytes(path: StrPath, data: bytes) -> None:
    write_chunks(path, [data])


def write_chunks(path: StrPath, data: Iterable[bytes]) -> None:
    """Write beside the target, then rename, so that a failure leaves the old file whole."""
    try:
        if Path(path).exists() and not Path(path).is_file():
            with Path(path).open("wb") as file:  # a pipe or a device must not be replaced by a file
                file.writelines(data)
        else:
            _replace(Path(os.path.realpath(path)), data)
    except (OSError, ValueError) as error:
        raise MazeError(
            Message("{name} cannot be written: {cause}.", name=os.fspath(path), cause=cause_of(error))
        ) from None


def _replace(target: Path, data: Iterable[bytes]) -> None:
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    draft = target.with_name(f".mazegui-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.writelines(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()
