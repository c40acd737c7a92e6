"""The limits of playback, the log, the code panel, lessons and bots, each seen from both sides."""

from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
from pupil import LESSON, begin
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from mazegui.core.maze import Maze
from mazegui.gui.bots.saved_bots import saved_options
from mazegui.gui.common.settings import Settings
from mazegui.gui.documents.document import Origin
from mazegui.gui.running.speeds import DEFAULT_SPEED, SPEEDS, glides, speed_for_watching
from mazegui.lessons import lesson_file


def test_the_robot_glides_only_while_a_step_lasts_for_several_frames():
    assert glides(SPEEDS.index(12))
    assert not glides(SPEEDS.index(60))


def test_a_watched_program_is_played_in_about_half_a_minute():
    assert speed_for_watching(10) == DEFAULT_SPEED
    assert 15 <= 5000 / SPEEDS[speed_for_watching(5000)] <= 40
    assert SPEEDS[speed_for_watching(10_000)] == 1000


@pytest.mark.parametrize(("attempts", "marked"), [(60, True), (200, False)])
def test_the_timeline_marks_attempts_unless_they_would_hide_it(user, attempts, marked):
    user.finish()
    timeline = user.find("timeline")
    plain = timeline.grab().toImage()
    events = [(number % user.controller.steps, 0) for number in range(2 * attempts)]
    scorecard = SimpleNamespace(attempt_events=events)
    timeline.show_marks(SimpleNamespace(chapters=[], mistakes=[], scorecard=scorecard))
    assert (timeline.grab().toImage() != plain) == marked


def test_a_long_printed_line_takes_several_lines_of_the_log_but_not_all(user):
    user.window.script.paste("print('word ' * 190)\nturn_left()\n")
    user.finish()
    log = user.find("step_log")
    log.setFixedWidth(200)
    row = next(number for number, cells in enumerate(user.log) if cells[1].startswith("word"))
    log.go_to(row)
    lines = log.visualRect(log.currentIndex()).height() // log.fontMetrics().height()
    assert 5 <= lines <= 12


@pytest.mark.parametrize(("rows", "copied"), [(100_000, True), (400_000, False)])
def test_only_a_very_long_log_is_refused_by_the_clipboard(user, monkeypatch, rows, copied):
    user.finish()
    model = user.find("step_log").model()
    first_row = model.log.row(0)
    with monkeypatch.context() as patch:
        patch.setattr(type(model.log), "table", lambda _log, first, end: [("1", "a", "b")] * (end - first))
        patch.setattr(type(model.log), "row", lambda _log, _number: first_row)
        patch.setattr(model, "count", rows)
        user.do("copy_log")
    assert QApplication.clipboard().text().count("\n") == (rows if copied else 0)
    assert (user.dialog(QMessageBox) is None) == copied


def test_the_code_stays_readable_however_far_it_is_zoomed(user):
    user.do("new_script")
    editor = user.find("editor")
    editor.setFocus()
    user.do(*["zoom_out"] * 15)
    assert 5 <= editor.font().pointSize() <= 8
    user.do(*["zoom_in"] * 65)
    assert 28 <= editor.font().pointSize() <= 60


@pytest.mark.parametrize(("side", "copied"), [(1001, True), (1501, False)])
def test_only_a_huge_maze_without_a_file_is_not_kept_for_the_next_start(user, home, side, copied):
    maze = Maze.blank(side, side)
    user.window.document.show(maze, Origin(maze))
    user.window.last_work.close()
    assert (home / "last.maze").exists() == copied


def test_dozens_of_lessons_are_remembered_but_not_every_one(launch, tmp_path):
    Settings().set(lessons=[f"{number}.lesson" for number in range(500)])
    (tmp_path / "new.lesson").write_bytes(lesson_file.write(LESSON))
    launch().window.open_file(tmp_path / "new.lesson")
    assert 30 <= len(Settings().texts("lessons")) <= 100


def test_a_long_chinese_title_gives_a_hand_in_a_name_that_can_be_saved(user, monkeypatch):
    pupil = begin(user, lesson=replace(LESSON, title="迷" * 100))
    suggested = []

    def cancel(_parent, _title, path, *_rest):
        suggested.append(Path(path).name)
        return "", ""

    monkeypatch.setattr(QFileDialog, "getSaveFileName", cancel)
    pupil.do("hand_in")
    assert "迷" * 30 in suggested[0]
    assert len(suggested[0].encode()) <= 255


def test_absurd_bot_options_in_the_settings_are_brought_within_reason(qapp):
    settings = Settings()
    settings.set(stop_at_goal=True, bot_runs=10**9, bot_patience=10**9)
    options = saved_options(settings)
    assert 1000 <= options["runs"] < 100_000
    assert 3600 <= options["patience"] <= 7 * 86_400
