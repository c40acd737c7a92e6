"""Programs in C, C++ and Java, in the window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog
from rat_programs import C_PROGRAM, CPP_PROGRAM, JAVA_PROGRAM, TABLE
from watched import MAZE, SEARCH

from mazegui.gui.common import theme
from mazegui.navigators import Navigator
from mazegui.programs.watching.compiled import compilers
from mazegui.programs.watching.compiled.languages import CPP, JAVA, C

PROGRAMS = [(C, C_PROGRAM), (CPP, CPP_PROGRAM), (JAVA, JAVA_PROGRAM)]
ONLY_PRINTS = f"""#include <stdio.h>
int maze[5][5] = {TABLE};
int main(void) {{
    for (int r = 0; r < 5; r++)
        for (int c = 0; c < 5; c++) printf("%d", maze[r][c]);
}}
"""
needs_c = pytest.mark.skipif(not compilers.compilers_for(C), reason="there is no C compiler")


def open_text(user, text, name="rat.c", encoding="utf-8"):
    path = user.folder / name
    path.write_bytes(text.encode(encoding))
    assert user.window.open_file(path)
    return path


def paste_over(user, text):
    QGuiApplication.clipboard().setText(text)
    user.find("editor").selectAll()
    user.find("editor").paste()


@pytest.fixture
def no_compiler(monkeypatch):
    monkeypatch.setenv("PATH", "")
    for name in ("JAVA_HOME", "ProgramFiles", "ProgramFiles(x86)", "USERPROFILE", "SYSTEMDRIVE"):
        monkeypatch.delenv(name, raising=False)


def test_each_language_opens_and_pastes_as_a_program_with_no_debugger(user):
    for language, text in PROGRAMS:
        open_text(user, text, f"Rat{language.suffixes[0]}")
        assert user.controller.program.language is language
        QGuiApplication.clipboard().setText(f"Here's the rat's way:\n\n```\n{text}```\n\nIt prints: found\n")
        user.canvas.setFocus()
        user.do("paste")
        assert user.window.script.content == text
        assert user.controller.program.language is language
        assert user.window.script.name == f"my_program{language.suffixes[0]}"
        assert not any(user.action(name).isEnabled() for name in ("line", "line_back", "breakpoint"))
        assert not user.find("variables_switch").isVisible()
        user.find("editor").toggle_breakpoint(4)
        assert not user.find("editor").breakpoints
    user.window.script.new(MAZE + SEARCH)
    assert user.action("line").isEnabled()
    assert user.action("breakpoint").isEnabled()


def test_a_bare_table_opens_as_a_maze(user):
    open_text(user, f"int maze[5][5] = {TABLE};\n")
    assert isinstance(user.controller.program, Navigator)
    assert user.maze.grid.sum() == 18
    assert "code" not in user.banner


def test_code_that_only_prints_its_table_opens_as_a_maze_and_says_so(user):
    path = open_text(user, ONLY_PRINTS)
    assert isinstance(user.controller.program, Navigator)
    assert "the code was not run" in user.banner
    user.window.banner.second_button.click()
    assert user.controller.program.path == str(path)


def test_code_in_another_language_says_that_it_cannot_run(user):
    table = TABLE.replace("{", "[").replace("}", "]")
    open_text(user, f"const maze = {table};\nfunction go(r, c) {{ return maze[r][c]; }}\n", "rat.js")
    assert "the code was not run" in user.banner
    assert "Python, C, C++ and Java" in user.banner
    assert not user.window.banner.second_button.isVisible()


def test_the_editor_colours_comments_and_indents_as_c_needs(user):
    open_text(user, C_PROGRAM)
    editor = user.find("editor")
    editor.toggle_comment()
    assert editor.exact_text() == "// " + C_PROGRAM
    layout = editor.document().firstBlock().layout()
    muted = [theme.current().muted.lower()]
    user.wait(lambda: [each.format.foreground().color().name() for each in layout.formats()] == muted)
    editor.selectAll()
    for line in ("int main() {", "return 0;", "}"):
        user.qtbot.keyClicks(editor, line)
        user.qtbot.keyClick(editor, Qt.Key.Key_Return)
    assert editor.exact_text() == "int main() {\n    return 0;\n}\n"
    assert user.controller.program.language is C


def test_big5_and_line_ends_are_kept_on_saving(user):
    comment = "// 老鼠走迷宮：從入口開始，找到出口就算成功\n"
    path = open_text(user, (comment + C_PROGRAM).replace("\n", "\r\n"), encoding="cp950")
    before = path.read_bytes()
    assert user.window.script.content == comment + C_PROGRAM
    user.find("editor").appendPlainText("// 結束")
    user.window.script.save()
    assert path.read_bytes() == before + "\r\n// 結束".encode("cp950")


def test_another_language_pasted_over_a_file_is_saved_beside_it(user, monkeypatch):
    path = open_text(user, C_PROGRAM)
    script = user.window.script
    paste_over(user, MAZE + SEARCH)
    assert (script.name, user.controller.program.language) == ("rat.py", None)
    user.find("editor").undo()
    assert (script.name, user.controller.program.language) == ("rat.c", C)
    paste_over(user, JAVA_PROGRAM)
    monkeypatch.setattr(
        QFileDialog, "getSaveFileName", lambda _parent, _title, offered, _kinds: (offered, "")
    )
    script.save()
    assert path.read_text() == C_PROGRAM
    assert path.with_suffix(".java").read_text() == JAVA_PROGRAM


def test_the_last_program_comes_back_in_its_language(launch):
    user = launch()
    open_text(user, C_PROGRAM, "rat.cpp")  # Only its name says that it is C++.
    user.window.close()
    user = launch()
    user.window.last_work.reopen()
    assert user.controller.program.language is CPP


@pytest.mark.parametrize("has_file", [True, False])
def test_a_half_typed_program_is_recovered_in_its_language(launch, has_file):
    user = launch()
    if has_file:
        open_text(user, JAVA_PROGRAM, "Rat.java")
    else:
        user.window.script.paste(JAVA_PROGRAM)
    user.find("editor").replace_text("int steps = ")
    name = user.window.script.name
    user.window.script.journal.set_aside()
    user = launch()
    assert user.window.offer_recovery()
    user.answer("Recover")
    assert (user.window.script.content, user.window.script.name) == ("int steps = ", name)
    assert user.controller.program.language is JAVA


def test_with_no_compiler_it_shows_the_maze_and_says_what_to_install(no_compiler, user):
    open_text(user, C_PROGRAM)
    for _attempt in ("before Play", "after it"):
        assert "No C compiler was found. Install" in user.banner
        assert user.maze.grid.shape == (5, 5)
        assert user.window.banner.button.text() == "Choose a compiler…"
        user.finish()
    user.window.banner.second_button.click()
    assert isinstance(user.controller.program, Navigator)
    assert user.maze.grid.sum() == 18


@needs_c
def test_a_compiler_is_chosen_and_kept(launch):
    compiler = compilers.compilers_for(C)[0]
    user = launch()
    user.window.script.settings.remember_compiler(C.key, str(user.folder / "gone"))
    path = open_text(user, C_PROGRAM + "// No other test has built this text.\n")
    said = []
    user.controller.moved.connect(lambda: said.append(user.banner))
    assert "There is no C compiler at" in user.banner
    user.take_offer()
    user.will_pick(compiler)
    user.press("Browse…")
    user.press("Play with this compiler")
    user.finish()
    assert "Building rat.c…" in said
    assert user.controller.run.rightness.value == "right"
    assert not user.find("variables_switch").isVisible()
    user = launch()
    user.window.open_file(path)
    assert user.controller.program.compiler == compiler


@needs_c
def test_a_compile_error_is_marked_at_its_line(user):
    open_text(user, C_PROGRAM.replace("maze[r][c] = 2", "mace[r][c] = 2"))
    user.finish()
    assert "mace" in user.banner
    assert (user.find("editor").marked_line, user.find("editor").at_fault) == (5, True)
