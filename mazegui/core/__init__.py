"""Mazes, the robot, and recorded runs. Nothing here knows of files, processes or windows."""
