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
    distances: NDArray[Any],
) -> None: ...
def fill_links(
    prepared: PreparedMap,
    starts: StateList,
    costs: StepCosts | None,
    initial: NDArray[Any] | None,
    backward: bool,
    distances: NDArray[Any],
    links: NDArray[Any],
) -> None: ...
def write_reached(records: bytes, out: NDArray[np.int32]) -> None: ...

class LinkFollower:
    def __init__(self, tables: MoveTables, width: int, backward: bool) -> None: ...
    def move_indices(self) -> list[int]: ...
    def route_in_records(self, records: bytes, wanted: StateList) -> tuple[tuple[int, int, int], bytes, int] | None: ...
    def mark_in_records(self, records: bytes, wanted: StateList, out: NDArray[np.bool_]) -> None: ...
    def route_in_links(self, links: NDArray[Any], end: int) -> tuple[int, bytes]: ...
    def mark_routes(self, links: NDArray[Any], indices: NDArray[np.int64], out: NDArray[np.bool_]) -> None: ...
    def spread_nearest(self, links: NDArray[Any], nearest: NDArray[np.int32]) -> None: ...
