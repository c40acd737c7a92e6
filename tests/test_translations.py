"""The catalogue matches the source, and output that programs read is the same in every language."""

import gettext
import json
import os
import re
import runpy
from pathlib import Path
from string import Formatter
from types import SimpleNamespace

import pytest
from support import cli, maze_from, only_on_windows

import mazegui
from mazegui import i18n
from mazegui.cli import main
from mazegui.programs.scripts import Script

ROOT = Path(__file__).parent.parent
script = SimpleNamespace(**runpy.run_path(str(ROOT / "scripts" / "translations.py")))
CHINESE = re.compile("[\u4e00-\u9fff]")


@pytest.fixture(scope="module")
def wanted():
    return script.templates()


@pytest.fixture(scope="module", params=sorted(i18n.LANGUAGES.keys() - {i18n.ENGLISH}))
def po(request):
    return script.FOLDER / f"{request.param}.po"


@pytest.fixture(scope="module")
def catalogue(po):
    return script.read(po)


def ids(catalogue):
    return {script.forms(entry.id) for entry in catalogue if entry.id}


def placeholders(template):
    """Named ones may change places, but a bare %s may not be dropped or doubled."""
    fields = {tuple(field) for _text, *field in Formatter().parse(template) if field[0] is not None}
    return fields, sorted(re.findall(r"%(?:\(\w+\))?[a-z]", template))


def test_every_template_is_a_literal():
    assert [(file, line) for file, line, texts in script.calls() if not texts and file != "i18n.py"] == []


@pytest.mark.parametrize(
    ("code", "found"),
    [
        ('Message("{a}", a=i18n._("b"))', [("{a}",), ("b",)]),
        ('Plural("a", "b" "c", 2)', [("a", "bc")]),
        *((code, [()]) for code in ("_(name)", '_(f"{a}")', 'Message("a" + b)', 'Plural("a", many, 2)')),
    ],
)
def test_nested_and_computed_templates_are_noticed(code, found, tmp_path):
    (tmp_path / "code.py").write_text(code)
    assert [texts for *_place, texts in script.calls(tmp_path)] == found


def test_no_entry_is_missing_or_stale(catalogue, wanted):
    assert ids(catalogue) == ids(wanted), "Run scripts/translations.py"
    assert not catalogue.obsolete


def test_no_entry_is_empty_or_fuzzy(catalogue):
    assert script.untranslated(catalogue) == []


def test_a_verdict_counts_moves_in_steps_and_not_in_cells():
    verdicts = re.compile(r"watching/verdict/|answers/route_checks|core/run\.py")
    counts = [
        script.forms(entry.string)[0]
        for entry in script.read(script.FOLDER / "zh_TW.po")
        if re.search(r"\} moves?\b", str(entry.id)) and verdicts.search(str(entry.locations))
    ]
    assert counts and [text for text in counts if "} 步" not in text or "} 格" in text] == []


def test_placeholders_and_mnemonics_are_kept(catalogue):
    for entry in catalogue:
        english = script.forms(entry.id)[-1]
        for text in script.forms(entry.string) if english else ():
            assert placeholders(text) == placeholders(english), english
            assert re.findall(r"&\w", text) == re.findall(r"&\w", english), english


@pytest.mark.parametrize("wrong", ["{n} %s", "{m:,} %s", "{n!r:,} %s", "%s", "{n:,}", "{n:,} %s %s"])
def test_a_wrong_placeholder_is_noticed(wrong):
    assert placeholders(wrong) != placeholders("%s {n:,}") == placeholders("{n:,} 次 %s")


def test_the_compiled_catalogue_is_current(po, catalogue):
    compiled = script.as_mo(script.updated(catalogue, catalogue))
    assert po.with_suffix(".mo").read_bytes() == compiled, "Run scripts/translations.py"


def test_the_script_keeps_adds_drops_and_lists(tmp_path, capsys):
    (tmp_path / "code.py").write_text('_("Kept")\nMessage("Unsure")\nPlural("{n} cat", "{n} cats", 2)\n')
    po, mo = tmp_path / "zh_TW.po", tmp_path / "zh_TW.mo"
    entries = [
        'msgid "Kept"\nmsgstr "保留"',
        'msgid "Gone"\nmsgstr "消失"',
        '#, fuzzy\nmsgid "Unsure"\nmsgstr "也許"',
    ]
    po.write_text("\n\n".join(entries), encoding="utf-8")
    assert script.main(tmp_path, tmp_path) == 1
    assert capsys.readouterr().out == "zh_TW.po: 1 of 3 translated\n  'Unsure'\n  '{n} cat'\n"
    assert ids(script.read(po)) == {("Kept",), ("Unsure",), ("{n} cat", "{n} cats")}
    with mo.open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    assert [compiled.gettext(text) for text in ("Kept", "Gone", "Unsure")] == ["保留", "Gone", "Unsure"]

    first = po.read_bytes(), mo.read_bytes()
    assert not re.search(rb"Date|\.py:\d", b"".join(first))
    script.main(tmp_path, tmp_path)
    assert (po.read_bytes(), mo.read_bytes()) == first


