from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid._core.base.call import Control
from fastgrid._core.maps.prepared_map import PreparedMap
from fastgrid._core.maps.states import StateList

def fill_stack(
    prepared: PreparedMap,
    walls: NDArray[np.uint8] | None,
    prices: NDArray[Any] | None,
    sources: StateList,
    first: int,
    backward: bool,
    distances: NDArray[Any],
    is_filled: bool,
    links: NDArray[Any] | None,
    control: Control | None,
) -> int: ...
