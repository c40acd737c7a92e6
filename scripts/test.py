"""Run every check, after setting up whatever they lack: python3 scripts/test.py [PYTEST ARGS]"""

import sys

# Before any other import, and in syntax that an old Python can read.
if sys.version_info < (3, 10):  # noqa: UP036
    sys.exit("mazegui needs Python 3.10 or newer, but this is Python " + sys.version.split()[0] + ".")

import math
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor

import bootstrap

LINTERS = ["ruff check", "ruff format --check", "mypy", "lint-imports"]
# Stealing keeps a file's tests together, so its fixtures are seldom made twice.
PYTEST = "pytest -n auto --dist worksteal"
# A worker spends about a third of its time waiting for timers, time limits and the disk.
WORKERS_A_CORE = 1.5


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def environment() -> dict[str, str]:
    # The tests start hundreds of processes. Each would compile mazegui again, and start idle numpy threads.
    variables = {**os.environ, "QT_QPA_PLATFORM": "offscreen", "OPENBLAS_NUM_THREADS": "1"}
    variables.pop("PYTHONDONTWRITEBYTECODE", None)
    variables.setdefault("PYTEST_XDIST_AUTO_NUM_WORKERS", str(math.ceil(WORKERS_A_CORE * cores())))
    return variables


def run(check: str, *args: str, capture: bool) -> subprocess.CompletedProcess[bytes]:
    tool, *options = check.split()
    return subprocess.run(
        [str(bootstrap.program(bootstrap.VENV, tool)), *options, *args],
        cwd=bootstrap.ROOT,
        env=environment(),
        stdout=subprocess.PIPE if capture else None,
        stderr=subprocess.STDOUT if capture else None,
    )


def failing_checks(pytest_args: list[str]) -> list[str]:
    """The linters run one after another beside pytest, and what they say is shown when it has ended."""
    thread = ThreadPoolExecutor(max_workers=1)
    try:
        linters = {linter: thread.submit(run, linter, capture=True) for linter in LINTERS}
        bootstrap.say("== " + PYTEST)
        results = {"pytest": run(PYTEST, *pytest_args, capture=False)}
        for linter, future in linters.items():
            bootstrap.say("== " + linter)
            results[linter] = future.result()
            sys.stdout.buffer.write(results[linter].stdout)
            sys.stdout.buffer.flush()
    finally:
        thread.shutdown(cancel_futures=True)  # After Ctrl+C, no further linter begins.
    return [check for check, result in results.items() if result.returncode != 0]


def main() -> int:
    bootstrap.ensure_venv(dev=True)
    failed = []
    try:
        bootstrap.ensure_qt(bootstrap.VENV, display=False)
    except bootstrap.SetupError as error:
        # The linters need no Qt, so they are still worth running.
        bootstrap.say(str(error))
        failed.append("Qt's system libraries")
    failed += failing_checks(sys.argv[1:])
    bootstrap.say("Failed: " + ", ".join(failed) if failed else "All checks passed.")
    return 1 if failed else 0


if __name__ == "__main__":
    bootstrap.exit_with(main)
