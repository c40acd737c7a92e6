"""However many goals there are, each shows in its own cell."""

import numpy as np
import pytest
from PySide6.QtGui import QImage, QPainter

from mazegui.core.maze import Maze
from mazegui.core.storage.goals import Goals
from mazegui.gui.canvas.flags import draw_flags
from mazegui.gui.canvas.view import View
from mazegui.gui.common import theme


@pytest.mark.parametrize("ratio", [1, 2])
@pytest.mark.parametrize(
    ("side", "cell", "share"), [(4, 20, 0.3), (12, 20, 0.5), (63, 12, 0.9), (63, 5, 0.9)]
)
def test_the_cells_with_ink_are_the_goals(qapp, side, cell, share, ratio):
    wanted = np.random.default_rng(0).random((side, side)) < share
    goals = Goals.of(np.argwhere(wanted).tolist())
    wanted[held := goals[1]] = False
    view = View.of(Maze.blank(side, side), side * cell, side * cell, ratio=ratio)
    pixels = cell * ratio
    image = QImage(side * pixels, side * pixels, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    image.setDevicePixelRatio(ratio)
    with QPainter(image) as painter:
        draw_flags(painter, theme.current(), view, goals, held, vector=False)
    ink = np.frombuffer(image.constBits(), np.uint32).reshape(side, pixels, side, pixels)
    assert np.array_equal(ink.any(axis=(1, 3)), wanted)
