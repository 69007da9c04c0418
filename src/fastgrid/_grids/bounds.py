"""Checks a query's `limit` and `initial`."""

import math
import sys
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastgrid._base.arrays import is_masked
from fastgrid._base.errors import BoardError
from fastgrid._core.piece.tables import StepCosts
from fastgrid._grids.ground import FLOAT_BOUND, WHOLE_BOUND, Ground
from fastgrid._grids.numbers import read_one_or_each
from fastgrid._grids.prices import precision_of
from fastgrid._grids.route import Route

_SPARE_ROUNDINGS = 4  # For the limit itself, a head cost, and the product and the mean within a step.


class _ExactLimit(float):
    """A limit that is to get no slack."""


def just_below(cost: float) -> float:
    """Return the greatest limit that shuts this cost out."""
    return _ExactLimit(math.nextafter(cost, 0))


def read_limit(limit: Any, ground: Ground, costs: StepCosts | None) -> float | None:  # noqa: ANN401
    """Return how far to search, as a number of the costs' kind, or None if nothing is past the limit.

    For floats that has the slack of the longest route there could be, so what is found must still pass `is_within`.
    """
    whole = costs is None or costs.whole
    if not isinstance(limit, (int, float, Real)) or limit < 0 or limit != limit:
        raise BoardError(f"limit must be a number from 0 up, or None, not {limit!r:.40}")
    number: Any = limit.item() if isinstance(limit, np.generic) else limit
    if number >= (WHOLE_BOUND if whole else FLOAT_BOUND):
        return None
    if costs is None or whole:
        return int(number)
    if type(limit) is _ExactLimit:
        return limit
    most_moves: float = ground.height * ground.width * ground.poses
    if costs.cheapest:
        most_moves = min(most_moves, float(number) / costs.cheapest)
    return with_slack(limit, ground, most_moves)


def with_slack(limit: Any, ground: Ground, moves: float, head: float = 0) -> float:  # noqa: ANN401
    """Return the most that a route of so many moves may cost, and be above a limit only by rounding.

    Each cost was rounded to its type, but a head cost was not. And searches add the costs up in different orders, with
    a rounding at each move.
    """
    number = abs(float(limit))
    own_precision = precision_of(limit) if isinstance(limit, np.floating) else 0
    most = number * (1 + own_precision + (moves + _SPARE_ROUNDINGS) * sys.float_info.epsilon)
    if ground.precision and (own_precision or _has_few_digits(number, ground.precision)):
        most += max(number - head, 0) * ground.precision
    return most


def _has_few_digits(limit: float, precision: float) -> bool:
    """Return whether a limit is stated no more finely than the costs. One with more digits is taken at its word."""
    digits = round(-math.log10(precision))
    return math.isclose(float(f"{limit:.{digits}g}"), limit, rel_tol=_SPARE_ROUNDINGS * sys.float_info.epsilon)


def is_doubtful(cost: float | None, limit: Any) -> bool:  # noqa: ANN401
    """Return whether a cost that a search has found is above the limit, and so needs slack."""
    return type(cost) is float and cost > (limit.item() if isinstance(limit, np.generic) else limit)


def is_within(route: Route, limit: Any, ground: Ground, head: float = 0) -> bool:  # noqa: ANN401
    return not is_doubtful(route.cost, limit) or route.cost <= with_slack(limit, ground, route._length, head)


def read_initial(given: ArrayLike, count: int) -> NDArray[Any]:
    """Return a head cost for each of `count` sources. One number serves for all."""
    heads = read_one_or_each(given, "initial", count, "source")
    if is_masked(heads):
        raise BoardError("initial has a masked value, but must be a list of numbers")
    if heads.size == 0:
        return np.empty(0, np.int64)
    heads = np.broadcast_to(heads, count)
    bad = ~(np.isfinite(heads) & (heads >= 0))
    if bad.any():
        raise BoardError(f"initial has {heads[bad][0]} at index {bad.argmax()}, but must be finite, and 0 or more")
    return np.asarray(np.abs(heads))
