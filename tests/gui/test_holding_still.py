"""The maze holds still through a run, and the room beside it goes to what is in use."""

import json
import shlex
import sys
from pathlib import Path

import pytest
from projects import TWO_FILES, write_project
from pupil import begin
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QScrollArea
from watched import MAZE, SEARCH

from mazegui.gui.canvas.keys import LegendKey
from mazegui.gui.common.banner import Notice
from mazegui.gui.common.settings import Settings
from mazegui.gui.viewing.maze_legend import LegendStrip
from mazegui.i18n import _, verbatim
from mazegui.programs.bots import Bot

LAPTOP = 1366, 705  # A screen of 1366 x 768 leaves this much between the title and the task bar.
SOLVER = MAZE + SEARCH + "print(answer)\n"
WRAPS = """maze = [[0, 1, 0], [0, 1, 0], [1, 1, 0]]
def go(r, c):
    if r > 2 or c > 2 or c < -3 or maze[r][c] != 0:
        return
    maze[r][c] = 2
    go(r, c - 1)
    go(r + 1, c)
go(0, 0)
"""
FLOOD = """seen = [(1, 1)]
for r, c in seen:
    for near in (r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1):
        if maze[near[0]][near[1]] == 0 and near not in seen:
            seen.append(near)
"""
WATCHED = {
    "right": ({"main.py": SOLVER}, "right"),
    "wrong": ({"main.py": SOLVER.replace("(r, c + 1), ", "")}, "wrong"),
    "unjudged": ({"main.py": MAZE + FLOOD}, "unjudged"),
    "several files": (TWO_FILES, "right"),
    "asking": ({"main.py": MAZE + "input('Ready?')\n" + SEARCH + "print(answer)\n"}, "right"),
}
BOT = "for line in ('wallFront', 'moveForward', 'turnRight'):\n    print(line, flush=True)\n    input()\n"
LONG_SENTENCE = "這個格子沒有走到。" * 44


def settle():
    for _level in range(5):  # A change of size climbs one level of nested layouts in each pass.
        QApplication.processEvents()


@pytest.fixture
def laptop(user):
    user.window.resize(*LAPTOP)
    settle()
    return user


@pytest.fixture(params=["en", "zh_TW"])
def in_each_language(request, laptop):
    laptop.do(f"language_{request.param}")


def maze_on_screen(user):
    settle()
    user.canvas.measure()
    return user.canvas.view.bounds.toRect().translated(user.canvas.mapTo(user.window, QPoint()))


def in_sight(widget):
    return widget.visibleRegion().boundingRect()


def rows_in_sight(widget):
    return in_sight(widget.viewport()).height() // widget.fontMetrics().lineSpacing()


