"""Baekjoon 1194: walk from 0 to any 1. The keys a to f open the doors A to F, and # is a wall.

Give a line "H W" and then the rows on stdin. Prints the fewest steps, or -1.
"""

import sys

import numpy as np

from fastgrid import Grid, Move, Piece, pieces

BITS = {key: 1 << index for index, key in enumerate("abcdef")}
POSES = range(1 << len(BITS))  # The pose is the set of keys held, with a bit for each.

# Taking a key is a free move, named for the key.
TAKES = [Move(key, from_pose=held, to_pose=held | bit, cost=0) for held in POSES for key, bit in BITS.items()]
WALKER = Piece([[(0, 0)]] * len(POSES), [*pieces.POINT.moves, *TAKES])


def solve(rows: list[str]) -> int:
    cells = np.array([list(row) for row in rows])
    locked = {held: np.isin(cells, [key.upper() for key, bit in BITS.items() if not held & bit]) for held in POSES}
    grid = Grid(cells == "#", WALKER, pose_walls=locked, move_walls={key: cells != key for key in BITS})
    (start,) = np.argwhere(cells == "0")
    steps = grid.distance((*start, 0), np.argwhere(cells == "1"))
    return -1 if steps is None else steps


if __name__ == "__main__":
    print(solve(sys.stdin.read().split()[2:]))
