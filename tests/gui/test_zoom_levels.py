"""Each kind of detail comes in at about the zoom at which it has room, and a role decides a layer's look."""

from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgGenerator
from support import maze_from

import mazegui
from mazegui.core.findings import Style
from mazegui.core.routes.distance_map import distance_map
from mazegui.core.trace.playback import Playback
from mazegui.generators import generate
from mazegui.gui.canvas.layers.looks import looks_for
from mazegui.gui.canvas.layers.of_run import layers_of
from mazegui.gui.canvas.painter import paint
from mazegui.gui.canvas.scene import Scene
from mazegui.gui.canvas.switches import MazeOverlay, SearchPart
from mazegui.gui.canvas.view import View
from mazegui.gui.common.theme import LIGHT

pytestmark = pytest.mark.usefixtures("qapp")
FIELD = maze_from("......./......./...S.../......./......G")


def drawing(scene, scale):
    """The scene as SVG, at so many pixels to a cell."""
    maze = scene.maze
    buffer = QBuffer()
    generator = QSvgGenerator()
    generator.setOutputDevice(buffer)
    with QPainter(generator) as painter:
        paint(painter, scene, View.of(maze, maze.cols * scale, maze.rows * scale), vector=True)
    return ElementTree.fromstring(bytes(buffer.data().data()))


def texts(scene, scale):
    return [each.text for each in drawing(scene, scale).findall(".//{*}text")]


def lines(scene, scale):
    return len(drawing(scene, scale).findall(".//{*}polyline"))


def has_colour(scene, scale, paint, colour):
    return any(each.get(paint) == colour for each in drawing(scene, scale).iter())


def search(*shown):
    """A* after its first step, with only these parts switched on."""
    playback = Playback(mazegui.run(FIELD, "a-star"))
    return Scene(FIELD, playback=playback, cursor=1, hidden=frozenset(SearchPart) - set(shown))


def with_overlay(overlay):
    return Scene(FIELD, overlays=frozenset([overlay]), distances=distance_map(FIELD))


def walk(step):
    corridor = maze_from("S.....G")
    return Scene(corridor, playback=Playback(mazegui.run(corridor, "left-hand")), cursor=step)


def has_arrows(scale):
    return lines(search(SearchPart.ARROWS), scale) > lines(search(), scale)


def has_next_rank(scale):
    return "1" in texts(search(SearchPart.ORDER), scale)


def has_all_ranks(scale):
    return {"1", "2", "3", "4"} <= set(texts(search(SearchPart.ORDER), scale))


def has_sums(scale):
    return "5" in texts(search(SearchPart.NUMBERS), scale)


def has_terms(scale):
    return "1+4" in texts(search(SearchPart.NUMBERS), scale)


def has_distances(scale):
    return "3" in texts(with_overlay(MazeOverlay.HEAT), scale)


def has_route_dots(scale):
    return has_colour(with_overlay(MazeOverlay.ROUTE), scale, "stroke", LIGHT.start)


def has_grid(scale):
    return has_colour(Scene(FIELD), scale, "fill", LIGHT.grid)


def has_terrain_costs(scale):
    return bool(texts(Scene(generate("kruskal", 9, 9, seed=1, terrain=50)), scale))


def has_trail_line(scale):
    return has_colour(walk(3), scale, "stroke", LIGHT.accent)


def has_sensors(scale):
    return has_colour(walk(0), scale, "stroke", LIGHT.danger)


def has_beads(scale):
    scene = search()
    scene.pointed = 2, 4
    circles = drawing(scene, scale).findall(".//{*}circle")
    return len(circles) > len(drawing(search(), scale).findall(".//{*}circle"))


@pytest.mark.parametrize(
    ("has_detail", "too_small", "large_enough"),
    [
        (has_trail_line, 4, 8),
        (has_beads, 5, 11),
        (has_grid, 7, 14),
        (has_route_dots, 8, 16),
        (has_sensors, 10, 19),
        (has_arrows, 10, 19),
        (has_next_rank, 10, 19),
        (has_distances, 13, 24),
        (has_terrain_costs, 13, 24),
        (has_sums, 15, 26),
        (has_all_ranks, 19, 34),
        (has_terms, 28, 48),
    ],
)
def test_a_detail_is_drawn_only_where_it_has_room(has_detail, too_small, large_enough):
    assert not has_detail(too_small)
    assert has_detail(large_enough)


def test_a_layer_with_the_role_of_a_part_of_a_search_looks_like_the_built_in():
    built_in = [layer.look for layer in layers_of(mazegui.run(FIELD, "a-star"))]
    roles = [Style.EXPLORED, Style.FRONTIER, Style.ORDER, Style.CAME_FROM, Style.COSTS]
    assert looks_for([*roles, Style.POSITION])[:-1] == built_in
