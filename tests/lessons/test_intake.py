"""A class as it arrives: platforms' zips, rosters, and whose work is whose."""

import csv
import io
import json
import shutil
import stat
import subprocess
import zipfile
from pathlib import Path
from random import Random

import pytest
from hand_ins import hand_in_of

from mazegui import MazeError
from mazegui.cli import main
from mazegui.lessons import hand_in, lesson_file, roster
from mazegui.lessons.attempts import Attempt
from mazegui.lessons.intake import read_class, zips

LESSON_FILE = Path(__file__).parent / "frozen" / "v1.lesson"
LESSON = lesson_file.load(LESSON_FILE)
WALK = "while not_done():\n    move_forward()\n"
CLASS = roster.from_text(
    "座號,姓名,學號\n1,Amy Chen,s110001\n2,Amy Lin,s110002\n3,王小明,s110003\n4,許功蓋,s110004\n"
    "5,José Díaz,s110005\n15,王小明,s110015\n16,林美玲,s110016\n"
)


def zipped(files, encoding=None):
    """With an encoding, the names are written as Windows writes them: in its code page, without saying so."""
    data = io.BytesIO()
    stand_ins = {}
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, (name, content) in enumerate(files.items()):
            if encoding:
                raw = name.encode(encoding)
                name = f"<{number}>".ljust(len(raw), "x")
                stand_ins[name.encode()] = raw
            archive.writestr(name, content)
    whole = data.getvalue()
    for stand_in, raw in stand_ins.items():
        whole = whole.replace(stand_in, raw)
    return whole


@pytest.fixture(params=["zip", "folder"])
def read(request, tmp_path):
    def read(files, entries=(), assigned=None):
        path = tmp_path / "class.zip"
        path.write_bytes(zipped(files))
        if request.param == "folder":
            shutil.unpack_archive(path, tmp_path / "class")
            path = tmp_path / "class"
        return read_class(path, LESSON, entries, assigned)

    return read


def corridors(work):
    return {(each.number, each.name): list(each.answers["corridor"]) for each in work.pupils if each.answers}


def typed(name, program="a"):
    return hand_in_of(name, "Loops", corridor=program)


@pytest.mark.parametrize(
    "files",
    [
        {
            "Amy Chen_71_assignsubmission_file/corridor.py": "old",
            "Amy Chen_71_assignsubmission_file/corridor (1).py": "new",
            "美玲 林_3_assignsubmission_file_/x.handin": typed("ling"),
        },
        {
            "Amy Chen_71_assignsubmission_file_corridor.py": "old",
            "Amy Chen_71_assignsubmission_file_corridor(2).py": "new",
            "s110016 林美玲_3_assignsubmission_file_work.zip": zipped({"work/corridor.py": "a"}),
        },
        {
            "chenamy_7100_90001_corridor.py": "old",
            "chenamy_LATE_7100_90002_corridor-1.py": "new",
            "美玲林_3_90003_x.handin": typed("ling"),
        },
        {
            "Loops/Amy Chen - corridor.py": "old",
            "Loops/corridor - Amy Chen(1).py": "new",
            "Loops/林美玲 - ling-Loops.handin": typed("ling"),
            "__MACOSX/Loops/._Amy Chen - corridor.py": "resource fork",
        },
        {
            "7A/Amy Chen/corridor.py": "old",
            "7A/Amy Chen/corridor - 複製.py": "new",
            "7A/林美玲/x.txt": typed("玲"),
        },
    ],
    ids=["moodle", "moodle without folders", "canvas", "classroom", "by hand"],
)
def test_each_platforms_layout_fills_the_roster(read, files):
    work = read(files, CLASS)
    assert corridors(work) == {("1", "Amy Chen"): ["new", "old"], ("16", "林美玲"): ["a"]}
    assert [each.is_absent for each in work.pupils] == [False, True, True, True, True, True, False]
    assert not work.unmatched
    assert all(each.marked for each in work.files if "__MACOSX" not in each.name)


