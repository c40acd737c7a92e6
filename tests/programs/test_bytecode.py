"""The child caches mazegui's own bytecode, so that it starts quickly, but never a user's."""

from mazegui.generators import generate
from mazegui.programs.runner import record
from mazegui.programs.scripts import Script


def test_only_our_own_bytecode_is_cached(tmp_path, monkeypatch):
    cache = tmp_path / "cache"
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    monkeypatch.setenv("PYTHONPYCACHEPREFIX", str(cache))
    (tmp_path / "my_moves.py").write_text("def spin():\n    turn_left()\n", encoding="utf-8")
    (tmp_path / "mine.py").write_text("import my_moves\nmy_moves.spin()\n", encoding="utf-8")

    run = record(generate("kruskal", 5, 5), Script.from_file(tmp_path / "mine.py"))

    assert run.turns == 1
    assert list(cache.rglob("robot.*.pyc"))
    assert not list(tmp_path.rglob("my_moves.*.pyc"))
