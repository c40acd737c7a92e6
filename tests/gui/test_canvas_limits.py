"""How near the pointer must come to things, how far the view may go, and when a picture changes its form."""

import io

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPageLayout, QPageSize
from support import maze_from

import mazegui
from mazegui.core.editing import edits
from mazegui.core.trace.playback import Playback
from mazegui.generators import generate
from mazegui.gui.canvas.scene import Scene
from mazegui.gui.canvas.view import View
from mazegui.gui.editing.tools import shapes, stroke
from mazegui.gui.editing.tools.base import Press, Spot
from mazegui.gui.exporting import pictures
from mazegui.gui.worksheets.printing import layout_for
from mazegui.gui.worksheets.sheet import of_parts
from mazegui.process.child import finish

pytestmark = pytest.mark.usefixtures("qapp")
ROOMS = edits.starter(3, 3, True).but(start=(1, 1))  # It has thin walls, and only round its border.


def test_a_marker_is_grabbed_by_the_middle_of_its_room_and_not_by_the_edge():
    assert Spot(1.5, 1.7).marker(ROOMS) == (1, 1)
    assert Spot(1.5, 1.9).marker(ROOMS) is None


def test_the_border_can_be_clicked_from_just_outside():
    assert Spot(-0.25, 1.5).wall(ROOMS) == (0, 3)
    assert Spot(-0.7, 1.5).wall(ROOMS) is None


def test_fill_takes_a_thin_wall_only_from_close_by():
    assert shapes.fill_target(Spot(0.12, 1.5), ROOMS) == (0, 3)
    assert shapes.fill_target(Spot(0.35, 1.5), ROOMS) == (1, 3)


def test_a_quick_rub_erases_each_wall_that_it_crosses_and_none_beside_its_way():
    walled = edits.starter(1, 9, True)
    walled = edits.paint(walled, (np.full(8, 1), np.arange(2, 18, 2)), True)
    rub = stroke.erase(Press(walled, Spot(0.35, 0.9)))
    rub.drag(Spot(0.35, 8.4))
    grid = rub.finish().grid
    assert not grid[1, 2:-1].any()
    assert grid[0].all() and grid[2].all()


def test_zooming_in_stops_while_a_few_cells_still_fit_on_a_screen():
    view = View.of(ROOMS, 800, 600)
    view.zoom(1000, QPointF())
    assert 160 < view.scale < 400


def test_a_tiny_maze_is_not_stretched_over_a_large_picture():
    view = View(2000, 2000, rows=2, cols=2)
    view.fit(0, 0, 0)
    assert 100 < view.scale < 200


def test_fitted_cells_are_all_equal_unless_that_would_waste_much_room():
    maze = edits.starter(100, 100, False)
    assert View.of(maze, 1250, 1250).scale == 12
    assert View.of(maze, 590, 590).scale == pytest.approx(5.9)


def test_panning_leaves_a_strip_of_the_maze_in_sight():
    view = View.of(ROOMS, 800, 600)
    view.pan(10_000, 0)
    assert 25 < view.width - view.x < 70


@pytest.mark.parametrize(
    ("cols", "orientation"), [(11, QPageLayout.Orientation.Portrait), (16, QPageLayout.Orientation.Landscape)]
)
def test_a_page_is_turned_only_for_a_clearly_wide_maze(cols, orientation):
    sheet = of_parts([edits.starter(10, cols, False)])
    assert layout_for(sheet, QPageSize(QPageSize.PageSizeId.A4)).orientation() == orientation


@pytest.mark.parametrize(("side", "as_pixels"), [(420, False), (700, True)])
def test_only_a_very_large_maze_goes_into_an_svg_as_pixels(side, as_pixels):
    assert (b"<image" in pictures.svg(Scene(edits.starter(side, side, False)))) == as_pixels


def test_a_still_picture_grows_so_that_the_markers_fit_their_cells():
    image = Image.open(io.BytesIO(pictures.png(Scene(generate("kruskal", 5, 121, seed=1)))))
    assert 16 < image.width / 121 < 28


def test_the_robot_glides_between_the_steps_of_a_short_gif():
    maze = maze_from("S..G")
    run = mazegui.run(maze, mazegui.Script("for _ in range(3):\n    move_forward()\n"))
    gif = Image.open(io.BytesIO(finish(pictures.gif(Scene(maze, playback=Playback(run))))))
    assert run.steps == 3
    assert 3 * run.steps <= gif.n_frames <= 6 * run.steps
