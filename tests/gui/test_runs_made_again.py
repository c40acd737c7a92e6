"""When the window runs a script a second time, the script's files are not written a second time."""

from support import maze_from


def write_appending(user, log, rest):
    log.write_text("")
    user.open(maze_from("..S..G"))
    user.do("new_script")
    editor = user.find("editor")
    opening = f"size = len(open({str(log)!r}).read())\nopen({str(log)!r}, 'a').write('x')\n"
    editor.setPlainText(opening + rest)
    return editor


def test_a_late_breakpoint(user, tmp_path):
    log = tmp_path / "log.txt"
    editor = write_appending(user, log, "for n in range(9000):\n    turn_left()\nturn_right()\n")
    editor.toggle_breakpoint(5)
    user.find("speed").setValue(99)
    user.do("play")
    user.wait(lambda: user.controller.lines.moment)
    shown = user.controller.lines.moment.globals
    assert shown.parts[shown.names.index("size")].text == "0"
    assert log.read_text() == "x"


def test_going_on_by_backtracking(user, tmp_path):
    log = tmp_path / "log.txt"
    walk = "avoid_visited()\nturn_left()\nturn_left()\nwhile not_done():\n"
    walk += "    if is_path_forward():\n        move_forward()\n    else:\n        turn_left()\n"
    write_appending(user, log, walk)
    user.finish()
    user.do("go_on")
    user.finish()
    assert "took over" in user.banner
    assert log.read_text() == "x"
