"""A pupil edits, checks and hands in, in any order, in two windows on each of two computers.

The teacher revises the lesson, the clocks disagree, and a computer is wiped. The model knows nothing of
branches or times. Every program is a different text, and each place simply has the set of all that it has
ever heard of. It must hold exactly those that the pupil has not written over in any of them.
"""

import shutil
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta, timezone
from itertools import count
from random import Random

import pytest
from hand_ins import sources_in
from pupil import LOOP, Pupil, corridor, give_name

from mazegui.lessons import attempts, hand_in, lesson_file
from mazegui.lessons.lesson import Lesson, Task
from mazegui.lessons.progress import Progress

REVISIONS = [
    Lesson("Loops", (Task("a", "A", (corridor(length),)), Task("b", "B", (corridor(2),))), "loops")
    for length in (2, 3)
]


@dataclass(frozen=True)
class Fact:
    """The pupil wrote this program, or saw it pass, in the place of another."""

    task: str
    length: int  # of the task's corridor, which tells its revisions apart
    source: str
    passed: bool
    over: "Fact | None"


def alive(facts, task):
    gone = {fact.over for fact in facts}
    return [fact for fact in facts if fact.task == task and fact not in gone]


def owed(facts, task):
    return {fact.source for fact in alive(facts, task)}


class Direct:
    """Does what the window does with a `Progress`."""

    def __init__(self, lesson, home):
        self.progress = Progress(lesson, "Ada", home / "progress")

    def show(self, task):
        self.progress.save()
        return self.progress.open_task(task)

    def write(self, task, source):
        self.progress.set_answer(task, source)
        self.progress.save()

    def check(self, task, source):
        self.progress.set_passed(task, source)
        self.progress.save()

    def hand_in(self, path):
        self.progress.hand_in_to(path)
        self.progress.save()

    def open(self, path):
        self.progress.take_in(hand_in.load(path))
        self.progress.save()

    def reachable(self, task):
        return {each.source for each in self.progress.programs(task)}

    def close(self):
        self.progress.save()


class Real:
    """Works a real window."""

    def __init__(self, user, lesson):
        path = user.folder / "loops.lesson"
        path.write_bytes(lesson_file.write(lesson))
        user.window.open_file(path)
        give_name(user, "Ada")
        self.lesson, self.pupil = lesson, Pupil(user)
        self.progress = self.pupil.window.progress
        self.pupil.wait(self.pupil.window.isActiveWindow)

    def show(self, task):
        number = self.lesson.tasks.index(task)
        for row in (1 - number, number):
            self.pupil.find("tasks").setCurrentRow(row)
        return self.pupil.code

    def write(self, task, source):
        self.pupil.write(source)
        self.show(task)

    def check(self, task, source):
        self.pupil.do("check")
        self.pupil.wait(lambda: "Passed" in self.pupil.says("task_result"))

    def hand_in(self, path):
        self.pupil.will_pick(path)
        self.pupil.do("hand_in")

    def open(self, path):
        self.pupil.will_pick(path)
        self.pupil.do("open_hand_in")

    def reachable(self, task):
        return {self.show(task), *self.pupil.other_programs()} - {""}

    def close(self):
        self.pupil.do("leave")
        if self.pupil.dialog():
            self.pupil.answer("Not now")


@dataclass
class Computer:
    home: object
    skew: timedelta
    facts: set = field(default_factory=set)
    windows: dict = field(default_factory=dict)


