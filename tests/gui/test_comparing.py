import csv

from driver import LEFT
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QGuiApplication
from support import maze_from

import mazegui
from mazegui import examples
from mazegui.gui.common.theme import LIGHT, mix

WALK = "while not_done():\n    move_forward()\n"


def add(window, text):
    next(each for each in window.findChildren(QAction) if each.text() == text).trigger()


def test_side_by_side_shares_a_timeline_and_a_zoom_and_finds_the_difference(user):
    user.open(maze_from("#####/##.##/#S.G#/#####"))
    user.do("side_by_side")
    window = user.dialog()
    user.press("Add one")
    user.press("Add one")
    assert len(window.panes) == 4
    user.press("First difference")
    assert window.controller.step == 2 and "Right hand part ways at step 2" in user.find("difference").text()
    window.commands["action_to_end"].trigger()
    assert [pane.banner.text.text()[:5] for pane in window.panes] == ["Stuck", "Reach", "Reach", "Reach"]
    before = window.panes[3].viewport.cell_center(0, 0)
    window.panes[0].viewport.zoom(3)
    assert window.panes[3].viewport.cell_center(0, 0) != before
    assert all(LIGHT.accent in user.colours(pane.viewport) for pane in window.panes)
    user.click(1, 2)
    assert not window.controller.live_runs


def test_a_class_is_marked_sorted_exported_and_replayed(user, tmp_path):
    for folder in ("mazes", "class"):
        (tmp_path / folder).mkdir()
    mazegui.save(maze_from("S#/.G"), tmp_path / "mazes" / "a.maze")
    mazegui.save(straight := maze_from("S..G"), tmp_path / "mazes" / "b.maze")
    (tmp_path / "class" / "小明.py").write_text(WALK)
    user.do("compare")
    window = user.dialog()
    for folder, command in (("mazes", "Folder of mazes…"), ("class", "Folder of scripts…")):
        user.will_pick(tmp_path / folder)
        add(window, command)
    user.press("Run all")
    user.wait(lambda: not window.comparison.running)
    grid = user.find("results")
    assert user.find("summary").model().index(0, 0).data() == "1 / 2"
    window.start.setFocus()  # The focus would tint a cell.
    assert {LIGHT.good, LIGHT.bad} <= user.colours(grid)
    assert mix(LIGHT.panel, LIGHT.start, 0.35) in user.colours(user.find("summary"))
    user.press("Copy all")
    lines = [line.split("\t") for line in QGuiApplication.clipboard().text().splitlines()]
    assert lines[1][:2] == ["小明.py", "1"] and lines[3] == ["Navigator", "a.maze", "b.maze"]
    assert lines[4][::2] == ["小明.py", "✓ reached 1.00× 3 moves, 0 turns"]
    grid.sortByColumn(1, Qt.SortOrder.AscendingOrder)
    assert grid.model().index(0, 1).data() == "✓ reached  1.00×\n3 moves, 0 turns"
    user.will_pick(tmp_path / "marks.csv")
    user.press("Export CSV…")
    rows = csv.DictReader((tmp_path / "marks.csv").read_text(encoding="utf-8-sig").splitlines())
    assert [(row["navigator"], row["outcome"]) for row in rows] == [
        ("小明.py", "error"),
        ("小明.py", "reached"),
    ]
    place = grid.visualRect(grid.model().index(0, 1)).center()
    user.qtbot.mouseClick(grid.viewport(), LEFT, pos=place)
    user.qtbot.mouseDClick(grid.viewport(), LEFT, pos=place)
    user.wait(lambda: user.controller.at_end)
    assert user.maze == straight and user.find("editor").toPlainText() == WALK
    user.find("back_to_results").click()
    assert window.isVisible()
    window.reject()
    user.do("compare")
    assert user.find("results").model().columnCount() == 2


