"""The real scripts, venv and pip, on a tiny project that installs with no network.

PATH holds nothing but stand-ins, so the real apt-get and sudo are out of reach.
"""

import importlib.util
import json
import os
import shutil
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The stand-ins are Linux programs")

ROOT = Path(__file__).parent.parent
COPIED = [
    "__init__.py",
    "i18n.py",
    "process/__init__.py",
    "process/preflight.py",
    "core/__init__.py",
    "core/errors.py",
]
PYPROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
BACKEND = """
import shutil
def build_editable(wheel_directory, config_settings=None, metadata_directory=None):
    shutil.copy("wheels/mazegui-1-py3-none-any.whl", wheel_directory)
    return "mazegui-1-py3-none-any.whl"
"""
CLI = """
import json, os, sys

def main():
    try:
        print(json.dumps([os.getcwd(), *sys.argv[1:]]), flush=True)
        if "--echo" in sys.argv:
            print(sys.stdin.read(), end="")
    except KeyboardInterrupt:
        return 42
    return int(os.environ.get("STATUS", 0))

def tool():
    name = os.path.basename(sys.argv[0])
    print(name, *sys.argv[1:], "on", os.environ["QT_QPA_PLATFORM"])
    return name == os.environ.get("FAILING")
"""
APT = """#!/bin/sh
echo "apt-get $*" >> "$LOG"
echo "chatter from apt"
if [ "$1" = install ] && [ -z "$APT_FAILS" ]; then /bin/rm -f "$HIDDEN"/*; fi
"""
SUDO = '#!/bin/sh\nprintf "sudo " >> "$LOG"\nexec "$@"\n'


def write_wheel(folder, name, commands, metadata="", files=()):
    info = f"{name}-1.dist-info"
    with zipfile.ZipFile(folder / f"{name}-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n{metadata}")
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr(f"{info}/entry_points.txt", "\n".join(["[console_scripts]", *commands]))
        wheel.writestr(f"{info}/RECORD", "")
        for path, text in files:
            wheel.writestr(path, text)


def write_project(root):
    shutil.copytree(ROOT / "scripts", root / "scripts")
    for package in ("core", "process"):
        (root / "mazegui" / package).mkdir(parents=True)
    for name in COPIED:
        shutil.copy(ROOT / "mazegui" / name, root / "mazegui" / name)
    (root / "mazegui" / "cli.py").write_text(CLI)
    (root / "PySide6").symlink_to(Path(importlib.util.find_spec("PySide6").origin).parent)
    (root / "pyproject.toml").write_text(PYPROJECT)
    (root / "backend.py").write_text(BACKEND)
    wheels = root / "wheels"
    wheels.mkdir()
    extra = "Provides-Extra: dev\nRequires-Dist: tools; extra == 'dev'\n"
    write_wheel(wheels, "mazegui", ["mazegui = mazegui.cli:main"], extra, [("root.pth", "../../../..")])
    tools = ["ruff", "mypy", "lint-imports", "pytest"]
    write_wheel(wheels, "tools", [f"{name} = mazegui.cli:tool" for name in tools])
    return root


