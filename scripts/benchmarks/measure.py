"""What every benchmark uses."""

import statistics
import time
from collections.abc import Callable
from typing import NamedTuple


class Row(NamedTuple):
    work: str
    ours: str
    baseline: str = ""
    ratio: str = ""
    target: str = ""
    met: bool | None = None  # None if the row only informs


def median_seconds(function: Callable[[], object], times: int = 5) -> float:
    return statistics.median(seconds(function) for _ in range(times))


def seconds(function: Callable[[], object]) -> float:
    began = time.perf_counter()
    function()
    return time.perf_counter() - began


def duration(value: float) -> str:
    if value >= 1:
        return f"{value:.2f} s"
    if value >= 0.1:
        return f"{value * 1000:.0f} ms"
    return f"{value * 1000:.3g} ms"


def within(work: str, ours: float, name: str, baseline: float, most: float) -> Row:
    """Our time may be at most so many times the baseline's."""
    ratio = ours / baseline
    return Row(
        work,
        duration(ours),
        f"{name}: {duration(baseline)}",
        f"{ratio:.2f}x",
        f"at most {most:g}x",
        ratio <= most,
    )


def faster(work: str, ours: float, name: str, baseline: float, least: float) -> Row:
    """Our speed must be at least so many times the baseline's."""
    ratio = baseline / ours
    shown = f"{ratio:.0f}x" if ratio >= 10 else f"{ratio:.2f}x"
    return Row(
        work,
        duration(ours),
        f"{name}: {duration(baseline)}",
        shown,
        f"at least {least:g}x the speed",
        ratio >= least,
    )
