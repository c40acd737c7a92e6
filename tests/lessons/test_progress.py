"""A pupil's stored work: the released files, and files that must not be written over."""

import json
import shutil
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from hand_ins import hand_in_of, sources_in

from mazegui import MazeError
from mazegui.lessons import course, hand_in, identity, lesson_file
from mazegui.lessons.progress import Progress, TargetTakenError, pupils

FROZEN = Path(__file__).parent / "frozen"
LESSON = lesson_file.load(FROZEN / "v1.lesson")
CORRIDOR, BEND = LESSON.tasks
WALK = "while not_done():\n    move_forward()\n"


def write(progress, task, source):
    progress.open_task(task)
    progress.set_answer(task, source)


def assert_whole(progress):
    assert (progress.answer(CORRIDOR), progress.answer(BEND)) == (
        "# 再試一次\nmove_forward()\n",
        "turn_right()\n",
    )
    assert (progress.last_pass(CORRIDOR).source, progress.last_pass(BEND)) == (WALK, None)
    assert progress.passed(CORRIDOR)


@pytest.mark.parametrize("version", [1, 2])
def test_frozen_progress_opens_whole_and_is_saved_whole(tmp_path, version):
    root = shutil.copytree(FROZEN / f"progress-v{version}", tmp_path / "progress")
    assert pupils(root, LESSON) == ["Pupil 1"]
    for _opening in range(2):
        progress = Progress(LESSON, "pupil 1", root)
        assert_whole(progress)
        assert (progress.pupil, progress.task_id, progress.problem) == ("Pupil 1", "bend", None)
        progress.save()


def test_the_frozen_hand_in_of_version_2_opens_whole():
    progress = Progress(LESSON, "Pupil 1")
    progress.take_in(hand_in.load(FROZEN / "v2.handin"))
    assert_whole(progress)


def test_handing_in_over_version_1_keeps_its_answers(tmp_path):
    path = Path(shutil.copy(FROZEN / "v1.handin", tmp_path))
    progress = Progress(LESSON, "Pupil 1")
    for source in ("first", "second"):
        write(progress, CORRIDOR, source)
        progress.hand_in_to(path)
    assert sources_in(path) == {"corridor": {WALK, "second"}, "bend": {"turn_right()\nmove_forward()\n"}}


def test_version_1_knows_the_course_in_either_language():
    for code in ("en", "zh_TW"):
        work = hand_in.HandIn("Ada", course.in_language(code).title, "", {})
        assert identity.is_for(work, course.load()) and not identity.is_for(work, LESSON)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (hand_in_of("Bob", "Loops", bend="his"), "work of Bob"),
        (hand_in_of("Ada", "Other", bend="hers"), "another lesson"),
        (hand_in_of("Ada", "Loops", bend="hers")[:-5], "damaged"),
        (hand_in_of("Ada", "Loops").replace(b": 2", b": 3"), "newer mazegui"),
    ],
)
def test_a_file_that_holds_anything_else_is_left_alone(tmp_path, data, words):
    (path := tmp_path / "a.handin").write_bytes(data)
    progress = Progress(LESSON, "Ada")
    with pytest.raises(TargetTakenError, match=words):
        progress.hand_in_to(path)
    assert path.read_bytes() == data and progress.programs(BEND) == []


def test_no_hand_in_is_written_that_would_not_open(tmp_path):
    progress = Progress(LESSON, "Ada")
    write(progress, BEND, "#" * hand_in.MOST_BYTES)
    with pytest.raises(MazeError, match="too large"):
        progress.hand_in_to(tmp_path / "a.handin")
    assert not list(tmp_path.iterdir())


def test_progress_that_is_damaged_during_the_work_is_set_aside(tmp_path):
    progress = Progress(LESSON, "Ada", tmp_path)
    write(progress, BEND, "mine")
    progress.save()
    next(tmp_path.glob("*/*.json")).write_text("{ half")
    progress.save()
    assert [each.read_text() for each in tmp_path.glob("*/*.damaged")] == ["{ half"]
    assert Progress(LESSON, "Ada", tmp_path).answer(BEND) == "mine"


def test_a_copied_lesson_file_with_other_mazes_overwrites_nothing(tmp_path):
    other = replace(CORRIDOR, mazes=BEND.mazes)
    for task, source in ((CORRIDOR, "one"), (other, "two")):
        progress = Progress(replace(LESSON, tasks=(task,)), "Ada", tmp_path)
        write(progress, task, source)
        progress.set_passed(task, source)
        progress.save()
    progress = Progress(LESSON, "Ada", tmp_path)
    assert progress.passed(CORRIDOR) and progress.last_pass(CORRIDOR).source == "one"


def test_any_damage_to_a_hand_in_is_refused_or_harmless(tmp_path):
    rng, refused, path = Random(0), 0, tmp_path / "a.handin"
    for _ in range(300):
        holder = document = json.loads((FROZEN / "v2.handin").read_bytes())
        if rng.random() < 0.8:
            holder = rng.choice(document["tasks"]["corridor"])
        values = [None, -1, 1.5, "", [], {}, {"": 1}, True, 10**30, "9999-12-31T23:59:59.999+00:00"]
        holder[rng.choice(list(holder))] = rng.choice(values)
        path.write_text(json.dumps(document))
        progress = Progress(LESSON, "Pupil 1")
        try:
            progress.take_in(hand_in.load(path))
        except MazeError:
            refused += 1
        else:
            write(progress, CORRIDOR, "new")
            assert progress.answer(CORRIDOR) == "new"
    assert refused > 150
