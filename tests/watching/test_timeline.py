"""A program's facts become steps that speak in its own names, and layers with the look of their roles."""

import ast
import random

import pytest
from watched import MAZE, MOVES, RECURSIVE, SEARCH, lines, marked, replay

from mazegui.core.findings import UNLINKED, Style
from mazegui.core.geometry import EIGHTHS
from mazegui.core.trace.events import UNORDERED, Action

ROUTE = ((1, 1), (1, 2), (1, 3), (2, 3), (3, 3), (3, 4), (3, 5))

QUEUE_OF_ROUTES = """
from collections import deque
def search(start, goal):
    queue, visited = deque([(start, [start])]), {start}
    while queue:
        (r, c), path = queue.popleft()
        if (r, c) == goal:
            return path
        around = [(r + dr, c + dc) for dr, dc in [(1, 0), (0, 1), (-1, 0), (0, -1)]]
        for nr, nc in around:
            if maze[nr][nc] == 0 and (nr, nc) not in visited:
                visited.add((nr, nc))
                queue.append(((nr, nc), path + [(nr, nc)]))
print(search((1, 1), (3, 5)))
"""
RECURSION_WITH_STEPS = """
seen, path = set(), []
def go(r, c):
    if maze[r][c] == 1 or (r, c) in seen:
        return False
    seen.add((r, c))
    path.append((r, c))
    if (r, c) == (3, 5):
        return True
    for dr, dc in [(1, 0), (0, 1), (0, -1), (-1, 0)]:
        if go(r + dr, c + dc):
            return True
    path.pop()
    return False
go(1, 1)
print(path)
"""
OWN_STACK = """
stack, seen = [(1, 1)], {(1, 1)}
while stack[-1] != (3, 5):
    r, c = stack[-1]
    for nr, nc in (r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1):
        if maze[nr][nc] == 0 and (nr, nc) not in seen:
            seen.add((nr, nc))
            stack.append((nr, nc))
            break
    else:
        stack.pop()
print(stack)
"""
# Each prints the cell that it takes, with its own cost, guess and parent for that cell.
A_STAR = """
import heapq
def guess(cell):
    return abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])
class Node:
    def __init__(self, position, parent, g):
        self.position, self.parent = position, parent
        self.g, self.h = g, guess(position)
    def __lt__(self, other):
        return self.g + self.h < other.g + other.h
start, goal = (4, 1), (4, 9)
best, parent, done, count, item = {start: 0}, {start: None}, set(), 0, None
cell, cost = start, 0
heap = [ITEM]
while heap:
    item = heapq.heappop(heap)
    r, c = here = CELL
    if here in done:
        continue
    print((here, best[here], guess(here), parent[here]))
    done.add(here)
    if here == goal:
        break
    for nr, nc in (r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1):
        cell, cost = (nr, nc), best[here] + 1
        if maze[nr][nc] == 0 and cost < best.get(cell, 99):
            best[cell], parent[cell] = cost, here
            count += 1
            heapq.heappush(heap, ITEM)
"""
ITEMS = {
    "total, cost and cell": ("(cost + guess(cell), cost, cell)", "item[2]"),
    "total and cell": ("(cost + guess(cell), cell)", "item[1]"),
    "a count that breaks ties": ("(cost + guess(cell), count, cell)", "item[2]"),
    "flat": ("(cost + guess(cell), guess(cell), cell[0], cell[1])", "item[2:]"),
    "nodes": ("Node(cell, item, cost)", "item.position"),
}


def field(seed):
    """A room of 9 x 11 with a barrier before the goal and a few pillars. Its top row is always open."""
    chance = random.Random(seed)
    rows = [[int(r in (0, 8) or c in (0, 10)) for c in range(11)] for r in range(9)]
    for r in range(2, 7):
        rows[r][6] = 1
        rows[r][chance.randrange(2, 9)] = 1
    return f"maze = {rows}\n"


def a_star(item, cell, seed=1):
    return field(seed) + A_STAR.replace("ITEM", item).replace("CELL", cell)


def styles(run):
    return [(each.name, each.style) for each in run.findings.variables]


def layer_of(run, style):
    (variable,) = (each for each in run.findings.variables if each.style is style)
    return variable


def value_at(run, layer, step, cell):
    row, col = cell
    return int(run.marks[layer].window(step, range(row, row + 1), range(col, col + 1))[0, 0])


def linked_to(cell, link):
    if link in (0, UNLINKED):
        return None
    down, right = EIGHTHS[link - 1]
    return cell[0] + down, cell[1] + right


def printed(run):
    """Each printed value, with the last step before it."""
    return [(note.step - 1, ast.literal_eval(note.text.english)) for note in run.notes if note.printed]


def test_the_log_speaks_in_the_programs_names_and_prints_come_at_their_step():
    printing = SEARCH.replace("if cell == goal:", "print('at', cell)\n        if cell == goal:")
    log = lines(replay(MAZE + printing))
    at = log.index("at (1, 1)")
    assert log[at - 1 : at + 5] == [
        "queue gave up (1, 1)",
        "at (1, 1)",
        "maze[2][1] is 0",
        "parent[(2, 1)] = (1, 1)",
        "queue gained (2, 1)",
        "maze[1][2] is 0",
    ]
    assert "maze[0][1] is 1 (wall)" in log


