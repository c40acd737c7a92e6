"""Adapts the libraries that few maze programs use, only so far that they wait for a person or for nobody.

With nobody there, the timers of Qt, pyglet and OpenCV are never called.
"""

from collections.abc import Callable
from typing import Any

from mazegui.programs.watching.drawing.screen import Screen, do_nothing

_NO_KEY = -1
_OPENCV_WINDOWS = (
    "imshow", "namedWindow", "moveWindow", "resizeWindow", "setMouseCallback", "setWindowProperty",
    "setWindowTitle", "destroyWindow", "destroyAllWindows",
)  # fmt: skip


def adapt_opencv(cv2: Any, screen: Screen) -> None:
    def skip_key(delay: int = 0) -> int:
        screen.open_window()
        screen.skip(delay / 1000)
        screen.look_for_events()
        return _NO_KEY

    for name in ("waitKey", "waitKeyEx"):
        setattr(cv2, name, _event_loop(getattr(cv2, name), screen) if screen.is_seen else skip_key)
    if not screen.is_seen:
        for name in _OPENCV_WINDOWS:
            setattr(cv2, name, do_nothing)


def adapt_pillow(image_show: Any, screen: Screen) -> None:
    """It would start another program, to show a picture."""
    if not screen.is_seen:
        image_show.show = do_nothing


def adapt_pyglet(app: Any, screen: Screen) -> None:
    app.run = _event_loop(app.run, screen)


def adapt_qt(widgets: Any, screen: Screen) -> None:
    application = widgets.QApplication
    for name in ("exec", "exec_"):
        if hasattr(application, name):
            setattr(application, name, staticmethod(_event_loop(getattr(application, name), screen)))


def _event_loop(function: Callable[..., Any], screen: Screen) -> Callable[..., Any]:
    wait = screen.waits_in(function)

    def run(*args: Any, **options: Any) -> Any:
        screen.open_window()
        screen.look_for_events()
        return wait(*args, **options)

    return run