class Machine:
    """A checkout, and the system around it."""

    def __init__(self, root, folder):
        self.root, self.folder = root, folder
        self.bin, self.hidden, self.log = folder / "bin", folder / "hidden", folder / "log"
        self.bin.mkdir()
        self.hidden.mkdir()
        self.log.touch()
        for name, text in {"apt-get": APT, "sudo": SUDO, "dpkg": ""}.items():
            (self.bin / name).write_text(text)
            (self.bin / name).chmod(0o755)
        self.customise("os.geteuid = lambda: 0")

    def customise(self, code):
        """Have a line run as each script starts."""
        (self.bin / "sitecustomize.py").write_text(f"import os, sys\n{code}\n")

    def hide(self, *libraries):
        """An empty file ahead of a library keeps it from loading, until the stand-in for apt removes it."""
        for name in libraries:
            (self.hidden / name).touch()

    def start(self, script, *args, stdin=subprocess.PIPE, stderr=subprocess.PIPE, **variables):
        env = {
            "PATH": str(self.bin),
            "PYTHONPATH": str(self.bin),
            "LD_LIBRARY_PATH": os.pathsep.join(
                filter(None, [str(self.hidden), os.getenv("LD_LIBRARY_PATH")])
            ),
            "PIP_CONFIG_FILE": os.devnull,
            "PIP_NO_INDEX": "1",
            "PIP_NO_CACHE_DIR": "1",
            "PIP_FIND_LINKS": (self.root / "wheels").as_uri(),
            "HOME": str(self.folder),
            "HIDDEN": str(self.hidden),
            "LOG": str(self.log),
            **variables,
        }
        command = [sys.executable, self.root / "scripts" / script, *args]
        return subprocess.Popen(
            command, cwd=self.folder, env=env, stdin=stdin, stdout=subprocess.PIPE, stderr=stderr, text=True
        )

    def run(self, script, *args, **options):
        with self.start(script, *args, **options) as child:
            out, err = child.communicate(timeout=300)
        return subprocess.CompletedProcess(args, child.returncode, out, err)

    def apt_calls(self):
        return [line.split() for line in self.log.read_text().splitlines()]


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """Set up once and shared, because making an environment takes seconds."""
    folder = tmp_path_factory.mktemp("setup")
    root = write_project(folder / "my checkout")
    done = Machine(root, folder).run("run.py", "--version")
    assert done.returncode == 0, done.stderr
    return root


@pytest.fixture
def machine(checkout, tmp_path):
    return Machine(checkout, tmp_path)


def test_run_passes_on_the_arguments_folder_and_status_and_adds_nothing(machine):
    done = machine.run("run.py", "run", "my file.maze", STATUS="7")
    assert json.loads(done.stdout) == [str(machine.folder), "run", "my file.maze"]
    assert (done.returncode, done.stderr) == (7, "")


def test_ctrl_c_is_left_to_the_program(machine):
    # A test run in the background inherits an ignored SIGINT.
    machine.customise("import signal; signal.signal(signal.SIGINT, signal.default_int_handler)")
    with machine.start("run.py", "run", "--echo") as child:
        child.stdout.readline()
        child.send_signal(signal.SIGINT)
        assert child.communicate(timeout=60) == ("", "")
    assert child.returncode == 42


def test_a_changed_project_is_installed_again_without_touching_the_pipes(machine):
    (machine.root / "pyproject.toml").write_text(PYPROJECT + "# changed\n")
    with machine.start("run.py", "run", "--echo") as child:
        out, err = child.communicate("piped in", timeout=300)
    assert out.splitlines()[1:] == ["piped in"]
    assert "Installing" in err and "Making" not in err


def test_a_failed_install_is_reported_and_tried_again(machine):
    (machine.root / "pyproject.toml").write_text("[broken")
    done = machine.run("run.py", "run")
    (machine.root / "pyproject.toml").write_text(PYPROJECT + "# mended\n")
    assert (done.returncode, done.stdout) == (2, "") and "pip failed" in done.stderr
    assert machine.run("run.py", "run").returncode == 0


def test_a_moved_checkout_is_set_up_once_by_two_commands_at_a_time(checkout, tmp_path):
    machine = Machine(shutil.copytree(checkout, tmp_path / "moved", symlinks=True), tmp_path)
    with machine.start("run.py", "run") as first:
        second = machine.run("run.py", "run")
        err = first.communicate(timeout=300)[1]
    assert (first.returncode, second.returncode) == (0, 0)
    assert (err + second.stderr).count("Making a virtual environment") == 1


@pytest.mark.parametrize(
    "change", ["sys.version += ' rebuilt'", "os.rename(os.environ['PROGRAM'], os.environ['PROGRAM'] + '~')"]
)
def test_another_python_or_a_lost_file_calls_for_a_new_environment(machine, change):
    # With ensurepip hidden the script stops at that point, which spares the shared environment.
    machine.customise(f"sys.modules['ensurepip'] = None; {change}")
    program = machine.root / ".venv" / "bin" / "mazegui"
    done = machine.run("run.py", "run", PROGRAM=str(program))
    if not program.exists():
        program.with_name("mazegui~").rename(program)
    assert "Making a virtual environment" in done.stderr
    assert done.returncode == 2 and "ensurepip" in done.stderr and "-venv" in done.stderr


