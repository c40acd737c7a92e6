"""How a run ends."""

from enum import Enum
from typing import NamedTuple

from mazegui.i18n import Message


class Outcome(str, Enum):
    REACHED = "reached"
    FINISHED = "finished"  # It ran to its end, and was watched or had no goal to be judged by.
    STUCK = "stuck"
    LOOPING = "looping"
    NO_ROUTE = "no-route"
    STOPPED = "stopped"
    LIMIT = "limit"
    ERROR = "error"

    def __str__(self) -> str:
        return str(self.value)


class Ending(NamedTuple):
    outcome: Outcome
    message: Message
    line: int | None = None  # of the program, if it is to blame
    score: float | None = None  # of a micromouse bot
    started: bool = True  # false if the program could not be read, built or launched
    repeats_from: int | None = None  # if the steps after this one are proven to repeat for ever
    out_of_time: bool = False  # the time limit of the whole run ended it
    by_repetition: bool = False  # a bot was ended for repeating itself, which `run_on` would have allowed
    waits_for_reset: bool = False  # a bot only polls its reset button: `with_reset(run.steps)` lets it go on


REACHED = Ending(Outcome.REACHED, Message("Reached the goal!"))


class Halt(BaseException):
    """Ends a navigator from inside a robot call. `except Exception` cannot swallow it."""

    def __init__(self, ending: Ending) -> None:
        super().__init__(ending)
        self.ending = ending
