import shlex
from argparse import ArgumentParser

import numpy as np
import openpyxl
import pytest
from driver import LEFT, NO_KEYS
from PIL import Image, ImageDraw
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QComboBox, QLabel, QScrollArea
from support import maze_from

import mazegui
from mazegui import cli, formats, generators
from mazegui.cli import options as cli_options
from mazegui.core.program import BringsMaze
from mazegui.formats import Choices
from mazegui.gui.common.background import Job
from mazegui.gui.importing.command_line import as_options
from mazegui.gui.importing.import_screen import ImportScreen

DOUBTFUL = "1,1,1,0,0\n0,0,1,0,0\n0,1,1,1,1\n0,0,0,0,1\n"
PLAIN = "#####\n#S.G#\n#####\n"
LETTERS = "#######\n#K..#.#\n#.#..Q#\n#######\n"
TILED = b'<map width="2" tilewidth="8">\n<layer name="walls"/>\n</map>\n'
CHANGED = "maze = [\n [1, 1, 1, 1],\n [1, 0, 0, 1],\n [1, 1, 1, 1]]\nmaze[1][2] = 1\n"
SHIFT = Qt.KeyboardModifier.ShiftModifier
BLOCKS = generators.generate("prim", 9, 13)


def offer(user, text, name="maze.txt"):
    (path := user.folder / name).write_text(text, encoding="utf-8")
    user.window.open_file(path)
    return path


def screen(user):
    return user.dialog(ImportScreen)


def shown(user):
    """The maze on the screen, once it has been read."""
    user.wait(lambda: user.find("import_facts").text() != "Reading the maze…")
    return user.find("preview").maze


def click(user, name):
    assert user.find(name).isVisible() and user.find(name).isEnabled()
    user.qtbot.mouseClick(user.find(name), LEFT)


def pick(user, name, text):
    box = user.find(name)
    user.qtbot.mouseClick(box, LEFT)
    view = box.view()
    view.setCurrentIndex(box.model().index(box.findText(text, Qt.MatchFlag.MatchContains), 0))
    user.qtbot.keyClick(view, Qt.Key.Key_Return)
    assert text in box.currentText()


def type_number(user, name, number):
    (box := user.find(name)).setFocus()
    box.selectAll()
    user.qtbot.keyClicks(box, str(number))
    user.qtbot.keyClick(box, Qt.Key.Key_Return)


def drag(user, widget, start, end, keys=NO_KEYS):
    user.qtbot.mousePress(widget, LEFT, keys, start)
    user.qtbot.mouseMove(widget, end)
    user.qtbot.mouseRelease(widget, LEFT, keys, end)


def drag_lines(user, first, last, keys=NO_KEYS):
    view = user.find("import_text")
    drag(user, view.viewport(), *(QPoint(60, view.top_of(line) + 4) for line in (first, last)), keys)


def drag_pixels(user, start, end):
    view = user.find("import_picture")
    drag(user, view, *(view.to_screen.map(QPointF(*pixel)).toPoint() for pixel in (start, end)))


def controls(user):
    found = (*screen(user).findChildren(QComboBox), *screen(user).findChildren(QAbstractSpinBox))
    return {each.objectName() for each in found if each.isVisible()}


def options(user):
    return user.find("import_options").text()


def crop(user):
    return [int(edge) for edge in options(user).removeprefix("--crop ").split(",")]


def picture_of(maze):
    return Image.fromarray(~maze.grid.repeat(10, 0).repeat(10, 1)).convert("RGB")


def test_a_doubtful_table_shows_the_likeliest_reading_and_marks_the_guesses(user):
    before = user.maze
    offer(user, DOUBTFUL)
    assert controls(user) == {"first_line", "last_line", "import_split", "role_0", "role_1"}
    assert "a guess" in user.find("role_0").accessibleDescription()
    first = shown(user)
    assert user.maze == before and "4 × 5" in user.find("import_facts").text()
    pick(user, "role_1" if user.find("role_0").currentText() == "Wall" else "role_0", "Wall")
    second = shown(user)
    assert (first.grid != second.grid).all()
    click(user, "start_again")
    assert shown(user) == first
    click(user, "import_open")
    assert user.maze == first and not screen(user)


