from typing import Any

from numpy.typing import ArrayLike, NDArray

from fastgrid._core.base.call import Control
from fastgrid._core.maps.journal import Version
from fastgrid._core.maps.prepared_map import PreparedMap
from fastgrid._core.maps.states import StateList

def closest_route(
    prepared: PreparedMap,
    start: ArrayLike | StateList,
    goal: ArrayLike | StateList,
    limit: float | None,
    field: StateList | NDArray[Any] | None,
    version: Version,
    control: Control | None,
) -> Any: ...  # noqa: ANN401
