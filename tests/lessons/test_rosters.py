"""A roster is read as teachers paste it, or from a workbook."""

import openpyxl
import pytest

from mazegui import MazeError
from mazegui.lessons import roster
from mazegui.lessons.roster import Entry


@pytest.mark.parametrize(
    "text",
    [
        "1 王小明\n2.林美玲\n",
        "１號王小明\r\n\r\n2、林美玲",
        "1\t王小明\t男\n2\t林美玲\t女\n",
        "701,1,王小明\n701,2,林美玲\n",
        "七年一班名冊\n1,王小明\n2,林美玲\n",
        "七年一班 名冊,,\n,,\n班級,座 號,姓　名\n701,1,王小明\n701,2,林美玲\n合計,,\n",
        "Students\nNumber,Name\n1,王小明\n2,林美玲\n",
        "座號,同學\n1,王小明\n2,林美玲\n",
        "1,王小明,Yes\n2,林美玲,No\n",
        "王小明,1,Student\n林美玲,2,Student\n",
        "座號,姓名,座號,姓名\n1,王小明,2,林美玲\n",
        "sep=;\nNo.;Last name;First name\n1.0;王;小明\n'2;林;美玲\n",
        'Student,ID,Section\n"    Points Possible",,\n王小明,1,7A\n林美玲,2,7A\n"Student, Test",9,7A\n',
    ],
)
def test_a_roster_reads_as_teachers_paste_it(text):
    assert [each[:2] for each in roster.from_text(text)] == [("王小明", "1"), ("林美玲", "2")]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Amy Chen\nBob", ["Amy Chen", "Bob"]),
        ("Chen, Amy\nWu, Bob\nCher", ["Chen Amy", "Wu Bob", "Cher"]),
        ("First name,Last name,Email address\nAmy,Chen,amy@example.org", ["Amy Chen"]),
    ],
)
def test_a_roster_needs_no_numbers(text, names):
    assert [each[:2] for each in roster.from_text(text)] == [(name, "") for name in names]


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_a_workbook_gives_one_class_or_says_that_it_has_several(tmp_path):
    first = [["Class list"], [], [None, "Seat", "Name"], [None, 7, "Amy"]]
    assert roster.load(workbook(tmp_path / "a.xlsx", Notes=[["Term 1"]], A=first)) == [Entry("Amy", "7")]
    with pytest.raises(MazeError, match="several lists of names: A, B"):
        roster.load(workbook(tmp_path / "b.xlsx", A=first, B=[["Name"], ["Bob"]]))


@pytest.mark.parametrize("text", ["", " \n", "Name\n", "1,2\n3,4", "座號,學號\n1,110001", "1\n2\n"])
def test_a_roster_without_names_is_refused(text):
    with pytest.raises(MazeError, match="no names"):
        roster.from_text(text)
