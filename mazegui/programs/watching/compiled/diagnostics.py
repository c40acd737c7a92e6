"""Finds the first error in what a compiler said, and the learner's line that it concerns."""

import posixpath
import re
from collections.abc import Mapping, Sequence

from mazegui.core.code_lines import CodeLine
from mazegui.core.outcome import Ending, Outcome
from mazegui.i18n import Message
from mazegui.programs.python import lookalikes

_PLACE = re.compile(r"(?:In file included from |\s+from )?(?P<file>.+?):(?P<line>\d+)(?::\d+)?[:,]")
_ERROR = re.compile(r"(?:^|: )(?:fatal )?error: (?P<text>.+)")
_LINK_ERROR = re.compile(
    r"(?:undefined reference to|multiple definition of|undefined symbol:|(?<=: )cannot find(?! symbol)) [^;]+"
)
_SYMBOL = re.compile(r"^\s+symbol:\s+(.+)")  # javac says on a later line which one it cannot find.
_LINES_OF_A_JAVA_ERROR = 4
_LONGEST_TEXT = 300
NO_MAIN = Message("The program has no main function. Open the file that has one.")


def not_built(problem: Message, line: CodeLine | None = None) -> Ending:
    return Ending(Outcome.ERROR, problem, started=False).at(line)


def line_in(files: Sequence[str], path: str, line: int) -> CodeLine | None:
    """The main file is the first. A line of any file but the program's own is None."""
    path = posixpath.normpath(path.replace("\\", "/"))
    # The linker gives a full path, and Java at run time only a name.
    same = (each for each in files if path == each or posixpath.basename(path) == posixpath.basename(each))
    file = path if path in files else next(same, None)
    if file is None or line <= 0:
        return None
    return CodeLine(line, "" if file == files[0] else file)


def ending_of(said: str, files: Mapping[str, str]) -> Ending:
    """It is given the text of each of the program's files."""
    ending = _first_error(said, list(files))
    if ending.line:
        text = files[ending.file or next(iter(files))]
        found = lookalikes.on_line(lookalikes.refused_by_compilers(text), text, ending.line)
        if found:  # The compiler would name only its bytes, or a sign that it then missed.
            return ending._replace(message=lookalikes.in_words(found[0].wrong))
    return ending


def _first_error(said: str, files: Sequence[str]) -> Ending:
    lines = said.splitlines()
    for number, line in enumerate(lines):
        link_error = _LINK_ERROR.search(line)
        error = _ERROR.search(line)
        if link_error and re.search(r"\b(?:w?WinMain|main)\b", link_error[0]) and "undefined" in line:
            return not_built(NO_MAIN)
        if link_error:
            return _refusal(link_error[0], _own_line(line.rpartition("ld: ")[2], files))
        if error:
            symbols = filter(None, map(_SYMBOL.match, lines[number : number + _LINES_OF_A_JAVA_ERROR]))
            text = ": ".join([error["text"], *(symbol[1] for symbol in symbols)])
            # An error within a library's header comes after the line of the program that led to it.
            places = (_own_line(each, files) for each in reversed(lines[: number + 1]))
            return _refusal(text, next(filter(None, places), None))
    last = next((line.strip() for line in reversed(lines) if line.strip()), "")
    return _refusal(last, None) if last else not_built(Message("The compiler failed, and did not say why."))


def _own_line(said: str, files: Sequence[str]) -> CodeLine | None:
    place = _PLACE.match(said)
    return line_in(files, place["file"], int(place["line"])) if place else None


def _refusal(text: str, line: CodeLine | None) -> Ending:
    message = Message("The compiler says: {error}.", error=text[:_LONGEST_TEXT].rstrip("."))
    return not_built(message, line)
