"""Java programs are watched. All of them are built in one go, since starting the compiler takes seconds."""

import json
import os
import subprocess
from random import Random
from string import Template

import pytest
from watching import corpus
from watching.corpus import in_java
from watching.native import built, needs

from mazegui.core.findings import Guesses
from mazegui.core.outcome import Ending, Outcome
from mazegui.i18n import Message
from mazegui.programs.watching.compiled.languages import JAVA
from mazegui.programs.watching.facts import file as facts_file
from mazegui.programs.watching.facts import format as fact
from mazegui.programs.watching.facts.log import FactLog
from mazegui.programs.watching.observers.python.writer import FILE_BYTES
from mazegui.programs.watching.verdict import understand

STATEMENTS = (
    "sum += table[$index][$index];",
    "table[$index][$index] = sum % 7;",
    "table[$index][$index] += table[$index][$index]++;",
    "--table[$index][$index];",
    "table[$index][$index] = table[$index][$index] = next();",
    "small[$index][$index] = 1; sum += small[$index][$index];",
    "signs[$index][$index]++; System.out.print(signs[$index][$index]);",
    "sum += words[$index].charAt($index);",
    "lists.get($index).set($index, next()); sum += lists.get($index).get($index);",
    "if (sum > 0) queue.add(new int[] {$index, $index}); else queue.clear();",
    "if (!queue.isEmpty()) sum += queue.poll()[$index % 2];",
    "numbers.add(next()); numbers.add($index); numbers.remove($index % 2);",
    "counts.put(signs[$index][$index], 1); sum += counts.get('a');",
    "cells[$index][$index].visit(); sum += cells[$index][$index].visits++;",
    "if (row == $index && col == $index) sum++;",
    "if (row != col || col != sum - 1) row = $index; else col = $index;",
    "sum += deep($index, $index);",
    "try { sum += table[$index + 2][$index - 1]; } catch (RuntimeException e) { System.out.print(e); }",
    "numbers.forEach(each -> seen.add(new Cell())); sum += seen.size();",
    "{ int r, c; r = $index; if (sum < 0) { c = 1; sum += table[r][c]; } }",
    "switch ($index) { case 0: int a = 1; break; default: int b = 2; a = 0; sum += table[a][b]; }",
)
INDEXES = (
    "1",
    "row",
    "col",
    "row++ % 3",
    "(col = (col + 1) % 3)",
    "next()",
    "table[next()][0] & 1",
    "'b' - 'a'",
)
SIDE_EFFECTS = """package effects;
import java.util.*;
public class Main {
    static class Cell { int visits; void visit() { visits += 2; } }
    static int row, col, sum, calls;
    static int[][] table = new int[3][3];
    static int next() { System.out.print("."); return calls++ % 3; }
    static int deep(int r, int c) { return r == 0 ? table[r][c] : deep(r - 1, c) + 1; }
    public static void main(String[] args) {
        byte[][] small = new byte[3][3];
        char[][] signs = {"abc".toCharArray(), "def".toCharArray(), "ghi".toCharArray()};
        String[] words = {"迷宮裡", "two", "six"};
        List<List<Integer>> lists = new ArrayList<>();
        Cell[][] cells = new Cell[3][3];
        for (int i = 0; i < 9; i++) cells[i / 3][i % 3] = new Cell();
        for (int i = 0; i < 3; i++) lists.add(new ArrayList<>(Arrays.asList(1, 2, 3)));
        Deque<int[]> queue = new ArrayDeque<>();
        List<Integer> numbers = new ArrayList<>();
        Set<Cell> seen = new HashSet<>();
        Map<Character, Integer> counts = new HashMap<>(Collections.singletonMap('a', 5));
$statements
    }
    static void report() {
        System.out.println(row + " " + col + " " + sum + Arrays.deepToString(table));
        row %= 3;
    }
}"""
ENDINGS = """package endings;
public class Main {
    static int[][] maze = {{0, 0, 0}, {0, 1, 0}, {0, 0, 0}};
    static void wander(int r, int c) { if (maze[r][c] == 0) wander(r, 1 - c); }
    public static void main(String[] args) throws Exception {
        String how = args[0];
        if (how.equals("deep")) wander(0, 0);
        if (how.equals("edge")) for (int r = 0, c = 2; ; r++) System.out.print(maze[r][c]);
        if (how.equals("input")) new java.util.Scanner(System.in).nextInt();
        if (how.equals("file")) new java.util.Scanner(new java.io.File("absent.txt"));
        if (how.equals("thread")) new Thread(() -> maze[0][0] /= maze[0][1]).start();
        if (how.equals("window")) new javax.swing.Timer(50, event -> {}).start();
        if (how.equals("window")) Thread.currentThread().join();
        Thread.sleep(600_000);
        System.out.print(new java.util.Random().nextInt() + " " + Math.random());
    }
}"""


