"""The programs that building needs, and how they are called."""

from __future__ import annotations

import json
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from bootstrap import ROOT, SetupError, say

from downloads.versions import PYTHON

WINE_FOLDER = "/usr/lib/wine"  # Debian keeps wine64 and wineserver off the PATH
_DEBIAN_PACKAGES = {
    "makensis": "nsis",
    "objdump": "binutils",
    "strip": "binutils",
    "xz": "xz-utils",
    "Xvfb": "xvfb",
    "xdotool": "xdotool",
    f"{WINE_FOLDER}/wine64": "wine wine64 fonts-wine",
}
_PIP = (sys.executable, "-m", "pip", "--disable-pip-version-check")


def require_all() -> None:
    lacking = sorted({package for name, package in _DEBIAN_PACKAGES.items() if not shutil.which(name)})
    if lacking:
        raise SetupError(f"Programs are missing. Install them with: sudo apt-get install {' '.join(lacking)}")
    if not shutil.which("micromamba"):
        raise SetupError("micromamba is missing. It fetches the interpreters from conda-forge.")


@contextmanager
def stage(name: str) -> Iterator[None]:
    """Say what begins, and afterwards how long it took."""
    say(name)
    began = time.monotonic()
    yield
    say(f"{name} took {time.monotonic() - began:.0f} s")


def run(*command: str | Path, **options: Any) -> str:
    """What the command prints. If it fails, that is in the error."""
    done = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", errors="replace", **options
    )
    if done.returncode != 0:
        words = " ".join(map(str, command))
        raise SetupError(f"{done.stdout}{done.stderr}This ended with status {done.returncode}: {words}")
    return str(done.stdout)


def build_wheel(folder: Path) -> Path:
    run(*_PIP, "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("mazegui-*.whl"))


def version_of(wheel: Path) -> str:
    return wheel.name.split("-")[1]


def make_exe(script: str, exe: Path, **values: str | Path) -> None:
    """Compile one of the NSIS scripts in this folder, with these names defined."""
    defined = (f"-D{name}={value}" for name, value in {"EXE": exe, **values}.items())
    run("makensis", "-V2", "-WX", "-INPUTCHARSET", "UTF8", *defined, Path(__file__).with_name(script))


def fetch_from_conda(prefix: Path, platform: str, *packages: str) -> None:
    channel = ("--override-channels", "--channel", "conda-forge")
    run("micromamba", "create", "-y", "--platform", platform, "-p", prefix, *channel, *packages)
    # micromamba writes the prefix into some files. A download lives elsewhere, and a long one breaks Tk's.
    for package in conda_packages(prefix):
        unpacked = Path(package["extracted_package_dir"])
        for file in json.loads((unpacked / "info" / "paths.json").read_bytes())["paths"]:
            if "prefix_placeholder" in file and (prefix / file["_path"]).exists():
                shutil.copyfile(unpacked / file["_path"], prefix / file["_path"])


def conda_packages(prefix: Path) -> list[dict[str, Any]]:
    return [json.loads(path.read_bytes()) for path in prefix.glob("conda-meta/*.json")]


def install_wheels(site: Path, platforms: Iterable[str], *packages: str | Path) -> None:
    """pip fails if mazegui needs other versions. What it needs and `packages` lacks is an error too."""
    target = [f"--platform={name}" for name in platforms] + [f"--python-version={PYTHON}"]
    run(*_PIP, "install", "--no-compile", "--only-binary=:all:", *target, "--target", site, *packages)
    installed = sorted(each.stem for each in site.glob("*.dist-info"))
    if len(installed) != len(packages):
        raise SetupError(f"versions.py does not name each of these: {', '.join(installed)}")


def libraries_used(binaries: Iterable[Path], folders: Iterable[Path]) -> set[Path]:
    """The libraries in `folders` that the binaries load, directly or not. The rest are the system's."""
    known = {path.name.lower(): path for folder in folders for path in folder.iterdir()}
    used: set[Path] = set()
    unread = list(binaries)
    while unread:
        names = re.findall(r"(?:NEEDED|DLL Name:)\s+(\S+)", run("objdump", "-p", *unread))
        unread = list({known[name.lower()] for name in names if name.lower() in known} - used)
        used.update(unread)
    return used
