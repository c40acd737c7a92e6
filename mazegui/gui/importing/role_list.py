"""A row for each symbol or colour, in which to choose what it means."""

import re
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, qGray
from PySide6.QtWidgets import QComboBox, QGridLayout, QLabel, QWidget

from mazegui.formats.base import SymbolUse
from mazegui.formats.common.line_drawings import LINES
from mazegui.gui.common import theme
from mazegui.gui.common.fonts import fixed_font
from mazegui.gui.common.texts import as_tip, named, shortened
from mazegui.gui.common.widgets import button, column, label
from mazegui.i18n import Message, _

_MOST_ROWS = 40  # A text of prose has hundreds of symbols, and a row for each would be slow to build.
_LONGEST_NAME = 8  # A colour's name just fits.
_LONGEST_TIP = 200
_LIGHT_GREY = 110  # On a lighter colour than this, of 255, black is easier to read than white.
_DIGITS = tuple("123456789")
_ROLES = {
    "wall": Message("Wall"),
    "floor": Message("Floor"),
    "start": Message("Start"),
    "goal": Message("Goal"),
    "cost": Message("Cost"),
}


def _is_colour(symbol: str) -> bool:
    return bool(re.fullmatch("#[0-9a-fA-F]{6}", symbol))


def _may_mean(symbol: str, role: str) -> bool:
    if symbol == LINES:
        return role in ("wall", "floor")
    return role != "cost" or symbol in _DIGITS or _is_colour(symbol)


def _in_words(symbol: str) -> str:
    if symbol == LINES:
        return _("(lines)")
    return symbol if symbol.strip() else _("(blank)")


def _sample(symbol: str) -> QLabel:
    name = _in_words(symbol)
    sample = label(shortened(name, _LONGEST_NAME))
    sample.setToolTip(as_tip(name[:_LONGEST_TIP]))
    sample.setFont(fixed_font())
    sample.setAlignment(Qt.AlignmentFlag.AlignCenter)
    colours = theme.current()
    # In a box, even a full stop is seen.
    ground = colours.panel
    ink = colours.text
    if _is_colour(symbol):
        ground = symbol
        ink = "black" if qGray(QColor(symbol).rgb()) > _LIGHT_GREY else "white"
    sample.setStyleSheet(
        f"QLabel {{ background: {ground}; color: {ink}; border: 1px solid {colours.muted}; padding: 0 3px; }}"
    )
    return sample


class _RoleRow(NamedTuple):
    sample: QLabel
    box: QComboBox
    note: QLabel


class RoleList(QWidget):
    chosen = Signal(object)  # It carries a dict of symbols and their new roles.

    def __init__(self) -> None:
        super().__init__()
        self._rows: dict[str, _RoleRow] = {}
        self._grid = QGridLayout()
        self._grid.setColumnStretch(2, 1)
        self._more = label(wrap=True, quiet=True)
        all_costs = partial(self.chosen.emit, dict.fromkeys(_DIGITS, "cost"))
        self.costs = named(button(Message("Read 1 to 9 as costs"), all_costs), "digits_are_costs")
        self.setLayout(column(self._grid, self._more, self.costs))

    @property
    def boxes(self) -> list[QComboBox]:
        return [each.box for each in self._rows.values()]

    def show_uses(self, uses: list[SymbolUse], unsettled: set[str]) -> None:
        shown = sorted(uses, key=lambda use: -use.cells)[:_MOST_ROWS]
        if {use.symbol for use in shown} != self._rows.keys():  # Rows that stay keep the focus.
            self._build(sorted(use.symbol for use in shown))
        for symbol, cells, role in shown:
            _sample, box, note = self._rows[symbol]
            box.setCurrentIndex(box.findData(role))
            doubtful = role is None or symbol in unsettled
            mark = ""
            if doubtful:
                mark = _("a guess") if role else _("not set")
            note.setText(f"× {cells:,}  {mark}".rstrip())
            note.setStyleSheet(f"color: {theme.current().text}; font-weight: bold" if doubtful else "")
            box.setAccessibleDescription(note.text())
        self._more.setText(_("Only the {count} commonest symbols are listed.", count=_MOST_ROWS))
        self._more.setVisible(len(uses) > _MOST_ROWS)
        # 0 and 1 are usually floor and wall, so it takes two higher digits to suggest costs.
        higher_digits = [use for use in uses if use.symbol in _DIGITS[1:]]
        self.costs.setVisible(len(higher_digits) > 1)

    def _build(self, symbols: list[str]) -> None:
        for widgets in self._rows.values():
            for widget in widgets:
                widget.hide()
                widget.setObjectName("")
                widget.deleteLater()
        self._rows = {}
        for number, symbol in enumerate(symbols):
            title = Message("What {symbol} means", symbol=_in_words(symbol))
            box = named(QComboBox(placeholderText="?"), f"role_{symbol}", title)
            for role, name in _ROLES.items():
                if _may_mean(symbol, role):
                    box.addItem(str(name), role)
            box.activated.connect(partial(self._choose, symbol))
            self._rows[symbol] = _RoleRow(_sample(symbol), box, label(quiet=True))
            for place, part in enumerate(self._rows[symbol]):
                self._grid.addWidget(part, number, place)

    def _choose(self, symbol: str, index: int) -> None:
        self.chosen.emit({symbol: self._rows[symbol].box.itemData(index)})
