"""Checks on arguments that several public functions share."""

from operator import index
from typing import SupportsIndex


def whole_number(name: str, value: object, *, least: int | None = None) -> int:
    """Return the argument called `name` as an int, or raise TypeError or ValueError."""
    if isinstance(value, bool) or not isinstance(value, SupportsIndex):
        raise TypeError(f"{name} must be a whole number, not {value!r:.40}")
    number = index(value)
    if least is not None and number < least:
        raise ValueError(f"{name} must be at least {least}, not {number}")
    return number
