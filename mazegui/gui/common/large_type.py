"""Type and icons for a projector."""

from PySide6.QtWidgets import QWidget

from mazegui.gui.common import icons

_LINES_A_SCREEN = 36  # The type is sized to fit this many lines.
_LEAST_GROWTH = 1.5  # Even on a small screen, it is so many times the usual size.
_ICON_TO_TYPE = 1.5


def set_large_type(part: QWidget, large: bool) -> None:
    """The part is within a window, whose own type stays as it is."""
    for_screen = part.screen().size().height() // _LINES_A_SCREEN
    usual = part.window().fontInfo().pixelSize()
    pixels = max(for_screen, round(_LEAST_GROWTH * usual))
    part.setStyleSheet(f"QWidget {{ font-size: {pixels}px }}" if large else "")
    icons.resize(part, round(_ICON_TO_TYPE * pixels) if large else icons.SIZE)
