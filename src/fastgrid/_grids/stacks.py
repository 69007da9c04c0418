"""`field_many`: a field for each map of a stack."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastgrid import pieces
from fastgrid._base.arguments import count_workers
from fastgrid._base.errors import BoardError
from fastgrid._base.named_axes import check_named_axes
from fastgrid._base.wording import counted
from fastgrid._core.maps.states import StateList
from fastgrid._core.piece.tables import MoveTables
from fastgrid._grids.field import Field
from fastgrid._grids.field_storage import SOURCE, FoundRoute
from fastgrid._grids.ground import Ground, read_charge
from fastgrid._grids.numbers import read_numbers
from fastgrid._grids.prepared import count_poses
from fastgrid._grids.route import Route
from fastgrid._grids.stack_search import StackSearch, unpacked_walls
from fastgrid._grids.states import list_states, read_on_board, require_order
from fastgrid._grids.walls import Walls


def field_many(
    sources: ArrayLike,
    *,
    walls: ArrayLike | None = None,
    costs: ArrayLike | None = None,
    piece: pieces.Piece = pieces.POINT,
    charge: Literal["end", "mean"] = "end",
    reverse: bool = False,
    workers: int | None = None,
) -> Field[list[Route | None]]:
    """One `Field` for a stack of maps: `walls`, `costs` or both, as (N, H, W). Its arrays gain a leading N.

    `sources` is one state for all maps, or one for each. The maps are shared among `workers` threads, by default one
    for each core, and the result does not depend on their number. A bad map raises `BoardError` with its index.

    >>> walls = [[[0, 0, 0]], [[0, 1, 0]]]
    >>> field = field_many((0, 0), walls=walls)
    >>> field.distances.tolist(), field.route((0, 2))
    ([[[0, 1, 2]], [[0, -1, -1]]], [<Route of 2 moves from (0, 0) to (0, 2)>, None])
    """
    workers = count_workers(workers)
    poses = count_poses(piece)
    read_charge(charge)
    if isinstance(costs, Mapping):
        raise BoardError("field_many takes one (N, H, W) array of costs; for costs by move, make a Grid for each map")
    check_named_axes({"walls": walls, "costs": costs})
    wall_stack = _read_stack(walls, "walls", "with nonzero for a wall", poses)
    cost_stack = _read_stack(costs, "costs", "each within 64 bits", poses)
    count, height, width = _common_shape(wall_stack, cost_stack)

    blank = Ground(np.broadcast_to(np.uint8(0), (height, width)), piece, None, None, None, charge)
    search = StackSearch(blank, count, _read_sources(blank, sources, count), bool(reverse), workers)
    return StackField(search, wall_stack, cost_stack)


def _read_stack(given: ArrayLike | None, role: str, meaning: str, poses: int) -> NDArray[Any] | None:
    if given is None:
        return None
    return read_numbers(given, role, meaning, axes=3, poses=poses, is_stack=True)


def _common_shape(walls: NDArray[Any] | None, costs: NDArray[Any] | None) -> tuple[int, ...]:
    shapes = [stack.shape for stack in (walls, costs) if stack is not None]
    if not shapes:
        raise BoardError("field_many needs walls=, costs= or both, as (N, H, W)")
    if shapes[0] != shapes[-1]:
        raise BoardError(f"costs has shape {shapes[-1]}, but the walls have {shapes[0]}")
    return shapes[0]


def _read_sources(blank: Ground, sources: ArrayLike, count: int) -> StateList:
    require_order(sources, "each source goes with the map of its index")
    listed = read_on_board(blank, sources, "source") if count else list_states(blank, sources, "source")
    if len(listed) not in (1, count):
        raise BoardError(f"there must be one source, or one for each of {counted(count, 'map')}, not {len(listed):,}")
    return listed


class StackField(Field[list[Route | None]]):
    """The fields of a stack of maps. It keeps a bit for each cell of each map, so that a route can be drawn."""

    def __init__(self, search: StackSearch, walls: NDArray[Any] | None, costs: NDArray[Any] | None) -> None:
        self._ground = search.blank
        self._reverse = search.reverse
        self._maps = (search.count,)
        self._storage = search.run(walls, costs)
        self._packed_walls = search.packed_walls

    def _as_routes(self, found: list[FoundRoute | None]) -> list[Route | None]:
        return [
            None if route is None else Route(_StackedMap(walls, self._ground), *route, None)
            for route, walls in zip(found, self._packed_walls, strict=True)
        ]

    def _number_sources(self, nearest: NDArray[np.int32]) -> None:
        nearest[self._storage.links.reshape(-1) == SOURCE] = 0


class _StackedMap(NamedTuple):
    """Stands in for the ground of a route, until the route is drawn."""

    packed_walls: Walls
    blank: Ground

    @property
    def piece(self) -> pieces.Piece:
        return self.blank.piece

    @property
    def tables(self) -> MoveTables:
        return self.blank.tables

    @contextmanager
    def as_of(self, version: object) -> Iterator[Ground]:
        (walls,) = unpacked_walls(self.packed_walls[None], self.blank)
        yield Ground(walls, self.piece, None, None, None, "end")
