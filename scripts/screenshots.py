"""Makes the pictures in docs/ from the real window: python scripts/screenshots.py"""

from __future__ import annotations

import os
import tempfile
from pathlib import Path

DOCS = Path(__file__).resolve().parent.parent / "docs"


def main() -> None:
    from PySide6.QtWidgets import QApplication

    from mazegui.core import edits
    from mazegui.gui import MainWindow

    app = QApplication([])
    window = MainWindow()
    window.resize(1200, 680)
    window.show()
    desk = window.desk
    desk.document.edit(edits.paint(desk.document.maze, edits.line((2, 3), (2, 3)), False))
    desk.document.edit(edits.paint(desk.document.maze, edits.line((0, 2), (0, 2)), False))
    desk.controller.to_end()
    app.processEvents()
    window.grab().save(str(DOCS / "window.png"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(QT_QPA_PLATFORM="offscreen", MAZEGUI_HOME=home, LANGUAGE="en")
        main()
