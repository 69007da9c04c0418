from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fastgrid._core.base.call import Control
from fastgrid._core.maps.prepared_map import PreparedMap
from fastgrid._core.maps.states import StateList

_Found: TypeAlias = tuple[tuple[int, int, int], bytes, float]

def routes(
    prepared: PreparedMap, starts: StateList, goal: StateList, limit: float | None, control: Control | None
) -> list[_Found | None]: ...
def pairwise(
    prepared: PreparedMap,
    common: StateList,
    others: StateList,
    backward: bool,
    order: NDArray[np.int64],
    bounds: NDArray[np.int64],
    out: NDArray[Any],
    control: Control | None,
) -> None: ...
