"""Any character survives being edited, and none spoils a file that another program reads."""

import csv
import io
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from support import cli, maze_from

import mazegui
from mazegui.formats import spreadsheet
from mazegui.gui.common.text_edit import TextEdit

ODD = "\u2029\u2028\xa0\x0c\x0b\x1c\x85\u200b\ufdd0\ufdd1\ufdd2\ufeff\ufffe\ufffc\U0001f600"
SCRIPT = f"# a{ODD}b\nturn_left()\n"
CONTROLS = "\0\x01\x08\x0b\x1b\x7f\ufffe\uffff"


@pytest.fixture
def script(user):
    path = user.folder / "mine.py"
    path.write_bytes(SCRIPT.encode())
    user.will_pick(path)
    user.do("open_script")
    return path


def test_a_script_keeps_them_when_it_is_opened_edited_and_saved(user, script):
    editor = user.find("editor")
    assert not user.window.script.modified
    assert editor.blockCount() == 3
    editor.moveCursor(QTextCursor.MoveOperation.End)
    QTest.keyClicks(editor, "pass")
    user.do("save_script")
    assert script.read_bytes() == f"{SCRIPT}pass".encode()


def test_cutting_and_pasting_keeps_them(user, script):
    editor = user.find("editor")
    editor.selectAll()
    editor.cut()
    assert QApplication.clipboard().text() == SCRIPT
    editor.paste()
    editor.paste()
    user.do("save_script")
    assert script.read_bytes() == 2 * SCRIPT.encode()


def test_a_script_that_is_read_again_keeps_them(user, script):
    changed = f"# \ufdd3\ufdd4{ODD[::-1]}\n{SCRIPT}"
    script.write_bytes(changed.encode())
    user.window.script.check_file()
    assert user.window.script.content == changed


@pytest.mark.parametrize("first", ODD)
def test_a_text_may_begin_with_any(user, first):
    assert TextEdit(first + "a").exact_text() == first + "a"


def test_shift_and_enter_makes_an_ordinary_line_end(user):
    field = TextEdit("\u2028")
    QTest.keyClick(field, Qt.Key.Key_Return, Qt.KeyboardModifier.ShiftModifier)
    assert field.exact_text() == "\n\u2028"


def test_notes_keep_them_and_a_field_that_is_left_alone_stays_whole(user):
    title = "long " * 10_000
    user.open(maze_from("S.G").but(title=title, notes=ODD))
    user.do("notes")
    QTest.keyClicks(user.find("notes_field"), "x")
    user.dialog().accept()
    assert (user.maze.title, user.maze.notes) == (title, "x" + ODD)


def test_an_svg_with_control_characters_in_a_label_is_xml_and_opens_again(tmp_path):
    maze = maze_from("S..G").but(title=CONTROLS)
    mazegui.save(maze, tmp_path / "a.maze")
    moves = "".join(
        f"    robot.label({label!r})\n    robot.move_forward()\n" for label in ("a\x01b", "\0\uffff")
    )
    (tmp_path / "s.py").write_text("def navigate(robot):\n" + moves)
    done = cli("render", "a.maze", "--script", "s.py", "-o", "a.svg", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert "a\ufffdb" in "".join(ElementTree.parse(tmp_path / "a.svg").getroot().itertext())
    assert mazegui.load(tmp_path / "a.svg") == maze.but(title="")


@pytest.mark.parametrize("control", [*CONTROLS, "\ud800"], ids=ascii)
def test_tables_show_a_control_character_as_the_replacement_character(control):
    rows = [[f"a{control}b", 1]]
    assert list(csv.reader(io.StringIO(spreadsheet.csv_rows(rows).decode()))) == [["a\ufffdb", "1"]]
    assert spreadsheet.tabbed_rows(rows) == "a\ufffdb\t1\n"
    assert ">a\ufffdb<" in spreadsheet.html_rows(rows)
