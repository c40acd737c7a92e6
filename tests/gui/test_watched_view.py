"""A watched run in the window: its legend, its timeline, its speed and its view."""

import numpy as np
import pytest
from driver import LEFT
from pasted_programs import SOLVE
from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QApplication, QCheckBox
from support import maze_from

import mazegui
from mazegui import Script
from mazegui.generators import generate
from mazegui.gui.canvas import palette
from mazegui.gui.canvas.keys import watched_keys
from mazegui.gui.common.theme import LIGHT
from mazegui.gui.running.speeds import DEFAULT_SPEED, SPEEDS
from mazegui.locate import resource

pytestmark = pytest.mark.usefixtures("qapp")
BFS = resource("programs", "breadth_first.py").read_text(encoding="utf-8")


@pytest.mark.parametrize("change", [{"fault_at": 1}, {"robot": (1, 1)}])
def test_the_legend_follows_a_key_that_keeps_its_name_and_changes_its_look(user, change):
    legend, run = user.find("legend"), mazegui.run(maze_from("#####/#S.G#/#####"), Script(SOLVE))
    run.findings = run.findings._replace(route=((1, 1), (1, 2)))

    def swatches():
        legend.show_keys(watched_keys(run))
        return [box.icon().pixmap(box.iconSize()).toImage() for box in legend.findChildren(QCheckBox)]

    before = swatches()
    run.findings = run.findings._replace(**change)
    assert swatches() != before


def solve_in(user, side):
    user.open(generate("kruskal", side, side, seed=1))
    user.controller.set_program(Script(SOLVE))
    user.finish()


def test_the_legend_switches_a_layer_and_remembers_it_for_the_next_run(user):
    frontier = QColor(palette.colours(LIGHT)[palette.FRONTIER]).rgb()

    def queue():
        return next(box for box in user.find("legend").findChildren(QCheckBox) if box.text() == "queue")

    def tinted():
        user.controller.seek(user.controller.steps // 3)
        for _ in range(3):  # Each turn lays out one more level, until the canvas has its final size.
            QApplication.processEvents()
        image = user.canvas.grab().toImage().convertToFormat(QImage.Format.Format_RGB32)
        return (np.frombuffer(image.constBits(), np.uint32) == frontier).sum()

    solve_in(user, 7)
    shown = tinted()
    user.qtbot.mouseClick(queue(), LEFT, pos=QPoint(6, queue().height() // 2))
    hidden = tinted()
    assert hidden < shown
    user.do("reset")
    assert not user.find("legend").isVisible()
    user.finish()
    assert not queue().isChecked() and tinted() == hidden


def test_a_long_watched_run_is_played_faster_until_the_user_chooses(user):
    solve_in(user, 15)
    controller = user.controller
    assert controller.steps > 500 and 5 < controller.steps / SPEEDS[controller.speed] <= 25
    user.choose("bfs")
    user.finish()
    assert controller.speed == DEFAULT_SPEED
    user.do("slower")
    solve_in(user, 15)
    assert controller.speed == DEFAULT_SPEED - 1


def test_the_timeline_marks_a_second_search_at_its_step(user):
    again = (
        SOLVE.replace("solve", "search")
        + "def solve(m, s, g):\n    search(m, s, g)\n    return search(m, s, g)"
    )
    user.open(generate("kruskal", 7, 7, seed=1))
    user.controller.set_program(Script(again))
    user.finish()
    image, run = user.find("timeline").grab().toImage(), user.controller.run
    bars = [
        x for x in range(image.width()) if image.pixelColor(x, image.height() // 2 - 8).name() == LIGHT.text
    ]
    assert len(bars) == 2 and bars[0] / image.width() == pytest.approx(run.chapters[0] / run.steps, abs=0.03)


def test_side_by_side_names_the_layers_of_a_script_and_keeps_its_panes_alike(user):
    user.open(generate("kruskal", 7, 7, seed=1))
    (user.folder / "mine.py").write_text(SOLVE)
    user.do("side_by_side")
    window = user.dialog()
    user.will_pick(user.folder / "mine.py")
    user.press("Scripts…")
    window.controller.to_end()
    user.wait(lambda: window.controller.at_end)
    built_in, mine = window.panes
    assert "queue" in mine.legend.accessibleName() and not built_in.legend.isVisible()
    user.wait(lambda: mine.legend.y() > mine.geometry().bottom())
    assert mine.viewport.height() == built_in.viewport.height()


def test_break_finds_a_maze_for_a_solve_that_never_minds_the_edge(user):
    user.controller.set_program(Script(SOLVE))
    user.do("break")
    user.wait(lambda: user.controller.at_end)
    assert "IndexError" in user.banner


def test_a_program_with_no_goal_is_exported_with_its_layers(user):
    (user.folder / "mine.py").write_text(
        BFS[: BFS.index("route = ")].replace("break", "pass").replace("G", ".").replace("(7, 11)", "None")
    )
    user.window.open_file(user.folder / "mine.py")
    for name in ("before.svg", "after.svg"):
        user.will_pick(user.folder / name, "SVG")
        user.do("export_run")
        user.press("Save…")
        assert "came_from" in (user.folder / name).read_text(encoding="utf-8")
        user.finish()
    assert not user.maze.goals


def test_a_zoomed_view_follows_a_search_that_has_no_robot(user):
    user.window.open_file(resource("programs", "breadth_first.py"))
    user.finish()
    run = user.controller.run
    user.canvas.zoom(8)
    for cell in ((1, 2), (7, 9)):
        user.controller.seek(run.trace.places.tolist().index(run.maze.index(cell)))
        assert user.canvas.rect().contains(user.canvas.cell_center(*cell))
