"""Build the downloads into `dist`, and try them: python3 scripts/package.py

It runs on 64-bit Debian, and names the programs that it lacks. docs/downloads.md says what it makes.
"""

from __future__ import annotations

import argparse
import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import bootstrap
from downloads import linux, machines, tools, trial, windows
from downloads.tools import stage


def build_and_try(work: Path) -> list[Path]:
    work.chmod(0o755)  # the trial may run as another user
    with stage("Building for Linux"):
        wheel = tools.build_wheel(work)
        python = linux.build(work / "linux", wheel)
    with stage("Building for Windows"):
        windows.build(work / "windows", wheel, python)
    version = tools.version_of(wheel)

    def make_installer() -> Path:
        with stage("Packing the installer"):
            return windows.make_installer(work / "windows", version, python)

    with ThreadPoolExecutor() as pool, machines.display() as screen:
        # NSIS packs for minutes on one core, so the portable downloads are packed and tried meanwhile.
        installer = pool.submit(make_installer)
        with stage("Packing the portable downloads"):
            archive = linux.make_archive(work / "linux", version)
            portable = windows.make_zip(work / "windows", version)
        with stage(f"Trying {archive.name}"):
            trial.try_portable(machines.Linux(work / "trial" / "linux", screen), archive)
        with stage(f"Trying {portable.name}"):
            trial.try_portable(machines.Wine(work / "trial" / "zip", screen), portable)
        with stage(f"Trying {installer.result().name}"):
            trial.try_installer(machines.Wine(work / "trial" / "installer", screen), installer.result())
    return [portable, installer.result(), archive]


def hand_out(downloads: list[Path]) -> None:
    dist = bootstrap.ROOT / "dist"
    dist.mkdir(exist_ok=True)
    for download in downloads:
        kept = Path(shutil.copy(download, dist))
        print(f"{kept.stat().st_size / 1e6:5.1f} MB  {kept}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition(":")[0] + ".")
    parser.add_argument("--work", type=Path, metavar="FOLDER", help="work in this new folder, and keep it")
    work = parser.parse_args().work
    tools.require_all()
    if work:
        work.mkdir(parents=True)
        hand_out(build_and_try(work.resolve()))
    else:
        with tempfile.TemporaryDirectory(prefix="mazegui-package-") as name:
            hand_out(build_and_try(Path(name)))
    return 0


if __name__ == "__main__":
    bootstrap.exit_with(main)
