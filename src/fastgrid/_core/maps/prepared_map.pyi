from typing import Any

from fastgrid._core.base.call import Control
from fastgrid._core.maps.planes import Planes
from fastgrid._core.maps.states import StateList
from fastgrid._core.piece.tables import StepCosts

class PreparedMap:
    def __init__(
        self, planes: Planes, unit_costs: StepCosts | None, costs: StepCosts | None, searched: Planes | None = None
    ) -> None: ...
    def index_bytes(self) -> int: ...
    def __enter__(self) -> int: ...
    def __exit__(self, *details: object) -> None: ...
    def changes_since(self, version: int) -> bytes: ...
    def between(
        self,
        start: object,
        goal: object,
        limit: float | None,
        routed: bool,
        control: Control | None,
        start_frame: int = 0,
    ) -> Any: ...  # noqa: ANN401
    def sources(self, given: object) -> StateList | None: ...
