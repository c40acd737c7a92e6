"""Reads virtual environments and conda environments from their files.

Nothing in one is run, since it may have come with a stranger's program.

So a module that an environment gets from an import hook, as some editable installs do, is not found.
"""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from mazegui.process.other_python import program_of
from mazegui.process.pythons.report import Python, parts_of

_MOST_ENTRIES = 2000  # No more of one folder is looked at, so that a huge one does not hold up the search.
_MOST_CHARACTERS = 1 << 16  # The files that are read here hold a few lines.
_VERSION = re.compile(r"(\d+)\.(\d+)(?:\.(\d+))?")


def _lines(file: Path) -> list[str]:
    with suppress(OSError):
        if file.is_file():
            with file.open(encoding="utf-8", errors="replace") as text:
                return text.read(_MOST_CHARACTERS).splitlines()
    return []


def names_in(folder: Path) -> list[str]:
    try:
        return sorted(os.listdir(folder))  # noqa: PTH208 (only the names are wanted)
    except (OSError, ValueError):
        return []


def is_environment(folder: Path) -> bool:
    return os.path.lexists(folder / "pyvenv.cfg") or os.path.lexists(folder / "conda-meta")


def environments_around(folder: Path) -> Iterator[Path]:
    """Those in this folder or in one above it, the nearest first."""
    for place in (folder, *folder.parents):
        inside = [place / name for name in islice(names_in(place), _MOST_ENTRIES)]
        yield from filter(is_environment, [place, *inside])


def conda_environments() -> list[Path]:
    """conda keeps a list of all that it has made."""
    listing = Path(os.path.expanduser("~"), ".conda", "environments.txt")  # noqa: PTH111 (it never raises)
    return [Path(line) for line in _lines(listing) if Path(line).is_absolute()]


def read_environment(folder: Path, modules: Iterable[str]) -> Python | None:
    """None if it has no interpreter, as when it was copied from another computer."""
    program = program_of(folder)
    settings = _settings(folder)
    version = _version(folder, settings)
    if not (program and version):
        return None
    found = {
        name.partition(".")[0]
        for place in _import_path(folder, settings, version)
        for name in names_in(place)
        if "." not in name or name.endswith((".py", ".so", ".pyd"))
    }
    lacks = tuple(module for module in modules if not found.issuperset(parts_of(module)))
    return Python(str(program), version, str(folder), lacks)


def _settings(folder: Path) -> dict[str, str]:
    pairs = [line.partition("=") for line in _lines(folder / "pyvenv.cfg")]
    return {key.strip().lower(): value.strip() for key, _sign, value in pairs}


def _version(folder: Path, settings: dict[str, str]) -> tuple[int, ...] | None:
    """venv writes `version`, and virtualenv and uv `version_info`. conda has a file for each package."""
    packages = [name.removeprefix("python-") for name in names_in(folder / "conda-meta")]
    for text in (settings.get("version", ""), settings.get("version_info", ""), *packages):
        match = _VERSION.match(text[:20])
        if match:
            return tuple(int(number) for number in match.groups() if number)
    return None


def _import_path(folder: Path, settings: dict[str, str], version: tuple[int, ...]) -> list[Path]:
    """The folders that its Python would import from. Some are those of other systems, and do not exist."""
    base = Path(settings.get("home", folder))
    if base.name == "bin":
        base = base.parent
    name = f"python{version[0]}.{version[1]}"
    libraries = ("Lib", f"lib/{name}", f"lib64/{name}")
    standard = [base / "DLLs", *(base / each / part for each in libraries for part in ("", "lib-dynload"))]
    packages = [folder / each / "site-packages" for each in libraries]
    if settings.get("include-system-site-packages", "").lower() == "true":
        packages += [base / each / "site-packages" for each in libraries]
        packages += [
            base / "lib/python3/dist-packages",
            base / "local/lib" / name / "dist-packages",
        ]  # Debian
    return [*standard, *packages, *(added for each in packages for added in _added_folders(each))]


def _added_folders(packages: Path) -> list[Path]:
    """Each line of a `.pth` file may name another folder."""
    files = [packages / name for name in names_in(packages) if name.endswith(".pth")]
    return [packages / line.strip() for file in files for line in _lines(file) if line.strip()]
