"""Building and running programs in C, C++ and Java, whatever their observers see."""

import json
import os
import pickle
import subprocess
import sys
import time
from pathlib import Path

import pytest

import mazegui
from mazegui.core.code_lines import CodeLine
from mazegui.core.findings import Rightness
from mazegui.core.outcome import Ending, Outcome
from mazegui.examples import first_example
from mazegui.i18n import verbatim
from mazegui.programs.python.program import Patience
from mazegui.programs.runner import Recording, record
from mazegui.programs.watching import WatchedProgram
from mazegui.programs.watching.compiled import console, diagnostics, sources
from mazegui.programs.watching.compiled.building import Builder
from mazegui.programs.watching.compiled.compilers import compilers_for, located
from mazegui.programs.watching.compiled.languages import CPP, JAVA, C, language_of
from mazegui.programs.watching.compiled.sequel import NOT_WATCHED
from mazegui.programs.watching.observers.rewritten import Rewritten

from .native import built, needs

HELLO = '#include <stdio.h>\nint main() { puts("hello"); }\n'
# One build serves many tests. The first number of its input chooses what it does.
TROUBLE = """#include <stdio.h>
#include <stdlib.h>
#include <conio.h>
#include <windows.h>
int maze[3][4] = {{1, 1, 1, 1}, {1, 0, 0, 1}, {1, 1, 1, 1}};
int down(int r, int c) {
    return maze[r][c] + down(r, 3 - c);
}
int main() {
    int what = 1, *nowhere = NULL;
    char word[20];
    FILE *file;
    printf("What? ");
    scanf("%d", &what);
    if (what == 1) *nowhere = maze[1][1];
    if (what == 2) down(1, 1);
    if (what == 3) abort();
    while (what == 4) srand(1);
    while (what == 5) printf("%5000d\\n", what);
    while (what == 6) putchar(getch());
    if (what == 7) {
        fscanf(fopen("data/in.txt", "r"), "%s", word);
        file = fopen("out.txt", "w");
        fputs(word, file);
        puts(word);
    }
    system("cls");
    Sleep(60000);
    system("PAUSE");
    getch();
    printf("Done %d\\n", what);
    return 3;
}
"""


def run_of(source, name, **options):
    program = WatchedProgram(source, name, **options)
    needs(program.language)
    return mazegui.run(first_example(), program)


def write(folder, files):
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(text if isinstance(text, bytes) else text.encode())


def wait_until(recording, condition):
    give_up = time.monotonic() + 60
    while not condition():
        assert recording.run.ending is None and time.monotonic() < give_up, recording.run.ending
        recording.poll(0.01, block=True)


@pytest.mark.parametrize(
    ("source", "name", "language"),
    [
        (HELLO, "program.py", C),
        ("main()\n{\n  go();\n}", "", C),
        ("#include <iostream>\nint main() {}", "", CPP),
        ("#include <iostream>\nint main() {}", "a.c", CPP),
        (HELLO, "A.CPP", CPP),
        ("class A { public static void main(String args[]) {} }", "", JAVA),
        (f"code = '''{HELLO}'''", "a.py", None),
        ("#include <stdio.h>\nprint(1)", "a.py", None),
        ("def main(:\n    return {}", "a.py", None),
    ],
)
def test_a_language_is_known_by_name_or_by_text(source, name, language):
    assert pickle.loads(pickle.dumps(language_of(source, name))) is language