def test_each_step_has_its_line_and_a_later_clock():
    source = MAZE + SEARCH
    run = replay(source)
    step = lines(run).index("queue gained (2, 1)") + 1
    assert "queue.append" in source.splitlines()[run.trace.step(step).line - 1]
    assert [run.step_at(run.clock(each)) for each in range(run.steps + 1)] == list(range(run.steps + 1))


def test_a_sweep_is_one_step():
    printing = "for r in range(5):\n  for c in range(7): print(end=str(maze[r][c]))\n"
    assert replay(MAZE + printing + SEARCH).steps == replay(MAZE + SEARCH).steps + 1


def test_a_frontier_holds_what_the_programs_own_does_and_in_its_order():
    run = replay(field(2) + SEARCH.replace("r, c = cell =", "print(list(queue))\n        r, c = cell ="))
    for step, queue in printed(run):
        turns = marked(run, "queue", step)
        assert sorted(turns, key=turns.get) == queue and UNORDERED not in turns.values()
    assert len(printed(run)) > MOVES


def test_the_queue_is_the_frontier_and_the_route_of_each_item_is_not_drawn():
    run = replay(MAZE + QUEUE_OF_ROUTES)
    assert set(styles(run)) == {
        ("visited", Style.EXPLORED),
        ("queue", Style.FRONTIER),
        ("queue", Style.ORDER),
        ("queue", Style.CAME_FROM),
        ("r, c", Style.POSITION),
    }
    arrows = marked(run, "queue", style=Style.CAME_FROM)
    assert [linked_to(cell, arrows[cell]) for cell in ROUTE[1:]] == list(ROUTE[:-1])


def test_the_steps_of_a_recursion_are_not_its_position():
    run = replay(MAZE + RECURSION_WITH_STEPS)
    assert styles(run) == [("seen", Style.EXPLORED), ("path", Style.PASSING_CELLS), ("go", Style.CALL_CHAIN)]
    assert set(marked(run, "path")) == set(ROUTE)


def test_a_stack_that_holds_the_way_so_far_is_a_chain():
    run = replay(MAZE + OWN_STACK)
    assert ("stack", Style.CALL_CHAIN) in styles(run)
    chain = {cell: linked_to(cell, link) for cell, link in marked(run, "stack").items()}
    assert chain == dict(zip(ROUTE, [None, *ROUTE], strict=False))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("item", ITEMS)
def test_an_a_star_has_its_own_numbers_arrows_and_order(item, seed):
    run = replay(a_star(*ITEMS[item], seed))
    costs = layer_of(run, Style.COSTS)
    arrows = layer_of(run, Style.CAME_FROM)
    taken = printed(run)
    assert len(taken) > 15 and layer_of(run, Style.ORDER).layer == layer_of(run, Style.FRONTIER).layer
    for step, (cell, cost, guess, parent) in taken:
        assert value_at(run, costs.layer, step, cell) == 1 + cost
        assert value_at(run, costs.guesses, step, cell) == 1 + guess
        assert linked_to(cell, value_at(run, arrows.layer, step, cell)) == parent
        turns = marked(run, "heap", step - 1)
        assert min(turns, key=turns.get) == cell


def test_nodes_alone_give_the_numbers_and_the_arrows():
    # Lists that are indexed by one number hold no cells, so only the nodes are seen.
    source = a_star(*ITEMS["nodes"]).replace("{start: 0}, {start: None}", "Hidden(0), Hidden(None)")
    hidden = """
class Hidden:
    def __init__(self, first): self.known = {"(4, 1)": first}
    def get(self, key, default): return self.known.get(str(key), default)
    def __getitem__(self, key): return self.known[str(key)]
    def __setitem__(self, key, value): self.known[str(key)] = value
"""
    run = replay(hidden + source)
    costs = layer_of(run, Style.COSTS)
    arrows = layer_of(run, Style.CAME_FROM)
    assert costs.name == arrows.name == "heap"
    for step, (cell, cost, guess, parent) in printed(run):
        assert value_at(run, costs.layer, step, cell) == 1 + cost
        assert value_at(run, costs.guesses, step, cell) == 1 + guess
        assert linked_to(cell, value_at(run, arrows.layer, step, cell)) == parent


def test_a_search_by_cost_alone_is_given_no_guess():
    run = replay(a_star("(cost, count, cell)", "item[2]"))
    assert layer_of(run, Style.COSTS).guesses is None


def test_a_total_that_is_not_whole_is_shown_to_a_tenth():
    source = a_star(*ITEMS["total, cost and cell"])
    run = replay(source.replace("return abs(", "return 0.25 * abs(cell[0] - 4) ** 0.5 + abs("))
    costs = layer_of(run, Style.COSTS)
    for step, (cell, cost, guess, _parent) in printed(run):
        shown = run.label(value_at(run, costs.layer, step, cell))
        assert float(shown) == pytest.approx(cost + guess, abs=0.051)


