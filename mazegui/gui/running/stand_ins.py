"""Takes a run further than its program went, by making it again with a stand-in for that program.

A process cannot be rewound. So the stand-in takes the same steps so far, and then does something else.
The program stays chosen as it was, for the next run or maze.
"""

from mazegui import navigators
from mazegui.core.outcome import Outcome
from mazegui.core.program import BringsMaze, Program
from mazegui.gui.running.controller import Controller


def can_backtrack(controller: Controller) -> bool:
    run = controller.run
    if run is None or isinstance(run.program, BringsMaze):
        return False
    return controller.at_end and run.outcome is Outcome.STUCK


def go_on_backtracking(controller: Controller) -> None:
    """From the step at which the navigator is stuck, let `backtrack` take over."""
    if not can_backtrack(controller):
        return
    step = controller.step
    relay = navigators.Relay(controller.program, navigators.find("backtrack"))
    if controller.begin_again(relay, repeats=controller.run):
        controller.lines.are_lost = True
        controller.play_from(step)


def go_on_with(controller: Controller, stand_in: Program, play: bool = True) -> None:
    """The cursor keeps its step. A bot goes on in this way when its reset button is pressed."""
    step = controller.step
    if not controller.begin_again(stand_in):
        return
    if play:
        controller.play_from(step)
    else:
        controller.seek(step)


def show_end_of(controller: Controller, stand_in: Program) -> None:
    """Run something that makes the same steps as the program, but sooner, and go to its end."""
    if controller.begin_again(stand_in):
        controller.lines.are_lost = True
        controller.to_end()
