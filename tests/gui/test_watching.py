"""An ordinary program in the window: opening it, and watching it."""

import pytest
from pasted_programs import ITS_MAZE, SEARCH, SEARCHED, WALKER, WRITTEN, code, paste, shows
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QColor, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QMenu, QMessageBox
from support import maze_from

import mazegui
from mazegui import examples
from mazegui.core.program import BringsMaze, OwnCode
from mazegui.gui.common import theme
from mazegui.gui.comparing.setup_panel import SetupPanel
from mazegui.navigators import Navigator


def pick(user, menu_name, text):
    menu = user.window.findChild(QMenu, menu_name)
    menu.aboutToShow.emit()
    next(action for action in menu.actions() if action.text() == text).trigger()


@pytest.mark.parametrize("way", ["paste", "code", "drop", "open", "argument"])
def test_a_program_opens_with_its_maze_and_is_not_run(user, tmp_path, way):
    source = WALKER + f"open({str(tmp_path / 'ran')!r}, 'w').close()\n"
    (path := tmp_path / "walker.py").write_text(source, encoding="utf-8")
    user.do("show_preview")
    if way == "paste":
        paste(user, source.replace("\n", "\r\n"))
    elif way == "code":
        QGuiApplication.clipboard().setText(source)
        user.find("source").setFocus()
        user.qtbot.keyClick(user.find("source"), Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    elif way == "drop":
        offered = QMimeData()
        offered.setUrls([QUrl.fromLocalFile(str(path))])
        held = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
        user.window.dropEvent(QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, offered, *held))
    elif way == "open":
        user.will_pick(path)
        user.do("open")
    else:
        assert user.window.open_file(path)
    assert code(user) == source and shows(user, ITS_MAZE) and user.find("guess_bar").isVisible()
    user.find("editor").appendPlainText("# typing runs nothing either")
    assert user.controller.run is None and not (tmp_path / "ran").exists()
    user.finish()
    assert (tmp_path / "ran").exists() and user.window.banner.notice.mood == "good"


def test_a_table_alone_is_still_a_maze(user, tmp_path):
    (path := tmp_path / "table.py").write_text(
        WALKER.partition("ways")[0] + "print(field)\n", encoding="utf-8"
    )
    assert user.window.open_file(path)
    assert shows(user, ITS_MAZE) and isinstance(user.controller.program, Navigator)
    assert not user.sees("guess_bar")


def test_the_run_has_a_log_and_a_marked_line_and_can_be_rewound(user):
    paste(user, WALKER)
    user.finish()
    assert any(what == "out" for _step, what, _why in user.log) and "4 moves" in user.status
    assert user.find("step_log").currentIndex().row() == len(user.log) - 1
    user.controller.seek(1)
    assert user.find("editor").marked_line >= 11
    assert user.canvas.scene.playback.run.maze is user.canvas.scene.maze


def test_arguments_are_offered_and_keep_their_backslashes(user):
    paste(user, "import sys\nif True:\n    print(sys.argv[2])\n")
    user.finish()
    assert "arguments" in user.window.banner.button.text()
    user.take_offer()
    user.find("arguments").setText(r'one "C:\my mazes\a.txt"')
    user.dialog().accept()
    user.finish()
    assert r"C:\my mazes\a.txt" in [what for _step, what, _why in user.log]
    assert user.window.banner.notice.mood == "hint" and user.window.document.is_hidden


def test_the_users_unsaved_maze_waits_behind_the_programs(user):
    user.click(1, 5)
    mine = user.maze
    paste(user, WALKER)
    user.finish()
    user.window.close()
    assert user.dialog(QMessageBox)
    user.answer("Cancel")
    user.choose("bfs")
    assert user.maze == mine and user.window.document.unsaved and not user.sees("guess_bar")
    user.do("undo")
    assert user.maze == examples.first_example()


def test_a_built_in_goes_on_with_the_programs_maze_if_the_user_had_none(user):
    paste(user, WALKER)
    user.choose("bfs")
    user.finish()
    assert shows(user, ITS_MAZE) and user.controller.run.moves == 4


