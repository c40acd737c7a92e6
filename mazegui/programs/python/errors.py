"""Puts a script's exception into words, at the script's own line."""

import builtins
import re
import sys
from collections.abc import Callable, Iterable, Mapping
from types import FrameType, FunctionType, ModuleType

from mazegui.core.code_lines import CodeLine
from mazegui.core.errors import MazeError
from mazegui.core.map import Map
from mazegui.core.outcome import Ending, Outcome
from mazegui.core.robot import Robot
from mazegui.i18n import Message, sentences, verbatim
from mazegui.programs.python import lookalikes
from mazegui.programs.python.newer_syntax import is_newer_syntax
from mazegui.programs.python.value_texts import describe

_LONGEST = 500  # An error's text is cut to this many characters, so that it fits the banner.
_LIKENESS = 0.7  # A name is suggested if it is this alike, which allows two wrong letters in seven.
_PYTHONS_OWN_LIMIT = 1000
# This is how Python complains when one of our commands is given an argument.
_NEEDLESS_ARGUMENT = r"(_turn\.<locals>|_sensor\.<locals>|Robot|bare_names\.<locals>)\.\S+ takes [01] pos"
_PYTHON_2 = (
    r"SyntaxError: (Missing parentheses in call to|multiple exception types must)"
    r"|NameError: name '(xrange|raw_input)'|ModuleNotFoundError: No module named '(Queue|Tkinter)'"
)
OUT_OF_MEMORY = Message("The script ran out of memory: it may use about 1 GB.")


def explain(error: BaseException, filename: str, own_files: Mapping[str, str] | None = None) -> Ending:
    """The ending of a program that raised this, at the innermost line of its own files.

    `own_files` is the recorder's, for a program that is followed into its modules.
    """
    files = own_files or {filename: ""}
    frame = None
    lines = []
    trace = error.__traceback__
    while trace:
        if trace.tb_frame.f_code.co_filename in files:
            frame = trace.tb_frame
            if (trace.tb_lineno or 0) > 0:  # Our own hooks may have no line.
                lines.append(CodeLine(trace.tb_lineno, files[frame.f_code.co_filename]))
        trace = trace.tb_next
    # The hook that opens a function is credited to its heading. The call is what went too deep.
    is_at_heading = frame and lines[1:] and lines[-1].line == frame.f_code.co_firstlineno
    if isinstance(error, RecursionError) and is_at_heading:
        lines.pop()
    line = lines[-1] if lines else None
    if isinstance(error, SystemExit):
        return exit_ending(error.code).at(line)
    if isinstance(error, SyntaxError) and frame is None:
        return _syntax_ending(error)
    if isinstance(error, SyntaxError) and error.lineno and files.get(error.filename or ""):
        return _syntax_ending(error)._replace(file=files[error.filename or ""])
    return Ending(Outcome.ERROR, _message(error, frame)).at(line)


def _syntax_ending(error: SyntaxError) -> Ending:
    if not is_newer_syntax(error):
        lookalike = lookalikes.blamed_for(error)
        message = lookalikes.in_words(lookalike) if lookalike else _named(error, error.msg)
        return Ending(Outcome.ERROR, message, error.lineno)
    message = Message(
        "SyntaxError: Python {version} cannot read this f-string. Quotes of the same kind, or a backslash, "
        "between its braces need Python 3.12 or newer.",
        version=f"{sys.version_info.major}.{sys.version_info.minor}",
    )
    return Ending(Outcome.ERROR, message, error.lineno, needs_newer_python=True)


def never_started(error: BaseException, filename: str) -> Ending:
    """The ending of a program that Python could not compile."""
    return explain(error, filename)._replace(started=False)


def exit_ending(status: object) -> Ending:
    if status is None or (isinstance(status, int) and not status):
        return Ending(Outcome.STOPPED, Message("The script exited away from a goal."))
    if isinstance(status, str):
        message = Message("The script exited with the message {text}.", text=describe(status))
    else:
        message = Message("The script exited with status {status}.", status=describe(status) or "…")
    return Ending(Outcome.ERROR, message)


def _message(error: BaseException, frame: FrameType | None) -> Message:
    if isinstance(error, MazeError):
        return error.message
    if isinstance(error, MemoryError):
        return OUT_OF_MEMORY
    if isinstance(error, RecursionError):
        limit = sys.getrecursionlimit()
        if limit > _PYTHONS_OWN_LIMIT:  # We added a few calls for ourselves, so it is rounded down.
            limit = limit // 100 * 100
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
    has_plain_arguments = all(type(arg) in (str, int) and describe(arg) != "…" for arg in error.args)
    has_own_str = isinstance(type(error).__str__, FunctionType)
    if not has_own_str and (has_plain_arguments or isinstance(error, SyntaxError | UnicodeError)):
        return str(error)
    return ", ".join(arg if type(arg) is str else describe(arg) or "…" for arg in error.args)


def _named(error: BaseException, text: str) -> Message:
    """The error's class and its text, as one sentence on one line."""
    # Python names other lines in words that the reader could take for the line of the error.
    text = re.sub(r" \(detected at line \d+\)", "", text[:_LONGEST])
    text = text.encode(errors="replace").decode()  # A lone surrogate could not be written out.
    text = " ".join(text.split())
    name = type(error).__name__
    said = f"{name}: {text}" if text else name
    if re.match(_PYTHON_2, said):
        old = Message(
            "This looks like Python 2, and mazegui runs Python 3. There, for one thing, print needs brackets."
        )
        return sentences(verbatim(said if said.endswith("?") else f"{said}."), old)
    for pattern, words in _COMMON.items():
        match = re.fullmatch(pattern, said)
        if match:
            return words(*match.groups())
    return verbatim(said) if text.endswith((".", "?", "!")) else Message("{error}.", error=said)


# Python's own words for a beginner's usual slips, as messages, so that they can be translated.
_COMMON: dict[str, Callable[..., Message]] = {
    r"SyntaxError: invalid character '(.)' \((.*)\)": lambda wrong, code: Message(
        "SyntaxError: invalid character '{wrong}' ({code}).", wrong=wrong, code=code
    ),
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
    r"TypeError: 'tuple' object is not callable": lambda: Message(
        "TypeError: 'tuple' object is not callable. Is a comma missing, as in (1, 2) (1, 3)?"
    ),
    r"TypeError: (\w+\.(append|add))\(\) takes exactly one argument \(2 given\)": lambda whole, name: Message(
        "TypeError: {method}() takes exactly one argument (2 given). "
        "A cell needs brackets of its own: {name}((row, col)).",
        method=whole,
        name=name,
    ),
}


def _suggest(message: Message, wrong: str | None, names: Iterable[str]) -> Message:
    try:
        from difflib import get_close_matches  # Importing it would slow the start of every child process.
    except ImportError:  # A module of the program's own, such as `heapq.py`, hides one that it needs.
        return message

    known = {name.lower(): name for name in names if name[:1] != "_" and name != wrong}
    close = get_close_matches((wrong or "").lower(), known, n=1, cutoff=_LIKENESS)
    return sentences(message, Message("Did you mean {name}?", name=known[close[0]])) if close else message
