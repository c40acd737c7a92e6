"""Picks this system's module for processes, as `native`, and tells other facts about the system."""

import os
import sys
from pathlib import Path

if sys.platform == "win32":
    from mazegui.process import windows as native
else:
    from mazegui.process import posix as native

__all__ = ["WINDOWS", "cores", "native", "python"]
WINDOWS = sys.platform == "win32"


def cores() -> int:
    """How many processor cores this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def python() -> str:
    """The interpreter for children. Under `pythonw.exe`, what they start would open a console."""
    own = Path(sys.executable)
    return str(own.with_name("python.exe") if own.name.lower() == "pythonw.exe" else own)
