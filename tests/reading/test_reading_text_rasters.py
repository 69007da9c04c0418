"""ESRI and GRASS rasters and tables of x, y and value, none of which needs an extra."""

import re
import sys

import numpy as np
import pytest
from reading.forms import saved

from fastgrid import BoardError, read_costs, read_map
from fastgrid._reading.maps.costs import read_costs_of_map

INF = np.inf
VALUES = np.array([[1, 0, 3], [4, 5, 6]])
GAPPED = [[1, 0, 3], [4, INF, 6]]
LOWEST = float(np.finfo(np.float32).min)
ESRI = "ncols 3\nnrows 2\nxllcorner 0.5\nyllcorner -7\ncellsize 30\nNODATA_value 5\n1 0 3\n4 5 6\n"
GRASS = "north: 2N\nsouth: 0\neast: 3\nwest: 0\nrows: 2\ncols: 3\n1 0 3\n4 * 6\n"

TEXTS = {
    "esri": ESRI,
    "windows": ("\ufeff" + ESRI.upper().replace(" ", "   \t").replace("\n", " \r\n")).encode("utf-16-le"),
    "wrapped": ESRI.replace("3\n4 5", "3 4\n\n5"),
    "title": "Slope costs\n" + ESRI,
    "centres": ESRI.replace("corner", "center").replace("cellsize 30", "dx 1\ndy 2"),
    "default mark": ESRI.replace("NODATA_value 5\n", "").replace(" 5 ", " -9999 "),
    "decimal commas": ESRI.replace(".", ",").replace(" 5", " 5,5").replace("1 0", "1,0 0,0"),
    "spreadsheet": ESRI.replace(" ", ",").replace("3\nnrows", "3,\nnrows"),
    "nan": ESRI.replace(" 5", " nan"),
    "rounded mark": ESRI.replace("value 5", f"value {LOWEST}").replace(" 5 ", " -3.402823e+38 "),
    "mark through 32 bits": ESRI.replace("value 5", "value 1e+20").replace(" 5 ", " 1.00000002004e+20 "),
    "cells through 32 bits": ESRI.replace("value 5", "value 99.9000015259").replace(" 5 ", " 99.9 "),
    "savetxt": saved(np.savetxt, VALUES, header=ESRI[: ESRI.index("\n1 0")]),
    "equals signs": re.sub(r"(?<=[a-z]) ", " = ", ESRI),
    "two words": ESRI.replace("_", " "),
    "grass": GRASS,
    "grass null": GRASS.replace("1 0 3\n4 * 6", "null: -1\ntype: float\nmultiplier: 2\n.5 0 1.5\n2 -1 3"),
    "grass word": GRASS.replace("1 0", "null: NULL\n1 0").replace("*", "NULL"),
}
BAD = {
    "short.asc": (ESRI[:-2], "says 2 rows of 3 numbers, but only 5 follow"),
    "long.asc": (ESRI + "7", "line 9, column 1: the header says 2 rows of 3 numbers, but more follow"),
    "word.asc": (ESRI.replace("4 5", "4 x"), "line 8, column 3: 'x' is not a number"),
    "typo.asc": (ESRI.replace("NODATA", "NO_DATA"), "'NO_DATA_value' is not a number, nor a name in the header"),
    "marks.asc": (ESRI.replace("value 5", "value 5 6"), "must be one value, not '5 6'"),
    "wide.asc": (ESRI.replace("4 5", f"{2**53 + 1} 7"), "line 8, column 1: this whole number would be rounded"),
    "twice.asc": ("ncols 2\n" + ESRI, "'ncols' is given twice"),
    "no-rows.asc": (ESRI.replace("nrows 2\n", ""), "gives no nrows"),
    "half.asc": (ESRI.replace("nrows 2", "nrows 2.5"), "must be a whole number"),
    "huge.asc": (ESRI.replace("nrows 2", "nrows 1000000000"), "too large"),
    "multiplier.txt": (GRASS.replace("rows", "multiplier: x\nrows"), "the multiplier must be a number"),
}


