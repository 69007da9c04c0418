"""A table of costs as text."""

import math
import re
from array import array
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid._base.arrays import as_plain_array
from fastgrid._base.errors import BoardError
from fastgrid._reading.cells import BadCell, CellKind, as_word, common_fault
from fastgrid._reading.lines import lines_of
from fastgrid._reading.maps.xyz_table import XYZ_CAUSE, is_xyz_table, names_coordinates
from fastgrid._reading.table import Table
from fastgrid._reading.text import read_text
from fastgrid._reading.wording import error_at, show

_PLAIN = re.compile(r"[0-9.eE+\-inf ]*+")
_NUMBER = re.compile(r"na|[+-]?(?:(?:[0-9]+[.,]?[0-9]*|\.[0-9]+)(?:e[+-]?[0-9]+)?|inf|infinity|nan)", re.I | re.A)
_THOUSANDS_OR_DECIMAL = re.compile(r"\+?[1-9][0-9]{0,2},[0-9]{3}")
_TAB_BETWEEN_CELLS = re.compile(r"(?<=[^\s,;])\t(?=\S)")
_QUOTED_COMMA = re.compile(r'"[0-9.]++,[0-9.]++"')
_QUOTED_OR_COMMA = re.compile(r'("[^"\n]*+")|,')
_DECIMAL_COMMA = re.compile(r'(?:^|;)[ "]*+[0-9]++,[0-9]++[ "]*+(?:;|$)', re.M)
_LONGEST_INTEGER = 20  # Digits, in 64 bits.
_THOUSANDS_POINT = re.compile(r"\b[1-9][0-9]{0,2}\.[0-9]{3}\b")
EXACT_UP_TO = 1 << 53  # Whole numbers, in a float.


def read_cost_table(text: str, walls: NDArray[np.bool_] | None) -> NDArray[Any]:
    """Only `walls` can tell whether a negative cost or NaN is ever read."""
    # The text reader splits a row at semicolons before commas, which keeps a decimal comma inside its number.
    if _QUOTED_COMMA.search(text) and "[" not in text:
        text = _QUOTED_OR_COMMA.sub(lambda match: match[1] or ";", text)
    elif "," in text:
        text = _TAB_BETWEEN_CELLS.sub(";", text)
    if ";" in text and _DECIMAL_COMMA.search(text) and (dotted := _THOUSANDS_POINT.search(text)):
        cause = f"{show(dotted[0])} has a point, but other numbers have a decimal comma; leave out any thousands marks"
        raise error_at(text, dotted.start(), cause)
    table = _read_table(text, walls)
    costs = np.array(table.rows, float)
    is_size_known = table.has_size_line or (walls is not None and walls.shape == costs.shape)
    has_separators = not text.replace("\n", "").isdecimal()
    if has_separators and not is_size_known and is_xyz_table(costs, table.header):
        height, width = costs.shape
        raise table.error(0, 0, f"{XYZ_CAUSE}, or if it is a grid, put the size line '{height} {width}' above this row")
    if walls is not None and walls.shape == costs.shape and (bad := ~(costs >= 0) & ~walls).any():
        row, col = divmod(int(bad.argmax()), walls.shape[1])
        raise table.error(row, col, f"{costs[row, col]:g} is not a cost; use a number from 0 up, or inf for a wall")
    huge = np.argwhere(abs(costs) >= EXACT_UP_TO)
    if len(huge) and all(isinstance(table.rows[row][col], int) for row, col in huge) and (costs == costs.round()).all():
        return as_plain_array([list(map(int, row)) for row in table.rows])
    return whole_if_exact(costs)


def _read_table(text: str, walls: NDArray[np.bool_] | None) -> Table[Sequence[float]]:
    try:
        return read_text(text, _Costs(None if walls is None else walls.shape[1]), allow_blank_lines=walls is not None)
    except BoardError:
        # GDAL's own header, X,Y,Z, holds no word, and so it fails as a row.
        first = next(lines_of(text), None)
        if first and names_coordinates(first.text):
            raise error_at(text, first.start, XYZ_CAUSE) from None
        raise


def whole_if_exact(costs: NDArray[Any]) -> NDArray[Any]:
    return costs.astype(np.int64) if abs(costs).max() < EXACT_UP_TO and (costs == costs.round()).all() else costs


class _Costs(CellKind[Sequence[float]]):
    name = "cost"
    symbols = "0123456789"
    unit = "number"

    def __init__(self, width: int | None) -> None:
        self._width = width

    def is_packed(self, word: str) -> bool:
        """Puzzles write a digit for each cell, with no gaps. Only the map's width tells that from one number."""
        return len(word) > 1 and self._width in (None, len(word)) and word.isdecimal()

    def join(self, entries: Sequence[Any]) -> Sequence[float]:
        if _PLAIN.fullmatch("".join(entries)):
            with suppress(ValueError):
                row = array("d", map(float, entries))
                if max(row) < EXACT_UP_TO or max(filter(math.isfinite, row), default=0) < EXACT_UP_TO:
                    return row
        return [_cost(index, entry) for index, entry in enumerate(entries)]


def _cost(index: int, entry: str) -> float:
    word = as_word(entry) or ""
    if not _NUMBER.fullmatch(word):
        raise BadCell(index, common_fault(entry) or f"{show(word)} is not a cost; use a number from 0 up, or inf")
    if _THOUSANDS_OR_DECIMAL.fullmatch(word):
        readings = f"{word.replace(',', '')} or {word.replace(',', '.')}"
        raise BadCell(index, f"{show(word)} could be {readings}; write it as one of these")
    if word.isdecimal() and len(word) <= _LONGEST_INTEGER and int(word) < 1 << 64:
        return int(word)
    return math.nan if word.upper() == "NA" else float(word.replace(",", "."))
