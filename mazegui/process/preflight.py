"""Finds out whether Qt can start, without starting it.

With a library or the display missing, Qt aborts the process and blames `xcb-cursor` whatever the cause.
"""

from __future__ import annotations

import ctypes
import importlib.util
import os
import re
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path

from mazegui.core.errors import MazeError
from mazegui.i18n import Message

# What Qt's wheels link against but do not carry, and the Debian package of each.
_COMMON = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11.so.6": "libx11-6",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libfreetype.so.6": "libfreetype6",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgthread-2.0.so.0": "libglib2.0-0",
    "libstdc++.so.6": "libstdc++6",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libz.so.1": "zlib1g",
    "libzstd.so.1": "libzstd1",
}
_BY_PLATFORM = {
    "xcb": {
        "libX11-xcb.so.1": "libx11-xcb1",
        "libxcb.so.1": "libxcb1",
        "libxcb-cursor.so.0": "libxcb-cursor0",
        "libxcb-icccm.so.4": "libxcb-icccm4",
        "libxcb-image.so.0": "libxcb-image0",
        "libxcb-keysyms.so.1": "libxcb-keysyms1",
        "libxcb-randr.so.0": "libxcb-randr0",
        "libxcb-render.so.0": "libxcb-render0",
        "libxcb-render-util.so.0": "libxcb-render-util0",
        "libxcb-shape.so.0": "libxcb-shape0",
        "libxcb-shm.so.0": "libxcb-shm0",
        "libxcb-sync.so.1": "libxcb-sync1",
        "libxcb-util.so.1": "libxcb-util1",
        "libxcb-xfixes.so.0": "libxcb-xfixes0",
        "libxcb-xkb.so.1": "libxcb-xkb1",
        "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    },
    "wayland": {
        "libwayland-client.so.0": "libwayland-client0",
        "libwayland-cursor.so.0": "libwayland-cursor0",
    },
    "vnc": {
        "libbrotlidec.so.1": "libbrotli1",
        "libgssapi_krb5.so.2": "libgssapi-krb5-2",
    },
}
_PACKAGES = {name: package for table in (_COMMON, *_BY_PLATFORM.values()) for name, package in table.items()}
_ABSENT = re.compile(r"([^/:]+): (?:cannot open shared object file|file too short|invalid ELF header)")
_CONNECT_SECONDS = 5  # A desktop that takes longer to answer is taken to be absent.
_LINUX = sys.platform == "linux"
CHINESE_FONT_PACKAGE = "fonts-noto-cjk"
_CHINESE_FONTS = b":charset=8ff7 5bae"  # To fontconfig, these are the fonts that can write "maze" in Chinese.


def check(display: bool) -> None:
    """Raise `MazeError`, with the cause and the fix, unless Qt can open a window (or draw offscreen)."""
    qt = _qt_folder()
    platforms = _platforms(display)
    unusable: list[Message] = []
    incomplete: list[Message] = []
    # Qt takes the first platform that works, so one is enough.
    for platform in platforms:
        problem = _unknown_platform(qt, platform) or _display_problem(platform)
        if problem:
            unusable.append(problem)
            continue
        problem = _library_problem(qt, platform)
        if not problem:
            return
        incomplete.append(problem)
    if platforms:
        # A platform that only lacks a library is the easiest to mend.
        raise MazeError(incomplete[0] if incomplete else unusable[0])


def missing_libraries(display: bool) -> list[str]:
    """The fewest system libraries that must be added, whether or not the display answers now."""
    qt = _qt_folder()
    return min((_missing(qt, platform) for platform in _platforms(display)), key=len, default=[])


def apt_packages(libraries: Iterable[str]) -> list[str]:
    """The Debian packages that hold those of the libraries that are known."""
    return sorted({_PACKAGES[name] for name in libraries if name in _PACKAGES})


def has_font(*, chinese: bool = False) -> bool:
    """On Linux, Qt has the fonts that fontconfig lists. Other systems come with all that are needed."""
    if not _LINUX:
        return True
    try:
        fontconfig = ctypes.CDLL("libfontconfig.so.1")
    except OSError:
        return False
    fontconfig.FcNameParse.restype = ctypes.c_void_p
    fontconfig.FcObjectSetCreate.restype = ctypes.c_void_p
    fontconfig.FcFontList.restype = ctypes.POINTER(ctypes.c_int)
    pattern = ctypes.c_void_p(fontconfig.FcNameParse(_CHINESE_FONTS if chinese else b":"))
    no_details = ctypes.c_void_p(fontconfig.FcObjectSetCreate())
    fonts = fontconfig.FcFontList(None, pattern, no_details)
    found = bool(fonts) and fonts[0] > 0  # A font set begins with its size.
    if fonts:
        fontconfig.FcFontSetDestroy(fonts)
    fontconfig.FcObjectSetDestroy(no_details)
    fontconfig.FcPatternDestroy(pattern)
    return found


def has_apt() -> bool:
    # Some other distributions ship an `apt-get` look-alike, with other package names.
    return _LINUX and bool(shutil.which("apt-get") and shutil.which("dpkg"))


def apt_command(packages: Iterable[str]) -> str:
    """What to type. It updates first, because a new machine has no package lists."""
    apt = "apt-get" if sys.platform == "linux" and os.geteuid() == 0 else "sudo apt-get"
    return f"{apt} update && {apt} install {' '.join(packages)}"


def _qt_folder() -> Path:
    spec = importlib.util.find_spec("PySide6")
    if spec is None or spec.origin is None:
        raise MazeError(
            Message(
                "PySide6 is not installed. Install it with: {python} -m pip install PySide6-Essentials",
                python=sys.executable,
            )
        )
    package = Path(spec.origin).parent
    return package if sys.platform == "win32" else package / "Qt"


def _platforms(display: bool) -> list[str]:
    """The platform plugins that Qt will try, in its order. Empty where the system's own always works."""
    if not display:
        return ["offscreen"]
    chosen = os.environ.get("QT_QPA_PLATFORM")
    if chosen:
        names = [entry.partition(":")[0].lower() for entry in chosen.split(";")]
        return ["wayland" if name == "wayland-egl" else name for name in names]
    if not _LINUX:
        return []
    if os.environ.get("WAYLAND_DISPLAY") or os.environ.get("XDG_SESSION_TYPE") == "wayland":
        return ["wayland", "xcb"] if os.environ.get("DISPLAY") else ["wayland"]
    return ["xcb"]


def _plugins(qt: Path) -> dict[str, Path]:
    """The platform plugins by name. Empty if PySide6 uses a Qt that a package manager installed."""
    bundled = qt / "plugins" / "platforms"
    if not bundled.is_dir():
        return {}
    plugin_path = os.environ.get("QT_PLUGIN_PATH", "").split(os.pathsep)
    added = [Path(folder, "platforms") for folder in plugin_path if folder]
    chosen = os.environ.get("QT_QPA_PLATFORM_PLUGIN_PATH")
    if chosen:
        added.append(Path(chosen))
    return {
        file.stem.removeprefix("lib").removeprefix("q").removesuffix("-generic"): file
        for folder in (*added, bundled)
        for file in folder.glob("*")
    }


def _unknown_platform(qt: Path, platform: str) -> Message | None:
    plugins = _plugins(qt)
    if not plugins or platform in plugins:
        return None
    return Message(
        'Qt has no platform "{name}". Set QT_QPA_PLATFORM to one of these, or unset it: {names}',
        name=platform,
        names=", ".join(sorted(plugins)),
    )


def _display_problem(platform: str) -> Message | None:
    if platform == "xcb":
        name = os.environ.get("DISPLAY")
        if not name:
            return Message(
                "There is no display to open the window on: DISPLAY is not set. Start from a desktop or "
                "through ssh -X, or use a command that needs no window, such as: mazegui run"
            )
        if _x_refuses():
            return Message(
                "Cannot connect to the display {name}. Check that DISPLAY names a running X server "
                "and that you are allowed to use it.",
                name=name,
            )
    # With WAYLAND_SOCKET, the compositor has handed over a connection already.
    elif platform == "wayland" and "WAYLAND_SOCKET" not in os.environ:
        name = os.environ.get("WAYLAND_DISPLAY") or "wayland-0"
        if _socket_refuses(Path(os.environ.get("XDG_RUNTIME_DIR", ""), name)):
            return Message(
                "Cannot connect to the Wayland display {name}. Check that WAYLAND_DISPLAY and "
                "XDG_RUNTIME_DIR name a running desktop.",
                name=name,
            )
    return None


def _x_refuses() -> bool:
    """Connects as Qt will, so that a server which is up but denies access counts too."""
    try:
        xcb = ctypes.CDLL("libxcb.so.1")
    except OSError:
        return False  # The library check names it, along with the others.
    xcb.xcb_connect.restype = ctypes.c_void_p
    # This is left open, since a bare X server resets when its last client leaves, and would turn Qt away.
    connection = ctypes.c_void_p(xcb.xcb_connect(None, ctypes.byref(ctypes.c_int())))
    return bool(xcb.xcb_connection_has_error(connection))


def _socket_refuses(path: Path) -> bool:
    if sys.platform == "win32":
        return True
    import socket  # Only Wayland needs it, and it would slow every other start.

    try:
        with socket.socket(socket.AF_UNIX) as connection:
            connection.settimeout(_CONNECT_SECONDS)
            connection.connect(str(path))
    except OSError:
        return True
    return False


def _library_problem(qt: Path, platform: str) -> Message | None:
    errors = _qt_load_errors(qt, platform)
    if not errors:
        return None
    missing = _missing(qt, platform)
    if not missing:
        return Message(
            "Qt cannot be loaded: {error}. Reinstall PySide6, and check that LD_LIBRARY_PATH "
            "does not lead to another Qt.",
            error=errors[0],
        )
    packages = apt_packages(missing)
    if packages and has_apt():
        return Message(
            "Qt needs system libraries that are missing: {libraries}. Install them with: {command}",
            libraries=", ".join(missing),
            command=apt_command(packages),
        )
    return Message(
        "Qt needs system libraries that are missing: {libraries}. "
        "Install them with your system's package manager.",
        libraries=", ".join(missing),
    )


def _qt_load_errors(qt: Path, platform: str) -> list[str]:
    """Qt's own files decide, so the tables cannot fail a build of Qt that needs less."""
    if not _LINUX:
        return []
    files = [qt / "lib" / "libQt6Widgets.so.6", qt / "lib" / "libQt6Svg.so.6", _plugins(qt).get(platform)]
    return _load_errors(str(file) for file in files if file and file.exists())


def _missing(qt: Path, platform: str) -> list[str]:
    """The loader stops at the first library it lacks, so the rest are tried one by one."""
    errors = _qt_load_errors(qt, platform)
    if errors:
        errors += _load_errors([*_COMMON, *_BY_PLATFORM.get(platform, ())])
    matches = map(_ABSENT.search, errors)
    names = {match[1] for match in matches if match}
    # A damaged file of Qt's own is not the system's to supply.
    return sorted(name for name in names if not name.startswith(("libq", "libQt6", "libicu")))


def _load_errors(libraries: Iterable[str]) -> list[str]:
    errors = []
    for library in libraries:
        try:
            ctypes.CDLL(library)
        except OSError as error:
            errors.append(str(error))
    return errors
