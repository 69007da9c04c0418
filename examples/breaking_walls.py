"""Baekjoon 14442: walk from corner to corner, breaking into at most K walls.

Give a line "H W K" and then rows of 0 and 1 on stdin. Prints the fewest cells on the way, both ends included, or -1.
"""

import sys

import numpy as np
from numpy.typing import ArrayLike

from fastgrid import Grid, Move, Piece, pieces


def fewest_steps(walls: ArrayLike, budget: int) -> int | None:
    # The pose counts the walls broken so far.
    steps = pieces.POINT.moves
    breaks = [
        Move(f"break {step.name}", shift=step.shift, from_pose=broken, to_pose=broken + 1)
        for step in steps
        for broken in range(budget)
    ]
    breaker = Piece([[(0, 0)]] * (budget + 1), [*steps, *breaks])

    # The map itself is open, and its walls stop the plain steps alone.
    height, width = np.shape(walls)
    grid = Grid(np.zeros((height, width), bool), breaker, move_walls={step.name: walls for step in steps})
    return grid.distance((0, 0, 0), (height - 1, width - 1))


if __name__ == "__main__":
    _, _, budget, *rows = sys.stdin.read().split()
    steps = fewest_steps(np.array([list(row) for row in rows]) == "1", int(budget))
    print(-1 if steps is None else steps + 1)
