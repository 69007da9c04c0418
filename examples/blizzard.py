"""Advent of Code 2022, day 24: cross a valley whose blizzards drift a cell a minute and wrap around.

Give the valley on stdin. Prints the fewest minutes from the gap in the top wall to the gap in the bottom one.
"""

import math
import sys

import numpy as np

from fastgrid import MovingGrid

DRIFTS = {"^": (-1, 0), "v": (1, 0), "<": (0, -1), ">": (0, 1)}


def solve(rows: list[str]) -> int | None:
    cells = np.array([list(row) for row in rows])
    valley = cells[1:-1, 1:-1]

    # After this many minutes every blizzard is back where it began, so the frames repeat.
    period = math.lcm(*valley.shape)
    frames = np.tile(cells == "#", (period, 1, 1))
    for minute, frame in enumerate(frames):
        for arrow, (down, right) in DRIFTS.items():
            frame[1:-1, 1:-1] |= np.roll(valley == arrow, (down * minute, right * minute), axis=(0, 1))

    start, goal = (0, rows[0].index(".")), (len(rows) - 1, rows[-1].index("."))
    # Everything moves at once, so the walker may swap places with a blizzard.
    return MovingGrid(frames, collision="after").distance(start, goal)


if __name__ == "__main__":
    print(solve(sys.stdin.read().split()))
