"""Asks of an illegal route: when did its first bad cell join it?"""

from collections.abc import Iterator
from itertools import pairwise

from mazegui.core.causes import Cause, Symptom
from mazegui.core.findings import Rightness
from mazegui.core.geometry import Cell
from mazegui.i18n import Message
from mazegui.programs.watching.facts.format import CALL, GAIN, LOSE, RETURN, SHOWN
from mazegui.programs.watching.facts.spelling import spelt
from mazegui.programs.watching.timeline.contents import SAMPLE
from mazegui.programs.watching.verdict.routes import Route, as_route, is_good
from mazegui.programs.watching.why.case import Case
from mazegui.programs.watching.why.entering_lines import line_that_made
from mazegui.programs.watching.why.given_route import answers_of, given_route
from mazegui.programs.watching.world.tracks import Track, places_in
from mazegui.programs.watching.world.visits import Visits
from mazegui.programs.watching.world.world import World

_RECORDS_IN_A_TEST = 40  # A condition ends within this many records of the look that it makes.


def first_bad_cell(case: Case) -> Cause | None:
    """Either the search itself made the bad move, or the route is a false record of the search."""
    world = case.world
    route = given_route(case, world) if world else None
    found = case.understood.findings
    is_blamed = found.verdict is Rightness.WRONG or not found.grid
    if not (world and route and route.fault and is_blamed):
        return None
    here, bad = route.cells[route.fault.at - 1 : route.fault.at + 1]
    if world.wide.allows(here, bad):
        return None
    return (
        _recorded_swapped(case, world, route)
        or _made_by_the_search(case, world, here, bad)
        or _falsely_linked(case, world, here, bad)
        or _listed_during_the_search(case, world, here, bad)
        or _reached_from_elsewhere(case, world, here, bad)
    )


def _cause(case: Case, time: int, here: Cell, bad: Cell, sentence: Message, blamed: int = 0) -> Cause:
    """The line to blame is that of the fact at `blamed`, or else at `time`."""
    sentence = sentence.filled(here=case.drawn(here), cell=case.drawn(bad))
    return case.cause(Symptom.ILLEGAL_ROUTE, time, line_that_made(case, blamed or time), bad, sentence, here)


def _as_in_the_route(track: Track, world: World, visits: Visits) -> Visits:
    """A route's pairs are read in the search's order, whichever order a list's own pairs seem to have."""
    is_turned = track.place.swapped != world.search.swapped and not track.place.is_a_cell_object
    return visits.transposed() if is_turned else visits


def _lists(case: Case, world: World) -> Iterator[tuple[Track, Visits]]:
    """Each collection but the frontier, with its gains and losses from the search on."""
    search = world.search
    for track in case.understood.tracks:
        is_a_frontier = search.track and track.subject == search.track.subject
        if track.has(GAIN) and not (is_a_frontier and not search.focus.is_top_of_stack):
            changes = track.visits(GAIN, LOSE).within(range(search.span.start, world.period.stop))
            yield track, _as_in_the_route(track, world, changes)


def _recorded_swapped(case: Case, world: World, route: Route) -> Cause | None:
    """The start may be the one cell that is in the right order, since it is put in apart from the rest."""
    turned = [(col, row) for row, col in route.cells[1:]]
    if not (is_good(as_route(turned, world)) or is_good(as_route(turned[:-1] or turned, world))):
        return None
    assert route.fault
    here, bad = route.cells[route.fault.at - 1 : route.fault.at + 1]
    meant = bad[1], bad[0]
    entries = world.search.entries
    times = entries.times[entries.is_at(meant)].tolist()[:1]
    for track, changes in _lists(case, world):
        if track.place.swapped != world.search.swapped:
            times = changes.times[changes.is_at(bad)].tolist()[:1] or times
    if not times:
        return None
    sentence = Message(
        "The search went to {meant}, but its route has {cell}. With row and column swapped, it is legal.",
        meant=case.drawn(meant),
    )
    return _cause(case, times[0], here, bad, sentence)


def _made_by_the_search(case: Case, world: World, here: Cell, bad: Cell) -> Cause | None:
    search = world.search
    entered = search.entered
    times = entered.at.times[entered.at.is_at(bad) & entered.focus.is_at(here)]
    if not len(times):
        return None
    time = int(times[0])
    move = bad[0] - here[0], bad[1] - here[1]
    if move not in world.wide.moves:
        return _cause(
            case, time, here, bad, Message("The search itself went from {here} straight to {cell}.")
        )
    if world.wide.has_a_wall_between(here, bad):
        sentence = Message("The search itself went from {here} to {cell}, through the wall between them.")
        return _cause(case, time, here, bad, sentence)

    looks = world.table.looks.within(_time_of_the_test(case, world, time))
    own = looks.times[looks.is_at(bad)]
    if len(own):
        return _passed_the_test(case, world, int(own[-1]), here, bad)
    if not world.symbols.contains(bad):
        sentence = Message("From {here} it went on to {cell}, and no test saw that this is outside the maze.")
        return _cause(case, time, here, bad, sentence)
    if len(looks):
        sentence = Message(
            "From {here} it went on to the wall at {cell}, but the cell of `{name}` that it read was {read}.",
            name=world.table.name,
            read=case.drawn(looks.cell(-1)),
        )
        return _cause(case, time, here, bad, sentence, blamed=int(looks.times[-1]))
    sentence = Message("From {here} it went on to the wall at {cell}, without reading `{name}` there.")
    return _cause(case, time, here, bad, sentence.filled(name=world.table.name))


