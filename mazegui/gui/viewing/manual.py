"""The manual, read from the pages that are installed with mazegui. Nothing comes from the network."""

import re
from pathlib import PurePosixPath

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QColor, QImage, QTextCursor, QTextDocument, QTextFormat, QTextTable
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QTextBrowser, QWidget

from mazegui.gui.common import theme
from mazegui.gui.common.keyboard import with_key_names
from mazegui.gui.common.markdown import blocks_of
from mazegui.gui.common.texts import named, translated
from mazegui.gui.common.widgets import column, row
from mazegui.i18n import Message, language
from mazegui.locate import manual_folder

_FIRST = ("window", "pupils", "blocks", "scripts", "watching", "navigators", "teachers")
_LAST = ("python", "performance", "architecture")  # The rest stand between, by name.
_PICTURE_WIDTH = 620
_CONTENTS_WIDTH = 210
_SHARE_OF_WINDOW = 0.85


def _read_pages() -> dict[str, str]:
    """The text of each page by its name, in the order of the contents."""
    found = {path.stem: path.read_text(encoding="utf-8") for path in sorted(manual_folder().glob("*.md"))}
    introduction = f"README.{language().replace('_', '-')}"
    between = [name for name in found if not name.startswith("README") and name not in _LAST]
    order = (introduction, *_FIRST, *between, *_LAST)
    return {name: with_key_names(found[name]) for name in order if name in found}


def _slug(heading: str) -> str:
    """What a link calls this heading."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


class _Page(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        """Only a picture in the manual's own folder is ever loaded."""
        picture = QImage(str(manual_folder() / QUrl(name).fileName()))
        ratio = self.devicePixelRatioF()
        if picture.width() > _PICTURE_WIDTH:
            width = round(_PICTURE_WIDTH * ratio)
            picture = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
            picture.setDevicePixelRatio(ratio)
        return picture

    def show_markdown(self, text: str) -> None:
        """Qt's own reading of Markdown is cramped, so this adds room and tints the code."""
        document = self.document()
        colours = theme.current()
        document.setMarkdown(text, QTextDocument.MarkdownFeature.MarkdownDialectGitHub)
        document.setDocumentMargin(16)
        edit = QTextCursor(document)
        edit.beginEditBlock()
        for block in blocks_of(document):
            look = block.blockFormat()
            if look.headingLevel():
                look.setTopMargin(18)
                look.setBottomMargin(8)
            elif look.hasProperty(QTextFormat.Property.BlockCodeFence):
                look.setBackground(QColor(colours.ground))
            QTextCursor(block).setBlockFormat(look)
        for table in document.rootFrame().childFrames():
            if isinstance(table, QTextTable):
                lines = table.format()
                lines.setCellPadding(4)
                lines.setBorder(0)
                lines.setBorderCollapse(False)
                lines.setCellSpacing(1)
                lines.setBackground(QColor(colours.window))
                table.setFormat(lines)
        edit.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def scroll_to(self, slug: str) -> None:
        for block in blocks_of(self.document()):
            if block.blockFormat().headingLevel() and _slug(block.text()) == slug:
                self.moveCursor(QTextCursor.MoveOperation.End)  # From below, the heading arrives at the top.
                self.setTextCursor(QTextCursor(block))
                return


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        translated(named(self, "manual"), windowTitle=Message("Manual"))
        self._pages = _read_pages()
        self._contents = named(QListWidget(), "manual_contents", Message("Contents"))
        self._contents.addItems([text.partition("\n")[0].lstrip("# ") for text in self._pages.values()])
        self._contents.setWordWrap(True)
        self._contents.setSpacing(3)
        self._contents.setFixedWidth(_CONTENTS_WIDTH)
        self._search = named(QLineEdit(clearButtonEnabled=True), "manual_search", Message("Find"))
        translated(self._search, placeholderText=Message("Find")).setFixedWidth(_CONTENTS_WIDTH)
        self._page = named(_Page(openLinks=False), "manual_page", Message("Manual"))
        self.setLayout(row(column(self._search, self._contents), self._page, margin=8, grow=self._page))
        self.resize(parent.size().boundedTo(parent.screen().availableSize()) * _SHARE_OF_WINDOW)
        self._contents.currentRowChanged.connect(self._show_page)
        self._page.anchorClicked.connect(self._follow)
        self._search.textChanged.connect(self._filter)
        self._search.returnPressed.connect(self._find_next)
        self._contents.setCurrentRow(0)

    def _show_page(self, number: int) -> None:
        self._page.show_markdown(list(self._pages.values())[number])
        self._page.find(self._search.text())

    def _filter(self, wanted: str) -> None:
        """List only the pages that hold the text."""
        holds = [wanted.lower() in text.lower() for text in self._pages.values()]
        for number, held in enumerate(holds):
            self._contents.setRowHidden(number, not held)
        if any(holds) and not holds[self._contents.currentRow()]:
            self._contents.setCurrentRow(holds.index(True))
        self._page.moveCursor(QTextCursor.MoveOperation.Start)
        self._page.find(wanted)

    def _find_next(self) -> None:
        if not self._page.find(self._search.text()):
            self._filter(self._search.text())

    def _follow(self, link: QUrl) -> None:
        if not link.isRelative():
            return
        name = PurePosixPath(link.path()).stem
        name = _FIRST[0] if name == "README" else name  # The list of contents stands in for that page.
        if name in self._pages:
            self._search.clear()
            self._contents.setCurrentRow(list(self._pages).index(name))
        self._page.scroll_to(link.fragment())
