"""The portable Linux archive."""

from __future__ import annotations

import shutil
from pathlib import Path

from downloads import bundle, licences, tools, versions

_PLATFORMS = [f"manylinux_2_{glibc}_x86_64" for glibc in range(34, 4, -1)] + ["manylinux2014_x86_64"]
_PLUGINS = (
    "platforms/libqxcb.so", "platforms/libqwayland.so", "platformthemes/libqxdgdesktopportal.so",
    "platforminputcontexts/libcompose*", "platforminputcontexts/libibus*", "printsupport/*",
    "wayland-decoration-client/*", "wayland-shell-integration/libxdg-shell.so",
)  # fmt: skip
# Qt needs these for X11, and many desktops lack them.
_XCB_PACKAGES = ("xcb-util-cursor", "xcb-util-keysyms", "xcb-util-wm")
_XCB = ("cursor.so.0", "icccm.so.4", "image.so.0", "keysyms.so.1", "render-util.so.0", "util.so.1")
_LAUNCHER = """#!/bin/sh
exec "$(dirname "$(readlink -f "$0")")/python/bin/python3" -I -m mazegui "$@"
"""


def build(work: Path, wheel: Path) -> Path:
    """Put the folder `mazegui` together, and return the Python in it."""
    prefix = work / "conda"
    folder = work / "mazegui"
    home = folder / "python"
    library = Path("lib", f"python{versions.PYTHON}")
    tools.fetch_from_conda(prefix, "linux-64", versions.LINUX_PYTHON, *_XCB_PACKAGES)
    binaries = [prefix / "bin" / "python3", *(prefix / library / "lib-dynload").iterdir()]
    binaries += tools.libraries_used(binaries, [prefix / "lib"])
    data = bundle.files_in(*bundle.matching(prefix, ("lib/tcl8", "lib/tcl8.6", "lib/tk8.6")))
    data += bundle.standard_library(prefix / library)
    shipped = {*binaries, *(file for file in data if file.suffix != ".a")}
    bundle.copy(shipped, prefix, home)
    python = home / "bin" / "python3"
    tools.run("strip", "--strip-unneeded", *(home / file.relative_to(prefix) for file in binaries))

    site = home / library / "site-packages"
    qt = site / "PySide6" / "Qt"
    tools.install_wheels(site, _PLATFORMS, wheel, *versions.LINUX_PACKAGES)
    bundle.trim(site, qt, _PLUGINS)
    xcb = [prefix / "lib" / f"libxcb-{name}" for name in _XCB]
    bundle.copy(xcb, prefix, qt)
    bundle.compile_sources(home / library, python)
    licences.gather(folder, prefix, [*shipped, *xcb], site)

    (folder / "mazegui").write_text(_LAUNCHER, encoding="utf-8")
    (folder / "mazegui").chmod(0o755)
    shutil.copy(Path(__file__).with_name("README.txt"), folder)
    return python


def make_archive(work: Path, version: str) -> Path:
    archive = work / f"mazegui-{version}-linux.tar.xz"
    anyone = ("--owner=0", "--group=0", "--mode=a+rX")
    tools.run("tar", "--create", "-I", "xz -T0", *anyone, "--file", archive, "-C", work, "mazegui")
    return archive
