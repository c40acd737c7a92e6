"""The whole numbers that a program gives to its names, in any language. The text is only searched."""

import re
from collections.abc import Iterator

MARKER_NAMES = {
    "start": ("start", "src", "source", "entrance", "entry", "begin", "init"),
    "goal": ("goal", "end", "exit", "target", "dest", "destination", "dst", "finish"),
}

_LONGEST_LINE = 400  # characters. A longer line is data, and would be slow to search.
_MOST_FUNCTIONS = 9  # that take a marker. The text is searched once for the calls of each.
_ANY_NAME = "|".join(name for names in MARKER_NAMES.values() for name in names)
_NAME = r"[\"']?[A-Za-z_][\w.]{0,30}[\"']?"
_POINT = r"(?:new )?(?:[A-Z]\w{2,20}|make_pair|np\.array\(|int ?\[\]) ?"
# As in "row, col = 1, 2" or "start = new Point(1, 2)".
_ASSIGNMENT = re.compile(
    rf"\(?({_NAME}(?: ?, ?{_NAME}){{0,5}})\)? ?(?:: ?int ?)?[=:] ?(?:{_POINT})?"
    r"[(\[{]? ?(-?\d{1,9}(?: ?, ?-?\d{1,9}){0,5}) ?[)\]}]? ?[,})]?"
)
_INDEX = r"""["']?(-?\d{1,9})(?:\.0*)?["']?"""
_AXIS = r"""(?:["']?(row|col|x|y)["']?\s*:\s*)?"""
# As in "start": [1, 2] or start = {row: 1, col: 2}.
_KEYED = re.compile(
    r"""["']?\b(\w{1,30})["']?\s*(?::|=(?=\s*\{\s*["']?[a-z]))\s*"""
    rf"[\[({{]\s*{_AXIS}{_INDEX}\s*,\s*{_AXIS}{_INDEX}\s*(?:,\s*)?[\])}}]"
)
_PAIR = r"[(\[{] ?(\d{1,9}, ?\d{1,9}) ?[)\]}]"
# Other ways to give a pair, each with the plain statements that it stands for.
_REWRITES = [
    (re.compile(r"\b(?:起[點点]|入口)(?= ?[=:])"), "start"),
    (re.compile(r"\b(?:[終终][點点]|出口)(?= ?[=:])"), "goal"),
    (re.compile(rf"\b(\w{{1,30}}), ?(\w{{1,30}}) ?= ?{_PAIR}, ?{_PAIR}"), r"\1 = \3\n\2 = \4"),
    # bfs(maze, start=(1, 1)), mouse.setStart(1, 1) and Point end(1, 5)
    (re.compile(rf"(?:(?<=[(, ])|\bset_?)({_ANY_NAME})=?{_PAIR}", re.I), r"\n\1 = \2\n"),
    (re.compile(rf"\w\((?:maze|grid), ?{_PAIR}, ?{_PAIR} ?\)", re.I), r"\nstart = \1\ngoal = \2\n"),
]
_KEYWORD = r"int|const|let|var|final|static|private|public|auto|Point|int\[\]|[\w:]+<int, ?int>|>>>"
_DECLARATION = re.compile(rf"^(?:(?:{_KEYWORD}|[A-Z]\w+(?= \w+ ?= ?new )) )+")
_NEXT_NAME = re.compile(rf"(?<=[\d\])]) ?, ?(?={_NAME} ?[=:])")
_TAKES_A_MARKER = re.compile(rf"\bdef (\w{{1,60}})\(((?=[^()\n]*(?:{_ANY_NAME}))[^()\n]{{1,200}})\)")
_ARGUMENT = rf"(?:{_PAIR}|[\w.]{{1,60}})"


def _as_assignment(pair: re.Match[str]) -> str:
    """A JSON pair, which may span lines, as one plain statement."""
    name, axis, first, other_axis, second = pair.groups()
    if axis and other_axis:
        return f"\n{name}{axis}, {name}{other_axis} = {first}, {second}\n"
    return f"\n{name} = {first}, {second}\n"


def _passed_to_functions(code: str) -> Iterator[str]:
    """A statement for each argument of a call that goes to a parameter such as `start`."""
    for function, listed in _TAKES_A_MARKER.findall(code)[:_MOST_FUNCTIONS]:
        parameters = [each for each in re.findall(r"(?:^|,) *(\w+)", listed) if each != "self"]
        for call in re.finditer(rf"\b{function}\(((?:{_ARGUMENT}, ?){{0,9}}{_ARGUMENT})\)", code):
            for parameter, argument in zip(parameters, re.finditer(_ARGUMENT, call[1]), strict=False):
                if re.match(_ANY_NAME, parameter):
                    yield f"{parameter} = {argument[0]}"


def _plain_lines(code: str) -> list[str]:
    """The lines that may assign something, with each way to give a pair rewritten as a plain statement."""
    code = _KEYED.sub(_as_assignment, code)
    lines = [re.split(r"#|//", line, maxsplit=1)[0] for line in code.split("\n")]
    passed = list(_passed_to_functions("\n".join(lines)))
    code = "\n".join(line for line in lines if not re.search(r"\b(?:for|def)\b", line))
    for pattern, plain in _REWRITES:
        code = pattern.sub(plain, code)
    return [line for line in code.split("\n") if "=" in line or ":" in line] + passed


def _assigned_in(statement: str) -> Iterator[tuple[str, int]]:
    statement = _DECLARATION.sub("", statement.strip(" {,`"))
    for part in _NEXT_NAME.split(statement):
        assignment = _ASSIGNMENT.fullmatch(part.strip())
        if not assignment:
            return
        names = re.sub(r"self\.|[\"'_ ]", "", assignment[1].lower()).split(",")
        values = [int(value) for value in assignment[2].split(",")]
        if len(names) == 1 and len(values) == 2:
            names.append(second_of(names[0]))
        if len(names) == len(values):
            yield from zip(names, values, strict=True)


def second_of(name: str) -> str:
    """The key for the second number of a pair that has only one name."""
    return name + "+"


def numbers_by_name(code: str) -> dict[str, list[int]]:
    """The numbers given to each name, the least indented first. Names are in lower case, without `_`."""
    found: dict[str, list[int]] = {}
    for line in sorted(_plain_lines(code), key=lambda line: len(line) - len(line.lstrip())):
        line = " ".join(line.split())
        if len(line) > _LONGEST_LINE:
            continue
        for statement in re.split(r";|\) ?\{", line):
            for name, value in _assigned_in(statement):
                found.setdefault(name, []).append(value)
    return found
