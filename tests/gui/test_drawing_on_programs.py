"""Drawing on the maze of an ordinary program changes its code, or is refused."""

from pasted_programs import ITS_MAZE, SEARCH, SEARCHED, WALKER, WRITTEN, code, paste, shows

from mazegui.navigators import Navigator

TYPED_IN = (
    SEARCH + "plan = [[int(c) for c in input()] for _ in range(4)]\nprint(solve(plan, (2, 1), (2, 3)))\n"
)
LINES = "11111\n10001\n10101\n11111\n"


def test_drawing_a_dead_end_edits_the_code_and_the_next_run_is_stuck(user):
    paste(user, WALKER)
    user.finish()
    user.do("tool_wall")
    user.drag((1, 3), (1, 4))
    assert code(user) == WALKER.replace("[1, 0, 0, 0, 0, 1]", "[1, 0, 0, 1, 1, 1]")
    assert user.find("editor").marked_line == 3 and user.window.isWindowModified()
    user.finish()
    assert user.controller.run.outcome.value == "stuck" and not user.window.banner.button.isVisible()
    user.do("undo")
    assert code(user) == WALKER and shows(user, ITS_MAZE) and not user.action("undo").isEnabled()
    user.do("redo")
    assert shows(user, "######/#S.###/####G#/######")


def test_markers_move_in_the_code_and_save_writes_the_program(user, tmp_path):
    (path := tmp_path / "search.py").write_text(WRITTEN)
    user.window.open_file(path)
    user.do("tool_wall")
    user.drag((2, 3), (1, 3))
    user.finish()
    user.do("tool_wall")
    user.drag((2, 1), (1, 2))
    user.do("save")
    assert path.read_text() == WRITTEN.replace("(2, 1), (2, 3)", "(1, 2), (1, 3)")


def test_what_the_code_cannot_take_is_refused(user):
    paste(user, WALKER)
    user.do("rotate")
    assert "in the code" in user.banner and code(user) == WALKER
    user.find("editor").appendPlainText("oops(")
    user.click(1, 3)
    assert "syntax error" in user.banner and shows(user, ITS_MAZE)


def test_input_is_offered_and_a_maze_that_was_read_cannot_be_drawn_on(user):
    paste(user, TYPED_IN)
    user.do("to_end")
    user.wait(user.find("end_input").isVisible)
    user.find("end_input").click()
    user.finish()
    user.take_offer()
    user.find("stdin").setPlainText(LINES)
    user.dialog().accept()
    user.finish()
    assert shows(user, SEARCHED)
    user.do("tool_wall")
    user.click(1, 2)
    assert "cannot be drawn on" in user.banner and code(user) == TYPED_IN
    user.take_offer()
    user.click(1, 2)
    assert shows(user, "#####/#.#.#/#S#G#/#####") and isinstance(user.controller.program, Navigator)


COSTS = """import heapq
prices = [[1, 9, 1], [1, 9, 1], [1, 1, 1]]
goal = (0, 2)
todo, seen = [(0, (0, 0), [])], set()
while todo:
    paid, (r, c), way = heapq.heappop(todo)
    if (r, c) == goal:
        print(way + [goal])
        break
    seen.add((r, c))
    for a, b in (r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1):
        if 0 <= a < 3 and 0 <= b < 3 and (a, b) not in seen:
            heapq.heappush(todo, (paid + prices[a][b], (a, b), way + [(r, c)]))
"""


def test_costs_are_never_shown_or_drawn_as_walls(user):
    paste(user, COSTS)
    assert user.window.document.is_hidden and not user.status.strip()
    user.do("tool_wall")
    user.click(1, 5)
    assert "Press Play first" in user.banner and not user.window.document.unsaved
    user.finish()
    assert not user.maze.grid.any() and user.maze.cost((0, 1)) == 9
    user.do("tool_wall")
    user.click(1, 1)
    assert "how this program writes a wall" in user.banner and code(user) == COSTS


def test_a_dead_copy_of_the_table_is_left_alone(user):
    table = WRITTEN.splitlines(keepends=True)[-2]
    paste(user, table + WRITTEN)
    user.finish()
    user.do("tool_wall")
    user.click(1, 2)
    assert code(user) == table + WRITTEN.replace("[1, 0, 0, 0, 1]", "[1, 0, 1, 0, 1]")


def test_what_a_run_showed_is_not_trusted_once_the_code_has_changed(user):
    paste(user, WRITTEN)
    user.finish()
    table = WRITTEN.splitlines(keepends=True)[-2]
    doubled = WRITTEN.replace(table, table * 2)
    user.find("editor").replace_text(doubled)
    user.click(1, 2)
    assert "Press Play first" in user.banner and code(user) == doubled


def test_numbers_that_only_equal_the_start_are_left_alone(user):
    source = WRITTEN.replace("print(solve(plan, (2, 1)", "lives, keys = 2, 1\nprint(solve(plan, (1 + 1, 1)")
    paste(user, source)
    user.finish()
    user.do("tool_wall")
    user.drag((2, 1), (1, 1))
    assert "not written in one place" in user.banner and code(user) == source


def test_no_notes_are_asked_for_that_a_programs_maze_could_not_keep(user):
    user.window.script.new(WALKER)
    assert user.window.document.lender
    assert not user.action("notes").isEnabled()
    user.choose("left-first")
    assert user.action("notes").isEnabled()


def test_playing_with_a_typing_mistake_leaves_the_maze_in_place(user):
    paste(user, WALKER)
    user.finish()
    user.find("editor").appendPlainText("print（1)")
    user.finish()
    assert "full-width" in user.banner
    assert not user.window.document.is_hidden and shows(user, ITS_MAZE)


def test_a_saved_program_has_no_star_for_the_maze_that_waits_behind_it(user, tmp_path):
    user.click(2, 3)
    (path := tmp_path / "search.py").write_text(WRITTEN)
    user.window.open_file(path)
    assert user.window.windowTitle().startswith("search.py") and not user.window.isWindowModified()
    user.choose("left-first")
    assert user.window.isWindowModified()
