"""The text rasters of GIS tools, ESRI's and GRASS's: a header of named values, then the numbers row by row."""

import math
import re
from array import array
from collections.abc import Iterator
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from fastgrid._base.arrays import find_no_data, scaled
from fastgrid._base.errors import BoardError
from fastgrid._base.limits import check_size
from fastgrid._reading.lines import Line, lines_of
from fastgrid._reading.maps.gdal_raster import read_mask
from fastgrid._reading.maps.sidecars import Sidecars
from fastgrid._reading.wording import error_at, show

_KEYS = {"nrows": "rows", "rows": "rows", "ncols": "cols", "cols": "cols", "multiplier": "multiplier"}
_KEYS |= dict.fromkeys(("nodata_value", "nodata value", "nodata", "null"), "null")
_GEO_KEYS = "[xy]ll(?:corner|center|centre)|cellsize|d[xy]|north|south|east|west|type|proj|zone|(?:e-w|n-s) resol"
# `numpy.savetxt` puts a # before each line of a header.
_SETTING = re.compile(rf'[# "]*+({"|".join(_KEYS)}|{_GEO_KEYS})"?[\s:=,;][\s:=,;"]*+(.*)', re.I | re.A)
# A program may also set `nrows = 3` above its board, but has no use for the other names.
_SURE_SIGN = re.compile(
    r'^[^\S\n]*+(?:"?n(?:cols|rows)[^\w=\n]++|north:\s*+-?|[# "]*+(?:nodata.value|xllc[a-z]++)[^\w\n]++)[0-9]',
    re.I | re.M,
)
_FIRST_WORD = re.compile(r'"?([^\s:=,;"]++)"?(?:\s*+([:=]))?')
_HEAD = 4096


def is_ascii_raster(text: str) -> bool:
    return bool(_SURE_SIGN.search(text, 0, _HEAD))


def read_ascii_raster(text: str, sidecars: Sidecars) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
    """The numbers, and where there is no data."""
    header, rows = _read_header(text)
    values, no_data = _read_cells(text, header, rows)
    if sidecars.no_data is not None:
        no_data |= find_no_data(values, sidecars.no_data)
    if sidecars.mask:
        no_data |= read_mask(sidecars.mask, values.shape)
    return scaled(values, sidecars.scale, sidecars.offset), no_data


def _read_header(text: str) -> tuple[dict[str, Line], Iterator[Line]]:
    """The value of each name, and the lines that follow."""
    header: dict[str, Line] = {}
    lines = lines_of(text)
    for line in lines:
        setting = _SETTING.fullmatch(line.text)
        if setting and not _starts_with_no_data(line.text, header):
            key = _KEYS.get(setting[1].lower(), setting[1].lower())
            if key in header:
                raise error_at(text, line.start, f"{show(setting[1])} is given twice")
            header[key] = Line(line.start + setting.start(2), line.end, setting[2].rstrip('\t ,;"'))
        elif header:
            return header, chain([line], lines)
    return header, lines


def _starts_with_no_data(line: str, header: dict[str, Line]) -> bool:
    """Whether the first word is a cell with no data. As a name in GRASS's header, `null` has a colon after it."""
    word = _FIRST_WORD.match(line)
    if not word or word[2]:
        return False
    return word[1].lower() == "null" or ("null" in header and word[1] == header["null"].text)


def _read_cells(
    text: str, header: dict[str, Line], rows: Iterator[Line]
) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
    height, width = (_side(text, header, key) for key in ("rows", "cols"))
    check_size(height, width)

    # A spreadsheet puts its separator after each name too. Anywhere else, a comma is a decimal one.
    has_commas = "," in text[text.rfind("\n", 0, header["cols"].start) + 1 : header["cols"].start]
    tidy = str.maketrans(',;"', "   " if has_commas else ".  ")
    usual_null = "*" if "north" in header else "-9999"
    null = header["null"].text.translate(tidy).strip() if "null" in header else usual_null
    if len(null.split()) != 1:
        raise error_at(text, header["null"].start, f"the mark for no data must be one value, not {show(null)}")
    numbers = array("d")
    for line in rows:
        numbers += _read_numbers(text, line, line.text.translate(tidy), null)
        if len(numbers) > height * width:
            raise error_at(text, line.start, f"the header says {height} rows of {width} numbers, but more follow")
    if len(numbers) < height * width:
        raise BoardError(f"the header says {height} rows of {width} numbers, but only {len(numbers):,} follow")

    values = np.frombuffer(numbers).reshape(height, width)
    no_data = find_no_data(values, _number(null))
    if "multiplier" in header:
        line = header["multiplier"]
        multiplier = _number(line.text.translate(tidy))
        if multiplier is None or not 0 < multiplier < math.inf:
            raise error_at(text, line.start, f"the multiplier must be a number above 0, not {show(line.text)}")
        values = scaled(values, multiplier, 0)
    return values, no_data


def _side(text: str, header: dict[str, Line], key: str) -> int:
    if key not in header:
        raise BoardError(f"the raster's header gives no {key if 'north' in header else 'n' + key}")
    line = header[key]
    if not re.fullmatch(r"[0-9]{1,18}(?:[.,]0*)?", line.text):
        raise error_at(text, line.start, f"the number of {key} must be a whole number, not {show(line.text)}")
    return int(re.split("[.,]", line.text)[0])


def _read_numbers(text: str, line: Line, tidied: str, null: str) -> "array[float]":
    words = tidied.split()
    try:
        return array("d", map(float, words))
    except ValueError:
        numbers = [math.nan if word in (null, "*", "null", "NULL") else _number(word) for word in words]
    if None in numbers:
        word = words[numbers.index(None)]
        raise error_at(text, line.start + tidied.find(word), f"{show(word)} is not a number, nor a name in the header")
    return array("d", numbers)  # type: ignore[arg-type]


def _number(word: str) -> float | None:
    try:
        return float(word)
    except ValueError:
        return None
