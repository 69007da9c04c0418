"""Seeded families of boards for the four puzzles."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

import fastgrid
from bench import walls
from bench.walls import Rng

State = tuple[int, int, int]  # A log's centre, and 0 if it is lying or 1 if it is upright.

ANSWER_NAMES = {"log": "log_moves", "robot": "robot_moves", "maze": "maze_escape", "shark": "shark_score"}
JUDGE_SIDES = {"log": 50, "robot": 100, "maze": 8, "shark": 4}

FAMILIES: dict[str, dict[str, Callable[[Rng, int], np.ndarray]]] = {
    "log": {
        "open": partial(walls.scattered, density=0),
        "cluttered": partial(walls.scattered, density=0.1),
        "forced turns": partial(walls.rooms, breadth=3),
        "corridors": partial(walls.labyrinth, breadth=3),
        "no route": partial(walls.split, density=0.05),
    },
    "robot": {
        "open": partial(walls.scattered, density=0),
        "cluttered": partial(walls.scattered, density=0.15),
        "forced turns": partial(walls.rooms, breadth=2),
        "corridors": partial(walls.labyrinth, breadth=2),
        "no route": partial(walls.split, density=0.05),
    },
    "maze": {
        "open": partial(walls.falling, density=0),
        "cluttered": partial(walls.falling, density=0.2),
        "forced turns": partial(walls.shaft, sway=2),
        "corridors": partial(walls.shaft, sway=50),
        "no route": partial(walls.lidded, density=0.1),
    },
}


@dataclass(frozen=True)
class Boards:
    """Boards of one puzzle and one shape."""

    puzzle: str
    cells: np.ndarray  # uint8 (count, H, W): 1 for a wall, or the shark's rows of number and direction pairs
    ends: tuple[State, State] = ((0, 0, 0), (0, 0, 0))  # The log's start and goal; the other puzzles fix their own.

    def __len__(self) -> int:
        return len(self.cells)

    def first(self, count: int) -> "Boards":
        return replace(self, cells=self.cells[:count])

    @cached_property
    def inputs(self) -> list:
        """The boards as fastgrid gets them: row strings for the log and the maze, else arrays."""
        if self.puzzle in ("robot", "shark"):
            return list(self.cells)
        text = np.frombuffer(b"01" if self.puzzle == "log" else b".#", np.uint8)[self.cells]
        if self.puzzle == "log":
            for letter, (row, col, upright) in zip(b"BE", self.ends, strict=True):
                text[:, row - upright : row + upright + 1, col - 1 + upright : col + 2 - upright] = letter
        return [[row.tobytes().decode() for row in board] for board in text]


def answer_function(puzzle: str, module: object = fastgrid) -> Callable:
    return getattr(module, ANSWER_NAMES[puzzle])


def family(puzzle: str, name: str, side: int, count: int, seed: int) -> Boards:
    """Square boards to be crossed from corner to corner. All have a route, but for the family that has none."""
    rng = np.random.default_rng(seed)
    ends = (1, 1, 0), (side - 2, side - 2, 1)
    kept = []
    while len(kept) < count:
        board = Boards(puzzle, FAMILIES[puzzle][name](rng, side)[None], ends)
        # A start that clutter happens to wall in would be over at once, and say nothing about clutter.
        if name != "cluttered" or answer_function(puzzle)(board.inputs[0]) > 0:
            kept.append(board.cells)
    return Boards(puzzle, np.concatenate(kept), ends)


def seas(side: int, count: int, seed: int) -> Boards:
    """Random shark boards. The first fish faces down, down-right or right, so that the shark has somewhere to go."""
    rng = np.random.default_rng(seed)
    cells = np.empty((count, side * side, 2), np.uint8)
    cells[..., 0] = rng.random((count, side * side)).argsort() + 1
    cells[..., 1] = rng.integers(1, 9, (count, side * side))
    cells[:, 0, 1] = rng.integers(5, 8, count)
    return Boards("shark", cells.reshape(count, side, 2 * side))
