"""Copies the arrays of `costs` into the form that the core reads, and words what it finds wrong with them."""

from collections.abc import Iterator, Mapping
from itertools import product
from math import inf
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastgrid._base.arrays import bands, is_masked
from fastgrid._base.errors import BoardError
from fastgrid._base.types import Cell
from fastgrid._core.piece.tables import MoveTables
from fastgrid._grids.masks import group_by_array
from fastgrid._grids.numbers import read_numbers
from fastgrid._grids.walls import Walls
from fastgrid.pieces import Piece

IMPASSABLE_WHOLE = -(1 << 63)
LARGEST_WHOLE = (1 << 63) - 1
_LARGEST_BYTE = 255
FEW_CELLS = 1 << 12  # Up to here, narrow prices save less than the look at their range costs.
_TILE_SIDE = 128  # A tile of so many cells a side stays in the cache while it is transposed.
_PRECISIONS = {"e": 2.0**-11, "f": 2.0**-24}  # The most by which float16 and float32 round, as a fraction.

Names: TypeAlias = tuple[str, ...] | None  # The moves that an array is for, or None if it is the one for all moves.
Stored: TypeAlias = tuple[Names, NDArray[Any]]


class Taken(NamedTuple):
    """Arrays that `store` has made, or copies of those, for a Ground to take over."""

    stored: list[Stored]
    precision: float


def read_arrays(
    costs: ArrayLike | Mapping[str, ArrayLike], piece: Piece, shape: tuple[int, ...] | None
) -> list[Stored]:
    """Check that all have one shape, which is that of the walls if there are any. They are not copied."""
    groups: Any = ((None, costs),)
    if type(costs) is not np.ndarray and isinstance(costs, Mapping):
        groups = [(tuple(names), given) for names, given in group_by_array(costs, "costs", piece)]
    arrays = []
    shaped_by = "the walls have"
    for names, given in groups:
        role = role_of(names)
        numbers = read_numbers(given, role, "each within 64 bits", axes=2, poses=len(piece.poses))
        if shape is None:
            shape = numbers.shape
            shaped_by = role + " has"
        elif numbers.shape != shape:
            raise BoardError(f"{role} has shape {numbers.shape}, but {shaped_by} {shape}")
        arrays.append((names, numbers))
    return arrays


def role_of(names: Names) -> str:
    """Return what a message calls an array."""
    return "costs" if names is None else f"costs[{names[0]!r}]"


def store(arrays: list[Stored], tables: MoveTables, mean: bool) -> tuple[list[Stored], float]:
    """Return copies that all have the narrowest type that the core can use, and the precision of the coarsest."""
    has_integers = True
    in_bytes = True
    precision = 0.0
    for _, numbers in arrays:
        if numbers.dtype.kind == "f":
            has_integers = in_bytes = False
            precision = max(precision, precision_of(numbers))
        elif in_bytes and not is_in_bytes(numbers):
            in_bytes = numbers.size > FEW_CELLS and fits_bytes(numbers)
    dtype: type[np.generic] = np.float64
    if in_bytes:
        dtype = np.uint8
    elif has_integers and keeps_whole(tables, mean):
        dtype = np.int64
    return [(names, copy(numbers, dtype)) for names, numbers in arrays], precision


def precision_of(numbers: NDArray[Any] | np.generic) -> float:
    """Return how far a number of this type may be from what was meant, beyond the rounding of a Python float."""
    return _PRECISIONS.get(numbers.dtype.char, 0.0)


def keeps_whole(tables: MoveTables, mean: bool) -> bool:
    """Return whether whole prices give whole distances."""
    return tables.has_whole_weights and not mean and not tables.has_crossings


def is_in_bytes(numbers: NDArray[Any]) -> bool:
    return numbers.dtype.char in "B?" and not is_masked(numbers)


