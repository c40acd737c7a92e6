import csv

import pytest
from driver import LEFT
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication
from support import maze_from

import mazegui
from mazegui.core.editing import edits
from mazegui.gui.canvas import palette
from mazegui.gui.common.theme import LIGHT

DEAD_END = "#####/##.##/#S.G#/#####"
PATH = [(1, 2), (2, 2), (3, 2), (3, 3), (3, 4), (2, 4), (1, 4), (1, 5), (1, 6), (2, 6), (3, 6)]


def play(user):
    user.find("speed").setValue(7)
    user.do("play")
    user.wait(lambda: user.controller.at_end)


def test_draw_play_read_save_and_reopen(launch, tmp_path):
    user = launch()
    user.click(1, 3)
    play(user)
    log = user.log
    assert log[0] == ("1", "Moved to (1, 2)", "left wall, ahead open")
    assert log[1][1] == "Moved to (1, 3)"
    assert log[-1][1] == user.banner == "Reached the goal!"
    user.will_pick(tmp_path / "mine")
    user.do("save")
    again = launch()
    assert again.window.open_file(tmp_path / "mine.maze")
    assert again.maze == user.maze
    play(again)
    assert again.log == log


def test_play_reset_play_gives_the_same_log(user):
    play(user)
    first = user.log
    user.do("reset")
    assert user.log == []
    play(user)
    assert user.log == first and len(first) == 17


def test_stepping_scrubbing_and_clicking_the_log_move_one_cursor(user):
    view = user.find("step_log")
    user.do("step", "step", "step", "step_back")
    assert (user.controller.step, view.currentIndex().row()) == (2, 1)
    user.find("timeline").setValue(10)
    assert view.currentIndex().row() == 9 and "7 moves, 3 turns" in user.status
    user.qtbot.mouseClick(view.viewport(), LEFT, pos=view.visualRect(view.model().index(3, 1)).center())
    assert user.controller.step == 4


def test_the_canvas_shows_what_is_visited_at_the_cursor(user):
    user.finish()
    visited = palette.colours(LIGHT)[palette.VISITED]
    assert user.colour(2.3, 4.3) == visited
    user.find("timeline").setValue(2)
    assert (user.colour(2.3, 4.3), user.colour(0.7, 1.7)) == (LIGHT.floor, visited)


def test_shortcuts(user):
    for key, step in (
        (Qt.Key.Key_Period, 1),
        (Qt.Key.Key_End, 16),
        (Qt.Key.Key_Comma, 15),
        (Qt.Key.Key_Home, 0),
    ):
        user.qtbot.keyClick(user.canvas, key)
        assert user.controller.step == step
    user.qtbot.keyClick(user.canvas, Qt.Key.Key_Space)
    assert user.action("play").text() == "Pause"
    user.qtbot.keyClick(user.canvas, Qt.Key.Key_Space)
    assert not user.controller.playing


def test_stuck_goes_on_from_that_step_with_backtrack(user):
    user.open(maze_from(DEAD_END))
    user.finish()
    assert user.banner.startswith("Stuck at (1, 2)") and "A route exists (2 moves)" in user.banner
    steps = user.log[:-1]
    user.take_offer()
    assert user.controller.playing and user.controller.step == len(steps)
    user.finish()
    assert (
        user.log[: len(steps)] == steps
        and user.banner == "Reached the goal! Backtrack took over where Left first was stuck."
    )


def test_a_loop_is_highlighted(user):
    user.open(maze_from("S..../...../..G../...../....."))
    user.choose("left-hand")
    user.finish()
    assert "loop" in user.banner
    assert user.colour(4.35, 2.35) == palette.colours(LIGHT)[palette.LOOPED]


@pytest.mark.parametrize(
    ("text", "advice"), [("..G", "a start"), ("S..", "a goal"), ("...", "a start and a goal")]
)
def test_play_says_what_to_place(user, text, advice):
    user.open(maze_from(text))
    user.do("play")
    assert user.banner == f"Place {advice} first." and not user.controller.playing


def test_an_edit_resets_the_run_and_a_save_stores_no_trail(user):
    before = user.maze
    path = user.open(before)
    user.do("step", "step", "play", "save")
    assert mazegui.load(path) == before
    user.do("tool_wall")
    user.click(3, 1)
    assert user.log == [] and not user.controller.playing


def test_a_large_run_is_recorded_in_a_child_and_an_edit_drops_it(user):
    maze = edits.starter(120, 120)
    user.open(maze)
    user.do("play")
    assert user.controller.recording
    user.do("tool_wall")
    user.click(60, 60)
    assert user.controller.run is None
    user.finish()
    assert user.controller.steps == mazegui.run(user.maze).steps


def test_the_log_is_filtered_copied_and_saved(user, tmp_path):
    user.finish()
    user.find("moves_only").click()
    lines = [f"Moved to {cell}" for cell in PATH] + ["Reached the goal!"]
    assert [row[1] for row in user.log] == lines
    user.do("copy_log")
    copied = QApplication.clipboard().text()
    assert [line.split("\t")[1] for line in copied.splitlines()] == lines
    for name in ("log.txt", "log.csv"):
        user.will_pick(tmp_path / name)
        user.do("save_log")
    assert (tmp_path / "log.txt").read_text() == copied
    rows = list(csv.reader((tmp_path / "log.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [tuple(row) for row in rows[1:]] == user.log


def test_the_log_scrolls_to_the_cursor(user):
    user.open(edits.starter(30, 30))
    user.finish()
    view = user.find("step_log")
    assert view.viewport().rect().contains(view.visualRect(view.model().index(len(user.log) - 1, 0)).center())


def test_after_a_jump_back_the_log_shows_the_steps_that_led_there(user):
    user.open(edits.starter(30, 30))
    user.finish()
    view = user.find("step_log")
    user.controller.seek(15)
    user.wait(lambda: view.currentIndex().row() == 14)
    assert not view.visualRect(view.model().index(11, 0)).isEmpty()
    assert not view.visualRect(view.currentIndex()).isEmpty()
