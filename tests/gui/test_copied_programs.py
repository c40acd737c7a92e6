"""Programs that come as a page, a notebook or an example."""

import pytest
from notebooks import MAZE_CELL, ROUTE, SEARCH_CELL, SOLVER, write_notebook
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLabel

from mazegui.examples import PROGRAMS
from mazegui.locate import resource
from mazegui.navigators import Navigator

CODE = f"{MAZE_CELL.splitlines()[1]}\n{SEARCH_CELL}\nprint(solve((0, 0), (0, 2)))\n"
ODD_SPACES = CODE.replace("    ", "\u00a0 \u00a0 ")
PAGE = f"走出迷宮\n\nThis program finds the way.\n\n{ODD_SPACES}\nOutput:\n\n{ROUTE}\n"


def is_judged_right(user):
    user.finish()
    return user.controller.run.rightness.value == "right"


@pytest.mark.parametrize("way", ["window", "editor", "page.txt", "page.py"])
def test_a_page_gives_its_code_and_undo_brings_the_rest_back(user, way):
    QGuiApplication.clipboard().setText(PAGE)
    if way == "window":
        user.do("paste")
    elif way == "editor":
        user.window.script.new("")
        user.qtbot.keyClick(user.find("editor"), Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    else:
        (user.folder / way).write_text(PAGE, encoding="utf-8")
        assert user.window.open_file(user.folder / way)
    assert user.window.script.content == CODE
    assert "The code was taken out" in user.banner
    user.take_offer()
    assert user.window.script.content == PAGE
    user.find("editor").redo()
    assert is_judged_right(user)


@pytest.mark.parametrize("kind", ["notebook", "page"])
def test_saving_leaves_the_original_whole(user, kind):
    path = write_notebook(user.folder, *SOLVER)
    if kind == "page":
        path = user.folder / "page.md"
        path.write_text(PAGE, encoding="utf-8")
    before = path.read_bytes()
    script = user.window.script
    assert user.window.open_file(path)
    assert not script.modified
    labels = [label.text() for label in user.window.findChildren(QLabel) if label.isVisible()]
    assert any(text.startswith(f"This is the code from {path.name}.") for text in labels)
    assert is_judged_right(user)
    user.find("editor").appendPlainText("# mine")
    user.will_pick(user.folder / "mine.py")
    script.save()
    assert path.read_bytes() == before
    assert (user.folder / "mine.py").read_text(encoding="utf-8") == script.content
    assert is_judged_right(user)


def test_drawing_on_a_notebooks_maze_changes_its_code(user):
    user.window.open_file(write_notebook(user.folder, *SOLVER))
    user.finish()
    user.do("tool_wall")
    user.click(2, 1)
    assert "[[0, 1, 0], [0, 1, 0], [0, 1, 0]]" in user.window.script.content


def test_a_notebook_that_only_sets_out_a_table_is_a_maze(user):
    table = "maze = [[1, 1, 1, 1], [1, 0, 0, 1], [1, 0, 0, 1], [1, 1, 1, 1]]"
    user.window.open_file(write_notebook(user.folder, table, "print(maze)"))
    assert user.maze.grid.shape == (4, 4)
    assert isinstance(user.controller.program, Navigator)


def test_the_gallery_opens_every_program(user):
    files = {path.name for path in resource("programs").iterdir() if path.name.endswith(".py")}
    assert files == {example.file_name for example in PROGRAMS}
    own_maze = user.maze
    for row, example in enumerate(PROGRAMS):
        user.do("examples")
        user.find("example_kinds").setCurrentIndex(1)
        user.find("gallery").setCurrentRow(row)
        user.press("Open")
        assert user.controller.program.source == example.source()
        assert user.window.script.ordinary
        assert user.window.script.origin.path is None  # So Save cannot change the installed file.
    assert user.maze == own_maze


def test_a_notebook_comes_back_at_the_next_start(launch, tmp_path):
    first = launch()
    first.window.open_file(write_notebook(tmp_path, *SOLVER))
    code = first.window.script.content
    first.window.close()
    second = launch()
    second.window.last_work.reopen()
    assert second.window.script.content == code
    assert second.window.script.is_excerpt


def test_a_pasted_program_comes_back_at_the_next_start_and_does_not_run(launch):
    first = launch()
    QGuiApplication.clipboard().setText(CODE)
    first.do("paste")
    first.window.close()
    second = launch()
    second.window.last_work.reopen()
    assert second.window.script.content == CODE and second.controller.run is None
    assert is_judged_right(second)
