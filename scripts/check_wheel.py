"""Build a wheel, and check that it works far from the checkout: python3 scripts/check_wheel.py

An editable install finds `resources` beside the package, so only this shows what a wheel leaves out.
"""

import os
import subprocess
import tempfile
from pathlib import Path

import bootstrap

LOCATE = "import mazegui; print(mazegui.__path__[0])"
SHOW_WINDOW = """
import sys
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QLineEdit, QTextBrowser
from mazegui.gui import MainWindow
from mazegui.lessons.checking import check

app = QApplication([])
window = MainWindow()
window.show()
app.processEvents()
if not window.isVisible():
    sys.exit("The window does not show.")
play = window.findChild(QAction, "action_play")
if play is None or play.icon().isNull():
    sys.exit("There is no action_play with an icon.")
# An icon whose file is missing is not null, but draws nothing.
image = play.icon().pixmap(32, 32).toImage()
if len({image.pixel(x, y) for x in range(image.width()) for y in range(image.height())}) < 2:
    sys.exit("The icon of action_play is blank.")
window.findChild(QAction, "action_manual").trigger()
page = window.findChild(QTextBrowser, "manual_page")
if page is None or "Drawing" not in page.toPlainText():
    sys.exit("The manual does not open.")
window.findChild(QAction, "action_course").trigger()
name = window.findChild(QLineEdit, "pupil_name")
if name is None:
    sys.exit("The course does not ask for a name.")
name.setText("Pupil")
name.window().accept()
app.processEvents()
player = window.lessons.player
if player is None or not player.isVisible():
    sys.exit("The course does not open.")
if not check(player.task, "move_forward(); move_forward(); move_forward()").passed:
    sys.exit("The course's first task cannot be passed.")
"""


class CheckFailed(Exception):
    """The installed wheel does not work."""


def install(folder: Path) -> Path:
    """Returns the new environment."""
    venv = folder / "venv"
    wheels = folder / "wheels"
    bootstrap.say("Building a wheel and installing it in a temporary environment")
    bootstrap.create_venv(venv)
    bootstrap.pip(venv, "wheel", "--no-deps", "--wheel-dir", wheels, bootstrap.ROOT)
    bootstrap.pip(venv, "install", "--no-compile", *wheels.glob("*.whl"))
    bootstrap.ensure_qt(venv, display=False)
    return venv


def output(folder: Path, *command: str | Path) -> str:
    """Run with no display, no way back to the checkout, and none of the user's settings."""
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    env |= {
        "QT_QPA_PLATFORM": "offscreen",
        "MAZEGUI_HOME": str(folder),
        "PYTHONUTF8": "1",
        "LANGUAGE": "en",
    }
    try:
        done = subprocess.run(
            command, cwd=folder, env=env, stdout=subprocess.PIPE, encoding="utf-8", timeout=120, check=True
        )
    except subprocess.TimeoutExpired:
        raise CheckFailed("The installed program did not finish.") from None
    except subprocess.CalledProcessError as error:
        raise CheckFailed(f"The installed program exited with status {error.returncode}.") from None
    return done.stdout


def files_in(folder: Path) -> set[str]:
    files = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {file.as_posix() for file in files if "__pycache__" not in file.parts and file.name != ".DS_Store"}


def check(venv: Path, folder: Path) -> None:
    python = bootstrap.program(venv, "python")
    package = Path(output(folder, python, "-c", LOCATE).strip())
    for name in ("resources", "docs"):
        wanted = files_in(bootstrap.ROOT / name)
        if not wanted:
            raise CheckFailed(f"The checkout has no {name}.")
        left_out = wanted - files_in(package / name)
        if left_out:
            raise CheckFailed(f"These {name} are left out: {', '.join(sorted(left_out))}")
    printed = output(folder, bootstrap.program(venv, "mazegui"), "run")
    if printed.splitlines()[-1:] != ["Reached the goal!"]:
        raise CheckFailed(f"`mazegui run` did not end at the goal. It printed:\n{printed}")
    if not output(folder, bootstrap.program(venv, "mazegui-window"), "--version").startswith("mazegui "):
        raise CheckFailed("`mazegui-window` does not give its version.")
    output(folder, python, "-c", SHOW_WINDOW)


def main() -> int:
    with tempfile.TemporaryDirectory(prefix="mazegui-wheel-") as name:
        folder = Path(name)
        try:
            check(install(folder), folder)
        except CheckFailed as error:
            bootstrap.say(f"The wheel check failed. {error}")
            return 1
    bootstrap.say(
        "The wheel works: its resources, `mazegui run`, and the window with its icons, manual and course."
    )
    return 0


if __name__ == "__main__":
    bootstrap.exit_with(main)
