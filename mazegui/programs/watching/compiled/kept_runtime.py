"""Keeps what the compiler has made of our run-time support, which is the same for every program."""

import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path


class KeptRuntime:
    def __init__(self, home: Path) -> None:
        """Several processes may share the folder `home`."""
        self._home = home

    def copy_to(self, folder: Path) -> None:
        """The copies get today's date, so that no compiler takes them for older than their sources."""
        if self._home.exists():
            shutil.copytree(self._home, folder, copy_function=shutil.copyfile, dirs_exist_ok=True)

    def keep(self, folder: Path, built: Iterable[Path]) -> None:
        """Keep these files of a build. They get their place only when they are all there."""
        if self._home.exists():
            return
        draft = self._home.with_name(f"draft-{os.getpid()}")
        shutil.rmtree(draft, ignore_errors=True)
        with suppress(OSError):  # Another process has just kept the same, or the next build will.
            for file in built:
                copy = draft / file.relative_to(folder)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, copy)
            draft.rename(self._home)
        shutil.rmtree(draft, ignore_errors=True)
