"""Nothing replaces unsaved work, or stops long work, without asking."""

import os

import pytest
from driver import ENDLESS
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QApplication, QMessageBox
from support import maze_from

import mazegui
from mazegui.core.editing import edits
from mazegui.gui.common import background
from mazegui.gui.scripting.encoding import encode_like

BIG5 = "# 向左轉，然後繼續前進，直到走出迷宮\r\nturn_left()\r\n".encode("big5")


def generate(user):
    user.do("generate")
    user.dialog().accept()


def open_script(user, data):
    user.will_pick(path := user.folder / "mine.py")
    path.write_bytes(data)
    user.do("open_script")
    return path


def append(user, text):
    user.find("editor").moveCursor(QTextCursor.MoveOperation.End)
    user.find("editor").insertPlainText(text)


@pytest.mark.parametrize("work", ["drawn", "pasted", "generated and drawn on"])
def test_generate_asks_about_an_untitled_maze(user, work):
    if work == "pasted":
        QApplication.clipboard().setText("#####\n#S.G#\n#####\n")
        user.do("paste")
    else:
        if work != "drawn":
            generate(user)
        user.click(2, 2)
    before = user.maze
    generate(user)
    assert "Save the changes" in user.answer("Cancel") and user.maze == before


def test_generate_does_not_ask_about_an_untouched_generated_maze(user):
    generate(user)
    user.do("generate")
    user.find("seed").setValue(2)
    before = user.maze
    user.dialog().accept()
    assert user.maze != before and not user.dialog()


def test_work_that_a_program_replaces_with_open_file_can_be_recovered_after_quitting(launch):
    user = launch()
    user.click(2, 2)
    drawn = user.maze
    user.open(maze_from("S.G"))
    assert user.window.close()
    again = launch()
    again.do("recover")
    again.answer("Recover")
    assert again.maze == drawn


@pytest.mark.parametrize("kind", ["maze", "script"])
def test_a_deleted_file_is_journalled_and_quitting_offers_to_save_it(user, home, kind):
    path = user.open(user.maze) if kind == "maze" else open_script(user, b"turn_left()\n")
    content = path.read_bytes()
    path.unlink()
    assert not user.window.close()
    user.wait(lambda: list(home.glob(f"recovery/*.{kind}")))
    assert path.name in user.answer("Save")
    user.wait(lambda: not user.window.isVisible())
    assert path.read_bytes() == content and not list(home.glob("recovery/*"))


@pytest.mark.parametrize("command", ["save_as", "export_csv", "export_picture"])
def test_a_cancelled_save_or_export_leaves_the_folder_as_it_was(user, monkeypatch, command):
    """Cancel comes at the last moment, when the child process has done all its work."""
    user.open(edits.starter(1100, 1100))
    (folder := user.folder / "out").mkdir()
    user.will_pick(folder / "a")
    start = background.Job.start

    def start_and_cancel(job, function, *args):
        if "losses" not in repr(function):
            job._done = lambda _result: job._failed(background.Cancelled())
        start(job, function, *args)

    monkeypatch.setattr(background.Job, "start", start_and_cancel)
    user.do(command)
    if command == "export_picture":
        user.press("Save…")
    if user.dialog(QMessageBox):
        user.answer("Go on")
    assert not list(folder.iterdir()) and not user.dialog()


@pytest.fixture
def comparing(user):
    """A comparison that is still running when the test ends."""
    user.do("new_script")
    user.find("editor").setPlainText(ENDLESS)
    user.do("compare")
    user.press("Run all")
    comparison = user.dialog().comparison
    yield comparison
    comparison.cancel()
    comparison.join()


@pytest.mark.parametrize("way", ["Esc", "close", "quit"])
def test_a_running_comparison_is_stopped_only_after_asking(user, comparing, way):
    window = user.dialog()
    leave = {
        "Esc": lambda: user.qtbot.keyClick(window, Qt.Key.Key_Escape),
        "close": window.close,
        "quit": user.window.close,
    }[way]
    leave()
    assert "still running" in user.answer("Cancel") and comparing.running and window.isVisible()
    leave()
    user.answer("Stop it")
    if way == "quit":
        user.discard()  # This is the question about the script.
    user.wait(lambda: not comparing.running)
    assert comparing.cancelled and not window.isVisible()


def test_a_comparison_goes_on_through_a_change_of_language(user, comparing):
    user.do("language_zh_TW")
    assert comparing.running and user.dialog().comparison is comparing
    user.do("language_en")
    assert comparing.running and user.dialog().windowTitle() == "Compare navigators"


@pytest.mark.parametrize("text", ["turn_left()\n", "turn_right()\n"], ids=["touched", "changed"])
def test_a_script_that_changes_on_disk_does_not_become_the_navigator(user, text):
    path = open_script(user, b"turn_left()\n")
    user.choose("bfs")
    user.do("step")
    path.write_text(text)
    os.utime(path, (1, 1))
    user.window.script.check_file()
    assert (user.controller.program.name, user.controller.step) == ("bfs", 1)
    user.choose("mine.py")
    assert user.controller.program.source == text


@pytest.mark.parametrize(
    "data",
    [
        BIG5,
        "# un café\xa0: déjà vu\r\nturn_left()\n".encode("cp1252"),
        "# a\xa0b\u2028c\nturn_left()\n".encode(),
        "# 向左轉\r\nturn_left()\r\n".encode("utf-8-sig"),
        "# 向左轉\r\nturn_left()\r\n".encode("utf-16"),
    ],
    ids=["big5", "cp1252", "utf-8", "utf-8-sig", "utf-16"],
)
def test_saving_a_script_leaves_the_bytes_that_were_not_edited(user, data):
    path = open_script(user, data)
    user.do("save_script")
    assert path.read_bytes() == data
    append(user, "pass")
    user.do("save_script")
    assert (
        path.read_bytes().startswith(data) and path.read_bytes()[len(data) :].replace(b"\0", b"") == b"pass"
    )


@pytest.mark.parametrize("guess", ["cp950", "cp932", "gb18030", "cp1252", "utf-8"])
def test_whatever_the_guess_an_unedited_line_keeps_its_bytes(guess):
    comment = BIG5.decode(guess, "replace").split("\r\n")[0]
    edited = encode_like(BIG5, f"x = 1\n{comment}\nturn_right()\n", guess)
    assert edited == b"x = 1\r\n" + BIG5.replace(b"left", b"right")


def test_text_that_the_encoding_cannot_hold_is_never_written_over_the_file_unasked(user, tmp_path):
    path = open_script(user, BIG5)
    append(user, "# 🐭")
    wanted = BIG5.decode("big5") + "# 🐭"
    user.do("save_script")
    assert "cannot hold" in user.answer("Cancel") and path.read_bytes() == BIG5
    user.do("save_script")
    user.will_pick(tmp_path / "copy.py")
    user.answer("Save as")
    assert path.read_bytes() == BIG5 and (tmp_path / "copy.py").read_bytes() == wanted.encode()
    open_script(user, BIG5)
    append(user, "# 🐭")
    user.do("save_script")
    user.answer("Convert")
    assert path.read_bytes() == wanted.encode() and not user.window.script.unsaved


def test_opening_the_same_file_after_saving_shows_what_was_saved(user):
    user.will_pick(path := user.open(user.maze))
    user.click(2, 2)
    user.do("open")
    user.answer("Save")
    assert user.maze.is_wall((2, 2)) and user.maze == mazegui.load(path)
