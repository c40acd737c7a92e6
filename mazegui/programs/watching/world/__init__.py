"""Works out what the facts show: a program's searches, and the maze, moves, costs and markers of each."""
