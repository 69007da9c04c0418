"""POJ 3322: roll a 1x1x2 block from X until it stands on O. It falls through #, and through E if it stands there.

Give boards on stdin, each under a line "H W", and then "0 0". Prints the fewest rolls for each, or Impossible.
"""

import sys

import numpy as np

from fastgrid import Grid, Move, Piece

STANDING, ACROSS, DOWNWARD = 0, 1, 2  # The last two lie along a row and along a column.

# The state's (row, col) is the top-left cell that the block covers. Each roll gives a shift and the new pose.
ROLLS = {
    STANDING: {"U": (-2, 0, DOWNWARD), "D": (1, 0, DOWNWARD), "L": (0, -2, ACROSS), "R": (0, 1, ACROSS)},
    ACROSS: {"U": (-1, 0, ACROSS), "D": (1, 0, ACROSS), "L": (0, -1, STANDING), "R": (0, 2, STANDING)},
    DOWNWARD: {"U": (-1, 0, STANDING), "D": (2, 0, STANDING), "L": (0, -1, DOWNWARD), "R": (0, 1, DOWNWARD)},
}
BLOCK = Piece(
    poses=[[(0, 0)], [(0, 0), (0, 1)], [(0, 0), (1, 0)]],
    moves=[
        Move(name, shift=(down, right), from_pose=pose, to_pose=new_pose)
        for pose, rolls in ROLLS.items()
        for name, (down, right, new_pose) in rolls.items()
    ],
)


def solve(rows: list[str]) -> int | None:
    cells = np.array([list(row) for row in rows])
    start, (goal,) = np.argwhere(cells == "X"), np.argwhere(cells == "O")
    pose = STANDING if len(start) == 1 else ACROSS if start[0, 0] == start[1, 0] else DOWNWARD
    grid = Grid(cells == "#", BLOCK, pose_walls={STANDING: cells == "E"})
    return grid.distance((*start[0], pose), (*goal, STANDING))


if __name__ == "__main__":
    words = iter(sys.stdin.read().split())
    while height := int(next(words, 0)):
        next(words)  # The rows show their own width.
        rolls = solve([next(words) for _ in range(height)])
        print("Impossible" if rolls is None else rolls)
