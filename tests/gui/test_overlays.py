import pytest
from support import maze_from

import mazegui
from mazegui import generators
from mazegui.gui.canvas import palette
from mazegui.gui.common.theme import LIGHT
from mazegui.navigators import NAVIGATORS

PALETTE = palette.colours(LIGHT)


@pytest.mark.parametrize("thin", [False, True])
@pytest.mark.parametrize("name", NAVIGATORS)
def test_every_navigator_runs_in_the_window_with_every_overlay(user, name, thin):
    user.open(maze := generators.generate("kruskal", 7, 9, seed=2, loops=20, thin=thin))
    user.choose(name)
    user.do("show_route", "show_heat", "show_unreachable", "show_counts", "show_fog")
    user.finish()
    assert {LIGHT.accent, PALETTE[palette.COUNTS + 1]} <= user.colours(user.canvas)
    assert user.banner == mazegui.run(maze, name).message


def test_the_program_dock_marks_the_line_of_the_step(user):
    source = user.find("source")
    lines = source.toPlainText().splitlines()
    user.do("step", "step")
    assert lines[source.marked_line - 1].strip() == "robot.turn_right()"
    user.do("step_back")
    assert lines[source.marked_line - 1].strip() == "robot.move_forward()"
    loop = next(number for number, line in enumerate(lines) if line.strip().startswith("while "))
    user.wait(lambda: source.document().findBlockByNumber(loop).layout().formats())


def test_a_search_shows_explored_cells_and_its_frontier(user):
    user.open(maze_from("....S....G"))
    user.choose("bfs")
    user.do("step", "step", "step")
    seen = [user.colour(0, col) for col in (5, 6, 7)]
    assert seen == [PALETTE[palette.EXPLORED], PALETTE[palette.FRONTIER], LIGHT.floor]
    assert "3 cells expanded" in user.status and "Frontier" in user.find("legend").accessibleName()


def test_live_preview_redraws_the_outcome_after_each_stroke(user):
    user.do("show_preview")
    assert user.banner == "Reached the goal!"
    user.click(0, 2)
    assert user.banner.startswith("Stuck at (0, 2)")


@pytest.mark.parametrize(
    ("switch", "place", "index"),
    [
        ("route", (0, 2), palette.ROUTE),
        ("heat", (0.4, 3.4), palette.HEAT + 48),
        ("unreachable", (0, 5), palette.UNREACHABLE),
        ("counts", (0.4, 0.4), palette.COUNTS + 1),
        ("fog", (0, 4), palette.FOG),
    ],
)
def test_an_overlay_is_off_at_first_and_has_a_legend(user, switch, place, index):
    user.open(maze_from("S..G#."))
    user.do("step")
    keys = len(user.find("legend").keys)
    assert user.colour(*place) != PALETTE[index]
    user.do(f"show_{switch}")
    assert user.colour(*place) == PALETTE[index] and user.find("legend").isVisible()
    assert len(user.find("legend").keys) == keys + 1


def test_live_preview_changes_no_files(user, tmp_path):
    user.do("new_script")
    user.find("editor").setPlainText(f"open({str(tmp_path / 'log.txt')!r}, 'a').write('x')\nturn_left()\n")
    user.do("show_preview")
    user.wait(lambda: user.controller.at_end)
    assert user.controller.run.steps == 1
    assert not (tmp_path / "log.txt").exists()
