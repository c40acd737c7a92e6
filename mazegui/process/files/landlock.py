"""Has Linux itself refuse writes, which also holds for compiled code and for the processes that follow.

See https://docs.kernel.org/userspace-api/landlock.html. Elsewhere, and before Linux 5.13, it does nothing.
"""

import os
import struct
import sys
from collections.abc import Iterable
from contextlib import suppress

# These are the numbers of the system calls.
_CREATE_RULESET = 444
_ADD_RULE = 445
_RESTRICT_SELF = 446

_ASK_VERSION = 1
_PATH_BENEATH = 1
_PR_SET_NO_NEW_PRIVS = 38

_WRITE_FILE = 1 << 1
_REMOVE_AND_MAKE = 0b1_1111_1111 << 4  # two rights to remove, and seven to make each kind of file
_MOVE_BETWEEN_FOLDERS = 1 << 13  # from version 2
_TRUNCATE = 1 << 14  # from version 3

_DEVICES = ("/dev/null", "/dev/zero", "/dev/tty")
_SHARED_MEMORY = "/dev/shm"  # `multiprocessing` keeps its locks there


def _rights_known_to(version: int) -> int:
    rights = _WRITE_FILE | _REMOVE_AND_MAKE
    if version >= 2:
        rights |= _MOVE_BETWEEN_FOLDERS
    if version >= 3:
        rights |= _TRUNCATE
    return rights


def write_only_in(folders: Iterable[str]) -> None:
    """It holds for good, for the calling thread and for all that this thread starts."""
    if sys.platform == "linux":
        try:
            import ctypes  # Some builds of Python lack it.
        except ImportError:
            return
        libc = ctypes.CDLL(None)

        def call(*arguments: int | bytes) -> int:
            words = [ctypes.c_long(each) if isinstance(each, int) else each for each in arguments]
            return int(libc.syscall(*words))

        version = call(_CREATE_RULESET, 0, 0, _ASK_VERSION)
        if version < 1:
            return
        rights = _rights_known_to(version)
        attributes = struct.pack("=Q", rights)
        ruleset = call(_CREATE_RULESET, attributes, len(attributes), 0)
        if ruleset < 0:
            return
        allowed = dict.fromkeys([*folders, _SHARED_MEMORY], rights) | dict.fromkeys(_DEVICES, _WRITE_FILE)
        for path, its_rights in allowed.items():
            with suppress(OSError):
                descriptor = os.open(path, os.O_PATH)
                call(_ADD_RULE, ruleset, _PATH_BENEATH, struct.pack("=Qi", its_rights, descriptor), 0)
                os.close(descriptor)
        libc.prctl(_PR_SET_NO_NEW_PRIVS, *map(ctypes.c_long, (1, 0, 0, 0)))
        call(_RESTRICT_SELF, ruleset, 0)
        os.close(ruleset)
