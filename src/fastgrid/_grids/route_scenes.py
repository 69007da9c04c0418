"""What a route hands to the drawing code."""

from collections.abc import Iterator
from functools import reduce
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from fastgrid._base.scene import Scene
from fastgrid._grids.prepared import Prepared

_SYMBOLS = bytes.maketrans(b"\0\1", b".#")


class Ground(Protocol):
    """What a route needs of the grid that it lies on."""

    _prepared: Prepared

    def _frame_at(self, time: int) -> int: ...


def route_scenes(
    ground: Ground, states: list[tuple[int, ...]], moves: list[str], cost: float, start_time: int
) -> Iterator[Scene]:
    from fastgrid._draw.poses import Poses

    prepared = ground._prepared
    poses = Poses(prepared.piece)
    goal, costs, total = poses.body(*states[-1]), _cell_costs(ground), None if cost == len(moves) else cost
    drawn: dict[int, list[str]] = {}
    for time, (move, state) in enumerate(zip([None, *moves], states, strict=True), start_time):
        frame = ground._frame_at(time)
        if frame not in drawn:
            drawn[frame] = [row.tobytes().translate(_SYMBOLS).decode() for row in prepared.walls(frame)]
        body, facing = poses.body(*state), poses.facing(*state[2:])
        yield Scene(drawn[frame], body, goal, move, facing=facing, costs=costs, total_cost=total)


def _cell_costs(ground: Ground) -> NDArray[Any] | None:
    """Where moves have arrays of their own, a cell shows its highest finite cost."""
    arrays = list({id(prices.cells): prices.cells for prices in getattr(ground, "_prices", {}).values()}.values())
    if len(arrays) > 1:
        arrays = [reduce(np.maximum, (np.nan_to_num(array, posinf=0) for array in arrays))]
    return arrays[0] if arrays else None