def test_without_a_roster_the_platform_gives_the_name_and_number(read):
    work = read(
        {
            "07 王小明_71_assignsubmission_file/a.handin": typed("ming", "a"),
            "Bob Wu_72_assignsubmission_file/a.handin": typed("Amy Chen", "b"),
            "Bob Wu_73_assignsubmission_file/corridor.py": "c",
            "chenamy_7100_90001_a.handin": typed("Amy Chen", "d"),
        }
    )
    assert corridors(work) == {
        ("07", "王小明"): ["a"],
        ("72", "Bob Wu"): ["b"],
        ("73", "Bob Wu"): ["c"],
        ("7100", "Amy Chen"): ["d"],
    }
    borrowers = [each.number for each in work.pupils if "classmate's name" in str(each.problem)]
    assert borrowers == ["72"]


@pytest.mark.parametrize(
    ("name", "seat"),
    [
        ("chen  AMY", "1"),
        ("Jose Diaz", "5"),
        ("１５ 王小明", "15"),
        ("701班03號王小明", "3"),
        ("s110015", "15"),
        ("16 美玲", "16"),
        ("林 美 玲", "16"),
        ("林美玲 May", "16"),
        ("04", "4"),
    ],
)
def test_a_typed_name_finds_its_one_pupil(read, name, seat):
    assert [number for number, _name in corridors(read({"x.handin": typed(name)}, CLASS))] == [seat]


@pytest.mark.parametrize(
    ("files", "seats"),
    [
        ({"x.handin": typed("Amy")}, ["1", "2"]),
        ({"x.handin": typed("王小明")}, ["3", "15"]),
        ({"x.handin": typed("7-3 王小明")}, ["3", "15"]),
        ({"x.handin": typed("美玲")}, ["16"]),
        ({"x.handin": typed("4 林美玲")}, ["4", "16"]),
        ({"x.handin": typed("s990016 林美玲")}, ["16"]),
        ({"x.handin": typed("Amy Chen Li")}, ["1"]),
        ({"Amy Lin/x.handin": typed("Amy Chen")}, ["1", "2"]),
        ({"王小明_3_assignsubmission_file/corridor.py": "a"}, ["3", "15"]),
        ({"Stranger_1_assignsubmission_file/x.handin": typed("Amy Chen")}, ["1"]),
        ({f"林美玲_{id}_assignsubmission_file/corridor.py": "a" for id in (8, 9)}, ["16"]),
        ({f"{room}/x.handin": typed("林美玲") for room in ("7A", "7B")}, ["16"]),
        ({"nick/1/corridor.py": "a", "nick/2/corridor.py": "b", "other/corridor.py": "c"}, []),
        ({"corridor.py": "a", "corridor(1).py": "b"}, []),
    ],
)
def test_doubtful_work_goes_to_nobody_until_the_teacher_assigns_it(read, files, seats):
    work = read(files, CLASS)
    assert not corridors(work)
    assert len(work.unmatched) == len(files)
    assert not any(each.marked for each in work.files)
    first = work.unmatched[0]
    assert [each.number for each in work.pupils if each.key in first.candidates] == seats

    again = read(files, CLASS, {first.key: work.pupils[-1].key, "gone": "gone"})
    assert corridors(again) == {("16", "林美玲"): first.answers["corridor"]}
    assert again.pupils[-1].senders == (first.key,)
    assert len(again.unmatched) == len(files) - 1


def test_an_assignment_does_not_pass_to_another_file_of_the_same_name(read):
    work = read({"corridor.py": "hers"}, CLASS)
    assigned = {work.unmatched[0].key: work.pupils[0].key}
    assert not corridors(read({"corridor.py": "his"}, CLASS, assigned))


def test_hand_ins_of_one_name_merge_only_if_they_grew_from_the_same_work(read):
    def saved(source, branch):
        return hand_in.write(
            hand_in.HandIn("Amy", "", "Loops", {"corridor": (Attempt(source, branch=branch),)})
        )

    work = read({"a.handin": saved("a", "one"), "b.handin": saved("b", "one"), "c.handin": saved("c", "two")})
    assert [each.answers["corridor"] for each in work.pupils] == [["a", "b"], ["c"]]
    assert len({each.key for each in work.pupils}) == 2


