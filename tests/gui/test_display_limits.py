"""Long texts and long lists are cut to the room that the window has for them."""

from pathlib import Path

import pytest
from PySide6.QtWidgets import QLabel
from support import maze_from

from mazegui import MazeError
from mazegui.formats.base import SymbolUse
from mazegui.gui.common.banner import Banner, Notice
from mazegui.gui.common.settings import Settings
from mazegui.gui.documents.document import Origin
from mazegui.gui.documents.journal import Entry
from mazegui.gui.importing.result_pane import ResultPane
from mazegui.gui.importing.role_list import RoleList
from mazegui.i18n import verbatim

LONG = "x" * 5000


def test_ten_recent_files_are_kept(qapp):
    settings = Settings()
    for number in range(30):
        settings.remember_recent(Path(f"{number}.maze"))
    assert Settings().texts("recent") == [f"{number}.maze" for number in range(29, 19, -1)]


@pytest.mark.parametrize(("size", "is_read"), [(900_000, True), (2_000_000, False)])
def test_a_huge_file_of_settings_counts_as_damaged(qapp, size, is_read):
    Settings().set(padding="x" * size, theme="dark")
    assert (Settings().get("theme", "") == "dark") == is_read


def test_the_banner_leaves_a_long_text_to_its_tool_tip(qtbot):
    banner = Banner()
    qtbot.addWidget(banner)
    banner.show_notice(Notice("warn", verbatim(LONG)))
    assert len(banner.text.text()) == 400
    assert LONG in banner.text.toolTip()


def test_a_long_title_gives_short_names(user):
    maze = maze_from("S.G").but(title=LONG)
    document = user.window.document
    document.load(maze, Origin(maze))
    assert len(document.name) == 60
    assert len(document.suggest(".png").stem) == 40
    assert len(Entry(Path("entry.maze"), {"name": LONG}, maybe_open=False).name) == 100


def test_a_long_problem_is_cut_on_the_import_screen(qtbot):
    pane = ResultPane()
    qtbot.addWidget(pane)
    pane.show_result(None, MazeError(verbatim(LONG)))
    assert len(pane.findChild(QLabel, "import_problem").text()) == 600


def test_forty_symbols_are_listed_and_each_sample_can_be_read(qtbot):
    roles = RoleList()
    qtbot.addWidget(roles)
    symbols = ["#505050", "#909090", LONG, *map(str, range(100))]
    roles.show_uses([SymbolUse(symbol, 1, None) for symbol in symbols], set())
    assert len(roles.boxes) == 40
    samples = {each.text(): each for each in roles.findChildren(QLabel)}
    assert "color: white" in samples["#505050"].styleSheet()
    assert "color: black" in samples["#909090"].styleSheet()
    assert samples["xxxxxxx…"].toolTip().count("x") == 200
