"""The cells that a rectangle overlaps as it rests, drives or turns.

Cell (row, col) is the unit square centred on that point. Overlap means shared area: to touch an edge is not enough.
"""

import math

import numpy as np
from numpy.typing import NDArray

from fastgrid._base.types import Cell

Mask = NDArray[np.bool_]

# The nearest cell along each of 16 headings, anticlockwise from the right. Every second one makes 8, every fourth 4.
STEPS = (
    *((0, 1), (-1, 2), (-1, 1), (-2, 1), (-1, 0), (-2, -1), (-1, -1), (-1, -2)),
    *((0, -1), (1, -2), (1, -1), (2, -1), (1, 0), (2, 1), (1, 1), (1, 2)),
)
TOUCH = 1e-9  # An overlap this thin is rounding, as in a side of 2.1 / 0.3 cells.


class Footprints:
    """Masks for one rectangle that starts centred on (0, 0). A heading is given as its step."""

    def __init__(self, length: float, width: float) -> None:
        self.length, self.width = length, width
        self.radius = math.hypot(length, width) / 2
        self.reach = math.ceil(self.radius) + 2  # The longest step goes two rows or columns.
        self.cols = np.arange(-self.reach, self.reach + 1)
        self.rows = self.cols[:, None]

    def cells(self, mask: Mask) -> list[Cell]:
        rows, cols = (np.argwhere(mask) - self.reach).T.tolist()
        return list(zip(rows, cols, strict=True))

    def resting(self, heading: Cell, at: Cell = (0, 0)) -> Mask:
        return self._rectangle(heading, self.length, at)

    def driving(self, step: Cell) -> Mask:
        """A rectangle that moves along its length, either way, sweeps a longer rectangle."""
        return self._rectangle(step, self.length + math.hypot(*step), (step[0] / 2, step[1] / 2))

    def turning(self, first: Cell, second: Cell) -> Mask:
        """Anticlockwise from one heading to the next: both footprints, and the sector that each corner sweeps."""
        # A sector's edges lie in the footprints, so any other cell that meets it does so with its nearest point.
        down, right = (axis - np.sign(axis) / 2 for axis in (self.rows, self.cols))
        in_circle = np.hypot(down, right) < self.radius - TOUCH
        bearing = np.arctan2(-down, right) - _angle(first)
        turn = (_angle(second) - _angle(first)) % math.tau
        corner = math.atan2(self.width, self.length)
        # Opposite corners are half a turn apart.
        in_sector = ((bearing - corner) % math.pi < turn) | ((bearing + corner) % math.pi < turn)
        mask: Mask = self.resting(first) | self.resting(second) | (in_circle & in_sector)
        return mask

    def _rectangle(self, heading: Cell, length: float, centre: tuple[float, float]) -> Mask:
        """Two rectangles overlap if their shadows do on each of the four axes that their sides follow."""
        down, right = (part / math.hypot(*heading) for part in heading)
        rows, cols = self.rows - centre[0], self.cols - centre[1]
        mask = np.ones((len(rows), len(cols)), bool)
        for y, x in ((1, 0), (0, 1), (down, right), (-right, down)):
            shadows = length * abs(down * y + right * x) + self.width * abs(down * x - right * y) + abs(y) + abs(x)
            mask &= abs(rows * y + cols * x) < shadows / 2 - TOUCH
        return mask


def _angle(heading: Cell) -> float:
    return math.atan2(-heading[0], heading[1])
