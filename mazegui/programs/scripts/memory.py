"""Bounds the memory of the process that runs a script."""

from __future__ import annotations

import sys
from contextlib import suppress

_MOST_BYTES = 1 << 30
_SPARE_BYTES = 1 << 26  # for reporting that the rest has gone

if sys.platform == "win32":

    def bound() -> None:
        """Windows has no such limit for a process to set on itself."""

    def release_spare() -> None:
        """Nothing was held back."""

    def overspent() -> bool:
        return False

else:
    import resource

    # Unlike the address space, this leaves out libraries and what threads merely reserve.
    _KIND = resource.RLIMIT_DATA
    _HARD = resource.getrlimit(_KIND)[1]
    _WITH_SPARE = (_MOST_BYTES + _SPARE_BYTES, _HARD)  # made now, while there is room for it

    def bound() -> None:
        with suppress(ValueError, OSError):  # the limit is lower already
            resource.setrlimit(_KIND, (_MOST_BYTES, _HARD))

    def release_spare() -> None:
        try:  # noqa: SIM105 (`suppress` needs memory)
            resource.setrlimit(_KIND, _WITH_SPARE)
        except (ValueError, OSError):
            pass

    def overspent() -> bool:
        """macOS does not enforce the limit, so there the watchdog asks."""
        return sys.platform == "darwin" and resource.getrusage(resource.RUSAGE_SELF).ru_maxrss > _MOST_BYTES
