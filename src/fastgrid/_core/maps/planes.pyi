import numpy as np
from numpy.typing import NDArray

from fastgrid._core.piece.move_tables import MoveTables

class Planes:
    def __init__(
        self,
        tables: MoveTables,
        frames: NDArray[np.uint8],
        pose_walls: dict[int, NDArray[np.uint8]],
        move_masks: list[NDArray[np.uint8]],
        repeats: bool,
    ) -> None: ...
    def free_words(self, frame: int) -> bytes: ...