def side_effects(random):
    lines = []
    for statement in random.sample(STATEMENTS * 6, len(STATEMENTS) * 6):
        first, *rest = statement.split("$index")
        filled = first + "".join(f"(({random.choice(INDEXES)}) % 3){piece}" for piece in rest)
        lines.append(f"{filled} report();")
    return Template(SIDE_EFFECTS).substitute(statements="\n".join(lines))


class Build:
    """The programs, both with and without their hooks."""

    def __init__(self, folder):
        self.toolchain = needs(JAVA)
        self.folder = folder
        random = Random(0)
        self.drawn = {}
        self.sources = {"effects": side_effects(random), "endings": ENDINGS}
        for number, style in enumerate(in_java.STYLES):
            for solvable in (True, False):
                package = f"style{number}{solvable}"
                maze, self.sources[package] = in_java.draw(random, style, solvable, package)
                self.drawn[style.name, solvable] = package, maze
        files = {f"{package}/Main.java": source.encode() for package, source in self.sources.items()}
        self._compile("plain", {"effects/Main.java": files["effects/Main.java"]}, ())
        rewritten = JAVA.rewrite(files)
        self._compile("watched", rewritten.files, rewritten.options)

    def _compile(self, name, files, options):
        for path, content in files.items():
            (self.folder / name / path).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name / path).write_bytes(content)
        self.toolchain.compile(self.folder / name, list(files), options)

    def _run(self, name, words, variables):
        command = [*self.toolchain.command(self.folder / name), *words]
        done = subprocess.run(command, input=b"", capture_output=True, env=os.environ | variables, timeout=60)
        return done.stdout.decode()

    def plain(self, package):
        return self._run("plain", [f"{package}.Main"], {})

    def watched(self, facts, package, *arguments):
        facts_file.create(str(facts), FILE_BYTES).close()
        words = ["mazegui_watch.Launcher", f"{package}.Main", *arguments]
        output = self._run("watched", words, {"MAZEGUI_FACTS": str(facts)})
        return output, FactLog(facts_file.read(str(facts)))


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    return Build(tmp_path_factory.mktemp("java"))


def test_watched_and_plain_builds_print_the_same(build, tmp_path):
    output, log = build.watched(tmp_path, "effects")
    assert output == build.plain("effects") == log.written_to(fact.STDOUT)
    assert output.count("\n") == 6 * len(STATEMENTS)
    assert len(log.all_times(fact.WRITE)) > 50


@pytest.mark.parametrize("solvable", [True, False])
@pytest.mark.parametrize("style", in_java.STYLES, ids=lambda style: style.name)
def test_all_that_is_said_of_the_corpus_is_true(build, tmp_path, style, solvable):
    package, maze = build.drawn[style.name, solvable]
    output, log = build.watched(tmp_path, package)
    findings = understand(log, Ending(Outcome.FINISHED, Message("The program finished.")), Guesses()).findings
    assert corpus.untruths(in_java.case_of(style, maze, build.sources[package], output), findings) == []
    assert findings.verdict == "right"
    assert findings.start == maze.start
    if style.name == "stack-in-an-array":
        assert "stack" in {log.names[subject] for subject in log.subjects_with(fact.GAIN)}


