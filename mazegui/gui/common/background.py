"""Slow work, done in a child process while the window goes on."""

from __future__ import annotations

from collections.abc import Callable, Generator
from functools import partial
from typing import TYPE_CHECKING, Generic, ParamSpec, TypeVar, overload

from PySide6.QtCore import QEventLoop, QObject, Qt, QTimer
from PySide6.QtWidgets import QLabel, QProgressDialog, QWidget

from mazegui.i18n import _
from mazegui.process.workload import Workload, is_small

if TYPE_CHECKING:
    from mazegui.process.calls import ChildCalls

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")

_POLL_MS = 15  # This is about once a frame.
_BRIEF_MS = 400  # Work that ends sooner shows no dialog, which would only flash.
_PROGRESS_STEPS = 1000
_DIALOG_WIDTH = 340


class Cancelled(Exception):
    """The user pressed Cancel."""


class Job(QObject, Generic[_Result]):
    """One call at a time. Starting another cancels the last, whose result is then never delivered.

    The function may be a generator, which yields the share of its work that is done.
    """

    def __init__(
        self,
        parent: QObject,
        done: Callable[[_Result], object],
        failed: Callable[[Exception], object],
        progress: Callable[[float], object] = lambda _share: None,
    ) -> None:
        super().__init__(parent)
        self._done = done
        self._failed = failed
        self._progress = progress
        self._calls: ChildCalls | None = None
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._deliver)

    @property
    def busy(self) -> bool:
        return self._calls is not None

    def start(
        self,
        function: Callable[_Arguments, Generator[float, None, _Result] | _Result],
        /,
        *args: _Arguments.args,
        **kwargs: _Arguments.kwargs,
    ) -> None:
        # This is imported here, since psutil would slow the window's start.
        from mazegui.process.calls import Call, ChildCalls

        self.cancel()
        work = partial(function, *args, **kwargs)
        call: Call[float, _Result] = Call(lambda: work, self._finish, self._fail, self._progress)
        self._calls = ChildCalls()
        self._calls.start([call])
        self._timer.start()

    def cancel(self) -> None:
        self._timer.stop()
        if self._calls:
            self._calls.cancel()
        self._calls = None

    def _deliver(self) -> None:
        # A handler may cancel the job, or start it again.
        while self._calls and self._calls.deliver():
            pass

    def _finish(self, result: _Result) -> None:
        self.cancel()
        self._done(result)

    def _fail(self, error: Exception) -> None:
        self.cancel()
        self._failed(error)


class ProgressDialog(QProgressDialog):
    """Also a context manager for work in this process, which calls `report` every few milliseconds."""

    def __init__(self, parent: QWidget, text: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("mazegui")
        self.setLabel(QLabel(text, textFormat=Qt.TextFormat.PlainText))
        self.setWindowModality(Qt.WindowModality.WindowModal)
        self.setMinimumWidth(_DIALOG_WIDTH)
        self.setAutoReset(False)
        self.setMinimumDuration(0)
        self.setRange(0, 0)
        self.reset()  # Otherwise it would show itself.

    def report(self, share: float) -> None:
        self.setMaximum(_PROGRESS_STEPS)
        value = round(share * (_PROGRESS_STEPS - 1))
        if value == self.value():
            value += 1  # A modal progress dialog handles events only when its value changes.
        self.setValue(value)
        if self.wasCanceled():
            raise Cancelled

    def __enter__(self) -> ProgressDialog:
        return self

    def __exit__(self, *_error: object) -> None:
        self.reset()
        self.deleteLater()


def work_on(
    parent: QWidget,
    points: int,
    function: Callable[_Arguments, _Result],
    /,
    *args: _Arguments.args,
    **kwargs: _Arguments.kwargs,
) -> _Result:
    """Return the result of a pass over so many points of mazes: here if that is small, else from a child."""
    if is_small(Workload.MAZE_POINTS, points):
        return function(*args, **kwargs)
    return wait_for(parent, _("Working…"), function, *args, **kwargs)


@overload
def wait_for(
    parent: QWidget,
    text: str,
    function: Callable[_Arguments, Generator[float, None, _Result]],
    /,
    *args: _Arguments.args,
    **kwargs: _Arguments.kwargs,
) -> _Result: ...


@overload
def wait_for(
    parent: QWidget,
    text: str,
    function: Callable[_Arguments, _Result],
    /,
    *args: _Arguments.args,
    **kwargs: _Arguments.kwargs,
) -> _Result: ...


def wait_for(
    parent: QWidget, text: str, function: Callable[..., object], /, *args: object, **kwargs: object
) -> object:
    """Call the function in a child, behind a progress dialog. Raises what it raises, or `Cancelled`."""
    results: list[object] = []
    errors: list[Exception] = []
    with ProgressDialog(parent, text) as dialog:
        brief_wait = QEventLoop(dialog)

        def stop_waiting() -> None:
            dialog.accept()
            brief_wait.quit()

        def take_result(result: object) -> None:
            results.append(result)
            stop_waiting()

        def take_error(error: Exception) -> None:
            errors.append(error)
            stop_waiting()

        def advance(share: float) -> None:
            if dialog.isVisible():
                dialog.setMaximum(_PROGRESS_STEPS)
                dialog.setValue(round(share * _PROGRESS_STEPS))

        job = Job(dialog, take_result, take_error, advance)
        job.start(function, *args, **kwargs)
        QTimer.singleShot(_BRIEF_MS, brief_wait, brief_wait.quit)
        brief_wait.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        if not results and not errors:
            dialog.exec()
        job.cancel()
    # The lists are emptied, since the job's handlers keep them alive until Qt deletes the dialog.
    if results:
        return results.pop()
    raise errors.pop() if errors else Cancelled()
