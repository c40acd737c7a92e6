"""Texts on long-lived widgets, which follow a change of language."""

from typing import TypeVar

from PySide6.QtCore import QObject

from mazegui.i18n import Message

_PREFIX = "words_"
_T = TypeVar("_T", bound=QObject)


def translated(target: _T, **texts: Message) -> _T:
    """Set Qt properties, such as `text` or `accessibleName`, and remember their messages."""
    for name, message in texts.items():
        target.setProperty(_PREFIX + name, message)
        target.setProperty(name, str(message))
    return target


def named(target: _T, name: str, title: Message | None = None) -> _T:
    """Give a widget its object name, and a title for screen readers if no label gives it one."""
    target.setObjectName(name)
    return translated(target, accessibleName=title) if title else target


def retranslate(root: QObject) -> None:
    for target in root.findChildren(QObject):
        for raw in target.dynamicPropertyNames():
            name = bytes(raw.data()).decode()
            if name.startswith(_PREFIX):
                target.setProperty(name.removeprefix(_PREFIX), str(target.property(name)))


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def qt_length(text: str) -> int:
    """Qt counts positions in UTF-16."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def as_tip(text: str) -> str:
    """Tool tips guess at markup, so users' text is escaped."""
    escaped = text.replace("&", "&amp;").replace("<", "&lt;")
    return f"<p style='white-space: pre-wrap'>{escaped}</p>" if text else ""


def as_window_title(text: str) -> str:
    """Qt takes [*] for the place of the mark of unsaved changes, so users' text gets a lookalike."""
    return " ".join(text.replace("[*]", "[∗]").split())


def as_menu_text(text: str) -> str:
    return text.replace("&", "&&").replace("\t", " ")