@pytest.mark.parametrize(
    ("arguments", "name", "line"),
    [
        (["deep"], "RecursionError", 4),
        (["edge"], "IndexError", 8),
        ([], "EOFError", 6),
        (["input"], "EOFError", 9),
        (["file"], "FileNotFoundError", 10),
        (["thread"], "ArithmeticException", 11),
    ],
)
def test_an_error_is_named_with_its_line(build, tmp_path, arguments, name, line):
    _output, log = build.watched(tmp_path, "endings", *arguments)
    failure = json.loads((tmp_path / "failure").read_text())
    assert (failure["name"], failure["line"]) == (name, line)
    outside = [(log.number_at(time, 0), log.number_at(time, 1)) for time in log.all_times(fact.OUTSIDE)]
    assert outside == ([(3, 2)] if name == "IndexError" else [])


def test_a_program_that_only_waits_for_events_is_ended(build, tmp_path):
    output, _log = build.watched(tmp_path, "endings", "window")
    assert output == ""
    assert not (tmp_path / "failure").exists()


def test_pauses_take_no_time_and_chance_is_repeated(build, tmp_path):
    first, second = (build.watched(tmp_path, "endings", "chance")[0] for _ in range(2))
    assert first == second != ""


def test_a_program_that_reads_its_maze_and_leaves_it_is_blamed_at_its_line():
    source = """import java.util.Scanner;
public class Rat {
    static boolean walk(char[][] maze, int r, int c) {
        if (maze[r][c] != '.') return false;
        maze[r][c] = '*';
        return walk(maze, r, c + 1) || walk(maze, r + 1, c);
    }
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        char[][] maze = new char[in.nextInt()][];
        for (int r = 0; r < maze.length; r++) maze[r] = in.next().toCharArray();
        walk(maze, 0, 0);
    }
}"""
    run = built(source, "Rat.java", stdin="3\n..#.\n#.##\n#...\n").run
    assert tuple(run.findings.grid) == ("..#.", "#.##", "#...")
    assert (run.findings.verdict, run.ending.line) == ("wrong", 4)
    assert "maze has no cell (2, 4)" in str(run.message)


def test_objects_that_hold_other_objects_can_be_a_tables_cells():
    source = """public class Tiles {
    static class Tile {
        boolean wall;
        Object colour = new Object();
        int[] sides = {0, 1};
        Tile(boolean wall) { this.wall = wall; }
    }
    public static void main(String[] args) {
        Tile open = new Tile(false), wall = new Tile(true);
        Tile[][] maze = {{open, wall, open}, {open, wall, open}, {open, open, open}};
        System.out.print(maze[0][1].wall);
    }
}"""
    run = built(source, "Tiles.java").run
    assert run.output == "true"
    assert "The run failed" not in str(run.message)


def test_a_program_is_not_blamed_for_drawing_in_a_window_that_was_kept_shut():
    source = """import javax.swing.JInternalFrame;
public class Board {
    public static void main(String[] args) {
        System.setProperty("java.awt.headless", "true");
        JInternalFrame frame = new JInternalFrame();
        frame.setVisible(true);
        frame.getGraphics().drawLine(0, 0, 9, 9);
    }
}"""
    run = built(source, "Board.java").run
    assert run.ending.line == 7
    assert run.findings.verdict == "unjudged"


@pytest.mark.parametrize(("caught", "returns"), [("IllegalStateException", 0), ("RuntimeException", 3)])
def test_calls_that_an_exception_ends_return_only_if_it_is_caught(caught, returns):
    source = Template("""public class Fall {
    static int[][] maze = {{0, 0, 0}, {1, 1, 0}};
    static void go(int r, int c) {
        if (maze[r][c] == 0) go(r, c + 1);
    }
    public static void main(String[] args) {
        try { go(0, 1); } catch ($caught error) {}
    }
}""").substitute(caught=caught)
    kinds = built(source, "Fall.java").log.kinds.tolist()
    assert (kinds.count(fact.CALL), kinds.count(fact.RETURN)) == (3, returns)
