"""Reads the `cells` of an update, and pairs values with them as NumPy's `array[cells] = values` would."""

from collections.abc import Sequence
from math import prod
from operator import index as as_index
from types import EllipsisType
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastgrid._base.arrays import as_plain_array, is_masked
from fastgrid._base.errors import BoardError
from fastgrid._base.limits import MAX_STATES
from fastgrid._base.wording import counted
from fastgrid._core.maps.states import StateList, count_set_bits, parse
from fastgrid._grids.prepared import Prepared
from fastgrid._grids.states import list_states, read_on_board, require_order

Cells: TypeAlias = ArrayLike | slice | EllipsisType | tuple[int | slice | EllipsisType, ...]

_AXES = ("frame", "row", "column")


class Selection:
    """Some cells of a (T, H, W) stack, in an order. A map with no frames counts as a stack of one."""

    shape: tuple[int, ...]  # What `array[cells]` would have.

    def for_core(self) -> Any:  # noqa: ANN401
        """Return the cells as `PreparedMap.patch` takes them."""
        raise NotImplementedError

    def assign(self, stack: NDArray[Any], values: NDArray[Any]) -> None:
        """Write values that are `in_order` to an array."""
        raise NotImplementedError

    def box_in(self, frame: int) -> tuple[range, range] | None:
        """Return rows and columns that hold all the cells in a frame, or None if there are none."""
        raise NotImplementedError

    def read_values(self, given: ArrayLike, role: str) -> NDArray[Any]:
        """Return numbers that can be broadcast to the cells. They may be masked."""
        try:
            values = as_plain_array(given)
        except BoardError:
            raise
        except ValueError:
            values = np.asarray(None)
        if values.dtype.kind not in "biuf":
            raise BoardError(f"{role} must be a number or an array of numbers, each within 64 bits, not {given!r:.40}")
        while values.ndim > len(self.shape) and len(values) == 1:
            values = values.reshape(values.shape[1:])
        sides = zip(reversed(values.shape), reversed(self.shape), strict=False)
        if values.ndim > len(self.shape) or any(side not in (1, wanted) for side, wanted in sides):
            each = counted(self.shape[0], "cell") if len(self.shape) == 1 else f"the cells, of shape {self.shape}"
            raise BoardError(f"{role} needs one value, or one for each of {each}, not shape {values.shape}")
        return values

    def in_order(self, values: NDArray[Any]) -> NDArray[Any]:
        """Return a flat array with one value for all the cells, or one for each."""
        if values.size != 1 and values.shape != self.shape:
            values = np.broadcast_to(values, self.shape)
        return values.ravel()


class Listed(Selection):
    """Cells that are given one by one. The core checks that they are on the map, and `assign` words the error."""

    def __init__(self, prepared: Prepared, given: Any, listed: StateList) -> None:  # noqa: ANN401
        self._prepared = prepared
        self._given = given
        self._listed = listed
        self.shape = (len(listed),)

    def for_core(self) -> StateList:
        return self._listed

    def assign(self, stack: NDArray[Any], values: NDArray[Any]) -> None:
        if not self._listed.has_poses:
            read_on_board(self._prepared, self._given, "cell")
        rows, cols, frames = self._listed.as_array().T
        stack[frames.clip(0), rows, cols] = values

    def box_in(self, frame: int) -> tuple[range, range] | None:
        cells = self._listed.as_array()
        cells = cells[cells[:, 2] == frame]
        if len(cells) == 0:
            return None
        first, last = cells.min(axis=0).tolist(), cells.max(axis=0).tolist()
        return range(first[0], last[0] + 1), range(first[1], last[1] + 1)

    def read_values(self, given: ArrayLike, role: str) -> NDArray[Any]:
        values = super().read_values(given, role)
        if values.size > 1:
            require_order(self._given, "cells and their values are paired by index")
        return values


class Window(Selection):
    """The cells of a box that a mask picks, or all of them, in reading order."""

    def __init__(self, box: Sequence[range], mask: NDArray[np.bool_] | None = None) -> None:
        self._box = box  # Its frames, its rows and its columns.
        self._stream = None if mask is None else as_stream(mask)
        self.shape = (prod(map(len, box)) if self._stream is None else count_set_bits(self._stream),)
        self.backward_axes: tuple[int, ...] = ()  # Those of `shape` along which the values run against that order.

    def for_core(self) -> Any:  # noqa: ANN401
        if prod(self.shape) == 0:
            return parse([])
        return [side[0] for side in self._box], [side[-1] for side in self._box], self._stream

    def assign(self, stack: NDArray[Any], values: NDArray[Any]) -> None:
        part = stack[tuple(slice(side.start, side.stop) for side in self._box)]
        if self._stream is None:
            part[...] = values if values.size == 1 else values.reshape(part.shape)
        else:
            packed = self._stream.astype("<u8", copy=False).view(np.uint8)
            mask = np.unpackbits(packed, count=part.size, bitorder="little").view(bool)
            part[mask.reshape(part.shape)] = values

    def box_in(self, frame: int) -> tuple[range, range] | None:
        frames, rows, cols = self._box
        return (rows, cols) if frame in frames else None

    def in_order(self, values: NDArray[Any]) -> NDArray[Any]:
        if self.backward_axes and values.size > 1:
            values = np.flip(np.broadcast_to(values, self.shape), self.backward_axes)
        return super().in_order(values)


