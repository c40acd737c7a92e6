"""Puts a worksheet's pages on a printer, into a PDF, or into a picture for the preview."""

from collections.abc import Generator

from PySide6.QtCore import QBuffer, QMarginsF, Qt
from PySide6.QtGui import QImage, QPagedPaintDevice, QPageLayout, QPageSize, QPainter, QPdfWriter

from mazegui.gui.canvas.thumbnail import png_of
from mazegui.gui.common.headless import need_application
from mazegui.gui.worksheets.pages import DOTS_AN_INCH, Pages
from mazegui.gui.worksheets.sheet import Worksheet

_A4 = QPageSize.PageSizeId.A4
_PREVIEW_SHARE = 0.5  # of the printer's resolution
_WIDE = 1.3  # A maze this much wider than high prints clearly larger on a turned page.


def layout_for(sheet: Worksheet, size: QPageSize) -> QPageLayout:
    """The page is turned if its mazes are large, and all wide."""
    wide = all(maze.cols > _WIDE * maze.rows for each in sheet.exercises for maze in each.mazes)
    ways = QPageLayout.Orientation
    turned = ways.Landscape if wide and sheet.style.size == "large" else ways.Portrait
    return QPageLayout(size, turned, QMarginsF(15, 15, 15, 15), QPageLayout.Unit.Millimeter)


def draw(device: QPagedPaintDevice, sheet: Worksheet) -> Generator[float, None, None]:
    """Draw every page, and yield the progress."""
    pages = Pages(sheet, device.width(), device.height())
    with QPainter(device) as painter:
        for number in range(len(pages)):
            if number:
                device.newPage()
            pages.draw(painter, number)
            yield (number + 1) / len(pages)


def pdf(sheet: Worksheet) -> Generator[float, None, bytes]:
    need_application()
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(DOTS_AN_INCH)
    writer.setTitle(sheet.title or sheet.exercises[0].title)
    writer.setPageLayout(layout_for(sheet, QPageSize(_A4)))
    yield from draw(writer, sheet)
    return bytes(buffer.data().data())


def preview(sheet: Worksheet, number: int) -> tuple[bytes, int]:
    """A PNG of that page, or else of the last, and how many pages there are."""
    need_application()
    layout = layout_for(sheet, QPageSize(_A4))
    inside = layout.paintRectPixels(DOTS_AN_INCH)
    pages = Pages(sheet, inside.width(), inside.height())
    image = QImage(layout.fullRectPixels(DOTS_AN_INCH).size() * _PREVIEW_SHARE, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        painter.scale(_PREVIEW_SHARE, _PREVIEW_SHARE)
        painter.translate(inside.topLeft())
        pages.draw(painter, min(number, len(pages) - 1))
    return png_of(image), len(pages)
