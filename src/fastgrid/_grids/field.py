"""A field of distances, and all that can be read from it."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastgrid._base.arrays import bands, filled
from fastgrid._base.errors import BoardError
from fastgrid._base.wording import counted
from fastgrid._core.maps.fields import WayFollower, fill_ways, write_reached
from fastgrid._core.maps.states import StateList
from fastgrid._grids.field_query import (
    RECORD,
    SOURCE,
    UNREACHED,
    FieldQuery,
    as_distances,
    distances_in,
    field_shape,
    result_type,
    way_type,
)
from fastgrid._grids.ground import Ground
from fastgrid._grids.route import Route
from fastgrid._grids.states import read_on_board


class Field:
    """The least cost between each state and its nearest source, from `Grid.field` or `field_many`.

    Each member is worked out when it is first read, and no later change to the grid alters it. The arrays of a field
    from `field_many` have the map as their first axis.

    >>> from fastgrid import Grid
    >>> field = Grid([[0, 0, 0], [0, 1, 0]]).field([(1, 0), (1, 2)], reverse=True, initial=[0, 1])
    >>> field.distances.tolist(), field.nearest.tolist()
    ([[1, 2, 2], [0, -1, 1]], [[0, 0, 1], [0, -1, 1]])
    >>> field.directions.tolist(), field.route((0, 1)).moves
    ([[1, 2, 1], [-1, -1, -1]], ['L', 'D'])
    """

    _maps: tuple[int, ...] = ()  # The leading axis, if there is one.

    def __init__(
        self,
        ground: Ground,
        version: int,
        query: FieldQuery,
        pose_counts: NDArray[np.int32] | None,
        found: bytes | NDArray[Any],
    ) -> None:
        self._ground, self._version, self._query, self._pose_counts = ground, version, query, pose_counts
        self._found, self._dtype = found, result_type(query.costs)

    @cached_property
    def distances(self) -> NDArray[Any]:
        """What `Grid.distances` gives. It is read-only, as the other members are worked out from it."""
        distances = as_distances(self._found, field_shape(self._ground), self._dtype).view()
        distances.flags.writeable = False
        return distances

    @cached_property
    def reached(self) -> NDArray[np.int32]:
        """The states that have a distance, in any order: (N, 2), or (N, 3) for a piece with several poses."""
        if isinstance(self._found, bytes):
            states = np.empty((len(self._found) // RECORD.itemsize, 2 + (self._ground.poses > 1)), np.int32)
            write_reached(self._found, states)
            return states
        flat, shape = self._found.reshape(-1), self._found.shape
        parts = [np.flatnonzero(_has_route(flat[part])).astype(np.int32) for part in bands(flat.size, 1)]
        states, first = np.empty((sum(map(len, parts)), len(shape)), np.int32), 0
        for band, part in zip(bands(flat.size, 1), parts, strict=True):
            for axis, numbers in enumerate(np.unravel_index(part.astype(np.int64) + band.start, shape)):
                states[first : first + len(part), axis] = numbers
            first += len(part)
        return states

    @cached_property
    def nearest(self) -> NDArray[np.int32]:
        """For each state, the index of the source that its route has, or -1 if it has none."""
        nearest = filled(self._ways.shape, -1, np.int32)
        indices, numbers = self._number_sources()
        nearest.reshape(-1)[indices] = numbers
        self._follower.spread_nearest(self._ways, nearest)
        return nearest

    @cached_property
    def directions(self) -> NDArray[np.int32]:
        """For each state, an index into `piece.moves`, or -1 at a source or with no route.

        It is the move to make from that state under `reverse`, and otherwise the move that arrived there.
        """
        moves = np.array([*self._follower.move_indices(), -1, -1], np.int32)  # The last two serve the negative ways.
        directions = np.empty(self._ways.shape, np.int32)
        for part in bands(directions.size, 16):
            moves.take(self._ways.reshape(-1)[part], out=directions.reshape(-1)[part], mode="wrap")
        return directions

    def route(self, state: ArrayLike) -> Any:  # noqa: ANN401
        """The `Route` from the nearest source to a state, or under `reverse` from the state; None if there is none.

        Its cost is the state's distance, with any head cost. A state without a pose means its nearest one. A field
        from `field_many` takes one state or one for each map, and gives a list. Unless a `limit` kept the field small,
        the first route takes time linear in the states; later ones, in their length.
        """
        wanted = self._read(state)
        if not isinstance(self._found, bytes):
            return self._route_at(int(self._indices(wanted)[0]), self._ground)
        if (found := self._follower.route_in_records(self._found, wanted)) is None:
            return None
        cost = distances_in(np.frombuffer(self._found, RECORD), self._dtype)[found[2]].item()
        return Route(self._ground, found[0], found[1], cost, self._version)

    def route_mask(self, state: ArrayLike) -> NDArray[np.bool_]:
        """(H, W) bools: the (row, col) of each state on that route. All are false if there is none.

        >>> from fastgrid import Grid
        >>> Grid([[0, 1], [0, 0]]).field((0, 0)).route_mask((1, 1)).tolist()
        [[True, False], [True, True]]
        """
        masks = np.zeros((*self._maps, self._ground.height, self._ground.width), np.bool_)
        if not isinstance(self._found, bytes):
            self._follower.mark_routes(self._ways, self._indices(self._read(state)), masks)
        elif (route := self.route(state)) is not None:
            masks[tuple(np.asarray(route).T[:2])] = True
        return masks

    def __repr__(self) -> str:
        maps = "".join(f"{counted(count, 'map')} of " for count in self._maps)
        return f"<Field of {maps}{self._ground.height}x{self._ground.width} cells>"

    def __getstate__(self) -> dict[str, Any]:
        worked_out = {} if isinstance(self._found, bytes) else {"_ways": self._ways}
        with self._ground.as_of(self._version) as ground:
            kept = {"_ground": ground, "_version": 0, "_query": self._query._replace(costs=None, control=None)}
        return {**{name: value for name, value in vars(self).items() if name.startswith("_")}, **worked_out, **kept}

    @property
    def _follower(self) -> WayFollower:
        return WayFollower(self._ground.tables, self._ground.width, self._query.reverse)

    @cached_property
    def _ways(self) -> NDArray[Any]:
        """For each state, the step that leads back towards its source."""
        shape, dtype = field_shape(self._ground), way_type(self._ground.tables)
        if isinstance(self._found, bytes):
            ways, records = filled(shape, UNREACHED, dtype), np.frombuffer(self._found, RECORD)
            ways.reshape(-1)[records["index"]] = records["way"]
            return ways
        ways, query = np.empty(shape, dtype), self._query
        with self._ground.as_of(self._version) as ground:
            costs = query.costs and ground.step_costs(query.costs.whole)
            fill_ways(ground.map, query.starts, costs, query.heads, query.reverse, self._found, ways)
        return ways

    def _number_sources(self) -> tuple[NDArray[np.int64], NDArray[Any] | int]:
        """Where routes begin, and the first source that gives each of those states its distance."""
        rows, cols, poses = self._query.starts.as_array().astype(np.int64).T
        indices = (rows * self._ground.width + cols) * self._ground.poses + poses
        counts = np.ones(len(indices), int) if self._pose_counts is None else self._pose_counts
        heads = 0 if self._query.heads is None else self._query.heads
        serves = (self.distances.reshape(-1)[indices] == heads) & (self._ways.reshape(-1)[indices] == SOURCE)
        indices, first = np.unique(indices[serves], return_index=True)
        return indices, np.arange(len(counts)).repeat(counts)[serves][first]

    def _read(self, state: ArrayLike) -> StateList:
        wanted = read_on_board(self._ground, state, "state")
        if len(wanted) not in (1, *self._maps):
            each = "".join(f", or one for each of {counted(count, 'map')}" for count in self._maps)
            raise BoardError(f"a route needs one state{each}, not {len(wanted):,}")
        return wanted

    def _indices(self, wanted: StateList) -> NDArray[np.int64]:
        """For each map, the place of its state in the whole array."""
        ground, (rows, cols, poses) = self._ground, wanted.as_array().T
        cells = (np.arange(*self._maps or [1], dtype=np.int64) * ground.height + rows) * ground.width + cols
        if ground.poses > 1 and (poses < 0).any():
            by_pose = self.distances.reshape(-1, ground.poses)[cells]
            poses = by_pose.view(f"u{by_pose.itemsize}").argmin(axis=1)  # No route is then the greatest.
        indices: NDArray[np.int64] = cells * ground.poses + poses.clip(0)
        return indices

    def _route_at(self, index: int, ground: Any) -> Route | None:  # noqa: ANN401
        if self._ways.item(index) == UNREACHED:
            return None
        start, steps = self._follower.route_in_ways(self._ways, index)
        cell, pose = divmod(start, self._ground.poses)
        row, col = divmod(cell, self._ground.width)
        return Route(ground, (row % self._ground.height, col, pose), steps, self.distances.item(index), self._version)


def _has_route(distances: NDArray[Any]) -> NDArray[np.bool_]:
    return distances < np.inf if distances.dtype.kind == "f" else distances >= 0