def test_compilers_are_found_where_installers_put_them(tmp_path, monkeypatch):
    suffix = ".exe" if sys.platform == "win32" else ""
    names = ["path/gcc", "msys64/ucrt64/bin/gcc", "CodeBlocks/MinGW/bin/gcc", "Dev-Cpp/MinGW64/bin/gcc"]
    others = ["path/g++", "jdk/bin/javac", "here/gcc"]
    for name in names + others:
        write(tmp_path, {name + suffix: ""})
        (tmp_path / (name + suffix)).chmod(0o755)
    for variable in ("ProgramFiles", "USERPROFILE", "SYSTEMDRIVE"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("ProgramFiles(x86)", str(tmp_path))
    monkeypatch.setenv("JAVA_HOME", str(tmp_path / "jdk"))
    monkeypatch.setenv("PATH", os.pathsep.join([".", str(tmp_path / "path")]))
    monkeypatch.chdir(tmp_path / "here")
    assert compilers_for(C) == [str(tmp_path / (name + suffix)) for name in names]
    assert compilers_for(JAVA) == [located(tmp_path / "jdk", JAVA)]
    assert Path(located(tmp_path / f"path/gcc{suffix}", CPP)) == tmp_path / f"path/g++{suffix}"


def test_a_compiler_that_is_not_there_is_named(tmp_path):
    run = mazegui.run(first_example(), WatchedProgram(HELLO, "a.c", compiler=tmp_path / "gcc"))
    assert run.ending.needs_compiler and not run.ending.started
    assert run.message == f"There is no C compiler at {tmp_path / 'gcc'}."


@pytest.mark.parametrize(
    ("name", "source", "line", "words"),
    [
        ("a.c", "int m[2][2];\nint main() {\n  m[0][0] = lost;\n}", 3, "lost"),
        ("a.c", "int main() {\n  return 0；\n}", 2, "full-width"),
        ("a.c", "void go(void);\nint main() {\n  go();\n}", None, "go"),
        ("a.c", "int go(void) { return 1; }", None, "no main function"),
        ("a.java", "public class B {\n  static void f() {\n    lost++;\n  }\n}", 3, "variable lost"),
    ],
)
def test_the_compilers_errors_are_for_the_learners_own_text(name, source, line, words):
    run = run_of(source, name)
    assert run.outcome is Outcome.ERROR and not run.ending.started
    assert words in run.message
    assert line is None or run.ending.line == line
    assert "mazegui_" not in run.message


def test_an_error_in_a_librarys_header_is_put_at_the_line_that_led_to_it():
    said = (
        "In file included from /usr/include/c++/12/string:48,\n"
        "                 from a.cpp:1:\n"
        "a.cpp:9:11:   required from here\n"
        "C:/Dev-Cpp/include/bits/stl_function.h:408:20: error: no match for 'operator<'\n"
    )
    assert diagnostics.ending_of(said, {"a.cpp": ""}).code_line == CodeLine(9)


def test_the_console_is_stood_in_for_and_a_status_is_no_error():
    run = built(TROUBLE, "a.c", "0").run
    assert (run.outcome, run.output) == (Outcome.FINISHED, "What? Done 0\n")


def test_only_calls_of_the_consoles_own_functions_are_renamed():
    text = 'int sleep(int n) { a.system("x"); puts("Sleep(1)"); srand(7); c = (char)getch(); sleep(2); }'
    assert console.with_stand_ins({"a.c": text}) == {"a.c": text.replace("getch", "mazegui_getch")}


@pytest.mark.parametrize(
    ("what", "line", "failure", "words"),
    [
        ("1", 15, "Crash", "memory that is not its own"),
        ("2", 7, "RecursionError", "too deep"),
        ("3", 17, "Crash", "crashed"),
    ],
)
def test_a_crash_names_its_line(what, line, failure, words, tmp_path):
    write(tmp_path, {"data/in.txt": ""})
    crashed = built(TROUBLE, "a.c", what, folder=str(tmp_path))
    assert (crashed.run.ending.line, crashed.log.failure) == (line, failure)
    assert words in crashed.run.message
    assert crashed.run.rightness is Rightness.WRONG
    assert crashed.output == "What? "


@pytest.mark.parametrize(
    ("source", "stdin", "words"),
    [
        (TROUBLE, "", "was given none"),
        (TROUBLE.replace("what = 1", "what = 0"), "", "was given none"),
        (TROUBLE, "6 ab\n", "more input"),
        (TROUBLE, "7", "data/in.txt, which is not there"),
    ],
    ids=["crashes", "finishes", "keys", "file"],
)
def test_a_program_is_not_blamed_for_input_that_it_lacks(source, stdin, words, tmp_path):
    run = built(source, "a.c", stdin, folder=str(tmp_path)).run
    assert words in run.message
    assert run.rightness is Rightness.UNJUDGED


def test_an_endless_loop_is_stopped_at_its_line():
    needs(C)
    program = WatchedProgram(TROUBLE, "a.c", stdin="4")
    program._patience = Patience(computing=0.3, waiting=10)
    run = mazegui.run(first_example(), program)
    assert (run.outcome, run.ending.line) == (Outcome.LIMIT, 18)


def test_endless_output_is_stopped():
    run = built(TROUBLE, "a.c", "5").run
    assert run.outcome is Outcome.LIMIT and "printed too much" in run.message


def test_a_person_is_asked_once_the_program_waits():
    needs(C)
    recording = Recording(first_example(), WatchedProgram(TROUBLE, "a.c"), attended=True)
    try:
        wait_until(recording, lambda: recording.prompt == "What? ")
        recording.give_input("9\n")
        wait_until(recording, lambda: recording.run.ending)
    finally:
        recording.stop(Ending(Outcome.STOPPED, verbatim("")))
    assert recording.run.output == "What? Done 9\n"


def test_a_guarded_run_reads_the_files_that_it_is_given_and_changes_none(tmp_path):
    needs(C)
    write(tmp_path, {"elsewhere/in.txt": "real", "work/out.txt": "kept"})
    if sys.platform == "win32":
        write(tmp_path, {"work/data/in.txt": "real"})
    else:
        (tmp_path / "work/data").symlink_to(tmp_path / "elsewhere")
    data = tmp_path / "work/data/in.txt"
    program = WatchedProgram(TROUBLE, "a.c", stdin="7", folder=str(tmp_path / "work"))
    program.is_always_guarded = True
    program.files = {str(data): b"given"}
    program.list_of_reads = str(tmp_path / "reads")
    assert record(first_example(), program).output == "What? given\nDone 7\n"
    assert (data.read_text(), (tmp_path / "work/out.txt").read_text()) == ("real", "kept")
    assert os.fsencode(data) in (tmp_path / "reads").read_bytes().split(b"\0")


def test_it_is_built_again_only_when_its_source_changes(tmp_path):
    toolchain = needs(C)
    first = Builder(C, toolchain, {"a.c": HELLO}, str(tmp_path)).build()
    made = Path(first.command[0]).stat().st_mtime_ns
    assert Builder(C, toolchain, {"a.c": HELLO}, str(tmp_path)).build() == first
    assert Path(first.command[0]).stat().st_mtime_ns == made
    assert not Builder(C, toolchain, {"a.c": HELLO + " "}, str(tmp_path)).is_built


@pytest.mark.parametrize("language", [C, JAVA], ids=["C", "Java"])
def test_the_run_time_support_is_compiled_only_for_the_first_program(language, monkeypatch):
    toolchain = needs(language)
    builds = WatchedProgram(HELLO, "a.c").builds
    name, source = ("a.c", HELLO) if language is C else ("A.java", "class A {}")
    Builder(language, toolchain, {name: source}, builds).build()
    words = []
    run = subprocess.run
    monkeypatch.setattr(
        subprocess, "run", lambda command, **rest: words.extend(command) or run(command, **rest)
    )
    assert not Builder(language, toolchain, {name: source + "// again"}, builds).build().why_unwatched
    compiled = {Path(word).name for word in words if word.endswith(language.suffixes)}
    assert compiled == {name, "mazegui_sites.c" if language is C else "Sites.java"}


def test_the_original_runs_if_only_the_copy_fails(monkeypatch):
    toolchain = needs(C)
    monkeypatch.setattr("mazegui.programs.watching.observers.c.rewrite", lambda _: Rewritten({"a.c": b"?"}))
    program = WatchedProgram(HELLO + "// unwatched", "a.c")
    Builder(C, toolchain, {"a.c": program.source}, program.builds).build()
    run = mazegui.run(first_example(), program)
    assert (run.output, run.rightness, run.findings.reason) == ("hello\n", Rightness.UNJUDGED, NOT_WATCHED)


def test_pasted_cpp_with_only_the_headers_of_c_is_built():
    source = '#include <stdio.h>\nvoid set(int &n) { n = 4; }\nint main() { int n; set(n); printf("%d", n); }'
    assert run_of(source, "program.py").output == "4"


def test_a_program_of_several_files_in_big5_is_watched_from_the_command_line(tmp_path):
    needs(C)
    main = '#include <stdio.h>\n#include "../lib/stack.h"\n// 走迷宮成功\n'
    main += 'int main() { printf("成功找到出口%d", top()); }\n'
    files = {
        "src/老鼠.c": main.encode("cp950"),
        "src/other.c": '#include "../lib/stack.h"\nint main() {}',
        "lib/stack.h": "int top(void);",
        "lib/stack.c": '#include "stack.h"\nint top(void) { return 7; }',
    }
    write(tmp_path, files)
    before = set(tmp_path.rglob("*"))
    command = [sys.executable, "-m", "mazegui", "watch", str(tmp_path / "src/老鼠.c"), "--json"]
    done = subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL, check=True)
    assert json.loads(done.stdout)["output"] == "成功找到出口7"
    assert set(tmp_path.rglob("*")) == before


def test_each_c_file_of_a_cpp_program_is_built_as_c(tmp_path):
    files = {"a.c": "int new;", "b.c": "int class;", "main.cpp": "int main() {}"}
    write(tmp_path, files)
    toolchain = needs(CPP)
    toolchain.compile(tmp_path, list(files), ())
    assert Path(toolchain.command(tmp_path)[0]).exists()


def test_the_classes_that_a_java_program_names_are_gathered(tmp_path):
    main = """package app;
        class Cell { static class Test { static void main(String[] a) {} } }
        public class Main { /* Other */ public static void main(String[] a) { new Solver(); } }"""
    others = {
        "app/Solver.java": "import util.*; class Solver { Stack s; }",
        "util/Stack.java": "class Stack { Cell c; }",
    }
    write(tmp_path, others | {"app/Other.java": "class Other {}", "app/Cell.java": "class Cell {}"})
    files = sources.gather(JAVA, main, "hw1.java", str(tmp_path / "app/hw1.java"))
    assert list(files) == ["Main.java", "Solver.java", "../util/Stack.java"]
    assert sources.main_class(main) == "app.Main"
