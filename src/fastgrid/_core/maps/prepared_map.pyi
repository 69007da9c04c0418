from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid._core.base.call import Control
from fastgrid._core.maps.journal import Version
from fastgrid._core.maps.planes import Planes
from fastgrid._core.maps.states import StateList
from fastgrid._core.piece.tables import StepCosts

class PreparedMap:
    def __init__(
        self, planes: Planes, unit_costs: StepCosts | None, costs: StepCosts | None, searched: Planes | None = None
    ) -> None: ...
    def index_bytes(self) -> int: ...
    @property
    def updates(self) -> int: ...
    def __enter__(self) -> Version: ...
    def __exit__(self, *details: object) -> None: ...
    def patch(
        self,
        cells: StateList | tuple[Sequence[int], Sequence[int], NDArray[np.uint64] | None],
        walls: bool | NDArray[np.uint64] | None,
        prices: Sequence[bytes | NDArray[Any] | None] | None,
    ) -> bool: ...
    def patch_as_given(self, cells: object, wall: object, cost: object) -> bool: ...
    def walls_at(self, version: Version) -> memoryview: ...
    def prices_at(self, version: Version) -> list[NDArray[Any]]: ...
    def between(
        self,
        start: object,
        goal: object,
        limit: float | None,
        routed: bool,
        control: Control | None,
        start_frame: int = 0,
    ) -> Any: ...  # noqa: ANN401
    def steps_from(self, states: StateList) -> list[tuple[int, str, tuple[int, int, int]]]: ...
    def sources(self, given: object) -> StateList | None: ...
