"""Checks on arguments that several public functions share."""

from contextlib import suppress
from operator import index
from typing import SupportsIndex


def whole_number(name: str, value: object, *, least: int | None = None) -> int:
    """Return the argument called `name` as an int, or raise TypeError or ValueError."""
    number = None
    if isinstance(value, SupportsIndex) and not isinstance(value, bool):
        with suppress(TypeError):  # Every NumPy array claims to be an index.
            number = index(value)
    if number is None:
        raise TypeError(f"{name} must be a whole number, not {value!r:.40}")
    if least is not None and number < least:
        raise ValueError(f"{name} must be at least {least}, not {number}")
    return number