def test_the_copied_options_give_the_same_maze_on_the_command_line(user, tmp_path):
    path = offer(user, "Level 3\n" + LETTERS)
    drag_lines(user, 2, 5)
    pick(user, "role_K", "Start")
    pick(user, "role_Q", "Goal")
    pick(user, "role_#", "Wall")
    assert "shortest route 5" in user.find("import_facts").text()
    click(user, "copy_options")
    words = shlex.split(QApplication.clipboard().text())
    assert cli.main(["convert", str(path), str(tmp_path / "out.maze"), *words]) == 0
    assert mazegui.load(tmp_path / "out.maze") == shown(user) == maze_from("#######/#S..#.#/#.#..G#/#######")


@pytest.mark.parametrize("symbol", [*"#-= \"'$\\█", "-1", "#00ff00"])
def test_any_symbol_survives_the_command_line(symbol):
    choices = Choices(symbol={symbol: "wall"}, lines=(2, 4), crop=(0, 1, 2, 3), cells=(5, 6), others="floor")
    parser = ArgumentParser()
    cli_options.add_reading(parser)
    assert cli_options.choices(parser.parse_args(shlex.split(as_options(choices)))) == choices


def test_pasted_prose_lands_on_the_screen_and_cancel_keeps_the_maze(user):
    before = user.maze
    QApplication.clipboard().setText("Dear class,\nplease bring a <b>pencil</b> tomorrow.\n")
    user.do("paste")
    assert user.find("import_problem").text() and not user.find("import_open").isEnabled()
    user.qtbot.keyClick(screen(user), Qt.Key.Key_Escape)
    assert user.maze == before and not user.dialog()


def test_lines_are_chosen_by_dragging_either_way_by_shift_and_by_number(user):
    offer(user, "1 2\n1 2 3 4 5 6 7\n" + "1 1 1\n1 0 1\n1 0 1\n1 1 1\n" + "9 8 7 6\n")
    drag_lines(user, 5, 3)
    assert shown(user).rows == 3 and options(user).endswith("--lines 3-5")
    drag_lines(user, 6, 6, SHIFT)
    assert shown(user).rows == 4 and user.find("last_line").value() == 6
    type_number(user, "first_line", 7)
    assert "--lines 7-7" in options(user) and user.find("import_text").marked == (7, 7)


def test_choosing_a_table_marks_its_lines(user):
    offer(user, PLAIN + "\n" + "######\n#S..G#\n######\n")
    assert shown(user).cols == 5
    pick(user, "import_table", "2")
    assert (
        shown(user).cols == 6 and user.find("import_text").marked == (5, 7) and options(user) == "--table 2"
    )


def test_digits_become_costs_in_one_click(user):
    offer(user, "#####\n#S23#\n#451#\n#32G#\n#####\n")
    click(user, "digits_are_costs")
    assert shown(user).has_terrain and options(user) == "--symbol 1-9=cost"


def test_any_other_question_is_a_choice_that_stays(user, tmp_path):
    maze = generators.generate("prim", 9, 12, thin=True)
    lines = maze.grid.repeat(np.resize([2, 14], 19), 0).repeat(np.resize([2, 14], 25), 1)
    Image.fromarray(lines).save(tmp_path / "night.png")
    assert not user.window.open_file(tmp_path / "night.png")
    assert "light walls" in user.find("import_advice").text() and shown(user).same_grid(maze)
    pick(user, "import_answer", "Dark is wall")
    assert not (shown(user) and shown(user).same_grid(maze)) and options(user) == "--wall dark"
    pick(user, "import_answer", "Light is wall")
    assert shown(user).same_grid(maze)


def test_an_import_can_be_read_differently_and_remembers_how(user):
    offer(user, "######\n#S..G#\n######\n")
    assert not screen(user) and "3 × 6" in user.banner
    user.take_offer()
    pick(user, "import_split", "Two characters")
    assert shown(user).cols == 3
    click(user, "import_open")
    assert user.maze.cols == 3
    user.take_offer()
    assert options(user) == "--split pairs"