def read_cells(prepared: Prepared, given: Cells, *, has_frames: bool = False) -> Selection:
    """Read one cell, a list of cells, slices or a bool mask. A cell is (row, col), or else (frame, row, col)."""
    listed = parse(given)
    if listed is None:
        shape = (prepared.frames, prepared.height, prepared.width)
        axes = 3 if has_frames else 2
        if isinstance(given, slice | EllipsisType):
            return _read_slices((given,), shape, axes)
        if isinstance(given, tuple) and any(isinstance(part, slice | EllipsisType) for part in given):
            return _read_slices(given, shape, axes)
        array = _as_array(given)
        if array.dtype == bool:
            return _read_mask(array, shape, axes)
        if array.shape == shape[-axes:] and array.shape[-1] != axes:
            raise BoardError(f"a mask of cells must hold bools, not {array.dtype} values; use mask != 0")
        if has_frames:
            if isinstance(given, tuple) and any(getattr(part, "ndim", 0) for part in given[:3]):
                raise BoardError("cells cannot be a tuple of arrays, as from np.where; give the mask itself")
            listed = parse(array.astype(np.int64)) if array.dtype.kind in "iu" else None
        else:
            listed = list_states(prepared, given, "cell")  # type: ignore[arg-type]
    if has_frames:
        return Listed(prepared, given, _with_frames_last(prepared, listed))
    assert listed is not None
    if listed.has_poses:
        raise BoardError("a cell must be (row, col), with no pose: walls and costs are the same for every pose")
    return Listed(prepared, given, listed)


def as_stream(bools: NDArray[np.bool_]) -> NDArray[np.uint64]:
    """Return a bit for each entry, as segments.pxd reads them."""
    packed = np.packbits(bools.reshape(-1), bitorder="little")
    stream = np.zeros(len(packed) // 8 + 2, "<u8")
    stream.view(np.uint8)[: len(packed)] = packed
    return stream.astype(np.uint64, copy=False)


def _as_array(given: Any) -> NDArray[Any]:  # noqa: ANN401
    """Return an array that may be a mask, or None as an array if it is ragged or far too large to be one."""
    try:
        if isinstance(given, list | tuple) and given and len(given) * np.size(given[0]) > MAX_STATES:
            return np.asarray(None)
        return as_plain_array(given)
    except BoardError:
        raise
    except ValueError:
        return np.asarray(None)


def _with_frames_last(prepared: Prepared, listed: StateList | None) -> StateList:
    if listed is None or (len(listed) and not listed.has_poses):
        raise BoardError("cells must be (frame, row, col) in whole numbers, a list of such, slices or a bool mask")
    cells = listed.as_array()
    outside = cells >= (prepared.frames, prepared.height, prepared.width)
    if outside.any():
        index, axis = np.argwhere(outside)[0]
        last = (prepared.frames, prepared.height, prepared.width)[axis] - 1
        raise BoardError(f"the cell at index {index} is off the map: its {_AXES[axis]} must be from 0 to {last}")
    reordered = parse(cells[:, [1, 2, 0]])
    assert reordered is not None
    return reordered


def _read_mask(mask: NDArray[np.bool_], shape: tuple[int, int, int], axes: int) -> Window:
    if mask.shape != shape[-axes:]:
        raise BoardError(f"the mask of cells has shape {mask.shape}, but the map has {shape[-axes:]}")
    if is_masked(mask):
        raise BoardError("the mask of cells has masked values; say what they are, as with mask.filled(False)")
    return Window(list(map(range, shape)), mask)


def _read_slices(parts: tuple[Any, ...], shape: tuple[int, int, int], axes: int) -> Window:
    parts = (0,) * (3 - axes) + _one_for_each_axis(parts, axes)
    sides = list(map(_read_side, parts, shape, _AXES))
    kept = [side for side, part in zip(sides, parts, strict=True) if isinstance(part, slice)]
    if not all(sides):
        window = Window([range(0)] * 3)
    elif all(side.step == 1 for side in sides):
        window = Window(sides)
    else:
        box = [range(min(side[0], side[-1]), max(side[0], side[-1]) + 1) for side in sides]
        mask = None
        if list(map(len, box)) != list(map(len, sides)):
            mask = np.zeros(tuple(map(len, box)), bool)
            mask[tuple(slice(None, None, abs(side.step)) for side in sides)] = True
        window = Window(box, mask)
        window.backward_axes = tuple(axis for axis, side in enumerate(kept) if side.step < 0)
    window.shape = tuple(map(len, kept))
    return window


def _one_for_each_axis(parts: tuple[Any, ...], axes: int) -> tuple[Any, ...]:
    """Put whole slices in place of an Ellipsis, or else at the end, as NumPy does."""
    gap = next((index for index, part in enumerate(parts) if part is Ellipsis), len(parts))
    before, after = parts[:gap], parts[gap + 1 :]
    count = len(before) + len(after)
    if count > axes:
        raise BoardError(f"cells has {count} parts, but the map has {axes} axes")
    return before + (slice(None),) * (axes - count) + after


def _read_side(part: Any, length: int, axis: str) -> range:  # noqa: ANN401
    if isinstance(part, bool | np.bool_):  # NumPy would read it as a mask, and Python as a number.
        raise BoardError(f"the {axis}s of cells must be a slice or a whole number, not {part}")
    try:
        if isinstance(part, slice):
            return range(length)[part]
        number = as_index(part)
    except ValueError:
        raise BoardError(f"the slice of {axis}s has a step of 0") from None
    except TypeError:
        raise BoardError(f"the {axis}s of cells must be a slice or a whole number, not {part!r:.40}") from None
    if not 0 <= number < length:
        raise BoardError(f"{axis} {number} is off the map, whose {axis}s are 0 to {length - 1}")
    return range(number, number + 1)
