"""Tells whether a line of a copied text is code or prose."""

import ast
import keyword
import re
from enum import Enum, auto
from itertools import pairwise

from mazegui.programs.python import lookalikes
from mazegui.programs.python.lexing import Lines, parsed


class Kind(Enum):
    BLANK = auto()
    COMMENT = auto()
    CODE = auto()  # It may have a mistake.
    PROSE = auto()  # This includes labels, shell commands and other languages.
    OUTPUT_LABEL = auto()
    UNSURE = auto()  # It may be output, or a line of code that does nothing.


_OUTPUT_LABEL = re.compile(
    r"(?:(?:sample |example |expected |program )?(?:output|result)s?|Out ?\[\d+\]"
    r"|(?:執行|执行|運行|运行|輸出|输出)(?:結果|结果)?)\s*[:：]?",
    re.IGNORECASE,
)
# What pages put above a listing: its language, its file and its buttons.
_LABEL = re.compile(
    r"(?:python ?3?|py|copy|copy ?code|copied!?|edit|run|download|\s)+|[\w-]+\.py|In ?\[[\d ]*\]:",
    re.IGNORECASE,
)
_EXAMPLE = re.compile(r"(?:Input|Output|Explanation|Example|Note)\b[ \d]*:")
_SHELL = re.compile(r"[$%!] ?[a-z]|%%|(?:pip3?|python3?|py|conda|cd|sudo|git) +[-\w]")
_OTHER_LANGUAGE = re.compile(r"//|/\*|#include\b")
_OPENS_BLOCK = re.compile(r"(?:def|class|for|while|if|elif|else|try|except|finally|with|match|case)\b")
_LIKE_CODE = re.compile(
    r"(?:def|class|for|while|if|elif|else|try|except|import|from|return|print|global|assert|raise)\b"
    r"|[A-Za-z_][\w.]*(?:\[.*\]|, *[\w.]+)* *[-+*/]?=|[A-Za-z_][\w.]*[(（]|@\w"
)
# A constant that lacks its `=`, or the `:` before its type.
_BROKEN_ASSIGNMENT = re.compile(r"""[A-Z][A-Z_]{2,}:? +(?:[a-z]+ +)?(?:= *\S.*|-?[\d.]+|""|\[.*)""")
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}")
_CHINESE = re.compile(r"[\u3040-\u30ff\u4e00-\u9fff]")
_SENTENCE_ENDS = tuple(".!?。！？；")
_BULLET = re.compile(r"[-*•·>]+ *\w|\d+[.)、] *[^\W\d]")
_PAIRS_IN_PROSE = 2  # Python never has two names side by side, and one slip makes only one such pair.


def has_labels(tree: ast.Module) -> bool:
    """A label or a Chinese heading passes for a name, so a page that has no other prose is valid Python."""
    values = (each.value for each in tree.body if isinstance(each, ast.Expr))
    lone = [value.id for value in values if isinstance(value, ast.Name)]
    labels = [name for name in lone if _is_label(name) or _CHINESE.match(name)]
    if not labels:
        return False
    defined = {
        node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    }
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            defined.add(node.name)
        elif isinstance(node, ast.alias):
            defined.add(node.asname or node.name)
    return not defined.issuperset(labels)


def _is_label(line: str) -> bool:
    return bool(_LABEL.fullmatch(line) or _OUTPUT_LABEL.fullmatch(line))


def is_page_furniture(line: str) -> bool:
    """A fence, a label, a shell command or a sentence that leads into a listing."""
    leads_in = line[0].isupper() and line.endswith(":") and _is_sentence(line)
    return leads_in or line.startswith(("```", "~~~")) or _is_label(line) or bool(_SHELL.match(line))


def kind_of(lines: Lines, index: int) -> tuple[Kind, int]:
    """The kind of what begins at this line, and the index after its last line."""
    line = lines.written[index].strip()
    simple = _simple_kind(line)
    if simple:
        return simple, index + 1
    end = lines.end_of_statement(index)
    statement = _statement("\n".join(lines.written[index:end]).strip())
    if statement and not _does_nothing(statement):
        return Kind.CODE, end
    if statement and isinstance(statement, ast.Expr) and lines.bare[index].strip().lstrip("rf") == '""':
        return Kind.CODE, end  # It is a docstring.
    if _is_code_with_curly_quotes(line):
        return Kind.CODE, index + 1
    bare = lines.bare[index].strip()
    if _is_sentence(bare):
        return Kind.PROSE, index + 1
    if _LIKE_CODE.match(bare) or _is_code_with_a_capital(bare) or _is_misspelt_heading(bare):
        return Kind.CODE, end
    if _BROKEN_ASSIGNMENT.fullmatch(bare):
        return Kind.CODE, end
    if line[0].isupper() or _BULLET.match(line) or _CHINESE.search(bare):
        return Kind.PROSE, index + 1
    return Kind.UNSURE, end


