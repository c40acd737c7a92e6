"""Finds the characters that look like code and are not: full-width signs, curly quotes and odd spaces.

Strings and comments are passed over. So is what was meant as one: between curly quotes, or after a full-width
comment sign, only those marks themselves count.
"""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from mazegui.i18n import Message
from mazegui.programs.python.lexing import parsed

_WIDE_SPACE = "\u3000"
# A full-width space looks like two. In a margin it may also stand for one key, or for a whole level.
_MARGIN_WIDTHS = (2, 1, 4)
_OTHER_WIDTHS = ("<wide>", "<small>")  # Unicode marks so the forms of a sign that differ only in size.
# Unicode relates these to no ASCII sign. Corner brackets are left out: they may mean quotes or an index.
_UNRELATED = {
    **dict.fromkeys("“”„″〝〞", '"'),
    **dict.fromkeys("‘’′", "'"),
    **dict.fromkeys("−–—‐‑", "-"),
    **dict(zip("、。【】〔〕《》〈〉×÷", ",.[][]<><>*/", strict=True)),
    "≤": "<=",
    "≥": ">=",
    "≠": "!=",
}
_DOUBLE = '"“”„″〝〞＂'
_SINGLE = "'‘’′＇"


def _quoted(opening: str, closing: str) -> str:
    """The pattern of a string on one line. Each argument lists the quotes that will do."""
    return rf"[{opening}](?:\\.|[^\\\n{closing}])*[{closing}]"


def _formatted(quote: str) -> str:
    """The pattern of an f-string, whose fields may hold strings in the same quotes."""
    field = r"\{(?!\{)(?:[^{}\n]|\{[^{}\n]*\})*\}"
    return rf"\b[rR]?[fF][rR]?{quote}(?!{quote})(?:\\.|\{{\{{|{field}|[^\\\n{{{quote}])*{quote}"


def _scanner(comment: str, meant_comment: str, *own_strings: str) -> re.Pattern[str]:
    strings = [*own_strings, r'"""(?:\\.|[^\\])*?(?:"""|\Z)', _quoted('"', '"'), _quoted("'", "'")]
    kinds = {
        "text": "|".join([comment, *strings, r"「[^」\n]*」", r"『[^』\n]*』"]),
        "meant_comment": meant_comment,
        "meant_long_string": rf"[{_DOUBLE}]{{3}}.*?[{_DOUBLE}]{{3}}|[{_SINGLE}]{{3}}.*?[{_SINGLE}]{{3}}",
        "meant_string": f"{_quoted(_DOUBLE, _DOUBLE)}|{_quoted(_SINGLE, _SINGLE)}",
        "unclosed": rf"[{_DOUBLE}{_SINGLE}][^\n]*",
        "sign": r"[^\x00-\x7f]",
    }
    return re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in kinds.items()), re.DOTALL)


def _python_scanner() -> re.Pattern[str]:
    long_string = r"'''(?:\\.|[^\\])*?(?:'''|\Z)"
    return _scanner(r"#[^\n]*", r"＃[^\n]*", long_string, _formatted('"'), _formatted("'"))


def _compiled_scanner() -> re.Pattern[str]:
    """For C, C++ and Java. Some of the preprocessor's lines hold free text, as a comment does."""
    free_text = (
        r"#[ \t]*(?:(?:error|warning|pragma)\b[^\n]*|include[ \t]*<[^>\n]*>|if[ \t]+0\b.*?#[ \t]*e[nl])"
    )
    comment = rf"//[^\n]*|/\*.*?(?:\*/|\Z)|{free_text}"
    meant_comment = r"[/／]{2}[^\n]*|[/／][*＊].*?(?:[*＊][/／]|\Z)"
    raw_string = r'R"(?P<fence>\w*)\(.*?\)(?P=fence)"'
    return _scanner(comment, meant_comment, raw_string)


class Lookalike(NamedTuple):
    offset: int
    wrong: str
    right: str


def plain_form(character: str) -> str | None:
    """What was meant by it in code: "" if it is invisible, and None if it is no lookalike."""
    category = unicodedata.category(character)
    if character.isascii():
        return None
    if category == "Zs":
        return " "
    if category == "Cf":
        return ""
    if unicodedata.decomposition(character).startswith(_OTHER_WIDTHS):
        character = unicodedata.normalize("NFKC", character)
    return character if character.isascii() else _UNRELATED.get(character)


