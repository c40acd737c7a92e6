"""Mazes and scripts in the encodings that editors save. A wrong guess never damages a file."""

import pytest
from support import maze_from, python

import mazegui
from mazegui.core.errors import MazeError
from mazegui.formats import Ambiguous, native, read_data
from mazegui.programs.python.source import read_source
from mazegui.programs.scripts import Script

WALK = "while not_done():\n    move_forward()\n"
CORRIDOR = maze_from("#####/#S.G#/#####")
TABLE = "1,1,1,1,1\n1,S,0,G,1\n1,1,1,1,1\n"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "script.py"


@pytest.mark.parametrize(
    ("encoding", "comment"),
    [
        *((name, "向左轉") for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")),
        ("cp950", "如果左邊有路就走／否則向右轉～"),
        ("cp950", "coding: big5 許功蓋"),
        ("gbk", "如果左边有路就走"),
        ("cp932", "左に曲がる"),
        ("cp1252", "Trémaux’s rule, déjà vu"),
    ],
)
def test_a_script_is_read_in_its_own_encoding(encoding, comment, path):
    text = f"# {comment}\n{WALK}"
    path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    read, found = read_source(path)
    assert read == text and read.encode(found) == text.encode(encoding)


@pytest.mark.parametrize(
    ("encoding", "comment"),
    [("cp950", "許功蓋"), ("cp950", "成功"), ("cp950", "迷宮"), ("gbk", "迷宫"), ("koi8-r", "налево")],
)
def test_a_comment_too_short_to_judge_still_runs_and_is_saved_as_it_was(encoding, comment, path):
    """The second byte of 許, 功 and 蓋 is a backslash."""
    path.write_bytes(f"while not_done():  # {comment}\n    move_forward()\n".encode(encoding))
    text, found = read_source(path)
    assert text.encode(found) == path.read_bytes()
    assert mazegui.run(CORRIDOR, Script.from_file(path)).outcome == "reached"


@pytest.mark.parametrize("text", ["", WALK, WALK * 9000 + "# 迷宮\n"], ids=["empty", "ascii", "late"])
def test_plain_text_is_utf_8(text, path):
    path.write_bytes(text.encode())
    assert read_source(path) == (text, "utf-8")


@pytest.mark.parametrize("before", [199_998, 199_999])
def test_a_character_on_the_edge_of_chardets_usual_sample_is_not_garbled(before, path):
    text = "#" * before + "迷宮\n"
    path.write_bytes(text.encode())
    assert read_source(path) == (text, "utf-8")


@pytest.mark.parametrize("name", ["MZ", "BM", "ID3"])
def test_a_first_word_is_not_taken_for_a_binary_signature(name, path):
    text = f"{name} = [[1,1,1,1,1], [1,0,0,0,1], [1,1,1,1,1]]\n"
    path.write_bytes(text.encode())
    assert read_source(path) == (text, "utf-8")
    assert mazegui.load(path).same_grid(CORRIDOR)


def test_text_that_opens_with_a_binary_formats_whole_signature_is_refused_with_a_message(path):
    path.write_bytes(b"ARROW1 = [[1,1,1,1,1], [1,0,0,0,1], [1,1,1,1,1]]\n")
    with pytest.raises(MazeError, match="not text"):
        read_source(path)


def test_a_script_that_saving_would_change_is_refused(path):
    path.write_bytes("# 如果左邊有路就走，否則向右轉".encode("cp950") + b"\xa2\xcc\n")  # the rarer code of 十
    with pytest.raises(MazeError, match="Save the file as UTF-8"):
        read_source(path)


def test_a_file_that_is_no_script_is_refused(tmp_path):
    (tmp_path / "binary").write_bytes(bytes(range(256)))
    for name in ("binary", "absent", "."):
        with pytest.raises(MazeError):
            Script.from_file(tmp_path / name)


@pytest.mark.parametrize(
    "data",
    [
        f"許功蓋的迷宮\n{TABLE}".encode("big5"),
        TABLE.encode() + b"\x1a",
    ],
)
def test_an_old_maze_file_opens(data):
    assert read_data(data).maze == CORRIDOR


def test_a_maze_that_a_wrong_guess_spoils_says_what_to_do():
    with pytest.raises(MazeError, match="save it as UTF-8"):
        read_data((TABLE * 9).replace("0", "０", 1).encode("gbk"))


def test_utf_16_with_neither_a_mark_nor_words_opens_right_or_is_refused_with_the_remedy():
    """Which of the two depends on the version of chardet."""
    text = "########\n#S....G#\n########\n"
    try:
        maze = read_data(text.encode("utf-16-be")).maze
    except MazeError as error:
        assert "in UTF-8" in str(error)
    else:
        assert maze == read_data(text.encode()).maze


def test_a_question_about_a_guessed_text_can_still_be_answered():
    with pytest.raises(Ambiguous, match=r"UTF-8.*--two") as asked:
        read_data(f"這是我的第一個迷宮\n{TABLE.replace('G', '2')}".encode("big5"))
    assert asked.value.answers[0].choices.two == "goal"


@pytest.mark.parametrize("before", ["", " "], ids=["as saved", "edited"])
def test_a_native_file_must_be_unicode(before):
    text = before + native.write(CORRIDOR.but(title="我的第一個迷宮")).decode()
    with pytest.raises(MazeError, match=r"^Line 3: This is not UTF-8 text. Save the file as UTF-8.$"):
        read_data(text.encode("big5"))


def test_our_own_files_need_no_guess(tmp_path):
    mazegui.save(CORRIDOR, tmp_path / "a.maze")
    code = "import sys, mazegui; mazegui.load(sys.argv[1]); print('chardet' in sys.modules)"
    assert python("-c", code, tmp_path / "a.maze").stdout == "False\n"
