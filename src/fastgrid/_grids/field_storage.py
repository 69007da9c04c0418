"""The two forms in which a field is kept: a list of the states that it has reached, or arrays for all states."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fastgrid._base.arrays import bands, filled
from fastgrid._base.lazy import lazy_property
from fastgrid._core.maps.fields import LinkFollower, write_reached
from fastgrid._core.maps.states import StateList
from fastgrid._core.piece.tables import MoveTables

# What an array of links may hold in place of a link, as in link_table.pxd.
SOURCE = -1
UNREACHED = -2
# The `Record` of records.pxd.
RECORD = np.dtype(
    [("state", np.int32, 3), ("link", np.int32), ("linked", np.int32), ("index", np.int32), ("bits", np.int64)]
)

States: TypeAlias = NDArray[np.int32]


class FieldLayout(NamedTuple):
    """The size of a field's map, and the types of its arrays."""

    height: int
    width: int
    poses: int
    distance_type: type[np.generic]
    link_type: type[np.generic]

    @property
    def shape(self) -> tuple[int, ...]:
        return (self.height, self.width) if self.poses == 1 else (self.height, self.width, self.poses)


class FoundRoute(NamedTuple):
    """A route as it is read from a field."""

    start: tuple[int, int, int]
    steps: bytes
    cost: float


def link_type(tables: MoveTables) -> type[np.generic]:
    return np.int8 if len(tables.names) <= 127 else np.int32


def no_routes(shape: tuple[int, ...], dtype: type[np.generic]) -> NDArray[Any]:
    """Return an array of distances in which nothing is reached."""
    return filled(shape, np.inf if dtype is np.float64 else -1, dtype)


class SparseStorage:
    """A record for each state that is reached. Only `distances` and `links` take time for the rest of the map."""

    def __init__(self, layout: FieldLayout, records: bytes) -> None:
        self._layout = layout
        self._records = records

    def __reduce__(self) -> tuple[Any, ...]:
        return SparseStorage, (self._layout, self._records)

    @lazy_property
    def distances(self) -> NDArray[Any]:
        distances = no_routes(self._layout.shape, self._layout.distance_type)
        distances.reshape(-1)[self._column("index")] = self._listed_distances()
        return distances

    @lazy_property
    def links(self) -> NDArray[Any]:
        links = filled(self._layout.shape, UNREACHED, self._layout.link_type)
        links.reshape(-1)[self._column("index")] = self._column("link")
        return links

    def reached(self) -> States:
        columns = 2 if self._layout.poses == 1 else 3
        states = np.empty((len(self._records) // RECORD.itemsize, columns), np.int32)
        write_reached(self._records, states)
        return states

    def beyond(self, bound: float) -> tuple[States, NDArray[Any]] | None:
        """Return the states whose distance is greater than a bound, and those distances, or None if there are none."""
        distances = self._listed_distances()
        is_beyond = distances > bound
        if not np.count_nonzero(is_beyond):
            return None
        return self.reached()[is_beyond], distances[is_beyond]

    def routes(self, follower: LinkFollower, wanted: StateList) -> list[FoundRoute | None]:
        """Return the route for one state, as a list of one."""
        found = follower.route_in_records(self._records, wanted)
        if found is None:
            return [None]
        start, steps, record = found
        return [FoundRoute(start, steps, self._listed_distances().item(record))]

    def mark_routes(self, follower: LinkFollower, wanted: StateList, mask: NDArray[np.bool_]) -> None:
        follower.mark_in_records(self._records, wanted, mask)

    def _column(self, name: str) -> NDArray[Any]:
        return np.frombuffer(self._records, RECORD)[name]

    def _listed_distances(self) -> NDArray[Any]:
        bits = self._column("bits")
        return bits.view(np.float64) if self._layout.distance_type is np.float64 else bits


class DenseStorage:
    """The distance of every state of a map, or of a stack of maps. The links are found when they are first needed."""

    def __init__(self, layout: FieldLayout, distances: NDArray[Any], find_links: Callable[[], NDArray[Any]]) -> None:
        self._layout = layout
        self.distances = distances
        self._find_links = find_links

    def __getstate__(self) -> dict[str, Any]:
        return {"_layout": self._layout, "distances": self.distances, "links": self.links}

    @lazy_property
    def links(self) -> NDArray[Any]:
        return self._find_links()

    def reached(self) -> States:
        return self._states_where(_has_route)

    def beyond(self, bound: float) -> tuple[States, NDArray[Any]] | None:
        """Return the states whose distance is greater than a bound, and those distances, or None if there are none."""
        states = self._states_where(lambda distances: _has_route(distances) & (distances > bound))
        if len(states) == 0:
            return None
        return states, self.distances[tuple(states.T)]

    def routes(self, follower: LinkFollower, wanted: StateList) -> list[FoundRoute | None]:
        """Return a route for each map. There is one state for all maps, or one for each."""
        return [self._route_at(follower, index) for index in self._indices(wanted).tolist()]

    def mark_routes(self, follower: LinkFollower, wanted: StateList, masks: NDArray[np.bool_]) -> None:
        follower.mark_routes(self.links, self._indices(wanted), masks)

    def _states_where(self, test: Callable[[NDArray[Any]], NDArray[np.bool_]]) -> States:
        flat = self.distances.reshape(-1)
        # Places within a band fit an int32, which halves the memory that they hold meanwhile.
        found = [(band.start, np.flatnonzero(test(flat[band])).astype(np.int32)) for band in bands(flat.size, 1)]
        states = np.empty((sum(len(places) for _, places in found), self.distances.ndim), np.int32)
        written = 0
        for offset, places in found:
            by_axis = np.unravel_index(places.astype(np.int64) + offset, self.distances.shape)
            for axis, numbers in enumerate(by_axis):
                states[written : written + len(places), axis] = numbers
            written += len(places)
        return states

    def _indices(self, wanted: StateList) -> NDArray[np.int64]:
        """Return for each map the index of its state in the whole array. A state without a pose gets its nearest."""
        layout = self._layout
        rows, cols, poses = wanted.as_array().T
        maps = np.arange(self.distances.size // (layout.height * layout.width * layout.poses), dtype=np.int64)
        cells: NDArray[np.int64] = (maps * layout.height + rows) * layout.width + cols
        if layout.poses == 1:
            return cells
        if (poses < 0).any():
            by_pose = self.distances.reshape(-1, layout.poses)[cells]
            poses = by_pose.view(f"u{by_pose.itemsize}").argmin(axis=1)  # Without a sign, "no route" is the greatest.
        indices: NDArray[np.int64] = cells * layout.poses + poses
        return indices

    def _route_at(self, follower: LinkFollower, index: int) -> FoundRoute | None:
        if self.links.item(index) == UNREACHED:
            return None
        start, steps = follower.route_in_links(self.links, index)
        cell, pose = divmod(start, self._layout.poses)
        row, col = divmod(cell, self._layout.width)
        return FoundRoute((row % self._layout.height, col, pose), steps, self.distances.item(index))


Storage: TypeAlias = SparseStorage | DenseStorage


def _has_route(distances: NDArray[Any]) -> NDArray[np.bool_]:
    return distances < np.inf if distances.dtype.kind == "f" else distances >= 0
