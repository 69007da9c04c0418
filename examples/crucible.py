"""Advent of Code 2023, day 17: cross a map of costs in straight runs that are neither too short nor too long.

Give the rows of digits on stdin. Prints the least cost with runs of 1 to 3 cells, and then with runs of 4 to 10.
"""

import sys
from itertools import product

from fastgrid import Grid, Move, Piece

HEADINGS = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def solve(rows: list[str], shortest: int, longest: int) -> int | None:
    # The pose remembers the heading, and how many steps this run has taken.
    poses = {pair: pose for pose, pair in enumerate(product(range(4), range(longest + 1)))}
    moves = []
    for (heading, run), pose in poses.items():
        if run < longest:
            moves.append(Move("step", shift=HEADINGS[heading], from_pose=pose, to_pose=poses[heading, run + 1]))
        if run >= shortest:
            for name, turn in (("right", 1), ("left", -1)):
                moves.append(Move(name, from_pose=pose, to_pose=poses[(heading + turn) % 4, 0], cost=0))

    height, width = len(rows), len(rows[0])
    costs = [[int(digit) for digit in row] for row in rows]
    grid = Grid([[0] * width] * height, Piece([[(0, 0)]] * len(poses), moves), costs=costs)
    # A run of no steps is one that may begin: at the start, or after a run that was long enough.
    fresh = [poses[heading, 0] for heading in range(4)]
    return grid.distance([(0, 0, pose) for pose in fresh], [(height - 1, width - 1, pose) for pose in fresh])


if __name__ == "__main__":
    rows = sys.stdin.read().split()
    print(solve(rows, 1, 3), solve(rows, 4, 10), sep="\n")