def fits_bytes(numbers: NDArray[Any]) -> bool:
    """Return whether all are whole numbers from 0 to 255, with none masked."""
    if is_in_bytes(numbers):
        return True
    if is_masked(numbers):
        return False
    if _runs_by_columns(numbers):
        numbers = numbers.T
    for block in _blocks(numbers):
        part = numbers[block]
        if not 0 <= part.min().item() <= part.max().item() <= _LARGEST_BYTE:
            return False
        if part.dtype.kind == "f" and not np.array_equal(part, np.floor(part)):
            return False
    return True


def copy(numbers: NDArray[Any], dtype: type[np.generic]) -> NDArray[Any]:
    """Return a copy in C order. A masked cell becomes impassable, and no other does."""
    is_wide = dtype is np.int64 and numbers.itemsize == 8
    if type(numbers) is np.ndarray and numbers.size <= FEW_CELLS and not is_wide:
        return numbers.astype(dtype, "C")
    cells = np.empty(numbers.shape, dtype)
    array = np.asarray(numbers)
    has_mask = is_masked(numbers)
    for block in _blocks(array):
        part = array[block]
        if _runs_by_columns(part):  # NumPy transposes far sooner from a tile that is in the cache.
            part = part.astype(dtype, "K") if dtype is np.uint8 else part.copy("K")
        if is_wide and array.dtype.kind == "u":
            np.minimum(part, np.uint64(LARGEST_WHOLE), out=cells[block], casting="unsafe")
        elif is_wide:
            np.maximum(part, IMPASSABLE_WHOLE + 1, out=cells[block])
        else:
            cells[block] = part
        if has_mask:
            cells[block][np.ma.getmaskarray(numbers[block])] = IMPASSABLE_WHOLE if dtype is np.int64 else inf
    return cells


def _runs_by_columns(array: NDArray[Any]) -> bool:
    return array.ndim == 2 and min(array.shape) > 1 and 0 < abs(array.strides[0]) < abs(array.strides[1])


def _blocks(array: NDArray[Any]) -> Iterator[Any]:
    """Cut an array into bands of rows, or into tiles if it lies in memory column by column."""
    if not _runs_by_columns(array):
        return bands(len(array), array.size // len(array))
    rows, cols = ([slice(first, first + _TILE_SIDE) for first in range(0, side, _TILE_SIDE)] for side in array.shape)
    return product(rows, cols)


def find_impassable(cells: NDArray[Any]) -> NDArray[np.bool_]:
    found: NDArray[np.bool_] = cells == (inf if cells.dtype.kind == "f" else IMPASSABLE_WHOLE)
    return found


def as_given(cells: NDArray[Any]) -> NDArray[Any]:
    """Return costs that would give these prices again."""
    if cells.dtype.kind == "i" and (mask := find_impassable(cells)).any():
        return np.ma.array(cells, mask=mask)
    return cells


def refusal(stored: list[Stored], unread: Walls | None) -> BoardError:
    """Return an error that names the first price that is no cost. There must be one."""
    for names, cells in stored:
        for rows in bands(*cells.shape):
            wrong = ~(cells[rows] >= 0) & ~find_impassable(cells[rows])
            if unread is not None:
                wrong &= unread[0, rows] == 0
            if wrong.any():
                row, col = divmod(rows.start * cells.shape[1] + int(wrong.argmax()), cells.shape[1])
                price = cells[row, col].item()
                shown = f"{price:.7g}" if isinstance(price, float) else price
                return BoardError(
                    f"{role_of(names)} has {shown} at {row, col}, but a cost is 0 or more, or inf for a wall"
                )
    return BoardError("the walls changed while they were read")


def dearest(cells: NDArray[Any], unread: Walls | None) -> tuple[float, Cell]:
    """Return the highest passable price, and its cell."""
    read = np.isfinite(cells) if unread is None else np.isfinite(cells) & (unread == 0)
    row, col = divmod(int(np.where(read, cells, 0).argmax()), cells.shape[1])
    return cells[row, col].item(), (row, col)
