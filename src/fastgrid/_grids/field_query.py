"""Reads the arguments of a field on one map, and runs its search."""

from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastgrid._core.base.call import Control
from fastgrid._core.maps.fields import fill_field, fill_links, small_field
from fastgrid._core.maps.journal import Version
from fastgrid._core.maps.states import StateList
from fastgrid._core.piece.tables import StepCosts
from fastgrid._grids.bounds import read_initial, read_limit
from fastgrid._grids.field_storage import DenseStorage, FieldLayout, SparseStorage, Storage, link_type, no_routes
from fastgrid._grids.ground import Ground
from fastgrid._grids.states import read_states, require_order


class FieldQuery(NamedTuple):
    """What a field is asked, in the core's terms."""

    starts: StateList  # Each source, in each pose that it stands for.
    pose_counts: NDArray[np.int32] | None  # How many starts each source has. None means one each.
    heads: NDArray[Any] | None  # What each start has cost already.
    costs: StepCosts | None
    limit: float | None
    reverse: bool


def result_type(costs: StepCosts | None) -> type[np.generic]:
    """Return the type of an array of distances."""
    if costs is None:
        return np.int32
    return np.int64 if costs.whole else np.float64


def layout_on(ground: Ground, distance_type: type[np.generic]) -> FieldLayout:
    return FieldLayout(ground.height, ground.width, ground.poses, distance_type, link_type(ground.tables))


def read_field_query(
    ground: Ground, sources: ArrayLike, reverse: bool, limit: float | None, initial: ArrayLike | None
) -> FieldQuery:
    starts, pose_counts = _read_sources(ground, sources)
    costs = ground.costs
    heads = None
    if initial is not None:
        require_order(sources, "sources and their head costs are paired by index")
        heads = read_initial(initial, len(starts if pose_counts is None else pose_counts))
        costs = _costs_for_heads(ground, heads)
        heads = heads.astype(result_type(costs)).repeat(1 if pose_counts is None else pose_counts)
    if limit is not None:
        limit = read_limit(limit, ground, costs)
    return FieldQuery(starts, pose_counts, heads, costs, limit, bool(reverse))


def find_field(ground: Ground, version: Version | None, query: FieldQuery, control: Control | None) -> Storage:
    """Find a field on a map that is held at this version. It is a list if a limit keeps it small."""
    layout = layout_on(ground, result_type(query.costs))
    arguments = ground.map, query.starts, query.costs, query.limit, query.heads, query.reverse, control
    if query.limit is not None:
        records = small_field(*arguments)
        if records is not None:
            return SparseStorage(layout, records)
    distances = no_routes(layout.shape, layout.distance_type)
    fill_field(*arguments, distances)
    return DenseStorage(layout, distances, partial(_find_links, ground, version, query, distances))


def _read_sources(ground: Ground, sources: ArrayLike) -> tuple[StateList, NDArray[np.int32] | None]:
    """Return the starts, and how many each source has."""
    if ground.poses == 1:
        starts = ground.map.sources(sources)
        if starts is not None:
            return starts, None
    listed, pose_counts = read_states(ground, sources, "source")
    starts = ground.map.sources(listed)
    assert starts is not None
    return starts, pose_counts


def _costs_for_heads(ground: Ground, heads: NDArray[Any]) -> StepCosts:
    """Return step costs of a kind to which the head costs can be added."""
    costs = ground.costs or ground.own_costs
    if heads.dtype.kind == "f" and costs.whole:
        costs = ground.step_costs(whole=False)
    ground.refuse_overflow(costs, heads.max(initial=0).item())
    return costs


def _find_links(latest: Ground, version: Version | None, query: FieldQuery, distances: NDArray[Any]) -> NDArray[Any]:
    links = np.empty(distances.shape, link_type(latest.tables))
    with latest.as_of(version) as ground:
        costs = None if query.costs is None else ground.step_costs(query.costs.whole)
        fill_links(ground.map, query.starts, costs, query.heads, query.reverse, distances, links)
    return links
