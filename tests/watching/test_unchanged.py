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
def deep(r, c):
    "A docstring."
    return [(r, c), *deep(r + 1, c)] if r < 2 else [grid[r][c]]
grid, words, loud = [[0, 1, 2], [3, 4, 5], [6, 7, 8]], ["abc", "def"], Loud()
far, tally, queue, heap, seen, path = {(0, 0): 0}, defaultdict(int), deque([(0, 0)]), [], set(), [(0, 1)]
r, c, cell = 0, 1, (1, 1)
"""
SHOW = "print(grid, far, dict(tally), queue, heap, len(seen), path, r, c, cell, loud.cells, deep.__doc__)\n"
PARTS = {
    "I": ["0", "1", "-1", "3", "r", "c", "r + 1", "tick(I)", "loud", "(r := 2)", "loud.row", "cell[0]",
          "'x'"],
    "T": ["grid", "grid", "grid", "words", "loud", "loud.cells", "tick(grid)", "grid[::-1]", "nowhere"],
    "C": ["(I, I)", "cell", "(r, c)", "tick(cell)", "path[-1]", "[r, c]"],
    "V": ["T[I][I]", "T[I][I:]", "T[I:][I]", "far[C]", "tally[C]", "C == C", "deep(I, I)", "I",
          "queue.popleft()", "heappop(heap)", "path.pop(I)",
          "[T[a][b] for a in range(2) for b in range(I)]", "far.get(C)", "r == I and c == I",
          "(lambda: T[I][I])()", "far.setdefault(C, I)", "{C: T[I][I] for _ in 'ab'}"],
    "S": ["T[I][I] = V", "T[I][I] += V", "T[I][I], T[I][I] = T[I][I], T[I][I]", "T[I][I:] = [V]",
          "del T[I][I]", "far[C] = V", "tally[C] += 1", "r, c = C", "r += 1", "cell = C",
          "loud.row, loud.col = C", "print(V)", "queue.append(C)", "queue.extend(C for _ in 'ab')",
          "heappush(heap, (I, C))", "seen.add(C)", "seen.remove(C)", "path += [C]", "path = path[::-1]",
          "path.insert(I, C)", "loud.append(V)", "del r", "for r, c in [C, C]: print(V)", "if V: print(V)",
          "path[:] = [C]", "x = T[I][I] = V"],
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
    for seed in range(300):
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
    assert compared > 200


@pytest.mark.parametrize("seed", range(1000, 1006))
def test_a_whole_run_prints_what_python_does(seed):
    plain = subprocess.run([sys.executable, "-c", program(seed)], capture_output=True, text=True, check=False)
    run = watch(program(seed))
    assert (run.output, run.outcome) == (plain.stdout, "error" if plain.returncode else "finished")
    assert "The run failed" not in run.message
