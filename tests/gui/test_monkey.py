"""The monkey roams the window, and works each feature. MAZEGUI_MONKEY=5000 makes it go on for so many moves,
and MAZEGUI_MONKEY_SEED=7 gives it other seeds."""

import gc
import os
import shlex
import sys
from collections import Counter

import pytest
from hand_ins import hand_in_of
from monkey import Monkey
from PIL import Image
from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtWidgets import QDialog, QMainWindow, QWidget
from rat_programs import C_PROGRAM
from shiboken6 import isValid
from support import child_processes, maze_from
from watched import MAZE, SEARCH

from mazegui import generators
from mazegui.core import limits
from mazegui.core.maze import Maze
from mazegui.core.run import Run
from mazegui.gui.common.background import Job
from mazegui.gui.comparing.results_window import ResultsWindow
from mazegui.gui.documents.document import Document
from mazegui.i18n import LANGUAGES
from mazegui.lessons import course, lesson_file
from mazegui.lessons.lesson import Lesson, Rules, Task
from mazegui.programs.bots import Bot
from mazegui.programs.bots.attempts import statistics_at

MOVES = int(os.environ.get("MAZEGUI_MONKEY", 200))
SEED = int(os.environ.get("MAZEGUI_MONKEY_SEED", 0))
WALK = "while not_done():\n    if is_path_left():\n        turn_left()\n    move_forward()\n"
COUNT = "def go(seen):\n    seen.append(position())\n    move_forward()\n"
COUNT += "way = []\nfor n in range(3):\n    go(way)\n"
# It waits for two resets, and then laps until it is ended.
BOT = """
import time
def ask(line):
    print(line, flush=True)
    return input()
for lap in range(10**9):
    print("setWall 0 0 n")
    for line in ("moveForward", "moveForward 2", "turnLeft", "turnLeft", "moveForward 3", "turnLeft"):
        ask(line)
    if lap < 2:
        while ask("wasReset") == "false":
            time.sleep(0.01)
        ask("ackReset")
    else:
        ask("turnLeft")
"""


def census(window):
    """Qt itself keeps the hidden handle of each dock that was shown and closed, so those do not count."""
    widgets = [each for each in window.findChildren(QWidget) if "extended_splitter" not in each.objectName()]
    # A window that is kept counts as one widget, since it grows with the results or the hints that it shows.
    kept = [*window.findChildren(ResultsWindow), *window.findChildren(QMainWindow)]
    own = (each for each in widgets if each in kept or each.window() not in kept)
    return Counter((type(each.parent()).__name__, type(each).__name__) for each in own)


def alive(kind):
    gc.collect()
    return sum(type(each) is kind for each in gc.get_objects())


