"""Lists the layers of a run: those of its search, and one for each variable that was watched."""

from collections.abc import Container
from functools import lru_cache

from mazegui.core.findings import Style, Variable
from mazegui.core.run import Run
from mazegui.core.trace.events import Layer
from mazegui.gui.canvas.layers.layer import CanvasLayer
from mazegui.gui.canvas.layers.looks import SEARCH_LOOKS, LayerRole, looks_for
from mazegui.gui.canvas.layers.marks import (
    ExpandedCells,
    QueueOrder,
    RecordedMarks,
    SearchMarks,
    WaitingCells,
)
from mazegui.gui.canvas.switches import SearchPart
from mazegui.i18n import Message

# Only this many of a variable's first marks decide its role, so that it keeps its look while the rest arrive.
_FIRST_MARKS = 200
_ROLES = {
    Style.CELLS: LayerRole.CELLS,
    Style.VALUES: LayerRole.VALUES,
    Style.LINKS: LayerRole.LINKS,
    Style.CHAIN: LayerRole.CALL_CHAIN,
    Style.POINTER: LayerRole.POSITION,
}

_EXPLORED = CanvasLayer(Message("Explored"), SEARCH_LOOKS[LayerRole.EXPLORED], ExpandedCells())
_FRONTIER = CanvasLayer(Message("Frontier"), SEARCH_LOOKS[LayerRole.FRONTIER], WaitingCells())
_ORDER = CanvasLayer(
    Message("Order: 1 is next"), SEARCH_LOOKS[LayerRole.ORDER], QueueOrder(), SearchPart.ORDER
)
_CAME_FROM = CanvasLayer(
    Message("Came from"), SEARCH_LOOKS[LayerRole.CAME_FROM], SearchMarks(Layer.CAME_FROM), SearchPart.ARROWS
)
_COSTS = CanvasLayer(
    Message("Cost so far"), SEARCH_LOOKS[LayerRole.COSTS], SearchMarks(Layer.COST), SearchPart.NUMBERS
)
_GUESSES = _COSTS._replace(name=Message("Guess of the cost left"), marks=SearchMarks(Layer.GUESS))
_SUMS = _COSTS._replace(name=Message("Cost so far + guess"), guesses=SearchMarks(Layer.GUESS))


def layers_of(run: Run) -> list[CanvasLayer]:
    search = search_layers(run.marks) if run.expanded else []
    return search + variable_layers(run)


def search_layers(marked: Container[int]) -> list[CanvasLayer]:
    """The layers of a search, given which of `Layer` it has marked."""
    layers = [_EXPLORED, _FRONTIER]
    if Layer.FRONTIER in marked:
        layers.append(_ORDER)
    if Layer.CAME_FROM in marked:
        layers.append(_CAME_FROM)
    if Layer.COST in marked:
        layers.append(_SUMS if Layer.GUESS in marked else _COSTS)
    elif Layer.GUESS in marked:
        layers.append(_GUESSES)
    return layers


def variable_layers(run: Run) -> list[CanvasLayer]:
    """Of the sets that give up cells, the smallest is taken to be the program's queue."""
    if not run.findings:
        return []
    variables = run.findings.variables
    queues = [each for each in variables if each.style is Style.CELLS and _gives_up_cells(run, each)]
    queue = queues[-1] if queues else None
    return list(_variable_layers(variables, queue, walks=bool(run.findings.robot)))


def _gives_up_cells(run: Run, variable: Variable) -> bool:
    if variable.layer not in run.marks:
        return False
    _steps, _places, values = run.marks[variable.layer].made(0)
    return not values[:_FIRST_MARKS].all()


@lru_cache(maxsize=16)
def _variable_layers(
    variables: tuple[Variable, ...], queue: Variable | None, walks: bool
) -> tuple[CanvasLayer, ...]:
    roles = [LayerRole.PASSING_CELLS if each == queue else _ROLES[each.style] for each in variables]
    return tuple(
        CanvasLayer(variable.name, look, RecordedMarks(variable.layer), switch=variable)
        for variable, look in zip(variables, looks_for(roles, walks=walks), strict=True)
    )
