"""Backtrack: left first, but retreat from dead ends.

This is depth-first search on foot. It tries every
cell that can be reached, so it finds any such goal.
"""

from mazegui.core.robot import Robot


def navigate(robot: Robot) -> None:
    robot.avoid_visited()  # visited cells are no path
    looked_behind = False
    while robot.not_done():
        if robot.is_path_left():
            robot.turn_left()
            robot.move_forward()
        elif robot.is_path_forward():
            robot.move_forward()
        elif robot.is_path_right():
            robot.turn_right()
            robot.move_forward()
        elif robot.can_go_back():
            robot.go_back()
        elif not looked_behind:  # at the start
            robot.turn_right()  # behind is now right
            looked_behind = True
        else:
            return  # everything is tried
