"""The log remembers widths, and must still place each reason where Qt's own measure puts it."""

import random

import pytest
from PySide6.QtGui import QFont, QFontMetrics

from mazegui.gui.running.log_layout import GAP, Typeface


@pytest.mark.parametrize("points", [9, 14])
def test_a_reason_follows_a_long_step_whatever_its_digits(qapp, points):
    font = QFont(qapp.font())
    font.setPointSize(points)
    typeface = Typeface(font)
    rng = random.Random(0)
    for _ in range(50):
        what = f"Half a move, in ({rng.randrange(4001)}, {rng.randrange(4001)})"
        (line,) = typeface.lines(what, "ahead open", 1000)
        # A font may kern a digit against the sign beside it.
        assert line.why_at == pytest.approx(QFontMetrics(font).horizontalAdvance(what) + GAP, abs=3)