@pytest.mark.parametrize("script", ["run.py", "test.py"])
def test_an_old_python_is_told_so(machine, script):
    machine.customise("sys.version_info = (3, 9, 0)")
    done = machine.run(script)
    assert done.returncode != 0 and done.stderr.startswith("mazegui needs Python 3.10 or newer")


@pytest.mark.parametrize("args", [["run"], ["info", "render"], ["--version"], ["render", "--help"]])
def test_commands_without_qt_install_nothing(machine, args):
    machine.hide("libEGL.so.1")
    assert machine.run("run.py", *args).returncode == 0
    assert machine.apt_calls() == []


def test_root_installs_only_what_render_lacks_and_says_so_first(machine):
    machine.hide("libEGL.so.1", "libxcb-cursor.so.0")
    done = machine.run("run.py", "render")
    update, install = machine.apt_calls()
    assert update[:2] == ["apt-get", "update"]
    assert [word for word in install if word.startswith("lib")] == ["libegl1"]
    assert done.stderr.index("libegl1") < done.stderr.index("chatter from apt")
    assert json.loads(done.stdout)[1:] == ["render"]


def test_the_window_needs_the_display_libraries_too(machine):
    machine.hide("libEGL.so.1", "libxcb-cursor.so.0")
    machine.run("run.py", "my.maze")
    assert {"libegl1", "libxcb-cursor0"} <= set(machine.apt_calls()[-1])


def test_a_missing_font_is_installed_but_stops_nothing(machine):
    config = machine.folder / "fonts.conf"
    config.write_text(f"<fontconfig><dir>{machine.hidden}</dir></fontconfig>")
    done = machine.run("run.py", "render", FONTCONFIG_FILE=str(config))
    assert machine.apt_calls()[-1][-1] == "fonts-dejavu-core"
    assert done.returncode == 0 and "No font is installed" in done.stderr


def test_a_chinese_font_is_installed_for_those_who_read_chinese(machine):
    config = machine.folder / "fonts.conf"
    config.write_text("<fontconfig></fontconfig>")
    machine.run("run.py", "render", FONTCONFIG_FILE=str(config), LANGUAGE="zh_TW")
    assert "fonts-noto-cjk" in machine.apt_calls()[-1]


def test_when_apt_fails_the_command_is_printed(machine):
    machine.hide("libEGL.so.1")
    done = machine.run("run.py", "render", APT_FAILS="1")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.endswith("apt-get install libegl1\n")


def test_without_apt_the_libraries_are_named(machine):
    (machine.bin / "apt-get").unlink()
    machine.hide("libEGL.so.1")
    done = machine.run("run.py", "render")
    assert done.returncode == 2 and "libEGL.so.1" in done.stderr and "apt" not in done.stderr


def test_sudo_is_not_used_with_nobody_to_ask(machine):
    machine.customise("os.geteuid = lambda: 1000")
    machine.hide("libEGL.so.1")
    assert "apt-get install libegl1" in machine.run("run.py", "render").stderr
    assert machine.apt_calls() == []


@pytest.mark.parametrize(("answer", "status", "calls"), [(b"y\n", 0, 2), (b"\n", 2, 0)])
def test_sudo_is_used_only_after_a_yes(machine, answer, status, calls):
    machine.customise("os.geteuid = lambda: 1000")
    machine.hide("libEGL.so.1")
    keyboard, terminal = os.openpty()
    try:
        os.write(keyboard, answer)
        assert machine.run("run.py", "render", stdin=terminal, stderr=terminal).returncode == status
    finally:
        os.close(keyboard)
        os.close(terminal)
    assert [call[:2] for call in machine.apt_calls()] == [["sudo", "apt-get"]] * calls


@pytest.mark.parametrize(("failing", "status"), [("", 0), ("ruff", 1), ("pytest", 1)])
def test_every_check_runs_offscreen_even_after_one_fails(machine, failing, status):
    done = machine.run("test.py", "-k", "name", FAILING=failing)
    pytest_call = "pytest -n auto --dist worksteal -k name"
    checks = [pytest_call, "ruff check", "ruff format --check", "mypy", "lint-imports"]
    assert done.stdout.splitlines() == [f"{check} on offscreen" for check in checks]
    assert done.returncode == status
