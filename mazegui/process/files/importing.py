"""Lets `import` see a module that a guarded program has written. Python's own finder reads the real disk."""

import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import NoReturn

from mazegui.process.files.overlay import WriteLayer
from mazegui.process.files.redirecting import this_thread


class _Loader(SourceFileLoader):
    def get_data(self, path: str) -> bytes:
        with open(path, "rb") as file:
            return file.read()

    def path_stats(self, path: str) -> NoReturn:
        """This turns off the cached bytecode, which is that of the real file."""
        raise OSError


class OverlayFinder:
    """It leaves a module whose file is unchanged to Python's own finder."""

    def __init__(self, overlay: WriteLayer) -> None:
        self._overlay = overlay

    def install(self) -> None:
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)

    def find_spec(
        self, name: str, folders: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if this_thread.in_overlay or not self._overlay.has_changes:
            return None
        for folder in sys.path if folders is None else folders:
            if not isinstance(folder, str):
                continue
            stem = os.path.join(os.path.abspath(folder), name.rpartition(".")[2])
            if self._is_changed(os.path.join(stem, "__init__.py")):
                spec = _spec(name, os.path.join(stem, "__init__.py"))
                spec.submodule_search_locations = [stem]
                return spec
            if self._is_changed(stem + ".py"):
                return _spec(name, stem + ".py")
            real = PathFinder.find_spec(name, [folder])
            if real and real.origin:
                return None
        return None

    def _is_changed(self, file: str) -> bool:
        if not os.path.isfile(file):
            return False
        this_thread.in_overlay = True
        try:
            path = self._overlay.path_of(file)
            return self._overlay.find(path) != path
        finally:
            this_thread.in_overlay = False


def _spec(name: str, file: str) -> ModuleSpec:
    spec = ModuleSpec(name, _Loader(name, file), origin=file)
    spec.has_location = True
    return spec
