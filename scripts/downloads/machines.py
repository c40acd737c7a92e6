"""A user's machine to try a download on: a display, a home folder, and no rights beyond it."""

from __future__ import annotations

import os
import shutil
import signal
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PureWindowsPath
from typing import Any

from bootstrap import SetupError

from downloads import tools

_SECONDS = 180  # that anything may take
STAND_IN = "python/Lib/sitecustomize.py"  # Under Wine, the trial adds this one file.


@contextmanager
def display() -> Iterator[str]:
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        assert server.stdout
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


class Linux:
    launcher, command_line, python, windowed_python = ("mazegui",) * 2 + ("python/bin/python3",) * 2

    def __init__(self, home: Path, screen: str) -> None:
        self.home = home
        home.mkdir(parents=True)
        # Another Python's settings must not matter.
        self.env = {"PYTHONHOME": "/elsewhere", "PYTHONPATH": "/elsewhere"}
        self.env |= {"HOME": str(home), "DISPLAY": screen, "LC_ALL": "C.UTF-8", "PATH": os.defpath}
        self._options: dict[str, Any] = {"cwd": home, "env": self.env}
        if os.geteuid() == 0:  # for whom no folder is read-only
            shutil.chown(home, "nobody")
            self._options |= {"user": "nobody", "group": "nogroup", "extra_groups": []}

    def path(self, path: Path) -> str:
        return str(path)

    def words(self, program: str | Path, *args: str) -> list[str]:
        return [str(program), *args]

    def prepare(self, folder: Path) -> None:
        """Make up for what this machine lacks and a real one has."""

    def run(self, program: str | Path, *args: str) -> str:
        return tools.run(*self.words(program, *args), timeout=_SECONDS, **self._options)

    def _titles(self) -> str:
        search = ["xdotool", "search", "--onlyvisible", "--name", ".", "getwindowname", "%@"]
        return subprocess.run(search, env=self.env, capture_output=True, encoding="utf-8").stdout

    @contextmanager
    def showing(self, title: str, program: str | Path, *args: str) -> Iterator[None]:
        """Start a program, and wait for a window with this in its title. Afterwards it is ended."""
        if title in self._titles():
            raise SetupError(f"A window called {title} is still open.")
        options = {
            **self._options,
            "stdin": subprocess.PIPE,
            "stdout": subprocess.PIPE,
            "stderr": subprocess.PIPE,
        }
        with subprocess.Popen(self.words(program, *args), start_new_session=True, **options) as process:
            try:
                deadline = time.monotonic() + _SECONDS
                while title not in self._titles():
                    if time.monotonic() > deadline:
                        raise SetupError(f"{program} shows no window called {title}, but: {self._titles()}")
                    time.sleep(0.5)
                yield
            finally:
                self.end_all()
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
        while title in self._titles():
            time.sleep(0.2)

    def end_all(self) -> None:
        """End what has left the group of the process that started it."""


class Wine(Linux):
    launcher = "mazegui.exe"
    command_line = "bin/mazegui.cmd"
    python = "python/python.exe"
    windowed_python = "python/pythonw.exe"

    def __init__(self, home: Path, screen: str) -> None:
        super().__init__(home, screen)
        self.env |= {
            "PATH": f"{tools.WINE_FOLDER}:{os.defpath}",
            "WINEDEBUG": "-all",
            # Wine would offer to download two runtimes, and its crash dialog waits for ever.
            "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe,winemenubuilder.exe=;ucrtbase=n,b",
        }
        self.run("wineboot", "--init")
        self.run("winecfg", "-v", "win10")
        self._drive_c = home / ".wine" / "drive_c"
        self.app_data = next(self._drive_c.glob("users/*/AppData"))

    def path(self, path: Path) -> str:
        if path.is_relative_to(self._drive_c):
            return str(PureWindowsPath("C:/", path.relative_to(self._drive_c)))
        return str(PureWindowsPath("Z:", path))

    def words(self, program: str | Path, *args: str) -> list[str]:
        name = self.path(program) if isinstance(program, Path) else program
        return [
            f"{tools.WINE_FOLDER}/wine64",
            *(("cmd", "/c", "call") if name.endswith(".cmd") else ()),
            name,
            *args,
        ]

    def prepare(self, folder: Path) -> None:
        shutil.copy(Path(__file__).with_name("wine_stand_ins.py"), folder / STAND_IN)

    def calls_to_shell(self, program: Path, *args: str) -> list[str]:
        """Run a program, and give Wine's line for each call that it makes to Windows' shell."""
        options = self._options | {"env": self.env | {"WINEDEBUG": "-all,+shell"}}
        words = self.words(program, *args)
        # Wine writes these lines to the error stream.
        return tools.run("sh", "-c", '"$@" 2>&1', "sh", *words, timeout=_SECONDS, **options).splitlines()

    def merge_classes(self) -> None:
        """Windows heeds a user's own file types. Wine heeds only the machine's."""
        self.run("reg", "copy", r"HKCU\Software\Classes", r"HKLM\Software\Classes", "/s", "/f")

    def end_all(self) -> None:
        subprocess.run([f"{tools.WINE_FOLDER}/wineserver", "--kill"], **self._options)
        self.wait_for_all()

    def wait_for_all(self) -> None:
        tools.run(f"{tools.WINE_FOLDER}/wineserver", "--wait", timeout=_SECONDS, **self._options)
