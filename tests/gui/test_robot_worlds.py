"""Programs for Reeborg and Karel, in the window."""

import pytest
from support import maze_from

HALL = maze_from("S.G..")


@pytest.mark.parametrize(
    ("maze", "source", "words"),
    [
        (HALL, "repeat 3: move()", "must also end there"),
        (HALL, "turn_left()\ntry: move()\nexcept: turn_right()\nrepeat 2: move()", "Reached the goal!"),
        (HALL.but(goals=()), "move()", "so it is not judged."),
    ],
)
def test_the_banner_tells_where_the_program_ended(user, maze, source, words):
    user.open(maze)
    user.do("new_script")
    editor = user.find("editor")
    editor.selectAll()
    editor.insertPlainText(source)
    user.finish()
    assert words in user.banner
    assert "No table" not in user.banner
