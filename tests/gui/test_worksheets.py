import json
import re
import shutil
import subprocess
from types import SimpleNamespace

import numpy as np
import pytest
from driver import qt_print_dialog
from PySide6.QtGui import QColor, QFont, QImage
from PySide6.QtPrintSupport import QPrintDialog, QPrinterInfo
from support import maze_from

import mazegui
from mazegui import examples
from mazegui.cli import main
from mazegui.gui.common.markdown import read_markdown
from mazegui.gui.common.theme import LIGHT
from mazegui.gui.worksheets import commands, printing
from mazegui.gui.worksheets.sheet import Exercise, PageStyle, Worksheet, of_parts
from mazegui.gui.worksheets.text_lines import lines_of
from mazegui.lessons import course, lesson_file, solutions
from mazegui.lessons.lesson import Lesson, Rules, Task


def pages_in(path):
    return len(re.findall(rb"/Type /Page\b", path.read_bytes()))


def pixels(image):
    converted = image.convertToFormat(QImage.Format.Format_RGB32)
    return np.frombuffer(converted.constBits(), np.uint32).copy()


def has(image, colour):
    return QColor(colour).rgb() in pixels(image)


def ink(image):
    return int((255 - pixels(image).view(np.uint8)).sum())


def test_each_choice_shows_in_the_preview(user):
    user.do("export_pdf")
    paper = user.find("sheet_preview")
    for name, least, most in (("name_line", 0.5, 1.5), ("grid", 0.5, 1), ("light_ink", 0, 0.5)):
        before = ink(paper.image)
        user.find(f"sheet_{name}").click()  # The first two begin ticked.
        assert least * before < ink(paper.image) < most * before and ink(paper.image) != before
    assert not has(paper.image, LIGHT.muted)
    user.find("sheet_coordinates").click()
    assert has(paper.image, LIGHT.muted)


def test_the_answer_key_has_its_own_page_and_is_not_remembered(user, tmp_path):
    user.do("export_pdf")
    paper = user.find("sheet_preview")
    for name in ("answers", "light_ink"):
        user.find(f"sheet_{name}").click()
    assert user.find("sheet_page").text() == "Page 1 of 2" and not has(paper.image, LIGHT.accent)
    user.press("Next page")
    assert has(paper.image, LIGHT.accent)
    user.will_pick(tmp_path / "a.pdf")
    user.press("Save as PDF…")
    assert user.banner == "Exported a.pdf." and pages_in(tmp_path / "a.pdf") == 2
    user.do("export_pdf")
    assert user.find("sheet_light_ink").isChecked() and not user.find("sheet_answers").isChecked()


@qt_print_dialog
def test_a_lesson_has_the_same_pages_in_the_preview_in_print_and_from_render(user, tmp_path):
    user.do("export_pdf")
    user.will_pick(course.path())
    user.press("Add mazes…")
    assert [each.title for each in user.dialog().sheet.exercises] == [
        task.title for task in course.load().tasks
    ]
    count = int(user.find("sheet_page").text().split()[-1])
    user.press("Print…")
    dialog = user.dialog(QPrintDialog)
    dialog.printer().setOutputFileName(str(tmp_path / "printed.pdf"))
    dialog.done(1)
    choices = ["--grid", "--name-line", "--program-room"]
    assert main(["render", str(course.path()), *choices, "-o", str(tmp_path / "a.pdf")]) == 0
    assert pages_in(tmp_path / "a.pdf") == count > 3 and pages_in(tmp_path / "printed.pdf") > 3


def test_where_the_system_prints_the_lack_of_a_printer_is_said(user, monkeypatch):
    if QPrinterInfo.availablePrinterNames():
        pytest.skip("this computer has a printer")
    monkeypatch.setattr(commands, "sys", SimpleNamespace(platform="win32"))
    user.do("print")
    assert "has no printer" in user.answer("OK")


def test_a_damaged_lesson_is_not_added(user, tmp_path):
    (tmp_path / "a.lesson").write_text(json.dumps({"format": "mazegui-lesson", "version": 99}))
    user.do("export_pdf")
    dialog = user.dialog()
    user.will_pick(tmp_path / "a.lesson")
    user.press("Add mazes…")
    assert "newer mazegui" in user.answer("OK") and len(dialog.sheet.exercises) == 1


@pytest.mark.parametrize(("size", "pages"), [("large", 6), ("medium", 3), ("small", 1)])
def test_render_takes_several_mazes(qapp, tmp_path, size, pages):
    mazegui.save(maze_from("/".join(["S" + "." * 19, *["." * 20] * 18, "." * 19 + "G"])), tmp_path / "a.maze")
    assert (
        main(["render", *[str(tmp_path / "a.maze")] * 6, "--size", size, "-o", str(tmp_path / "a.pdf")]) == 0
    )
    assert pages_in(tmp_path / "a.pdf") == pages


def test_a_picture_refuses_the_choices_of_a_worksheet(qapp, tmp_path, capsys):
    mazegui.save(examples.first_example(), tmp_path / "a.maze")
    assert main(["render", str(tmp_path / "a.maze"), "--answers", "-o", str(tmp_path / "a.png")]) == 2
    assert ".pdf" in capsys.readouterr().err and not (tmp_path / "a.png").exists()


