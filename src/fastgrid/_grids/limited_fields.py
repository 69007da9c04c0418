"""Finds a field, and sees that a float `limit` lets in only what is above it by rounding."""

import numpy as np

from fastgrid._core.base.call import Control
from fastgrid._core.maps.journal import Version
from fastgrid._grids.bounds import is_within, just_below, with_slack
from fastgrid._grids.field import GridField
from fastgrid._grids.field_query import FieldQuery, find_field
from fastgrid._grids.field_storage import Storage
from fastgrid._grids.ground import Ground


def find_within(
    ground: Ground, version: Version, query: FieldQuery, limit: float | None, control: Control | None
) -> Storage:
    """`limit` is the caller's own. The query's has the slack of the longest route that the map could hold."""
    found = find_field(ground, version, query, control)
    if limit is None or query.limit is None or query.costs is None or query.costs.whole:
        return found
    head = 0 if query.heads is None else query.heads.max(initial=0).item()
    fewest_moves = max(float(limit) - head, 0) / query.costs.dearest if query.costs.dearest else 0
    doubtful = found.beyond(with_slack(limit, ground, fewest_moves, head))
    if doubtful is None:
        return found
    states, distances = doubtful
    _, nearest_first = np.unique(distances, return_index=True)
    for route in map(GridField(ground, version, query, found).route, states[nearest_first]):
        if route is not None and not is_within(route, limit, ground, head):
            return find_field(ground, version, query._replace(limit=just_below(route.cost)), control)
    return found