@pytest.mark.parametrize(
    ("locale", "wall"),
    [(name, "牆") for name in ("zh_TW", "zh_HK", "zh-TW", "zh-Hant-TW", "zh_TW.UTF-8", "fr:zh_TW")]
    + [(name, "Wall") for name in ("zh_CN", "zh-Hans-TW", "en_GB:zh_TW", "fr", "C")],
)
def test_the_locale_chooses_the_catalogue(locale, wall, monkeypatch):
    monkeypatch.setenv("LANGUAGE", locale)
    i18n.set_language(i18n.best_of(i18n.asked_for()))
    assert i18n._("Wall") == wall


@only_on_windows
@pytest.mark.parametrize(
    ("code", "english"), [(0x0404, False), (0x0C04, False), (0x0804, True), (0x0409, True)]
)
def test_with_no_locale_the_command_line_follows_windows(code, english, monkeypatch, capsys):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("ctypes.windll.kernel32.GetUserDefaultUILanguage", lambda: code)
    main(["info", "absent.maze"])
    assert capsys.readouterr().err.isascii() == english


@pytest.mark.parametrize("n", [1, 1200])
def test_chinese_has_one_plural_form(n):
    i18n.set_language("zh_TW")
    moves = i18n.Plural("{n:,} move", "{n:,} moves", n)
    assert str(moves) == f"移動 {n:,} 次"
    assert moves.english == ("1 move" if n == 1 else "1,200 moves")


@pytest.fixture
def in_both(tmp_path):
    """Runs a command in English and in Chinese, among files that bring out messages."""
    mazegui.save(maze_from("#####/##.##/#S.G#/#####"), tmp_path / "stuck.maze")
    (tmp_path / "warns.txt").write_text("1 1 1\n0 0 0\n1 1 1\n")
    (tmp_path / "crash.py").write_text("while True:\n    move_forward()\n")

    def run(command):
        return [
            cli(*command.split(), cwd=tmp_path, encoding="utf-8", env=os.environ | extra)
            for extra in ({"LANGUAGE": code, "PYTHONIOENCODING": "utf-8"} for code in ("en", "zh_TW"))
        ]

    return run


@pytest.mark.parametrize(
    "command",
    [
        "run",
        "run stuck.maze",
        "run stuck.maze --json",
        "run --script crash.py",
        "run --script crash.py --json",
        "info stuck.maze warns.txt missing.maze --json",
        "compare stuck.maze warns.txt --navigator left-first --script crash.py --jobs 1 --json",
    ],
)
def test_output_for_programs_ignores_the_language(command, in_both):
    english, chinese = in_both(command)
    assert english.stdout, english.stderr
    assert (chinese.stdout, chinese.returncode) == (english.stdout, english.returncode)
    if "--json" in command:
        assert all(json.loads(line) for line in chinese.stdout.splitlines())


@pytest.mark.parametrize(
    ("command", "in_english", "in_chinese"),
    [
        ("run missing.maze", "there is no such file", "沒有這個檔案"),
        ("run missing.maze --json", "there is no such file", "沒有這個檔案"),
        ("info", "arguments are required", "缺少必要的引數"),
        ("run --max-steps many", "invalid int value: 'many'", "無效的 int 值：'many'"),
    ],
)
def test_errors_are_translated(command, in_english, in_chinese, in_both):
    english, chinese = in_both(command)
    assert english.returncode == chinese.returncode == 2
    assert in_english in english.stderr and not CHINESE.search(english.stderr)
    assert in_chinese in chinese.stderr and in_english not in chinese.stderr


@pytest.mark.parametrize(
    ("code", "english", "chinese"),
    [
        ("move_forward（）", "Type the half-width “(” instead.", "請改用半形的「(」。"),
        ("while True\n    pass", "SyntaxError: expected ':'.", "少了「:」。"),
        ("move_forward(", "'(' was never closed.", "沒有對應的右括號"),
        ("if True:\nturn_left()", "indented block after line 1.", "第 1 行之後的程式碼需要縮排"),
        ("turn_left()\n  turn_left()", "unexpected indent.", "不應該縮排"),
        ("a b", "invalid syntax.", "看不懂"),
        ("turn_lef()", "name 'turn_lef' is not defined.", "沒有定義 turn_lef。"),
        ("1 / 0", "division by zero.", "division by zero。"),
    ],
)
def test_a_beginners_slips_are_explained_in_both_languages(code, english, chinese):
    verdict = mazegui.run(maze_from("S.G"), Script(code)).verdict
    i18n.set_language("zh_TW")
    assert english in verdict.english and chinese in str(verdict)
