"""Checks the type and the shape of an array of walls or costs."""

from collections.abc import Sequence
from functools import lru_cache
from math import prod
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastgrid._base.arrays import as_plain_array
from fastgrid._base.errors import BoardError
from fastgrid._base.limits import MAX_BATCH, MAX_FRAMES, MAX_STATES, check_size
from fastgrid._base.wording import counted


def read_numbers(
    given: ArrayLike, role: str, meaning: str, *, axes: int, poses: int, is_stack: bool = False
) -> NDArray[Any]:
    """Return an array of a size within the limits, which may be masked, and may be the caller's own.

    With three axes, it holds the frames of one map, or is a stack of many.
    """
    if type(given) is not np.ndarray or given.dtype.kind not in "biuf":
        given = _as_array(given, role, axes, poses, is_stack)
        if given.dtype.kind not in "biuf":
            raise BoardError(f"{role} must hold numbers, {meaning}, not {given.dtype} values")
    _check_shape(given.shape, role, axes, poses, is_stack)
    return given


def _as_array(given: ArrayLike, role: str, axes: int, poses: int, is_stack: bool) -> NDArray[Any]:
    if isinstance(given, str | bytes | PathLike):
        raise BoardError(f"{role} must be an array or nested lists of numbers; read a file with read_map(path)")
    # Rows may all be one object, and an array may be lazy, so either can claim far more cells than it holds.
    if not isinstance(given, memoryview) and (shape := _claimed_shape(given, role, axes)):
        _check_shape(shape, role, axes, poses, is_stack)
    try:
        array = as_plain_array(given)
    except BoardError:
        raise
    except ValueError:
        parts = "rows" if axes == 2 else f"{'maps' if is_stack else 'frames'}, and the rows in them,"
        raise BoardError(f"{role} is ragged: the {parts} must all have the same length") from None
    if array.ndim == 0:
        raise BoardError(f"{role} must be an array or nested lists of numbers, not {given!r:.40}")
    return array


def _claimed_shape(given: Any, role: str, axes: int) -> tuple[int, ...]:  # noqa: ANN401
    shape: list[int] = []
    while isinstance(given, Sequence) and len(shape) <= axes:
        if isinstance(given, str | bytes):
            raise BoardError(f"{role} must be numbers, not text: use [[cell == '#' for cell in row] for row in rows]")
        shape.append(len(given))
        given = given[0] if given else None
    inner = np.shape(given) if hasattr(given, "__array__") and (shape or hasattr(given, "shape")) else ()
    return (*shape, *inner)


@lru_cache(maxsize=32)  # Small maps come in long runs of one shape.
def _check_shape(shape: tuple[int, ...], role: str, axes: int, poses: int, is_stack: bool) -> None:
    if len(shape) != axes:
        wanted = "(H, W)" if axes == 2 else "(N, H, W)" if is_stack else "(T, H, W)"
        raise BoardError(f"{role} must have shape {wanted}, not {shape}")
    check_size(shape[-2], shape[-1])
    if is_stack:
        if shape[0] > MAX_BATCH:
            raise BoardError(f"{shape[0]:,} maps are too many: the limit is {MAX_BATCH:,}")
        shape = shape[1:]
    elif axes == 3 and not 1 <= shape[0] <= MAX_FRAMES:
        raise BoardError(f"there must be from 1 to {MAX_FRAMES:,} frames, not {shape[0]:,}")
    if prod(shape) * poses > MAX_STATES:
        raise BoardError(f"{role} of shape {shape} and {poses} poses make too many states: the limit is {MAX_STATES:,}")


def read_one_or_each(given: ArrayLike, role: str, count: int, noun: str) -> NDArray[Any]:
    """Return one number, or one for each of `count` things. It may be masked."""
    try:
        values = as_plain_array(given)
    except ValueError:
        values = np.asarray(None)
    if values.dtype.kind not in "biuf":
        raise BoardError(f"{role} must be a number or a list of numbers, each within 64 bits, not {given!r:.40}")
    if values.shape not in ((), (count,)):
        raise BoardError(f"{role} needs one value, or one for each of {counted(count, noun)}, not shape {values.shape}")
    return values
