"""Tables that a spreadsheet opens, or pastes, as they were meant."""

import codecs
import csv
import html
import io
from collections.abc import Iterable

from mazegui.formats.characters import without_controls

BOM = codecs.BOM_UTF8  # without it, Excel does not read UTF-8
_TEXT_FORMAT = r''' style='mso-number-format:"\@"' sdnum="1033;0;@"'''  # for Excel, and for LibreOffice


def _as_text(value: object) -> object:
    """A text that a spreadsheet would run as a formula gets an apostrophe before it."""
    if not isinstance(value, str) or (value[:1].isalnum() and value.isprintable()):
        return value
    is_formula = value.startswith(("\t", "\r", "\n")) or value.lstrip().startswith(tuple("=+-@＝＋－＠"))
    text = without_controls(value)
    return "'" + text if is_formula else text


def csv_rows(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_as_text, row) for row in rows)
    return text.getvalue().encode()


def _on_one_line(value: object) -> str:
    return "" if value is None else " ".join(str(_as_text(value)).split())


def tabbed_rows(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, "excel-tab", lineterminator="\n").writerows(map(_on_one_line, row) for row in rows)
    return text.getvalue()


def html_rows(rows: Iterable[Iterable[object]]) -> str:
    """Unlike plain text, this can say that a name such as 007 or 3-12 is neither a number nor a date."""

    def cell(value: object) -> str:
        attributes = _TEXT_FORMAT if isinstance(value, str) else ""
        return f"<td{attributes}>{html.escape(_on_one_line(value))}</td>"

    body = "".join(f"<tr>{''.join(map(cell, row))}</tr>" for row in rows)
    return f'<meta charset="utf-8"><table>{body}</table>'
