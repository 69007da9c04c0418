"""`Grid.distance_many`: pairs that have an end in common are answered together."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid._base.arrays import bands
from fastgrid._core.base.call import Control
from fastgrid._core.maps.sharing import pairwise
from fastgrid._core.maps.states import StateList
from fastgrid._grids.field_query import no_routes, result_type
from fastgrid._grids.ground import Ground
from fastgrid._parallel.chunks import for_each_chunk


def measure_pairs(
    ground: Ground, starts: StateList, goals: StateList, workers: int, own_control: Control | None
) -> NDArray[Any]:
    distances = no_routes((len(starts),), result_type(ground.costs))
    ends = starts.as_array(), goals.as_array()
    for band in bands(len(starts), 1):
        by_start, by_goal = (_group(ground, states[band], band.start) for states in ends)
        backward = len(by_goal[1]) < len(by_start[1])
        common, others = (goals, starts) if backward else (starts, goals)
        _measure_groups(
            ground, common, others, backward, *(by_goal if backward else by_start), distances, workers, own_control
        )
    return distances


def _group(ground: Ground, states: NDArray[np.int32], first: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The pairs' indices, sorted if that brings equal states together, and where each run of those begins and ends."""
    rows = states[:, 0].astype(np.int64)  # In NumPy 1, an int64 scalar would not widen the array.
    states_in_order = (rows * ground.width + states[:, 1]) * ground.poses + states[:, 2].clip(0)
    keys = np.sort(states_in_order << 32 | np.arange(len(states)))
    changes = np.flatnonzero(keys[1:] >> 32 != keys[:-1] >> 32) + 1
    order = keys & 0xFFFFFFFF if len(changes) + 1 < len(keys) else np.arange(len(keys))
    return order + first, np.concatenate([[0], changes, [len(keys)]], dtype=np.int64)


def _measure_groups(
    ground: Ground,
    common: StateList,
    others: StateList,
    backward: bool,
    order: NDArray[np.int64],
    bounds: NDArray[np.int64],
    distances: NDArray[Any],
    workers: int,
    own_control: Control | None,
) -> None:
    def measure(chunk: range, first: int, control: Control | None) -> None:
        pairwise(
            ground.map,
            common,
            others,
            backward,
            order,
            bounds[first : chunk.stop + 1],
            distances,
            control or own_control,
        )

    for_each_chunk(measure, range(len(bounds) - 1), workers)
