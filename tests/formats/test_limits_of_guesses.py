"""Each guess of a reader is tried on both sides of its threshold."""

import io

import numpy as np
import pytest

from mazegui.core.errors import MazeError
from mazegui.formats import Ambiguous, read_data, survey
from mazegui.formats.common.marks import marker_role
from mazegui.formats.posts import find_top

WALLS = '<path stroke="black" fill="none" d="M0 0H60V40H0ZM20 0V20M40 20V40"/>'
POSTS = "+---+---+\n| S   G |\n+---+---+\n"


def svg(body):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-5 -5 70 50">{body}</svg>'.encode()


@pytest.mark.parametrize(
    ("colour", "role"),
    [
        ("#90ee90", "start"),  # light green
        ("#006400", "start"),  # dark green
        ("#7cfc00", "start"),  # lawn green
        ("#00ff7f", "start"),  # spring green
        ("#ff4500", "goal"),  # orange red
        ("#dc143c", "goal"),  # crimson
        ("#ffff00", None),  # yellow
        ("#00ffff", None),  # cyan
        ("#ffa500", None),  # orange
        ("#ff1493", None),  # pink
        ("#d8ffd8", None),  # nearly white
        ("#003000", None),  # nearly black
    ],
)
def test_only_a_clear_green_or_red_is_a_marker(colour, role):
    assert marker_role(colour) == role


@pytest.mark.parametrize(("titles", "is_found"), [(20, True), (40, False)])
def test_posts_are_looked_for_below_a_page_of_titles(titles, is_found):
    text = "A maze from the contest\n" * titles + POSTS
    assert find_top(list(enumerate(text.splitlines(), 1))) == (titles if is_found else None)


@pytest.mark.parametrize(("values", "is_asked"), [(20, True), (50, False)])
def test_an_array_with_very_many_values_is_no_maze(values, is_asked):
    file = io.BytesIO()
    np.save(file, np.resize(np.arange(values), (10, 10)))
    with pytest.raises(MazeError) as raised:
        read_data(file.getvalue())
    assert isinstance(raised.value, Ambiguous) == is_asked


@pytest.mark.parametrize(("notes", "opens"), [(6, True), (14, False)])
def test_a_list_of_rooms_may_end_with_a_few_notes(notes, opens):
    rooms = "".join(f"{x} {y} 1 1 1 1\n" for x in range(6) for y in range(6))
    seen = survey((rooms + "Drawn for the contest\n" * notes).encode())
    assert (seen.loaded is not None) == opens


@pytest.mark.parametrize(("radius", "is_marker"), [(11, True), (19, False)])
def test_a_marker_may_spill_only_a_little_over_its_room(radius, is_marker):
    maze = read_data(svg(f'<circle cx="30" cy="10" r="{radius}" fill="red"/>{WALLS}')).maze
    assert maze.goals == (((0, 1),) if is_marker else ())


@pytest.mark.parametrize(("slant", "opens"), [("M5 5l8 8", True), ("M2 2l18 18", False)])
def test_a_short_slanting_stroke_is_left_out_and_a_long_one_is_refused(slant, opens):
    seen = survey(svg(f'{WALLS}<path stroke="black" d="{slant}"/>'))
    assert (seen.loaded is not None) == opens


@pytest.mark.parametrize(("x", "is_asked"), [(22, True), (24, False)])
def test_a_coloured_line_could_be_a_wall_only_if_it_is_near_the_grid(x, is_asked):
    seen = survey(svg(f'{WALLS}<path stroke="blue" d="M{x} 20V40"/>'))
    assert isinstance(seen.problem, Ambiguous) == is_asked


@pytest.mark.parametrize(("opacity", "is_asked"), [(0.7, False), (0.3, True)])
def test_a_line_that_is_more_clear_than_not_is_asked_about(opacity, is_asked):
    seen = survey(svg(f'{WALLS}<path stroke="black" opacity="{opacity}" d="M20 20V40"/>'))
    assert isinstance(seen.problem, Ambiguous) == is_asked
