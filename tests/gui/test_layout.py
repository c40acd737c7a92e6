"""The window's size and state, its docks, its log and its colours."""

import pytest
from driver import LEFT
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel, QMenu, QWidget
from support import maze_from

from mazegui.examples import EXAMPLES
from mazegui.gui.common import theme
from mazegui.locate import resource


def set_width(user, width):
    user.window.resize(width, 680)
    QApplication.processEvents()


@pytest.mark.parametrize("maximised", [False, True])
def test_a_presentation_ends_in_the_state_that_it_began_in(user, maximised):
    if maximised:
        user.window.showMaximized()
    user.do("present")
    assert user.window.isFullScreen()
    user.do("end_presentation")
    assert (user.window.isFullScreen(), user.window.isMaximized()) == (False, maximised)


def test_the_window_never_starts_full_screen(launch):
    window = launch().window
    window.showFullScreen()
    window.close()
    assert not launch().window.isFullScreen()


@pytest.mark.parametrize("action", ["compare", "side_by_side"])
@pytest.mark.parametrize("corner", [(0, 0), (-300, -200), (500, 600)])
def test_a_large_dialog_leaves_room_for_its_title_bar(user, action, corner):
    user.window.move(*corner)
    user.do(action)
    assert user.window.screen().availableGeometry().adjusted(0, 30, 0, 0).contains(user.dialog().geometry())


@pytest.mark.parametrize("language", ["en", "zh_TW"])
def test_the_narrowest_window_keeps_the_picker(user, language):
    user.do(f"language_{language}")
    user.find("dock_program").close()
    user.find("dock_log").close()
    picker, wall = user.find("navigator"), user.find("toolbar").widgetForAction(user.action("tool_wall"))
    for width in (1000, 900, 800, 700, 100):
        set_width(user, width)
        assert picker.isVisible() and picker.geometry().right() < user.window.width()
    set_width(user, 1024)
    assert wall.toolButtonStyle() == Qt.ToolButtonStyle.ToolButtonTextBesideIcon
    set_width(user, 1200)
    assert user.find("course").toolButtonStyle() == Qt.ToolButtonStyle.ToolButtonTextBesideIcon


def test_a_squeezed_dock_gets_its_chosen_width_back_even_after_a_restart(launch):
    user = launch()
    dock = user.find("dock_program")
    user.window.resizeDocks([dock], [380], Qt.Orientation.Horizontal)
    user.wait(lambda: dock.width() == 380)
    for width in (100, 800, 1200):
        set_width(user, width)
    assert dock.width() == 380
    set_width(user, 100)
    assert dock.width() < 300
    user.window.close()
    user = launch()
    set_width(user, 1200)
    assert user.find("dock_program").width() == 380


@pytest.mark.parametrize("width", [800, 1200, 1350])
def test_the_editors_extra_room_is_not_kept_for_the_next_start(launch, width):
    user = launch()
    usual = user.find("dock_program").size()
    user.do("new_script")
    set_width(user, width)
    user.window.close()
    user = launch()
    set_width(user, 1200)
    user.choose("bfs")
    assert user.find("dock_program").size() == usual


def test_a_long_name_is_whole_or_keeps_both_its_ends(user):
    path = user.folder / "a_rather_long_name_for_the_script_of_week_3.py"
    path.write_text("turn_left()\n")
    user.window.open_file(path)
    user.find("editor").insertPlainText("\n")
    picker, name = user.find("navigator"), user.find("program_name")
    set_width(user, 1366)
    user.wait(lambda: picker.shown_text == path.name)
    set_width(user, 900)
    user.wait(lambda: "…" in name.text() and name.text().endswith("y *"))
    user.find("dock_program").close()
    user.find("dock_log").close()
    set_width(user, 100)
    assert "…" in picker.shown_text and picker.shown_text.endswith("3.py") and path.name in picker.toolTip()


def test_a_copy_opens_at_navigate_and_is_listed_without_scrolling(user):
    user.window.resize(1200, 480)  # The copy is then taller than the editor, whatever the font.
    user.choose("bfs")
    user.do("edit_copy")
    editor, picker = user.find("editor"), user.find("navigator")
    QApplication.processEvents()
    assert editor.textCursor().block().text().startswith("def navigate(")
    bar = editor.verticalScrollBar()
    assert bar.value() == min(editor.textCursor().blockNumber(), bar.maximum()) > 0
    assert picker.count() <= picker.maxVisibleItems()


def test_values_keep_a_share_of_a_narrow_table(user):
    user.do("new_script")
    user.do("line")
    set_width(user, 800)
    table = user.find("variables")
    user.wait(lambda: table.width() < 400 and table.columnWidth(1) >= table.columnWidth(0))


