"""A Mac's keys, menus and Finder. Qt's own part, such as showing Ctrl as ⌘ in a menu, needs a Mac."""

import re

import pytest
from pupil import Pupil
from PySide6.QtCore import Qt, QTimer, QUrl
from PySide6.QtGui import QAction, QFileOpenEvent
from PySide6.QtWidgets import QApplication, QMessageBox
from support import maze_from

import mazegui
from mazegui.gui.common import keyboard
from mazegui.gui.finder import FinderFiles
from mazegui.locate import resource

Key, With, Role = Qt.Key, Qt.KeyboardModifier, QAction.MenuRole
PC_KEYS = re.compile(r"Ctrl|Alt\+|F11|Meta\+")


@pytest.fixture
def mac(monkeypatch, launch):
    monkeypatch.setattr(keyboard, "MAC", True)
    return launch()


def press(user, key, held=With.NoModifier):
    user.qtbot.keyClick(user.window.focusWidget(), key, held)


def begin_course(user):
    user.do("course")
    user.find("pupil_name").setText("Ada")
    user.press("Begin")
    return user.window.lessons.player


def test_backspace_deletes_the_selection_and_else_erases_at_the_cursor(mac):
    mac.open(maze_from("S##/.#G"))
    press(mac, Key.Key_Right)
    press(mac, Key.Key_Backspace)
    assert mac.maze.grid.sum() == 2
    mac.do("select_all")
    press(mac, Key.Key_Backspace)
    assert mac.maze.grid.sum() == 0


def test_backspace_in_the_code_leaves_the_selected_walls(mac):
    mac.window.script.new("")
    mac.do("select_all")
    before, editor = mac.maze, mac.find("editor")
    editor.setFocus()
    editor.insertPlainText("12")
    press(mac, Key.Key_Backspace)
    assert (editor.toPlainText(), mac.maze) == ("1", before)


def test_backspace_removes_a_task_from_a_lesson(mac):
    mac.do("edit_lesson")
    mac.find("add_task").click()
    tasks = mac.find("draft_tasks")
    count = tasks.count()
    mac.qtbot.keyClick(tasks, Key.Key_Backspace)
    assert tasks.count() == count - 1


def test_arrows_that_count_as_the_keypad_drive_and_move_blocks(mac):
    mac.do("new_drive")
    press(mac, Key.Key_Left, With.KeypadModifier)
    press(mac, Key.Key_Right, With.KeypadModifier)
    assert mac.window.script.content == "turn_left()\nturn_right()\n"
    mac.do("editor_blocks")
    mac.qtbot.keyClick(mac.find("blocks"), Key.Key_Up, With.KeypadModifier | With.ControlModifier)
    assert mac.window.script.content == "turn_right()\nturn_left()\n"


def test_no_command_has_a_key_that_the_system_takes_or_that_another_has(mac):
    keys = [key.toString() for action in mac.window.commands.values() for key in action.shortcuts()]
    assert not {"Ctrl+Space", "Ctrl+H", "Ctrl+M", "F11"} & set(keys) and len(set(keys)) == len(keys)
    assert [key.toString() for key in mac.action("complete").shortcuts()] == ["Ctrl+J", "Meta+Space"]


def test_the_list_of_keys_and_the_manual_name_the_macs_keys(mac):
    mac.do("shortcuts")
    rows = mac.find("shortcuts").findItems("", Qt.MatchFlag.MatchContains | Qt.MatchFlag.MatchRecursive)
    listed = {row.text(0): row.text(1) for row in rows}
    assert listed["Move it ten cells"] == "Command + ← ↑ → ↓" and not PC_KEYS.search(str(listed))
    mac.dialog().reject()
    mac.do("language_zh_TW", "manual")
    contents, text = mac.find("manual_contents"), ""
    for page in range(contents.count()):
        contents.setCurrentRow(page)
        text += mac.find("manual_page").toPlainText()
    assert not PC_KEYS.findall(text)
    for keys in ("按 Command+E", "Option+drag", "Control+Space", "Command+Shift+F"):
        assert keys in text, keys


def test_the_menu_of_a_block_names_the_macs_keys(mac):
    mac.window.script.new("move_forward()\n")
    mac.do("editor_blocks")
    mac.qtbot.keyClick(mac.find("blocks"), Key.Key_Return)
    menu = QApplication.activePopupWidget()
    titles = [action.text() for action in menu.actions()]
    menu.close()
    assert "Duplicate\tCommand+D" in titles and not PC_KEYS.search(str(titles))


def test_no_message_spells_out_a_key_that_a_mac_lacks():
    assert not PC_KEYS.findall(resource("translations", "zh_TW.po").read_text(encoding="utf-8"))


def roles(menu):
    found = {}
    for action in menu.actions():
        if not action.isSeparator() and action.menuRole() != Role.NoRole:
            found[action.objectName().removeprefix("action_")] = action.menuRole()
        if action.menu() and action.objectName() != "menu_recent":
            found |= roles(action.menu())
    return found


def test_only_quit_and_about_move_to_the_applications_menu(user):
    clipboard = dict.fromkeys(("cut", "copy", "paste", "select_all"), Role.TextHeuristicRole)
    assert roles(user.window.menuBar()) == {"quit": Role.QuitRole, "about": Role.AboutRole, **clipboard}
    assert roles(begin_course(user).menuBar()) == {"quit": Role.QuitRole}


def open_from_finder(*paths):
    for path in paths:
        QApplication.sendEvent(QApplication.instance(), QFileOpenEvent(QUrl.fromLocalFile(str(path))))


@pytest.fixture
def saved(tmp_path):
    mazegui.save(maze_from("S.G"), tmp_path / "迷宮 1.maze")
    return tmp_path / "迷宮 1.maze"


def test_files_from_finder_open_in_turn_and_unsaved_work_is_asked_about(user, saved, tmp_path):
    (tmp_path / "walk.py").write_text("move_forward()\n")
    user.do("invert")
    edited = user.maze
    open_from_finder(saved, tmp_path / "walk.py")
    user.wait(lambda: user.dialog(QMessageBox))
    with user.qtbot.waitSignal(user.window.findChild(FinderFiles).findChild(QTimer).timeout):
        pass
    assert user.window.script.content != "move_forward()\n"
    assert "Save the changes" in user.answer("Cancel") and user.maze == edited
    user.wait(lambda: user.window.script.content == "move_forward()\n")
    open_from_finder(saved)
    user.wait(lambda: user.dialog(QMessageBox))
    user.discard()
    assert user.maze == maze_from("S.G")


def test_a_file_from_finder_ends_a_lesson_and_its_work_is_kept(user, saved):
    begin_course(user).bench.answer.editor.insertPlainText("turn_left()\n")
    open_from_finder(saved)
    user.wait(lambda: QApplication.activeModalWidget() is not None)
    Pupil(user).answer("Not now")
    user.wait(lambda: user.maze == maze_from("S.G"))
    assert user.window.isVisible() and not user.window.lessons.player
    assert "turn_left()" in begin_course(user).bench.answer.content
