"""One moment of a replay: what puzzles and routes hand to the drawing code."""

from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from fastgrid._base.types import Cell

if TYPE_CHECKING:
    from numpy.typing import NDArray

REACHED_LYING, REACHED_UPRIGHT = 1, 2


class PoseWalls(NamedTuple):
    """The cells that are barred to one or more of `poses`."""

    cells: "NDArray[Any]"
    poses: Sequence[int]


class Scene(NamedTuple):
    """The board after `move`, or at the start if that is None."""

    walls: Sequence[str]  # Rows of "." and "#". Scenes with the same walls share one object, so a scene is cheap.
    body: Collection[Cell]
    goal: Collection[Cell] = ()  # The same in every scene.
    move: str | None = None
    drop: int = 0  # How many rows `walls` has fallen.
    fish: Mapping[Cell, tuple[int, int]] = {}  # cell: (number, direction from 1 to 8)
    heading: int | None = None  # The shark's direction, numbered like a fish's.
    score: int | None = None
    facing: Cell | None = None  # A step straight ahead, for a body that has a front.
    costs: "NDArray[Any] | None" = None  # Of each cell.
    total_cost: float | None = None  # Of the whole route, unless each move costs 1.
    pose_walls: PoseWalls | None = None
    reach: "NDArray[Any] | None" = None  # With no way: for each cell, the bits above for how the body can cover it.
    numbered: bool = False  # Whether rows and columns get their numbers, if the board is small.
    shows_reach: bool = False  # There is no way, and `body` is every cell where the player can still be.


def wall_array(rows: Sequence[str]) -> "NDArray[Any]":
    """Turn rows of "." and "#" into an (H, W) array that is true at each wall."""
    import numpy as np

    walls: NDArray[np.bool_] = np.frombuffer("".join(rows).encode(), np.uint8) == ord("#")
    return walls.reshape(len(rows), -1)