def test_opening_a_maze_puts_the_program_aside(user):
    paste(user, WALKER)
    user.open(maze_from("S.G"))
    assert shows(user, "S.G") and isinstance(user.controller.program, Navigator)
    user.choose("my_program.py")
    assert shows(user, ITS_MAZE)


def test_editing_decides_again_between_script_and_program(user):
    paste(user, WALKER)
    user.find("editor").setPlainText("move_forward()\n")
    assert user.maze == examples.first_example() and not user.sees("guess_bar")
    user.find("editor").setPlainText(WRITTEN)
    assert shows(user, SEARCHED) and isinstance(user.controller.program, BringsMaze)


def test_its_solve_can_be_run_on_the_open_maze(user):
    paste(user, WRITTEN)
    pick(user, "program_more", "Run it on the open maze")
    user.finish()
    assert user.maze == examples.first_example() and user.controller.run.outcome.value == "reached"
    pick(user, "program_more", "Run it on the open maze")
    assert shows(user, SEARCHED)


def test_a_guess_can_be_corrected_and_let_go(user):
    paste(user, WRITTEN)
    user.finish()
    assert user.action("guess_walls").text() == "Wall: 1"
    pick(user, "guess_walls", "0")
    user.wait(lambda: user.controller.at_end)
    assert user.action("guess_walls").text() == "Wall: 0 (your choice)" and user.maze.is_wall((1, 2))
    pick(user, "guess_walls", "Take it from the run")
    user.wait(lambda: user.controller.at_end)
    pick(user, "guess_goal", "Another cell…")
    user.find("row").setValue(1)
    user.find("col").setValue(1)
    user.dialog().accept()
    user.wait(lambda: user.controller.at_end)
    assert user.controller.program.guesses.goal == (1, 1) and code(user) == WRITTEN


@pytest.mark.parametrize(
    ("source", "mood"),
    [
        (WRITTEN, "good"),
        (WRITTEN.replace("(r, c + 1), ", ""), "bad"),
        (WRITTEN + "1 / 0\n", "bad"),
        (WALKER.partition("ways")[0] + "while field[row][col] == 0:\n    col += 1\n", "hint"),
    ],
)
def test_the_banner_follows_the_verdict(user, source, mood):
    user.window.script.new(source)
    user.finish()
    assert user.window.banner.notice.mood == mood
    assert str(user.controller.run.findings.reason or "") in user.canvas.accessibleDescription()


def test_a_question_is_answered_in_one_click(user):
    paste(
        user,
        WRITTEN.replace("(r, c) == goal", "r + c == 5").replace(", goal)", ")").replace(", (2, 3))", ")"),
    )
    user.finish()
    assert user.window.banner.notice.mood == "hint" and "Is (2, 3) the goal?" in user.banner
    user.take_offer()
    user.wait(lambda: user.controller.at_end)
    assert user.window.banner.notice.mood == "good" and shows(user, SEARCHED)


ROOM = (
    SEARCH + f"plan = {[[1] * 6, *[[1, 0, 0, 0, 0, 1]] * 3, [1] * 6]}\nprint(solve(plan, (1, 1), (3, 4)))\n"
)
DIAGONAL = ROOM.replace("(r, c - 1))", "(r, c - 1), *((r + a, c + b) for a in (1, -1) for b in (1, -1)))")


@pytest.mark.parametrize(("source", "moves", "has_our_moves"), [(ROOM, 5, True), (DIAGONAL, 3, False)])
def test_routes_are_spoken_of_only_under_the_programs_own_moves(user, source, moves, has_our_moves):
    user.do("show_route")
    paste(user, source)
    assert "route" not in user.status and not user.canvas.scene.overlays
    user.finish()
    assert f"shortest route {moves}" in user.status
    assert bool(user.canvas.scene.overlays) is has_our_moves
    user.do("tool_wall")
    user.click(1, 2)
    assert "route" not in user.status and not user.canvas.scene.overlays
    user.choose("bfs")
    assert user.canvas.scene.overlays


