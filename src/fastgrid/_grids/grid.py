"""Any rigid piece on a map whose walls stand still."""

from collections.abc import Mapping
from os import getpid
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastgrid import pieces
from fastgrid._base.arguments import count_workers
from fastgrid._base.errors import BoardError
from fastgrid._base.lazy import lazy_property
from fastgrid._base.locks import LockForEachProcess
from fastgrid._core.base.call import Control
from fastgrid._core.maps import sharing
from fastgrid._core.maps.states import StateList
from fastgrid._grids.bounds import is_doubtful, is_within, just_below, read_limit
from fastgrid._grids.closest import route_to_closest
from fastgrid._grids.field import Field, GridField
from fastgrid._grids.field_query import read_field_query
from fastgrid._grids.ground import Ground
from fastgrid._grids.limited_fields import find_within
from fastgrid._grids.pairs import measure_pairs
from fastgrid._grids.route import Route
from fastgrid._grids.selections import Cells
from fastgrid._grids.states import list_states, read_states, require_order, try_states
from fastgrid._grids.updates import updated


class Grid:
    """A map prepared for one piece. It changes only by `update`, may be shared between threads, and can be pickled.

    `walls` is any (H, W) array of numbers, in which nonzero is a wall. Without it, `costs` gives the shape.
    `pose_walls` maps a pose to a further mask of cells that the piece may not cover in that pose, and `move_walls` a
    move's name to a mask of where it may not land. A move costs its own `cost`, times the value of `costs` where it
    lands, or with `charge="mean"` the mean of where it starts and lands. `costs` is one array for all moves, or a dict
    from names to arrays. A masked cost is impassable. All are copied, in time linear in the cells.

    A state is (row, col), or (row, col, pose) for a piece with several poses; without a pose it means every pose that
    fits there. A state that is off the board or does not fit raises `BoardError`.

    >>> from fastgrid import pieces
    >>> grid = Grid([[0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 1]], pieces.log(3))
    >>> grid.route((0, 1, 0), (1, 0, 1)).moves
    ['D', 'T', 'L']
    >>> Grid(costs=[[1, 9, 1], [1, 2, 1]]).distance((0, 0), (0, 2))
    5
    """

    _control: Control | None = None  # Tests set one, to force a search or to count its work.

    def __init__(
        self,
        walls: ArrayLike | None = None,
        piece: pieces.Piece = pieces.POINT,
        *,
        pose_walls: Mapping[int, ArrayLike] | None = None,
        move_walls: Mapping[str, ArrayLike] | None = None,
        costs: ArrayLike | Mapping[str, ArrayLike] | None = None,
        charge: Literal["end", "mean"] = "end",
    ) -> None:
        # An update may replace the ground, so a query reads this attribute once.
        self._ground = Ground(walls, piece, pose_walls, move_walls, costs, charge)

    @property
    def piece(self) -> pieces.Piece:
        """The piece that it was made for."""
        return self._ground.piece

    @property
    def shape(self) -> tuple[int, int]:
        """Its height and its width."""
        return self._ground.height, self._ground.width

    def update(
        self, cells: Cells, *, walls: ArrayLike | None = None, costs: ArrayLike | Mapping[str, ArrayLike] | None = None
    ) -> None:
        """Change some cells in place: one (row, col), a list of them, a pair of slices, or a bool mask of the map.

        `walls` and `costs` are paired with the cells as in NumPy's `array[cells] = values`. `costs` is a dict if the
        grid was made with one, and has whole numbers if its distances are whole. The time grows with the cells given.
        A query on another thread sees the map wholly before or wholly after, earlier results do not change, and an
        update that raises changes nothing.

        >>> grid = Grid([[0, 0, 0], [0, 0, 0]])
        >>> grid.update((0, 1), walls=True)
        >>> grid.distance((0, 0), (0, 2))
        4
        >>> grid.update((slice(0, 2), slice(1, 3)), walls=[[0, 0], [1, 1]])
        >>> grid.distance((0, 0), (0, 2))
        2
        """
        if self._ground.map.patch_as_given(cells, walls, costs):
            return
        with self._updating[getpid()]:
            self._ground = updated(self._ground, cells, walls, costs)

    def distance(self, start: ArrayLike, goal: ArrayLike, *, limit: float | None = None) -> int | float | None:
        """The least cost from `start` to `goal`, or None if there is no route, or none within `limit`.

        Either may be a list of states, meaning any of them. The result is an int unless some cost is a float. The time
        grows with the area searched, not with the map.

        >>> grid = Grid([[0, 1, 0], [0, 0, 0]])
        >>> grid.distance((0, 0), (0, 2)), grid.distance((0, 0), [(0, 2), (1, 1)])
        (4, 2)
        >>> grid.distance((0, 0), (0, 2), limit=3) is None
        True
        """
        ground = self._ground
        bound = None if limit is None else read_limit(limit, ground, ground.costs)
        distance: int | float | None = ground.map.between(start, goal, bound, False, self._control)
        if distance is NotImplemented:
            with ground.map:
                distance = ground.map.between(*_read_ends(ground, start, goal), bound, False, self._control)
        if limit is not None and is_doubtful(distance, limit):  # The slack depends on the length of the route.
            route = self.route(start, goal, limit=limit)
            return None if route is None else route.cost
        return distance

    def route(
        self, start: ArrayLike, goal: ArrayLike, *, limit: float | None = None, closest: bool = False
    ) -> Route | None:
        """One cheapest route, or None. It takes what `distance` takes, and has no moves if the start is a goal.

        With `closest`, a goal may be blocked or cut off. The route then ends at a state within reach and within `limit`
        whose (row, col) is nearest to a goal in a straight line, and of those at the cheapest.

        >>> Grid([[0, 1, 0]]).route((0, 0), (0, 2)) is None
        True
        >>> Grid([[0, 0, 1, 0]]).route((0, 0), (0, 3), closest=True).states
        [(0, 0), (0, 1)]
        """
        ground = self._ground
        if closest:
            route = route_to_closest(ground, start, goal, limit, self._control)
            if limit is None or route is None or is_within(route, limit, ground):
                return route
            return self.route(start, goal, limit=just_below(route.cost), closest=True)
        bound = None if limit is None else read_limit(limit, ground, ground.costs)
        found = ground.map.between(start, goal, bound, True, self._control)
        if found is NotImplemented:
            with ground.map:
                found = ground.map.between(*_read_ends(ground, start, goal), bound, True, self._control)
        if found is None:
            return None
        route = Route(ground, *found)
        return route if limit is None or is_within(route, limit, ground) else None

    def routes(self, starts: ArrayLike, goal: ArrayLike, *, limit: float | None = None) -> list[Route | None]:
        """For each start, one cheapest route to the nearest of `goal`, or None.

        All the starts together take at most a few times the work of one field, plus the length of the routes.

        >>> Grid([[0, 0, 1, 0]]).routes([(0, 0), (0, 3)], (0, 1))
        [<Route of 1 move from (0, 0) to (0, 1)>, None]
        """
        require_order(starts, "the routes come in the order of the starts")
        ground = self._ground
        with ground.map as version:
            bound = None if limit is None else read_limit(limit, ground, ground.costs)
            found = sharing.routes(ground.map, *_read_ends(ground, starts, goal), bound, self._control)
        routes = [None if route is None else Route(ground, *route, version) for route in found]
        if limit is None:
            return routes
        return [route if route is not None and is_within(route, limit, ground) else None for route in routes]

    def field(
        self, sources: ArrayLike, *, reverse: bool = False, limit: float | None = None, initial: ArrayLike | None = None
    ) -> Field:
        """The `Field` of what `distances` measures, which also gives routes, directions and each state's source.

        With a `limit`, making it and reading `reached` or a route cost what was reached, whatever the size of the map.

        >>> sorted(Grid([[0, 0, 0, 0]]).field((0, 0), limit=2).reached.tolist())
        [[0, 0], [0, 1], [0, 2]]
        """
        ground = self._ground
        with ground.map as version:
            query = read_field_query(ground, sources, reverse, limit, initial)
            return GridField(ground, version, query, find_within(ground, version, query, limit, self._control))

    def distances(
        self, sources: ArrayLike, *, reverse: bool = False, limit: float | None = None, initial: ArrayLike | None = None
    ) -> NDArray[Any]:
        """The least cost from the nearest source to every state, or with `reverse` from every state to one.

        `initial` gives each source a head cost. The shape is (H, W), or (H, W, poses) for a piece with several. The
        type is int32 with unit costs alone, int64 with other integers, and otherwise float64. No route, or none within
        `limit`, is -1, or inf among floats. The time is linear in the states.

        >>> Grid([[0, 1, 0], [0, 0, 0]]).distances((0, 0)).tolist()
        [[0, -1, 4], [1, 2, 3]]
        """
        ground = self._ground
        with ground.map as version:
            query = read_field_query(ground, sources, reverse, limit, initial)
            return find_within(ground, version, query, limit, self._control).distances

    def distance_many(self, starts: ArrayLike, goals: ArrayLike, *, workers: int | None = None) -> NDArray[Any]:
        """The distance from each start to the goal of the same index, with types and "no route" as for `distances`.

        Pairs with an end in common share a search, where that is quicker. The work is shared among `workers`
        threads, by default one for each core.

        >>> Grid([[0, 0, 1, 0]]).distance_many([(0, 0), (0, 0)], [(0, 1), (0, 3)]).tolist()
        [1, -1]
        """
        workers = count_workers(workers)
        for given in (starts, goals):
            require_order(given, "starts and goals are paired by index")
        ground = self._ground
        with ground.map:
            start_list, goal_list = _read_ends(ground, starts, goals)
            if len(start_list) != len(goal_list):
                raise BoardError(f"each start needs one goal, but there are {len(start_list)} and {len(goal_list)}")
            return measure_pairs(ground, start_list, goal_list, workers, self._control)

    def fits(self, states: ArrayLike) -> NDArray[np.bool_]:
        """For each state, whether it is on the board and fits, so that a query would take it. The shape is (N,).

        >>> Grid([[0, 1]]).fits([(0, 0), (0, 1), (5, 5)]).tolist()
        [True, False, False]
        """
        require_order(states, "the answers come in the order of the states")
        ground = self._ground
        with ground.map:
            return try_states(ground, states, "state").pose_counts > 0

    def steps(self, state: ArrayLike) -> dict[str, tuple[int, ...]]:
        """The name of each legal move from one state, with the state that it leads to, in the order of the moves.

        The state must fit, and must have its pose if the piece has several.

        >>> Grid([[0, 0, 1], [0, 0, 0]]).steps((0, 1))
        {'D': (1, 1), 'L': (0, 0)}
        """
        ground = self._ground
        with ground.map:
            steps = sorted(ground.map.steps_from(_read_one_state(ground, state)))
        length = 3 if ground.poses > 1 else 2
        return {name: after[:length] for _, name, after in steps}

    @lazy_property
    def _updating(self) -> LockForEachProcess:
        return LockForEachProcess()

    def __repr__(self) -> str:
        return "<Grid of {}x{} cells>".format(*self.shape)

    def __getstate__(self) -> dict[str, Any]:
        return self._ground.__getstate__()

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._ground = Ground.__new__(Ground)
        self._ground.__setstate__(state)


def _read_one_state(ground: Ground, state: ArrayLike) -> StateList:
    """Return a state that fits, with its pose."""
    listed = list_states(ground, state, "state")
    if len(listed) != 1:
        raise BoardError(f"steps needs one state, not {len(listed):,}")
    if ground.poses > 1 and not listed.has_poses:
        raise BoardError(f"steps needs (row, col, pose), as the piece has {ground.poses} poses")
    exact = ground.map.sources(listed)
    if exact is None:
        read_states(ground, state, "state")  # It raises, with the reason why the state does not fit.
    assert exact is not None
    return exact


def _read_ends(ground: Ground, start: ArrayLike, goal: ArrayLike) -> tuple[StateList, StateList]:
    return read_states(ground, start, "start").listed, read_states(ground, goal, "goal").listed