def test_the_examples_are_compared_by_default_and_cancel_acts(user):
    user.do("compare")
    window = user.dialog()
    assert user.find("introduction").isVisible() and not user.find("results").isVisible()
    user.press("Run all")
    user.press("Cancel")
    window.comparison.join()
    assert len(window.comparison.results) < window.comparison.total
    user.press("Run all")
    user.wait(lambda: not window.comparison.running)
    assert len(window.comparison.results) == 4 * len(examples.EXAMPLES)


def test_break_opens_the_maze_with_the_failing_run(user):
    before = user.maze
    user.do("break")
    assert (
        user.banner.startswith("Stuck") and "A route exists" in user.banner and (~user.maze.grid).sum() <= 4
    )
    user.do("undo")
    user.choose("tremaux")
    user.do("break")
    assert "no proof" in user.banner and user.maze == before


def test_a_script_in_the_editor_and_in_a_folder_is_marked_once(user, tmp_path):
    (tmp_path / "amy.py").write_text(WALK)
    user.will_pick(tmp_path / "amy.py")
    user.do("open_script", "compare")
    window = user.dialog()
    user.will_pick(tmp_path)
    add(window, "Folder of scripts…")
    user.press("Run all")
    assert [program.name for program in window.comparison.programs] == ["amy.py"]
    window.reject()


def test_a_run_that_cannot_be_judged_is_not_counted_or_coloured_as_wrong(user, tmp_path):
    for folder in ("mazes", "class"):
        (tmp_path / folder).mkdir()
    mazegui.save(maze_from("SG."), tmp_path / "mazes" / "a.maze")
    mazegui.save(maze_from("S.G").but(goals=()), tmp_path / "mazes" / "b.maze")
    (tmp_path / "class" / "ann.py").write_text("move()\n")
    user.do("compare")
    window = user.dialog()
    for folder, command in (("mazes", "Folder of mazes…"), ("class", "Folder of scripts…")):
        user.will_pick(tmp_path / folder)
        add(window, command)
    user.press("Run all")
    user.wait(lambda: not window.comparison.running)
    summary = user.find("summary").model()
    assert summary.index(0, 0).data() == "1 / 1"
    assert summary.index(0, summary.columnCount() - 1).data() == "not judged ×1"
    assert user.find("results").model().index(0, 1).data(Qt.ItemDataRole.BackgroundRole) is None


def careless(tmp_path):
    return f"open({str(tmp_path / 'log.txt')!r}, 'a').write('x')\n" + WALK


def test_showing_a_counterexample_changes_no_files_until_it_is_played(user, tmp_path):
    user.do("new_script")
    user.find("editor").setPlainText(careless(tmp_path))
    user.do("break")
    user.wait(lambda: user.controller.at_end)
    assert not (tmp_path / "log.txt").exists()
    user.controller.play()
    user.wait(lambda: user.controller.at_end)
    assert (tmp_path / "log.txt").read_text() == "x"


def test_replaying_a_compared_run_changes_no_files(user, tmp_path):
    (tmp_path / "class").mkdir()
    (tmp_path / "class" / "ann.py").write_text(careless(tmp_path))
    (tmp_path / "mazes").mkdir()
    mazegui.save(maze_from("S.G"), tmp_path / "mazes" / "a.maze")
    user.do("compare")
    window = user.dialog()
    for folder, command in (("mazes", "Folder of mazes…"), ("class", "Folder of scripts…")):
        user.will_pick(tmp_path / folder)
        add(window, command)
    user.press("Run all")
    user.wait(lambda: not window.comparison.running)
    grid = user.find("results")
    place = grid.visualRect(grid.model().index(0, 0)).center()
    user.qtbot.mouseClick(grid.viewport(), LEFT, pos=place)
    user.qtbot.mouseDClick(grid.viewport(), LEFT, pos=place)
    user.wait(lambda: user.controller.at_end)
    assert user.controller.run.outcome == "reached"
    assert not (tmp_path / "log.txt").exists()
