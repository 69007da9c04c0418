"""One moment of a replay: what puzzles and routes hand to the drawing code."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from fastgrid._base.types import Cell


class Scene(NamedTuple):
    """The board after `move`, or at the start if that is None."""

    walls: Sequence[str]  # Rows of "." and "#". Scenes with the same walls share one object, so a scene is cheap.
    body: tuple[Cell, ...]
    goal: tuple[Cell, ...] = ()
    move: str | None = None
    drop: int = 0  # How many rows `walls` has fallen.
    fish: Mapping[Cell, tuple[int, int]] = {}  # cell: (number, direction from 1 to 8)
    heading: int | None = None  # The body's own direction, numbered like a fish's.
    score: int | None = None
