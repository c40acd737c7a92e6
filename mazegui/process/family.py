"""Lists a process and all that descend from it."""

import sys
from contextlib import suppress
from pathlib import Path

import psutil

# Most builds of Linux list each thread's children. Elsewhere, every process on the machine must be read.
_LISTS_CHILDREN = sys.platform == "linux" and Path("/proc/thread-self/children").exists()


def family_of(pid: int) -> list[psutil.Process]:
    """The process itself comes first. The list is empty if it has gone."""
    try:
        family = [psutil.Process(pid)]
        if not _LISTS_CHILDREN:
            return family + family[0].children(recursive=True)
    except psutil.Error:
        return []
    for member in family:  # It grows meanwhile.
        for child in _children_of(member.pid):
            with suppress(psutil.Error):
                family.append(psutil.Process(child))
    return family


def _children_of(pid: int) -> set[int]:
    """A process or a thread may end while it is being read."""
    children: set[int] = set()
    with suppress(OSError):
        for thread in Path(f"/proc/{pid}/task").iterdir():
            with suppress(OSError):
                children.update(map(int, (thread / "children").read_bytes().split()))
    return children
