"""Seeded mazes, and the ways in which a program writes one down."""

from typing import NamedTuple

SIDES = ((-1, 0), (0, 1), (1, 0), (0, -1))


class Symbols(NamedTuple):
    wall: object
    floor: object
    marks: str = ""  # These two stand in the table for the start and the goal.
    joined: bool = False  # Each row is one string.
    numbered: bool = False  # Each floor cell holds its own number, which is a cost or a height.


NUMBERS = (Symbols(1, 0), Symbols(0, 1))
CHARACTERS = (Symbols("#", "."), Symbols("#", " "), Symbols("X", "O"), Symbols("1", "0"))
STRINGS = tuple(symbols._replace(joined=True) for symbols in (*CHARACTERS, Symbols("█", " ")))
ANY = (*NUMBERS, *NUMBERS, Symbols(True, False), Symbols(False, True), Symbols(-1, 0), *CHARACTERS, *STRINGS)
MARKED = (Symbols("#", ".", "SE"), Symbols("#", " ", "AB"), Symbols("+", " ", "SG"))
MARKED_STRINGS = tuple(symbols._replace(joined=True) for symbols in MARKED)
NUMBERED = (Symbols(0, 1, numbered=True), Symbols(-1, 1, numbered=True))


class Needs(NamedTuple):
    """What a style takes for granted about its maze."""

    largest: int = 12
    square: bool = False
    border: bool = False
    corners: bool = False  # The route runs from the first cell of the table to the last.
    tree: bool = False  # No corridor makes a loop.


class Maze(NamedTuple):
    grid: tuple  # In these rows, "#" is wall and "." is floor.
    start: tuple
    goal: tuple
    numbers: dict  # Each floor cell has one, for the styles that use costs or heights.
    things: tuple  # These two floor cells are for the styles that use a key and a door, or traps.

    def has(self, cell):
        return 0 <= cell[0] < len(self.grid) and 0 <= cell[1] < len(self.grid[0])

    def is_floor(self, cell):
        return self.has(cell) and self.grid[cell[0]][cell[1]] == "."


def beside(cell):
    return [(cell[0] + down, cell[1] + right) for down, right in SIDES]


def winding_floor(random, inside):
    """Dig corridors that never meet."""
    trail = [min(inside)]
    floor = set(trail)
    while trail:
        fresh = [cell for cell in beside(trail[-1]) if cell in inside and cell not in floor]
        choices = [cell for cell in fresh if len(floor.intersection(beside(cell))) == 1]
        if choices:
            trail.append(random.choice(choices))
            floor.add(trail[-1])
        else:
            trail.pop()
    return floor


def open_floor(random, inside):
    share_of_walls = random.uniform(0.15, 0.35)
    return {cell for cell in sorted(inside) if random.random() > share_of_walls}


def draw(random, needs):
    """Make a maze, which may or may not be solvable."""
    while True:
        margin = int(needs.border or (not needs.corners and needs.largest > 6 and random.random() < 0.3))
        height = random.randint(4 + margin, needs.largest)
        width = height if needs.square else random.randint(4 + margin, needs.largest)
        inside = {(r, c) for r in range(margin, height - margin) for c in range(margin, width - margin)}
        dig = winding_floor if needs.tree or random.random() < 0.5 else open_floor
        floor = dig(random, inside)
        floor -= set(random.sample(sorted(floor), min(len(floor), random.choice((0, 0, 1, 2)))))
        if not 6 <= len(floor) <= len(inside) - 2:
            continue
        if needs.corners or random.random() < 0.3:
            start, goal = min(inside), max(inside)
        else:
            start, goal = random.sample(sorted(floor), 2)
        if start not in floor or goal not in floor or goal in beside(start):
            continue
        grid = tuple("".join("." if (r, c) in floor else "#" for c in range(width)) for r in range(height))
        numbers = {cell: random.choice((1, 1, 2, 3, 5)) for cell in sorted(floor)}
        things = tuple(random.sample(sorted(floor - {start, goal}), 2))
        return Maze(grid, start, goal, numbers, things)


def table_text(maze, symbols):
    rows = [[symbols.wall if mark == "#" else symbols.floor for mark in row] for row in maze.grid]
    if symbols.numbered:
        for (row, column), number in maze.numbers.items():
            rows[row][column] = number
    for (row, column), mark in zip((maze.start, maze.goal), symbols.marks, strict=False):
        rows[row][column] = mark
    if symbols.joined:
        rows = ["".join(row) for row in rows]
    return "[\n" + "".join(f"    {row!r},\n" for row in rows) + "]"


def blanks(maze, symbols):
    """Give the text for each `$name` that a template may use."""
    values = {
        "wall": symbols.wall,
        "floor": symbols.floor,
        "start": maze.start,
        "goal": maze.goal,
        "start_row": maze.start[0],
        "start_col": maze.start[1],
        "goal_row": maze.goal[0],
        "goal_col": maze.goal[1],
        "start_mark": symbols.marks[:1],
        "goal_mark": symbols.marks[1:],
        "height": len(maze.grid),
        "width": len(maze.grid[0]),
        "first_thing": maze.things[0],
        "second_thing": maze.things[1],
    }
    return {name: repr(value) for name, value in values.items()} | {"maze": table_text(maze, symbols)}