def play_through(user, answer=None):
    """Gives where the maze was at each stage."""
    places = {"opened": maze_on_screen(user)}
    user.do("play")
    places["playing"] = maze_on_screen(user)
    user.do("to_end")
    if answer:
        line = user.find("input_line")
        user.wait(line.isVisible)
        places["asked"] = maze_on_screen(user)
        user.qtbot.keyClicks(line, answer)
        user.qtbot.keyClick(line, Qt.Key.Key_Return)
    user.finish()
    run = user.controller.run
    places["ended"] = maze_on_screen(user)
    why = user.window.banner.second_button
    if why.isVisible() and why.text() == _("Why?"):
        why.click()
        places["looking"] = maze_on_screen(user)
        user.wait(lambda: user.controller.cause)
        places["why"] = maze_on_screen(user)
    user.find("timeline").setValue(run.steps // 2)
    places["scrubbed"] = maze_on_screen(user)
    user.do("reset")
    places["reset"] = maze_on_screen(user)
    return run, places


def assert_still(places):
    assert places == dict.fromkeys(places, places["opened"])
    assert places["opened"].height() > LAPTOP[1] / 2


@pytest.mark.parametrize("navigator", ["left-first", "a-star"])
@pytest.mark.usefixtures("in_each_language")
def test_the_maze_holds_still_for_a_built_in(laptop, navigator):
    laptop.choose(navigator)
    _run, places = play_through(laptop)
    assert_still(places)


@pytest.mark.usefixtures("in_each_language")
def test_the_maze_holds_still_for_a_script(laptop):
    laptop.window.script.new("while is_path_forward():\n    move_forward()\n1 / 0\n")
    run, places = play_through(laptop)
    assert run.outcome == "error"
    assert_still(places)


@pytest.mark.usefixtures("in_each_language")
def test_the_maze_holds_still_for_a_bot(laptop):
    (laptop.folder / "bot.py").write_text(BOT)
    laptop.controller.set_program(Bot(shlex.join([sys.executable, str(laptop.folder / "bot.py")])))
    run, places = play_through(laptop)
    assert run.steps >= 2
    assert_still(places)


@pytest.mark.parametrize("kind", WATCHED)
@pytest.mark.usefixtures("in_each_language")
def test_the_maze_holds_still_for_a_watched_program(laptop, kind):
    files, verdict = WATCHED[kind]
    laptop.window.open_file(write_project(laptop.folder, files))
    run, places = play_through(laptop, "yes" if kind == "asking" else None)
    assert run.rightness.value == verdict
    assert ("why" in places) == (kind == "wrong")
    assert_still(places)


def test_the_maze_holds_still_in_a_lesson_however_many_steps_are_counted(user):
    pupil = begin(user)
    pupil.window.showNormal()
    pupil.window.resize(*LAPTOP)
    pupil.write("for turn in range(1200):\n    is_path_left()\n    turn_left()\n")
    place = maze_on_screen(pupil)
    pupil.finish()
    assert pupil.controller.steps >= 1200
    assert maze_on_screen(pupil) == place


def test_a_long_sentence_and_many_keys_scroll_in_their_own_places(laptop):
    place = maze_on_screen(laptop)
    banner = laptop.window.banner
    legend = laptop.find("legend")
    banner.announce(Notice("hint", verbatim(LONG_SENTENCE)))
    legend.show_keys([LegendKey(f"variable_{number}") for number in range(40)])
    assert maze_on_screen(laptop) == place
    for widget in (banner.text, legend):
        area = next(each for each in laptop.window.findChildren(QScrollArea) if each.isAncestorOf(widget))
        bar = area.verticalScrollBar()
        assert bar.isVisible()
        bar.setValue(bar.maximum())
        assert in_sight(widget).bottom() == widget.rect().bottom()
    assert banner.text.height() >= banner.text.heightForWidth(banner.text.width())


def test_the_code_has_the_room_until_a_run_needs_the_log_and_the_variables(laptop):
    laptop.window.open_file(write_project(laptop.folder, {"main.py": SOLVER}))
    code, log, variables = map(laptop.find, ("editor", "step_log", "variables"))
    settle()
    whole = rows_in_sight(code)
    assert in_sight(log.viewport()).isEmpty() and in_sight(variables.viewport()).isEmpty()
    laptop.finish()
    settle()
    assert whole - 10 >= rows_in_sight(code) >= 18
    assert rows_in_sight(log) >= 10 and rows_in_sight(variables) >= 9
    assert min(in_sight(log.viewport()).width(), in_sight(variables.viewport()).width()) >= 220
    laptop.find("variables_switch").click()
    settle()
    assert log.width() == laptop.find("dock_log").width()
    laptop.do("reset")
    settle()
    assert rows_in_sight(code) == whole


def test_the_share_that_the_user_gives_the_log_holds_for_the_next_run(laptop):
    laptop.window.script.new("turn_left()\n")
    laptop.finish()
    settle()
    dock = laptop.find("dock_log")
    program = laptop.find("dock_program")
    laptop.window.resizeDocks(
        [program, dock], [program.height() + dock.height() - 400, 400], Qt.Orientation.Vertical
    )
    settle()
    laptop.do("reset")
    settle()
    assert dock.height() < 50
    laptop.do("step")
    settle()
    assert dock.height() == pytest.approx(400, abs=2)


def test_a_warning_is_named_in_the_banner_and_hides_no_cell(laptop):
    laptop.window.open_file(write_project(laptop.folder, {"main.py": WRAPS}))
    laptop.finish()
    first = laptop.controller.run.mistakes[0]
    words = laptop.window.banner.mistake
    laptop.controller.seek(first.step - 1)
    assert not words.isVisible()
    laptop.controller.seek(first.step)
    settle()
    assert "the index -1 wraps round" in words.text() and in_sight(words) == words.rect()
    assert laptop.colours(laptop.canvas).isdisjoint({laptop.canvas.scene.theme.bad})
    next(box for box in laptop.find("legend").children() if box.text() == "Mistakes").click()
    assert not words.isVisible()


def test_a_released_layout_opens_with_its_docks_in_their_places(launch):
    stored = json.loads((Path(__file__).parents[1] / "released/home/settings.json").read_text("utf-8"))
    Settings().set(layout=stored["layout"])
    user = launch()
    assert not user.find("dock_log").isVisible()  # It was closed when the layout was stored.
    user.window.commands["dock_log"].trigger()
    settle()
    program = user.find("dock_program").geometry()
    log = user.find("dock_log").geometry()
    assert program.left() == log.left() and program.bottom() < log.top()
    assert rows_in_sight(user.find("step_log")) >= 10


def test_the_legend_fills_its_place_when_less_width_gives_it_more_lines(laptop):
    laptop.choose("bfs")
    strip = laptop.window.findChild(LegendStrip)
    heights = set()
    for width in (2200, 700):
        strip.resize(width, strip.height())
        heights.add(strip.height())
        assert strip.viewport().height() == strip.height()
    assert len(heights) == 2


def test_blocks_leave_no_empty_table_of_variables(user):
    user.window.script.new("move_forward()\nturn_right()\n")
    user.do("editor_blocks", "step")
    user.wait(lambda: user.controller.step == 1)
    assert user.sees("step_log") and not user.sees("variables") and not user.sees("variables_switch")
    user.do("editor_python")
    assert user.sees("variables") and user.sees("variables_switch")
