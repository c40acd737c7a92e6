"""Makes a checkout ready to run: its virtual environment, and the system packages that Qt needs.

It runs before anything is installed, so it uses only the standard library. It writes only to stderr
and reads only a terminal, because the pipes belong to the program that is about to start.
"""

from __future__ import annotations

import contextlib
import hashlib
import importlib.util
import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NoReturn

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
_STAMP = VENV / "mazegui-setup.json"
_FONT_PACKAGE = "fonts-dejavu-core"

# Runs in the environment, whose PySide6 is the one that counts.
_PROBE = """
import json, sys
from mazegui import i18n
from mazegui.process import preflight

libraries = preflight.missing_libraries(display=sys.argv[1] == "True")
packages = preflight.apt_packages(libraries)
font_problem = ""
speaks_chinese = i18n.best_of(i18n.asked_for()) != i18n.ENGLISH
if speaks_chinese and not preflight.has_font(chinese=True):  # It is large, so others are only told of it.
    font_problem = "No Chinese font is installed, so Qt draws Chinese as empty boxes."
    packages.append(preflight.CHINESE_FONT_PACKAGE)
if not preflight.has_font():
    font_problem = "No font is installed, so Qt cannot draw text."
    packages.append(sys.argv[2])
if not preflight.has_apt():
    packages = []
json.dump([libraries, font_problem, packages, preflight.apt_command(packages)], sys.stdout)
"""


class SetupError(Exception):
    """Set-up cannot go on. The message says why, and what to do."""


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def exit_with(main: Callable[[], int]) -> NoReturn:
    """Run a script's `main`, with no traceback for a failed set-up or for Ctrl+C."""
    try:
        sys.exit(main())
    except (SetupError, OSError) as error:
        say(str(error))
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)


def program(venv: Path, name: str) -> Path:
    return venv / "Scripts" / f"{name}.exe" if sys.platform == "win32" else venv / "bin" / name


def create_venv(venv: Path) -> None:
    """Make an empty environment, in place of any that is there."""
    if not all(importlib.util.find_spec(module) for module in ("venv", "ensurepip")):
        package = f"python{sys.version_info.major}.{sys.version_info.minor}-venv"
        raise SetupError(
            "This Python lacks the venv or ensurepip module, so it cannot make a virtual environment. "
            f"On Debian and Ubuntu, install them with: sudo apt-get install {package}"
        )
    # This process may have been started through the very environment that is about to be cleared.
    python = Path(getattr(sys, "_base_executable", sys.executable)).resolve()
    if not _succeeds(python, "-I", "-m", "venv", "--clear", venv):
        raise SetupError(f"Could not make a virtual environment in {venv}. The cause is above.")


def pip(venv: Path, *args: str | Path) -> None:
    if not _succeeds(program(venv, "python"), "-I", "-m", "pip", "--disable-pip-version-check", "-q", *args):
        raise SetupError("pip failed. The cause is above; it needs the network to fetch packages.")


def ensure_venv(*, dev: bool) -> None:
    """Bring `.venv` up to date. When it already is, this is silent and needs no network."""
    with _one_at_a_time():
        stamp = _read_stamp()
        project = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
        dev = dev or bool(stamp.get("dev"))
        if not _is_sound(stamp):
            say(f"Making a virtual environment in {VENV}")
            create_venv(VENV)
        elif stamp.get("project") == project and stamp.get("dev") == dev:
            return
        say("Installing mazegui and the Python packages it needs. The first time, this takes a minute.")
        pip(VENV, "install", "--editable", f"{ROOT}[dev]" if dev else ROOT)
        # Written last, so that an install which was cut short is tried again.
        stamp = {"root": str(ROOT), "project": project, "dev": dev, "contents": _contents()}
        _STAMP.write_text(json.dumps(stamp), encoding="utf-8")


