"""Checks the values that an update is given, and makes the change: in place, or else on a copy of the map."""

from collections.abc import Mapping
from contextlib import ExitStack
from math import inf
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastgrid._base.arrays import is_masked
from fastgrid._base.errors import BoardError
from fastgrid._base.named_axes import check_named_axes
from fastgrid._grids import prices as pricing
from fastgrid._grids.ground import WHOLE_BOUND, Ground
from fastgrid._grids.masks import group_by_array
from fastgrid._grids.selections import Cells, Selection, as_stream, read_cells
from fastgrid._grids.snapshots import Updatable


class _NewPrices(NamedTuple):
    names: pricing.Names
    values: NDArray[Any]  # These are in the order of the cells. Their type is the grid's, if that can hold them.
    precision: float


def updated(
    ground: Ground, cells: Cells, walls: ArrayLike | None, costs: ArrayLike | Mapping[str, ArrayLike] | None
) -> Ground:
    """Return the same ground, changed in place, or else a new one. If this raises, nothing has changed."""
    if walls is None and costs is None:
        raise BoardError("update needs walls=, costs= or both")
    check_named_axes({"cells": cells, "walls": walls, "costs": costs})
    selection = read_cells(ground, cells)
    new_walls = None if walls is None else read_new_walls(walls, selection)
    if costs is None:
        return with_new_walls(ground, selection, new_walls)

    new_prices = _read_new_prices(ground, costs, selection)
    for_each_array = _match_arrays(ground, new_prices)
    if for_each_array is None or not patch_map(ground, selection, new_walls, for_each_array):
        ground = _rebuilt(ground, selection, new_walls, new_prices)
    for new in new_prices:
        ground.precision = max(ground.precision, new.precision)
    return ground


def with_new_walls(ground: Ground, selection: Selection, walls: NDArray[np.bool_] | None) -> Ground:
    """Return the same ground, changed in place, or else a new one."""
    if patch_map(ground, selection, walls):
        return ground
    return _rebuilt(ground, selection, walls, [])


def read_new_walls(given: ArrayLike, selection: Selection) -> NDArray[np.bool_]:
    """Return one bool for all the cells, or one for each in their order."""
    values = selection.read_values(given, "walls")
    if is_masked(values) or (values.dtype.kind == "f" and np.isnan(values).any()):
        raise BoardError("walls has a value that is masked or NaN, which is neither free (0) nor a wall")
    return selection.in_order(np.asarray(values, bool))


def patch_map(
    prepared: Updatable,
    selection: Selection,
    walls: NDArray[np.bool_] | None,
    prices: list[NDArray[Any] | None] | None = None,
) -> bool:
    """Change a map in place. Returns False, with nothing changed, if it must be made afresh from its `contents`."""
    if walls is None:
        return prepared.map.patch(selection.for_core(), None, prices)
    return prepared.map.patch(selection.for_core(), walls.item() if len(walls) == 1 else as_stream(walls), prices)


def _read_new_prices(
    ground: Ground, costs: ArrayLike | Mapping[str, ArrayLike], selection: Selection
) -> list[_NewPrices]:
    if not ground.priced:
        raise BoardError("only a grid that was made with costs can update them")
    if not isinstance(costs, Mapping):
        if ground.prices is None:
            raise BoardError("this grid has a dict of costs, so give a dict from the moves' names to their new costs")
        return [_read_prices(ground, None, costs, selection)]
    if ground.prices is not None:
        raise BoardError("this grid has one array of costs for all moves, so give its new costs without a dict")
    groups = group_by_array(costs, "costs", ground.piece)
    return _joined(ground, [_read_prices(ground, tuple(names), given, selection) for names, given in groups])


def _joined(ground: Ground, new_prices: list[_NewPrices]) -> list[_NewPrices]:
    """Join equal values for moves that share an array, so that they go on sharing it."""
    array_of = {name: index for index, (names, _) in enumerate(ground.priced) for name in names or ()}
    firsts: dict[int | None, _NewPrices] = {}
    others = []
    for new in new_prices:
        assert new.names is not None
        array = array_of.get(new.names[0])
        first = firsts.setdefault(array, new)
        if first is new:
            continue
        if np.array_equal(first.values, new.values):
            firsts[array] = first._replace(names=(*(first.names or ()), *new.names))
        else:
            others.append(new)
    return [*firsts.values(), *others]