def test_what_is_settled_outlasts_edits_but_not_another_program(user):
    paste(user, WRITTEN)
    user.finish()
    pick(user, "guess_answer", "none")
    user.wait(lambda: user.controller.at_end)
    user.click(1, 2)
    user.find("editor").appendPlainText("print('done')")
    assert user.controller.program.guesses.answer == ""
    user.find("editor").setPlainText(WALKER)
    assert user.controller.program.guesses.answer is None


def test_a_program_pasted_over_another_is_read_afresh(user):
    paste(user, WALKER)
    user.finish()
    inverted = SEARCH + "field = [[0, 0, 0], [1, 1, 1], [0, 0, 0]]\nsolve(field, (1, 0), (1, 2))\n"
    user.find("editor").setPlainText(inverted)
    assert shows(user, "###/S.G/###") and not user.action("program_found").isVisible()


@pytest.mark.parametrize("has_run", [True, False])
def test_a_run_that_finds_nothing_leaves_nothing_of_the_last_maze(user, has_run):
    paste(user, WALKER)
    if has_run:
        user.finish()
    user.find("editor").setPlainText("Here is the code:\n" + WRITTEN)
    user.finish()
    assert "SyntaxError" in user.banner and not user.action("program_found").isVisible()
    assert user.window.document.is_hidden and "×" not in user.status
    user.find("editor").setPlainText(WRITTEN)
    assert shows(user, SEARCHED) and not user.window.document.is_hidden


def test_the_line_under_the_maze_says_when_pairs_are_x_and_y(user):
    paste(user, WRITTEN)
    user.finish()
    assert "(x, y)" not in user.action("program_found").text()
    swapped = WRITTEN.replace("[near[0]][near[1]]", "[near[1]][near[0]]")
    user.find("editor").setPlainText(swapped.replace("(2, 1), (2, 3)", "(1, 2), (3, 2)"))
    user.finish()
    assert shows(user, SEARCHED) and "pairs are (x, y)" in user.action("program_found").text()
    assert "(1, 2) → (3, 2)" in user.action("program_found").toolTip()
    assert user.action("guess_goal").text() == "Goal: (3, 2)"


def test_side_by_side_runs_a_built_in_on_the_programs_maze(user):
    paste(user, WALKER)
    user.do("side_by_side")
    beside = user.dialog()
    beside.controller.to_end()
    user.wait(lambda: beside.controller.at_end)
    assert [each.run.moves for each in beside.controller.live_runs] == [4, 4]
    assert not beside.grab().isNull()


def test_compare_gives_its_mazes_to_the_programs_solve(user):
    paste(user, WRITTEN)
    user.do("compare")
    (mine,) = (each for each in user.window.findChild(SetupPanel).programs if isinstance(each, OwnCode))
    assert mazegui.run(maze_from("#####/#S.G#/#####"), mine).moves == 2


WITH_NO_HEADING = WALKER.partition("ways")[0] + (
    "while (row, col) != (goal_row, goal_col):\n"
    "    if field[row][col + 1] == 0:\n        col += 1\n    else:\n        row += 1\n"
)


@pytest.mark.parametrize(("source", "counts"), [(WALKER, "4 moves, 1 turn"), (WITH_NO_HEADING, "4 moves")])
def test_turns_are_counted_only_for_a_program_that_turns(user, source, counts):
    paste(user, source)
    user.finish()
    assert user.status.strip().endswith(counts)


def test_what_is_printed_keeps_its_columns_in_the_log(user):
    def right_edge(line):
        user.find("editor").setPlainText(WALKER + f"print({line!r})")
        user.finish()
        image, ink = user.find("step_log").viewport().grab().toImage(), QColor(theme.current().search)
        across, down = range(image.width()), range(image.height())
        return max(x for x in across for y in down if image.pixelColor(x, y) == ink)

    paste(user, WALKER)
    assert right_edge("..........█") == right_edge("##########█")
