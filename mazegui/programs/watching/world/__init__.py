"""Works out what the facts show: a program's searches, and the maze, moves, costs and markers of each.

Only what the program does with its data can be seen. A rule that is just a condition in the code, such as
keeping away from a monster, is missed, and the route is then compared with the shortest that the walls allow.
"""
