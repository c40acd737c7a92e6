"""How the variables and the answer of a watched run are painted."""

import io
from dataclasses import replace
from pathlib import Path
from textwrap import indent
from xml.etree import ElementTree

import numpy as np
import pytest
from pasted_programs import SOLVE
from PIL import Image
from PySide6.QtGui import QColor, QImage, QPainter
from support import maze_from
from watched import MAZE, RECURSIVE, replay

import mazegui
from mazegui import Script, WatchedProgram
from mazegui.core.findings import Style, Variable
from mazegui.core.trace.events import Action
from mazegui.core.trace.playback import Playback
from mazegui.generators import generate
from mazegui.gui.canvas.arrays import LatticeWindow
from mazegui.gui.canvas.keys import watched_keys
from mazegui.gui.canvas.layers.looks import SEARCH_LOOKS
from mazegui.gui.canvas.layers.of_run import layers_of, variable_layers
from mazegui.gui.canvas.painter import paint
from mazegui.gui.canvas.scene import Scene
from mazegui.gui.canvas.switches import VerdictPart
from mazegui.gui.canvas.view import View
from mazegui.gui.common.theme import DARK, LIGHT
from mazegui.gui.exporting.render import Subject, draw
from mazegui.locate import resource
from mazegui.process.child import finish

pytestmark = pytest.mark.usefixtures("qapp")
BFS = resource("programs", "breadth_first.py").read_text(encoding="utf-8")
RECURSION = """\
maze = ["#######", "#.....#", "#.#####", "#.....#", "#######"]
seen = set()
def go(r, c):
    if maze[r][c] == "#" or (r, c) in seen:
        return False
    seen.add((r, c))
    if (r, c) == (3, 5):
        return [(r, c)]
    rest = go(r, c + 1) or go(r + 1, c)
    return rest and [(r, c), *rest]
print(go(1, 1))
"""
NODES = """\
import heapq
maze = ["......", "..##..", "...#..", "...#..", "......"]
class Node:
    def __init__(self, cell, parent, g):
        self.cell, self.parent, self.g = cell, parent, g
        self.f = g + abs(cell[0] - 2) + abs(cell[1] - 5)
    def __lt__(self, other):
        return self.f < other.f
waiting, seen = [Node((2, 0), None, 0)], {(2, 0)}
while waiting:
    node = heapq.heappop(waiting)
    if node.cell == (2, 5):
        break
    for dr, dc in WAYS:
        r, c = node.cell[0] + dr, node.cell[1] + dc
        if 0 <= r < 5 and 0 <= c < 6 and maze[r][c] == "." and (r, c) not in seen:
            seen.add((r, c))
            heapq.heappush(waiting, Node((r, c), node, node.g + 1))
"""
WAVES = """\
far, wave = {start: 0}, [start]
while wave:
    outer = []
    for r, c in wave:
        for nr, nc in (r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1):
            if maze[nr][nc] != "#" and (nr, nc) not in far:
                far[nr, nc] = far[r, c] + 1
                outer.append((nr, nc))
    wave = outer
"""
PAST_THE_EDGE = """\
maze = [[0, 0, 0], [1, 1, 0], [1, 1, 0]]
row, col = 0, 0
while maze[row][col + 1] == 0:
    col += 1
"""


def watched(source):
    return mazegui.run(maze_from("S.G"), WatchedProgram(source))


class Picture:
    def __init__(self, run, step=None, hidden=(), theme=LIGHT, scale=48):
        maze = run.maze
        self.view = View.of(maze, maze.cols * scale + 60, maze.rows * scale + 60, 30)
        scene = Scene(maze, theme, Playback(run), run.steps if step is None else step)
        image = QImage(self.view.width, self.view.height, QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            paint(painter, replace(scene, hidden=frozenset(hidden)), self.view)
        self.pixels = np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1).copy()

    def count(self, colour, cell):
        at, half = self.view.cell_centre(cell).toPoint(), round(self.view.scale / 2)
        part = self.pixels[max(at.y() - half, 0) : at.y() + half, max(at.x() - half, 0) : at.x() + half]
        return int((part == QColor(colour).rgb()).sum())


