"""What both systems' folders have in common: a Python, mazegui in it, and no more than they need."""

from __future__ import annotations

import re
import shutil
from collections.abc import Iterable
from pathlib import Path

from bootstrap import ROOT

from downloads import tools

_NOT_NEEDED_TO_RUN = (
    "bin", "share", "*.dist-info/direct_url.json", "**/*.pyi", "**/*.lib", "**/*.a",
    "numpy/**/tests", "numpy/_core/include",
)  # fmt: skip
# Pictures from files are read by Pillow. Qt reads only its own icons and what is on the clipboard.
_QT_PLUGINS = ("iconengines/*", "imageformats/*qsvg.*", "imageformats/*qjpeg.*", "platforms/*qoffscreen.*")


def files_in(*paths: Path) -> list[Path]:
    """These files, and those anywhere in these folders."""
    found = (each for path in paths for each in (path, *path.rglob("*")))
    return sorted(each for each in found if each.is_file() and "__pycache__" not in each.parts)


def standard_library(folder: Path) -> list[Path]:
    """All of it, without the packages that conda adds. `ensurepip` is still there for whoever wants pip."""
    return files_in(*(each for each in folder.iterdir() if each.name != "site-packages"))


def copy(files: Iterable[Path], source: Path, target: Path) -> None:
    """A link becomes a file."""
    for file in files:
        place = target / file.relative_to(source)
        place.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(file, place)


def matching(folder: Path, patterns: Iterable[str]) -> list[Path]:
    """A pattern that finds nothing means that a new version is laid out differently."""
    found = {pattern: list(folder.glob(pattern)) for pattern in patterns}
    lost = [pattern for pattern, paths in found.items() if not paths]
    if lost:
        raise FileNotFoundError(f"{folder} has nothing like {', '.join(lost)}")
    return [path for paths in found.values() for path in paths]


def _remove(paths: Iterable[Path]) -> None:
    for path in list(paths):
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def qt_modules() -> set[str]:
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "mazegui").rglob("*.py"))
    return set(re.findall(r"PySide6\.(Qt\w+)", source))


def trim(site: Path, qt: Path, plugins: Iterable[str]) -> None:
    """Keep the Qt modules that mazegui imports, these plugins besides the usual, and what those load."""
    for pattern in _NOT_NEEDED_TO_RUN:
        _remove(site.glob(pattern))
    pyside = site / "PySide6"
    languages = [f"qtbase_{each.stem}.qm" for each in (ROOT / "resources" / "translations").glob("*.po")]
    binaries = matching(pyside, (f"{module}.*" for module in qt_modules()))
    binaries += matching(qt / "plugins", (*_QT_PLUGINS, *plugins))
    kept = {
        *binaries,
        *tools.libraries_used(binaries, [pyside, *qt.glob("lib")]),
        *matching(qt / "translations", languages),
        *files_in(*pyside.glob("*.py"), pyside / "support"),
    }
    _remove(set(files_in(pyside)) - kept)
    for folder in sorted(pyside.rglob("*"), reverse=True):
        if folder.is_dir() and not any(folder.iterdir()):
            folder.rmdir()


def compile_sources(library: Path, python: Path) -> None:
    """A read-only folder cannot keep what Python compiles, so the bytecode comes with it.

    Python checks it against a hash of the source, so that a file which the user replaces takes effect.
    The usual check, by the source's time, would fail for every file once a zip has been unpacked.
    """
    how = ("-q", "-f", "-j0", "--invalidation-mode=checked-hash", "-x", "/tests?/")
    tools.run(python, "-I", "-B", "-m", "compileall", *how, "-s", library, library)
