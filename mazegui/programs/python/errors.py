"""Puts a script's exception into words, at the script's own line."""

import builtins
import re
import sys
from collections.abc import Callable, Iterable
from types import FrameType, FunctionType, ModuleType

from mazegui.core.errors import MazeError
from mazegui.core.map import Map
from mazegui.core.outcome import Ending, Outcome
from mazegui.core.robot import Robot
from mazegui.i18n import Message, sentences, verbatim
from mazegui.programs.python.value_texts import describe

_LONGEST = 500
_NEEDLESS_ARGUMENT = r"(_turn\.<locals>|_sensor\.<locals>|Robot|bare_names\.<locals>)\.\S+ takes [01] pos"
_PYTHON_2 = (
    r"SyntaxError: (Missing parentheses in call to|multiple exception types must)"
    r"|NameError: name '(xrange|raw_input)'|ModuleNotFoundError: No module named '(Queue|Tkinter)'"
)
OUT_OF_MEMORY = Message("The script ran out of memory: it may use about 1 GB.")


def explain(error: BaseException, filename: str) -> Ending:
    frame, line = None, None
    trace = error.__traceback__
    while trace:
        if trace.tb_frame.f_code.co_filename == filename:
            frame, line = trace.tb_frame, trace.tb_lineno
        trace = trace.tb_next
    if isinstance(error, SystemExit):
        return exit_ending(error.code, line)
    if isinstance(error, SyntaxError) and frame is None:
        return Ending(Outcome.ERROR, _named(error, error.msg), error.lineno)
    return Ending(Outcome.ERROR, _message(error, frame), line)


def never_started(error: BaseException, filename: str) -> Ending:
    """The ending of a program that Python could not compile."""
    return explain(error, filename)._replace(started=False)


def exit_ending(status: object, line: int | None) -> Ending:
    if status is None or (isinstance(status, int) and not status):
        return Ending(Outcome.STOPPED, Message("The script exited away from a goal."), line)
    if isinstance(status, str):
        message = Message("The script exited with the message {text}.", text=describe(status))
    else:
        message = Message("The script exited with status {status}.", status=describe(status) or "…")
    return Ending(Outcome.ERROR, message, line)


def _message(error: BaseException, frame: FrameType | None) -> Message:
    if isinstance(error, MazeError):
        return error.message
    if isinstance(error, MemoryError):
        return OUT_OF_MEMORY
    if isinstance(error, RecursionError):
        # A watched program has a few frames over, for our hooks.
        limit = sys.getrecursionlimit()
        limit = limit // 100 * 100 if limit > 1000 else limit
        return Message(
            "RecursionError: the calls went more than {limit:,} deep. Does a function call itself for ever? "
            "If it is meant to go so deep, begin with “import sys; sys.setrecursionlimit({more})”.",
            limit=limit,
            more=10 * limit,
        )
    text = _text(error)
    if isinstance(error, TypeError) and re.match(_NEEDLESS_ARGUMENT, text):
        return Message("TypeError: this command takes nothing between its brackets.")
    message = _named(error, text)
    if isinstance(error, NameError) and frame:
        return _suggest(message, error.name, [*frame.f_locals, *frame.f_globals, *vars(builtins)])
    if isinstance(error, AttributeError) and type(error.obj) in (Robot, Map, ModuleType):
        return _suggest(message, error.name, dir(error.obj))
    return message


def _text(error: BaseException) -> str:
    """`str(error)`, unless that could run the script's own `__str__` or `__repr__`."""
    plain = all(type(arg) in (str, int) and describe(arg) != "…" for arg in error.args)
    if isinstance(error, SyntaxError | UnicodeError) or plain:  # noqa: SIM102 (two separate questions)
        if not isinstance(type(error).__str__, FunctionType):
            return str(error)
    return ", ".join(arg if type(arg) is str else describe(arg) or "…" for arg in error.args)


def _named(error: BaseException, text: str) -> Message:
    # Python names other lines in words that the reader could take for the line of the error.
    text = re.sub(r" \(detected at line \d+\)", "", text[:_LONGEST]).encode(errors="replace").decode()
    text = " ".join(text.split())
    name = type(error).__name__
    said = f"{name}: {text}" if text else name
    if re.match(_PYTHON_2, said):
        old = Message(
            "This looks like Python 2, and mazegui runs Python 3. There, for one thing, print needs brackets."
        )
        return sentences(verbatim(said if said.endswith("?") else f"{said}."), old)
    for pattern, words in _COMMON.items():
        if match := re.fullmatch(pattern, said):
            return words(*match.groups())
    return verbatim(said) if text.endswith((".", "?", "!")) else Message("{error}.", error=said)


def _odd_character(wrong: str, code: str) -> Message:
    """A Chinese input method types full-width brackets, colons and commas."""
    from unicodedata import normalize

    message = Message("SyntaxError: invalid character '{wrong}' ({code}).", wrong=wrong, code=code)
    if (right := normalize("NFKC", wrong)).isascii():
        return sentences(message, Message("Type the half-width {right} instead.", right=right))
    return message


# Python's own words for a beginner's usual slips, as messages, so that they can be translated.
_COMMON: dict[str, Callable[..., Message]] = {
    r"SyntaxError: invalid character '(.)' \((.*)\)": _odd_character,
    r"SyntaxError: expected '(.)'": lambda sign: Message("SyntaxError: expected '{sign}'.", sign=sign),
    r"SyntaxError: '(.)' was never closed": lambda sign: Message(
        "SyntaxError: '{sign}' was never closed.", sign=sign
    ),
    r"SyntaxError: invalid syntax": lambda: Message("SyntaxError: invalid syntax."),
    r"IndentationError: unexpected indent": lambda: Message("IndentationError: unexpected indent."),
    r"IndentationError: expected an indented block .* on line (\d+)": lambda line: Message(
        "IndentationError: expected an indented block after line {line}.", line=line
    ),
    r"NameError: name '(\w+)' is not defined": lambda name: Message(
        "NameError: name '{name}' is not defined.", name=name
    ),
}


def _suggest(message: Message, wrong: str | None, names: Iterable[str]) -> Message:
    from difflib import get_close_matches

    known = {name.lower(): name for name in names if name[:1] != "_" and name != wrong}
    close = get_close_matches((wrong or "").lower(), known, 1, 0.7)
    return sentences(message, Message("Did you mean {name}?", name=known[close[0]])) if close else message