def test_files_that_only_a_name_joins_are_merged_with_a_note(read):
    work = read({"a.handin": typed("Amy Chen", "a"), "b.handin": typed("chen amy", "b")}, CLASS)
    assert corridors(work) == {("1", "Amy Chen"): ["a", "b"]}
    assert "marked together: a.handin, b.handin" in str(work.pupils[0].problem)


def test_a_roster_shows_that_a_folder_is_a_class(read):
    work = read({"7A/Amy Chen/corridor.py": "a", "7A/Amy Lin/bend.py": "b"}, CLASS)
    assert [list(each.answers) for each in work.pupils[:2]] == [["corridor"], ["bend"]]


@pytest.mark.parametrize("seed", range(15))
def test_no_program_is_lost_or_reaches_another_pupils_row(read, seed):
    rng = Random(seed)
    files = {}
    for number, entry in enumerate(CLASS):
        name = rng.choice([entry.name, entry.name[1:], f"{entry.number} {entry.name}", entry.ids[0]])
        layouts = [
            (f"{name}_{number + 1}_assignsubmission_file/corridor.py", entry.number),
            (f"{name.replace(' ', '').lower()}_{number + 1}_900_corridor.py", entry.number),
            (f"{number}.handin", typed(name, entry.number)),
        ]
        files.update([rng.choice(layouts)])
    work = read(files, CLASS)
    assert all(programs == [number] for (number, _name), programs in corridors(work).items())
    assert len(corridors(work)) + len(work.unmatched) == len(CLASS)


@pytest.mark.parametrize("encoding", ["cp950", "utf-8"])
@pytest.mark.parametrize("slash", ["/", "\\"])
@pytest.mark.parametrize("names", [["許功蓋", "林美玲"], ["陳怡君", "黃柏翰", "張雅婷"], ["王小明"]])
def test_chinese_names_are_read_from_a_zip_that_states_no_encoding(tmp_path, encoding, slash, names):
    path = tmp_path / "class.zip"
    path.write_bytes(zipped({f"{name}{slash}corridor.py": name for name in names}, encoding))
    assert corridors(read_class(path, LESSON)) == {("", name): [name] for name in names}


def test_nothing_in_a_zip_leads_out_of_it(tmp_path):
    link = zipfile.ZipInfo("Bob/corridor.py")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    outside = [
        "../Cy/corridor.py",
        f"{tmp_path}/Di/corridor.py",
        "C:\\Ed\\corridor.py",
        "Bob/../Amy/bend.py",
        link,
    ]
    path = tmp_path / "class.zip"
    path.write_bytes(zipped(dict.fromkeys(["Amy/corridor.py", *outside], "a")))
    work = read_class(path, LESSON)
    assert [(each.name, each.answers) for each in work.pupils] == [("Amy", {"corridor": ["a"]})]
    assert sum("leads out" in str(each.fate) for each in work.files) == len(outside)
    assert list(tmp_path.iterdir()) == [path]


def test_one_pupils_huge_or_damaged_file_leaves_the_rest_marked(read):
    files = {"Amy/corridor.py": "a", "Bob/corridor.py": b" " * (hand_in.MOST_BYTES + 1), "Cy.zip": b"PK"}
    work = read(files)
    assert [each.marked for each in work.files] == [True, False, False]
    assert "limit is 8 MB" in str(work.files[1].fate)
    assert "damaged" in str(work.pupils[2].problem)


@pytest.mark.parametrize(
    ("limit", "most", "words"),
    [("MOST_MEMBERS", 5, "more than 5 files"), ("MAX_FILE_BYTES", 2**20, "of 1 MB")],
)
def test_the_zips_in_a_zip_share_its_limits(tmp_path, monkeypatch, limit, most, words):
    monkeypatch.setattr(zips, limit, most)
    inner = zipped({"corridor.py": " " * 400_000})
    path = tmp_path / "class.zip"
    path.write_bytes(zipped({f"{name}.zip": inner for name in "ab"}))
    assert len(read_class(path, LESSON).pupils) == 2
    path.write_bytes(zipped({f"{name}.zip": inner for name in "abc"}))
    with pytest.raises(MazeError, match=words):
        read_class(path, LESSON)


