"""How long a run in a batch may take."""

from mazegui.core.editing import edits
from mazegui.lab.compare import seconds_for, time_limit
from mazegui.navigators import NAVIGATORS
from mazegui.programs.bots import Bot
from mazegui.programs.scripts import Script


def test_a_larger_maze_gives_more_time():
    assert 5 <= seconds_for(edits.starter(16, 16)) <= 20
    assert 30 <= seconds_for(edits.starter(1000, 1000)) <= 120


def test_a_bot_has_time_for_several_attempts_and_a_built_in_has_no_limit():
    assert time_limit(Script(""), 10) == 10
    assert 40 <= time_limit(Bot("bot"), 10) <= 120
    assert time_limit(NAVIGATORS["bfs"], 10) is None
