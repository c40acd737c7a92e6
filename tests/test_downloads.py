"""What the downloads rely on. `scripts/package.py` tries the downloads themselves."""

import os
import runpy
import sys
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from support import python

from mazegui.process import system

ROOT = Path(__file__).parents[1]
VERSIONS = runpy.run_path(str(ROOT / "scripts" / "downloads" / "versions.py"))


@pytest.mark.parametrize("name", ["LINUX_PACKAGES", "WINDOWS_PACKAGES"])
def test_each_dependency_has_a_version_that_it_allows(name):
    tomllib = pytest.importorskip("tomllib", reason="Python 3.10 has none")
    shipped = dict(pin.lower().split("==") for pin in VERSIONS[name])
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for needed in map(Requirement, project["dependencies"]):
        assert shipped[needed.name.lower()] in needed.specifier


def test_children_of_an_isolated_start_ignore_another_pythons_home(tmp_path):
    (tmp_path / "walk.py").write_text("turn_left()")
    start = f"import sys; sys.path.insert(0, {str(ROOT)!r}); from mazegui.windowed import main; main()"
    env = os.environ | {"PYTHONHOME": str(tmp_path)}
    done = python("-I", "-c", start, "run", "--script", str(tmp_path / "walk.py"), "--json", env=env)
    assert '"turns": 1' in done.stdout


def test_a_window_with_no_console_starts_its_children_with_the_ordinary_python(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "PythonW.exe"))
    assert system.python() == str(tmp_path / "python.exe")


def test_with_no_console_a_failed_start_is_shown_in_a_box():
    start = """
import ctypes, sys, types
from mazegui import cli, windowed
show = lambda owner, text, title, icon: print(title, text)
ctypes.windll = types.SimpleNamespace(user32=types.SimpleNamespace(MessageBoxW=show))
cli.main = lambda: __import__("a_lost_library")
windowed.sys = types.SimpleNamespace(platform="win32", stderr=None)
sys.exit(windowed.main())
"""
    done = python("-c", start)
    assert done.returncode == 1
    assert done.stdout.startswith("mazegui Traceback")
    assert "No module named 'a_lost_library'" in done.stdout
