"""Worksheet and Print."""

from __future__ import annotations

import sys
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from mazegui.formats.disk import write_bytes
from mazegui.gui.common import prompts
from mazegui.gui.common.actions import Actions
from mazegui.gui.common.background import Cancelled, ProgressDialog, wait_for
from mazegui.gui.common.banner import Notice, Notify
from mazegui.gui.common.settings import Settings
from mazegui.gui.common.widgets import present
from mazegui.gui.documents.maze_document import MazeDocument
from mazegui.i18n import Message, _

# The worksheets' modules are imported when first used, so that the window starts sooner.
if TYPE_CHECKING:
    from mazegui.gui.worksheets.sheet import Worksheet


class WorksheetCommands:
    def __init__(self, actions: Actions, notify: Notify, settings: Settings, document: MazeDocument) -> None:
        self._window = actions.window
        self._notify = notify
        self._settings = settings
        self._document = document
        actions.add("export_pdf", Message("Worksheet…"), self._open)
        actions.add("action_print", Message("Print…"), self._print_maze, "Ctrl+P")

    def _open(self) -> None:
        from mazegui.gui.worksheets import printing
        from mazegui.gui.worksheets.dialog import WorksheetDialog

        def save(sheet: Worksheet) -> None:
            def write(path: Path) -> None:
                with prompts.reporting(dialog, _("Nothing was exported.")):
                    write_bytes(
                        path, wait_for(dialog, _("Drawing {name}…", name=path.name), printing.pdf, sheet)
                    )
                    self._notify(Notice("good", Message("Exported {name}.", name=path.name), passes=True))
                    dialog.accept()
                    _say_if_boxes(self._window, sheet)

            alone = len(sheet.exercises) == 1 and sheet.exercises[0].mazes[0] is self._document.maze
            name = self._document.suggest(".pdf") if alone else self._settings.last_folder / "worksheet.pdf"
            prompts.choose_target(dialog, _("Export"), name, {Message("PDF document"): ".pdf"}, write)

        dialog: WorksheetDialog = WorksheetDialog(
            self._window, self._settings, self._document.maze, save, lambda sheet: _print(dialog, sheet)
        )
        present(dialog)

    def _print_maze(self) -> None:
        from mazegui.gui.worksheets.sheet import of_parts

        _print(self._window, of_parts([self._document.maze]))


def _say_if_boxes(parent: QWidget, sheet: Worksheet) -> None:
    from mazegui.process import chinese_font

    if chinese_font.spoils(*sheet.texts):
        present(prompts.font_advice(parent))


def _print(parent: QWidget, sheet: Worksheet) -> None:
    from PySide6.QtPrintSupport import QPrintDialog, QPrinter

    from mazegui.gui.worksheets import printing
    from mazegui.gui.worksheets.text_lines import DOTS_AN_INCH

    def draw() -> None:
        with (
            ProgressDialog(parent, _("Printing…")) as progress,
            closing(printing.draw(printer, sheet)) as pages,
        ):
            try:
                for share in pages:
                    progress.report(share)
            except Cancelled:
                printer.abort()

    printer = QPrinter()
    # With no printer, only Linux's dialog opens, and offers a PDF. The others do nothing at all.
    if sys.platform != "linux" and printer.outputFormat() != QPrinter.OutputFormat.NativeFormat:
        advice = _("File > For teachers > Worksheet can save a PDF instead.")
        return prompts.complain(parent, _("This computer has no printer."), advice)
    printer.setResolution(DOTS_AN_INCH)
    printer.setPageLayout(printing.layout_for(sheet, printer.pageLayout().pageSize()))
    dialog = QPrintDialog(printer, parent)
    dialog.setOption(QPrintDialog.PrintDialogOption.PrintPageRange, False)
    present(dialog, draw)
    _say_if_boxes(dialog, sheet)
