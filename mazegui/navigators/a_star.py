"""A*: try first the cell that promises most.

That is the least of: the cost so far, plus a guess of
the cost left. The guess counts the rows and columns to
the goal. That is never too high, so A* takes a cheapest
route. Where the route leads away from the goal, it
searches as much as Dijkstra.
"""

from mazegui.core.map import Map
from mazegui.core.robot import Robot


def navigate(robot: Robot, maze: Map) -> None:
    came_from = maze.link_table()  # cell: cell before
    costs = maze.number_table()  # cell: cost so far
    costs[robot.position] = 0
    frontier = maze.priority_queue()
    frontier.put(robot.position)
    while frontier:
        cell = frontier.pop()
        maze.expand(cell)
        if cell in maze.goals:
            maze.walk_to(cell, came_from)
            return
        for near in maze.neighbours(cell):
            cost = costs[cell] + maze.cost(near)
            if near not in costs or cost < costs[near]:
                costs[near] = cost
                came_from[near] = cell
                frontier.put(near, cost, maze.guess(near))
