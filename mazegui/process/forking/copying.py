"""What runs inside a template. That may be another Python, so this uses only the standard library."""

import gc
import os
import socket
import sys
from contextlib import suppress
from functools import cache
from importlib import import_module

from mazegui.core.errors import MazeError
from mazegui.i18n import Message
from mazegui.process.child import serve_parent

assert sys.platform == "linux"  # so that mypy checks this file only there

_SPARE_DESCRIPTOR = 2  # The socket comes in the place of the standard error.
_DESCRIPTORS_A_COPY = 4
_exit = os._exit  # The real one is kept, since a user's script finds another in its place.


@cache
def _socket() -> socket.socket:
    """The first call moves it off the standard error, where a stray warning would land in it."""
    moved = socket.socket(fileno=os.dup(_SPARE_DESCRIPTOR))
    with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), _SPARE_DESCRIPTOR)
    return moved


def become_template(modules: tuple[str, ...]) -> None:
    _socket()
    for name in modules:
        with suppress(ImportError):  # If the work does need it, the copy fails as a new Python would.
            import_module(name)
    gc.freeze()  # Otherwise a collection in a copy would touch, and so copy, every page of these modules.


def fork(changed_variables: dict[str, str | None]) -> int:
    """A variable that has changed to None is removed."""
    _byte, descriptors, _flags, _address = socket.recv_fds(_socket(), 1, _DESCRIPTORS_A_COPY)
    try:
        pid = os.fork()
        if pid == 0:
            _become_worker(descriptors, changed_variables)
    except OSError as error:
        raise MazeError(Message("A helper process cannot start: {cause}.", cause=error.strerror)) from None
    finally:
        for descriptor in descriptors:
            os.close(descriptor)
    return pid


def _become_worker(descriptors: list[int], changed_variables: dict[str, str | None]) -> None:
    """Put this copy in the state in which a new worker begins, and serve. This never returns."""
    try:
        requests, replies, lifeline, working_folder = descriptors
        _socket().close()
        os.setsid()
        os.dup2(requests, 0)
        os.dup2(replies, 1)
        os.close(requests)
        os.close(replies)
        os.fchdir(working_folder)
        os.close(working_folder)
        for name, value in changed_variables.items():
            if value is None:
                os.environ.pop(name, None)
            else:
                os.environ[name] = value
        serve_parent(lifeline)
    finally:
        _exit(1)  # Whatever goes wrong, the copy must not go on as a second template.


def exit_status(pid: int) -> int | None:
    """Until this is asked, the id of a copy that has ended cannot pass to another process."""
    ended, status = os.waitpid(pid, os.WNOHANG)
    return os.waitstatus_to_exitcode(status) if ended else None