def _marks_of(token: re.Match[str], compiled: bool) -> Iterator[int]:
    """The offsets at which a token is code, and not text."""
    start, end = token.span()
    if token.lastgroup == "text":
        return
    if token.lastgroup == "meant_long_string":
        yield from (*range(start, start + 3), *range(end - 3, end))
    elif token.lastgroup == "meant_string":
        yield from (start, end - 1)
    elif token.lastgroup == "meant_comment" and compiled:
        yield from (start, start + 1)
        if re.fullmatch(r".[*＊].*[*＊][/／]", token[0], re.DOTALL):
            yield from (end - 2, end - 1)
    else:
        yield start


def find(source: str, *, compiled: bool = False) -> list[Lookalike]:
    """All of them, in order. The source is Python, or with `compiled` it is C, C++ or Java."""
    if source.isascii():
        return []
    scanner = _compiled_scanner() if compiled else _python_scanner()
    found: list[Lookalike] = []
    for token in scanner.finditer(source, 1 if source.startswith("\ufeff") else 0):
        if token.lastgroup == "unclosed":  # Nobody can tell which parts of this line are strings.
            line_start = source.rfind("\n", 0, token.start()) + 1
            while found and found[-1].offset >= line_start:
                found.pop()
        for offset in _marks_of(token, compiled):
            right = plain_form(source[offset])
            if right is not None:
                found.append(Lookalike(offset, source[offset], right))
    return found


def refused_by_compilers(source: str) -> list[Lookalike]:
    """Those in C, C++ or Java, but for full-width letters and digits within a name, which are allowed."""
    return [each for each in find(source, compiled=True) if not _is_in_a_name(source, each.offset)]


def _is_in_a_name(source: str, offset: int) -> bool:
    start = offset
    while start and f"_{source[start - 1]}".isidentifier():
        start -= 1
    return source[start : offset + 1].replace("＿", "_").isidentifier()


def on_line(found: list[Lookalike], source: str, line: int) -> list[Lookalike]:
    """Lines count from 1."""
    lines = source.split("\n")
    start = sum(len(each) + 1 for each in lines[: line - 1])
    end = start + len("".join(lines[line - 1 : line]))
    return [each for each in found if start <= each.offset < end]


def replaced(source: str, *, compiled: bool = False) -> str:
    """The source with the plain form of each. A margin gets the width with which Python can read it."""
    found = find(source, compiled=compiled)
    if not found:
        return source
    choices = [_replaced(source, found, width) for width in _MARGIN_WIDTHS]
    return choices[0] if compiled else next(filter(parsed, choices), choices[0])


def _replaced(source: str, found: list[Lookalike], margin_width: int) -> str:
    characters = list(source)
    for offset, wrong, right in found:
        line_start = source.rfind("\n", 0, offset) + 1
        is_margin = wrong == _WIDE_SPACE and not source[line_start:offset].strip()
        characters[offset] = right * margin_width if is_margin else right
    return "".join(characters)


def in_words(wrong: str) -> Message:
    """What a lookalike is, where it usually comes from, and what to type."""
    right = plain_form(wrong)
    code = f"U+{ord(wrong):04X}"
    if wrong == _WIDE_SPACE:
        return Message(
            "There is a full-width space, from a Chinese input method. Type a plain space instead."
        )
    if right == " ":
        return Message(
            "There is a special space ({code}), as in text copied from a page. Type a plain space instead.",
            code=code,
        )
    if not right:
        return Message(
            "There is an invisible character ({code}), as in text copied from a page. Delete it.", code=code
        )
    if unicodedata.east_asian_width(wrong) in ("F", "W"):
        return Message(
            "“{wrong}” is a full-width character, from a Chinese input method. "
            "Type the half-width “{right}” instead.",
            wrong=wrong,
            right=right,
        )
    if right in ("'", '"'):
        return Message(
            "{wrong} is a curly quote, from an input method or a word processor. "
            "Type the straight {right} instead.",
            wrong=wrong,
            right=right,
        )
    return Message(
        "“{wrong}” is not code. It comes from an input method or a word processor. Type {right} instead.",
        wrong=wrong,
        right=right,
    )


def blamed_for(error: SyntaxError) -> str | None:
    """The lookalike that Python names in this error, or else the first on the error's line."""
    named = re.search(r"invalid (?:non-printable )?character .*U\+([0-9A-F]{4,5})\b", str(error.msg))
    if named:
        character = chr(int(named[1], 16))
        return None if plain_form(character) is None else character
    found = find(error.text) if isinstance(error.text, str) else []
    return found[0].wrong if found else None
