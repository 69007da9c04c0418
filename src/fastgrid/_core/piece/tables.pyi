from typing import Any

from numpy.typing import NDArray

from fastgrid._core.piece.lowering import Barred, Lowered
from fastgrid.pieces import Piece

class MoveTables:
    names: tuple[str, ...]
    weights: tuple[float, ...]
    arguments: tuple[Piece, bool, str | None, Barred]
    lowered: Lowered
    lands_on_walls: bool
    has_whole_weights: bool
    has_unit_weights: bool
    has_crossings: bool
    def __init__(
        self, piece: Piece, *, still_walls: bool = True, wait: str | None = None, barred: Barred = ()
    ) -> None: ...
    @property
    def specialised(self) -> bool: ...

class Prices:
    cells: NDArray[Any]
    def __init__(self, cells: NDArray[Any]) -> None: ...

class StepCosts:
    whole: bool
    cheapest: float
    dearest: float
    def __init__(
        self,
        tables: MoveTables,
        prices: Prices | dict[str, Prices] | None,
        whole: bool,
        mean: bool,
        width: int,
        has_pose_walls: bool,
    ) -> None: ...
