"""`field_many`: a field for each map of a stack."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastgrid import pieces
from fastgrid._base.arguments import count_workers
from fastgrid._base.arrays import is_masked
from fastgrid._base.errors import BoardError
from fastgrid._base.wording import counted
from fastgrid._core.base.call import Control
from fastgrid._core.maps.fields import label_stack
from fastgrid._core.piece.tables import MoveTables
from fastgrid._grids import prices as pricing
from fastgrid._grids.field import Field
from fastgrid._grids.field_query import SOURCE, FieldQuery, field_shape, result_type, way_type
from fastgrid._grids.ground import Ground, read_charge
from fastgrid._grids.numbers import read_numbers
from fastgrid._grids.prepared import count_poses
from fastgrid._grids.route import Route
from fastgrid._grids.states import list_states, read_on_board, read_states, require_order
from fastgrid._grids.walls import Walls
from fastgrid._parallel.chunks import for_each_chunk

_CELLS_AT_A_TIME = 1 << 17  # Of small maps, which are converted together.


def field_many(
    sources: ArrayLike,
    *,
    walls: ArrayLike | None = None,
    costs: ArrayLike | None = None,
    piece: pieces.Piece = pieces.POINT,
    charge: Literal["end", "mean"] = "end",
    reverse: bool = False,
    workers: int | None = None,
) -> Field:
    """One `Field` for a stack of maps: `walls`, `costs` or both, as (N, H, W). Its arrays gain a leading N.

    `sources` is one state for all maps, or one for each. The maps are shared among `workers` threads, by default one
    for each core, and the result does not depend on their number. A bad map raises `BoardError` with its index.

    >>> walls = [[[0, 0, 0]], [[0, 1, 0]]]
    >>> field = field_many((0, 0), walls=walls)
    >>> field.distances.tolist(), field.route((0, 2))
    ([[[0, 1, 2]], [[0, -1, -1]]], [<Route of 2 moves from (0, 0) to (0, 2)>, None])
    """
    workers, poses, mean = count_workers(workers), count_poses(piece), read_charge(charge)
    if isinstance(costs, Mapping):
        raise BoardError("field_many takes one (N, H, W) array of costs; for costs by move, make a Grid for each map")
    wall_stack, cost_stack = (
        None if given is None else read_numbers(given, role, meaning, axes=3, poses=poses, is_stack=True)
        for given, role, meaning in (
            (walls, "walls", "with nonzero for a wall"),
            (costs, "costs", "each within 64 bits"),
        )
    )
    shapes = [stack.shape for stack in (wall_stack, cost_stack) if stack is not None]
    if not shapes:
        raise BoardError("field_many needs walls=, costs= or both, as (N, H, W)")
    if shapes[0] != shapes[-1]:
        raise BoardError(f"costs has shape {shapes[-1]}, but the walls have {shapes[0]}")

    count, *shape = shapes[0]
    blank, dtype = Ground(np.broadcast_to(np.uint8(0), shape), piece, None, None, None, charge), None
    if cost_stack is not None:
        whole = cost_stack.dtype.kind != "f" and pricing.keeps_whole(blank.tables, mean)
        dtype = np.uint8 if pricing.is_in_bytes(cost_stack) else np.int64 if whole else np.float64
    require_order(sources, "each source goes with the map of its index")
    listed = read_on_board(blank, sources, "source") if count else list_states(blank, sources, "source")
    if len(listed) not in (1, count):
        raise BoardError(f"there must be one source, or one for each of {counted(count, 'map')}, not {len(listed):,}")
    result = result_type(blank.costs) if cost_stack is None else np.int64 if whole else np.float64
    query = FieldQuery(listed, None, None, None, bool(reverse), None)
    field = FieldStack(blank, query, np.empty((count, *field_shape(blank)), result), workers)
    field._fill(wall_stack, cost_stack, dtype)
    return field


class _StackedMap(NamedTuple):
    """Stands in for the ground of a route, until that is drawn."""

    packed_walls: Walls
    blank: Ground

    @property
    def piece(self) -> pieces.Piece:
        return self.blank.piece

    @property
    def tables(self) -> MoveTables:
        return self.blank.tables

    @contextmanager
    def as_of(self, version: int) -> Iterator[Ground]:
        yield Ground(_unpacked(self.packed_walls[None], self.blank)[0], self.piece, None, None, None, "end")


class FieldStack(Field):
    """It keeps no costs, so with them it works its ways out at once. Without, a bit for each cell serves later."""

    def __init__(self, blank: Ground, query: FieldQuery, distances: NDArray[Any], workers: int) -> None:
        super().__init__(blank, 0, query, None, distances)
        self._distances, self._maps, self._workers = distances, (len(distances),), workers
        self._packed_walls = np.zeros((len(distances), (blank.height * blank.width + 7) // 8), np.uint8)

    def route(self, state: ArrayLike) -> list[Route | None]:
        places = zip(self._indices(self._read(state)).tolist(), self._packed_walls, strict=True)
        return [self._route_at(index, _StackedMap(walls, self._ground)) for index, walls in places]

    def _number_sources(self) -> tuple[NDArray[np.int64], int]:
        return np.flatnonzero(self._ways == SOURCE), 0

    @cached_property
    def _ways(self) -> NDArray[Any]:
        ways = np.empty(self._distances.shape, way_type(self._ground.tables))

        def direct(ground: Ground, part: slice, control: Control | None) -> None:
            walls, query = _unpacked(self._packed_walls[part], ground), self._query
            distances = self._distances[part]
            label_stack(
                ground.map, walls, None, query.starts, part.start, query.reverse, distances, True, ways[part], control
            )

        self._for_each_part(direct, None)
        return ways

    def _fill(self, walls: NDArray[Any] | None, costs: NDArray[Any] | None, dtype: type[np.generic] | None) -> None:
        ways = None if costs is None else np.empty(self._distances.shape, way_type(self._ground.tables))

        def label(ground: Ground, part: slice, control: Control | None) -> None:
            shut, distances, query = None, self._distances[part], self._query
            if walls is not None:
                shut = np.asarray(walls[part])
                shut = (shut if shut.itemsize == 1 else shut != 0).view(np.uint8)
                distances = distances[: _count_readable(walls[part])]
            prices = None if costs is None or dtype is None else pricing.copy(costs[part], dtype)
            done = label_stack(
                ground.map, shut, prices, query.starts, part.start, query.reverse, distances, False,
                None if ways is None else ways[part], control,
            )  # fmt: skip
            if part.start + done < part.stop:
                self._explain(part.start + done, walls, costs)
            if prices is not None and dtype is not np.uint8:
                shut = pricing.find_impassable(prices) | (False if shut is None else shut != 0)
            if shut is not None:
                self._packed_walls[part] = np.packbits(shut.reshape(len(shut), -1), axis=1)

        self._for_each_part(label, dtype)
        if ways is not None:
            self._ways = ways

    def _for_each_part(self, work: Any, dtype: type[np.generic] | None) -> None:  # noqa: ANN401
        blank, maps = self._ground, range(*self._maps)
        step = max(1, _CELLS_AT_A_TIME // (blank.height * blank.width))
        idle: list[Ground] = []

        def run(chunk: range, first: int, control: Control | None) -> None:
            try:
                ground = idle.pop()
            except IndexError:
                ground = _scratch_ground(blank, dtype)
            for start in chunk[::step]:
                work(ground, slice(start, min(start + step, chunk.stop)), control)
            idle.append(ground)

        for_each_chunk(run, maps, self._workers)

    def _explain(self, index: int, walls: NDArray[Any] | None, costs: NDArray[Any] | None) -> None:
        blank, sources = self._ground, self._query.starts
        try:
            one_wall, one_cost = (None if stack is None else stack[index] for stack in (walls, costs))
            ground = Ground(one_wall, blank.piece, None, None, one_cost, blank.charge)
            read_states(ground, sources.at(index if len(sources) > 1 else 0), "source")
        except BoardError as error:
            raise BoardError(f"map {index}: {error}") from None
        raise BoardError(f"map {index} changed while it was read")


def _scratch_ground(blank: Ground, dtype: type[np.generic] | None) -> Ground:
    """One to load the maps into, whose prices are of that type."""
    shape = blank.height, blank.width
    # Masked whole numbers are never narrowed to bytes.
    costs = None if dtype is None else np.ma.array(np.broadcast_to(dtype(0), shape), mask=dtype is np.int64)
    return Ground(np.broadcast_to(np.uint8(0), shape), blank.piece, None, None, costs, blank.charge)


def _count_readable(walls: NDArray[Any]) -> int:
    """How many maps come before the first with a wall that is masked or NaN."""
    if walls.dtype.kind != "f" and not is_masked(walls):
        return len(walls)
    unreadable = (np.isnan(np.asarray(walls)) | np.ma.getmaskarray(walls)).any(axis=(1, 2))
    return int(unreadable.argmax()) if unreadable.any() else len(walls)


def _unpacked(packed: Walls, ground: Ground) -> Walls:
    return np.unpackbits(packed, axis=1, count=ground.height * ground.width).reshape(-1, ground.height, ground.width)
