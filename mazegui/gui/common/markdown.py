"""Reads a lesson's Markdown, so that it loads nothing and leads nowhere."""

from collections.abc import Iterator

from PySide6.QtGui import QTextBlock, QTextCharFormat, QTextCursor, QTextDocument, QTextFormat

_SIMPLE = QTextDocument.MarkdownFeature.MarkdownNoHTML
_LINE_HEIGHT = 115  # percent


def blocks_of(document: QTextDocument) -> Iterator[QTextBlock]:
    block = document.firstBlock()
    while block.isValid():
        yield block
        block = block.next()


def read_markdown(markdown: str) -> QTextDocument:
    """Qt would load a picture's file while laying it out, so only the words of pictures and links stay."""
    document = QTextDocument()
    document.setMarkdown(markdown, _SIMPLE)
    pieces = [each.fragment() for block in blocks_of(document) for each in block]  # type: ignore[attr-defined]
    spans = [(piece.position(), piece.length(), piece.charFormat()) for piece in pieces]
    cursor = QTextCursor(document)
    # Working from the end keeps the positions of the other spans true when a picture becomes words.
    for start, length, look in reversed(spans):
        cursor.setPosition(start)
        cursor.setPosition(start + length, QTextCursor.MoveMode.KeepAnchor)
        if look.isImageFormat():
            cursor.insertText(look.stringProperty(QTextFormat.Property.ImageAltText), QTextCharFormat())
        elif look.isAnchor():
            cursor.setCharFormat(QTextCharFormat())
        elif look.hasProperty(QTextFormat.Property.FontPointSize):  # Code keeps the size of the text.
            look.clearProperty(QTextFormat.Property.FontPointSize)
            cursor.setCharFormat(look)
    for block in blocks_of(document):
        spacing = block.blockFormat()
        spacing.setNonBreakableLines(False)
        spacing.setLineHeight(_LINE_HEIGHT, spacing.LineHeightTypes.ProportionalHeight.value)
        QTextCursor(block).setBlockFormat(spacing)
    return document
