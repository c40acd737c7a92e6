"""Each function here opens a feature for the monkey, and returns the widgets that belong to it.

The first widget must be on show, since the feature is opened again whenever that one is hidden.
"""

from driver import LEFT
from hand_ins import hand_in_of
from PIL import Image
from projects import TWO_FILES, write_project
from PySide6.QtWidgets import QApplication, QPushButton, QWidget
from rat_programs import C_PROGRAM, CPP_PROGRAM, JAVA_PROGRAM
from support import maze_from
from watched import MAZE, SEARCH

from mazegui import generators
from mazegui.lessons import lesson_file
from mazegui.lessons.lesson import Lesson, Rules, Task

WALK = "while not_done():\n    if is_path_left():\n        turn_left()\n    move_forward()\n"
COUNT = "def go(seen):\n    seen.append(position())\n    move_forward()\n"
COUNT += "way = []\nfor n in range(3):\n    go(way)\n"


def show_docks(user):
    """The monkey may have closed them, or begun a presentation."""
    if user.action("present").isChecked():
        user.do("present")
    user.find("dock_program").show()
    user.find("dock_log").show()


def dialog_of(user, command):
    user.do(command)
    return [user.dialog()]


def topmost_dialog():
    return [QApplication.activeModalWidget()]


def press(window, text):
    next(each for each in window.findChildren(QPushButton) if each.text() == text).click()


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


def other_languages(user, monkey):
    user.window.script.paste(monkey.rng.choice([CPP_PROGRAM, JAVA_PROGRAM]))
    return user.find("guess_bar"), user.window.centralWidget(), user.find("dock_program")


def compiler_choice(user, monkey):
    user.window.script.paste(C_PROGRAM)
    user.find("guess_bar").compiler_choice.ask()
    return topmost_dialog()


def python_choice(user, monkey):
    user.window.script.new(MAZE + SEARCH)
    user.find("guess_bar").python_choice.ask()
    return topmost_dialog()


def several_files(user, monkey):
    user.window.open_file(write_project(user.folder / "project", TWO_FILES))
    show_docks(user)
    user.finish()
    user.find("file_tabs").setCurrentIndex(1)
    return user.find("file_tabs"), user.find("dock_program"), user.find("dock_log")


def input_prompt(user, monkey):
    user.window.script.new("print(input('Name? '), input('Age? '))\n" + MAZE + SEARCH)
    show_docks(user)
    user.do("to_end")
    user.wait(user.find("input_line").isVisible)
    return [user.find("end_input").parentWidget().parentWidget()]


def cell_card(user, monkey):
    user.open(maze_from("S...\n.##.\n...G"))
    user.choose("bfs")
    user.finish()
    user.click(0, 1)
    return user.find("cell_card"), user.find("cell_card"), user.canvas


def lookalikes(user, monkey):
    user.window.script.new("print（“a”，1）\nturn_left（）\n")
    show_docks(user)
    return user.find("replace_lookalikes"), user.find("dock_program")


def find_bar(user, monkey):
    user.window.script.new(WALK)
    show_docks(user)
    user.do("find")
    return user.find("find_next").parentWidget(), user.find("editor")


def debugger(user, monkey):
    user.open(maze_from("S...G"))
    user.window.script.new(COUNT)
    user.find("editor").toggle_breakpoint(2)
    show_docks(user)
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


def write_hand_in(user, monkey):
    (path := user.folder / "ada.handin").write_bytes(hand_in_of("Ada", "three", python="turn_left()\n"))
    monkey.files = [path, user.folder / "junk.txt"]
    return path


def pupils_name(user, monkey):
    write_hand_in(user, monkey)
    user.window.open_file(write_lesson(user.folder))
    return topmost_dialog()


