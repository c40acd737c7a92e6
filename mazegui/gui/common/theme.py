"""The light and dark colours, and how they are put on the application."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from mazegui.locate import resource


class Theme(NamedTuple):
    window: str
    panel: str
    ground: str  # This surrounds the maze.
    border: str
    text: str
    muted: str
    accent: str
    on_accent: str
    wall: str
    floor: str
    grid: str
    start: str
    goal: str
    danger: str
    loop: str
    search: str
    terrain: str
    fog: str
    believed: str  # The walls that a bot believes in are drawn over the real ones.
    good: str  # This and the next two are the backgrounds of banners.
    warn: str
    bad: str


LIGHT = Theme(
    window="#f5f6f8",
    panel="#ffffff",
    ground="#e9ecf1",
    border="#c9d0db",
    text="#1b2330",
    muted="#525d6f",
    accent="#2457d6",
    on_accent="#ffffff",
    wall="#334155",
    floor="#fbfcfd",
    grid="#dfe4ec",
    start="#137536",
    goal="#b86200",
    danger="#b9231c",
    loop="#b0175a",
    search="#7a42d4",
    fog="#aab2c0",
    believed="#ffc94d",
    terrain="#7d5a1e",
    good="#dff3e4",
    warn="#fdf0d0",
    bad="#fde4e1",
)
DARK = Theme(
    window="#1c212b",
    panel="#232a36",
    ground="#12161d",
    border="#3b4557",
    text="#e6eaf0",
    muted="#a6b1c2",
    accent="#82adff",
    on_accent="#0b1220",
    wall="#7a88a1",
    floor="#1b2230",
    grid="#2a3345",
    start="#4fd083",
    goal="#fbb534",
    danger="#ff938a",
    loop="#ff8cc0",
    search="#bd9bff",
    fog="#07090d",
    believed="#ffeeb8",
    terrain="#a07c3c",
    good="#173826",
    warn="#42330f",
    bad="#4a1f1e",
)
THEMES = {"light": LIGHT, "dark": DARK}
_current = LIGHT
_DISABLED_TEXT = 0.4  # the share of the way from the window's colour to the text's


def current() -> Theme:
    return _current


@lru_cache(maxsize=1024)
def mix(base: str, other: str, share: float) -> str:
    """`base`, moved towards `other` by a share from 0 to 1."""
    channels = zip(bytes.fromhex(base[1:]), bytes.fromhex(other[1:]), strict=True)
    mixed = bytes(round(start + (end - start) * share) for start, end in channels)
    return "#" + mixed.hex()


def _palette(theme: Theme) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.panel), QColor(theme.window))
    texts = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)
    for roles, colour in (
        (texts, theme.text),
        ((role.Base, role.Button, role.ToolTipBase), theme.panel),
        ((role.Window, role.AlternateBase), theme.window),
        ((role.Highlight, role.Accent, role.Link), theme.accent),
        ((role.HighlightedText,), theme.on_accent),
        ((role.PlaceholderText,), theme.muted),
        ((role.Mid,), theme.border),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    disabled = QColor(mix(theme.window, theme.text, _DISABLED_TEXT))
    for each in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, each, disabled)
    return palette


def style_sheet(t: Theme) -> str:
    tint = mix(t.window, t.accent, 0.16)
    tick = resource("icons", "tick.svg").as_posix()
    cross = resource("icons", "close.svg").as_posix()
    track = mix(t.window, t.text, 0.5)
    return f"""
    QDockWidget {{ titlebar-close-icon: url("{cross}"); }}
    QDockWidget::close-button {{ border: none; background: transparent; icon-size: 16px; }}
    #commands::item, #commands QMenu::item {{ padding: 4px 20px 4px 12px; }}
    #commands::item:selected, #commands QMenu::item:selected {{ background: {t.border}; color: {t.text}; }}
    #file_tabs::tab {{
        padding: 5px 10px; border: none; border-bottom: 2px solid transparent;
    }}
    #file_tabs::tab:selected {{
        background: {t.panel}; border-bottom-color: {t.accent};
    }}
    #file_tabs::tab:hover, #file_tabs::tab:focus {{
        background: {t.border};
    }}
    QDockWidget::close-button:hover {{ background: {t.border}; }}
    QSlider {{ min-height: 18px; }}
    QSlider::groove {{ height: 4px; border-radius: 2px; background: {track}; }}
    QSlider::sub-page {{ border-radius: 2px; background: {t.accent}; }}
    QSlider::handle {{ width: 14px; margin: -5px 0; border-radius: 7px; background: {t.accent}; }}
    QSlider::handle:disabled {{ background: {track}; }}
    QToolBar {{ border: none; border-bottom: 1px solid {t.border}; padding: 3px 6px; spacing: 2px; }}
    QToolBar::separator {{ background: {t.border}; width: 1px; margin: 6px; }}
    QToolButton {{ border: 2px solid transparent; border-radius: 6px; padding: 3px; color: {t.text}; }}
    QToolButton:disabled {{ color: {mix(t.window, t.text, _DISABLED_TEXT)}; }}
    QToolButton:hover {{ background: {mix(t.window, t.text, 0.09)}; }}
    QToolButton:checked, QToolButton:pressed {{ background: {tint}; border-bottom-color: {t.accent}; }}
    QToolButton:focus {{ border-color: {t.accent}; }}
    QToolButton::menu-indicator {{ image: none; }}
    QToolButton#qt_toolbar_ext_button {{ border: none; padding: 0; }}
    QToolButton#play {{ background: {t.accent}; color: {t.on_accent}; font-weight: bold; padding: 5px 12px; }}
    QToolButton#play:hover {{ background: {mix(t.accent, t.text, 0.2)}; }}
    QToolButton#play:focus {{ border-color: {t.text}; }}
    QToolButton#course {{ border-color: {t.accent}; padding: 3px 6px; }}
    QToolButton#course:focus {{ border-color: {t.text}; }}
    QSlider:focus {{ background: {mix(t.window, t.accent, 0.3)}; border-radius: 4px; }}
    QMainWindow::separator {{ background: {t.border}; width: 1px; height: 1px; }}
    QStatusBar {{ border-top: 1px solid {t.border}; }}
    QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
    QCheckBox::indicator:unchecked, QRadioButton::indicator:unchecked, QListView::indicator:unchecked {{
        border: 1px solid {t.muted}; border-radius: 2px; background: {t.panel}; width: 12px; height: 12px; }}
    QRadioButton::indicator:unchecked {{ border-radius: 7px; }}
    QCheckBox::indicator:checked, QListView::indicator:checked {{ border: 1px solid {t.accent};
        border-radius: 2px; background: {LIGHT.accent}; width: 12px; height: 12px; image: url("{tick}"); }}
    #source, #editor, #variables, #maze_notes {{ border: 1px solid {t.panel}; }}
    #maze_notes {{ background: transparent; border-color: transparent; }}
    #source:focus, #editor:focus, #variables:focus, #maze_notes:focus {{ border-color: {t.accent}; }}
    QFileDialog QToolButton {{ background: {LIGHT.border}; }}
    QStatusBar::item {{ border: none; }}
    QLabel[quiet="true"] {{ color: {t.muted}; }}
    QLabel[problem="true"] {{ color: {t.danger}; }}
    """


def apply(name: str) -> Theme:
    """Any name but "light" and "dark" follows the system."""
    global _current
    system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    _current = THEMES.get(name, DARK if system_is_dark else LIGHT)
    app = QApplication.instance()
    if app and not app.property("styled"):
        app.setProperty("styled", True)
        QApplication.setStyle("Fusion")
    QApplication.setPalette(_palette(_current))
    return _current
