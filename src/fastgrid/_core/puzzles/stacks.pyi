from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid._core.base.call import Control

UNREAD: int

def solve_stack(name: str, stack: NDArray[Any], out: NDArray[np.int32], control: Control | None) -> None: ...