def test_reading_a_paste_again_asks_only_if_it_was_edited(user):
    QApplication.clipboard().setText(PLAIN)
    user.do("paste")
    user.take_offer()
    click(user, "import_open")
    assert not user.dialog()
    user.click(1, 2)
    edited = user.maze
    user.do("read_again")
    click(user, "import_open")
    assert "Save the changes" in user.answer("Cancel") and user.maze == edited
    user.do("read_again")
    click(user, "import_open")
    user.discard()
    assert user.maze == maze_from("#####/#S.G#/#####")


def test_a_maze_of_our_own_has_one_reading(user):
    offer(user, PLAIN)
    assert user.action("read_again").isEnabled()
    user.open(BLOCKS)
    assert not user.action("read_again").isEnabled() and not user.window.banner.button.isVisible()


@pytest.mark.parametrize("content", [formats.native.write(BLOCKS)[:-40], TILED, b"\0\1\2" * 50, b"", None])
def test_what_no_choice_can_mend_is_only_refused(user, tmp_path, content):
    if content is not None:
        (tmp_path / "a.maze").write_bytes(content)
    assert not user.window.open_file(tmp_path / "a.maze")
    assert not screen(user) and "was not opened" in user.answer("OK")


@pytest.mark.parametrize("pasted", [False, True])
def test_a_program_that_changes_its_table_is_offered_for_watching(user, pasted):
    if pasted:
        QApplication.clipboard().setText(CHANGED)
        user.do("paste")
    else:
        offer(user, CHANGED, "door.py")
    assert "change this table" in user.find("import_advice").text() and not shown(user).grid[1, 2]
    click(user, "watch_program")
    assert not user.dialog() and user.window.script.content == CHANGED
    assert (
        isinstance(user.controller.program, BringsMaze) and (user.window.script.name == "door.py") != pasted
    )


def test_a_sheet_of_a_workbook_is_chosen(user, tmp_path):
    book = openpyxl.Workbook()
    for sheet, width in ((book.active, 4), (book.create_sheet("Wide"), 6)):
        for row in ([1] * width, [1, *[0] * (width - 2), 1], [1] * width):
            sheet.append(row)
    book.save(tmp_path / "two.xlsx")
    assert not user.window.open_file(tmp_path / "two.xlsx")
    assert shown(user).cols == 4
    pick(user, "import_table", "Wide")
    assert shown(user).cols == 6 and user.find("import_text").lines[0].split() == ["1"] * 6


def test_a_sheet_of_notes_is_passed_over(user, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["My homework"])
    sheet = book.create_sheet("Maze")
    for row in PLAIN.split():
        sheet.append(list(row))
    book.save(tmp_path / "notes.xlsx")
    assert not user.window.open_file(tmp_path / "notes.xlsx")
    assert shown(user).cols == 5 and user.find("import_table").currentText() == "Maze"


def test_the_lines_of_a_drawing_are_named_in_the_users_language(user):
    user.do("language_zh_TW")
    offer(user, "┌───┬───┐\n│   │   │\n│   ╵   │\n│       │\n└───────┘\n")
    user.take_offer()
    assert [box.count() for box in screen(user).findChildren(QComboBox, "role_lines")] == [2]
    assert not any("lines" in each.text() for each in screen(user).findChildren(QLabel))


def test_a_question_with_one_answer_is_no_control(user, tmp_path):
    page = Image.new("RGB", (170, 150), "white")
    page.paste(picture_of(BLOCKS), (20, 40))
    ImageDraw.Draw(page).text((30, 10), "Level one", "black")
    page.save(tmp_path / "page.png")
    assert not user.window.open_file(tmp_path / "page.png")
    assert shown(user).same_grid(BLOCKS) and "title" in user.find("import_advice").text()
    assert "import_answer" not in controls(user)