@pytest.mark.parametrize("theme", [LIGHT, DARK])
@pytest.mark.parametrize("thin", [False, True])
@pytest.mark.parametrize("scale", [3, 48])
def test_each_variable_shows_by_itself_and_can_be_hidden(theme, thin, scale):
    run = mazegui.run(generate("kruskal", 21, 21, seed=1, loops=30, thin=thin), Script(SOLVE))
    variables = {each for each in run.findings.variables if each.name != "route"}
    assert {each.style for each in variables} == {*SEARCH_LOOKS, Style.POSITION}
    bare = Picture(run, run.steps // 2, variables, theme, scale)
    # Zoomed out, only tints show, and the corners of the step cover the position.
    for each in (each for each in variables if scale > 3 or each.style in (Style.EXPLORED, Style.FRONTIER)):
        alone = Picture(run, run.steps // 2, variables - {each}, theme, scale)
        assert (alone.pixels != bare.pixels).any(), each


@pytest.mark.parametrize("style", [Style.CELLS, Style.VALUES, Style.LINKS, Style.CALL_CHAIN])
def test_no_two_variables_differ_by_colour_alone(style):
    run = watched(RECURSION)
    run.findings = run.findings._replace(variables=tuple(Variable(30 + n, "v", style) for n in range(8)))
    lines = style in (Style.LINKS, Style.CALL_CHAIN)
    looks = [layer.look for layer in variable_layers(run)]
    assert len({(look.glyph, look.lane if lines else look.spot) for look in looks}) == 8


def test_a_learners_a_star_has_the_looks_of_the_built_in_under_its_own_names():
    run = replay(NODES.replace("WAYS", "(0, 1), (1, 0), (0, -1), (-1, 0)"))
    built_in = layers_of(mazegui.run(run.maze, "a-star"))
    own = layers_of(run)
    assert [layer.look for layer in own[:5]] == [layer.look for layer in built_in]
    assert [str(layer.name) for layer in own] == [
        "seen",
        "waiting",
        "waiting: 1 is next",
        "waiting: came from",
        "waiting: cost + guess",
        "node",
    ]
    losses = [step for step in range(run.steps) if run.trace.step(step).action is Action.LOSE]
    for step in losses:
        ranks = own[2].marks.values(Playback(run), step - 1, LatticeWindow(slice(0, 5), slice(0, 6)))
        assert np.flatnonzero(ranks == 1).tolist() == [run.trace.step(step).place]
    assert len(losses) > 8


def test_a_diagonal_arrow_crosses_the_corner_of_its_cell():
    run = replay(NODES.replace("WAYS", "(-1, 1), (1, 1), (0, 1)"))
    arrows = next(each for each in run.findings.variables if each.style is Style.CAME_FROM)
    shown = Picture(run, hidden=[])
    ink = shown.pixels != Picture(run, hidden=[arrows]).pixels
    start = shown.view.cell_centre((2, 0))
    for cell in (1, 1), (3, 1):
        on_shaft = (start * 0.45 + shown.view.cell_centre(cell) * 0.55).toPoint()
        assert ink[on_shaft.y(), on_shaft.x()]


def test_distances_show_when_zoomed_out_though_nothing_else_has_the_explored_cells():
    run = replay(BFS.split("queue =")[0] + WAVES)
    far = next(each for each in run.findings.variables if each.name == "far")
    assert far.style is Style.COSTS
    assert (Picture(run, scale=4).pixels != Picture(run, hidden=[far], scale=4).pixels).any()


@pytest.mark.parametrize("fault_at", [None, 1])
def test_the_key_for_an_answer_is_a_ribbon_only_if_the_answer_is_legal(fault_at):
    run = watched(BFS)
    run.findings = run.findings._replace(fault_at=fault_at)
    key = next(key for key in watched_keys(run) if key.switch is VerdictPart.ANSWER)
    image = QImage(30, 30, QImage.Format.Format_RGB32)
    image.fill(0)
    with QPainter(image) as painter:
        painter.translate(15, 15)
        key.sample(painter, LIGHT)
    colours = set(np.frombuffer(image.constBits(), np.uint32).tolist())
    assert (QColor(LIGHT.start).rgb() in colours) == (fault_at is None)
    assert (QColor(LIGHT.danger).rgb() in colours) == (fault_at is not None)


def test_the_cell_of_the_step_is_framed_in_one_way_for_a_read_and_another_for_a_change():
    run = watched(BFS)
    inks = []
    for action in (Action.READ, Action.GAIN):
        step = next(n for n in range(100, run.steps) if run.trace.step(n).action is action)
        cell = run.maze.cell_at(run.trace.step(step).place)
        assert Picture(run, 0).count(LIGHT.text, cell) == 0
        inks.append(Picture(run, step).count(LIGHT.text, cell))
    assert 0 < inks[0] < inks[1]


def test_the_call_chain_backs_out_of_a_dead_end_and_leaves_dots():
    run = watched(RECURSION)
    steps = [run.trace.step(n) for n in range(run.steps)]
    deep, out = ([step.place for step in steps].index(run.maze.index(cell)) for cell in ((1, 5), (3, 2)))
    assert Picture(run, deep).count(LIGHT.loop, (1, 3)) > 150
    after = Picture(run, out)
    assert after.count(LIGHT.loop, (1, 3)) < 30 and after.count(LIGHT.loop, (2, 1)) > 150
    at = after.view.cell_centre((1, 3)).toPoint()
    assert after.pixels[at.y(), at.x()] != after.pixels[at.y() + 12, at.x()]


def test_a_recursions_route_is_not_dotted_like_a_dead_end_as_its_calls_return():
    run = watched(RECURSION)
    picture = Picture(run, hidden=[VerdictPart.ANSWER])

    def is_unbroken(*cells):
        first, last = (picture.view.cell_centre(cell) for cell in cells)
        points = [(first + (last - first) * (share / 20)).toPoint() for share in range(20)]
        return all(QColor(int(picture.pixels[at.y(), at.x()])).green() < 128 for at in points)

    assert is_unbroken(*run.findings.route[2:4]) and not is_unbroken((1, 3), (1, 4))


def test_the_answer_is_drawn_only_at_the_end():
    run = watched(BFS)
    cell = run.findings.route[5]
    assert Picture(run).count(LIGHT.start, cell)
    assert not Picture(run, run.steps - 1).count(LIGHT.start, cell)
    assert not Picture(run, hidden=[VerdictPart.ANSWER]).count(LIGHT.start, cell)


def test_the_first_bad_cell_of_an_answer_has_a_cross():
    run = watched(BFS.replace("route.reverse()", "route.reverse()\ndel route[6]\nprint(route)"))
    route, at = run.findings.route, run.findings.fault_at
    reds = [Picture(run).count(LIGHT.danger, cell) for cell in route]
    assert at == 6 == reds.index(max(reds)) and not any(reds[:5])


def test_a_mistake_outside_the_maze_is_marked_and_named_from_its_step_on():
    run = watched(PAST_THE_EDGE)
    ((step, cell, text),) = run.mistakes
    assert cell == (0, 3) and Picture(run, step).count(LIGHT.danger, cell)
    assert str(text) in " ".join(svg_texts(run, step=step))
    assert str(text) not in " ".join(svg_texts(run, step=step - 1))
    for picture in (Picture(run, step - 1), Picture(run, hidden=[VerdictPart.MISTAKES])):
        assert not picture.count(LIGHT.danger, cell)


def svg_texts(run, **options):
    root = ElementTree.fromstring(finish(draw(Subject(run.maze, run, **options), Path("a.svg"))))
    return [each.text.strip() for each in root.iter("{http://www.w3.org/2000/svg}text")]


def test_a_picture_has_a_legend_in_which_names_stay_text():
    run = watched(BFS)
    first, *rest = run.findings.variables
    run.findings = run.findings._replace(variables=(first._replace(name="<b>&x", is_part=False), *rest))
    assert {"<b>&x", "queue", "Its answer"} <= set(svg_texts(run))
    assert "queue" not in svg_texts(run, hidden=frozenset(rest))
    assert "past the edge" in " ".join(svg_texts(watched(PAST_THE_EDGE)))


def test_a_gif_ends_with_the_answer():
    run = watched(BFS)
    with Image.open(io.BytesIO(finish(draw(Subject(run.maze, run), Path("a.gif"))))) as gif:
        greens = []
        for frame in (gif.n_frames // 2, gif.n_frames - 1):
            gif.seek(frame)
            red, green, blue = np.asarray(gif.convert("RGB"), int).T
            greens.append(((green > red + 15) & (green > blue + 5)).sum())
    assert greens[1] > 3 * greens[0]


def test_between_thin_walls_only_rooms_have_beads():
    search = RECURSION[RECURSION.index("seen =") : RECURSION.index("print(")].replace('"#"', "1")
    source = "def solve(maze, start, goal):\n" + indent(search + "return go(*start)\n", "    ")
    maze = maze_from("#######/#S....#/#####.#/#....G#/#######", thin=True)
    run = mazegui.run(maze, Script(source))
    deep = [run.trace.step(n).place for n in range(run.steps)].index(maze.index((1, 2)))
    picture = Picture(run, deep, scale=100)

    def thickness(col):
        column = picture.pixels[:, round(picture.view.centre(1, col).x())]
        return int((column == QColor(LIGHT.loop).rgb()).sum())

    assert thickness(3) > 2 * thickness(2) > 0


def test_the_swatch_of_a_table_shows_a_value_that_the_program_wrote():
    run = replay(MAZE + RECURSIVE)
    (key,) = (each for each in watched_keys(run) if each.text == "maze")
    _look, text = key.sample.args
    assert text == "2"
