import configparser
import sys

import numpy as np
import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAccessible, QAction
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit, QToolBar, QWidget
from support import maze_from, python

import mazegui
from mazegui.core.editing import edits
from mazegui.gui.canvas import palette
from mazegui.gui.common import theme
from mazegui.gui.presenting.presentation import Presentation

Key, SHIFT = Qt.Key, Qt.KeyboardModifier.ShiftModifier


def keys(user, *names):
    for name in names:
        user.qtbot.keyClick(QApplication.focusWidget(), getattr(Key, f"Key_{name}"))


def drag(user, *names):
    user.qtbot.keyPress(user.canvas, Key.Key_Shift)
    for name in names:
        user.qtbot.keyPress(user.canvas, getattr(Key, f"Key_{name}"), SHIFT)
    user.qtbot.keyRelease(user.canvas, Key.Key_Shift)


def test_a_maze_is_drawn_and_run_by_keyboard_alone(user):
    user.open(maze_from("S.../..../...G"))
    keys(user, "Down")
    drag(user, "Right", "Right", "Right")
    keys(user, "Backspace", "Down", "Left", "Left", "G", "Return")
    assert user.maze == maze_from("S.../###./.G..")
    assert user.canvas.accessibleDescription() == "(2, 1) goal"
    keys(user, "Period")
    assert "Step 1: Moved to (0, 1)" in user.canvas.accessibleDescription()
    keys(user, "End")
    assert user.canvas.accessibleDescription().endswith("Reached the goal!")


def test_thin_walls_are_drawn_by_keyboard(user):
    user.open(before := edits.starter(5, 5, thin=True))
    keys(user, "Up", "Return")
    assert user.canvas.accessibleDescription() == "Wall on the north side of (4, 0)"
    keys(user, "Right")
    drag(user, *["Right"] * 4, "Up", "Up")
    assert np.argwhere(user.maze.grid & ~before.grid).tolist() == [[7, 6], [8, 1], [8, 3], [8, 5]]


def test_tab_goes_round_every_control_and_space_works_the_focused_one(user):
    user.do("edit_copy", "step")
    user.canvas.setFocus()
    seen = []
    for _ in range(40):
        keys(user, "Escape" if QApplication.focusWidget() is user.find("editor") else "Tab")
        seen.append(QApplication.focusWidget().objectName())
    assert {"canvas", "play", "timeline", "speed", "navigator", "editor", "moves_only", "step_log"} <= set(
        seen
    )
    user.find("moves_only").setFocus()
    keys(user, "Space")
    assert user.find("moves_only").isChecked() and not user.controller.playing


@pytest.mark.parametrize(
    "command",
    [
        "edit_lesson",
        "fit",
        "new",
        "generate",
        "examples",
        "notes",
        "bots",
        "side_by_side",
        "compare",
        "shortcuts",
    ],
)
def test_every_control_has_an_accessible_name(user, command):
    user.do("edit_copy", command)
    controls = [
        widget
        for widget in user.window.findChildren(QWidget)
        if widget.isVisible()
        and widget.focusPolicy().value & Qt.FocusPolicy.TabFocus.value
        and not widget.focusProxy()
        and not (isinstance(widget, QLineEdit) and isinstance(widget.parent(), QAbstractSpinBox))
    ]
    assert len(controls) > 10
    assert not [
        each
        for each in controls
        if not QAccessible.queryAccessibleInterface(each).text(QAccessible.Text.Name)
    ]


def test_no_two_commands_share_a_key_and_each_is_in_a_menu_and_the_list(user):
    actions = user.window.commands
    shortcuts = [key.toString() for action in actions.values() for key in action.shortcuts()]
    assert len(shortcuts) == len(set(shortcuts))

    def within(menu):
        return [
            each
            for action in menu.actions()
            for each in (action, *(within(action.menu()) if action.menu() else ()))
        ]

    placed = within(user.window.menuBar())
    assert {name for name, action in actions.items() if action not in placed} == {
        "more_tools",
        "action_end_presentation",
    }
    user.do("shortcuts")
    assert (
        user.find("shortcuts").findItems("Step back", Qt.MatchFlag.MatchRecursive)[0].text(1).startswith(",")
    )


def contrast(one, other):
    def luminance(colour):
        channels = np.frombuffer(bytes.fromhex(colour[1:]), np.uint8) / 255
        linear = np.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)
        return linear @ (0.2126, 0.7152, 0.0722) + 0.05

    return max(luminance(one), luminance(other)) / min(luminance(one), luminance(other))


