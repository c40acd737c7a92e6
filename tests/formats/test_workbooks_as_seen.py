"""A workbook opens as the maze that a spreadsheet would show, or the reader asks."""

import io
import zipfile

import numpy as np
import openpyxl
import pytest
from openpyxl.formatting.rule import CellIsRule, FormulaRule
from openpyxl.styles import PatternFill

from mazegui.core.errors import MazeError
from mazegui.formats import Ambiguous, read_data

ROWS = ["#######", "#.#...#", "#.#.#.#", "#...#.#", "#######"]
GRID = np.array([[symbol == "#" for symbol in row] for row in ROWS])
BLACK = PatternFill("solid", "000000", "000000")


@pytest.fixture
def sheet():
    return openpyxl.Workbook().active


def paint(sheet, cells, fill=BLACK):
    for row, col in np.argwhere(cells).tolist():
        sheet.cell(row + 1, col + 1).fill = fill


def write(sheet, wall, floor):
    for row in GRID:
        sheet.append([wall if is_wall else floor for is_wall in row])


def saved(sheet):
    file = io.BytesIO()
    sheet.parent.save(file)
    return file.getvalue()


def opens_right(data):
    return np.array_equal(read_data(data).maze.grid, GRID)


def likeliest(data):
    with pytest.raises(Ambiguous) as asked:
        read_data(data)
    return read_data(data, asked.value.answers[0].choices).maze


@pytest.mark.parametrize("draw", [lambda sheet: paint(sheet, GRID), lambda sheet: write(sheet, "#", ".")])
def test_merged_cells_are_all_wall(sheet, draw):
    draw(sheet)
    for cells in ("A1:G1", "C2:C3", "E3:E4"):
        sheet.merge_cells(cells)
    assert opens_right(saved(sheet))


def test_whole_rows_and_columns_are_walls(sheet):
    paint(sheet, np.pad(GRID[1:-1, 1:-1], 1))
    sheet.row_dimensions[1].fill = sheet.row_dimensions[5].fill = BLACK
    sheet.column_dimensions["A"].fill = sheet.column_dimensions["G"].fill = BLACK
    assert opens_right(saved(sheet))


def test_passages_may_be_cut_into_a_sheet_that_is_all_black(sheet):
    columns = sheet.column_dimensions["A"]
    columns.min, columns.max, columns.fill = 1, 16384, BLACK
    paint(sheet, ~GRID, PatternFill("solid", "FFFFFF"))
    assert opens_right(saved(sheet))


def test_a_huge_filled_area_is_refused(sheet):
    paint(sheet, GRID)
    sheet.row_dimensions[1_000_000].fill = BLACK
    with pytest.raises(MazeError, match="1,000,000 cells"):
        read_data(saved(sheet))


@pytest.mark.parametrize("draw", [lambda sheet: paint(sheet, GRID), lambda sheet: write(sheet, "#", ".")])
def test_strict_open_xml(sheet, draw):
    draw(sheet)
    usual = zipfile.ZipFile(io.BytesIO(saved(sheet)))
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as strict:
        for name in usual.namelist():
            xml = usual.read(name).decode()
            for part in ("spreadsheetml", "officeDocument", "drawingml"):
                xml = xml.replace(f"schemas.openxmlformats.org/{part}/2006", f"purl.oclc.org/ooxml/{part}")
            strict.writestr(name, xml.replace("<workbook ", '<workbook conformance="strict" '))
    assert opens_right(file.getvalue())


@pytest.mark.parametrize("draw", [lambda sheet: paint(sheet, GRID), lambda sheet: write(sheet, 1, 0)])
def test_coloured_cells_are_offered_as_markers(sheet, draw):
    draw(sheet)
    sheet["B2"].fill = PatternFill("solid", "0000FF")
    sheet["F4"].fill = PatternFill("solid", "FFA500")
    maze = likeliest(saved(sheet))
    assert np.array_equal(maze.grid, GRID)
    assert (maze.start, maze.goals) == ((1, 1), ((3, 5),))


@pytest.mark.parametrize("labels", [("Mouse", "Cheese"), (1, 2)])
def test_labels_among_fills_are_offered_as_markers(sheet, labels):
    paint(sheet, GRID)
    sheet["B2"], sheet["F4"] = labels
    maze = likeliest(saved(sheet))
    assert np.array_equal(maze.grid, GRID)
    assert (maze.start, maze.goals) == ((1, 1), ((3, 5),))


def test_a_value_that_a_condition_paints_black_is_offered_as_wall(sheet):
    write(sheet, "o", "x")
    sheet.conditional_formatting.add("A1:G5", CellIsRule("equal", ['"O"'], fill=BLACK))
    assert np.array_equal(likeliest(saved(sheet)).grid, GRID)


def test_fills_that_a_formula_decides_are_refused(sheet):
    paint(sheet, GRID)
    sheet.conditional_formatting.add("B2:F4", FormulaRule(["ROW()=2"], fill=BLACK))
    with pytest.raises(MazeError, match=r"B2:F4.*conditional format"):
        read_data(saved(sheet))
