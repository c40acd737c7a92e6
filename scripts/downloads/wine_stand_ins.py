"""Makes up for what Wine 8 lacks, so that mazegui itself needs no code for Wine.

The trial adds this to a download's Python as `sitecustomize`. The tests need it under Wine in the same way.
"""

import sys

TYPE_CHECKING = False  # Importing `typing` would slow the start of every process.
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from types import ModuleType
    from typing import Any


def _turn_off_the_theme() -> None:
    """Qt's Windows theme asks WinRT for the accent colour."""
    from PySide6.QtGui import QGuiApplication

    QGuiApplication.setDesktopSettingsAware(False)


def _add_up_threads(psutil: "ModuleType") -> None:
    """Asked for any process's times, Wine gives those of the one that asks. For threads it is right."""
    ask_wine = psutil.Process.cpu_times

    def cpu_times(process: "Any") -> "Any":
        threads = process.threads()
        user = sum(thread.user_time for thread in threads)
        system = sum(thread.system_time for thread in threads)
        return ask_wine(process)._replace(user=user, system=system)

    psutil.Process.cpu_times = cpu_times


def _psutil_with_right_times() -> "ModuleSpec | None":
    from importlib.machinery import PathFinder

    spec: Any = PathFinder.find_spec("psutil")
    if spec is None:
        return None
    load = spec.loader.exec_module

    def load_and_mend(psutil: "ModuleType") -> None:
        load(psutil)
        _add_up_threads(psutil)

    spec.loader.exec_module = load_and_mend
    return spec  # type: ignore[no-any-return]


class _OnImport:
    """Each stand-in waits until its module is needed, so that no process imports more than it would."""

    def find_spec(self, name: str, path: object, target: object = None) -> "ModuleSpec | None":
        if name == "mazegui.gui":
            _turn_off_the_theme()
        return _psutil_with_right_times() if name == "psutil" else None


sys.meta_path.insert(0, _OnImport())
