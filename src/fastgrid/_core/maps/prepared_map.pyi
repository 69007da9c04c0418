from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fastgrid._core.base.call import Control
from fastgrid._core.maps.planes import Planes
from fastgrid._core.maps.states import StateList
from fastgrid._core.piece.step_costs import StepCosts

_Found: TypeAlias = tuple[tuple[int, int, int], bytes, float]

class PreparedMap:
    def __init__(
        self, planes: Planes, unit_costs: StepCosts | None, costs: StepCosts | None, searched: Planes | None = None
    ) -> None: ...
    def index_bytes(self) -> int: ...
    def between(
        self,
        start: object,
        goal: object,
        limit: float | None,
        routed: bool,
        control: Control | None,
        start_frame: int = 0,
    ) -> Any: ...  # noqa: ANN401
    def fill_field(
        self,
        sources: StateList,
        field: NDArray[Any],
        costs: StepCosts | None,
        limit: float | None,
        initial: NDArray[Any] | None,
        backward: bool,
        control: Control | None,
    ) -> None: ...
    def pairwise(
        self, starts: StateList, goals: StateList, first: int, out: NDArray[Any], control: Control | None
    ) -> None: ...
    def routes(
        self, starts: StateList, goal: StateList, pose_counts: NDArray[np.int32], control: Control | None
    ) -> list[_Found | None]: ...
