"""A workbook gives its maze by values, fills or borders."""

import io
import zipfile

import openpyxl
import pytest
from formats.test_other_programs import (
    BLOCK_ROWS,
    BLOCKS,
    LINES,
    ROOMS,
    is_rooms,
    markers,
    read,
    svg,
    warnings,
)
from openpyxl.styles import Border, Color, PatternFill, Side

from mazegui import MazeError
from mazegui.core.geometry import Heading
from mazegui.formats import Ambiguous, Choices, survey


def workbook(*painters):
    book = openpyxl.Workbook()
    for painter in painters:
        painter(book.create_sheet())
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def painted(looks, **texts):
    """Each symbol of the block maze is a colour or a value. The maze begins at C4."""

    def paint(sheet):
        for row, names in enumerate(BLOCK_ROWS):
            for col, name in enumerate(names):
                cell, look = sheet.cell(row + 4, col + 3), looks.get(name)
                if isinstance(look, Color):
                    cell.fill = PatternFill("solid", look)
                else:
                    cell.value = look
        for place, text in texts.items():
            sheet[place] = text

    return paint


LETTERS = {"S": "S", "G": "G"}
NUMBERS = {"#": 1, ".": 0, "S": 2, "G": 3}
FILLED = painted({"#": Color("FF000000"), **LETTERS})
LABELS = {f"{letter}3": at for at, letter in enumerate("CDEFGHI")} | {f"B{at + 4}": at for at in range(5)}


@pytest.mark.parametrize(
    "paint",
    [
        FILLED,
        painted(NUMBERS, A1="My first maze"),
        painted(NUMBERS, **LABELS),
        painted({"#": "x", "S": "Start", "G": "終點"}),
        painted({"#": Color(theme=1), ".": Color(theme=0), "S": "start", "G": "END"}, A1="Title", **LABELS),
        painted({"#": Color(indexed=12), "S": Color("00B050"), "G": Color("FF0000")}),
        painted({"#": Color(theme=3), ".": Color(theme=3, tint=0.8), **LETTERS}),
    ],
    ids=["fills", "numbers", "labels", "letters", "theme", "indexed", "tint"],
)
def test_a_sheet_of_values_or_fills(paint):
    assert read(workbook(paint)).maze == BLOCKS


def test_a_coloured_title_and_key_are_left_out():
    def paint(sheet):
        FILLED(sheet)
        for place, colour in {"C2": "FFFF00", "D2": "FFFF00", "L5": "000000"}.items():
            sheet[place].fill = PatternFill("solid", colour)
        sheet["M5"] = "wall"

    assert read(workbook(paint)).maze == BLOCKS and "stand apart" in warnings(workbook(paint))


def test_fills_draw_the_maze_where_values_only_number_the_cells():
    def paint(sheet):
        FILLED(sheet)
        for number, cell in enumerate(cell for row in sheet["C4:I8"] for cell in row):
            cell.value = cell.value or number

    assert read(workbook(paint)).maze == BLOCKS


def test_colours_that_values_do_not_explain_are_mentioned():
    def paint(sheet):
        painted(NUMBERS)(sheet)
        sheet["D5"].fill = PatternFill("solid", "FF0000")

    with pytest.raises(Ambiguous, match="#ff0000"):
        read(workbook(paint))


def test_fills_are_symbols():
    data = workbook(painted({"#": Color(theme=4), ".": Color(indexed=13), "S": Color(theme=0, tint=-0.5)}))
    found = survey(data)
    assert isinstance(found.problem, Ambiguous)
    assert [use.symbol for use in found.symbols[:3]] == ["#4f81bd", "#ffff00", "#808080"]
    assert read(data, symbol=["#4F81BD=wall", "#808080=start", "#ffffff=goal"]).maze == BLOCKS


def test_cell_borders_are_thin_walls():
    def rule(sheet):
        for row in range(3):
            for col in range(4):
                points = {"top": (0, 1), "bottom": (2, 1), "left": (1, 0), "right": (1, 2)}
                sides = {
                    side: Side("thick" if ROOMS[2 * row + down, 2 * col + across] else "thin")
                    for side, (down, across) in points.items()
                }
                sheet.cell(row + 2, col + 2).border = Border(**sides)
        sheet["B2"], sheet["E4"] = "S", "G"

    assert is_rooms(workbook(rule))
    assert markers(read(workbook(rule)).maze) == ((0, 0), Heading.NORTH, ((2, 3),))


def test_a_sheet_is_chosen_among_those_that_are_not_empty():
    data = workbook(painted({}, A1="Notes"), painted(NUMBERS))
    with pytest.raises(Ambiguous, match="2 sheets"):
        read(data)
    assert read(data, table=2).maze == BLOCKS
    found = survey(data, Choices(table=2))
    assert (found.table, len(found.tables), found.lines) == (2, 2, (4, 8))


def repacked(data, change):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed:
        for name in (members := zipfile.ZipFile(io.BytesIO(data))).namelist():
            packed.writestr(name, change(name, members.read(name)))
    return saved.getvalue()


def test_a_formula_gives_its_saved_result():
    data = workbook(painted(NUMBERS | {"S": "=1+1"}))
    with pytest.raises(MazeError, match="C5 has no saved result"):
        read(data)
    computed = repacked(
        data, lambda _, xml: xml.replace(b"<v />", b"<v>2</v>").replace(b"<v></v>", b"<v>2</v>")
    )
    assert read(computed).maze == BLOCKS


def test_a_workbook_is_measured_before_it_is_unpacked():
    data = bytearray(workbook(FILLED))
    size = data.index(b"PK\1\2") + 24
    data[size : size + 4] = (200 << 20).to_bytes(4, "little")
    with pytest.raises(MazeError, match="limit of 128 MB"):
        read(bytes(data))


def test_entities_are_never_expanded(tmp_path):
    (tmp_path / "other.txt").write_text("1")
    entity = f'<!DOCTYPE x [<!ENTITY a SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    with pytest.raises(MazeError, match="entities"):
        read(svg(LINES + "<text>&a;</text>", entity))
    with pytest.raises(MazeError, match="damaged"):
        read(repacked(workbook(FILLED), lambda name, xml: entity.encode() * ("sheets/" in name) + xml))
