"""From a script's text to blocks, and back."""

import ast
import re
from dataclasses import replace

from mazegui.i18n import Message
from mazegui.programs.blocks.block import ACTIONS, SENSORS, Block, BlockKind, Blocks, body_end, previous_at
from mazegui.programs.python.outline import UNREADABLE
from mazegui.silenced_warnings import without_warnings

MOST_LINES = 2000  # Every edit lays all the blocks out again, and must stay quick.
_INDENT = "    "
_PASS = Block(BlockKind.ACTION, "pass")  # It only fills an empty body, so it is never shown.
# These match a line whose words and signs have been set one space apart.
_ACTION = re.compile(rf"({'|'.join(ACTIONS)}) \( \)")
_TEST = re.compile(rf"(while|if|elif) (?:\( )?(not )?({'|'.join(SENSORS)}) \( \) (?:\) )?:")
_REPEAT = re.compile(r"for ([A-Za-z_][A-Za-z0-9_]*) in range \( ([0-9]{1,4}) \) :")
_TAKEN_NAMES = (*ACTIONS, *SENSORS, "range")  # A loop's variable must not hide one of these.
_FIXED_LINES = {"": Block(BlockKind.COMMENT), "else :": Block(BlockKind.ELSE), "pass": _PASS}


class NotShown(Exception):
    """A line of the script is more than this view can show."""

    def __init__(self, line: int, message: Message) -> None:
        super().__init__(line, message)
        self.line = line
        self.message = message


def _no_block(line: int) -> NotShown:
    return NotShown(line, Message("Blocks cannot show line {line}.", line=line))


def lines_of(source: str) -> list[str]:
    """Lines end where Python says that they do."""
    return re.split(r"\r\n|\r|\n", source)


def _read_code(code: str, line: int) -> Block:
    words = " ".join(re.findall(r"\w+|[^ \t]", code))
    if words in _FIXED_LINES:
        return _FIXED_LINES[words]
    action = _ACTION.fullmatch(words)
    if action:
        return Block(BlockKind.ACTION, action[1])
    test = _TEST.fullmatch(words)
    if test:
        keyword, negation, sensor = test.groups()
        return Block(BlockKind(keyword), sensor, negated=bool(negation))
    repeat = _REPEAT.fullmatch(words)
    if repeat and repeat[1] not in _TAKEN_NAMES:
        variable, count = repeat.groups()
        return Block(BlockKind.REPEAT, variable, count=int(count))
    raise _no_block(line)


def _check_syntax(source: str) -> None:
    try:
        with without_warnings():
            ast.parse(source)
    except UNREADABLE as error:
        line = getattr(error, "lineno", None) or 1
        raise NotShown(line, Message("Line {line} has a mistake to mend in Python.", line=line)) from None


def _read_lines(source: str) -> list[Block]:
    """A block for each line that is not blank. A comment's depth is only what its indentation suggests."""
    blocks = []
    margins = [0]  # These are the indentations of the latest statement and of those that enclose it.
    blank_lines = 0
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
        if block.kind is not BlockKind.COMMENT:
            margins = [*outer, margin]
        blocks.append(
            replace(block, comment=sign + comment, depth=len(outer), blank_lines=blank_lines, line=line)
        )
        blank_lines = 0
    return blocks


def _least_depths(lines: list[Block]) -> list[int]:
    """For each line, the least depth at which a comment there does not end a body that goes on below."""
    depths = []
    least = 0
    for block in reversed(lines):
        if block.is_branch:
            least = block.depth + 1
        elif block.kind is not BlockKind.COMMENT:
            least = block.depth
        depths.append(least)
    return depths[::-1]


def parse(source: str) -> Blocks:
    """Raises `NotShown` for the first line that is not a block."""
    lines = _read_lines(source)
    _check_syntax(source)
    blocks: list[Block] = []
    for block, least in zip(lines, _least_depths(lines), strict=True):
        if block.kind is BlockKind.COMMENT:
            deepest = blocks[-1].next_depth if blocks else 0
            block = replace(block, depth=min(max(block.depth, least), deepest))
        elif block.name == _PASS.name:
            if not block.comment:
                continue
            block = replace(block, kind=BlockKind.COMMENT, name="")
        elif block.is_branch:
            before = previous_at(blocks, len(blocks), block.depth)
            if not (before and before.takes_branch):  # It is the `else` of a loop.
                raise _no_block(block.line)
        blocks.append(block)
    return tuple(blocks)


def code_of(block: Block) -> str:
    """Its line of Python, without the indentation and the comment."""
    if block.has_sensor:
        test = f"not {block.name}()" if block.negated else f"{block.name}()"
        return f"{block.kind.value} {test}:"
    if block.kind is BlockKind.REPEAT:
        return f"for {block.name} in range({block.count}):"
    if block.kind is BlockKind.ACTION:
        return f"{block.name}()"
    return "else:" if block.kind is BlockKind.ELSE else ""


def write(blocks: Blocks) -> str:
    """The script of these blocks. A body that holds no statement gets a `pass`."""
    lines: list[str] = []
    pass_after: dict[int, str] = {}  # The key is the index of the block that the `pass` follows.
    for index, block in enumerate(blocks):
        if block.has_body:
            end = body_end(blocks, index)
            if all(each.kind is BlockKind.COMMENT for each in blocks[index + 1 : end]):
                pass_after[end - 1] = _INDENT * block.next_depth + _PASS.name
        lines += [""] * block.blank_lines
        parts = [part for part in (code_of(block), block.comment) if part]
        lines.append(_INDENT * block.depth + "  ".join(parts))
        if index in pass_after:
            lines.append(pass_after[index])
    return "".join(line + "\n" for line in lines)
