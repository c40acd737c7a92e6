"""Lesson files, the rules of a task, and a class's marks."""

import csv
import json
import shutil
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from hand_ins import hand_in_of

from mazegui import MazeError
from mazegui.cli import main
from mazegui.lessons import drafts, hand_in, lesson_file
from mazegui.lessons.attempts import Attempt
from mazegui.lessons.checking import check
from mazegui.lessons.identity import demands_of
from mazegui.lessons.intake import read_class
from mazegui.lessons.lesson import Rules
from mazegui.lessons.rules import Cause, count_statements, first_breach

FROZEN = Path(__file__).parent / "frozen"
TEXT = (FROZEN / "v1.lesson").read_text(encoding="utf-8")
LESSON = lesson_file.load(FROZEN / "v1.lesson")
CORRIDOR, BEND = LESSON.tasks
WALK = "while not_done():\n    move_forward()\n"


def test_the_frozen_lesson_opens_and_is_saved_whole():
    assert (CORRIDOR.points, CORRIDOR.hints, CORRIDOR.extra, BEND.title) == (
        2,
        ("Repeat.",),
        {"level": "easy"},
        "轉彎",
    )
    assert CORRIDOR.rules == Rules(max_statements=2, commands=("move_forward", "not_done"))
    assert lesson_file.parse(lesson_file.write(LESSON)) == LESSON


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_lesson_opens_as_notepad_saves_it(encoding):
    assert lesson_file.parse(TEXT.replace("\n", "\r\n").encode(encoding)) == LESSON


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"version": 1, "title"', '"version": 3, "title"', "from a newer mazegui"),
        (TEXT, "", "The file is empty"),
        ('"mazegui-lesson"', '"mazegui"', "not a mazegui lesson"),
        ('"id": "bend"', '"id": "Corridor"', "Task 2 (Corridor): An earlier task has the same id"),
        ('"id": "bend"', '"id": "a/b"', "fit for a file name"),
        ('"title": "轉彎", ', "", 'Task 2 (bend): The file is damaged: "title"'),
        ('"max_moves"', '"max_move"', 'Task 2 (bend): There is no rule "max_move"'),
        ('"not_done"', '"fly"', 'Task 1 (corridor): There is no command "fly"'),
        ('"points": 2', '"points": NaN', "Its points must be"),
        ('"max_moves": 4', '"max_moves": true', '"max_moves" must look like'),
        ("[[0, 4]]", "[]", "Task 1 (corridor): Maze 2: Place a goal first"),
        ('"Repeat."', json.dumps("x" * 100_001), '"hints" is too long'),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_lesson_is_refused_with_the_task_and_the_cause(old, new, words):
    with pytest.raises(MazeError) as caught:
        lesson_file.parse(TEXT.replace(old, new).encode())
    assert words in str(caught.value)


def test_any_damage_is_refused_or_harmless():
    rng, refused = Random(0), 0
    for _ in range(400):
        document = json.loads(TEXT)
        holder = document
        while True:
            key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if not (isinstance(holder[key], dict | list) and holder[key] and rng.random() < 0.8):
                break
            holder = holder[key]
        holder[key] = rng.choice([None, -1, 1.5, "", [], {}, [[]], True, 10**30])
        try:
            lesson = lesson_file.parse(json.dumps(document).encode())
        except MazeError:
            refused += 1
        else:
            assert lesson_file.parse(lesson_file.write(lesson)) == lesson
    assert refused > 200


@pytest.mark.parametrize(
    ("task", "source", "cause", "words"),
    [
        (CORRIDOR, WALK, None, "Passed in both mazes"),
        (CORRIDOR, "move_forward()\nmove_forward()", Cause.NOT_REACHED, "Maze 2: "),
        (CORRIDOR, "pass\n" + WALK, Cause.STATEMENTS, "3 blocks, and this task allows 2"),
        (
            CORRIDOR,
            "while is_path_forward(): move_forward()",
            Cause.COMMAND,
            "does not allow is_path_forward",
        ),
        (CORRIDOR, "while True: pass", Cause.ENDLESS, "for ever"),
        (CORRIDOR, "while", Cause.ERROR, "Line 1: SyntaxError"),
        (CORRIDOR, "move_forward（）", Cause.ERROR, "Line 1: “（” is a full-width character"),
        (CORRIDOR, "# Nothing yet.", Cause.NO_ANSWER, "empty"),
        (BEND, "turn_left()\nmove_forward()", Cause.NOT_REACHED, "Walked into the edge"),
        (BEND, "for _ in 'abc': move_forward(); turn_right()", Cause.MOVES, "a shortest route, of 1"),
        (
            BEND,
            "for n in 2, 1, 2:\n  for _ in range(n): move_forward()\n  turn_right()",
            Cause.MOVES,
            "allows 4",
        ),
        (BEND, "from mazegui.navigators.bfs import navigate", Cause.COMMAND, "mazegui.navigators"),
    ],
)
def test_a_check_says_which_rule_failed(task, source, cause, words):
    verdict = check(task, source)
    assert verdict.cause is cause and words in verdict.message.english


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("robot.go_back()", "go_back"),
        ("def navigate(r): r.turn(1)", "turn"),
        ("def navigate(robot, plan): pass", "maze"),
        ("def navigate(robot, plan, /): pass", "maze"),
        ("def solve(maze, start, goal): pass", "solve"),
        ("back = go_back", "go_back"),
        ("go_back = go_back\ngo_back()", "go_back"),
        ("while front_is_clear(): move_forward()", "front_is_clear"),
        ("exec('go_back()')", "exec"),
        ("def turn_right(): move_forward()\nturn_right()", None),
        ("position = cost = 0\nprint(position, cost, 'go_back()')", None),
    ],
)
def test_only_the_tasks_commands_are_allowed(source, name):
    breach = first_breach(source, Rules(commands=("move_forward",)))
    assert (breach and breach.message.args["name"]) == name


