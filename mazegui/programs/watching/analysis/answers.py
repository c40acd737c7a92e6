"""Finds the route that a program gives as its answer: in a list, in its output, or as marks in a table."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from mazegui.core.answers.route_checks import Fault, distance, first_fault
from mazegui.core.geometry import OFFSETS, Cell
from mazegui.programs.python import values
from mazegui.programs.watching.analysis.holders import CellHolder, cell_in, keys_in
from mazegui.programs.watching.analysis.log import Log
from mazegui.programs.watching.observers.python.facts import CALL, WRITE, Table

OUTPUT = "print()"
# How plainly the program offers a route as its answer: it only walked the cells, marked or listed them one by
# one, kept them in a list, began that list after its search, or returned or printed it whole.
_TRAIL, _MARKED, _HELD, _BUILT, _GIVEN = range(5)
# Two numbers are a pair unless they belong to a longer list of numbers.
_PAIR = re.compile(
    r"(?<![\d.-])(?<!\d,)(?<!\d, )(-?\d+)\)?(?:\s*,\s*|\]\[)"
    r"(?:[a-z]+\s*=\s*|np\.int\d+\()?(-?\d+)(?!\d|\.\d|,\s*-?\d)"
)
_BARE_PAIR = re.compile(r"\W*(\d+)\s+(\d+)\W*")
_WAYS = {
    word: heading
    for heading, words in enumerate(
        (
            "u up n north ↑ ^ 上 北",
            "r right e east → > 右 東 东",
            "d down s south ↓ v 下 南",
            "l left w west ← < 左 西",
        )
    )
    for word in words.split()
}
_WORD = re.compile(r"[A-Za-z]+|[^\sA-Za-z]")
_MOST_LINES = 20_000
_MOST_ROUTES = 50  # in one list of routes


class Offered(NamedTuple):
    name: str
    cells: list[Cell]
    plainness: int


class Answer(NamedTuple):
    name: str
    route: list[Cell]
    has_start: bool  # The program's own answer began with the start.
    rank: tuple[int, ...]


class Ground(NamedTuple):
    """What a route is judged on."""

    size: tuple[int, int]
    floor: set[Cell]
    start: Cell

    def fault(self, route: Sequence[Cell], goals: Sequence[Cell] = ()) -> Fault | None:
        return first_fault(route, self.size, lambda _here, cell: cell in self.floor, goals)


def offered(
    log: Log, span: range, swapped: bool, ground: Ground, walker: CellHolder | None, searched: int
) -> Iterator[Offered]:
    """Every list of cells that might be the answer. Of a pair's two orders, the likelier leads.

    A list that is begun once the maze has been `searched` was probably built as the answer.
    """
    lines = [line for time, line in log.facts.prints if span.start <= time <= span.stop][-_MOST_LINES:]
    printed = list(_printed(lines))
    for cells, plainness in printed:
        for order in (swapped, not swapped):
            yield Offered(OUTPUT, [cell[::-1] if order else cell for cell in cells], plainness)
    for offer in log.facts.offers.values():
        if span.start <= offer.time <= span.stop:
            for items in _lists_in(offer.value):
                for key in keys_in(items[-1]) or [None]:
                    for order in (swapped, not swapped):
                        found = [cell for each in items if (cell := cell_in(each, key, order))]
                        yield Offered(
                            offer.name,
                            found,
                            _GIVEN if offer.returned else _BUILT if offer.time > searched else _HELD,
                        )
    for headings in _spelt(lines):
        cells = [ground.start]
        for down, right in (OFFSETS[heading] for heading in headings):
            cells.append((cells[-1][0] + down, cells[-1][1] + right))
        yield Offered(OUTPUT, cells, _MARKED)
    yield from _marked(log, span, ground)
    if walker:
        cells = [cell for time in walker.times if (cell := walker.cell(log.firsts[time]))]
        yield Offered(walker.variable.name, cells, _TRAIL)


def call_stacks(log: Log, holders: list[CellHolder], goals: list[Cell]) -> Iterator[Offered]:
    """A recursion may take back all its marks. Its calls on first reaching the goal still spell a route."""
    for holder in (each for each in holders if each.is_chain):
        stack: list[Cell | None] = []
        for time in holder.times:
            if log.kinds[time] != CALL:
                del stack[-1:]
                continue
            stack.append(holder.cell(log.firsts[time]))
            if stack[-1] in goals[:1]:
                yield Offered(holder.variable.name, [cell for cell in stack if cell], _TRAIL)
                break


def _lists_in(value: Any, depth: int = 2) -> Iterator[list[Any]]:
    """A route may come beside its cost, or as one of several."""
    items = value.tolist() if values.is_array(value, 2) else list(values.members(value) or ())
    nested = [each for each in items[:_MOST_ROUTES] if type(each) in (list, deque, tuple) and len(each) > 1]
    routes = [each for each in nested if all(values.scalar(end) is None for end in (each[0], each[-1]))]
    if routes and depth:
        for route in routes:
            yield from _lists_in(route, depth - 1)
    if len(items) > 1 and values.pairs(items[0]) and values.pairs(items[-1]):
        yield [values.pairs(each) for each in items]


def _printed(lines: list[str]) -> Iterator[tuple[list[Cell], int]]:
    """The cells on one line, or on lines that follow each other with one cell each."""
    found = [_PAIR.findall(line) or _BARE_PAIR.findall(line)[:1] for line in lines]
    for single, group in groupby(found, key=lambda pairs: len(pairs) == 1):
        for pairs in [[pair for (pair,) in group]] if single else group:
            if len(pairs) > 1 and all(len(number) < 6 for pair in pairs for number in pair):
                yield [(int(a), int(b)) for a, b in pairs], _MARKED if single else _GIVEN


def _spelt(lines: list[str]) -> Iterator[list[int]]:
    """Moves such as `DDRR`, `['down', 'right']` or arrows, on one line or on one line each."""
    each_line: list[list[int]] = []
    for line in lines:
        words = [word.lower() for word in _WORD.findall(line.replace("->", " ").replace("=>", " "))]
        for word in words:
            if len(word) > 1 and (set(word) <= set("udlr") or set(word) <= set("nesw")):
                yield [_WAYS[letter] for letter in word]
        each_line.append([_WAYS[word] for word in words if word in _WAYS])
    yield from (headings for headings in each_line if len(headings) > 1)
    yield [headings[0] for headings in each_line if len(headings) == 1]


def _marked(log: Log, span: range, ground: Ground) -> Iterator[Offered]:
    """The cells that were left with the same mark, and all that were left changed."""
    marks: dict[Table, dict[Cell, Any]] = {}
    for site, times in log.by_site.items():
        if log.kinds[times[0]] == WRITE and not (site.sweeps and len(times) >= log.subjects[times[0]].cells):
            for time in times:
                if time in span and log.kinds[time] == WRITE:
                    own = marks.setdefault(log.subjects[time], {})
                    own[log.cell(time)] = max(time, own.get(log.cell(time), 0))
    for table, own in marks.items():
        rows, groups = table.copies[0][1], dict[object, list[Cell]]()
        for (row, col), time in sorted(own.items(), key=lambda item: item[1]):
            mark = values.scalar(log.values[time])
            if 0 <= row < len(rows) and 0 <= col < len(rows[row]) and mark != values.scalar(rows[row][col]):
                groups.setdefault(mark, []).append((row, col))
                groups.setdefault(table, []).append((row, col))
        for cells in (cells for cells in groups.values() if len(cells) > 1):
            yield Offered(table.name, _in_order(cells, ground.start), _MARKED)


def _in_order(cells: list[Cell], start: Cell) -> list[Cell]:
    """Marks that were not made one after another still spell a route if they form a single line."""
    if all(distance(*move) == 1 for move in pairwise(cells)):
        return cells
    line, left = [start], set(cells) - {start}
    while left:
        ahead = [
            cell for down, right in OFFSETS if (cell := (line[-1][0] + down, line[-1][1] + right)) in left
        ]
        if len(ahead) != 1:
            return cells
        line += ahead
        left.remove(ahead[0])
    return line


def _looks_like_route(cells: list[Cell]) -> bool:
    """The order in which a search met its cells jumps about far more than a route with a slip in it."""
    strides = [(abs(a[0] - b[0]), abs(a[1] - b[1])) for a, b in pairwise(cells)]
    touching = sum(max(stride) == 1 for stride in strides)
    straight = all(min(stride) == 0 and max(stride) <= 2 for stride in strides)
    return len(strides) >= 2 and (straight or touching >= max(0.7 * len(strides), 3))


def judged(offers: Iterator[Offered], ground: Ground, goals: list[Cell], sure: bool) -> list[Answer]:
    """The offers that can be taken as answers, the best first. If `sure`, one of `goals` is the goal."""
    answers = []
    for name, cells, plainness in offers:
        if len(cells) < 2:
            continue
        if distance(cells[-1], ground.start) < distance(cells[0], ground.start):
            cells = cells[::-1]
        if distance(cells[0], ground.start) > 1:
            continue
        route = [cell for cell, _repeats in groupby([ground.start, *cells])]
        gap = min((distance(route[-1], goal) for goal in goals), default=2)
        arrives = gap == 0 or (gap == 1 and len(route) > 2)
        if legal := ground.fault(route) is None:
            believable = arrives or (len(route) > 2 and plainness >= (_GIVEN if sure else _MARKED))
        else:
            believable = plainness >= _BUILT and (arrives or not sure) and _looks_like_route(route)
        # A wrong answer that is given counts for more than a right one that stays inside the program.
        standing = (arrives, legal and plainness in (_GIVEN, _MARKED), plainness, legal)
        if believable:
            rank = (*standing, gap == 0, 0 if arrives else len(route))
            answers.append(Answer(name, route, cells[0] == ground.start, rank))
    return sorted(answers, key=lambda answer: answer.rank, reverse=True)
