"""Calls that run in children and are polled, and the rule for what is too small to need one."""

import os
import subprocess
import threading
from functools import partial

import pytest
from programs import guests

from mazegui.core.errors import MazeError
from mazegui.process.calls import Call, ChildCalls
from mazegui.process.worker import WorkerDied
from mazegui.process.workload import Workload, is_small

PATIENCE = 60


def call(heard, function, *args, **handlers):
    work = partial(function, *args)
    return Call(lambda: work, heard.append, heard.append, **{"progress": heard.append, **handlers})


def deliver(calls, count):
    for _ in range(count):
        assert calls.deliver(PATIENCE)


def test_handlers_run_in_order_and_only_when_the_caller_polls():
    heard = []
    calls = ChildCalls()
    calls.start([call(heard, guests.count_to, 3)])
    calls.join()
    assert heard == []
    deliver(calls, 4)
    assert heard == [0, 1, 2, "done"]
    assert not calls.deliver()


def test_one_worker_serves_call_after_call_and_is_replaced_if_it_dies():
    heard = []
    calls = ChildCalls()
    calls.start([call(heard, *each) for each in ([os.getpid], [os.getpid], [os._exit, 3], [os.getpid])])
    deliver(calls, 4)
    first, second, died, last = heard
    assert first == second != last
    assert isinstance(died, WorkerDied) and died.status == 3
    guests.assert_ends(last)


def test_a_call_may_be_started_after_all_the_others_have_ended():
    heard = []
    calls = ChildCalls()
    for number in (-1, -2):
        calls.start([call(heard, abs, number)])
        deliver(calls, 1)
    assert heard == [1, 2]


def test_a_report_that_is_intercepted_is_not_delivered():
    heard = []
    calls = ChildCalls()
    calls.start([call(heard, guests.count_to, 3, intercept=lambda number: number == 1)])
    deliver(calls, 3)
    assert heard == [0, 2, "done"]


def test_cancelling_ends_a_call_that_is_held_up_by_the_backlog_and_begins_no_other():
    heard = []
    is_held_up = threading.Event()

    def notice(number):
        if number == 2:
            is_held_up.set()

    calls = ChildCalls(backlog=2)
    calls.start([call(heard, guests.count_to, 10**9, intercept=notice), call(heard, abs, -7)])
    assert is_held_up.wait(PATIENCE)
    assert calls.backlog_is_full
    calls.cancel()
    calls.join()
    while calls.deliver():
        pass
    assert heard == [0, 1]


def test_a_process_that_cannot_start_fails_its_call(monkeypatch):
    def refuse(*_args, **_options):
        raise OSError(11, "Too many processes")

    monkeypatch.setattr(subprocess, "Popen", refuse)
    monkeypatch.setenv("PYTHONUNBUFFERED", "no template has this")
    heard = []
    calls = ChildCalls()
    calls.start([call(heard, abs, -1)])
    deliver(calls, 1)
    assert isinstance(heard[0], MazeError) and "Too many processes" in str(heard[0])


@pytest.mark.parametrize(
    ("workload", "everyday", "noticeable"),
    [
        (Workload.MAZE_POINTS, 101 * 101, 301 * 301),
        (Workload.SAVED_POINTS, 1001 * 1001, 2001 * 2001),
        (Workload.MAZE_FILE_BYTES, 2 * 101 * 101, 2 * 301 * 301),
        (Workload.LESSON_FILE_BYTES, 100_000, 1_000_000),
        (Workload.NAVIGATED_CELLS, 32 * 32, 150 * 150),
    ],
)
def test_everyday_work_needs_no_child_and_a_noticeable_pause_does(workload, everyday, noticeable):
    assert is_small(workload, everyday)
    assert not is_small(workload, noticeable)
