"""The commands of a run. Each window adds the groups that it offers."""

from functools import partial

from mazegui.gui.common.actions import Actions
from mazegui.gui.running.controller import Controller
from mazegui.gui.running.stand_ins import can_backtrack, go_on_backtracking
from mazegui.i18n import Message

GO_ON = Message("Go on, backtracking")


def add_playback_actions(actions: Actions, controller: Controller) -> None:
    add = actions.add
    add("action_play", Message("Play"), controller.toggle, "Space", "F5", icon="play")
    add("action_step", Message("Step forward"), controller.step_forward, ".", "F8", icon="step")
    add("action_step_back", Message("Step back"), controller.step_back, ",", "F7", icon="step-back")
    add("action_to_end", Message("To end"), controller.to_end, "End", "F9", icon="to-end")
    add("action_reset", Message("Reset"), controller.reset, "Home", "F6", icon="reset")
    add("action_stop", Message("Stop"), controller.stop, "Shift+F5")
    add("action_faster", Message("Faster"), lambda: controller.set_speed(controller.speed + 1), "]")
    add("action_slower", Message("Slower"), lambda: controller.set_speed(controller.speed - 1), "[")


def add_line_actions(actions: Actions, controller: Controller) -> None:
    back = actions.add(
        "action_line_back", Message("Previous line"), controller.line_back, "Shift+F7", "<", icon="line-back"
    )
    forward = actions.add(
        "action_line", Message("Next line"), controller.line_forward, "Shift+F8", ">", icon="line-forward"
    )

    def enable() -> None:
        back.setEnabled(controller.shows_lines)
        forward.setEnabled(controller.shows_lines)

    controller.moved.connect(enable)
    enable()


def add_go_on_action(actions: Actions, controller: Controller) -> None:
    go_on = actions.add("action_go_on", GO_ON, partial(go_on_backtracking, controller), "B")

    def enable() -> None:
        go_on.setEnabled(can_backtrack(controller))

    controller.moved.connect(enable)
    enable()
