"""Both ways of listing a process's descendants find them all, whichever thread started them."""

import subprocess
import sys

import pytest

from mazegui.process import family

WAITS = "import os, sys; print(os.getpid(), flush=True); sys.stdin.read()"
STARTS_FROM_A_THREAD = f"""
import subprocess, sys, threading
threading.Thread(target=subprocess.run, args=[[sys.executable, "-S", "-c", {WAITS!r}]]).start()
"""


@pytest.mark.parametrize("lists_children", sorted({False, family._LISTS_CHILDREN}))
def test_a_grandchild_is_found_and_a_process_that_has_gone_has_no_family(lists_children, monkeypatch):
    monkeypatch.setattr(family, "_LISTS_CHILDREN", lists_children)
    command = [sys.executable, "-S", "-c", STARTS_FROM_A_THREAD]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        grandchild = int(child.stdout.readline())
        first, *others = (each.pid for each in family.family_of(child.pid))
    assert first == child.pid and grandchild in others
    assert family.family_of(grandchild) == []
