"""No part of a folder is left out of a comparison without a word."""

import errno
import os

from mazegui.lab.inputs import UnreadableScript, script_files


def test_a_subfolder_that_cannot_be_read_takes_part_and_fails(tmp_path, monkeypatch):
    for pupil in ("ann", "bob"):
        (tmp_path / pupil).mkdir()
        (tmp_path / pupil / "mine.py").write_text("move_forward()")
    scandir = os.scandir

    def refuse_bob(path):  # A mode would not keep the administrator out.
        if str(path).endswith("bob"):
            raise PermissionError(errno.EACCES, "Permission denied", path)
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refuse_bob)
    ann, bob = script_files(tmp_path)
    assert (ann.name, bob.name) == ("ann/mine.py", "bob")
    assert isinstance(bob, UnreadableScript)
