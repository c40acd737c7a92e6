"""Watching never changes what a program computes or prints, its line numbers, or its errors."""

import ast
import contextlib
import io
import subprocess
import sys
import traceback
from random import Random

import pytest
from watched import watch

from mazegui.core.trace.loops import bind
from mazegui.programs.watching.observers.python.observer import Observer
from mazegui.programs.watching.observers.python.rewrite import add_hooks
from mazegui.programs.watching.observers.python.writer import FactWriter

SET_UP = """\
from collections import defaultdict, deque
from heapq import heappop, heappush
class Loud:
    "Says so whenever it is used."
    def __init__(self): self.row, self.col, self.cells = 0, 1, [[1, 2, 3], [4, 5, 6]]
    def __getitem__(self, key): print("get", key); return self.cells[0]
    def __setitem__(self, key, value): print("set", key)
    def __index__(self): print("index"); return 1
    def __eq__(self, other): print("eq"); return False
    def __hash__(self): print("hash"); return 1
    def __repr__(self): return "Loud"
    def append(self, item): print("append")
def tick(value): print("tick", value); return value
def route(count): return [(n, n) for n in range(count) if grid[n][0] < 9]
def lazy(): yield grid[r][c]; print("lazy"); yield cell
class Node:
    "Its code must run only when the program asks."
    def __init__(self, at, before=None): self.at, self.before = at, before
    def __getattr__(self, name): print("getattr", name); raise AttributeError(name)
    def __eq__(self, other): print("node eq"); return self is other
    def __iter__(self): print("iter"); return iter(self.at)
    def __len__(self): print("len"); return 2
    def __repr__(self): return "Node"
    @property
    def row(self): print("row"); return self.at[0]
    def on(self, r, c): return self.on(r - 1, c) if 0 < r < 5 else Node((r, grid[r][c]), self)
class Pair(tuple):
    def __getitem__(self, key): print("pair get"); return 0
    def __iter__(self): print("pair iter"); return iter((0, 1))
def deep(r, c):
    "A docstring."
    return [(r, c), *deep(r + 1, c)] if r < 2 else [grid[r][c]]
grid, words, loud = [[0, 1, 2], [3, 4, 5], [6, 7, 8]], ["abc", "def"], Loud()
far, tally, queue, heap, seen, path = {(0, 0): 0}, defaultdict(int), deque([(0, 0)]), [], set(), [(0, 1)]
r, c, cell, node = 0, 1, (1, 1), Node((0, 1))
nodes = [node, Node((1, 1), node)]
"""
SHOW = "print(grid, far, dict(tally), queue, heap, len(seen), path, r, c, cell, loud.cells, deep.__doc__)\n"
PARTS = {
    "I": ["0", "1", "-1", "3", "r", "c", "r + 1", "tick(I)", "loud", "(r := 2)", "loud.row", "cell[0]",
          "'x'", "node.row", "node.at[I]", "len(path)", "10**30", "False"],
    "T": ["grid", "grid", "grid", "words", "loud", "loud.cells", "tick(grid)", "grid[::-1]", "nowhere"],
    "C": ["(I, I)", "cell", "(r, c)", "tick(cell)", "path[-1]", "[r, c]", "node", "Node(C, node)",
          "Pair((1, 2))", "(1e400, -10**400)"],
    "Q": ["path", "path", "queue", "nodes", "heap", "seen", "far", "route(I)"],
    "V": ["T[I][I]", "T[I][I:]", "T[I:][I]", "far[C]", "tally[C]", "C == C", "deep(I, I)", "I",
          "queue.popleft()", "heappop(heap)", "path.pop(I)",
          "[T[a][b] for a in range(2) for b in range(I)]", "far.get(C)", "r == I and c == I",
          "(lambda: T[I][I])()", "far.setdefault(C, I)", "{C: T[I][I] for _ in 'ab'}",
          "route(I)", "route(count=I)", "deep(*C)", "node.on(I, I)", "list(lazy())", "C in Q", "C not in Q",
          "I != I or I != I", "I == I and V and I == I", "C is C", "C == C == C", "len(Q)", "Q[I]"],
    "S": ["T[I][I] = V", "T[I][I] += V", "T[I][I], T[I][I] = T[I][I], T[I][I]", "T[I][I:] = [V]",
          "del T[I][I]", "far[C] = V", "tally[C] += 1", "r, c = C", "r += 1", "cell = C",
          "loud.row, loud.col = C", "print(V)", "queue.append(C)", "queue.extend(C for _ in 'ab')",
          "heappush(heap, (I, C))", "seen.add(C)", "seen.remove(C)", "path += [C]", "path = path[::-1]",
          "path.insert(I, C)", "loud.append(V)", "del r", "for r, c in [C, C]: print(V)", "if V: print(V)",
          "path[:] = [C]", "x = T[I][I] = V", "print(V, C, sep=str(I))", "print(*C, len(Q))",
          "print(f'{cell} {path[-1]}')", "del path[I]", "del queue[I]", "del path[:I]", "del far[C]",
          "del path[I], path[I]", "del path[0], path", "path = path[1:]", "path = path[I:] + [C]", "path = Q",
          "cell, *path = path", "for node in list(Q): print(V)", "for cell in lazy(): print(V)", "node = C",
          "node.at = C", "nodes.remove(C)", "Q.clear()", "path.append(C, C)", "x = route(I)",
          "print(path, nodes)"],
}  # fmt: skip