def test_nested_statements_count():
    assert count_statements("if a:\n  b(); c()\nelif d:\n  e()\nelse:\n  f()  # g()") == 6


@pytest.fixture
def folder(tmp_path):
    def put(name, data):
        (path := tmp_path / "class" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data if isinstance(data, bytes) else data.encode())

    put("one.handin", (FROZEN / "v1.handin").read_bytes())
    put("again.txt", hand_in_of("pupil  1", "Loops", corridor="move_forward()"))
    put("formula.handin", hand_in_of("=1+1", "Other", corridor=WALK))
    put("Pupil 10.handin", (FROZEN / "v1.handin").read_bytes()[:60])
    put("Pupil 2/work/Corridor.py.txt", WALK.encode("utf-16"))
    put("Pupil 2/bendy.py", "")
    put("desktop.ini", "")
    (tmp_path / "class" / "Pupil 3").mkdir()
    return tmp_path / "class"


def test_every_pupil_is_listed_with_a_mark_or_the_reason(folder, capsys):
    assert (
        main(["mark", str(FROZEN / "v1.lesson"), str(folder), "--json", "--csv", str(folder / "m.csv")]) == 0
    )
    marks = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [(each["pupil"], each["points"]) for each in marks] == [
        ("=1+1", None), ("pupil 1", 0), ("Pupil 1", 3), ("Pupil 2", 2), ("Pupil 3", None), ("Pupil 10", None),
    ]  # fmt: skip
    reasons = ["another lesson", "again.txt", "one.handin", "bendy.py", "folder is empty", "damaged"]
    assert all(words in each["problem"] for words, each in zip(reasons, marks, strict=True))
    assert marks[3]["tasks"]["bend"] == {"passed": False, "message": "No answer."} and marks[3]["out_of"] == 3
    rows = list(csv.reader((folder / "m.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert rows[0][:4] == ["Pupil", "A long way", "轉彎", "Total"] and rows[3][:5] == [
        "Pupil 1",
        "2",
        "1",
        "3",
        "3",
    ]
    assert not rows[1][0].startswith("=")


def test_the_table_names_the_hard_tasks(folder, capsys):
    assert main(["mark", str(FROZEN / "v1.lesson"), str(folder)]) == 0
    assert "Most gave no answer to: bend" in capsys.readouterr().out


def test_marks_never_replace_an_input(folder):
    lesson = shutil.copy(FROZEN / "v1.lesson", folder)
    for target in lesson, folder / "one.handin", folder / "Pupil 2/work/Corridor.py.txt":
        assert main(["mark", str(lesson), str(folder), "--csv", str(target)]) == 2


def mark(folder, capsys, files):
    """The marks by pupil, and what was said of the files."""
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    assert main(["mark", str(FROZEN / "v1.lesson"), str(folder), "--json"]) == 0
    out, err = capsys.readouterr()
    return {each["pupil"]: each for each in map(json.loads, out.splitlines())}, err


def test_the_better_program_counts_and_no_claimed_pass_is_trusted(tmp_path, capsys):
    cases = {"unchecked": (WALK, "oops"), "spoiled": ("oops", WALK), "forged": ("", "move_forward()")}
    files = {}
    for name, (latest, passed) in cases.items():
        work = {"corridor": (Attempt(latest), Attempt(passed, passed=True, demands=demands_of(CORRIDOR)))}
        files[f"{name}.handin"] = hand_in.write(hand_in.HandIn(name, "Loops", "Loops", work))
    marks, _said = mark(tmp_path, capsys, files)
    assert {name: each["points"] for name, each in marks.items()} == {
        "unchecked": 2,
        "spoiled": 2,
        "forged": 0,
    }
    assert marks["forged"]["tasks"]["corridor"]["message"].startswith("Maze 1")


def test_another_lessons_hand_in_earns_nothing_though_its_tasks_match(tmp_path, capsys):
    first = (FROZEN / "v1.handin").read_bytes().replace(b"Loops", b"Last term")
    same_title = hand_in_of("Bob", "Loops", corridor=WALK).replace(b'_id": "Loops', b'_id": "other')
    marks, _said = mark(tmp_path, capsys, {"a.handin": first, "b.handin": same_title})
    assert [(each["points"], "another lesson" in each["problem"]) for each in marks.values()] == [
        (None, True)
    ] * 2


def test_the_folder_above_a_class_loses_no_pupil_and_mixes_none(tmp_path, capsys):
    files = {
        "7A/Amy/corridor.py": WALK,
        "7A/Bob/corridor.py": "pass",
        "7B/cy.handin": hand_in_of("Cy", "Loops", corridor=WALK),
        "7B/Di/corridor.py": WALK,
        "Ed/ed.handin": hand_in_of("Ed", "Loops", corridor="pass"),
        "Ed/corridor.py": WALK,
    }
    marks, said = mark(tmp_path, capsys, files)
    points = {name: each["points"] for name, each in marks.items()}
    assert (points, said) == ({"7A/Amy": 2, "7A/Bob": 0, "Cy": 2, "7B/Di": 2, "Ed": 2}, "")


def test_every_file_that_is_not_marked_is_named(tmp_path, capsys):
    strays = ["Bob.docx", ".Cy.handin", "corridor.py", "Di.zip", "Amy/bend.png", "Amy/old/corridor.py"]
    files = dict.fromkeys([*strays, "Amy/corridor.py", "Ed/1/2/3/4/5/6/corridor.py"], WALK)
    marks, said = mark(tmp_path, capsys, files)
    named = [line.split(": ")[2] for line in said.splitlines()]
    assert sorted(named) == sorted([*strays, "Ed/1/2/3/4/5/6"]) and marks["Amy"]["points"] == 2


@pytest.mark.parametrize("seed", range(40))
def test_any_folder_has_each_file_accounted_for_and_each_hand_in_a_row(tmp_path, seed):
    rng, made, handed_in = Random(seed), set(), set()
    for number in range(12):
        folders = rng.choices("AB", k=rng.randrange(4))
        name = rng.choice(["corridor.py", "bend.py", "bend.py.txt", "a.docx", "a.zip", f"{number}.handin"])
        path = tmp_path.joinpath(*folders, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(hand_in_of(name, "Loops", bend=WALK) if "handin" in name else WALK.encode())
        made.add("/".join([*folders, name]))
        handed_in |= {name} if "handin" in name else set()
    pupils, files, *_stray = read_class(tmp_path, LESSON)
    assert {each.name for each in files} == made
    assert handed_in <= {pupil.name for pupil in pupils}
    read = [path for pupil in pupils for path in pupil.files]
    assert sorted(read) == sorted(tmp_path / each.name for each in files if each.marked)


@pytest.mark.parametrize(("name", "points"), [("v1.handin", 3), ("v2.handin", 2)])
def test_a_frozen_hand_in_is_marked_by_itself(capsys, name, points):
    assert main(["mark", str(FROZEN / "v1.lesson"), str(FROZEN / name), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["points"] == points


def karel_task(notes, goals=((0, 1), (0, 2)), **rules):
    maze = {"walls": "block", "start": [0, 0], "goals": goals, "grid": ["...."], "notes": notes}
    task = {"id": "karel", "title": "Karel", "mazes": [maze], "rules": rules}
    document = {"format": "mazegui-lesson", "version": 1, "title": "Karel", "tasks": [task]}
    return lesson_file.parse(json.dumps(document).encode()).tasks[0]


def test_karels_bag_is_part_of_a_task_and_other_notes_are_not():
    def demands(notes):
        return demands_of(karel_task(notes))

    bags = ["", "BeeperBag: 0", "BeeperBag: 1", "BeeperBag: INFINITY"]
    assert len(set(map(demands, bags))) == len(bags)
    assert demands("Week 2") == demands("")
    assert demands("Week 2\nbeeperbag:1") == demands("BeeperBag: 1")


@pytest.mark.parametrize(
    ("moves", "cause", "words"),
    [
        (0, Cause.NOT_REACHED, "ended at (0, 0), away from a goal"),
        (1, None, "Passed"),
        (2, Cause.MOVES, "It took 2 moves"),
        (3, Cause.NOT_REACHED, "ended at (0, 3), away from a goal"),
    ],
)
def test_an_answer_that_leaves_beepers_is_judged_by_where_it_ends(moves, cause, words):
    source = "from karel.stanfordkarel import *\nput_beeper()\n" + "move()\n" * moves
    verdict = check(karel_task("BeeperBag: 1", max_moves=1), source)
    assert verdict.cause is cause
    assert words in verdict.message.english


def test_version_1_is_marked_after_its_lesson_is_renamed_but_not_for_a_copy():
    def saved(lesson, ids):
        return lesson_file.parse(drafts.checked_bytes(drafts.finished(lesson, ids)))

    def is_marked(lesson):
        return read_class(FROZEN / "v1.handin", lesson).files[0].marked

    lesson = replace(LESSON, id="5f3a")
    for title in ("Loops, week 2", "Repeating"):
        lesson = saved(replace(lesson, title=title), drafts.Ids(lesson, has_file=True))
        assert is_marked(lesson)
    copy = drafts.as_new(LESSON)
    assert not is_marked(saved(replace(copy, title="Next unit"), drafts.Ids(copy)))
    saved_as = drafts.Ids(lesson, has_file=True)
    saved_as.lesson_id = "another"
    assert not is_marked(saved(lesson, saved_as))
