"""Full-width signs, curly quotes and odd spaces in code."""

import ast
import shutil

import pytest
from support import maze_from

import mazegui
from mazegui.programs.python.lookalikes import refused_by_compilers, replaced
from mazegui.programs.scripts import Script
from mazegui.programs.scripts.recognising import copied_code, has_program
from mazegui.programs.watching import WatchedProgram

LOOP = "while not_done():\n    move_forward()\n"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("x＝［１，２］；y = x【0】 × 3 − 1", "x=[1,2];y = x[0] * 3 - 1"),
        ("ｉｆ\u3000a ≤ b：\u00a0pass\u200b", "if a <= b: pass"),
        (
            "print（“你好，世界（一）”、‘甲：’）  # 好，（嗎）",
            "print(\"你好，世界（一）\",'甲：')  # 好，（嗎）",
        ),
        ('print("好，”)', 'print("好，")'),
        ("print（“it's”）", 'print("it\'s")'),
        ("＃ 註解，“好”\nx = 1", "# 註解，“好”\nx = 1"),
        ("“””說明，\n（二）”””", '"""說明，\n（二）"""'),
        ("f（'''一，\n“二”'''）", "f('''一，\n“二”''')"),
        ("if a:\n    b\n\u3000c", "if a:\n    b\n    c"),
        ("if a:\n    b\n\u3000\u3000c", "if a:\n    b\n    c"),
        ("if a:\n    b\n\u3000\u3000\u3000\u3000c", "if a:\n    b\n    c"),
    ],
)
def test_python_is_mended_outside_its_strings_and_comments(typed, meant):
    assert replaced(typed) == meant
    ast.parse(meant)


@pytest.mark.parametrize(
    "source",
    [
        'f"{d["甲，乙"]}"',
        '"他說“好”，"',
        "x²",
        '"""還沒完，\n（',
        "print(「好，」)",
        "\ufeffx = 1",
        '"a\\"，"',
    ],
)
def test_what_is_or_may_be_text_stays(source):
    assert replaced(source) == source


def test_a_line_whose_quotes_do_not_pair_keeps_its_text():
    assert "你好，世界" in replaced('print("a”, "你好，世界")')


def test_c_and_java_are_mended_outside_their_strings_and_comments():
    kept = "/* 一，\n二； */ // 三；\n#pragma region 甲（乙）\n#if 0\n丙，\n#endif\n"
    kept += 's = R"(四，"五，)"; c = \'，\';\n'
    typed = "puts（“好，”）； ／／ 六，\n／＊ 七， ＊／"
    assert replaced(kept + typed, compiled=True) == kept + 'puts("好，"); // 六，\n/* 七， */'
    assert [each.wrong for each in refused_by_compilers("int ｘ, 步１ = ２;")] == ["２"]


@pytest.mark.parametrize("kind", [Script, WatchedProgram])
@pytest.mark.parametrize(
    ("line", "words"),
    [("x =\u30001", "full-width space"), ('print("a”)', "” is a curly quote"), ("x\u200b = 1", "U+200B")],
)
def test_a_run_names_the_character_and_its_line(kind, line, words):
    ending = mazegui.run(maze_from("S.G"), kind(f"# 好，\n{line}\n")).ending
    assert ending.line == 2 and words in ending.message.english


@pytest.mark.parametrize(
    ("compiler", "name", "source"),
    [
        ("gcc", "a.c", "int main() {\n  puts(“hi”);\n}"),
        ("javac", "A.java", "class A { public static void main(String[] a) {\n String s = “hi”;\n}}"),
    ],
)
def test_a_build_names_the_character_and_its_line(compiler, name, source):
    if not shutil.which(compiler):
        pytest.skip(f"{compiler} is not installed")
    ending = mazegui.run(maze_from("S.G"), WatchedProgram(source, name)).ending
    assert ending.line == 2 and "“ is a curly quote" in ending.message.english


@pytest.mark.parametrize(
    "source", [LOOP + "print（“走到迷宮的終點了”）\n", "＃ 一直往前走，直到終點\n" + LOOP]
)
def test_such_a_line_is_not_taken_for_prose_when_pasted(source):
    assert copied_code(source) is None


@pytest.mark.parametrize(
    "source",
    [
        "while not_done()：\n    move_forward（）\n",
        "while\u3000True:\n\u3000go（）",
        "#include <stdio.h>\nint main（）｛ go（）； ｝",
    ],
)
def test_a_program_with_lookalikes_is_still_a_program_and_no_maze(source):
    assert has_program(source)
