"""Checks on arguments that several public functions share."""

import os
from contextlib import suppress
from operator import index
from typing import Any


def whole_number(name: str, value: Any, *, least: int | None = None) -> int:  # noqa: ANN401
    """Return the argument called `name` as an int, or raise TypeError or ValueError."""
    number = None
    if not isinstance(value, bool):
        with suppress(TypeError):
            number = index(value)
    if number is None:
        raise TypeError(f"{name} must be a whole number, not {value!r:.40}")
    if least is not None and number < least:
        raise ValueError(f"{name} must be at least {least}, not {number}")
    return number


def count_workers(workers: int | None) -> int:
    """Check a `workers` argument. None means one for each core that this process may run on."""
    if workers is None:
        return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return whole_number("workers", workers, least=1)