def test_any_damage_to_a_zip_is_refused_or_gives_no_other_program(tmp_path):
    rng = Random(0)
    whole = zipped({"Amy/corridor.py": WALK, "王/corridor.py": WALK})
    path = tmp_path / "class.zip"
    refused = 0
    for _ in range(300):
        data = bytearray(whole)
        data[rng.randrange(len(data))] = rng.randrange(256)
        path.write_bytes(data)
        try:
            work = read_class(path, LESSON)
        except MazeError:
            refused += 1
            continue
        answers = [answer for each in work.pupils for answer in each.answers.get("corridor", ())]
        assert {each for each in answers if isinstance(each, str)} <= {WALK}
    assert refused


@pytest.fixture
def arguments(tmp_path):
    files = {
        "小明 王_501_assignsubmission_file/ming-Loops.handin": typed("ming", WALK),
        "功蓋 許_502_assignsubmission_file/corridor.py": "move_forward()",
        "功蓋 許_502_assignsubmission_file/corridor (1).py": WALK,
        "Amy Chen_503_assignsubmission_file/corridor.py": "move_forward()\n" * 2,
        "Stranger_504_assignsubmission_file/corridor.py": WALK,
        "__MACOSX/._x": "",
    }
    (tmp_path / "moodle.zip").write_bytes(zipped(files))
    names = "座號,姓名\r\n01,許功蓋\r\n02,林美玲\r\n03,王小明\r\n04,Amy Chen\r\n"
    (tmp_path / "roster.csv").write_bytes(names.encode("cp950"))
    return ["mark", str(LESSON_FILE), str(tmp_path / "moodle.zip"), "--roster", str(tmp_path / "roster.csv")]


def test_from_a_moodle_zip_and_a_roster_to_the_csv_and_the_feedback(arguments, tmp_path, capsys):
    outputs = ["--csv", str(tmp_path / "marks.csv"), "--feedback", str(tmp_path / "feedback"), "--json"]
    assert main([*arguments, *outputs]) == 0
    out, err = capsys.readouterr()
    assert [json.loads(line)["number"] for line in out.splitlines()] == ["01", "02", "03", "04"]
    assert "Not matched: Stranger" in err
    rows = list(csv.reader((tmp_path / "marks.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [row[:5] for row in rows] == [
        ["Number", "Pupil", "A long way", "轉彎", "Total"],
        ["01", "許功蓋", "2", "—", "2"],
        ["02", "林美玲", "", "", ""],
        ["03", "王小明", "2", "—", "2"],
        ["04", "Amy Chen", "0", "—", "0"],
    ]
    assert rows[2][-1] == "No work was handed in."
    pages = {path.name[:2]: path for path in (tmp_path / "feedback").iterdir()}
    assert {"01", "03", "04"} <= set(pages) <= {"01", "02", "03", "04"}
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext is needed to read the pages")
    text = subprocess.run(["pdftotext", pages["04"], "-"], capture_output=True, check=True).stdout.decode()
    assert "Amy Chen" in text and "away from a goal" in " ".join(text.split())
    assert not any(name in text for name in ("許功蓋", "林美玲", "王小明", "Stranger"))


def test_only_the_chosen_tasks_are_marked(arguments, capsys):
    assert main([*arguments, "--tasks", "Bend", "--json"]) == 0
    first = json.loads(capsys.readouterr().out.splitlines()[0])
    assert (list(first["tasks"]), first["out_of"], first["problem"]) == (["bend"], 1, None)
    assert main([*arguments, "--tasks", "bend,bent"]) == 2
    assert 'no task "bent". Its tasks are: corridor, bend' in capsys.readouterr().err


@pytest.mark.parametrize("name", ["roster.csv", "moodle.zip"])
def test_the_marks_replace_neither_the_roster_nor_the_zip(arguments, tmp_path, name):
    before = (tmp_path / name).read_bytes()
    assert main([*arguments, "--csv", str(tmp_path / name)]) == 2
    assert (tmp_path / name).read_bytes() == before
