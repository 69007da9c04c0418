"""LeetCode 1210: a snake of two cells that never moves up or left.

Give the grid as a nested list on stdin. Prints the fewest moves, or -1.
"""

import json
import sys

from fastgrid import Grid, Move, Piece

LYING, UPRIGHT = 0, 1

# The state's (row, col) is the tail. A turn swings the head past the cell diagonally below it.
SNAKE = Piece(
    poses=[[(0, 0), (0, 1)], [(0, 0), (1, 0)]],
    moves=[
        Move("R", shift=(0, 1)),
        Move("D", shift=(1, 0)),
        Move("CW", from_pose=LYING, to_pose=UPRIGHT, sweep=[(1, 1)]),
        Move("CCW", from_pose=UPRIGHT, to_pose=LYING, sweep=[(1, 1)]),
    ],
)


def solve(walls: list[list[int]]) -> int:
    if any(walls[-1][-2:]):  # A goal that does not fit is an error to a Grid.
        return -1
    goal = len(walls) - 1, len(walls[0]) - 2, LYING
    moves = Grid(walls, SNAKE).distance((0, 0, LYING), goal)
    return -1 if moves is None else moves


if __name__ == "__main__":
    print(solve(json.load(sys.stdin)))
