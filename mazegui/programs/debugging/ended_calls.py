"""Finds how the calls that made a search stood, just before they ended.

A function's variables go when it returns. So the moments are read from the search's last round onwards,
and each call that is under way then is followed until it has left the stack.
"""

import re

from mazegui.core.outcome import Outcome
from mazegui.core.run import Run
from mazegui.core.trace.moments import Moment, StackCall

_DEFINITION = re.compile(r"\bdef\s")


def may_have_ended_calls(run: Run, end: Moment) -> bool:
    """Looking for them may take a second run of the program, which is spared where it would find none."""
    sources = [run.author_of(0).source, *run.modules.values()]
    if not any(map(_DEFINITION.search, sources)):
        return False
    if not end.calls:
        return True
    # The program ended in the middle of a line. In a function, that is most often within its search.
    has_a_search = run.findings is not None and run.findings.last_round is not None
    has_finished = run.ending is not None and run.outcome is Outcome.FINISHED
    return has_a_search and (has_finished or not end.calls[0].function)


class EndedCalls:
    """Give `follow` each later moment, in order."""

    def __init__(self, first: Moment, last_round_end: int) -> None:
        """A call that ends by the clock `last_round_end` was only a helper of the search."""
        self.found: list[StackCall] = []  # The innermost comes first.
        self._last_round_end = last_round_end
        calls = first.calls_by_depth()
        self._under_way = {depth: call for depth, call in calls.items() if call.variables}

    @property
    def is_complete(self) -> bool:
        return not self._under_way

    def follow(self, moment: Moment) -> None:
        calls = moment.calls_by_depth()
        for depth, followed in list(self._under_way.items()):
            call = calls.get(depth)
            has_ended = moment.depth < depth or (call is not None and call.function != followed.function)
            if has_ended:
                del self._under_way[depth]
                self._keep(followed, moment)
            elif call and call.variables:
                self._under_way[depth] = call

    def _keep(self, call: StackCall, ended_by: Moment) -> None:
        is_past_the_search = ended_by.when.clock >= self._last_round_end
        if is_past_the_search and call.variables and call.variables.parts:
            self.found.append(call)