def test_a_long_text_goes_on_to_further_pages(qapp):
    sheet = Worksheet((Exercise("Long", "A line.\n" * 150, (examples.first_example(),)),), style=PageStyle())
    picture, count = printing.preview(sheet, 99)
    assert count >= 3 and has(QImage.fromData(picture), LIGHT.start)


def test_a_lessons_text_stays_text(qapp):
    lines = lines_of("**Go** <b>on</b> ![a cat](cat.png)\n\n1. left\n2. right", QFont(), 9999, markdown=True)
    assert [line.paragraph.text() for line in lines] == ["Go <b>on</b> a cat", "1. left", "2. right"]


def test_a_tasks_limits_are_printed_with_it(qapp):
    free, strict = (
        of_parts([Lesson("", (Task("a", "A", (examples.first_example(),), rules=rules),))])
        for rules in (Rules(), Rules(6, 30))
    )
    assert strict.exercises[0].rules == ("Most moves in a maze: 30", "Most statements: 6")
    assert printing.preview(free, 0) != printing.preview(strict, 0)


@pytest.mark.parametrize(
    ("markdown", "text", "bold"),
    [
        ("**注意：**不可以", "注意：不可以", "注意："),
        ("請按**「檢查」**按鈕", "請按「檢查」按鈕", "「檢查」"),
        ("**注意：**Python，**別忘了**。", "注意：Python，別忘了。", "注意：別忘了"),
        ("用**`if`**判斷", "用if判斷", ""),
        ("`（甲）*乙`，\\*\\*丙：\\*\\*丁", "（甲）*乙，**丙：**丁", ""),
        ("```\n面積 = (長)*寬\n```", "面積 = (長)*寬", ""),
    ],
)
def test_bold_needs_no_spaces_in_chinese(qapp, markdown, text, bold):
    document = read_markdown(markdown)
    pieces = [each.fragment() for each in document.firstBlock()]
    assert document.toPlainText() == text
    assert "".join(each.text() for each in pieces if each.charFormat().font().bold()) == bold


def words_on_pages(path):
    if not shutil.which("pdftotext"):
        pytest.skip("Poppler is not installed")
    text = subprocess.run(["pdftotext", path, "-"], capture_output=True, encoding="utf-8", check=True).stdout
    return text.split("\f")[:-1]


@pytest.mark.parametrize(
    ("side", "choices", "pages"), [(11, [], 1), (11, ["--program-room"], 2), (41, [], 4)]
)
def test_seven_mazes_take_as_few_pages_as_a_pencil_allows(qapp, tmp_path, side, choices, pages):
    rows = ["S" + "." * (side - 1), *["." * side] * (side - 2), "." * (side - 1) + "G"]
    mazegui.save(maze_from("/".join(rows)), tmp_path / "a.maze")
    mazes = [str(tmp_path / "a.maze")] * 7
    assert main(["render", *mazes, "--name-line", *choices, "-o", str(tmp_path / "a.pdf")]) == 0
    found = words_on_pages(tmp_path / "a.pdf")
    assert len(found) == pages
    assert all(field in page for page in found for field in ("Class:", "Number:", "Name:"))


def test_a_wide_maze_shares_its_turned_page_with_the_room_for_a_program(qapp):
    sheet = of_parts([Lesson("Loops", (Task("a", "Walk", (examples.first_example(),)),))])
    _picture, pages = printing.preview(sheet._replace(style=PageStyle(name_line=True, program_room=True)), 0)
    assert pages == 1


def test_the_teachers_solution_is_in_the_answer_key_alone(qapp, tmp_path):
    lesson = Lesson("Loops", (Task("a", "A", (maze_from("S..G"),)),), id="loops")
    (tmp_path / "a.lesson").write_bytes(lesson_file.write(lesson))
    solutions.keep("loops", {"a": "for my_secret in range(3):\n    move_forward()\n"})
    render = ["render", str(tmp_path / "a.lesson"), "-o", str(tmp_path / "a.pdf")]
    assert main(render) == 0
    assert ["my_secret" in page for page in words_on_pages(tmp_path / "a.pdf")] == [False]
    assert main([*render, "--answers"]) == 0
    assert ["my_secret" in page for page in words_on_pages(tmp_path / "a.pdf")] == [False, True]


def test_the_answer_key_leaves_out_a_solution_that_no_longer_passes(user, tmp_path):
    tasks = Task("a", "A", (maze_from("S..G"),)), Task("b", "B", (maze_from("S....G"),))
    (tmp_path / "a.lesson").write_bytes(lesson_file.write(Lesson("Loops", tasks, id="loops")))
    source = "for {} in range(3):\n    move_forward()\n"
    solutions.keep("loops", {"a": source.format("still_right"), "b": source.format("outdated")})
    user.do("export_pdf")
    user.will_pick(tmp_path / "a.lesson")
    user.press("Add mazes…")
    user.find("sheet_answers").click()
    user.will_pick(tmp_path / "a.pdf")
    user.press("Save as PDF…")
    words = " ".join(" ".join(words_on_pages(tmp_path / "a.pdf")).split())
    assert "still_right" in words
    assert "outdated" not in words
    assert "Your solution is left out" in words
