"""Checks what `Grid.update` is given, and makes the change."""

from math import inf
from struct import pack
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastgrid._base.arrays import is_masked
from fastgrid._base.errors import BoardError
from fastgrid._core.maps.patching import patch
from fastgrid._core.maps.states import StateList
from fastgrid._core.piece.tables import Prices
from fastgrid._grids import prices as pricing
from fastgrid._grids.ground import WHOLE_BOUND, Ground
from fastgrid._grids.numbers import read_one_or_each
from fastgrid._grids.states import list_states, read_cells, require_order


def updated(ground: Ground, cells: ArrayLike, walls: ArrayLike | None, costs: ArrayLike | None) -> Ground:
    """The same ground, patched in place; or a new one, if the core declines that."""
    if walls is None and costs is None:
        raise BoardError("update needs walls=, costs= or both")
    listed = list_states(ground, cells, "cell")
    new_walls = None if walls is None else _read_walls(walls, cells, listed)
    new_prices = None if costs is None else _read_prices(ground, costs, cells, listed)
    if patch(ground.map, listed, new_walls, new_prices):
        return ground

    places = tuple(read_cells(ground, cells).T)
    arguments = ground.arguments()
    if new_walls is not None:
        arguments["walls"][places] = np.frombuffer(new_walls, np.uint8)
    if new_prices is not None and ground.prices is not None and ground.costs is not None:
        prices = pricing.copy(arguments["costs"], dtype := np.int64 if ground.costs.whole else np.float64)
        prices[places] = np.frombuffer(new_prices, dtype)
        arguments["costs"] = pricing.as_given(Prices(prices))
    return Ground(**arguments)


def _read_walls(given: ArrayLike, cells: ArrayLike, listed: StateList) -> bytes:
    if type(given) is bool:
        return b"\1" if given else b"\0"
    values = _read_values(given, "walls", cells, listed)
    if is_masked(values) or np.isnan(values).any():
        raise BoardError("walls has a value that is masked or NaN, which is neither free (0) nor a wall")
    return np.asarray(values != 0).tobytes()


def _read_prices(ground: Ground, given: ArrayLike, cells: ArrayLike, listed: StateList) -> bytes:
    if ground.prices is None or ground.costs is None:
        raise BoardError("only a grid that was made with one array of costs, for all moves, can update them")
    whole = ground.costs.whole
    if (type(given) is int and 0 <= given < WHOLE_BOUND) or (type(given) is float and not whole and given >= 0):
        return pack("q" if whole else "d", given)
    values = _read_values(given, "costs", cells, listed)
    known = np.ma.compressed(values)
    if (wrong := known[~(known >= 0)]).size:
        raise BoardError(f"costs has {wrong[0]}, but a cost is 0 or more")
    if whole and values.dtype.kind == "f":
        if (wrong := known[(known != np.floor(known)) | (known.astype(float) >= WHOLE_BOUND)]).size:
            advice = "shut a cell with walls=True" if wrong[0] == inf else "make the grid with costs that are floats"
            raise BoardError(f"this grid's distances are whole numbers, so a cost cannot be {wrong[0]}; {advice}")
        values = np.ma.array(np.ma.filled(values, 0).astype(np.int64), mask=np.ma.getmask(values))
    return pricing.copy(values, np.int64 if whole else np.float64).tobytes() if values.size else b""


def _read_values(given: ArrayLike, role: str, cells: ArrayLike, listed: StateList) -> NDArray[Any]:
    values = read_one_or_each(given, role, len(listed), "cell")
    if values.size > 1:
        require_order(cells, "cells and their values are paired by index")
    return values.reshape(-1)
