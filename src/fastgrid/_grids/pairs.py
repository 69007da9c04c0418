"""`Grid.distance_many`: pairs that have an end in common are answered together, as a group."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastgrid._base.arrays import bands
from fastgrid._core.base.call import Control
from fastgrid._core.maps.sharing import pairwise
from fastgrid._core.maps.states import StateList
from fastgrid._grids.field_query import result_type
from fastgrid._grids.field_storage import no_routes
from fastgrid._grids.ground import Ground
from fastgrid._parallel.chunks import for_each_chunk

_PAIR_BITS = 32  # The number of a pair within its band, and the index of a state, each fit so many bits.


class _Groups(NamedTuple):
    """Some pairs, grouped by one of their ends. Group `i` has the pairs numbered `order[bounds[i] : bounds[i + 1]]`."""

    by_goal: bool
    order: NDArray[np.int64]
    bounds: NDArray[np.int64]

    @property
    def size(self) -> int:
        """The number of groups."""
        return len(self.bounds) - 1

    def company(self) -> NDArray[np.int64]:
        """Return for each pair the number of pairs in its group. The groups must hold all pairs."""
        lengths = np.diff(self.bounds)
        company = np.empty(len(self.order), np.int64)
        company[self.order] = lengths.repeat(lengths)
        return company


def measure_pairs(
    ground: Ground, starts: StateList, goals: StateList, workers: int, own_control: Control | None
) -> NDArray[Any]:
    distances = no_routes((len(starts),), result_type(ground.costs))

    def measure(groups: _Groups) -> None:
        common, others = (goals, starts) if groups.by_goal else (starts, goals)

        def measure_chunk(chunk: range, first: int, control: Control | None) -> None:
            bounds = groups.bounds[first : chunk.stop + 1]
            control = control or own_control
            pairwise(ground.map, common, others, groups.by_goal, groups.order, bounds, distances, control)

        for_each_chunk(measure_chunk, range(groups.size), workers)

    start_array = starts.as_array()
    goal_array = goals.as_array()
    for band in bands(len(starts), 1):
        for groups in _fewest_groups(_indices(ground, start_array[band]), _indices(ground, goal_array[band])):
            measure(groups._replace(order=groups.order + band.start))
    return distances


def _indices(ground: Ground, states: NDArray[np.int32]) -> NDArray[np.int64]:
    """Return a number for each state, which only equal states share."""
    rows = states[:, 0].astype(np.int64)  # In NumPy 1, an int64 scalar would not widen the array.
    indices: NDArray[np.int64] = (rows * ground.width + states[:, 1]) * ground.poses + states[:, 2].clip(0)
    return indices


def _fewest_groups(starts: NDArray[np.int64], goals: NDArray[np.int64]) -> list[_Groups]:
    """Group all pairs by start, all by goal, or each by its more common end, whichever makes the fewest groups."""
    pairs = np.arange(len(starts), dtype=np.int64)
    by_start = _group(pairs, starts, by_goal=False)
    by_goal = _group(pairs, goals, by_goal=True)
    by_one_end = by_goal if by_goal.size < by_start.size else by_start
    if by_one_end.size <= 2 or max(by_start.size, by_goal.size) == len(pairs):  # No mixture can do better.
        return [by_one_end]

    goes_by_goal = by_goal.company() > by_start.company()
    mixed = [
        _group(pairs[chosen], ends[chosen], by_goal=ends is goals)
        for ends, chosen in ((starts, ~goes_by_goal), (goals, goes_by_goal))
        if chosen.any()
    ]
    return mixed if sum(groups.size for groups in mixed) < by_one_end.size else [by_one_end]


def _group(pairs: NDArray[np.int64], ends: NDArray[np.int64], *, by_goal: bool) -> _Groups:
    """Bring together the pairs that have the same end. There must be at least one pair."""
    keys = np.sort(ends << _PAIR_BITS | pairs)  # This is several times as quick as a stable argsort.
    sorted_ends = keys >> _PAIR_BITS
    changes = np.flatnonzero(sorted_ends[1:] != sorted_ends[:-1]) + 1
    bounds = np.concatenate([[0], changes, [len(keys)]], dtype=np.int64)
    if len(changes) + 1 == len(keys):  # Nothing is shared, and the caller's order may be kinder to the cache.
        return _Groups(by_goal, pairs, bounds)
    return _Groups(by_goal, keys & ((1 << _PAIR_BITS) - 1), bounds)
