"""An SVG opens as the maze that a browser would show, and what could be read two ways is asked about."""

import numpy as np
import pytest

from mazegui.core.errors import MazeError
from mazegui.formats import Ambiguous, read_data

ROWS = ["#######", "#.#...#", "#.#.#.#", "#...#.#", "#######"]
GRID = np.array([[symbol == "#" for symbol in row] for row in ROWS])
WALLS = '<path stroke="black" fill="none" d="M0 0H60V40H0ZM20 0V20M40 20V40"/>'
EXTRA = 'd="M20 20V40"'  # a wall at (3, 2)


def svg(body, attributes='viewBox="-5 -5 70 50"'):
    return f'<svg xmlns="http://www.w3.org/2000/svg" {attributes}>{body}</svg>'.encode()


def answers(data):
    with pytest.raises(Ambiguous) as asked:
        read_data(data)
    return [read_data(data, answer.choices).maze for answer in asked.value.answers]


def test_the_extra_line_is_a_wall_where_it_shows():
    maze = read_data(svg(f'{WALLS}<path stroke="black" opacity="0.8" {EXTRA}/>')).maze
    assert np.argwhere(maze.grid != GRID).tolist() == [[3, 2]]


@pytest.mark.parametrize(
    "line",
    [
        *(
            f'<path stroke="black" {hiding} {EXTRA}/>'
            for hiding in (
                'opacity="0.00"',
                'opacity=".0"',
                'opacity="0%"',
                'opacity="0.001"',
                'stroke-opacity="0%"',
                'stroke-width="0em"',
                'stroke-dasharray="0 99"',
                'style="display: none !important"',
                'style="visibility: hidden"',
                'style="stroke: transparent"',
                'style="stroke: rgba(0,0,0,0); stroke-opacity: 1"',
                'transform="translate(200)"',
            )
        ),
        f'<g opacity="0"><path stroke="black" opacity="1" {EXTRA}/></g>',
        f'<defs><path id="a" stroke="black" opacity="1" {EXTRA}/></defs><use href="#a" opacity="0"/>',
        f'<path class="gone" stroke="black" {EXTRA}/><style>.gone {{ opacity: 0 }}</style>',
        f'<path stroke="black" {EXTRA}/><rect x="15" y="22" width="10" height="16" fill="white"/>',
        '<clipPath id="c"><rect width="5" height="5"/></clipPath>'
        f'<g clip-path="url(#c)"><path stroke="black" {EXTRA}/></g>',
    ],
)
def test_a_line_that_cannot_be_seen_is_no_wall(line):
    assert np.array_equal(read_data(svg(WALLS + line)).maze.grid, GRID)


def test_a_clipping_path_moves_with_what_it_clips():
    clip = '<clipPath id="c"><rect width="60" height="40"/></clipPath>'
    body = f'{clip}<g transform="translate(100 100)" clip-path="url(#c)">{WALLS}</g>'
    assert np.array_equal(read_data(svg(body, 'viewBox="90 90 80 60"')).maze.grid, GRID)


@pytest.mark.parametrize(
    "line",
    [
        f'<mask id="m"/><path mask="url(#m)" stroke="black" {EXTRA}/>',
        f'<style>g > path {{ display: none }}</style><g><path stroke="black" {EXTRA}/></g>',
    ],
)
def test_hiding_that_cannot_be_followed_is_refused(line):
    with pytest.raises(MazeError, match="mask or a style rule"):
        read_data(svg(WALLS + line))


@pytest.mark.parametrize("size", ["30em", "30rem", "60ex", "60ch", "90vw", "90vmin", "9cm", "100%", "auto"])
@pytest.mark.parametrize("view", ["", 'viewBox="0 0 60 40"'])
def test_any_unit_of_size(size, view):
    data = svg(f'<g stroke-width="0.1em">{WALLS}</g>', f'width="{size}" height="{size}" {view}')
    assert np.array_equal(read_data(data).maze.grid, GRID)


def test_a_wall_in_another_colour_is_asked_about():
    as_wall, as_floor = answers(svg(f'{WALLS}<path stroke="blue" {EXTRA}/>'))
    assert np.argwhere(as_wall.grid != GRID).tolist() == [[3, 2]]
    assert np.array_equal(as_floor.grid, GRID)


@pytest.mark.parametrize("first", ['fill="blue"', 'fill="black"', 'fill="none" stroke="blue"'])
def test_dots_between_lines_are_asked_about(first):
    dots = f'<circle cx="10" cy="10" r="4" {first}/><circle cx="50" cy="30" r="4" fill="orange"/>'
    maze = answers(svg(WALLS + dots))[0]
    assert (maze.start, maze.goals) == ((0, 0), ((1, 2),))


def test_dots_among_blocks_are_asked_about():
    blocks = "".join(
        f'<rect x="{8 * col}" y="{8 * row}" width="8" height="8"/>' for row, col in np.argwhere(GRID)
    )
    dots = '<circle cx="12" cy="12" r="3" fill="blue"/><circle cx="44" cy="28" r="3" fill="orange"/>'
    maze = answers(svg(blocks + dots))[0]
    assert np.array_equal(maze.grid, GRID)
    assert (maze.start, maze.goals) == ((1, 1), ((3, 5),))