class Story:
    def __init__(self, seed, folder, monkeypatch, open_window):
        self.rng, self.open_window = Random(seed), open_window
        skews = timedelta(), timedelta(days=self.rng.choice([-3000, 0, 3000]))
        self.computers = [Computer(folder / f"home{at}", skew) for at, skew in enumerate(skews)]
        self.files = {folder / name: set() for name in ("stick.handin", "mail.handin")}
        self.serial, self.here = count(), self.computers[0]
        monkeypatch.setattr(attempts, "now", self.now)

    def now(self):
        return (
            datetime(2026, 9, 1, tzinfo=timezone.utc) + self.here.skew + timedelta(seconds=next(self.serial))
        )

    def step(self):
        here = self.here = self.rng.choice(self.computers)
        slot = self.rng.randrange(2)
        if slot not in here.windows:
            lesson = self.rng.choice(REVISIONS)
            here.windows[slot] = self.open_window(lesson, here.home), lesson
        window, lesson = here.windows[slot]
        task, path = self.rng.choice(lesson.tasks), self.rng.choice(list(self.files))
        move = self.rng.choice(
            ["edit", "edit", "pass", "pass", "hand in", "hand in", "open", "close", "wipe"]
        )
        if move in ("edit", "pass"):
            self.work(window, task, move == "pass")
        elif move == "hand in":
            self.hand_in(window, path)
        elif move == "open" and path.exists():
            window.open(path)
            here.facts |= self.files[path]
        elif move == "close":
            here.windows.pop(slot)[0].close()
            return
        elif move == "wipe":
            self.hand_in(window, path)
            self.close_all(here)
            shutil.rmtree(here.home / "progress")
            here.facts.clear()
            return
        for each in lesson.tasks:
            self.look(window, each)

    def work(self, window, task, passes):
        facts, length = self.here.facts, task.mazes[0].cols
        shown = window.show(task)
        same = [fact for fact in alive(facts, task.id) if fact.length == length]
        source = f"# {next(self.serial)}\n{LOOP}"
        window.write(task, source)
        over = next((fact for fact in same if fact.source == shown and not fact.passed), None)
        facts.add(Fact(task.id, length, source, False, over))
        assert window.show(task) == source
        if passes:
            # Of passes on two computers, either may be the last. It must be one that still stands.
            before = window.progress.last_pass(task)
            standing = {fact.source: fact for fact in same if fact.passed}
            over = standing[before.source] if standing else None
            window.check(task, source)
            facts.add(Fact(task.id, length, source, True, over))
            assert window.progress.last_pass(task).source == source

    def hand_in(self, window, path):
        window.hand_in(path)
        self.here.facts |= self.files[path]
        self.files[path] = set(self.here.facts)
        for name in "ab":
            assert sources_in(path).get(name, set()) == owed(self.files[path], name)

    def look(self, window, task):
        facts = alive(self.here.facts, task.id)
        assert window.show(task) in ({fact.source for fact in facts if not fact.passed} or {""})
        assert window.reachable(task) == owed(self.here.facts, task.id)
        has_passed = any(fact.passed and fact.length == task.mazes[0].cols for fact in facts)
        assert window.progress.passed(task) == has_passed

    def close_all(self, computer):
        while computer.windows:
            computer.windows.popitem()[1][0].close()

    def tell(self, steps):
        for _ in range(steps):
            self.step()
        for computer in self.computers:
            self.here = computer
            self.close_all(computer)
            window = Direct(REVISIONS[0], self.here.home)
            for task in REVISIONS[0].tasks:
                self.look(window, task)


@pytest.mark.parametrize("seed", range(40))
def test_no_order_of_events_loses_a_program(seed, tmp_path, monkeypatch):
    Story(seed, tmp_path, monkeypatch, Direct).tell(60)


@pytest.mark.parametrize("seed", range(3))
def test_nor_does_it_in_real_windows(seed, tmp_path, monkeypatch, launch):
    def open_window(lesson, home):
        monkeypatch.setenv("MAZEGUI_HOME", str(home))
        return Real(launch(), lesson)

    Story(seed, tmp_path, monkeypatch, open_window).tell(20)


def test_two_windows_that_edit_the_same_program_keep_both(tmp_path):
    task = REVISIONS[0].tasks[0]
    first = Direct(REVISIONS[0], tmp_path)
    first.show(task)
    first.write(task, "shared")
    second = Direct(replace(REVISIONS[0], title="Renamed"), tmp_path)
    assert second.show(task) == "shared"
    second.write(task, "second")
    first.write(task, "first")
    assert (second.show(task), second.reachable(task)) == ("first", {"first", "second"})
