"""Typing with a Chinese input method, and reading without a Chinese font."""

import os
import subprocess
import sys

import pytest
from PySide6.QtGui import QInputMethodEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from mazegui import i18n
from mazegui.gui.common.input_method import settings_for_fcitx
from mazegui.gui.font_notice import FontNotice
from mazegui.process import chinese_font

only_linux = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has fcitx and fontconfig")


def write(user, text):
    user.do("new_script")
    editor = user.find("editor")
    editor.insertPlainText(text)
    return editor


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("# 😀，\nprint（“好，”）", '# 😀，\nprint("好，")'),
        (
            "#include <stdio.h>\nint main（） { return 0； } // 好，",
            "#include <stdio.h>\nint main() { return 0; } // 好，",
        ),
    ],
)
def test_one_click_replaces_the_lookalikes_and_one_undo_brings_them_back(user, typed, meant):
    editor = write(user, typed)
    button = user.find("replace_lookalikes")
    user.wait(button.isVisible)
    assert user.find("problem").text().startswith("Line 2: “（” is a full-width character")
    assert "（" in [mark.cursor.selectedText() for mark in editor.extraSelections()]
    button.click()
    assert editor.exact_text() == meant and not button.isVisible()
    QTest.keySequence(QApplication.focusWidget(), QKeySequence("Ctrl+Z"))
    assert editor.exact_text() == typed


def test_completion_has_a_second_key_and_gives_way_to_an_input_method(user):
    editor = write(user, "tu")
    QTest.keySequence(editor, QKeySequence("Ctrl+J"))
    words = user.find("completions")
    assert words.isVisible()
    QApplication.sendEvent(editor, QInputMethodEvent("ㄇ", []))
    assert not words.isVisible()
    user.do("complete")
    assert not words.isVisible() and editor.exact_text() == "tu"


@only_linux
@pytest.mark.parametrize(
    ("environment", "modules"),
    [
        ({"QT_IM_MODULE": "fcitx"}, "fcitx;ibus"),
        ({"XMODIFIERS": "@im=fcitx"}, "ibus"),
        ({"QT_IM_MODULES": "wayland;fcitx", "WAYLAND_DISPLAY": "w"}, "wayland;fcitx;ibus"),
        ({"XMODIFIERS": "@im=fcitx", "WAYLAND_DISPLAY": "w"}, None),
        ({"QT_IM_MODULE": "ibus", "XMODIFIERS": "@im=ibus"}, None),
        ({"QT_IM_MODULE": "fcitx", "PATH": ""}, None),
    ],
)
def test_qt_is_pointed_at_ibus_only_where_fcitx_5_needs_it(tmp_path, environment, modules):
    (tmp_path / "fcitx5").touch(mode=0o755)
    assert settings_for_fcitx({"PATH": str(tmp_path)} | environment).get("QT_IM_MODULES") == modules


@pytest.fixture
def no_font(monkeypatch):
    monkeypatch.setattr(chinese_font, "is_missing", lambda: True)


def test_the_missing_font_is_named_when_chinese_is_first_shown(user, no_font):
    FontNotice(user.window.commands, user.window.banner)
    assert "no Chinese font" not in user.banner
    write(user, "# 迷宮")
    user.wait(lambda: "no Chinese font" in user.banner)


def test_a_chinese_window_with_no_font_offers_english(user, no_font):
    user.do("language_zh_TW")
    FontNotice(user.window.commands, user.window.banner)
    box = user.dialog(QMessageBox)
    buttons = {each.text(): each for each in box.buttons()}
    assert box.text().isascii() and set(buttons) == {"Close", "Use English"}
    buttons["Use English"].click()
    assert i18n.language() == i18n.ENGLISH


@only_linux
def test_a_worksheet_that_has_empty_boxes_says_so(tmp_path):
    config = tmp_path / "fonts.conf"
    config.write_text("<fontconfig></fontconfig>")
    maze = tmp_path / "a.txt"
    maze.write_text("#####\n#S.G#\n#####\n")
    command = [sys.executable, "-m", "mazegui", "render", maze, "-o", tmp_path / "a.pdf"]
    environment = os.environ | {"FONTCONFIG_FILE": str(config), "LANGUAGE": "zh_TW"}
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert done.returncode == 0 and "no Chinese font" in done.stderr


def test_the_word_about_a_mistake_does_not_hide_the_line_being_typed(user):
    editor = write(user, "turn_left()\n" * 80 + "print（1)")
    user.wait(editor.hasFocus)
    editor.ensureCursorVisible()
    height = editor.height()
    user.wait(lambda: user.find("replace_lookalikes").isVisible() and editor.height() < height)
    assert editor.viewport().rect().contains(editor.cursorRect())
