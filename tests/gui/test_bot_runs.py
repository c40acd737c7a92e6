"""A bot's runs in the window: statistics, attempts, coordinates, resets and endings."""

import shlex
import sys

import pytest
from driver import LEFT
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel
from support import maze_from

from mazegui.core.geometry import Heading
from mazegui.core.outcome import Outcome
from mazegui.gui.bots.saved_bots import known_bots
from mazegui.gui.canvas.legend import Legend
from mazegui.gui.common.settings import Settings
from mazegui.programs.bots import Bot

# From the start, one way to the goal leads north and the other east.
RING = maze_from("...G\n.##.\nS...").but(heading=Heading.NORTH)
START = """
import time
def ask(*lines):
    for line in lines:
        print(line, flush=True)
        answer = input()
    return answer
def search():
    ask(*["moveForward"] * 2, "turnRight", *["moveForward"] * 3)
def speed_run():
    ask("turnRight", "moveForward 3", "turnLeft", "moveForward 2")
"""
TWO_RUNS = "search(); ask('ackReset', 'moveForward', 'ackReset'); speed_run()"
WAITS = """
for _ in range(4):
    search()
    while ask("wasReset") == "false":
        pass
    ask("ackReset")
"""
LAPS = "while True: search(); ask('turnRight', 'moveForward 2', 'turnRight', 'moveForward 3', 'turnRight')"


def set_up(user, code):
    """Leaves the Bots dialog open."""
    user.open(RING)
    (user.folder / "bot.py").write_text(START + code)
    user.do("bots")
    user.press("Add")
    user.qtbot.keyClicks(user.find("bot_command"), shlex.join([sys.executable, str(user.folder / "bot.py")]))


def be_less_patient(user):
    """A bot that waits or repeats itself is given a share of this time to do something else."""
    user.find("bot_patience").setValue(2)


def finish(user):
    user.dialog().accept()
    user.finish()


def listed(user):
    model = user.find("bot_attempts").model()
    return [[model.index(row, col).data() for col in range(1, 5)] for row in range(model.rowCount())]


def figures(user, scope):
    return [user.find(f"bot_{scope}_{number}").text() for number in range(1, 5)]


def choose_attempt(user, number):
    table = user.find("bot_attempts")
    table.scrollTo(index := table.model().index(number, 0))
    user.qtbot.mouseClick(table.viewport(), LEFT, pos=table.visualRect(index).center())


def test_the_runs_are_shown_only_for_a_bot(user):
    user.finish()
    assert not user.find("runs_panel").isVisible() and not user.action("show_bot_cells").isVisible()
    set_up(user, TWO_RUNS)
    finish(user)
    assert user.find("runs_panel").isVisible() and user.action("show_bot_cells").isVisible()
    user.choose("bfs")
    user.finish()
    assert user.find("source").isVisible() and user.banner.startswith("Reached")
    assert [row[1] for row in user.log if row[1].startswith("Moved")][-1] == "Moved to (0, 3)"


def test_the_statistics_follow_the_cursor_and_an_attempt_can_be_gone_to(user):
    set_up(user, TWO_RUNS)
    finish(user)
    assert listed(user) == [
        ["10", "1", "11", "at a goal"],
        ["2", "0", "17", "cut by a reset"],
        ["10", "1", "23", "at a goal"],
    ]
    assert figures(user, "current") == ["10", "1", "22", "23"]
    assert user.find("bot_score").text() == "Score 16.2"
    user.wait(lambda: "without diagonals: 8. Best run: 3 more" in user.find("bot_gap").text())
    choose_attempt(user, 0)
    assert user.controller.step == 6 and figures(user, "best") == ["10", "1", "10", "11"]
    user.do("step_back")
    assert figures(user, "total") == ["8", "1", "8", "9"] and figures(user, "best") == ["–"] * 4
    assert user.find("bot_score").text() == "Score 2000"


def test_the_timeline_marks_where_each_attempt_begins(user):
    set_up(user, TWO_RUNS)
    finish(user)
    timeline = user.find("timeline")
    image = timeline.grab().toImage()
    pitch, top = (timeline.width() - timeline.grip()) / user.controller.steps, timeline.height() // 2 - 9
    colours = [image.pixelColor(round(timeline.grip() / 2 + step * pitch), top) for step in range(15)]
    assert [step for step, colour in enumerate(colours) if colour != colours[0]] == [1, 8, 11]


