"""The counts of a run, for an audience."""

from PySide6.QtWidgets import QLabel, QSizePolicy

from mazegui.core.program import BringsMaze
from mazegui.core.run import Run
from mazegui.core.wording.describe import totals_in_words


def counts_in_words(run: Run, step: int) -> str:
    """A watched program with no robot has none."""
    if isinstance(run.program, BringsMaze) and not run.position:
        return ""
    totals = run.trace.totals(step)
    cost = run.cost_until(step) if run.maze.has_terrain else None
    with_turns = totals.turns > 0 and not totals.expanded  # A search is judged by what it expands.
    return totals_in_words(totals, with_turns=with_turns, cost=cost)


class Counts(QLabel):
    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_run(self, run: Run | None, step: int) -> None:
        self.setText(counts_in_words(run, step) if run else "")
