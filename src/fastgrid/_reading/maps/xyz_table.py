"""Tells a table with a row of x, y and value for each cell from a grid of three columns."""

import re
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid._base.limits import MAX_TITLE_LENGTH
from fastgrid._reading.cells import as_word
from fastgrid._reading.rows import split_words

XYZ_CAUSE = "this looks like a table of x, y and value, not a grid of costs; save it as a raster"

_X_NAME = re.compile(r"(?:point_)?(?:x(?:_?coord)?|lon|lng|long|longitude|easting|col|column)", re.I)
_Y_NAME = re.compile(r"(?:point_)?(?:y(?:_?coord)?|lat|latitude|northing|row)", re.I)
# The fewest rows in which costs seldom look like coordinates by chance.
_FEWEST_WITH_GAPS, _FEWEST_IN_ANY_ORDER = 6, 24
_MOST_COLUMNS = 6  # Beside x and y, a table may have an id and a few values.


def is_xyz_table(numbers: NDArray[Any], header: str) -> bool:
    """Whether two columns give each row a place of its own: by their names in the header, or by their pattern."""
    height, width = numbers.shape
    # The header may also name a column of labels.
    if names_coordinates(header) and len(_names(header)) in (width, width + 1):
        return True
    if height >= _FEWEST_IN_ANY_ORDER and 3 <= width <= _MOST_COLUMNS:
        return any(_are_coordinates(*columns) for columns in pairwise(numbers.T))
    return width == 3 and _are_coordinates(numbers[:, 0], numbers[:, 1])


def names_coordinates(line: str) -> bool:
    names = _names(line)
    return len(names) >= 3 and any(map(_X_NAME.fullmatch, names)) and any(map(_Y_NAME.fullmatch, names))


def _names(line: str) -> list[str]:
    return [as_word(word) or "" for word in split_words(line[:MAX_TITLE_LENGTH].lstrip("#/ "))]


def _are_coordinates(first: NDArray[Any], second: NDArray[Any]) -> bool:
    """Whether the pairs are distinct points of a lattice. Tools may leave out cells with no data."""
    (rows, row), (cols, col) = (np.unique(column, return_inverse=True) for column in (first, second))
    count, height, width = len(first), len(rows), len(cols)
    # Two columns that only rise, as on an even slope, have more values than this.
    if height + width > count or len(np.unique(row * width + col)) < count:
        return False
    is_dense = 2 * count > height * width
    is_ordered = _is_in_reading_order(row, col, width) or _is_in_reading_order(col, row, height)
    if count >= _FEWEST_IN_ANY_ORDER:
        return is_dense or is_ordered
    return is_dense and is_ordered and (count == height * width or count >= _FEWEST_WITH_GAPS)


def _is_in_reading_order(slow: NDArray[Any], fast: NDArray[Any], length: int) -> bool:
    """Whether the points go line by line, from any one corner."""
    steps = (np.diff(slow * length + direction * fast) for direction in (1, -1))
    return any((step > 0).all() or (step < 0).all() for step in steps)
