"""A file from another program that is damaged, or holds no maze, is refused with its cause."""

import json

import numpy as np
import pytest
from formats.test_other_programs import (
    BOX,
    KAREL,
    LINES,
    REEBORG,
    TABLE,
    TALL_BOX,
    inked,
    notebook,
    read,
    strokes,
    svg,
)
from formats.test_workbooks import FILLED, NUMBERS, painted, repacked, workbook

from mazegui import MazeError
from mazegui.formats import Ambiguous, survey

NESTED = "".join(f'<g id="n{at + 1}">' + f'<use href="#n{at}"/>' * 9 + "</g>" for at in range(12))


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ('<map width="2" tilewidth="8">\n<layer id="1"><data>\n1,1,\n0,1\n</data></layer></map>', "Tiled"),
        ('{"layers": [{"data": [1, 1, 0, 1]}], "tilewidth": 8}', "Tiled"),
        ("4\n1,5,7,6\n3,5,14,10\n9,6,11,12\n1,13,13,4\n", "Udacity"),
        ("D3953\nB86BA\nC5546\n\n0,0\n4,2\n", "hex digit"),
        (bytes.fromhex("d0cf11e0a1b11ae1") + bytes(600), r"\.xls files"),
        (b"PK\3\4" + bytes(26) + b"mimetypeapplication/vnd.oasis.opendocument.spreadsheet", r"\.ods files"),
        (workbook(), "empty"),
        (workbook(FILLED)[:-99], "damaged"),
        (workbook(painted(NUMBERS, XFD1000000=1)), "too large"),
        (KAREL.replace("(3, 1); west", "(3, 1)"), "Line 7"),
        (KAREL.replace("Karel: (1, 3)", "Karel: (5, 3)"), "Line 10.*outside"),
        (KAREL.replace("(4, 3)", "(99999, 99999)"), "too large"),
        (json.dumps(REEBORG)[:-9], "cut short"),
        (json.dumps(REEBORG | {"rows": None}), "damaged"),
        (notebook("print('hello')"), "No cell"),
        (TALL_BOX.replace("├────", "├─   "), "Line 3"),
        (svg(LINES)[:-9], "cut short"),
        (svg(inked(strokes(), 'transform="skewX(30)"')), "regular grid"),
        (svg(inked(strokes() + '<path d="M7 0v20"/><path d="M31 0v20"/>')), "regular grid"),
        (svg(f'<g id="n0">{LINES}</g>{NESTED}'), "too large"),
        (svg('<g id="a"><use href="#a"/></g>'), "damaged"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(content, words):
    with pytest.raises(MazeError, match=words) as refused:
        read(content)
    assert not isinstance(refused.value, Ambiguous)


SAMPLES = {
    "karel": KAREL,
    "reeborg": json.dumps(REEBORG),
    "box": BOX,
    "tall box": TALL_BOX,
    "svg": svg(LINES + '<circle cx="10" cy="10" r="5" fill="green"/><text x="66" y="55">G</text>'),
    "svg blocks": svg(strokes('<rect x="{}" y="{}" width="20" height="20"/>')),
    "notebook": notebook(TABLE, "start = (1, 1)"),
    "hex": "D3953\nB86BA\nC5546\n",
}


def damaged(text, rng):
    letters, pieces = list(text), [*text, *'\n\t ,;[]{}<>"-.0199e┼']
    for _ in range(rng.integers(1, 4)):
        at, cut = rng.integers(len(letters) + 1), rng.choice([0, 1, 1, 1, 9])
        letters[at : at + cut] = [pieces[each] for each in rng.integers(len(pieces), size=rng.integers(3))]
    return "".join(letters)


def assert_a_maze_or_a_clear_error(data):
    found = survey(data)
    assert found.loaded or (str(found.problem) and "\n" not in str(found.problem))


@pytest.mark.parametrize("kind", SAMPLES)
def test_damage_gives_a_maze_or_a_clear_error(kind):
    rng = np.random.default_rng(len(kind))
    for _ in range(150):
        assert_a_maze_or_a_clear_error(damaged(SAMPLES[kind], rng).encode())


@pytest.mark.parametrize("part", ["sheet2", "styles", "theme1", "workbook"])
def test_damage_inside_a_workbook_gives_a_maze_or_a_clear_error(part):
    rng, data = np.random.default_rng(len(part)), workbook(FILLED)

    def change(name, xml):
        return damaged(xml.decode(), rng).encode() if name.endswith(f"{part}.xml") else xml

    for _ in range(30):
        assert_a_maze_or_a_clear_error(repacked(data, change))
