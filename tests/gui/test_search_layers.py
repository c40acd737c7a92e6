"""How a search explains itself: on the maze, in pictures, side by side and in a presentation."""

from dataclasses import replace
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox
from support import maze_from, random_maze

import mazegui
from mazegui import Script
from mazegui.core.trace.events import Action, Layer
from mazegui.core.trace.playback import Playback
from mazegui.gui.canvas.pointing import pointed_in_words
from mazegui.gui.canvas.scene import Scene
from mazegui.gui.canvas.switches import SearchPart
from mazegui.gui.comparing.side_by_side import SideBySide
from mazegui.gui.exporting.render import Subject, draw
from mazegui.process.child import finish

pytestmark = pytest.mark.usefixtures("qapp")
SEARCHES = "bfs", "dfs", "dijkstra", "greedy", "a-star"
FIELD = maze_from("S..../.##../....G")
ROUGH = FIELD.but(costs=np.array([[1, 5, 1, 1, 1], [1] * 5, [1] * 5]))


def rough(seed, thin):
    maze = random_maze(Random(seed), thin)
    return maze.but(costs=np.random.default_rng(seed).integers(1, 4, maze.grid.shape))


def expansions(run):
    steps = (run.trace.step(number) for number in range(1, run.steps + 1))
    return [step.place for step in steps if step.action is Action.EXPAND]


@pytest.mark.parametrize("thin", [False, True])
@pytest.mark.parametrize("name", SEARCHES)
def test_the_cell_shown_as_next_is_the_next_to_be_expanded(name, thin):
    for seed in range(25):
        run = mazegui.run(rough(seed, thin), name)
        search, places = Playback(run).search, expansions(run)
        for step in Random(seed).sample(range(len(places)), len(places)):
            first = search.waiting(step).first.tolist()
            assert first[0] == places[step]
            if name == "bfs":  # Nothing overtakes in its queue.
                assert first[: len(places) - step] == places[step : step + len(first)]


def test_a_long_frontier_is_ranked_from_its_head():
    run = mazegui.run(mazegui.Maze(np.zeros((81, 81), bool), start=(40, 40), goals=((0, 0),)), "bfs")
    waiting = Playback(run).search.waiting(2000)
    assert waiting.cells > 99 and waiting.first.tolist() == expansions(run)[2000:2099]


@pytest.mark.parametrize(("puts", "shown"), [("1.5, 0.5, 2", []), ("1, 2, 3", [1, 2])])
def test_an_order_is_shown_only_if_it_is_true(puts, shown):
    source = (
        "def navigate(robot, maze):\n    queue = maze.priority_queue()\n"
        f"    for col, priority in zip((1, 2, 1), ({puts})):\n        queue.put((0, col), priority)\n"
        "    while queue:\n        maze.expand(queue.pop())\n"
    )
    run = mazegui.run(FIELD, Script(source, "mine.py"))
    waiting = Playback(run).search.waiting(0)
    assert (waiting.cells, waiting.first.tolist()) == (2, shown)


@pytest.mark.parametrize("thin", [False, True])
def test_a_traced_route_costs_what_its_cell_says(thin):
    for seed in range(15):
        run = mazegui.run(maze := rough(seed, thin), "a-star")
        search = Playback(run).search
        for step, place in enumerate(expansions(run), 1):
            cells = [maze.cell_at(each) for each in search.route(step, place).tolist()]
            assert cells[-1] == maze.start
            assert sum(map(maze.cost, cells[:-1])) == max(search.table(Layer.COST, step).flat[place] - 1, 0)


def test_a_pointed_cell_gives_its_numbers_once_the_search_has_come_there():
    scene = Scene(ROUGH, playback=Playback(mazegui.run(ROUGH, "a-star")), cursor=1, pointed=(0, 1))
    words = ["Route to (0, 1): 1 move, cost 5", "cost 5 + guess 5 = 10", "number 2 of 2 waiting"]
    assert pointed_in_words(scene) == words
    assert not pointed_in_words(replace(scene, cursor=0))