@pytest.fixture(autouse=True)
def without_rasterio(monkeypatch):
    monkeypatch.setitem(sys.modules, "rasterio", None)


@pytest.mark.parametrize("name", TEXTS)
def test_no_data_in_a_text_raster_is_impassable_or_a_wall(write, name):
    path = write("raster", TEXTS[name])
    assert read_costs(path).tolist() == GAPPED
    assert read_map(path).walls.tolist() == (VALUES != 0).tolist()


def test_a_no_data_of_zero_is_not_free(write):
    path = write("raster.asc", ESRI.replace("value 5", "value 0"))
    assert read_costs(path).tolist() == [[1, INF, 3], [4, 5, 6]]
    with pytest.raises(BoardError, match="all would be walls"):
        read_map(path)


def test_whole_costs_with_no_gap_stay_whole(write):
    costs = read_costs(write("raster", ESRI.replace("value 5", "value -1").replace("1 0 3", "1e4 0 3")))
    assert (costs.tolist(), costs.dtype, costs.flags.writeable) == ([[10_000, 0, 3], [4, 5, 6]], np.int64, True)


@pytest.mark.parametrize("name", BAD)
def test_a_bad_raster_names_the_file_and_the_cause(write, name):
    content, cause = BAD[name]
    with pytest.raises(BoardError, match=f"{re.escape(name)}.*({cause})"):
        read_costs(write(name, content))


@pytest.mark.parametrize(
    ("header", "word"),
    [
        ("ncols 2\nnrows 2\nNODATA_value null\n", "null"),
        ("ncols 2\nnrows 2\n", "null"),
        ("ncols 2\nnrows 2\nNODATA_value NoData\n", "NoData"),
        ("north: 2\nrows: 2\ncols: 2\nnull: NULL\n", "NULL"),
        ("north: 2\nrows: 2\ncols: 2\n", "null"),
    ],
)
def test_the_first_cell_may_be_the_word_for_no_data(write, header, word):
    assert read_costs(write("raster", f"{header}{word} 1\n{word} 2\n")).tolist() == [[INF, 1], [INF, 2]]


def band(entries):
    return f'<PAMDataset><PAMRasterBand band="1">{entries}</PAMRasterBand></PAMDataset>'


@pytest.mark.parametrize("raster", [ESRI, GRASS], ids=["esri", "grass"])
@pytest.mark.parametrize(
    ("entries", "costs"),
    [
        ("<NoDataValue>0.00000000000000E+00</NoDataValue>", [[1, INF, 3], [4, INF, 6]]),
        ("<Offset>1</Offset><Scale>0.5</Scale>", [[1.5, 1, 2.5], [3, INF, 4]]),
        ('<Metadata><MDI key="STATISTICS_MAXIMUM">6</MDI></Metadata>', GAPPED),
    ],
)
def test_a_text_raster_obeys_its_sidecar(write, raster, entries, costs):
    write("raster.asc.aux.xml", band(entries))
    assert read_costs(write("raster.asc", raster)).tolist() == costs


@pytest.mark.parametrize("sidecar", [band("<Scale>2</Scale>")[:-5], band("<Scale>two</Scale>"), ""])
def test_a_damaged_sidecar_is_named(write, sidecar):
    write("raster.asc.aux.xml", sidecar)
    for read in (read_costs, read_map):
        with pytest.raises(BoardError, match=r"raster\.asc\.aux\.xml: .*(damaged|must be a number)"):
            read(write("raster.asc", ESRI))


def test_a_mask_is_not_dropped_for_want_of_the_extra(write):
    write("raster.asc.msk", b"II*\0")
    with pytest.raises(ImportError, match=r"\.msk.*needs rasterio"):
        read_costs(write("raster.asc", ESRI))


