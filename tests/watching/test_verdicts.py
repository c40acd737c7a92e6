"""A verdict rests on all that a program gave, and gives way to a question or to silence where it must."""

import pytest
from watching.in_process import understood

FUNCTION = """
from collections import deque
maze = [[0, 0, 0, 0], [1, 1, 1, 0], [0, 1, 0, 0], [0, 1, 0, 0]]
def find(start, goal):
    queue, parent = deque([start]), {start: None}
    while queue:
        r, c = queue.popleft()
        if (r, c) == goal:
            path = [goal]
            while parent[path[0]]:
                path.insert(0, parent[path[0]])
            return path
        for nr, nc in (r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c):
            if 0 <= nr < 4 and 0 <= nc < 4 and maze[nr][nc] == 0 and (nr, nc) not in parent:
                parent[nr, nc] = r, c
                queue.append((nr, nc))
"""
SEARCH = FUNCTION + "path = find((0, 0), (3, 3))\n"
LETTERS = "print(''.join('{}'[b[0] - a[0]] for a, b in zip(path, path[1:])))"
PICTURE = """
for a in range(4):
    print("".join("*" if ({}) in path else ".#"[maze[a][b]] for b in range(4)))
"""
TWO_FUNCTIONS = """
maze = [[1, 1, 1, 1, 1], [1, 0, 0, 0, 1], [1, 0, 1, 0, 1], [1, 1, 1, 2, 1]]
def enter(r, c):
    if maze[r][c] == 2:
        raise SystemExit
    if maze[r][c] == 0:
        maze[r][c] = 3
        spread(r, c)
def spread(r, c):
    for a, b in (r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c):
        enter(a, b)
spread(2, 1)
"""
FROM_EACH_NEIGHBOUR = """
maze = [[1, 1, 1, 1, 1], [1, 0, 0, 0, 1], [1, 0, 1, 0, 1], [1, 1, 1, 0, 1]]
start, seen = (1, 1), set()
def go(r, c):
    if maze[r][c] or (r, c) in seen:
        return False
    seen.add((r, c))
    return (r, c) == (3, 3) or go(r, c + 1) or go(r + 1, c) or go(r, c - 1) or go(r - 1, c)
print(go(start[0], start[1] + 1) or go(start[0] + 1, start[1]))
"""


def findings(source, **guesses):
    return understood(source, **guesses).findings


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("print(path)", "print(path[:-2])"),
        ("print('Shortest distance:', len(path) - 1)", "print('Shortest distance:', len(path) + 1)"),
        (LETTERS.format("RD"), LETTERS.format("RU")),
        (PICTURE.format("a, b"), PICTURE.format("b, a")),
        ("print('Found')", "print('No path')"),
    ],
    ids=["cells", "length", "moves", "picture", "words"],
)
def test_a_route_that_is_handed_back_is_ticked_only_if_it_is_printed_rightly(true, false):
    assert findings(SEARCH + true).verdict == "right"
    assert findings(SEARCH + false).verdict != "right"


def test_a_later_search_that_finds_no_way_holds_back_the_tick():
    twice = SEARCH + "print(path)\nprint(find((0, 0), (2, 2)))"
    assert findings(twice).verdict == "right"
    shared = twice.replace("{start: None}", "kept").replace("def find", "kept = {(0, 0): None}\ndef find")
    assert findings(shared).verdict != "right"


def test_a_search_may_begin_where_the_last_one_ended():
    assert len(understood(SEARCH + "print(find((3, 3), (0, 0)))").worlds) == 2


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ("return path", "return path[:3] + path[4:]", "diagonally from (0, 2) to (1, 3)"),
        ("return path", "return path[:1] + path[2:]", "jumps from (0, 0) to (0, 2)"),
        ("return path", "return", "no way, but a route exists (6 moves)"),
    ],
)
def test_a_wrong_answer_is_judged_as_it_was_given(right, wrong, words):
    found = findings(SEARCH.replace(right, wrong) + "print(path)")
    assert found.verdict == "wrong"
    assert words in found.reason.english


def test_rows_and_columns_that_index_the_other_way_are_asked_about():
    source = SEARCH.replace("maze[nr][nc]", "maze[nc][nr]") + "print(path)"
    found = findings(source)
    assert found.verdict == "unjudged"
    assert findings(source, **found.question.guesses._asdict()).verdict == "wrong"
    assert findings(source, swapped=True).verdict == "right"


def test_what_the_user_settles_is_obeyed():
    source = SEARCH + "print(path)"
    assert findings(source, goal=(2, 2)).verdict == "wrong"
    assert findings(source, walls=("0",)).grid[0] == "####"
    assert findings(source, answer="").route is None


def test_a_start_is_never_taken_from_the_second_cell():
    assert findings(TWO_FUNCTIONS).start == (2, 1)
    assert findings(FROM_EACH_NEIGHBOUR).start in (None, (1, 1))


def test_a_list_of_words_is_no_maze():
    assert findings("words = ['ESE', 'SEE', 'EES']\nprint(words)").grid == ()
