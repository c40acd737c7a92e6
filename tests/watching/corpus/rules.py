"""The rules by which programs move, and the oracle's own search.

A rule takes a maze, a cell and what the walker carries. It yields each next cell with what is carried then.
"""

from .mazes import SIDES, beside

DIAGONALS = ((-1, -1), (-1, 1), (1, -1), (1, 1))
JUMPS = tuple((a, b) for a in (-2, -1, 1, 2) for b in (-2, -1, 1, 2) if abs(a) != abs(b))


def by_offsets(offsets):
    def rule(maze, cell, carried):
        for down, right in offsets:
            there = (cell[0] + down, cell[1] + right)
            if maze.is_floor(there):
                yield there, carried

    return rule


four_ways = by_offsets(SIDES)
eight_ways = by_offsets(SIDES + DIAGONALS)
right_and_down = by_offsets(((0, 1), (1, 0)))
knight = by_offsets(JUMPS)


def round_corners(maze, cell, carried):
    for there, _ in eight_ways(maze, cell, carried):
        if maze.is_floor((cell[0], there[1])) and maze.is_floor((there[0], cell[1])):
            yield there, carried


def key_and_door(maze, cell, has_key):
    key, door = maze.things
    for there, _ in four_ways(maze, cell, has_key):
        if there != door or has_key:
            yield there, has_key or there == key


def break_one_wall(maze, cell, has_broken):
    for there in beside(cell):
        if maze.is_floor(there):
            yield there, has_broken
        elif maze.has(there) and not has_broken:
            yield there, True


def roll(maze, cell, carried):
    for down, right in SIDES:
        there = cell
        while maze.is_floor((there[0] + down, there[1] + right)):
            there = (there[0] + down, there[1] + right)
        yield there, carried


def climb(maze, cell, carried):
    for there, _ in four_ways(maze, cell, carried):
        if maze.numbers[there] <= maze.numbers[cell] + 2:
            yield there, carried


def avoid_traps(maze, cell, carried):
    for there, _ in four_ways(maze, cell, carried):
        if there not in maze.things:
            yield there, carried


ORDINARY = (four_ways, eight_ways, round_corners, right_and_down)


def least(maze, rule, paying=False):
    """Give the fewest moves to the goal, or the least cost of the cells entered. None means no route."""
    best = {(maze.start, False): 0}
    changed = set(best)
    while changed:
        states = changed
        changed = set()
        for state in states:
            for following in rule(maze, *state):
                total = best[state] + (maze.numbers[following[0]] if paying else 1)
                if following not in best or total < best[following]:
                    best[following] = total
                    changed.add(following)
    return min((total for (cell, _), total in best.items() if cell == maze.goal), default=None)


def is_route(maze, rule, cells):
    if not cells or cells[0] != maze.start or cells[-1] != maze.goal:
        return False
    states = {(maze.start, False)}
    for cell in cells[1:]:
        states = {following for state in states for following in rule(maze, *state) if following[0] == cell}
    return bool(states)


def is_one_line(maze, rule, marked):
    """Say whether some route visits each marked cell once, and no other cell."""
    failed = set()

    def finishes(cell, left):
        if cell == maze.goal:
            return not left
        if (cell, left) in failed:
            return False
        failed.add((cell, left))
        return any(finishes(there, left - {there}) for there, _ in rule(maze, cell, False) if there in left)

    return finishes(maze.start, frozenset(marked | {maze.goal}) - {maze.start})