def test_the_commands_stand_close_to_their_help(user):
    menu = user.find("commands")
    menu.aboutToShow.emit()
    for each in (menu, menu.findChild(QMenu)):
        texts = [action.text().split("\t") for action in each.actions() if "\t" in action.text()]
        columns = [
            max(map(each.fontMetrics().horizontalAdvance, column)) for column in zip(*texts, strict=True)
        ]
        assert each.sizeHint().width() < sum(columns) + 100


def test_a_dock_that_the_middle_squeezed_for_a_while_gets_its_width_back(user):
    dock = user.find("dock_program")
    usual = dock.width()
    user.canvas.setMinimumWidth(800)
    user.wait(lambda: dock.width() < usual)
    user.canvas.setMinimumWidth(1)
    user.wait(lambda: dock.width() == usual)


def test_long_rows_of_the_log_wrap_and_can_be_clicked(user):
    path = user.folder / "talk.py"
    path.write_text("for n in range(20):\n    turn_left()\n    print(n, 'and so on ' * 12)\n")
    user.window.open_file(path)
    user.finish()
    log = user.find("step_log")

    def box(number):
        return log.visualRect(log.model().index(number, 0))

    last = len(user.log) - 1
    assert log.viewport().rect().contains(box(last))
    assert box(last - 1).height() > 2 * log.fontMetrics().height()
    log.verticalScrollBar().setValue(0)
    assert box(2).top() == box(1).bottom() + 1
    user.qtbot.mouseClick(log.viewport(), LEFT, pos=box(2).center())
    assert user.controller.step == 2
    user.qtbot.keyClick(log, Qt.Key.Key_PageDown)
    assert user.controller.step > 2 and log.viewport().rect().contains(box(log.currentIndex().row()))


@pytest.mark.parametrize("name", ["light", "dark"])
def test_the_timeline_and_close_buttons_stand_out(user, name):
    user.do(f"theme_{name}")
    ground, shot = QColor(theme.current().window).lightness(), user.window.grab().toImage()
    close = user.find("dock_program").findChild(QWidget, "qt_dockwidget_closebutton")
    for widget in (user.find("timeline"), close):
        middle = widget.mapTo(user.window, widget.rect().center())
        near = [shot.pixelColor(middle + QPoint(0, down)).lightness() for down in (-1, 0, 1)]
        assert max(abs(each - ground) for each in near) > 80


def test_the_file_chooser_is_all_in_chinese(user):
    user.do("language_zh_TW")
    chooser = QFileDialog(user.window, options=QFileDialog.Option.DontUseNativeDialog)
    labels = [label.text() for label in chooser.findChildren(QLabel) if label.text()]
    assert len(labels) >= 3 and not any(map(str.isascii, labels))


def test_an_examples_notes_follow_the_language_and_the_users_own_do_not(user):
    user.do("examples")
    user.dialog().accept()
    for code in ("zh_TW", "en"):
        user.do(f"language_{code}")
        assert user.find("maze_notes").toPlainText() == str(EXAMPLES[0].note)
        assert str(EXAMPLES[0].title) in user.window.windowTitle()
        assert not user.window.document.unsaved
    user.open(maze_from("SG").but(notes="Save"))
    user.do("language_zh_TW")
    assert user.find("maze_notes").toPlainText() == "Save"


def test_the_theme_can_change_after_a_programs_guesses_have_overflowed(user):
    user.window.open_file(resource("programs", "breadth_first.py"))
    user.finish()
    set_width(user, 100)
    user.do("theme_dark", "theme_light")
    set_width(user, 1200)
    assert user.action("guess_answer").isVisible()


def test_the_notes_of_a_counterexample_have_room_beside_the_editor(launch):
    user = launch()
    set_width(user, 1200)
    usual = user.find("dock_program").width()
    user.do("edit_copy", "break")
    title = user.find("maze_title")
    user.wait(title.isVisible)
    QApplication.processEvents()
    assert title.text() == "Counterexample"
    assert title.width() >= title.minimumSizeHint().width()
    user.window.close()
    user = launch()
    set_width(user, 1200)
    user.choose("bfs")
    assert user.find("dock_program").width() == usual


def test_names_get_the_room_that_short_values_leave(user):
    user.do("new_script")
    user.find("editor").setPlainText("offset_row = 1\nturn_left()\n")
    user.finish()
    table = user.find("variables")
    user.wait(table.topLevelItemCount)
    needed = table.sizeHintForColumn(0)
    table.setFixedWidth(5 * needed // 2)
    user.wait(lambda: table.columnWidth(0) >= needed)
