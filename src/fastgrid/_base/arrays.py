"""Helpers for the NumPy arrays that callers bring."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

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
