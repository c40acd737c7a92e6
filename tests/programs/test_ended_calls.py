"""The debugger finds the calls that made a search, and tells which values have changed."""

import pytest
from support import maze_from
from watched import BFS, MAZE, RECURSIVE, SEARCH

from mazegui.core.trace.moments import Moment, StackCall, When
from mazegui.programs.debugging.debugger import IN_FULL, Debugger, NotYet
from mazegui.programs.python.inspector import MOST_MOMENTS
from mazegui.programs.python.snapshots import Snapshots
from mazegui.programs.runner import Recording
from mazegui.programs.scripts import Script
from mazegui.programs.watching import WatchedProgram

LATE = f"for _n in range({MOST_MOMENTS}):\n    pass\n"
WITH_HELPERS = (
    "def take(queue):\n    first = queue.popleft()\n    return first\n"
    + BFS.replace("cell = queue.popleft()", "cell = take(queue)")
    + "def show(rows):\n    for row in rows:\n        print(row)\n"
    + "def main():\n    route = search(maze, (1, 1), (3, 5))\n    show(maze)\nmain()\n"
)
NAVIGATE = "def navigate(robot):\n    route = [(0, n) for n in range(5)]\n    return route\n"


def ended_calls(program):
    run = Recording(maze_from("S...G"), program, inspection=IN_FULL).wait()
    debugger = Debugger(run, Script)
    while True:
        try:
            return debugger.ended_calls(run.stretch.last_moment)
        except NotYet:
            debugger.poll(0.05, block=True)


@pytest.mark.parametrize(
    ("program", "functions", "name", "text"),
    [
        (WatchedProgram(MAZE + LATE + WITH_HELPERS), ["search", "main"], "path", "[(3, 5), (3, 4)"),
        (WatchedProgram(MAZE + RECURSIVE), ["go"], "c", "1"),
        (WatchedProgram(MAZE + SEARCH + "answer[99]\n"), ["search"], "goal", "(3, 5)"),
        (Script(NAVIGATE), ["navigate"], "route", "[(0, 0), (0, 1)"),
    ],
    ids=["late, among helpers", "recursion", "a later error", "navigate"],
)
def test_the_search_is_found_as_it_last_was(program, functions, name, text):
    calls = ended_calls(program)
    assert [call.function for call in calls] == functions
    variables = calls[0].variables
    assert variables.parts[variables.names.index(name)].text.startswith(text)


def test_a_search_that_is_still_under_way_has_not_ended():
    assert ended_calls(WatchedProgram(MAZE + SEARCH.replace("return path[::-1]", "exit()"))) == ()


def changes(before, after):
    first, second = (Moment(When(1), (), 0, Snapshots().scope(scope)) for scope in (before, after))
    return {path[1:] for path in second.changes_since(first)}


def test_only_the_new_member_of_a_set_has_changed():
    seen = {3, 5, 6}
    position = list(seen | {1}).index(1)
    assert position < len(seen)  # The others have moved along.
    assert changes({"seen": seen}, {"seen": seen | {1}}) == {("seen",), ("seen", f"[{position}]")}


def test_keys_that_look_alike_are_not_compared_with_each_other():
    costs = {object(): 1, object(): 2}
    assert changes({"costs": costs}, {"costs": costs | {"new": 3}}) == {("costs",), ("costs", "['new']")}


def test_a_call_whose_variables_were_not_kept_has_no_changes():
    outermost = StackCall("go", 1, Snapshots().scope({"n": 1}))
    deep = Moment(When(1), (StackCall("go", 1, None),) * 50, 100, Snapshots().scope({}))
    assert deep._replace(calls=(outermost,), depth=1).changes_since(deep) == set()
