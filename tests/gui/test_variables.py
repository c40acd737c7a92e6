"""What the table of variables marks as changed, and what it shows once the program has ended."""

from PySide6.QtWidgets import QTreeWidgetItemIterator
from support import maze_from
from watched import MAZE, SEARCH

COUNTING = "same = 0\nfor n in range(6):\n    half = n // 2\n    turn_left()\n"


def write(user, text):
    user.open(maze_from("S...G"))
    user.do("new_script")
    user.find("editor").setPlainText(text)


def rows(user):
    return [each.value() for each in QTreeWidgetItemIterator(user.find("variables"))]


def values(user):
    return {item.text(0): item.text(1) for item in rows(user)}


def changed(user):
    return [item.text(0) for item in rows(user) if item.text(2)]


def status(user):
    return user.find("variables_status").text()


def test_changed_means_since_the_step_before_however_the_cursor_came(user):
    write(user, COUNTING)
    user.finish()
    assert not changed(user) and status(user) == "At the end"
    expected = {1: [], 2: ["n"], 3: ["n", "half"], 4: ["n"], 5: ["n", "half"]}
    for step in (4, 1, 5, 4, 3, 2, 5, 2, 3):
        user.controller.seek(step)
        assert changed(user) == expected[step]
    assert status(user) == "At step 3   ● changed since step 2"


def test_at_a_breakpoint_it_means_since_the_line_before(user):
    write(user, "for n in range(4000):\n    pass\nlate = 1\nlast = 2\n")
    user.find("editor").toggle_breakpoint(4)
    user.do("play")
    user.wait(lambda: status(user) == "Before line 4   ● changed since line 3")
    assert changed(user) == ["late"]


def test_the_end_shows_the_search_as_it_last_was(user):
    write(user, MAZE + SEARCH)
    user.finish()
    user.wait(lambda: status(user) == "At the end, with search() as it last was")
    last_line = (MAZE + SEARCH).splitlines().index("            return path[::-1]") + 1
    shown = values(user)
    assert shown["search()"] == f"last at line {last_line}"
    assert shown["path"].startswith("[(3, 5), (3, 4)") and shown["answer"].startswith("[(1, 1), (1, 2)")


def test_a_wrong_route_leaves_the_variables_of_solve_on_show(user):
    write(user, "def solve(maze, start, goal):\n    route = [start, goal]\n    return route\n")
    user.finish()
    assert user.controller.run.outcome == "error"
    assert status(user) == "At the end, with solve() as it last was"
    assert values(user)["route"] == "[(0, 0), (0, 4)]"