def test_links_go_in_eight_directions():
    around = "[(r + a, c + b) for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b]"
    source = SEARCH.replace("(r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1)", around)
    source = source.replace("path = []", "print(parent); path = []").replace(
        "(1, 1), (3, 5)", "(4, 4), (1, 9)"
    )
    run = replay(field(1).replace("1, 0, 1", "0, 0, 1") + source)
    ((_step, parents),) = printed(run)
    links = marked(run, "parent")
    assert {cell: linked_to(cell, link) for cell, link in links.items()} == parents
    assert {2, 4, 6, 8} <= set(links.values())


def test_backing_out_of_a_dead_end_is_seen():
    run = replay(MAZE + RECURSIVE)
    assert styles(run) == [("maze", Style.VALUES), ("go", Style.CALL_CHAIN)]
    log = lines(run)
    assert set(marked(run, "go", 1 + log.index("maze[3][1] = 2"))) == {(1, 1), (2, 1), (3, 1)}
    assert set(marked(run, "go", 1 + log.index("go returns from (3, 1)"))) == {(1, 1), (2, 1)}
    assert run.label(marked(run, "maze")[3, 1]) == "3"


def test_a_mark_that_is_undone_is_erased():
    run = replay(MAZE + RECURSIVE.replace("maze[r][c] = 3", "maze[r][c] = 0"))
    assert set(marked(run, "maze")) == set(ROUTE)


def test_a_searchs_current_cell_is_no_robot():
    run = replay(
        """
        maze = [[0, 0, 0], [1, 1, 0], [0, 0, 0]]
        queue, parent = [(0, 0)], {(0, 0): None}
        while queue:
            cell = queue.pop(0)
            for step in (cell[0], cell[1] + 1), (cell[0] + 1, cell[1]), (cell[0], cell[1] - 1):
                if min(step) >= 0 and max(step) < 3 and not maze[step[0]][step[1]] and step not in parent:
                    parent[step] = cell
                    queue.append(step)
        while cell:
            cell = parent[cell]
        """
    )
    assert run.position is None and ("cell", Style.POSITION) in styles(run)


def test_what_is_left_of_a_list_that_is_gone_through_is_the_frontier():
    run = replay(
        field(0)
        + """
queue, done = [(1, 1)], 0
for r, c in queue:
    done += 1
    for nr, nc in (r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1):
        if maze[nr][nc] == 0 and (nr, nc) not in queue:
            queue.append((nr, nc))
    print(queue[done:])
"""
    )
    assert run.position is None
    for step, rest in printed(run)[:20]:
        turns = marked(run, "queue", step, Style.FRONTIER)
        assert sorted(turns, key=turns.get) == rest


def test_a_dict_that_is_given_a_cell_twice_gives_it_up_once():
    run = replay(
        field(0)
        + """
waiting, done = {(1, 1): 0}, set()
while waiting:
    print(list(waiting))
    r, c = cell = min(waiting, key=waiting.get)
    cost = waiting.pop(cell)
    done.add(cell)
    for nr, nc in (r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1):
        if maze[nr][nc] == 0 and (nr, nc) not in done:
            waiting[nr, nc] = cost + 1
"""
    )
    for step, cells in printed(run):
        assert set(marked(run, "waiting", step, Style.FRONTIER)) == set(cells)


def test_the_position_is_on_a_cell_from_the_step_in_which_the_frontier_gives_it_up():
    run = replay(MAZE + QUEUE_OF_ROUTES)
    losses = [step for step in range(run.steps) if run.trace.step(step).action is Action.LOSE]
    assert len(losses) > MOVES
    for step in losses:
        assert set(marked(run, "r, c", step)) == {run.maze.cell_at(run.trace.step(step).place)}


def test_a_second_search_is_a_chapter():
    run = replay(MAZE + SEARCH + "search(maze, (3, 1), (1, 5))")
    (chapter,) = run.chapters
    assert set(marked(run, "queue", chapter)) == {(3, 1)}


def test_there_are_at_most_eight_layers_and_the_frontier_is_one():
    sets = "".join(f"seen{number} = set()\n" for number in range(12))
    adds = "".join(f"; seen{number}.add((nr, nc))" for number in range(12))
    run = replay(MAZE + sets + SEARCH.replace("queue.append((nr, nc))", "queue.append((nr, nc))" + adds))
    assert len(run.findings.variables) == 8 and ("queue", Style.FRONTIER) in styles(run)


def test_with_no_table_the_output_is_still_shown():
    run = replay("print([1, 2][0])")
    assert run.findings.grid == () and "1" in lines(run) and run.steps == 0


def test_the_step_limit_cuts_the_timeline_but_not_the_output():
    run = replay(MAZE + SEARCH + "print('done')", max_steps=10)
    assert (run.outcome, run.steps) == ("finished", 10)
    assert {"done", "Only the first 9 steps are shown."} <= set(lines(run))
