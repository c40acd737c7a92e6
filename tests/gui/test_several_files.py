"""A program of several files in the window: its tabs, breakpoints, errors and maze."""

from driver import LEFT
from projects import CALL, PLAN, SEARCH, TWO_FILES, write_project
from PySide6.QtWidgets import QTreeWidgetItemIterator

from mazegui.core.program import BringsMaze
from mazegui.gui.scripting.code_view import CodeView
from mazegui.gui.scripting.program_panel import ProgramPanel


def open_project(user, folder, files):
    assert user.window.open_file(write_project(folder, files))
    return user.window.findChild(ProgramPanel)


def tabs(user):
    bar = user.find("file_tabs")
    return [bar.tabText(index) for index in range(bar.count())] if bar.isVisible() else []


def click_tab(user, name):
    bar = user.find("file_tabs")
    user.qtbot.mouseClick(bar, LEFT, pos=bar.tabRect(tabs(user).index(name)).center())


def in_sight(user):
    """The name of the file that is shown, and its marked line."""
    bar = user.find("file_tabs")
    (view,) = [each for each in user.window.findChildren(CodeView) if each.isVisible()]
    return bar.tabText(bar.currentIndex()), view.marked_line


def variables(user):
    return {each.value().text(0): each.value() for each in QTreeWidgetItemIterator(user.find("variables"))}


def play(user):
    user.find("speed").setValue(99)
    user.do("play")
    user.wait(lambda: not user.controller.playing)


def by_line(user, action):
    user.do(action)
    user.wait(lambda: not user.controller.lines.searching)


def test_a_main_file_that_only_imports_is_a_program_and_opening_runs_nothing(user, tmp_path):
    game = SEARCH + PLAN + CALL + "open('ran', 'w').close()\n"
    open_project(user, tmp_path, {"main.py": "import game\n", "game.py": game})
    assert isinstance(user.controller.program, BringsMaze) and tabs(user) == ["main.py", "game.py"]
    assert not (tmp_path / "ran").exists()
    user.finish()
    assert user.window.banner.notice.mood == "good"
    user.choose("bfs")
    assert tabs(user) == [] and user.find("source").isVisible()


def test_the_code_follows_the_step_into_a_module_until_another_tab_is_chosen(user, tmp_path):
    panel = open_project(user, tmp_path, TWO_FILES)
    user.finish()
    step, where = next((int(step), why) for step, what, why in user.log if what.startswith("maze["))
    user.controller.seek(step)
    assert in_sight(user) == ("search.py", 9) and where == "search.py, line 9"
    assert panel.view.exact_text() == SEARCH and panel.view.isReadOnly()
    click_tab(user, "main.py")
    assert in_sight(user) == ("main.py", 0)
    user.controller.seek(step + 1)
    assert in_sight(user)[0] == "search.py"


def test_a_breakpoint_belongs_to_its_file_and_lines_are_stepped_across_files(user, tmp_path):
    panel = open_project(user, tmp_path, TWO_FILES)
    click_tab(user, "search.py")
    panel.view.toggle_breakpoint(2)  # The main file has a line 2 as well, and runs it first.
    click_tab(user, "main.py")
    play(user)
    assert in_sight(user) == ("search.py", 2) and "line 2 of search.py" in user.banner
    assert variables(user)["start"].text(1) == "(2, 1)"
    user.find("variables").itemClicked.emit(variables(user)["Top level"], 1)
    assert in_sight(user) == ("main.py", 8)
    by_line(user, "line")
    assert in_sight(user) == ("search.py", 3)
    by_line(user, "line_back")
    by_line(user, "line_back")
    assert in_sight(user) == ("main.py", 8) and "PLAN" in variables(user)


def test_a_late_breakpoint_in_a_module_is_found_by_a_second_run(user, tmp_path):
    slow = "for n in range(4000):\n    pass\n"
    panel = open_project(user, tmp_path, TWO_FILES | {"main.py": slow + TWO_FILES["main.py"]})
    click_tab(user, "search.py")
    panel.view.toggle_breakpoint(7)
    play(user)
    assert in_sight(user) == ("search.py", 7) and variables(user)["c"].text(1) == "3"


def test_an_error_is_shown_in_its_module_and_a_mended_file_is_read_again(user, tmp_path):
    panel = open_project(user, tmp_path, TWO_FILES | {"search.py": SEARCH.replace("todo:", "todo")})
    user.finish()
    assert in_sight(user) == ("search.py", 3) and panel.view.at_fault and "search.py, line 3" in user.banner
    (tmp_path / "search.py").write_text(SEARCH)
    play(user)
    click_tab(user, "search.py")
    assert user.window.banner.notice.mood == "good" and panel.view.exact_text() == SEARCH


def test_drawing_on_a_modules_maze_says_where_it_is_and_changes_nothing(user, tmp_path):
    files = {"main.py": "from plans import PLAN\n" + SEARCH + CALL, "plans.py": "# The maze.\n" + PLAN}
    open_project(user, tmp_path, files)
    user.finish()
    user.do("tool_wall")
    user.click(1, 2)
    assert "line 2 of plans.py" in user.banner and user.window.script.content == files["main.py"]
    assert {name: (tmp_path / name).read_text() for name in files} == files


def test_drawing_on_the_main_files_maze_edits_it_and_shows_it(user, tmp_path):
    open_project(user, tmp_path, TWO_FILES)
    user.finish()
    click_tab(user, "search.py")
    user.do("tool_wall")
    user.click(1, 2)
    assert user.window.script.content == TWO_FILES["main.py"].replace("[1, 0, 0, 0, 1]", "[1, 0, 1, 0, 1]")
    assert in_sight(user) == ("main.py *", 4)