@pytest.mark.parametrize("t", theme.THEMES.values(), ids=theme.THEMES)
def test_the_themes_meet_wcag_aa(t):
    flat, marked = palette.colours(t), theme.mix(t.panel, t.accent, 0.16)
    texts = [
        (ink, ground)
        for ink in (t.text, t.muted)
        for ground in (t.window, t.panel, t.ground, t.good, t.warn, t.bad, marked)
    ]
    texts += [
        (ink, ground)
        for ink in (t.accent, t.start, t.loop, t.search, t.danger)
        for ground in (t.panel, marked)
    ]
    texts += [(t.on_accent, t.accent), *((t.text, ground) for ground in flat[palette.COUNTS :])]
    grounds = (t.floor, flat[palette.VISITED], flat[palette.LOOPED], flat[palette.EXPLORED])
    shapes = [
        (ink, ground) for ink in (t.wall, t.accent, t.start, t.goal, t.danger, t.loop) for ground in grounds
    ]
    assert not [pair for pair in texts if contrast(*pair) < 4.5]
    assert not [pair for pair in [*shapes, (t.believed, t.wall)] if contrast(*pair) < 3]


CRISP = """
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication
from mazegui.gui import MainWindow
app = QApplication([])
window = MainWindow()
window.show()
canvas = window.canvas
image = canvas.grab().toImage()
first, last = (canvas.cell_center(2, col) * image.devicePixelRatio() for col in (0, 7))
print(len({image.pixel(x, first.y()) for x in range(first.x(), last.x())}))
"""


@pytest.mark.parametrize("scale", ["1.5", "2"])
def test_walls_have_no_blurred_edge_when_scaled(monkeypatch, scale):
    monkeypatch.setenv("QT_SCALE_FACTOR", scale)
    assert python("-c", CRISP).stdout.strip() == "3"  # wall, floor and hairline


def test_a_presentation_puts_the_panels_away_and_has_large_type(user):
    text = user.window.banner.text
    usual = text.fontMetrics().height()
    others = [
        user.find("dock_log"),
        user.window.menuBar(),
        user.window.statusBar(),
        user.window.findChild(QToolBar),
    ]
    keys(user, "F11")
    assert user.window.isFullScreen() and not any(each.isVisible() for each in others)
    assert text.fontMetrics().height() >= 1.4 * usual and user.find("play").isVisible()
    keys(user, "Period", "Escape")
    assert user.controller.step == 1 and all(each.isVisible() for each in others)
    assert text.fontMetrics().height() == usual and not user.window.isFullScreen()


def test_after_a_presentation_the_window_and_the_log_are_where_they_should_be(user):
    user.window.resize(760, 600)
    QApplication.processEvents()
    size, log = user.window.size(), user.find("step_log")
    keys(user, "F11", "End", "Escape")
    settling = user.window.findChild(Presentation).findChild(QTimer)
    user.wait(lambda: not settling.isActive())
    QApplication.processEvents()
    assert user.window.size() == size and not user.window.isFullScreen()
    assert log.viewport().rect().contains(log.visualRect(log.model().index(16, 0)).center())


def test_reset_layout_brings_back_lost_docks(user):
    user.find("dock_log").close()
    user.window.addDockWidget(Qt.DockWidgetArea.TopDockWidgetArea, user.find("dock_program"))
    user.do("reset_layout")
    assert user.find("dock_log").isVisible()
    assert user.window.dockWidgetArea(user.find("dock_program")) == Qt.DockWidgetArea.RightDockWidgetArea


def test_about_names_the_version(user):
    user.do("about")
    assert mazegui.__version__ in user.answer("OK")
    icon = user.window.windowIcon().pixmap(32).toImage()
    assert len({icon.pixel(x, 16) for x in range(32)}) > 2


@pytest.mark.skipif(sys.platform != "linux", reason="desktop entries are for Linux")
def test_the_desktop_entry_starts_this_python(user, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    user.window.findChild(QAction, "action_install").trigger()
    entry = configparser.RawConfigParser()
    entry.read(tmp_path / "applications" / "mazegui.desktop", encoding="utf-8")
    assert entry["Desktop Entry"]["Exec"] == f'"{sys.executable}" -m mazegui %f'


def test_the_menus_are_short_at_the_first_start(user):
    for menu in user.window.menuBar().actions():
        shown = [each for each in menu.menu().actions() if each.isVisible() and not each.isSeparator()]
        assert len(shown) <= 15, menu.text()
