"""Each limit on what a run keeps and shows is held from both sides."""

import pytest
from support import maze_from

import mazegui
from mazegui import Maze, MazeError, Robot
from mazegui.core.flood import Chart
from mazegui.core.geometry import Side
from mazegui.core.limits import step_limit
from mazegui.core.outcome import Halt
from mazegui.core.trace.events import Layer
from mazegui.core.trace.playback import Playback
from mazegui.core.trace.recorder import Recorder

CORRIDOR = maze_from("S...G")


def open_maze(rows, cols):
    return Maze.blank(rows, cols).but(start=(0, 0), goals=((rows - 1, cols - 1),))


def test_a_robot_offers_learners_only_its_commands():
    sensing = "not_done is_path is_path_left is_path_forward is_path_right avoid_visited can_go_back"
    moving = "move_forward turn turn_left turn_right go_back"
    knowing = "position heading goals size thin_walls cell_at cost"
    drawing = "chalk chalk_marks colour color label"
    offered = {name for name in dir(Robot) if not name.startswith("_")}
    assert offered == set(f"{sensing} {moving} {knowing} {drawing}".split())


def test_the_default_step_limit_is_as_the_manual_says():
    assert [step_limit(cells) for cells in (1, 10_000, 10**7)] == [100_000, 320_000, 50_000_000]


@pytest.mark.parametrize(
    ("label", "shown"),
    [
        ("abcdefghijkl", "abcdefghij"),
        (999_999_999, "999999999"),
        (3_000_000_000, "3000000000"),
        (9_876_543_210_987, "9876543210"),
    ],
)
def test_a_label_has_at_most_ten_characters(label, shown):
    run = mazegui.run(CORRIDOR, lambda robot: robot.label(label))
    _steps, _places, values = run.marks[Layer.LABEL].made(0)
    assert run.label(int(values[0])) == shown


def test_chalk_marks_stop_adding_up_without_an_error():
    counts = []

    def navigate(robot):
        for _ in range(300):
            robot.chalk(Side.AHEAD)
        counts.append(robot.chalk_marks(Side.AHEAD))

    mazegui.run(CORRIDOR, navigate)
    assert counts == [255]


def test_a_message_quotes_only_the_beginning_of_a_wrong_value():
    with pytest.raises(MazeError, match=r"not 'x{30,60}\.$"):
        mazegui.run(CORRIDOR, lambda robot: robot.cost("x" * 1000))


def test_only_a_very_long_printed_line_is_cut():
    batches = []
    recorder = Recorder(batches.append, 10)
    recorder.output("x" * 1500)
    recorder.output("x" * 3000)
    recorder.flush()
    assert [note.line[-1] for note in batches[0].notes] == ["x", "…"]


@pytest.mark.parametrize(("line", "allowed"), [("", 200_000), ("x" * 1000, 8000)])
def test_printing_is_limited_in_lines_and_in_characters(line, allowed):
    recorder = Recorder(lambda batch: None, 10)
    for _ in range(allowed):
        recorder.output(line)
    with pytest.raises(Halt):
        recorder.output(line)


@pytest.mark.parametrize(("side", "is_labelled"), [(400, True), (600, False)])
def test_a_new_chart_is_labelled_unless_it_is_huge(side, is_labelled):
    run = mazegui.run(open_maze(side, side), lambda robot: Chart(robot))
    assert (Layer.LABEL in run.marks) == is_labelled


@pytest.mark.parametrize(("rows", "has_arrows"), [(1100, True), (1101, False)])
def test_a_search_has_arrows_unless_the_maze_is_huge(rows, has_arrows):
    def navigate(robot, maze):
        maze.link_table()[0, 1] = (0, 0)

    assert (Layer.CAME_FROM in mazegui.run(open_maze(rows, 1000), navigate).marks) == has_arrows


def test_ranks_of_waiting_cells_have_at_most_two_digits():
    def navigate(robot, maze):
        queue = maze.queue()
        for cell in maze.cells():
            queue.put(cell)
        maze.expand(maze.start)

    waiting = Playback(mazegui.run(open_maze(20, 20), navigate)).search.waiting(1)
    assert (waiting.cells, waiting.first.tolist()) == (400, list(range(99)))


def test_a_reading_is_shown_while_the_robot_turns_round_and_moves_off():
    def navigate(robot):
        robot.is_path_left()
        for _ in range(4):
            robot.turn_right()

    playback = Playback(mazegui.run(CORRIDOR, navigate))
    assert [bool(playback.last_readings(step)) for step in range(5)] == [False, True, True, True, False]