def ensure_qt(venv: Path, *, display: bool) -> None:
    """Install the libraries and the font that Qt lacks, or say how to. Only a font can be done without."""
    if sys.platform != "linux":
        return
    libraries, font_problem, packages, command = _probe(venv, display)
    if packages and _apt_install(packages):
        libraries, font_problem, packages, command = _probe(venv, display)
    fix = f"Run: {command}" if packages else "Use your system's package manager to install what is missing."
    if libraries:
        raise SetupError(f"Qt needs system libraries that are missing: {', '.join(libraries)}. {fix}")
    if font_problem:
        say(f"{font_problem} {fix}")


def _succeeds(*command: str | Path, env: dict[str, str] | None = None) -> bool:
    return subprocess.run(command, stdin=subprocess.DEVNULL, stdout=sys.stderr, env=env).returncode == 0


def _ask_python(venv: Path, *args: str) -> subprocess.CompletedProcess[str]:
    command = [str(program(venv, "python")), "-I", "-c", *args]
    return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")


@contextlib.contextmanager
def _one_at_a_time() -> Iterator[None]:
    """Both ends of a pipeline may find the environment missing at the same moment."""
    with Path(__file__).open("rb") as file:
        if sys.platform != "win32":
            import fcntl

            # Some network file systems have no locks.
            with contextlib.suppress(OSError):
                fcntl.flock(file, fcntl.LOCK_EX)
        yield


def _read_stamp() -> dict[str, Any]:
    try:
        stamp = json.loads(_STAMP.read_bytes())
    except (OSError, ValueError):
        return {}
    return stamp if isinstance(stamp, dict) else {}


def _contents() -> list[str]:
    """The installed programs and packages, less the names that change when one is upgraded."""
    patterns = ("bin/*", "Scripts/*", "lib/*/site-packages/*", "Lib/site-packages/*")
    paths = (path for pattern in patterns for path in VENV.glob(pattern) if path.exists())
    kept = (path for path in paths if path.suffix != ".dist-info" and path.name != "__pycache__")
    return sorted(path.relative_to(VENV).as_posix() for path in kept)


def _is_sound(stamp: dict[str, Any]) -> bool:
    """Whether `.venv` can be installed into: it is where it was made, whole, and of this Python."""
    if stamp.get("root", str(ROOT)) != str(ROOT):
        return False
    if not all((VENV / name).exists() for name in stamp.get("contents", ())):
        return False
    try:
        answer = _ask_python(VENV, "import pip, sys; print(sys.prefix != sys.base_prefix, sys.version)")
    except OSError:
        return False
    return answer.stdout.strip() == f"True {sys.version}"


def _probe(venv: Path, display: bool) -> tuple[list[str], str, list[str], str]:
    """The missing libraries, what font is lacking, and the apt packages and command that would help."""
    answer = _ask_python(venv, _PROBE, str(display), _FONT_PACKAGE)
    if answer.returncode != 0:
        raise SetupError(f"{answer.stderr}Could not check Qt's libraries. Delete {venv} and try again.")
    libraries, font_problem, packages, command = json.loads(answer.stdout)
    return libraries, font_problem, packages, command


def _apt_install(packages: list[str]) -> bool:
    """Returns whether apt was run."""
    names = " ".join(packages)
    if sys.platform == "linux" and os.geteuid() == 0:
        say(f"Installing system packages that Qt needs, with apt-get: {names}")
        apt = ["apt-get"]
    elif shutil.which("sudo") and _agrees(
        f"Qt needs these system packages: {names}\nInstall them with sudo?"
    ):
        apt = ["sudo", "apt-get"]
    else:
        return False
    env = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    # One dead source fails the update, yet the packages may well come from another.
    _succeeds(*apt, "update", "-qq", env=env)
    _succeeds(*apt, "install", "-qq", "-y", "--no-install-recommends", "--no-remove", *packages, env=env)
    return True


def _agrees(question: str) -> bool:
    if not (os.isatty(0) and os.isatty(2)):
        return False
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")