def test_a_file_that_goes_while_the_screen_is_open_is_reported(user):
    offer(user, DOUBTFUL).unlink()
    drag_lines(user, 1, 3)
    assert "no such file" in user.find("import_problem").text() and not user.find("import_open").isEnabled()


def test_a_picture_is_cropped_by_dragging_and_its_grid_is_nudged(user, tmp_path):
    page = Image.new("RGB", (330, 150), "white")
    page.paste(picture_of(BLOCKS), (20, 30))
    ImageDraw.Draw(page).ellipse((190, 20, 310, 130), "black")
    page.save(tmp_path / "page.png")
    assert not user.window.open_file(tmp_path / "page.png")
    assert not controls(user) & {"first_line", "import_split"}
    drag_pixels(user, (170, 140), (10, 15))
    assert not user.find("import_open").isEnabled()  # until the child process has read it
    assert shown(user).same_grid(BLOCKS) and crop(user) == pytest.approx([10, 15, 170, 140], abs=1)
    drag_pixels(user, (170, 70), (160, 70))
    assert shown(user).same_grid(BLOCKS) and crop(user) == pytest.approx([10, 15, 160, 140], abs=2)
    picture = user.find("import_picture")
    user.qtbot.keyClick(picture, Qt.Key.Key_Right)
    user.qtbot.keyClick(picture, Qt.Key.Key_Down, SHIFT)
    assert shown(user).same_grid(BLOCKS) and options(user) == "--crop 21,30,151,121 --cells 9x13"
    user.qtbot.mouseClick(picture, LEFT)
    assert user.find("import_open").isEnabled()
    type_number(user, "grid_cols", 26)
    assert shown(user).cols == 26
    click(user, "import_open")
    assert np.array_equal(user.maze.grid, BLOCKS.grid.repeat(2, 1))


def test_a_large_text_is_read_in_a_child_process_which_ends_with_the_screen(user):
    rooms = (["#" * size, *["#" + "." * (size - 2) + "#"] * 200, "#" * size] for size in (300, 301))
    offer(user, "\n\n".join(map("\n".join, rooms)))
    assert shown(user).cols == 300
    pick(user, "import_table", "2")
    assert not user.find("import_open").isEnabled()
    assert shown(user).cols == 301 and 0 < user.find("import_text").top_of(204) < 100
    pick(user, "import_table", "1")
    jobs = screen(user).findChildren(Job)
    user.wait(lambda: any(job.busy for job in jobs))
    screen(user).reject()
    assert not any(job.busy for job in jobs)


def test_the_keyboard_alone_settles_a_file(user):
    offer(user, LETTERS)
    dialog, visited = screen(user), []
    with user.qtbot.waitActive(dialog):
        dialog.activateWindow()
    for _ in range(20):
        user.qtbot.keyClick(dialog.focusWidget(), Qt.Key.Key_Tab)
        if (name := dialog.focusWidget().objectName()) == "import_open":
            break
        visited.append(name)
        if letter := {"role_K": "s", "role_Q": "g"}.get(name):
            user.qtbot.keyClicks(dialog.focusWidget(), letter)
    order = [
        "import_text",
        "first_line",
        "last_line",
        "import_split",
        "role_#",
        "role_.",
        "role_K",
        "role_Q",
        "import_options",
    ]
    assert [name for name in visited if name in order] == order
    user.qtbot.keyClick(dialog.focusWidget(), Qt.Key.Key_Return)
    assert (user.maze.start, user.maze.goals) == ((1, 1), ((2, 5),))


@pytest.mark.parametrize("language", ["en", "zh_TW"])
def test_the_screen_fits_a_small_display(user, tmp_path, language):
    user.do(f"language_{language}")
    picture_of(BLOCKS).resize((1300, 900), Image.Resampling.NEAREST).save(tmp_path / "a.png")
    assert user.window.open_file(tmp_path / "a.png")
    user.take_offer()
    least = screen(user).minimumSizeHint()
    assert least.width() <= 1200 and least.height() <= 640
    assert not any(area.horizontalScrollBar().maximum() for area in screen(user).findChildren(QScrollArea))
