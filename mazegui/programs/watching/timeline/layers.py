"""Chooses which of a program's variables are shown, and how."""

from typing import Any

from mazegui.core.findings import Style, Variable
from mazegui.core.trace.events import Layer
from mazegui.programs.python import values
from mazegui.programs.watching.analysis import Analysis
from mazegui.programs.watching.analysis.log import between
from mazegui.programs.watching.observers.python.facts import GAIN
from mazegui.programs.watching.timeline import converters
from mazegui.programs.watching.timeline.buffer import EventBuffer

_MOST_LAYERS = 8
_SAMPLE = 200  # This many values decide a layer's style.


def _style(stored: list[Any]) -> Style:
    if any(values.pairs(value) for value in stored):
        return Style.LINKS
    known = {values.scalar(value) for value in stored} - {None}
    return Style.CELLS if known <= {True, False} else Style.VALUES


class Layers:
    def __init__(self, analysis: Analysis, buffer: EventBuffer) -> None:
        self._analysis, self._buffer = analysis, buffer
        self.converters: dict[object, converters.Converter] = {}  # by the subject of the facts
        self._sizes: dict[converters.Converter, int] = {}  # about how many cells each one's layer covers
        self._add_tables()
        self._add_holders()
        shown = list(self._sizes)[:_MOST_LAYERS]
        for number, converter in enumerate(sorted(shown, key=self._sizes.__getitem__, reverse=True)):
            converter.layer = Layer.FIRST_VARIABLE + number
        layers = (Variable(each.layer, each.name, each.style) for each in shown if each.layer)
        self.variables = tuple(sorted(layers))

    def _add_tables(self) -> None:
        analysis, buffer, log = self._analysis, self._buffer, self._analysis.log
        walls = {row * buffer.cols + col for row in range(buffer.rows) for col in range(buffer.cols)}
        walls -= {buffer.place(cell) for cell in analysis.floor}
        for name in dict.fromkeys(each.name for each in log.facts.tables.values() if each in analysis.tables):
            tables = [each for each in analysis.tables if each.name == name]
            writes = [time for each in tables for time in between(log.writes(each), analysis.span)]
            is_maze = not analysis.copies.isdisjoint(tables)
            stored = [log.values[time] for time in writes[:_SAMPLE]]
            style = Style.VALUES if is_maze else _style(stored)
            # A mark that is made just before the search must show, so the maze is taken as it was built.
            began = analysis.span.start if is_maze else min(writes, default=0)
            converter = converters.TableConverter(
                buffer, name, style, walls if is_maze else set(), analysis.findings.swapped, began
            )
            self.converters |= dict.fromkeys(tables, converter)
            if len(writes) > 1:
                self._sizes[converter] = 2 * len(walls) + 2 * len(analysis.floor)

    def _add_holders(self) -> None:
        analysis, buffer, log = self._analysis, self._buffer, self._analysis.log
        if analysis.walker:
            robot = self.converters[analysis.walker.variable] = converters.RobotConverter(
                buffer, analysis.walker, analysis.compass
            )
            if analysis.compass:
                self.converters[analysis.compass.variable] = robot
        # The positions mostly follow each other, so one is shown: the busiest that keeps to the floor.
        positions = [each for each in analysis.holders if each.is_position and each.entered <= analysis.floor]
        if positions and not analysis.walker:
            holder = max(positions, key=lambda each: len(each.times))
            converter: converters.Converter = converters.PointerConverter(buffer, holder)
            self.converters[holder.variable], self._sizes[converter] = converter, 0
        for holder in sorted(analysis.holders, key=lambda each: not (each.loses or each.is_chain)):
            if holder.is_chain:
                converter = converters.ChainConverter(buffer, holder)
            elif not holder.is_position:
                stored = [log.values[time] for time in holder.times[:_SAMPLE] if log.kinds[time] == GAIN]
                converter = converters.CollectionConverter(buffer, holder, _style(stored))
            else:
                continue
            # A frontier takes in every cell in turn, but holds few at a time.
            sample = holder.times[:_SAMPLE]
            gains = sum(log.kinds[time] == GAIN for time in sample) / len(sample)
            self.converters[holder.variable] = converter
            self._sizes[converter] = 1 + int(len(holder.entered) * gains * gains)
