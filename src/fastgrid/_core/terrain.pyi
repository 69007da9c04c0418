from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fastgrid._core.job import Control
from fastgrid._core.plan import Plan

_Ints: TypeAlias = NDArray[np.int32]

class Terrain:
    def __init__(
        self, plan: Plan, frames: NDArray[np.uint8], pose_walls: dict[int, NDArray[np.uint8]], repeats: bool
    ) -> None: ...
    def free_words(self, frame: int) -> bytes: ...
    def first_misfit(self, states: _Ints, first_frame: int, end_frame: int) -> int: ...
    def spell_out(self, states: _Ints, first_frame: int, end_frame: int, out: _Ints) -> int: ...
    def between(self, start: object, goal: object, routed: bool, control: Control | None) -> Any: ...  # noqa: ANN401
    def search(self, starts: _Ints, goals: _Ints, start_frame: int, routed: bool, control: Control | None) -> Any: ...  # noqa: ANN401
    def fill_field(self, sources: _Ints, backward: bool, field: _Ints, control: Control | None) -> None: ...
    def pairwise(self, starts: _Ints, goals: _Ints, out: _Ints, control: Control | None) -> None: ...