def _read_prices(ground: Ground, names: pricing.Names, given: Any, selection: Selection) -> _NewPrices:  # noqa: ANN401
    assert ground.costs is not None
    dtype = ground.priced[0][1].cells.dtype
    role = pricing.role_of(names)
    values = selection.read_values(given, role)
    if values.size == 0:
        return _NewPrices(names, np.empty(0, dtype), 0)
    precision = pricing.precision_of(values)
    values = values.reshape(values.shape or 1)
    if ground.costs.whole and values.dtype.kind == "f":
        values = _as_whole(values, role)
    if dtype == np.uint8 and pricing.fits_bytes(values):
        prices = pricing.copy(values, np.uint8)
    else:
        prices = pricing.copy(values, np.int64 if ground.costs.whole else np.float64)
    return _NewPrices(names, selection.in_order(prices), precision)


def _as_whole(values: NDArray[Any], role: str) -> NDArray[Any]:
    numbers = np.ma.filled(values, 0)
    wrong = numbers[~(np.abs(numbers, dtype=float) < WHOLE_BOUND) | (numbers != np.floor(numbers))]
    if wrong.size and not wrong[0] >= 0:
        raise BoardError(f"{role} has {wrong[0]}, but a cost is 0 or more")
    if wrong.size:
        advice = "shut a cell with walls=True" if wrong[0] == inf else "make the grid with costs that are floats"
        raise BoardError(f"this grid's distances are whole numbers, so a cost cannot be {wrong[0]}; {advice}")
    whole: NDArray[Any] = numbers.astype(np.int64)
    return np.ma.array(whole, mask=np.ma.getmask(values)) if is_masked(values) else whole


def _match_arrays(ground: Ground, new_prices: list[_NewPrices]) -> list[NDArray[Any] | None] | None:
    """Return the new prices for each of the ground's arrays, or None if it needs more arrays or wider ones."""
    by_name = {name: new.values for new in new_prices for name in new.names or [None]}
    matched: list[NDArray[Any] | None] = []
    for names, prices in ground.priced:
        first, *others = [by_name.pop(name, None) for name in names or [None]]
        if first is not None and first.dtype != prices.cells.dtype:
            return None
        if any(other is not first for other in others):
            return None
        matched.append(first)
    return None if by_name else matched


def _rebuilt(
    ground: Ground, selection: Selection, new_walls: NDArray[np.bool_] | None, new_prices: list[_NewPrices]
) -> Ground:
    """Make the changed map afresh. That also words the error, if a cell or a price is amiss."""
    with ExitStack() as hold:
        hold.enter_context(ground.map)
        rebuilt = _changed_copy(ground, selection, new_walls, new_prices)
        hold.pop_all()  # The old map stays held for good, so that another thread's update cannot be lost on it.
    return rebuilt


def _changed_copy(
    ground: Ground, selection: Selection, new_walls: NDArray[np.bool_] | None, new_prices: list[_NewPrices]
) -> Ground:
    walls, arrays = ground.contents()
    if new_walls is not None:
        selection.assign(walls, new_walls)
    stored = [(names, array) for (names, _), array in zip(ground.priced, arrays, strict=True)]
    for new in new_prices:
        if new.values.dtype not in (np.uint8, stored[0][1].dtype):
            stored = [(names, array.astype(new.values.dtype)) for names, array in stored]
        stored = _with_own_arrays(stored, new.names)
        for names, array in stored:
            if names is None or names[0] in (new.names or ()):
                selection.assign(array[None], new.values)
    rebuilt: Ground = ground.builder([names for names, _ in stored])(walls, [array for _, array in stored])
    return rebuilt


def _with_own_arrays(stored: list[pricing.Stored], changing: pricing.Names) -> list[pricing.Stored]:
    """See that each of the changing moves has an array, and shares it with no move that is not changing."""
    if changing is None:
        return stored
    separate: list[pricing.Stored] = []
    without_array = dict.fromkeys(changing)
    for names, array in stored:
        inside = tuple(name for name in names or () if name in without_array)
        outside = tuple(name for name in names or () if name not in without_array)
        if inside and outside:
            separate += [(inside, array.copy()), (outside, array)]
        else:
            separate.append((names, array))
        for name in inside:
            del without_array[name]
    if without_array:
        separate.append((tuple(without_array), np.ones_like(stored[0][1])))
    return separate
