"""A route on a Grid or a MovingGrid."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from fastgrid._base.lazy import lazy_property
from fastgrid._base.scene import Scene
from fastgrid._base.wording import counted
from fastgrid._core.maps.journal import Version
from fastgrid._core.maps.states import as_tuples, name_moves, route_states
from fastgrid._draw.drawable import Drawable
from fastgrid._grids.route_scenes import Backdrop, route_scenes
from fastgrid._grids.snapshots import snapshot_of

_STEP_BYTES = 4


class Route(Drawable):
    """One cheapest route. `np.asarray` gives its states, it shows itself in a notebook, and `save` writes a picture.

    >>> from fastgrid import Grid
    >>> route = Grid([[0, 1], [0, 0]]).route((0, 0), (1, 1))
    >>> route.moves, route.states, route.cost
    (['D', 'R'], [(0, 0), (1, 0), (1, 1)], 2)
    """

    cost: int | float
    """What `distance` gives."""

    def __init__(
        self,
        ground: Backdrop,
        start: tuple[int, int, int],
        steps: bytes,
        cost: float,
        version: Version | None,
        start_time: int = 0,
    ) -> None:
        self._ground = ground
        self._start = start
        self._steps = steps
        self.cost = cost
        self._version = version
        self._start_time = start_time

    # The caller may change these two lists, so nothing else reads them.
    @lazy_property
    def moves(self) -> list[str]:
        """The name of each move."""
        return self._names()

    @lazy_property
    def states(self) -> list[tuple[int, ...]]:
        """The start, and the state after each move."""
        return as_tuples(self.__array__())

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a Route keeps its moves and not its states, so it cannot give an array without a copy")
        states = route_states(self._ground.tables, self._start, self._steps)
        return states if dtype is None else states.astype(dtype)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Route):
            return NotImplemented
        return self._names() == other._names() and np.array_equal(self.__array__(), other.__array__())

    def __repr__(self) -> str:
        states = self.__array__()
        first, last = as_tuples(states[[0, -1]])
        cost = "" if self.cost == len(states) - 1 else f", at a cost of {self.cost:,.10g}"
        return f"<Route of {counted(len(states) - 1, 'move')} from {first} to {last}{cost}>"

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_ground": snapshot_of(self._ground, self._version), "_version": None}

    @property
    def _length(self) -> int:
        return len(self._steps) // _STEP_BYTES

    def _names(self) -> list[str]:
        return name_moves(self._ground.tables, self._steps)

    def _scenes(self) -> Iterator[Scene]:
        states = as_tuples(self.__array__())
        return route_scenes(self._ground, self._version, states, self._names(), self.cost, self._start_time)
