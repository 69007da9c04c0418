"""Checks the arrays of `costs`, and copies them into the form that the core reads."""

from collections.abc import Mapping
from math import inf
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastgrid._base.arrays import bands
from fastgrid._base.errors import BoardError
from fastgrid._core.piece.tariff import Prices
from fastgrid._grids.masks import group_by_array
from fastgrid._grids.walls import Walls, merge_walls, read_numbers
from fastgrid.pieces import Piece

_LARGEST_BYTE = 255
_SAMPLES_A_SIDE = 32


class Priced(NamedTuple):
    prices: dict[str, Prices]  # By the name of the move.
    whole: bool
    walls: Walls  # Infinite costs have joined these two.
    move_walls: dict[str, Walls]


class _CostArray(NamedTuple):
    names: list[str]
    array: NDArray[Any]
    least: float
    most: float
    infinite: Walls | None


def read_prices(
    costs: ArrayLike | Mapping[str, ArrayLike], walls: Walls, move_walls: dict[str, Walls], piece: Piece
) -> Priced:
    # A piece that leaves its own (row, col) uncovered can land on a wall's cell.
    lands_on_walls = any((0, 0) not in cells for cells in piece.poses)
    ignored = None if lands_on_walls else walls[0]
    if isinstance(costs, Mapping):
        groups = group_by_array(costs, "costs", piece)
        arrays = [_inspect(names, array, f"costs[{names[0]!r}]", walls, ignored) for names, array in groups]
    else:
        arrays = [_inspect([move.name for move in piece.moves], costs, "costs", walls, ignored)]
        if arrays[0].infinite is not None:
            walls = merge_walls(walls, arrays[0].infinite, np.empty(walls.shape, np.uint8))

    has_integers = all(given.array.dtype.kind != "f" for given in arrays)
    whole = has_integers and all(isinstance(move.cost, int) for move in piece.moves)
    in_bytes = has_integers and all(given.most <= _LARGEST_BYTE for given in arrays)
    prices: dict[str, Prices] = {}
    move_walls = dict(move_walls)
    for names, array, least, most, infinite in arrays:
        cells = _copy(array, np.uint8 if in_bytes else np.int64 if whole else np.float64)
        prices |= dict.fromkeys(names, Prices(cells, least, most, _usual(cells, walls[0], least)))
        if infinite is not None and (lands_on_walls or isinstance(costs, Mapping)):
            for name in dict.fromkeys(names):
                move_walls[name] = move_walls[name] | infinite if name in move_walls else infinite
    return Priced(prices, whole, walls, move_walls)


def _inspect(names: list[str], given: ArrayLike, role: str, walls: Walls, ignored: Walls | None) -> _CostArray:
    array = read_numbers(given, role, "each within 64 bits", axes=2, poses=1)
    if array.shape != walls.shape[1:]:
        raise BoardError(f"{role} has shape {array.shape}, but the walls have {walls.shape[1:]}")
    leasts, mosts, infinite = [], [], None
    for rows in bands(*array.shape):
        band = array[rows]
        least, most = band.min().item(), band.max().item()
        if not least >= 0:
            row, col = np.argwhere(~(band >= 0))[0].tolist()
            raise BoardError(f"{role} has {band[row, col]} at ({rows.start + row}, {col}), but a cost is 0 or more")
        if most == inf:
            infinite = np.zeros(walls.shape, np.uint8) if infinite is None else infinite
            infinite[0, rows] = band == inf
        # Walls are often priced at 0 or at some huge number, which would cost the search its best keys.
        if least == 0 or most > _LARGEST_BYTE:
            band = band[(band != inf) if ignored is None else (band != inf) & (ignored[rows] == 0)]
            if band.size == 0:
                continue
            least, most = band.min().item(), band.max().item()
        leasts.append(least + 0)  # Neither a bool nor -0.0.
        mosts.append(most + 0)
    return _CostArray(names, array, min(leasts, default=1), max(mosts, default=1), infinite)


def _copy(array: NDArray[Any], dtype: type[np.generic]) -> NDArray[Any]:
    cells = np.empty(array.shape, dtype)
    for rows in bands(*array.shape):
        if array.dtype.kind == "f":
            np.abs(array[rows], out=cells[rows], casting="unsafe")  # The core takes the sign of -0.0 for a mark.
        elif array.dtype.kind == "u" and dtype is np.int64:  # Only a wall's price can be too large.
            np.minimum(array[rows], np.uint64(np.iinfo(np.int64).max), out=cells[rows], casting="unsafe")
        else:
            cells[rows] = array[rows]
    return cells


def _usual(cells: NDArray[Any], walls: Walls, least: float) -> float:
    """The median of a sample."""
    sample = tuple(slice(None, None, side // _SAMPLES_A_SIDE | 1) for side in cells.shape)
    prices = np.sort(cells[sample][walls[sample] == 0])
    return prices[len(prices) // 2].item() if len(prices) else least