def _time_of_the_test(case: Case, world: World, entry: int) -> range:
    """A cell is tested after the search's last change, or else as the call for it begins."""
    search = world.search
    earlier = (visits.within(range(entry)).times[-1:] for visits in (search.entries, search.focus.visits))
    first = max(int(time) for times in earlier for time in times)
    if case.log.kinds[entry] != CALL or not search.track:
        return range(first, entry)
    calls = case.log.times(search.track.subject, CALL, RETURN)
    return range(first, int(min(calls[calls > entry], default=search.span.stop)))


def _passed_the_test(case: Case, world: World, look: int, here: Cell, bad: Cell) -> Cause:
    """The search read the bad cell at that time, and went there all the same."""
    if not world.symbols.contains(bad):
        sentence = Message(
            "From {here} it went on to {cell}, outside the maze: "
            "no test stopped it, and a negative index reads `{name}` from the far side.",
            name=world.table.name,
        )
        return _cause(case, look, here, bad, sentence)
    sentence = Message(
        "From {here} it went on to the wall at {cell}, though it had read {value} there.",
        value=spelt(world.symbols.at(bad) or "", case.log),
    )
    tests = case.tracer.between(look, look + _RECORDS_IN_A_TEST)
    parts = (
        part
        for test in tests
        if test.began <= look < test.time
        for part in test.parts
        if any(operand.cell == bad for operand in part.operands) and world.table.short_name in part.text
    )
    part = next(parts, None)
    if part:
        sentence = Message("From {here} it went on to the wall at {cell}, where {test}.", test=part.in_words)
    return _cause(case, look, here, bad, sentence)


def _stored_links(case: Case, world: World) -> Iterator[tuple[str, Visits, Visits]]:
    """For each dict or table that stores a pair under a cell: its name, those cells, and those pairs."""
    log = case.log
    stores = [(track.name, changes, True) for track, changes in _lists(case, world)]
    stores += [(table.name, table.marks.within(world.search.span), False) for table in case.understood.tables]
    for name, changes, is_a_dict in stores:
        for place in places_in(log, changes.times[:SAMPLE], stored=is_a_dict):
            stored = place._replace(swapped=world.search.swapped).cells(
                log, changes.times, 0 if is_a_dict else 2
            )
            yield name, changes[changes.times.searchsorted(stored.times)], stored


def _falsely_linked(case: Case, world: World, here: Cell, bad: Cell) -> Cause | None:
    for name, cells, stored in _stored_links(case, world):
        times = cells.times[cells.is_at(bad) & stored.is_at(here)]
        if len(times):
            sentence = Message("Here `{name}` noted that {cell} comes after {here}, which is no legal move.")
            return _cause(case, int(times[-1]), here, bad, sentence.filled(name=name))
    return None


def _listed_during_the_search(case: Case, world: World, here: Cell, bad: Cell) -> Cause | None:
    """The route is a list that took in cells as the search came to them, dead ends and all."""
    route = case.understood.findings.route or case.walked
    for track, changes in sorted(_lists(case, world), key=lambda each: not _is_named(case, world, each[0])):
        held: list[tuple[int, Cell]] = []
        for time, cell in zip(changes.times.tolist(), changes.cells(), strict=True):
            if case.log.kinds[time] == GAIN:
                held.append((time, cell))
            elif held and held[-1][1] == cell:
                held.pop()
        joined = [time for (_time, last), (time, cell) in pairwise(held) if (last, cell) == (here, bad)]
        is_the_route = {cell for _time, cell in held} >= set(route[1:-1])
        if joined and is_the_route and joined[0] in world.search.span:
            sentence = Message(
                "Here {cell} joined `{name}` right after {here}. "
                "The search did not come from {here}, but that cell was never taken out again.",
                name=track.name,
            )
            return _cause(case, joined[0], here, bad, sentence)
    return None


def _is_named(case: Case, world: World, track: Track) -> bool:
    """Whether the program printed or handed back a list of that name. `visited` may hold the same."""
    answers = answers_of(case, world)
    words = {word for result in answers.results for word in result.site.words}
    shown = (case.log.site_at(time) for time in case.log.all_times(SHOWN))
    words |= {word for site in shown if not site.discards for word in site.words}
    return track.name.rpartition(".")[2] in words


def _reached_from_elsewhere(case: Case, world: World, here: Cell, bad: Cell) -> Cause | None:
    """What is left is that the cell came into the search with a false record of where it came from."""
    search = world.search
    entered = search.entered.where(search.entered.at.is_at(bad) & (search.entered.distances > 0))
    if not (len(entered.at) and search.track and world.wide.is_floor(bad)) or entered.focus.is_at(here).any():
        return None
    sentence = Message(
        "Here the search went from {source} to {cell}, but its route has {here} before {cell}.",
        source=case.drawn(entered.focus.cell(0)),
    )
    return _cause(case, int(entered.at.times[0]), here, bad, sentence)
