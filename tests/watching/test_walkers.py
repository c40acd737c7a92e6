"""A position that walks from cell to cell is the robot, and the log states only the turns that it made."""

from watched import MAZE, WALKER, lines, replay, watch

ROUTE = ((1, 1), (1, 2), (1, 3), (2, 3), (3, 3), (3, 4), (3, 5))


def test_a_position_is_the_robot_and_turns_with_its_heading():
    run = replay(MAZE + WALKER.replace("SIDE", "1"))
    assert run.path == [(2, 1), (3, 1), (2, 1), *ROUTE] and run.turns == 6
    assert lines(run)[1:3] == ["Turned right: facing = 2", "Moved: row, col is (2, 1)"]


def test_a_walker_that_moves_against_its_heading_is_given_no_side_and_is_warned_of_the_wall():
    source = WALKER.replace("SIDE", "1").replace("row +=", "row -=").replace("= 1, 1, 1", "= 1, 2, 1")
    run = watch(MAZE + source)
    assert "Changed direction: facing = 2" in lines(run)
    assert not [line for line in lines(run) if line.startswith("Turned")]
    mistake = run.mistakes[0]
    assert mistake.cell == (0, 3) and str(mistake.text).endswith("it steps into a wall, at (0, 3).")
    assert run.trace.step(mistake.step).place == 3


def test_a_turn_has_no_side_while_the_moves_do_not_show_which_way_the_numbers_go_round():
    run = replay(
        """
        maze = [[1, 1, 1, 1, 1], [1, 0, 0, 0, 1], [1, 1, 1, 1, 1]]
        row, col, facing = 1, 1, 1
        ways = [(0, 1), (-1, 0), (0, -1), (1, 0)]
        while (row, col) != (1, 3):
            down, right = ways[facing]
            if maze[row + down][col + right] == 0:
                row, col = row + down, col + right
            else:
                facing = (facing - 1) % 4
        """
    )
    assert "Changed direction: facing = 0" in lines(run) and not run.mistakes


def test_a_diagonal_walker_moves_diagonally():
    run = replay(
        """
        maze = [[0, 1, 1, 1], [1, 0, 1, 0], [1, 1, 0, 1], [1, 1, 1, 1]]
        row, col = 0, 0
        while (row, col) != (1, 3):
            maze[row][col] = 2
            for down, right in (0, 1), (1, 1), (1, 0), (-1, 1):
                if maze[row + down][col + right] == 0:
                    row, col = row + down, col + right
                    break
        """
    )
    assert run.path == [(1, 1), (2, 2), (1, 3)]
    assert [run.trace.step(step).eighths for step in run.trace.moving_steps(1, run.steps)] == [3, 3, 1]
