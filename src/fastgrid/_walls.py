"""Checks an array of walls, and gives it as bytes that are nonzero for a wall."""

from collections.abc import Sequence
from math import prod
from os import PathLike
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastgrid._errors import BoardError
from fastgrid._limits import MAX_FRAMES, MAX_STATES, check_size

Walls: TypeAlias = NDArray[np.uint8]
_CELLS_AT_A_TIME = 1 << 22  # NumPy cannot be interrupted within one call.


def read_walls(given: ArrayLike, role: str, *, axes: int, poses: int) -> Walls:
    """(H, W) or (T, H, W) walls as a (T, H, W) array, which may be a view of the caller's."""
    if isinstance(given, str | bytes | PathLike):
        raise BoardError(f"{role} must be an array or nested lists of numbers; read a file with read_map(path)")
    if np.ma.is_masked(given):
        raise BoardError(f"{role} has masked cells; say what they are, as with array.filled(1)")
    if isinstance(given, list | tuple):
        # Rows may all be one object, and so claim far more cells than they hold.
        _check_shape(_claimed_shape(given, axes), role, axes, poses)
    try:
        array = np.asarray(given)
    except ValueError:
        raise BoardError(f"the rows of {role} must all have the same length") from None
    if array.dtype.kind not in "biuf":
        raise BoardError(f"{role} must hold numbers, with nonzero for a wall, not {array.dtype} values")
    _check_shape(array.shape, role, axes, poses)
    frames = array if axes == 3 else array[None]
    return frames.view(np.uint8) if array.itemsize == 1 else _nonzero(frames, role, axes)


def _claimed_shape(given: Any, axes: int) -> tuple[int, ...]:  # noqa: ANN401
    shape: list[int] = []
    while isinstance(given, Sequence) and len(shape) <= axes:
        if isinstance(given, str | bytes):
            raise BoardError("walls must be numbers, not text: use [[cell == '#' for cell in row] for row in rows]")
        shape.append(len(given))
        given = given[0] if given else None
    return (*shape, *getattr(given, "shape", ()))


def _check_shape(shape: tuple[int, ...], role: str, axes: int, poses: int) -> None:
    if len(shape) != axes:
        raise BoardError(f"{role} must have shape {'(H, W)' if axes == 2 else '(T, H, W)'}, not {shape}")
    check_size(*shape[-2:])
    if axes == 3 and not 1 <= shape[0] <= MAX_FRAMES:
        raise BoardError(f"there must be from 1 to {MAX_FRAMES:,} frames, not {shape[0]:,}")
    if prod(shape) * poses > MAX_STATES:
        raise BoardError(f"{role} of shape {shape} and {poses} poses make too many states: the limit is {MAX_STATES:,}")


def _nonzero(frames: NDArray[Any], role: str, axes: int) -> Walls:
    walls = np.empty(frames.shape, np.bool_)
    count, height, width = frames.shape
    rows = max(1, _CELLS_AT_A_TIME // width)
    depth = max(1, rows // height)
    for first in range(0, count, depth):
        for top in range(0, height, rows):
            part = np.s_[first : first + depth, top : top + rows]
            if frames.dtype.kind == "f" and np.isnan(frames[part]).any():
                place = tuple((np.argwhere(np.isnan(frames[part]))[0] + (first, top, 0)).tolist()[-axes:])
                raise BoardError(f"{role} has NaN at {place}, which is neither free (0) nor a wall")
            np.not_equal(frames[part], 0, out=walls[part])
    return walls.view(np.uint8)


def pack_walls(walls: Walls) -> tuple[Walls, int]:
    """A copy of an eighth of the size, for keeping and for pickles."""
    return np.packbits(walls, axis=-1), walls.shape[-1]


def unpack_walls(packed: tuple[Walls, int]) -> Walls:
    return np.unpackbits(packed[0], axis=-1, count=packed[1])
