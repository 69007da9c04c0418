from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from fastgrid._core.piece.tables import MoveTables, Prices

class Planes:
    def __init__(
        self,
        tables: MoveTables,
        shape: tuple[int, ...],
        frames: NDArray[np.uint8] | None,
        masks: list[NDArray[np.uint8]],
        pose_masks: Mapping[int, int] | None,
        repeats: bool,
        prices: list[Prices],
        closes: bool,
    ) -> None: ...
    def words_of(self, plane: int, first_row: int = 0, end_row: int | None = None) -> bytes: ...
