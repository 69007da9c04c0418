"""The route that comes closest to a goal which may be blocked or cut off."""

from numpy.typing import ArrayLike

from fastgrid._core.base.call import Control
from fastgrid._core.maps.closest import closest_route
from fastgrid._grids.bounds import read_limit
from fastgrid._grids.field_query import find_field, read_field_query
from fastgrid._grids.field_storage import DenseStorage
from fastgrid._grids.ground import Ground
from fastgrid._grids.route import Route
from fastgrid._grids.states import list_states, read_on_board, read_states


def route_to_closest(
    ground: Ground, start: ArrayLike, goal: ArrayLike, limit: float | None, control: Control | None
) -> Route | None:
    """Return a cheapest route to a state that is nearest to a goal, of those within reach and within the limit."""
    with ground.map as version:
        bound = None if limit is None else read_limit(limit, ground, ground.costs)
        found = closest_route(ground.map, start, goal, bound, None, version, control)
        if found is not None and found is not NotImplemented:
            return Route(ground, *found)

        starts = read_states(ground, start, "start").listed
        goals = read_on_board(ground, goal, "goal")
        if not starts or not goals:
            return None
        if found is NotImplemented:
            found = closest_route(ground.map, starts, goals, bound, None, version, control)
        if found is None:
            query = read_field_query(ground, start, False, limit, None)
            field = find_field(ground, version, query, control)
            is_dense = isinstance(field, DenseStorage)
            reached = field.distances if is_dense else list_states(ground, field.reached(), "state")
            found = closest_route(ground.map, starts, goals, None, reached, version, control)
        return Route(ground, *found)
