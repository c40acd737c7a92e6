"""Zoom, the theme and the language."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QObject, QTranslator, Signal
from PySide6.QtGui import QGuiApplication

from mazegui import i18n
from mazegui.gui.common import icons, theme
from mazegui.gui.common.actions import Actions, Entry
from mazegui.gui.common.settings import Settings
from mazegui.gui.common.texts import named, retranslate
from mazegui.gui.editing.maze_canvas import MazeCanvas
from mazegui.gui.viewing.qt_texts import MissingQtTexts
from mazegui.i18n import LANGUAGES, Message, verbatim

_SYSTEM = {"system": Message("Follow the system")}
_THEMES = _SYSTEM | {"light": Message("Light"), "dark": Message("Dark")}
_LANGUAGES = _SYSTEM | {code: verbatim(name) for code, name in LANGUAGES.items()}
THEME_AND_LANGUAGE_MENUS: list[Entry] = [
    (Message("Theme"), [f"theme_{name}" for name in _THEMES]),
    (Message("Language"), [f"language_{code}" for code in _LANGUAGES]),
]


def apply_language(settings: Settings) -> None:
    """Set our catalogue and Qt's own, which holds its buttons and file chooser."""
    language = settings.get("language", "")
    if language not in LANGUAGES:
        language = i18n.best_of(i18n.asked_for() or QLocale.system().uiLanguages())
    i18n.set_language(language)
    app = QCoreApplication.instance()
    assert app
    for translator in app.findChildren(QTranslator, "qtbase"):
        app.removeTranslator(translator)
        translator.setParent(None)
    if language != i18n.ENGLISH:
        app.installTranslator(named(MissingQtTexts(app), "qtbase"))  # Qt asks the first one last.
        translator = named(QTranslator(app), "qtbase")
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        if translator.load(f"qtbase_{language}", folder):
            app.installTranslator(translator)
        QLocale.setDefault(QLocale(language))  # This gives Chinese characters their Taiwanese shapes.


class ViewCommands(QObject):
    restyled = Signal()  # The theme, the language or the size of type has changed.
    language_changed = Signal()  # `restyled` follows.

    def __init__(self, actions: Actions, settings: Settings, canvas: MazeCanvas) -> None:
        super().__init__(actions.window)
        self._window = actions.window
        self._settings = settings
        self._canvas = canvas
        add = actions.add
        add("action_fit", Message("Fit the window"), canvas.fit, "Ctrl+0", icon="fit")
        self._follow = add("show_follow", Message("Follow the robot"), self._toggle_following, checkable=True)
        self._follow.setChecked(canvas.follows)
        actions.add_choice("theme", _THEMES, settings.get("theme", ""), self._choose_theme)
        actions.add_choice("language", _LANGUAGES, settings.get("language", ""), self._choose_language)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)

    def _toggle_following(self) -> None:
        self._canvas.follows = self._follow.isChecked()

    def _choose_theme(self, name: str) -> None:
        self._settings.set(theme=name)
        self._apply_theme()

    def _apply_theme(self) -> None:
        colours = theme.apply(self._settings.get("theme", ""))
        self._window.setStyleSheet(theme.style_sheet(colours))
        icons.retint(self._window)
        self.restyled.emit()
        self._window.update()

    def _choose_language(self, code: str) -> None:
        self._settings.set(language=code)
        apply_language(self._settings)
        retranslate(self._window)
        self.language_changed.emit()
        self.restyled.emit()
