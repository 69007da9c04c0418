"""Programmers 169199: a robot slides until it meets D or the edge. It starts on R, and must come to rest on G.

Give the rows on stdin. Prints the fewest slides, or -1.
"""

import sys

import numpy as np

from fastgrid import Grid, Move, Piece, pieces

RESTING = 0  # Poses 1 to 4 are rolling, in the direction of each of the point's steps.


def solve(rows: list[str]) -> int:
    cells = np.array([list(row) for row in rows])
    free = np.pad(cells != "D", 1)
    moves, free_ahead = [], {}
    for rolling, step in enumerate(pieces.POINT.moves, 1):
        # Only setting off has a cost. Rolling on is free, and so is stopping, but not where the next cell is free.
        moves += [
            Move(step.name, shift=step.shift, from_pose=RESTING, to_pose=rolling),
            Move("roll", shift=step.shift, from_pose=rolling, cost=0),
            Move(f"stop {step.name}", from_pose=rolling, to_pose=RESTING, cost=0),
        ]
        free_ahead[f"stop {step.name}"] = np.roll(free, np.negative(step.shift), axis=(0, 1))[1:-1, 1:-1]

    grid = Grid(cells == "D", Piece([[(0, 0)]] * 5, moves), move_walls=free_ahead)
    (start,), (goal,) = np.argwhere(cells == "R"), np.argwhere(cells == "G")
    slides = grid.distance((*start, RESTING), (*goal, RESTING))
    return -1 if slides is None else slides


if __name__ == "__main__":
    print(solve(sys.stdin.read().split()))
