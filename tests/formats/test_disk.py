"""A save that fails leaves the old file whole, and says why."""

import errno
import os
import stat
import tempfile
from pathlib import Path

import pytest
from support import maze_from, not_on_windows, only_on_windows, python

import mazegui
from mazegui.core.errors import MazeError
from mazegui.formats import disk

OLD, NEW = maze_from("S.G"), maze_from("G#S")
HELD_OPEN = "it is open in another program, such as Excel. Close it there, and try again"

# Root ignores permissions, so the child gives up its rights, after importing what it needs.
SAVE = """
import os, sys
import mazegui, mazegui.formats.native, mazegui.formats.writing
from mazegui.core.errors import MazeError
from mazegui.core.maze import Maze
{obstacle}
if sys.platform != "win32" and os.geteuid() == 0:
    os.setuid(65534)
try:
    mazegui.save(Maze.blank(200, 200), "old.maze")
except MazeError as error:
    print(error)
"""


@pytest.fixture
def old(tmp_path):
    mazegui.save(OLD, tmp_path / "old.maze")
    return tmp_path / "old.maze"


OBSTACLES = [
    pytest.param(
        "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))",
        "File too large",
        marks=not_on_windows("Windows has no limit on the size of a process's files"),
        id="size limit",
    ),
    pytest.param(
        "os.chmod('.', 0o555)",
        "permission is denied",
        marks=not_on_windows("Windows ignores that a folder is read-only"),
        id="read-only folder",
    ),
    pytest.param("os.chmod('old.maze', 0o444)", "permission is denied", id="read-only file"),
    pytest.param("held = open('old.maze')", HELD_OPEN, marks=only_on_windows, id="held open"),
]


@pytest.mark.parametrize(("obstacle", "cause"), OBSTACLES)
def test_a_failed_save_keeps_the_old_file(obstacle, cause):
    # Not tmp_path: another user cannot enter the folders above that.
    with tempfile.TemporaryDirectory() as folder:
        old = Path(folder, "old.maze")
        mazegui.save(OLD, old)
        old.chmod(0o666)
        old.parent.chmod(0o777)
        done = python("-B", "-c", SAVE.format(obstacle=obstacle), cwd=folder)
        assert (done.stdout, done.stderr) == (f"old.maze cannot be written: {cause}.\n", "")
        assert list(old.parent.iterdir()) == [old]
        assert mazegui.load(old) == OLD


def test_a_disk_that_fills_up_part_way_keeps_the_old_file(old):
    def chunks():
        yield bytes(1 << 16)
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with pytest.raises(MazeError, match="cannot be written: the disk is full"):
        disk.write_chunks(old, chunks())
    assert list(old.parent.iterdir()) == [old] and mazegui.load(old) == OLD


KILLED_SAVE = """
import os
from mazegui.formats import disk
def chunks():
    yield b"half"
    os._exit(1)
disk.write_chunks("old.maze", chunks())
"""


def test_the_next_save_in_the_folder_clears_up_after_a_killed_one(old):
    python("-B", "-c", KILLED_SAVE, cwd=old.parent)
    assert len(list(old.parent.iterdir())) == 2
    mazegui.save(NEW, old.with_name("other.maze"))
    assert {path.name for path in old.parent.iterdir()} == {"old.maze", "other.maze"}
    assert mazegui.load(old) == OLD


def test_a_save_that_is_under_way_is_left_alone(old):
    def chunks():
        yield b"first "
        python("-B", "-c", "import mazegui; mazegui.save(mazegui.load('old.maze'), 'b.maze')", cwd=old.parent)
        yield b"second"

    disk.write_chunks(old, chunks())
    assert old.read_bytes() == b"first second" and old.with_name("b.maze").exists()


@pytest.mark.parametrize(
    "name", [".mazegui-0123456789ab.tmp", ".mazegui-00000000-999999999-0123456789ab.tmp"]
)
def test_a_draft_of_unknown_origin_goes_only_once_it_is_old(old, name):
    draft = old.with_name(name)
    own_file = old.with_name(".mazegui-notes.tmp")
    draft.touch()
    own_file.touch()
    mazegui.save(NEW, old)
    assert draft.exists()
    for path in (draft, own_file):
        os.utime(path, (10**9, 10**9))
    mazegui.save(NEW, old)
    assert set(old.parent.iterdir()) == {old, own_file}


@only_on_windows
def test_a_file_that_is_held_open_is_found_before_the_work(old):
    with old.open(), pytest.raises(MazeError, match=HELD_OPEN):
        disk.check_writable(old)
    disk.check_writable(old)


@not_on_windows("Windows has no such permissions, and makes links only with a privilege")
def test_saving_keeps_links_and_permissions(old):
    link = old.with_name("link.maze")
    link.symlink_to(old)
    old.chmod(0o640)
    mazegui.save(NEW, link)
    assert link.is_symlink() and mazegui.load(old) == NEW
    assert stat.S_IMODE(old.stat().st_mode) == 0o640
    assert set(old.parent.iterdir()) == {old, link}


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("no/a.maze", "no such file"),
        ("", "a folder"),
        ("\0", "null"),
        pytest.param("why?.maze", "a name cannot hold", marks=only_on_windows),
    ],
)
def test_an_unusable_path_is_explained(name, cause, tmp_path):
    with pytest.raises(MazeError, match=f"cannot be read: .*{cause}"):
        mazegui.load(tmp_path / name)
    with pytest.raises(MazeError, match=f"cannot be written: .*{cause}"):
        mazegui.save(NEW, tmp_path / name)


def test_load_save_and_run_import_no_qt(old):
    code = (
        "import sys, mazegui; maze = mazegui.load(sys.argv[1]); mazegui.save(maze, sys.argv[1]);"
        "print(mazegui.run(maze, 'backtrack').outcome,"
        "[name for name in sys.modules if name.startswith(('PySide', 'shiboken', 'mazegui.gui'))])"
    )
    assert python("-c", code, old).stdout == "reached []\n"
