"""A watched program's standard input: first the text that it was given, and then what a person types.

`open(0)` and `os.read` go round `sys.stdin`, so they ask nobody, and get only the text that was given.
"""

import io
import os
import sys
from collections.abc import Callable
from time import sleep  # This is the real one. The program finds another in its place.
from typing import Any

from mazegui.process.child import Parent
from mazegui.programs.host import HostRecorder, InputFile
from mazegui.programs.python.inspector import Inspector
from mazegui.programs.watching.output import OutputCopier
from mazegui.programs.watching.person import Person

_LOOK_SECONDS = 0.01  # While it waits, it looks for an answer this often.
_MOST_ECHOED_LINES = 2_000  # Any more are a data file, which nobody would read in the log.
_LOCAL_MODES = 3  # They have this place in the list of a terminal's modes.
_LONGEST_ECHO = 1_000  # bytes


def supply_input(text: str | None, folder: str) -> None:
    """Put it on descriptor 0, since programs for online judges read `open(0)`. None is the parent's input."""
    if text is None:
        Parent.current.take_shared_input()
        return
    file = InputFile(folder)
    file.add(text)
    with io.FileIO(file.path) as reader:
        os.dup2(reader.fileno(), 0)


def _keys_in(line: bytes) -> bytes:
    """Each letter of an answer is a key. An empty answer is the Enter key."""
    if not line:  # Keys never run out in a terminal, so the program would go on asking for ever.
        raise EOFError("EOF when reading a key")
    return line.rstrip(b"\r\n") or b"\n"


class _Keyboard(io.RawIOBase):
    """Hands over a line at a time, so that each is logged at the step at which the program reads it."""

    name = "<stdin>"

    def __init__(
        self, recorder: HostRecorder, person: Person, copier: OutputCopier, inspector: Inspector
    ) -> None:
        self._inspector = inspector
        self._recorder = recorder
        self._person = person
        self._copier = copier
        self._file = InputFile(recorder.lasting_folder)
        self._reader = io.BufferedReader(io.FileIO(0, closefd=False))
        self._echoed_lines = 0
        self._is_within_a_line = False
        self.gives_keys = False  # The program has asked for each key at once, with no Enter after it.

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def readinto(self, buffer: Any) -> int:
        is_echoed = self._echoed_lines < _MOST_ECHOED_LINES
        read = self._reader.readline if is_echoed else self._reader.read1
        self._copier.copy_prompt()
        data = read(len(buffer))
        if not data and self._person.is_there:
            data = self._ask(lambda: read(len(buffer)))
        if data and is_echoed:
            self._echo(data)
        if self.gives_keys:
            data = _keys_in(data)
        buffer[: len(data)] = data
        return len(data)

    def _ask(self, read: Callable[[], bytes]) -> bytes:
        """Wait until there is more to read, or the person has ended the input."""
        if self._file.has_ended:
            return read()
        person = self._person
        was_awaited = person.is_awaited
        person.prompt = self._copier.prompt
        person.waits()
        assert person.pause
        self._inspector.note_question(person.pause.clock, sys._getframe())
        self._recorder.tick()
        try:
            while not self._file.has_ended:
                data = read()
                if data:
                    return data
                sleep(_LOOK_SECONDS)
            return read()
        finally:
            person.prompt = None
            if not was_awaited:
                person.works()

    def _echo(self, data: bytes) -> None:
        """Of a long line, only the beginning is logged."""
        if not self._is_within_a_line:
            self._copier.add_answer(data.rstrip(b"\r\n")[:_LONGEST_ECHO])
            self._echoed_lines += 1
        self._is_within_a_line = not data.endswith(b"\n")


def connect_keyboard(
    recorder: HostRecorder, person: Person, copier: OutputCopier, inspector: Inspector
) -> None:
    keyboard = _Keyboard(recorder, person, copier, inspector)
    sys.stdin = io.TextIOWrapper(io.BufferedReader(keyboard), encoding="utf-8")
    sys.__stdin__ = sys.stdin  # type: ignore[misc]
    if sys.platform == "win32":
        import msvcrt

        read_keys_from_lines(msvcrt)
    else:
        import termios

        _stand_in_for_a_terminal(termios, keyboard)


def _stand_in_for_a_terminal(termios: Any, keyboard: _Keyboard) -> None:
    """The input is no terminal, but a game sets its modes all the same, to be given single keys."""
    get_modes = termios.tcgetattr
    set_modes = termios.tcsetattr

    def is_keyboard(file: Any) -> bool:
        return (file if isinstance(file, int) else file.fileno()) == 0

    def tcgetattr(file: Any) -> Any:
        if not is_keyboard(file):
            return get_modes(file)
        local_modes = 0 if keyboard.gives_keys else termios.ICANON | termios.ECHO
        return [0, 0, 0, local_modes, termios.B9600, termios.B9600, [b"\0"] * termios.NCCS]

    def tcsetattr(file: Any, when: int, modes: Any) -> None:
        if is_keyboard(file):
            keyboard.gives_keys = not modes[_LOCAL_MODES] & termios.ICANON
        else:
            set_modes(file, when, modes)

    vars(termios).update(tcgetattr=tcgetattr, tcsetattr=tcsetattr)


def read_keys_from_lines(msvcrt: Any) -> None:
    """The program has no console, so each letter of an answer is a key. An empty answer is the Enter key."""
    keys: list[str] = []

    def getwch() -> str:
        if not keys:
            keys.extend(input() or "\r")
        return keys.pop(0)

    def getch() -> bytes:
        return getwch().encode(errors="replace")[:1]

    def kbhit() -> bool:
        """A program that polls for a key is told that there is one, so that it goes on to ask."""
        return True

    vars(msvcrt).update(getch=getch, getche=getch, getwch=getwch, getwche=getwch, kbhit=kbhit)
