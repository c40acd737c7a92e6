"""A flood-fill mouse. Copy it to start a bot of your own.

It treats every wall that it has not seen as absent, numbers each cell with its distance from the
middle, and walks downhill. When it sees a new wall, it numbers the cells again.

Cells are (x, y) from the bottom left, where the mouse starts, facing north.
"""

import sys
from collections import deque

SIDES = "nesw"  # a heading is a position in this string
OFFSETS = [(0, 1), (1, 0), (0, -1), (-1, 0)]
SENSORS = {"wallLeft": -1, "wallFront": 0, "wallRight": 1}
TURNS = [[], ["turnRight"], ["turnRight", "turnRight"], ["turnLeft"]]


def tell(*words):
    print(*words, flush=True)  # without the flush, the line would never leave this program


def ask(*words):
    tell(*words)
    return input()


def log(text):
    print(text, file=sys.stderr, flush=True)


def beside(cell, heading):
    return cell[0] + OFFSETS[heading][0], cell[1] + OFFSETS[heading][1]


def flood(cells, goals, walls):
    """The distance to a goal from each cell that seems to have a route."""
    distances = dict.fromkeys(goals, 0)
    waiting = deque(goals)
    while waiting:
        cell = waiting.popleft()
        for heading in range(4):
            other = beside(cell, heading)
            if other in cells and other not in distances and (cell, heading) not in walls:
                distances[other] = distances[cell] + 1
                waiting.append(other)
    return distances


def look(cell, heading, walls):
    for sensor, turn in SENSORS.items():
        side = (heading + turn) % 4
        if ask(sensor) == "true":
            walls.update([(cell, side), (beside(cell, side), (side + 2) % 4)])
            tell("setWall", *cell, SIDES[side])


def main():
    width, height = int(ask("mazeWidth")), int(ask("mazeHeight"))
    cells = {(x, y) for x in range(width) for y in range(height)}
    goals = {(x, y) for x in ((width - 1) // 2, width // 2) for y in ((height - 1) // 2, height // 2)}
    log(f"Heading for the middle of a {width} x {height} maze")
    cell, heading, walls, shown = (0, 0), 0, set(), {}
    while cell not in goals:
        if ask("wasReset") == "true":
            log("Starting again, with the walls seen so far")
            ask("ackReset")
            cell, heading = (0, 0), 0
        tell("setColor", *cell, "c")
        look(cell, heading, walls)
        distances = flood(cells, goals, walls)
        if cell not in distances:
            log("The walls leave no way to the middle")
            return
        if distances[cell] > shown.get(cell, len(cells)):
            log(f"A wall is in the way: the middle is now {distances[cell]} cells off")
        for other, distance in distances.items():
            if shown.get(other) != distance:
                tell("setText", *other, distance)
        shown = distances
        for turn in (0, 1, 3, 2):  # straight on is cheapest
            side = (heading + turn) % 4
            if (cell, side) not in walls and distances.get(beside(cell, side)) == distances[cell] - 1:
                break
        for command in TURNS[turn]:
            ask(command)
        heading = side
        if ask("moveForward") == "ack":
            cell = beside(cell, heading)
    tell("setColor", *cell, "g")
    log(f"In the middle, with a score of {ask('getStat', 'score')}")


if __name__ == "__main__":
    main()
