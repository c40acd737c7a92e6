"""Dijkstra: try first the cell that is cheapest to reach.

It takes a cheapest route. A cell costs the same from
every side, so the first way that it finds into a cell
is already the cheapest.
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
            if near not in costs:
                costs[near] = cost
                came_from[near] = cell
                frontier.put(near, cost)
