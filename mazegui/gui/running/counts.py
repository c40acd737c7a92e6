"""The counts of a run, for an audience."""

from PySide6.QtWidgets import QLabel, QSizePolicy

from mazegui.core.program import BringsMaze
from mazegui.core.run import Run
from mazegui.core.wording.describe import totals_in_words


class Counts(QLabel):
    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_run(self, run: Run | None, step: int) -> None:
        text = ""
        if run and (run.position or not isinstance(run.program, BringsMaze)):
            totals = run.trace.totals(step)
            cost = run.cost_until(step) if run.maze.has_terrain else None
            with_turns = totals.turns > 0 and not totals.expanded  # A search is judged by what it expands.
            text = totals_in_words(totals, with_turns=with_turns, cost=cost)
        self.setText(text)
