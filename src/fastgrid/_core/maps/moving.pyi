from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastgrid._core.base.call import Control
from fastgrid._core.maps.planes import Planes
from fastgrid._core.maps.prepared_map import PreparedMap
from fastgrid._core.maps.states import StateList

_State: TypeAlias = tuple[int, int, int]
_Found: TypeAlias = tuple[_State, bytes, int]

def fitting_ends(
    planes: Planes, start: ArrayLike | StateList, goal: ArrayLike | StateList, start_frame: int
) -> tuple[StateList, StateList] | None: ...
def lasting_goals(planes: Planes, goals: StateList) -> tuple[StateList, bytes]: ...
def fitting_in_last_frame(planes: Planes, states: StateList) -> StateList: ...
def merge_frames(planes: Planes, merged: Planes) -> None: ...
def write_ever_free(planes: Planes, out: NDArray[np.uint64]) -> None: ...
def mend_ever_free(planes: Planes, out: NDArray[np.uint64], cells: object) -> tuple[range, range] | None: ...
def soonest(
    prepared: PreparedMap,
    starts: StateList,
    goals: StateList,
    goal_frames: bytes | None,
    start_frame: int,
    routed: bool,
    control: Control | None,
) -> _Found | None: ...
def until_last_frame(
    prepared: PreparedMap,
    starts: StateList,
    goals: StateList,
    goal_frames: bytes | None,
    start_frame: int,
    routed: bool,
    control: Control | None,
) -> _Found | StateList | None: ...
def goals_are_shut_in(still: PreparedMap, starts: StateList, goals: StateList, control: Control | None) -> bool: ...
def renumber_steps(steps: bytes, numbers: bytes) -> bytes: ...
def dodge_walls(
    prepared: PreparedMap, start: _State, steps: bytes, start_frame: int, control: Control | None
) -> bytes | None: ...
