"""Reads the arguments of a field, and runs its search."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastgrid._base.arrays import filled
from fastgrid._core.base.call import Control
from fastgrid._core.maps.fields import fill_field, small_field
from fastgrid._core.maps.states import StateList
from fastgrid._core.piece.tables import MoveTables, StepCosts
from fastgrid._grids.bounds import read_initial, read_limit
from fastgrid._grids.ground import Ground
from fastgrid._grids.states import read_states, require_order

# See labelling.pxd and fields.pyx.
SOURCE, UNREACHED = -1, -2
RECORD = np.dtype(
    [("state", np.int32, 3), ("way", np.int32), ("before", np.int32), ("index", np.int32), ("bits", np.int64)]
)


def result_type(costs: StepCosts | None) -> type[np.generic]:
    return np.int32 if costs is None else np.int64 if costs.whole else np.float64


def no_routes(shape: tuple[int, ...], dtype: type[np.generic]) -> NDArray[Any]:
    return filled(shape, np.inf if dtype is np.float64 else -1, dtype)


def way_type(tables: MoveTables) -> type[np.generic]:
    return np.int8 if len(tables.names) <= np.iinfo(np.int8).max else np.int32


def field_shape(ground: Ground) -> tuple[int, ...]:
    return (ground.height, ground.width, ground.poses)[: 2 + (ground.poses > 1)]


class FieldQuery(NamedTuple):
    """In the order in which the core takes them."""

    starts: StateList  # Each source, in each pose that it stands for.
    costs: StepCosts | None
    limit: float | None
    heads: NDArray[Any] | None
    reverse: bool
    control: Control | None


def read_query(
    ground: Ground,
    sources: ArrayLike,
    reverse: bool,
    limit: float | None,
    initial: ArrayLike | None,
    control: Control | None,
) -> tuple[FieldQuery, NDArray[np.int32] | None]:
    """Also gives how many starts each source has, or None if that is always one."""
    costs, heads, pose_counts = ground.costs, None, None
    starts = ground.map.sources(sources) if ground.poses == 1 else None
    if starts is None:
        listed, pose_counts = read_states(ground, sources, "source")
        starts = ground.map.sources(listed)
        assert starts is not None
    if initial is not None:
        require_order(sources, "sources and their head costs are paired by index")
        heads = read_initial(initial, len(starts if pose_counts is None else pose_counts))
        costs = costs or ground.own_costs
        if heads.dtype.kind == "f" and costs.whole:
            costs = ground.step_costs(whole=False)
        ground.refuse_overflow(costs, heads.max(initial=0).item())
        heads = heads.astype(result_type(costs)).repeat(1 if pose_counts is None else pose_counts)
    if limit is not None:
        limit = read_limit(limit, ground, costs)
    return FieldQuery(starts, costs, limit, heads, bool(reverse), control), pose_counts


def search_field(ground: Ground, query: FieldQuery) -> bytes | NDArray[Any]:
    """The records of a small field, or the distances of a whole one."""
    if query.limit is not None and (records := small_field(ground.map, *query)) is not None:
        return records
    distances = no_routes(field_shape(ground), result_type(query.costs))
    fill_field(ground.map, *query, distances)
    return distances


def as_distances(found: bytes | NDArray[Any], shape: tuple[int, ...], dtype: type[np.generic]) -> NDArray[Any]:
    if not isinstance(found, bytes):
        return found
    distances, records = no_routes(shape, dtype), np.frombuffer(found, RECORD)
    distances.reshape(-1)[records["index"]] = distances_in(records, dtype)
    return distances


def distances_in(records: NDArray[Any], dtype: type[np.generic]) -> NDArray[Any]:
    return records["bits"].view(np.float64) if dtype is np.float64 else records["bits"]
