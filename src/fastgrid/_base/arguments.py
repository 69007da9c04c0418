"""Checks on arguments that several public functions share."""

import os
from operator import index
from typing import Any


def whole_number(
    name: str,
    value: Any,  # noqa: ANN401
    *,
    least: int | None = None,
    most: int | None = None,
    bools: bool = False,
    error: type[Exception] | None = None,
) -> int:
    """Return the argument called `name` as an int, or raise `error`: by default, TypeError or ValueError.

    With `bools`, True and False pass for 1 and 0. `most` needs a `least`.
    """
    try:
        number = None if isinstance(value, bool) and not bools else index(value)
    except TypeError:
        number = None
    if number is None:
        raise (error or TypeError)(f"{name} must be a whole number, not {value!r:.40}")
    if (least is not None and number < least) or (most is not None and number > most):
        allowed = f"at least {least}" if most is None else f"from {least} to {most}"
        raise (error or ValueError)(f"{name} must be {allowed}, not {number}")
    return number


def count_workers(workers: int | None) -> int:
    """Check a `workers` argument. None means one for each core that this process may run on."""
    if workers is None:
        return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return whole_number("workers", workers, least=1)