def _simple_kind(line: str) -> Kind | None:
    if not line:
        return Kind.BLANK
    if _OUTPUT_LABEL.fullmatch(line) and line not in ("result", "results", "output"):
        return Kind.OUTPUT_LABEL
    is_shell = _SHELL.match(line) and not parsed(line)
    if is_shell or _LABEL.fullmatch(line) or _EXAMPLE.match(line) or _OTHER_LANGUAGE.match(line):
        return Kind.PROSE
    return Kind.COMMENT if line.startswith(("#", "＃")) else None


def _statement(text: str) -> ast.stmt | None:
    """The heading of a block counts too."""
    tree = parsed(text) or parsed(f"{text}\n pass")
    return tree.body[0] if tree and tree.body else None


def _does_nothing(statement: ast.stmt) -> bool:
    """Some prose and much output is valid Python, such as `Complexity: O(n)` or `[(0, 0), (0, 1)]`."""
    if isinstance(statement, ast.AnnAssign):
        return statement.value is None and ast.unparse(statement.target)[0].isupper()
    if not isinstance(statement, ast.Expr):
        return False
    if isinstance(statement.value, ast.Call):  # It may be a heading, such as `Search (BFS)`.
        call = statement.value
        is_spaced = call.args and call.args[0].col_offset > (call.func.end_col_offset or 0) + 1
        name = ast.unparse(call.func)
        return name == "O" or bool(_CHINESE.match(name) or (is_spaced and name.istitle() and name.isalpha()))
    acts = (ast.Subscript, ast.ListComp, ast.Yield, ast.YieldFrom, ast.Await)
    has_call = isinstance(statement.value, ast.BoolOp | ast.IfExp | ast.Tuple) and any(
        isinstance(node, ast.Call) for node in ast.walk(statement)
    )
    return not (has_call or isinstance(statement.value, acts))


def _is_sentence(bare: str) -> bool:
    """Words in brackets do not count, since they may be a string that lacks its quotes."""
    outside = bare
    while _BRACKETED.search(outside):
        outside = _BRACKETED.sub(";", outside)
    if _LIKE_CODE.match(outside.partition("(")[0] + "(") and re.search(r"""[(\[]""", outside):
        outside = re.split(r"[(\[]", outside)[0]  # The bracket is never closed.
    words = outside.rstrip(".:!?").replace(",", " ,").split()
    pairs = sum(_is_name(one) and _is_name(other) for one, other in pairwise(words))
    if re.match(r"[\w.]+;? *=|print\b", outside) and not outside.endswith(_SENTENCE_ENDS):
        return False
    is_chinese = len(_CHINESE.findall(outside)) > _PAIRS_IN_PROSE
    ends_as_one = outside.endswith(_SENTENCE_ENDS) and len(words) > _PAIRS_IN_PROSE
    return is_chinese or ends_as_one or pairs > _PAIRS_IN_PROSE or bool(re.match(r"[\w.]+;: \w+ \w", outside))


def _is_name(word: str) -> bool:
    return word.replace("-", "").replace("’", "").isalpha() and not keyword.iskeyword(word)


def _is_code_with_curly_quotes(line: str) -> bool:
    """Such quotes make no string, so the words between them would pass for prose."""
    if not (line[0].isascii() and any(each.right in ("'", '"') for each in lookalikes.find(line))):
        return False
    statement = _statement(lookalikes.replaced(line))
    return statement is not None and not _does_nothing(statement)


def _is_code_with_a_capital(bare: str) -> bool:
    lowered = bare[:1].lower() + bare[1:]
    if lowered in ("else:", "try:") or lowered.startswith('print "'):
        return True
    return (
        bool(_LIKE_CODE.match(lowered))
        and keyword.iskeyword(lowered.split()[0])
        and bool(_statement(lowered))
    )


def _is_misspelt_heading(bare: str) -> bool:
    """It would open a block if its first word were a keyword."""
    word, _space, rest = bare.partition(" ")
    if not (word.islower() and rest.endswith(":")):
        return False
    return any(_statement(f"{right} {rest}") for right in ("while", "for", "def"))


def is_other_language(lines: list[str]) -> bool:
    """C and its kin end most lines with a semicolon or a brace, and open no block with a colon."""
    bare = [line.strip() for line in Lines("\n".join(lines)).bare if line.strip()]
    if any(_OPENS_BLOCK.match(line) and line.endswith(":") and not line.startswith("case") for line in bare):
        return False
    ended = [line for line in bare if line.partition("//")[0].rstrip().endswith((";", "{", "}"))]
    has_semicolon = any(";" in line for line in bare)
    return has_semicolon and 2 * len(ended) >= len(bare)