def hand_in(user, monkey):
    """The pupil has one program for the task here, and brings another from home."""
    (player,) = lesson_player(user, monkey)
    player.go_to(2)
    player.bench.answer.editor.replace_text("turn_right()\n")
    player.hand_in_dropped.emit(write_hand_in(user, monkey))
    player.go_to(2)
    player.commands["action_kept"].trigger()
    return player, player.findChild(QWidget, "lesson_bar")


def lesson_editor(user, monkey):
    user.do("edit_lesson")
    editor = user.find("lesson_editor")
    monkey.files.append(write_lesson(user.folder))
    editor.document.open_file(monkey.files[-1])
    return [editor]


def editor_page(user, monkey, control):
    """It opens the page that has this control."""
    lesson_editor(user, monkey)
    tabs = user.find("task_tabs")
    pages = map(tabs.widget, range(tabs.count()))
    page = next(each for each in pages if each.findChild(QWidget, control))
    tabs.setCurrentWidget(page)
    return [page]


def task_hints(user, monkey):
    return editor_page(user, monkey, "add_hint")


def task_rules(user, monkey):
    return editor_page(user, monkey, "has_commands")


def task_offers(user, monkey):
    return editor_page(user, monkey, "offer_coordinates")


def task_solution(user, monkey):
    return *editor_page(user, monkey, "task_solution"), user.find("lesson_editor")


def unmarked_class(user, monkey):
    (folder := user.folder / "class").mkdir(exist_ok=True)
    answers = {"drive": WALK, "blocks": "turn_left()\n", "python": "("}
    (folder / "a.handin").write_bytes(hand_in_of("<b>Ada [*]", "three", **answers))
    (folder / "b.handin").write_bytes(hand_in_of("Bo", "three", drive="x = 1\n"))
    (folder / "damaged.handin").write_text("{")
    monkey.folder, monkey.files = folder, [write_lesson(user.folder)]
    user.do("mark_class")
    window = user.find("class_list").window()
    window.choices.choose(str(monkey.files[0]), str(folder))
    return window


def class_list(user, monkey):
    window = unmarked_class(user, monkey)
    window.start.click()
    return [window]


def marked_class(user, monkey):
    (window,) = class_list(user, monkey)
    user.wait(lambda: not window.running)
    return window


def overrides_and_feedback(user, monkey):
    window = marked_class(user, monkey)
    table = user.find("class_list")
    table.setCurrentIndex(table.model().index(0, 0))
    return user.find("remark_comment").parentWidget(), window


def roster(user, monkey):
    window = unmarked_class(user, monkey)
    (path := user.folder / "roster.csv").write_text("1,Bo\n2,Cy\n")
    monkey.files.append(path)
    press(window, "Roster…")
    return topmost_dialog()


def marked_tasks(user, monkey):
    press(unmarked_class(user, monkey), "Tasks…")
    return topmost_dialog()


def assigning(user, monkey):
    """Ada is not on the roster."""
    (dialog,) = roster(user, monkey)
    user.find("roster_text").setPlainText("Bo\nCy\n")
    dialog.accept()
    window = user.find("class_list").window()
    window.start.click()
    user.wait(lambda: not window.running and user.find("assign_work").isVisible())
    user.find("assign_work").click()
    return topmost_dialog()


def replay(user, monkey):
    marked_class(user, monkey)
    table = user.find("class_list")
    first_mark = table.visualRect(table.model().index(0, 0)).center()
    user.qtbot.mouseClick(table.viewport(), LEFT, pos=first_mark)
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


def slide_export(user, monkey):
    user.open(maze_from("S.G"))
    (window,) = side_by_side(user, monkey)
    window.commands["export_slide"].trigger()
    return topmost_dialog()


def animation_export(user, monkey):
    user.open(maze_from("S.G"))
    user.choose("left-first")
    return dialog_of(user, "export_gif")


def compare(user, monkey):
    user.do("compare")
    return [user.find("programs").window()]


def bots(user, monkey):
    return dialog_of(user, "bots")


def examples(user, monkey):
    return dialog_of(user, "examples")


def manual(user, monkey):
    return dialog_of(user, "manual")
