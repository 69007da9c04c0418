"""Checks an array of walls, and gives it as bytes that are nonzero for a wall."""

from collections.abc import Iterator
from itertools import product
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastgrid._base.arrays import bands, is_masked
from fastgrid._base.errors import BoardError
from fastgrid._grids.numbers import read_numbers

Walls: TypeAlias = NDArray[np.uint8]


def read_walls(given: ArrayLike, role: str, *, axes: int, poses: int) -> Walls:
    """Return (H, W) or (T, H, W) walls as a (T, H, W) array, which may be a view of the caller's."""
    array = read_numbers(given, role, "with nonzero for a wall", axes=axes, poses=poses)
    if is_masked(array):
        raise BoardError(
            f"{role} has masked cells; say what they are, as with array.filled(1), or pass an xarray's .values"
        )
    frames = array if axes == 3 else array[None]
    return frames.view(np.uint8) if array.itemsize == 1 else _nonzero(frames, role, axes)


def _nonzero(frames: NDArray[Any], role: str, axes: int) -> Walls:
    walls = np.empty(frames.shape, np.bool_)
    for times, rows in _blocks(walls):
        block = frames[times, rows]
        if block.dtype.kind == "f" and np.isnan(block).any():
            place = tuple((np.argwhere(np.isnan(block))[0] + (times.start, rows.start, 0)).tolist()[-axes:])
            raise BoardError(f"{role} has NaN at {place}, which is neither free (0) nor a wall")
        np.not_equal(block, 0, out=walls[times, rows])
    return walls.view(np.uint8)


def _blocks(frames: NDArray[Any]) -> Iterator[tuple[slice, slice]]:
    count, height, width = frames.shape
    return product(bands(count, height * width), bands(height, width))


def walls_from_words(free_words: NDArray[np.uint64], frames: int, height: int, width: int) -> Walls:
    """Return (T, H, W) walls, from the rows of their free cells as the core keeps them."""
    rows = (~free_words).astype("<u8", copy=False).view(np.uint8).reshape(frames, height, -1)
    return np.unpackbits(rows, axis=2, count=width, bitorder="little")


def pack_walls(walls: Walls) -> tuple[Walls, int]:
    """Return a copy of an eighth of the size, with the width."""
    return np.packbits(walls, axis=-1), walls.shape[-1]


def unpack_walls(packed: tuple[Walls, int]) -> Walls:
    return np.unpackbits(packed[0], axis=-1, count=packed[1])