def grow(text, rng):
    return "".join(grow(rng.choice(PARTS[each]), rng) if each in PARTS else each for each in text)


def program(seed):
    rng = Random(seed)
    handler = "except Exception as e: print(repr(e), e.__traceback__.tb_lineno)\n"
    guarded = "".join(f"try:\n    {grow('S', rng)}\n{handler}" for _ in range(12))
    return SET_UP + guarded + SHOW + grow("S", rng) + "\n"


def outcome(code):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        try:
            exec(code, names := {"__name__": "__main__"})
        except Exception as error:
            lines = [(each.filename, each.lineno) for each in traceback.extract_tb(error.__traceback__)]
            if sys.version_info < (3, 11):  # There `raise` puts back the frame that a hook has hidden.
                lines = [each for each in lines if each[0] == "p.py"]
            print(repr(error), lines)
    return printed.getvalue(), sorted(names)


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
def test_the_hooks_change_nothing():
    compared = 0
    for seed in range(200):
        try:
            plain = compile(source := program(seed), "p.py", "exec")
        except SyntaxError:  # The grammar can put `:=` where Python allows none.
            continue
        tree = ast.parse(source)
        writer = FactWriter(io.BytesIO())
        hooks = add_hooks(tree, Observer(writer), "p.py")
        definitions = writer.time
        assert outcome(bind(compile(tree, "p.py", "exec"), hooks)) == outcome(plain), source
        compared += writer.time > definitions
    assert compared > 120


@pytest.mark.parametrize("seed", range(1000, 1006))
def test_a_whole_run_prints_what_python_does(seed):
    plain = subprocess.run([sys.executable, "-c", program(seed)], capture_output=True, text=True, check=False)
    run = watch(program(seed))
    assert (run.output, run.outcome) == (plain.stdout, "error" if plain.returncode else "finished")
    assert "The run failed" not in run.message


IN_A_THREAD = "import threading\ndef main():\n    threading.Event().wait(0.2)\n    print('main')\n"
AS_IN_PYTHON = {
    "a thread": IN_A_THREAD + "threading.Thread(target=main).start()",
    "a thread after an error": IN_A_THREAD + "threading.Thread(target=main).start()\n1 / 0",
    "a daemon": "import threading\nthreading.Thread(target=threading.Event().wait, daemon=True).start()",
    "an open pool": "import concurrent.futures as f\npool = f.ThreadPoolExecutor()\npool.submit(print, 1)",
    "atexit": IN_A_THREAD + "import atexit\natexit.register(print, 2)\nthreading.Thread(target=main).start()",
    "descriptors": "import os\nprint(1, end='')\nos.write(1, b'2')\nos.system('echo 3')\nprint(4)",
    "the last words": "import os\nprint(1)\nos.write(1, b'2')",
    "the first stream": "import sys\nsys.stdout = None\nprint('a', file=sys.__stdout__)",
    "a new wrapper": "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.detach(), 'utf-8')\nprint(1)",
    "a file on the descriptor": "out = open(1, 'w', closefd=False)\nout.write('kept')",
    "a closed stream": "import sys\nprint(1)\nsys.stdout.close()",
    "a huge number": "table = [[10**5000, 0, 0], [0, 0, 0]]\nprint(table[1][1])",
}


@pytest.mark.parametrize("source", AS_IN_PYTHON.values(), ids=AS_IN_PYTHON)
def test_all_output_is_kept_in_order(source):
    plain = subprocess.run([sys.executable, "-uc", source], capture_output=True, text=True, check=False)
    run = watch(source)
    assert run.output.replace("\r\n", "\n") == plain.stdout
    assert run.outcome == ("error" if plain.returncode else "finished")


def test_a_file_that_is_left_open_gets_its_content(tmp_path):
    watch("out = open('route.txt', 'w')\nout.write('kept')", folder=str(tmp_path))
    assert (tmp_path / "route.txt").read_text() == "kept"


@pytest.mark.parametrize(("source", "output"), [("print(input())", "typed"), ("print('input')", "input")])
def test_piped_input_is_read_only_as_far_as_the_program_asks(source, output, tmp_path):
    (tmp_path / "p.py").write_text(source)
    command = [sys.executable, "-m", "mazegui", "watch", "p.py"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=tmp_path, text=True, **pipes) as process:
        process.stdin.write("typed\n")
        process.stdin.flush()  # The pipe stays open.
        assert (process.wait(60), process.stdout.read()) == (0, output + "\n")
