"""A table of what each cell of a map costs: a .npy array, or numbers as text."""

import io
import os
import re
from array import array
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid._base.errors import BoardError
from fastgrid._reading.cells import BadCell, CellKind, as_word, common_fault
from fastgrid._reading.files import NPY_SIGNATURE, read_file
from fastgrid._reading.lines import file_text
from fastgrid._reading.npy import load_npy
from fastgrid._reading.text import read_text
from fastgrid._reading.wording import error_at, naming, show

_PLAIN = re.compile(r"[0-9.eE+\-inf ]*+")
_NUMBER = re.compile(r"[+-]?(?:(?:[0-9]+[.,]?[0-9]*|\.[0-9]+)(?:e[+-]?[0-9]+)?|inf|infinity)", re.I)
_THOUSANDS_OR_DECIMAL = re.compile(r"\+?[1-9][0-9]{0,2},[0-9]{3}")
_TAB_BETWEEN_CELLS = re.compile(r"(?<=[^\s,;])\t(?=\S)")
_QUOTED_COMMA = re.compile(r'"[0-9.]++,[0-9.]++"')
_QUOTED_OR_COMMA = re.compile(r'("[^"\n]*+")|,')
_DECIMAL_COMMA = re.compile(r'(?:^|;)[ "]*+[0-9]++,[0-9]++[ "]*+(?:;|$)', re.M)
_THOUSANDS_POINT = re.compile(r"\b[1-9][0-9]{0,2}\.[0-9]{3}\b")
_EXACT_UP_TO = 1 << 53  # Whole numbers, in a float.


def read_costs(path: str | os.PathLike[str], shape: tuple[int, ...]) -> NDArray[Any]:
    """The costs for a map of this shape. Text that holds only whole numbers gives integers."""
    with naming(path):
        data = read_file(path)
        costs = load_npy(io.BytesIO(data)) if data.startswith(NPY_SIGNATURE) else _read_table(data, shape[1])
        if costs.shape != shape:
            cause = f"the costs are {'x'.join(map(str, costs.shape))}, but the map is {shape[0]}x{shape[1]}"
            if costs.ndim == 2 and {costs.shape[0] - shape[0], costs.shape[1] - shape[1]} <= {0, 1}:
                cause += "; remove any row or column of labels"
            raise BoardError(cause)
        return costs


def _read_table(data: bytes, width: int) -> NDArray[Any]:
    text = file_text(data)
    # The text reader splits a row at semicolons before commas, which keeps a decimal comma inside its number.
    if _QUOTED_COMMA.search(text) and "[" not in text:
        text = _QUOTED_OR_COMMA.sub(lambda match: match[1] or ";", text)
    elif "," in text:
        text = _TAB_BETWEEN_CELLS.sub(";", text)
    if ";" in text and _DECIMAL_COMMA.search(text) and (dotted := _THOUSANDS_POINT.search(text)):
        cause = f"{show(dotted[0])} has a point, but other numbers have a decimal comma; leave out any thousands marks"
        raise error_at(text, dotted.start(), cause)
    table = read_text(text, _Costs(width), allow_blank_lines=True)
    costs = np.array(table.rows)
    return costs.astype(np.int64) if costs.max() < _EXACT_UP_TO and (costs == costs.round()).all() else costs


class _Costs(CellKind[Sequence[float]]):
    name = "cost"
    symbols = "0123456789"
    unit = "number"

    def __init__(self, width: int) -> None:
        self._width = width

    def is_packed(self, word: str) -> bool:
        """Puzzles write a digit for each cell, with no gaps. Only the map's width tells that from one number."""
        return len(word) == self._width > 1 and word.isdecimal()

    def join(self, entries: Sequence[Any]) -> Sequence[float]:
        if _PLAIN.fullmatch("".join(entries)):
            with suppress(ValueError):
                row = array("d", map(float, entries))
                if min(row) >= 0:
                    return row
        return array("d", [_cost(index, entry) for index, entry in enumerate(entries)])


def _cost(index: int, entry: str) -> float:
    word = as_word(entry) or ""
    if not _NUMBER.fullmatch(word):
        raise BadCell(index, common_fault(entry) or f"{show(word)} is not a cost; use a number from 0 up, or inf")
    if _THOUSANDS_OR_DECIMAL.fullmatch(word):
        readings = f"{word.replace(',', '')} or {word.replace(',', '.')}"
        raise BadCell(index, f"{show(word)} could be {readings}; write it as one of these")
    cost = float(word.replace(",", "."))
    if cost < 0:
        raise BadCell(index, f"{show(word)} is negative; a cost is a number from 0 up, or inf for a wall")
    return cost
