"""Every row of the log tells something, in the program's own words."""

import pytest
from support import maze_from
from watched import BFS, MAZE, SEARCH, lines, replay, watch

import mazegui
from mazegui.core.trace.log import StepLog, cells
from mazegui.programs.scripts import Script
from mazegui.programs.watching.compiled.compilers import compilers_for
from mazegui.programs.watching.compiled.languages import JAVA, SUFFIXES
from mazegui.programs.watching.facts.spelling import COMPILED_SUFFIXES

FLAGS_IN_JAVA = """
public class Main {
    static boolean[][] wall = {{false, true, false}, {false, true, false}, {false, false, false}};
    static boolean[][] seen = new boolean[3][3];
    static boolean go(int r, int c) {
        if (r < 0 || c < 0 || r > 2 || c > 2 || wall[r][c] || seen[r][c]) return false;
        seen[r][c] = true;
        return (r == 0 && c == 2) || go(r, c + 1) || go(r + 1, c) || go(r - 1, c) || go(r, c - 1);
    }
    public static void main(String[] args) { System.out.println(go(0, 0)); }
}
"""


def test_the_outcome_follows_the_last_thing_that_the_program_did():
    run = replay(MAZE + SEARCH + "print('a')\nprint('b')\n")
    assert lines(run)[-4:] == ["path gained (1, 1)", "a", "b", run.message]
    log = StepLog(run)
    rows = [cells(log.row(index)) for index in range(len(log))]
    for first in (0, len(log) - 4, len(log) - 2):
        assert log.table(first, len(log)) == rows[first:]
    assert [log.rows_until(step) for step in (run.steps - 1, run.steps)] == [len(log) - 3, len(log) - 1]


def test_a_row_says_what_solve_returned_before_the_robot_walks_it():
    rows = lines(mazegui.run(maze_from("#####/#S.G#/#####"), Script(BFS.replace("def search", "def solve"))))
    assert rows[rows.index("Moved to (1, 2)") - 1] == "solve returned a route of 3 cells"


def test_a_mistake_that_ends_the_program_is_not_repeated_above_the_outcome():
    run = watch(MAZE.replace("1", "0") + SEARCH.replace("(3, 5)", "(9, 9)"))
    *_earlier, last_step, outcome = lines(run)
    assert last_step.endswith("is past the edge") and run.mistakes[-1].text.english in outcome


@pytest.mark.parametrize(("maze", "ending"), [("S..G", "'str'."), ("S.#G", "no route exists.")])
def test_after_an_error_only_a_goal_that_is_walled_off_is_to_the_point(maze, ending):
    assert mazegui.run(maze_from(maze), Script("move_forward()\n1 + 'a'")).message.endswith(ending)


def test_every_compiled_language_is_known_to_the_spelling():
    assert set(COMPILED_SUFFIXES) == set(SUFFIXES)


@pytest.mark.skipif(not compilers_for(JAVA), reason="There is no Java compiler.")
def test_java_has_its_own_true_and_false():
    run = watch(FLAGS_IN_JAVA, name="Main.java")
    assert {"seen[0][0] = true", "seen[0][0] is false", "wall[0][1] is true (wall)"} <= set(lines(run))