POINTS = [(500_015 + 30 * col, 5_400_075 - 30 * row, 1 + row * col) for row in range(5) for col in range(6)]
XYZ_ROWS = {
    "by rows": POINTS,
    "by columns": sorted(POINTS),
    "with gaps": POINTS[1:4] + POINTS[6:11],
    "shuffled": np.random.default_rng(1).permutation(POINTS).tolist(),
    "from zero": [(0, 0, 2), (0, 1, 3), (1, 0, 4), (1, 1, 5)],
    "degrees": [(-3.25, 51.5, 2), (-3.0, 51.5, 3), (-3.25, 51.25, 4), (-3.0, 51.25, 5)],
}


def table(rows, gap):
    return "".join(gap.join(map(str, row)) + "\n" for row in rows)


@pytest.mark.parametrize("gap", [",", " ", "\t", ";"])
@pytest.mark.parametrize("header", [[], [("X", "Y", "Z")], [("a", "bc", "cost")]], ids=str)
@pytest.mark.parametrize("name", XYZ_ROWS)
def test_a_table_of_x_y_and_value_is_no_grid(write, name, header, gap):
    with pytest.raises(BoardError, match="a table of x, y and value"):
        read_costs(write("points.xyz", table(header + XYZ_ROWS[name], gap)))


@pytest.mark.parametrize(
    "text",
    [
        "cost,lon,lat,zone\n2,1.5,7,1\n3,2.5,9,1\n",
        '"","x","y","layer"\n"1",15,45,2\n"2",45,45,3\n"3",15,15,4\n',
        ",x,y,cost\n0,15,45,2\n1,45,45,3\n",
    ],
)
def test_columns_named_as_coordinates_are_no_grid(write, text):
    with pytest.raises(BoardError, match="a table of x, y and value"):
        read_costs(write("points.csv", text))


def test_a_size_line_or_a_map_says_that_three_columns_are_a_grid(write):
    rows = list(map(list, XYZ_ROWS["from zero"]))
    assert read_costs(write("costs", "4 3\n" + table(rows, " "))).tolist() == rows
    assert read_costs_of_map(write("costs", table(rows, " ")), np.zeros((4, 3), bool)).tolist() == rows


@pytest.mark.parametrize("height", [4, 6, 9, 30])
def test_ordinary_costs_in_three_columns_are_a_grid(write, height):
    for costs in np.random.default_rng(height).integers(1, 10, (50, height, 3)).tolist():
        assert read_costs(write("costs", table(costs, " "))).tolist() == costs


@pytest.mark.parametrize("columns", ["xyz", "zxy", "ixyz", "xyzz"])
@pytest.mark.parametrize("share", [1, 0.2])
def test_a_long_table_of_points_is_no_grid_whatever_it_leaves_out_or_adds(write, columns, share):
    rng = np.random.default_rng(0)
    rows, cols = np.nonzero(rng.random((20, 20)) < share)
    named = {"i": range(len(rows)), "x": 500_000 + 30 * cols, "y": 5_400_000 - 30 * rows, "z": 1 + rows * cols % 7}
    with pytest.raises(BoardError, match="a table of x, y and value"):
        read_costs(write("points.txt", table(np.column_stack([named[name] for name in columns]), " ")))


@pytest.mark.parametrize("width", [3, 4, 6])
@pytest.mark.parametrize("steepness", [0.3, 0.5, 1, 2])
def test_a_long_narrow_slope_is_a_grid(write, width, steepness):
    costs = (steepness * np.add.outer(range(40), range(width))).astype(int) + 2
    assert np.array_equal(read_costs(write("costs", table(costs, " "))), costs)


def test_digits_with_no_gaps_are_never_coordinates(write):
    assert read_costs(write("costs", "111\n151\n511\n551\n")).tolist() == [[1, 1, 1], [1, 5, 1], [5, 1, 1], [5, 5, 1]]