def test_attempts_too_many_to_tell_apart_are_not_marked(user):
    set_up(user, "for _ in range(101): ask('moveForward', 'ackReset')")
    finish(user)
    timeline = user.find("timeline")
    image, top = timeline.grab().toImage(), timeline.height() // 2 - 9
    assert len(listed(user)) == 101
    assert len({image.pixel(x, top) for x in range(timeline.width() // 2)}) == 1


def test_one_attempts_trail_is_shown_alone(user):
    set_up(user, "print('setColor 1 2 r'); " + TWO_RUNS)
    user.dialog().accept()
    floor = user.colour(0.3, 1.3)
    user.finish()

    def walked():
        return [user.colour(row + 0.3, 1.3) != floor for row in (0, 2)]

    assert walked() == [True, True]
    user.find("show_run_alone").click()
    assert walked() == [False, True] and user.action("show_run_alone").isChecked()
    assert user.colour(-0.13, 1) == floor
    choose_attempt(user, 0)
    assert walked() == [True, False] and user.colour(-0.13, 1) != floor


def test_cells_are_counted_as_the_bot_does_until_that_is_switched_off(user):
    set_up(user, "print('setWall 0 0 n'); search()")
    finish(user)
    user.qtbot.mouseMove(user.canvas, user.at(0, 3))

    def shown():
        log = user.find("step_log").model().log
        assert log.table(0, len(log)) == user.log  # what is copied and saved
        ruler = user.canvas.grab().toImage().copy(0, 0, user.at(0, -0.6).x(), user.canvas.height())
        return user.log[1][1], user.log[2][1], user.banner, user.find("status_cell").text(), ruler

    wall, move, banner, status, ruler = shown()
    assert "between (0, 0) and (0, 1)" in wall and move == "Moved to (0, 1)"
    assert "ended at (3, 2)" in banner and status == "(x, y) = (3, 2) goal"
    user.do("show_bot_cells")
    wall, move, banner, status, other_ruler = shown()
    assert "between (2, 0) and (1, 0)" in wall and move == "Moved to (1, 0)"
    assert "ended at (0, 3)" in banner and status == "(0, 3) goal" and ruler != other_ruler


def test_the_banner_offers_to_press_reset_once_or_every_time(user):
    set_up(user, WAITS.replace("pass", "time.sleep(0.01)"))
    be_less_patient(user)
    finish(user)
    for runs in (2, 3):
        assert "waiting for the reset button" in user.banner
        user.take_offer()
        user.finish()
        assert len(listed(user)) == runs
    user.qtbot.mouseClick(user.window.banner.second_button, LEFT)
    user.finish()
    assert len(listed(user)) == 4 and "ended at" in user.banner
    assert not user.window.banner.second_button.isVisible()
    user.do("reset")  # The presses belonged to that run. In another maze they would come in mid-search.
    user.finish()
    assert len(listed(user)) == 1


def test_any_number_of_resets_are_pressed_and_a_doubtful_step_is_refused(user):
    set_up(user, WAITS)
    be_less_patient(user)
    user.find("reset_at").setText("1,200")
    user.dialog().accept()
    assert user.dialog()
    user.find("reset_at").setText("6, 13")
    finish(user)
    assert len(listed(user)) == 3
    user.do("reset_bot")
    user.finish()
    assert len(listed(user)) == 4


def test_a_lapping_bot_ends_with_one_score_and_can_be_let_run_on(user):
    set_up(user, LAPS.replace("search();", "search(); time.sleep(0.01);"))
    finish(user)
    assert "only repeated itself" in user.banner and "Score: 12.1 " in user.banner
    assert user.find("bot_score").text() == "Score 12.1"
    user.do("step_back")
    assert user.find("bot_score").text() == "Score 39.2"
    user.finish()
    laps = len(listed(user))
    user.take_offer()
    user.wait(lambda: len(listed(user)) > 2 * laps)
    assert user.controller.playing and user.controller.recording


def test_closing_the_list_of_bots_keeps_one_that_another_window_added(user):
    user.do("bots")
    Settings().set(bots=[{"name": "Theirs", "command": "./mouse"}])
    user.dialog().reject()
    assert [bot.name for bot in known_bots(Settings())[1:]] == ["Theirs"]


def test_a_circling_bot_is_ended_and_can_be_let_run_on(user):
    set_up(user, "while True: ask('turnLeft')")
    finish(user)
    assert "going in circles" in user.banner
    steps = user.controller.steps
    user.take_offer()
    user.wait(lambda: user.controller.steps > 2 * steps)


def test_a_near_command_gets_its_fix_once_and_the_legend_explains_the_bots_walls(user):
    set_up(user, "print('setWall 0 0 W\\nsetWall 0 1 W\\nsetWall 0 0 w'); ask('wallLeft'); search()")
    finish(user)
    assert sum("Did you mean “setWall 0 0 w”?" in row[1] for row in user.log) == 1
    assert sum("Did you mean" in row[1] for row in user.log) == 1
    legend = user.window.findChild(Legend).accessibleName()
    assert "A wall on its map" in legend and "Senses a wall" in legend and "visited" not in legend


def test_a_bot_that_never_starts_shows_its_command_and_no_statistics(user):
    set_up(user, "")
    user.qtbot.keyClicks(user.find("bot_build"), shlex.join([sys.executable, "-c", "exit(3)"]))
    finish(user)
    assert "The build failed" in user.banner
    assert user.find("source").isVisible() and not user.find("runs_panel").isVisible()


def test_compare_gives_each_bot_its_own_folder_and_build_and_counts_its_failures(user):
    user.open(RING)
    user.do("bots")
    build = shlex.join([sys.executable, "-c", "import shutil; shutil.copy('source.py', 'bot.py')"])
    for folder, code in (("good", "search()"), ("bad", "")):
        (user.folder / folder).mkdir()
        (user.folder / folder / "source.py").write_text(START + code)
        user.press("Add")
        user.find("bot_name").clear()
        command = shlex.join([sys.executable, "bot.py"])
        texts = {"name": "mouse", "command": command, "folder": user.folder / folder, "build": build}
        for field, text in texts.items():
            user.qtbot.keyClicks(user.find(f"bot_{field}"), str(text))
    user.dialog().accept()
    user.do("compare")
    window = user.dialog()

    def scores():
        for name, wanted in (("mazes", "The open maze"), ("programs", "mouse")):
            for item in map(user.find(name).item, range(user.find(name).count())):
                item.setCheckState(
                    Qt.CheckState.Checked if item.text().startswith(wanted) else Qt.CheckState.Unchecked
                )
        user.press("Run all")
        user.wait(window.start.isEnabled)
        titles, *rows = user.find("summary").model().whole()
        return {row[0]: row[titles.index("Score")] for row in rows}

    assert scores() == {f"mouse ({user.folder / 'good'})": 12.1, f"mouse ({user.folder / 'bad'})": 2000}
    window.reject()
    user.do("bots")
    user.press("Remove")
    user.dialog().reject()
    user.do("compare")
    assert scores() == {"mouse": 12.1}


def test_a_bot_with_the_name_of_a_built_in_is_not_taken_for_it(user):
    set_up(user, "search()")
    user.find("bot_name").clear()
    user.qtbot.keyClicks(user.find("bot_name"), "bfs")
    user.dialog().accept()
    user.do("side_by_side")
    assert isinstance(user.dialog().controller.program, Bot)
    user.dialog().reject()
    user.do("compare")
    user.press("Run all")
    assert [isinstance(each, Bot) for each in user.dialog().comparison.programs if each.name == "bfs"] == [
        False,
        True,
    ]
    user.press("Cancel")


def test_the_options_are_used_and_remembered(launch):
    user = launch()
    set_up(user, LAPS)
    user.find("stop_at_goal").click()
    user.find("bot_runs").setValue(3)
    user.find("bot_patience").setValue(45)
    user.find("bot_reset_when_idle").setCurrentIndex(1)
    finish(user)
    assert len(listed(user)) == 3 and "after 3 runs" in user.banner
    again = launch()
    again.do("bots")
    again.dialog().accept()
    bot = again.controller.program
    assert (bot.runs, bot.patience, bot.reset_when_idle) == (3, 45, "once")


@pytest.mark.parametrize("code", [WAITS, LAPS.replace("search();", "search(); time.sleep(0.01);")])
def test_a_bot_that_runs_on_keeps_its_goal_and_score_when_stopped_by_hand(user, code):
    set_up(user, code)
    user.find("bot_run_on").click()
    user.dialog().accept()
    user.do("to_end")
    user.wait(lambda: [row[-1] for row in listed(user)].count("at a goal") > (0 if code == WAITS else 30))
    user.take_offer()
    assert user.controller.run.outcome is Outcome.REACHED
    assert user.banner.startswith("Reached the goal! You stopped the run. Score: ")


def test_the_distance_is_headed_with_its_unit(user):
    set_up(user, "search()")
    finish(user)
    assert user.controller.run.moves == 5
    assert figures(user, "total")[0] == listed(user)[0][0] == "10"
    titles = user.find("bot_attempts").horizontalHeader()
    assert titles.model().headerData(1, Qt.Orientation.Horizontal) == "Half-steps"
    assert titles.sectionSize(1) >= titles.fontMetrics().horizontalAdvance("Half-steps")
    assert "Half-steps" in [each.text() for each in user.find("runs_panel").findChildren(QLabel)]
