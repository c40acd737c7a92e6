"""What the tests run in child processes. A child must be able to import it."""

import os
import threading

from mazegui.programs.runner import Function


class Isolated(Function):
    isolated = True


def paint_for_ever(robot):
    turns = 0
    while True:
        print("This must not reach the pipe.")
        robot.label(f"n{turns % 50}")
        robot.turn_left()
        turns += 1


def crash(robot):
    robot.move_forward()
    os._exit(7)


def hang(robot):
    robot.label(os.getpid())
    robot.turn_left()
    threading.Event().wait()


def count_to(last):
    yield from range(last)
    return "done"


def report_then_hang():
    yield os.getpid()
    threading.Event().wait()
