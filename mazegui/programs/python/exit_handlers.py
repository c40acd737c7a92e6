"""Calls the functions that a script gave to `atexit`, which may be where it saves its work."""

import atexit
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

from mazegui.core.trace.recorder import Recorder


class ExitHandlers:
    """Takes the place of `atexit`.

    Libraries' handlers are left out, since they wait for threads and processes that end with the run.
    """

    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder
        self._handlers: list[partial[Any]] = []
        vars(atexit).update(register=self._register, unregister=self._unregister)

    def _register(self, function: Callable[..., Any], /, *arguments: Any, **options: Any) -> Any:
        caller = sys._getframe(1)
        if self._recorder.program_frame(caller) is caller:
            self._handlers.append(partial(function, *arguments, **options))
        return function

    def _unregister(self, function: Callable[..., Any]) -> None:
        self._handlers = [each for each in self._handlers if each.func != function]

    def call(self) -> None:
        """As in Python, the last comes first, and an error in one is only printed."""
        while self._handlers:
            try:
                self._handlers.pop()()
            except (Exception, SystemExit) as error:
                print(f"{type(error).__name__}: {error}", file=sys.stderr)