def test_a_picture_has_the_numbers_and_their_legend_unless_they_are_off():
    def texts(hidden):
        subject = Subject(ROUGH, mazegui.run(ROUGH, "a-star"), 1, hidden=frozenset(hidden))
        return {
            text.strip() for text in ElementTree.fromstring(finish(draw(subject, Path("a.svg")))).itertext()
        }

    numbers = {"5+5", "10", "Cost so far + guess"}
    assert texts([]) >= numbers | {"2", "Came from"}
    assert not texts([SearchPart.NUMBERS]) & numbers and "2" not in texts([SearchPart.ORDER])


def searching(user, steps=4):
    user.open(ROUGH)
    user.choose("a-star")
    user.finish()
    user.controller.seek(steps)
    return user.window.canvas


@pytest.mark.parametrize(("name", "text"), [("numbers", "Cost so"), ("arrows", "Came"), ("order", "Order")])
def test_the_menu_and_the_legend_switch_the_same_layer(user, name, text):
    canvas = searching(user)
    (box,) = (each for each in user.find("legend").findChildren(QCheckBox) if each.text().startswith(text))
    user.window.grab()  # The legend takes its room.
    whole = canvas.grab().toImage()
    user.action(f"show_{name}").trigger()
    assert canvas.grab().toImage() != whole and not box.isChecked()
    box.click()
    assert canvas.grab().toImage() == whole and user.action(f"show_{name}").isChecked()


def test_the_mouse_and_the_keyboard_both_trace_a_route(user):
    canvas = searching(user)
    user.window.grab()
    ink = QColor(canvas.scene.theme.loop).rgb()
    for cell, is_found in ((2, 4), False), ((2, 0), True):
        QTest.mouseMove(user.window.windowHandle(), canvas.mapTo(user.window, canvas.cell_center(*cell)))
        image, on_route = canvas.grab().toImage(), canvas.cell_center(1, 0)
        assert any(image.pixel(x, on_route.y()) == ink for x in range(on_route.x())) == is_found
    QTest.keyClick(canvas, Qt.Key.Key_Down)
    assert "Route to (1, 0): 1 move, cost 1" in canvas.accessibleDescription()


def test_a_presentation_keeps_the_legend_the_counts_and_the_choice(user):
    searching(user)
    legend = user.find("legend")
    usual = legend.fontMetrics().height()
    user.do("present")
    counts, picker = user.find("presented_counts"), user.find("presented_navigator")
    assert "4 cells expanded" in counts.text() and "cost 0" in counts.text()
    assert all(
        each.isVisible() and each.fontMetrics().height() > 1.3 * usual for each in (legend, counts, picker)
    )
    picker.setCurrentIndex(picker.findData("left-hand"))
    user.finish()
    assert user.controller.program.name == "left-hand" and "Senses a wall" in legend.accessibleName()
    user.do("present")
    assert not picker.isVisible() and user.find("navigator").currentData() == "left-hand"


def test_side_by_side_explains_both_and_fills_the_screen(user, qtbot):
    searching(user)
    user.do("side_by_side")
    beside = user.window.findChild(SideBySide)
    with qtbot.waitActive(beside):
        beside.activateWindow()
    beside.controller.to_end()
    user.wait(lambda: beside.controller.at_end)
    one, other = beside.panes
    assert "Came from" in beside.legend.accessibleName() and "Senses a way" in beside.legend.accessibleName()
    assert "6 moves" in one.counts.text() and "cost 6" in one.counts.text()
    beside.legend.findChild(QCheckBox).click()
    assert other.viewport.scene.hidden == {SearchPart.ORDER}
    usual = one.counts.fontMetrics().height()
    user.wait(one.viewport.hasFocus)
    QTest.keyClick(one.viewport, Qt.Key.Key_F11)
    assert beside.isFullScreen() and not user.window.isFullScreen()
    assert all(each.fontMetrics().height() > 1.3 * usual for each in (one.counts, one.choice, beside.legend))
    QTest.keyClick(one.viewport, Qt.Key.Key_Escape)
    assert beside.isVisible() and not beside.isFullScreen() and one.counts.fontMetrics().height() == usual
