"""From a script's text to blocks, and back."""

import ast
import re
from dataclasses import replace

from mazegui.i18n import Message
from mazegui.programs.blocks.block import ACTIONS, SENSORS, Block, Blocks, Kind, body_end, previous_at
from mazegui.programs.python.outline import UNREADABLE
from mazegui.silenced_warnings import without_warnings

MOST_LINES = 2000
_INDENT = "    "
_PASS = Block(Kind.ACTION, "pass")  # It only fills an empty body, so it is never shown.
# These match a line whose words and signs have been set one space apart.
_ACTION = re.compile(rf"({'|'.join(ACTIONS)}) \( \)")
_TEST = re.compile(rf"(while|if|elif) (?:\( )?(not )?({'|'.join(SENSORS)}) \( \) (?:\) )?:")
_REPEAT = re.compile(r"for ([A-Za-z_][A-Za-z0-9_]*) in range \( ([0-9]{1,4}) \) :")


class NotShown(Exception):
    """A line of the script is more than this view can show."""

    def __init__(self, line: int, message: Message) -> None:
        super().__init__(line, message)
        self.line, self.message = line, message


def _no_block(line: int) -> NotShown:
    return NotShown(line, Message("Blocks cannot show line {line}.", line=line))


def lines_of(source: str) -> list[str]:
    """Lines end where Python says that they do."""
    return re.split(r"\r\n|\r|\n", source)


def _read_code(code: str, line: int) -> Block:
    words = " ".join(re.findall(r"\w+|[^ \t]", code))
    if found := _ACTION.fullmatch(words):
        return Block(Kind.ACTION, found[1])
    if found := _TEST.fullmatch(words):
        return Block(Kind(found[1]), found[3], negated=bool(found[2]))
    if (found := _REPEAT.fullmatch(words)) and found[1] not in (*ACTIONS, *SENSORS, "range"):
        return Block(Kind.REPEAT, found[1], count=int(found[2]))
    if plain := {"": Block(Kind.COMMENT), "else :": Block(Kind.ELSE), "pass": _PASS}.get(words):
        return plain
    raise _no_block(line)


def _check_syntax(source: str) -> None:
    try:
        with without_warnings():
            ast.parse(source)
    except UNREADABLE as error:
        line = getattr(error, "lineno", None) or 1
        raise NotShown(line, Message("Line {line} has a mistake to mend in Python.", line=line)) from None


def _read_lines(source: str) -> list[Block]:
    """A comment's depth is only what its indentation suggests."""
    blocks, margins, blank_lines = [], [0], 0
    for line, text in enumerate(lines_of(source), 1):
        if not text.strip(" \t"):
            blank_lines += 1
            continue
        if line > MOST_LINES:
            raise NotShown(line, Message("Blocks can show up to {most:,} lines.", most=MOST_LINES))
        code, sign, comment = text.partition("#")
        block = _read_code(code, line)
        margin = len(code.expandtabs()) - len(code.expandtabs().lstrip())
        outer = [each for each in margins if each < margin]
        if block.kind is not Kind.COMMENT:
            margins = [*outer, margin]
        blocks.append(
            replace(block, comment=sign + comment, depth=len(outer), blank_lines=blank_lines, line=line)
        )
        blank_lines = 0
    return blocks


def parse(source: str) -> Blocks:
    """Raises `NotShown` for the first line that is not a block."""
    lines = _read_lines(source)
    _check_syntax(source)
    least, shallowest = 0, []
    for block in reversed(lines):  # A comment must not end a body that goes on below it.
        if block.kind is not Kind.COMMENT:
            least = block.depth + block.is_branch
        shallowest.append(least)
    blocks: list[Block] = []
    for block, least in zip(lines, reversed(shallowest), strict=True):
        if block.kind is Kind.COMMENT:
            deepest = blocks[-1].depth + blocks[-1].has_body if blocks else 0
            block = replace(block, depth=min(max(block.depth, least), deepest))
        elif block.name == _PASS.name:
            if not block.comment:
                continue
            block = replace(block, kind=Kind.COMMENT, name="")
        elif block.is_branch:
            before = previous_at(blocks, len(blocks), block.depth)
            if not (before and before.takes_branch):  # It is the `else` of a loop.
                raise _no_block(block.line)
        blocks.append(block)
    return tuple(blocks)


def code_of(block: Block) -> str:
    """Its line of Python, without the indentation and the comment."""
    if block.has_sensor:
        return f"{block.kind.value} {'not ' * block.negated}{block.name}():"
    if block.kind is Kind.REPEAT:
        return f"for {block.name} in range({block.count}):"
    return {Kind.ACTION: f"{block.name}()", Kind.ELSE: "else:"}.get(block.kind, "")


def write(blocks: Blocks) -> str:
    lines: list[str] = []
    fillers: dict[int, str] = {}  # Each `pass` is filed under the block that it follows.
    for index, block in enumerate(blocks):
        if block.has_body:
            end = body_end(blocks, index)
            if all(each.kind is Kind.COMMENT for each in blocks[index + 1 : end]):
                fillers[end - 1] = _INDENT * (block.depth + 1) + _PASS.name
        lines += [""] * block.blank_lines
        lines.append(_INDENT * block.depth + "  ".join(filter(None, (code_of(block), block.comment))))
        if index in fillers:
            lines.append(fillers[index])
    return "".join(line + "\n" for line in lines)
