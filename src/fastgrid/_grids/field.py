"""A field of distances, and all that can be read from it."""

from typing import TYPE_CHECKING, Any, Generic

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastgrid._base.arrays import bands, filled
from fastgrid._base.errors import BoardError
from fastgrid._base.lazy import lazy_property
from fastgrid._base.wording import counted
from fastgrid._core.maps.fields import LinkFollower
from fastgrid._core.maps.journal import Version
from fastgrid._core.maps.states import StateList
from fastgrid._grids.field_query import FieldQuery
from fastgrid._grids.field_storage import SOURCE, FoundRoute, Storage
from fastgrid._grids.ground import Ground
from fastgrid._grids.route import Route
from fastgrid._grids.snapshots import snapshot_of
from fastgrid._grids.states import read_on_board

# What `Field.route` returns. The standard TypeVar has no default before Python 3.13.
if TYPE_CHECKING:
    from typing_extensions import TypeVar

    Routes = TypeVar("Routes", default=Route | None)
else:
    from typing import TypeVar

    Routes = TypeVar("Routes")


class Field(Generic[Routes]):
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

    # A subclass sets these.
    _ground: Ground
    _storage: Storage
    _reverse: bool
    _maps: tuple[int, ...]  # It holds the number of maps in a stack, and is empty for one map.

    @lazy_property
    def distances(self) -> NDArray[Any]:
        """What `Grid.distances` gives. It is read-only, as the other members are worked out from it."""
        distances = self._storage.distances.view()
        distances.flags.writeable = False
        return distances

    @lazy_property
    def reached(self) -> NDArray[np.int32]:
        """The states that have a distance, in any order: (N, 2), or (N, 3) for a piece with several poses."""
        return self._storage.reached()

    @lazy_property
    def nearest(self) -> NDArray[np.int32]:
        """For each state, the index of the source that its route has, or -1 if it has none."""
        links = self._storage.links
        nearest = filled(links.shape, -1, np.int32)
        self._number_sources(nearest.reshape(-1))
        self._follower().spread_nearest(links, nearest)
        return nearest

    @lazy_property
    def directions(self) -> NDArray[np.int32]:
        """For each state, an index into `piece.moves`, or -1 at a source or with no route.

        It is the move to make from that state under `reverse`, and otherwise the move that arrived there.
        """
        links = self._storage.links
        moves = np.array([*self._follower().move_indices(), -1, -1], np.int32)  # A negative link counts from the end.
        directions = np.empty(links.shape, np.int32)
        for part in bands(directions.size, 16):  # `take` widens its indices, and this keeps the copy in the cache.
            moves.take(links.reshape(-1)[part], out=directions.reshape(-1)[part], mode="wrap")
        return directions

    def route(self, state: ArrayLike) -> Routes:
        """The `Route` from the nearest source to a state, or under `reverse` from the state; None if there is none.

        Its cost is the state's distance, with any head cost. A state without a pose means its nearest one. A field
        from `field_many` takes one state or one for each map, and gives a list. Unless a `limit` kept the field small,
        the first route takes time linear in the states; later ones, in their length.
        """
        return self._as_routes(self._storage.routes(self._follower(), self._read(state)))

    def route_mask(self, state: ArrayLike) -> NDArray[np.bool_]:
        """(H, W) bools: the (row, col) of each state on that route. All are false if there is none.

        >>> from fastgrid import Grid
        >>> Grid([[0, 1], [0, 0]]).field((0, 0)).route_mask((1, 1)).tolist()
        [[True, False], [True, True]]
        """
        masks = np.zeros((*self._maps, self._ground.height, self._ground.width), np.bool_)
        self._storage.mark_routes(self._follower(), self._read(state), masks)
        return masks

    def __repr__(self) -> str:
        maps = "".join(f"{counted(count, 'map')} of " for count in self._maps)
        return f"<Field of {maps}{self._ground.height}x{self._ground.width} cells>"

    def __getstate__(self) -> dict[str, Any]:
        """Leave out the public members, which can be worked out again."""
        return {name: value for name, value in vars(self).items() if name.startswith("_")}

    def _as_routes(self, found: list[FoundRoute | None]) -> Routes:
        """Turn what was found on each map into the result of `route`."""
        raise NotImplementedError

    def _number_sources(self, nearest: NDArray[np.int32]) -> None:
        """Write the index of a source at each state where routes begin, in a flat array."""
        raise NotImplementedError

    def _states_beyond(self, bound: float) -> tuple[NDArray[np.int32], NDArray[Any]] | None:
        """Return the states whose distance is greater than a bound, and those distances, or None if there are none."""
        return self._storage.beyond(bound)

    def _follower(self) -> LinkFollower:
        return LinkFollower(self._ground.tables, self._ground.width, self._reverse)

    def _read(self, state: ArrayLike) -> StateList:
        wanted = read_on_board(self._ground, state, "state")
        if len(wanted) not in (1, *self._maps):
            each = "".join(f", or one for each of {counted(count, 'map')}" for count in self._maps)
            raise BoardError(f"a route needs one state{each}, not {len(wanted):,}")
        return wanted


class GridField(Field[Route | None]):
    """The field of one map, as that was at one version."""

    _maps = ()

    def __init__(self, ground: Ground, version: Version, query: FieldQuery, storage: Storage) -> None:
        self._ground = ground
        self._version = version
        self._query = query
        self._reverse = query.reverse
        self._storage = storage

    def __getstate__(self) -> dict[str, Any]:
        snapshot = snapshot_of(self._ground, self._version)
        query = self._query._replace(costs=None)
        return super().__getstate__() | {"_ground": snapshot, "_version": None, "_query": query}

    def _as_routes(self, found: list[FoundRoute | None]) -> Route | None:
        (route,) = found
        return None if route is None else Route(self._ground, *route, self._version)

    def _number_sources(self, nearest: NDArray[np.int32]) -> None:
        query = self._query
        rows, cols, poses = query.starts.as_array().astype(np.int64).T
        indices = (rows * self._ground.width + cols) * self._ground.poses + poses
        if query.pose_counts is None:
            sources = np.arange(len(indices))
        else:
            sources = np.arange(len(query.pose_counts)).repeat(query.pose_counts)

        # A state may be given several times, or be reached more cheaply from elsewhere. The first cheapest one counts.
        heads = 0 if query.heads is None else query.heads
        gives_distance = self._storage.distances.reshape(-1)[indices] == heads
        serves = gives_distance & (self._storage.links.reshape(-1)[indices] == SOURCE)
        distinct, first = np.unique(indices[serves], return_index=True)
        nearest[distinct] = sources[serves][first]
