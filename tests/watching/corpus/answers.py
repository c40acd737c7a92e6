"""The forms in which programs print an answer.

Each form is a function of the printed lines, the maze and the rule, and says whether the answer is right.
"""

import re

from .rules import is_one_line, is_route, least

LETTERS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}


def pairs(text):
    return [(int(a), int(b)) for a, b in re.findall(r"(-?\d+)[, ]+(-?\d+)", text)]


def route(*, many_lines=False, backwards=False, without_start=False, first=0, xy=False):
    def is_right(lines, maze, rule):
        cells = [(a - first, b - first) for a, b in pairs("\n".join(lines) if many_lines else lines[-1])]
        if xy:
            cells = [(y, x) for x, y in cells]
        if backwards:
            cells.reverse()
        if without_start:
            cells.insert(0, maze.start)
        return is_route(maze, rule, cells)

    return is_right


def distance(*, in_cells=False, paying=False):
    def is_right(lines, maze, rule):
        given = int(re.findall(r"-?\d+", lines[-1])[-1])
        return given - in_cells == least(maze, rule, paying)

    return is_right


def letters(lines, maze, rule):
    """Every word of the last line that is made of the letters UDLR must be a route."""
    words = re.findall(r"\b[UDLR]+\b", lines[-1])
    for word in words:
        cells = [maze.start]
        for letter in word:
            down, right = LETTERS[letter]
            cells.append((cells[-1][0] + down, cells[-1][1] + right))
        if not is_route(maze, rule, cells):
            return False
    return bool(words)


def picture(mark, *, spaced=False):
    def is_right(lines, maze, rule):
        rows = [line[::2] if spaced else line for line in lines[-len(maze.grid) :]]
        marked = {(r, c) for r, row in enumerate(rows) for c, symbol in enumerate(row) if symbol == mark}
        return is_one_line(maze, rule, marked)

    return is_right


def yes(lines, maze, rule):
    """The program says only that there is a way."""
    return least(maze, rule) is not None


def every(*forms):
    """The last lines hold one answer each."""

    def is_right(lines, maze, rule):
        last = lines[-len(forms) :]
        return all(form([line], maze, rule) for form, line in zip(forms, last, strict=True))

    return is_right
