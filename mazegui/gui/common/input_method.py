"""Lets Qt reach the fcitx 5 input method on Linux.

PySide6 carries its own Qt, which has a plugin for IBus and none for fcitx, and cannot load the system's.
fcitx 5 also answers as IBus's portal on the session bus. Without `IBUS_USE_PORTAL`, the plugin gives up
unless IBus itself is installed. fcitx 4 has no such frontend, so it cannot be reached.

`IBUS_ENABLE_SYNC_MODE` is left unset: with it, a later key can overtake the Chinese that was just typed.
"""

import os
import shutil
import sys
from collections.abc import Mapping


def settings_for_fcitx(environment: Mapping[str, str]) -> dict[str, str]:
    """The variables to add. The user's own choices stay first, and Qt takes the first that it has."""
    chosen = environment.get("QT_IM_MODULES") or environment.get("QT_IM_MODULE", "")
    if "fcitx" not in chosen and "fcitx" not in environment.get("XMODIFIERS", ""):
        return {}
    platform = environment.get("QT_QPA_PLATFORM") or "wayland"
    if not chosen and environment.get("WAYLAND_DISPLAY") and platform.startswith("wayland"):
        return {}  # The desktop passes the text on, through Wayland's own text-input protocol.
    if not shutil.which("fcitx5", path=environment.get("PATH")):
        return {}
    return {"QT_IM_MODULES": f"{chosen};ibus".lstrip(";"), "IBUS_USE_PORTAL": "1"}


def reach_fcitx() -> None:
    """Call this before the application is made."""
    if sys.platform == "linux":
        os.environ.update(settings_for_fcitx(os.environ))
