"""The portable Windows folder, and the installer."""

from __future__ import annotations

import shutil
from pathlib import Path, PureWindowsPath

from bootstrap import ROOT

from downloads import bundle, licences, tools, versions

_HERE = Path(__file__).parent
_PLUGINS = ("platforms/qwindows.dll",)
_COMMAND_LINE = '@"%~dp0..\\python\\python.exe" -I -m mazegui %*\r\n'
_ICON = "mazegui.ico"
_PRINT_APP_ID = "import mazegui; print(mazegui.WINDOWS_APP_ID)"
_DRAW_ICON = """
import sys
from PIL import ImageQt
from PySide6.QtGui import QGuiApplication, QIcon
app = QGuiApplication(["", "-platform", "offscreen"])
sizes = (256, 64, 48, 32, 24, 16)
largest, *rest = (ImageQt.fromqpixmap(QIcon(sys.argv[1]).pixmap(size, size)) for size in sizes)
largest.save(sys.argv[2], sizes=[(size, size) for size in sizes], append_images=rest)
"""


def _copy_python(prefix: Path, home: Path) -> set[Path]:
    """Put each library beside what loads it, so that Python needs nothing on the PATH."""
    # Windows 10 has the C runtime and ignores this copy, but numpy needs more of it than Wine's has.
    beside = bundle.matching(prefix, ("python*.exe", "python*.dll", "vcruntime140*.dll", "ucrtbase.dll"))
    own = bundle.standard_library(prefix / "Lib") + bundle.files_in(prefix / "DLLs", *beside)
    bundle.copy(own, prefix, home)
    libraries = prefix / "Library" / "bin"
    for users, folder in ((beside, home), (list(prefix.glob("DLLs/*.pyd")), home / "DLLs")):
        used = tools.libraries_used(users, [libraries])
        used = {
            file for file in used if not file.name.startswith("api-ms-") and not (home / file.name).exists()
        }
        bundle.copy(used, libraries, folder)
        own += used
    tcl = bundle.files_in(*bundle.matching(prefix / "Library" / "lib", ("tcl8", "tcl8.6", "tk8.6")))
    bundle.copy(tcl, prefix / "Library" / "lib", home / "Lib")  # where Tcl looks by itself
    return {*own, *tcl}


def _removal(folder: Path) -> str:
    """Commands that delete what was installed and nothing else, since users may save their work there."""
    lines = []
    for path in sorted(folder.rglob("*"), reverse=True):
        name = "$INSTDIR\\" + str(PureWindowsPath(path.relative_to(folder))).replace("$", "$$")
        if "__pycache__" in path.parts:
            continue
        if path.is_file():
            lines.append(f'Delete "{name}"')
        else:
            lines += [f'RMDir /r "{name}\\__pycache__"', f'RMDir "{name}"']
    return "\n".join(lines)


def build(work: Path, wheel: Path, linux_python: Path) -> None:
    """Put the folder `mazegui` together. `linux_python` is of the same version, and has our packages."""
    prefix = work / "conda"
    folder = work / "mazegui"
    version = tools.version_of(wheel)
    home = folder / "python"
    site = home / "Lib" / "site-packages"
    tools.fetch_from_conda(prefix, "win-64", versions.WINDOWS_PYTHON)
    shipped = _copy_python(prefix, home)
    tools.install_wheels(site, ["win_amd64"], wheel, *versions.WINDOWS_PACKAGES)
    bundle.trim(site, site / "PySide6", _PLUGINS)
    bundle.compile_sources(home / "Lib", linux_python)
    licences.gather(folder, prefix, shipped, site)

    icon = work / _ICON
    tools.run(linux_python, "-I", "-c", _DRAW_ICON, ROOT / "resources" / "icons" / "mazegui.svg", icon)
    tools.make_exe("launcher.nsi", folder / "mazegui.exe", ICON=icon, VERSION=version)
    (folder / "bin").mkdir()
    (folder / "bin" / "mazegui.cmd").write_bytes(_COMMAND_LINE.encode())
    shutil.copy(_HERE / "README.txt", folder)


def make_zip(work: Path, version: str) -> Path:
    return Path(shutil.make_archive(str(work / f"mazegui-{version}-windows"), "zip", work, "mazegui"))


def make_installer(work: Path, version: str, linux_python: Path) -> Path:
    folder = work / "mazegui"
    removal = work / "removal.nsh"
    removal.write_text(_removal(folder), encoding="utf-8")
    installer = work / f"mazegui-{version}-windows-setup.exe"
    tools.make_exe(
        "installer.nsi",
        installer,
        APP_ID=tools.run(linux_python, "-I", "-c", _PRINT_APP_ID).strip(),
        FOLDER=folder,
        ICON=work / _ICON,
        REMOVAL=removal,
        VERSION=version,
    )
    return installer