def test_a_seed_reproduces_its_run(launch, monkeypatch, tmp_path_factory):
    def states(seed):
        with monkeypatch.context() as patch:
            patch.setenv("MAZEGUI_HOME", str(tmp_path_factory.mktemp("home")))
            user = launch()
            user.folder = tmp_path_factory.mktemp("files")
            monkey, seen = Monkey(user, SEED + seed, patch), []
            for _ in range(MOVES // 2):
                monkey.move()
                seen.append(monkey.state())
            monkey.close_dialogs()
            user.window.closing.emit()
            user.window.hide()
            return seen

    first = states(3)
    assert len(set(first)) > len(first) / 5
    for move, (state, again) in enumerate(zip(first, states(3), strict=True)):
        assert state == again, (move, [pair for pair in zip(state, again, strict=True) if pair[0] != pair[1]])


@pytest.mark.parametrize("seed", [1, 2])
def test_a_monkey_breaks_nothing_and_leaks_nothing(launch, monkeypatch, seed):
    for code in LANGUAGES:  # The course's mazes are read once, and kept.
        course.in_language(code)
    runs, mazes, processes = alive(Run), alive(Maze), child_processes()
    user = launch()
    monkey, history = Monkey(user, SEED + seed, monkeypatch), user.window.document.history
    # These parts are built once, when they are first wanted.
    user.do("tool_terrain", "tool_wall", "find", "new_script", "complete", "find")
    user.window.script.new("print(1)")
    user.do("editor_drive", "editor_blocks", "editor_python")
    user.choose("left-first")
    user.do("step")
    user.click(1, 1)  # This builds the cell's card.
    user.do("reset", "tool_wall")
    user.do("present", "present")  # Its bar is built on first use.
    user.do("edit_lesson", "draft_close")
    widgets, first = census(user.window), user.maze
    for _ in range(MOVES):
        monkey.move()
        if not history.count():  # opening a file starts a new history
            first = user.maze
    monkey.close_dialogs()
    edits = history.count()
    while user.action("undo").isEnabled():
        user.do("undo")
    assert user.maze == first
    user.do("reset")
    user.wait(lambda: child_processes() <= processes)
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert all(isinstance(each, ResultsWindow) for each in user.window.findChildren(QDialog))
    gained = census(user.window) - widgets
    assert gained.total() <= 10, gained
    user.wait(lambda: alive(Run) <= runs)  # A stopped run's threads hold it until they have ended.
    assert alive(Maze) <= mazes + edits + 10


def test_a_monkey_works_a_bots_runs(launch, monkeypatch):
    monkeypatch.setattr(limits, "_LOWEST_DEFAULT_STEPS", 2000)  # A bot that is let run on goes this far.
    runs, processes = alive(Run), child_processes()
    user = launch()
    monkey, offers = Monkey(user, SEED + 4, monkeypatch), set()
    user.open(maze_from("S..G"))
    user.window.script.use(Bot(shlex.join([sys.executable, "-c", BOT]), patience=2))
    bot, to_end = user.controller.program, user.action("to_end").trigger
    for _ in range(MOVES // 2):
        monkey.move(monkey.bot_controls, monkey.bot_controls, to_end, monkey.transport, monkey.key)
        offers.add(user.window.banner.button.text())
        if user.find("runs_panel").isVisible():
            now = statistics_at(user.controller.run, user.controller.step)
            assert user.find("bot_total_4").text() == f"{now.total.cost:g}"
        if not user.controller.run and user.controller.program is not bot:
            user.window.script.use(bot)
    assert {"Press reset", "Let it run on"} <= offers
    monkey.close_dialogs()
    user.do("reset")
    user.wait(lambda: child_processes() <= processes)
    assert alive(Run) <= runs


# Each of these opens a feature, and returns the widgets that belong to it.


def watched_program(user, monkey):
    user.window.script.new(MAZE + SEARCH)
    user.do("to_end")
    return user.find("guess_bar"), user.window.centralWidget(), user.find("dock_program")


def why(user, monkey):
    """Most moves take the button away, and the feature is then opened again."""
    user.window.script.new(MAZE + SEARCH.replace("(r, c + 1), ", ""))
    user.finish()
    return user.window.banner.second_button, user.window.banner, user.window.centralWidget()


def breaking(user, monkey):
    """It cannot go north, which its own maze does not need. For this goal, a maze that does is soon found."""
    user.window.script.new(MAZE + SEARCH.replace("(r - 1, c), ", "").replace("(3, 5))", "(1, 5))"))
    user.do("break")
    user.wait(lambda: user.window.banner.button.isVisible())
    return user.window.banner.button, user.window.banner, user.window.centralWidget()


def compiled_program(user, monkey):
    user.window.script.paste(C_PROGRAM)
    return user.find("guess_bar"), user.window.centralWidget(), user.find("dock_program")


def debugger(user, monkey):
    user.open(maze_from("S...G"))
    user.window.script.new(COUNT)
    user.find("editor").toggle_breakpoint(2)
    user.find("dock_log").show()  # The monkey may have closed it.
    user.do("line")
    return user.find("dock_log"), user.find("gutter"), user.find("dock_log")


def terrain(user, monkey):
    user.choose("dijkstra")
    user.do("tool_terrain", "show_route")
    return user.find("terrain_bar"), user.window.centralWidget(), user.canvas


def drive(user, monkey):
    user.do("new_drive")
    return [user.find("drive")]


def blocks(user, monkey):
    user.window.script.new(WALK)
    user.action("editor_blocks").trigger()
    return [user.find("blocks").area.parentWidget()]


def write_lesson(folder):
    short, long = maze_from("S..G"), maze_from("S..../####G")
    tasks = (
        Task("drive", "Drive", (short,), editor="drive"),
        Task("blocks", "Blocks", (short, long), "Go **on**.", ("Loop.",), WALK, 2, Rules(3), "blocks"),
        Task("python", "<b>Python</b>", (long,), starter=WALK),
    )
    (path := folder / "three.lesson").write_bytes(lesson_file.write(Lesson("Three [*]", tasks, "three")))
    return path


def lesson_player(user, monkey):
    if not monkey.player:
        user.window.open_file(write_lesson(user.folder))
        user.find("pupil_name").setText("Ada")
        user.dialog().accept()
    return [monkey.player]


def lesson_editor(user, monkey):
    user.do("edit_lesson")
    editor = user.find("lesson_editor")
    monkey.files.append(write_lesson(user.folder))
    editor.document.open_file(monkey.files[-1])
    return [editor]


def class_list(user, monkey):
    (folder := user.folder / "class").mkdir(exist_ok=True)
    answers = {"drive": WALK, "blocks": "turn_left()\n", "python": "("}
    (folder / "a.handin").write_bytes(hand_in_of("<b>Ada [*]", "three", **answers))
    (folder / "b.handin").write_bytes(hand_in_of("Bo", "three", drive="x = 1\n"))
    (folder / "damaged.handin").write_text("{")
    monkey.folder, monkey.files = folder, [write_lesson(user.folder)]
    user.do("mark_class")
    window = user.find("class_list").window()
    window.choices.choose(str(monkey.files[0]), str(folder))
    window.start.click()
    return [window]


def replay(user, monkey):
    (window,) = class_list(user, monkey)
    user.wait(lambda: not window.running)
    table = user.find("class_list")
    first_mark = table.visualRect(table.model().index(0, 0)).center()
    user.qtbot.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=first_mark)
    return [user.find("answer").window()]


def worksheet(user, monkey):
    monkey.files.append(write_lesson(user.folder))
    user.do("export_pdf")
    return [user.find("sheet_parts").window()]


def import_text(user, monkey):
    user.window.open_file(user.folder / "doubtful.txt")
    return [user.find("import_open").window()]


def import_picture(user, monkey):
    floor = ~generators.generate("prim", 9, 13).grid
    Image.fromarray(floor.repeat(12, 0).repeat(12, 1)).save(path := user.folder / "maze.png")
    user.window.open_file(path)
    if not user.dialog():
        user.do("read_again")
    return [user.find("import_open").window()]


def side_by_side(user, monkey):
    user.do("side_by_side")
    return [user.find("difference").window()]


FEATURES = {  # with some of the controls that the monkey must get to
    watched_program: {"program_found", "program_more", "canvas"},
    compiled_program: {"program_more", "canvas", "gutter"},
    why: {"Why?"},
    breaking: {"Draw it into my program"},
    debugger: {"action_line", "variables", "gutter"},
    terrain: {"cost_9", "tool_fill", "canvas"},
    drive: {"drive_move_forward", "take_back"},
    blocks: {"blocks", "add_if"},
    lesson_player: {"check", "tasks", "canvas"},
    lesson_editor: {"add_task", "draft_mazes", "draft_try"},
    class_list: {"class_list"},
    replay: {"replay_remark_comment", "timeline"},
    worksheet: {"sheet_parts", "sheet_answers"},
    import_text: {"import_text"},
    import_picture: {"import_picture"},
    side_by_side: {"timeline", "play"},
}
SLOW = (
    compiled_program,
    worksheet,
    import_picture,
    why,
    breaking,
)  # Most moves in these start a child process.


@pytest.mark.parametrize("feature", FEATURES)
def test_a_monkey_works_a_feature(launch, monkeypatch, feature):
    """Now and then it uses the rest of the window too. If that takes it away, it is brought back."""
    processes, user = child_processes(), launch()
    monkey, parts = Monkey(user, SEED + 5, monkeypatch), []

    def in_feature():
        if not (parts and isValid(parts[0]) and parts[0].isVisible()):
            monkey.close_dialogs()
            with monkeypatch.context() as patch:
                patch.setattr(Document, "guard", lambda _document, then: then())
                patch.setattr(Job, "start", monkey.start_job)
                parts[:] = feature(user, monkey)
        elif (
            monkey.rng.random() < 0.3
            and (sheet := parts[0].findChild(QWidget, "blocks"))
            and sheet.isVisible()
        ):
            monkey.move_block(sheet)
        else:
            monkey.work(monkey.rng.choice(parts))

    def elsewhere():
        if monkey.player:
            monkey.shortcut(monkey.player)
        else:
            monkey.rng.choice([monkey.transport, monkey.command, monkey.mouse])()

    least = MOVES // (20 if feature in SLOW else 4)
    for move in range(least + 500):
        monkey.move(*[in_feature] * 5, elsewhere)
        if move >= least and FEATURES[feature] <= set(monkey.used):
            break
    assert FEATURES[feature] <= set(monkey.used)
    monkey.close_dialogs()
    user.window.closing.emit()
    user.wait(lambda: child_processes() <= processes)
