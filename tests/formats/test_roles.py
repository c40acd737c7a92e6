"""`--wall` and `--two` are short for `--symbol`, whichever reader has the file."""

import pytest

from mazegui.formats import Ambiguous, Choices, read_data

TABLE = "1 1 1 1 1\n1 0 0 2 1\n1 1 1 1 1\n"
POSTS = "+---+---+\n| S   2 |\n+---+---+\n"
BOXES = "┌───┬───┐\n│ S │ 2 │\n│   ╵   │\n│       │\n└───────┘\n"


def read(text, **choices):
    return read_data(text.encode(), Choices(**choices)).maze


@pytest.mark.parametrize(("text", "goal"), [(TABLE, (1, 3)), (POSTS, (0, 1)), (BOXES, (0, 1))])
def test_two_is_short_for_a_symbol(text, goal):
    with pytest.raises(Ambiguous):
        read(text)
    assert read(text, two="goal").goals == (goal,)
    assert read(text, symbol="2=goal").goals == (goal,)


def test_wall_is_short_for_a_symbol_between_posts():
    text = "+---+---+\n| S X G |\n+---+---+\n"
    assert read(text, wall="X").grid[1, 2]
    assert read(text, symbol="X=wall").grid[1, 2]
    assert not read(text, others="floor").grid[1, 2]


def test_a_listed_symbol_wins_over_a_short_form():
    maze = read(TABLE, symbol="2=start", two="goal")
    assert (maze.start, maze.goals) == ((1, 3), ())


def test_a_short_form_leaves_a_file_without_its_symbol_alone():
    assert read(POSTS.replace("S   2", "G   S"), two="goal", wall="1").goals == ((0, 0),)


def test_a_lone_three_is_the_marker_that_the_two_is_not():
    maze = read(TABLE.replace("1 0 0", "1 3 0"), two="goal")
    assert (maze.start, maze.goals) == ((1, 1), ((1, 3),))


def test_others_is_only_for_symbols_that_were_not_named():
    roles = Choices(symbol="#FF0000=goal", wall="light", others="floor").roles
    assert roles.of_unknown("#ff0000") == "goal"
    assert roles.of_unknown("light") == "floor"
    assert roles.of("#00ff00") is None
