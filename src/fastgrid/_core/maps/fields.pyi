from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid._core.base.call import Control
from fastgrid._core.maps.prepared_map import PreparedMap
from fastgrid._core.maps.states import StateList
from fastgrid._core.piece.tables import MoveTables, StepCosts

def small_field(
    prepared: PreparedMap,
    starts: StateList,
    costs: StepCosts | None,
    limit: float | None,
    initial: NDArray[Any] | None,
    backward: bool,
    control: Control | None,
) -> bytes | None: ...
def fill_field(
    prepared: PreparedMap,
    starts: StateList,
    costs: StepCosts | None,
    limit: float | None,
    initial: NDArray[Any] | None,
    backward: bool,
    control: Control | None,
    field: NDArray[Any],
) -> None: ...
def fill_ways(
    prepared: PreparedMap,
    starts: StateList,
    costs: StepCosts | None,
    initial: NDArray[Any] | None,
    backward: bool,
    field: NDArray[Any],
    ways: NDArray[Any],
) -> None: ...
def write_reached(records: bytes, out: NDArray[np.int32]) -> None: ...

class WayFollower:
    def __init__(self, tables: MoveTables, width: int, backward: bool) -> None: ...
    def move_indices(self) -> list[int]: ...
    def route_in_records(self, records: bytes, wanted: StateList) -> tuple[tuple[int, int, int], bytes, int] | None: ...
    def route_in_ways(self, ways: NDArray[Any], first: int) -> tuple[int, bytes]: ...
    def mark_routes(self, ways: NDArray[Any], indices: NDArray[np.int64], masks: NDArray[np.bool_]) -> None: ...
    def spread_nearest(self, ways: NDArray[Any], nearest: NDArray[np.int32]) -> None: ...

def label_stack(
    prepared: PreparedMap,
    walls: NDArray[np.uint8] | None,
    prices: NDArray[Any] | None,
    sources: StateList,
    first: int,
    backward: bool,
    distances: NDArray[Any],
    is_filled: bool,
    ways: NDArray[Any] | None,
    control: Control | None,
) -> int: ...
