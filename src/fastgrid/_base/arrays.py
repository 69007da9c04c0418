"""Helpers for the NumPy arrays that callers bring."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Key = TypeVar("Key")
Converted = TypeVar("Converted")

_ITEMS_AT_A_TIME = 1 << 20


def is_masked(given: object) -> bool:
    """Whether any value is masked. Only a subclass can be, and so other input never waits for numpy.ma to load."""
    return type(given) is not np.ndarray and isinstance(given, np.ndarray) and bool(np.ma.is_masked(given))


def as_plain_array(given: object) -> NDArray[Any]:
    """The array behind anything with `__array__`. It keeps its subclass only if a value is masked."""
    array = np.asanyarray(given)
    return array if is_masked(array) else np.asarray(array)


def bands(count: int, size: int) -> Iterator[slice]:
    """Cut `count` rows of `size` items into short runs, because Ctrl-C cannot stop NumPy within one call."""
    step = max(1, _ITEMS_AT_A_TIME // size)
    for first in range(0, count, step):
        yield slice(first, first + step)


def filled(shape: tuple[int, ...], value: int, dtype: type[np.generic]) -> NDArray[Any]:
    array = np.empty(shape, dtype)
    for items in bands(array.size, 1):
        array.reshape(-1)[items] = value
    return array


def map_shared(convert: Callable[[Any], Converted], values: Mapping[Key, Any]) -> dict[Key, Converted]:
    """Convert each value once, so that keys that share an array go on sharing one."""
    distinct = {id(value): value for value in values.values()}
    converted = {identity: convert(value) for identity, value in distinct.items()}
    return {key: converted[id(value)] for key, value in values.items()}
