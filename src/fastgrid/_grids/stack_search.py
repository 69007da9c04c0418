"""Finds the fields of a stack of maps, a part of the stack at a time, on several threads."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid._base.arrays import is_masked
from fastgrid._base.errors import BoardError
from fastgrid._core.base.call import Control
from fastgrid._core.maps.stacks import fill_stack
from fastgrid._core.maps.states import StateList
from fastgrid._grids import prices as pricing
from fastgrid._grids.field_query import layout_on, result_type
from fastgrid._grids.field_storage import DenseStorage, link_type
from fastgrid._grids.ground import Ground, read_charge
from fastgrid._grids.states import read_states
from fastgrid._grids.walls import Walls
from fastgrid._parallel.chunks import for_each_chunk

_CELLS_IN_A_PART = 1 << 17  # Small maps are converted so many cells at a time, which stay in the cache.


class StackSearch:
    """The search of one stack. `blank` has the piece, and the size of the maps, but no walls or costs."""

    def __init__(self, blank: Ground, count: int, sources: StateList, reverse: bool, workers: int) -> None:
        self.blank = blank
        self.count = count
        self.reverse = reverse
        self._sources = sources
        self._workers = workers
        # `run` gives each map a row here, with a bit for each cell that is a wall or impassable.
        self.packed_walls = np.zeros((count, (blank.height * blank.width + 7) // 8), np.uint8)

    def run(self, walls: NDArray[Any] | None, costs: NDArray[Any] | None) -> DenseStorage:
        """Find the distances. No costs are kept, so a stack that has them gets its links at once, and others later."""
        price_type, distance_type = self._types_for(costs)
        layout = layout_on(self.blank, distance_type)
        distances = np.empty((self.count, *layout.shape), distance_type)
        links = None if costs is None else np.empty(distances.shape, layout.link_type)

        def search_part(ground: Ground, part: slice, control: Control | None) -> None:
            part_walls = None if walls is None else _as_bytes(walls[part])
            prices = None if costs is None else pricing.copy(costs[part], price_type)
            readable = distances[part] if walls is None else distances[part][: _count_readable(walls[part])]
            part_links = None if links is None else links[part]
            maps = ground.map, part_walls, prices, self._sources, part.start, self.reverse
            done = fill_stack(*maps, readable, False, part_links, control)
            if part.start + done < part.stop:
                raise self._refusal(part.start + done, walls, costs)
            self._keep_walls(part, part_walls, prices)

        self._for_each_part(search_part, None if costs is None else price_type)
        if links is None:
            return DenseStorage(layout, distances, partial(self._find_links, distances))
        return DenseStorage(layout, distances, lambda: links)

    def _types_for(self, costs: NDArray[Any] | None) -> tuple[type[np.generic], type[np.generic]]:
        """Return the type in which the core takes the prices, and the type of the distances."""
        if costs is None:
            return np.uint8, result_type(self.blank.costs)
        whole = costs.dtype.kind != "f" and pricing.keeps_whole(self.blank.tables, read_charge(self.blank.charge))
        distance_type = np.int64 if whole else np.float64
        return (np.uint8 if pricing.is_in_bytes(costs) else distance_type), distance_type

    def _keep_walls(self, part: slice, walls: Walls | None, prices: NDArray[Any] | None) -> None:
        if walls is not None:
            self.packed_walls[part] = _packed(walls)
        if prices is not None and prices.dtype != np.uint8:
            self.packed_walls[part] |= _packed(pricing.find_impassable(prices))

    def _find_links(self, distances: NDArray[Any]) -> NDArray[Any]:
        links = np.empty(distances.shape, link_type(self.blank.tables))

        def link_part(ground: Ground, part: slice, control: Control | None) -> None:
            walls = unpacked_walls(self.packed_walls[part], ground)
            maps = ground.map, walls, None, self._sources, part.start, self.reverse
            fill_stack(*maps, distances[part], True, links[part], control)

        self._for_each_part(link_part, None)
        return links

    def _for_each_part(
        self, work: Callable[[Ground, slice, Control | None], None], price_type: type[np.generic] | None
    ) -> None:
        """Call `work` for each part of the stack, with a ground that no other thread has, to load the maps into."""
        maps_in_a_part = max(1, _CELLS_IN_A_PART // (self.blank.height * self.blank.width))
        idle: list[Ground] = []

        def run_chunk(chunk: range, first: int, control: Control | None) -> None:
            try:
                ground = idle.pop()
            except IndexError:
                ground = self._scratch_ground(price_type)
            for start in chunk[::maps_in_a_part]:
                work(ground, slice(start, min(start + maps_in_a_part, chunk.stop)), control)
            idle.append(ground)

        for_each_chunk(run_chunk, range(self.count), self._workers)

    def _scratch_ground(self, price_type: type[np.generic] | None) -> Ground:
        blank = self.blank
        shape = blank.height, blank.width
        costs = None
        if price_type is not None:
            # A Ground would narrow small whole numbers to bytes, unless they are masked.
            costs = np.ma.array(np.broadcast_to(price_type(0), shape), mask=price_type is np.int64)
        return Ground(np.broadcast_to(np.uint8(0), shape), blank.piece, None, None, costs, blank.charge)

    def _refusal(self, index: int, walls: NDArray[Any] | None, costs: NDArray[Any] | None) -> BoardError:
        """Return the error that a Grid gives for a map at which the core has stopped."""
        map_walls = None if walls is None else walls[index]
        map_costs = None if costs is None else costs[index]
        source = self._sources.at(index if len(self._sources) > 1 else 0)
        try:
            read_states(Ground(map_walls, self.blank.piece, None, None, map_costs, self.blank.charge), source, "source")
        except BoardError as error:
            return BoardError(f"map {index}: {error}")
        return BoardError(f"map {index} changed while it was read")


def unpacked_walls(packed: Walls, ground: Ground) -> Walls:
    """Return the (N, H, W) walls for some rows of `packed_walls`."""
    cells = np.unpackbits(packed, axis=1, count=ground.height * ground.width)
    return cells.reshape(-1, ground.height, ground.width)


def _packed(walls: NDArray[Any]) -> Walls:
    return np.packbits(walls.reshape(len(walls), -1), axis=1)


def _as_bytes(walls: NDArray[Any]) -> Walls:
    cells = np.asarray(walls)
    if cells.itemsize > 1:
        cells = cells != 0
    return cells.view(np.uint8)


def _count_readable(walls: NDArray[Any]) -> int:
    """Return how many maps come before the first with a wall that is masked or NaN."""
    if walls.dtype.kind != "f" and not is_masked(walls):
        return len(walls)
    unreadable = (np.isnan(np.asarray(walls)) | np.ma.getmaskarray(walls)).any(axis=(1, 2))
    return int(unreadable.argmax()) if unreadable.any() else len(walls)
