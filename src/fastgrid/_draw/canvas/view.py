"""Where a viewport's cells lie on a canvas."""

from math import ceil
from typing import NamedTuple

from fastgrid._draw.body import Spot
from fastgrid._draw.canvas.shapes import Point
from fastgrid._draw.viewport import Viewport

FULL_SIDE = 1024  # The most pixels a side that a board takes.
_MIN_SIDE = 12  # A board thinner than this many pixels is stretched.


class View(NamedTuple):
    viewport: Viewport
    width: int
    height: int
    x: float = 0
    y: float = 0

    @classmethod
    def fit(cls, viewport: Viewport, side: int, largest_cell: int) -> "View":
        """A view of at most `side` pixels a side, with whole pixels to a cell or whole cells to a pixel."""
        longest = max(viewport.height, viewport.width)
        scale = min(side // longest, largest_cell) or 1 / ceil(longest / side)
        width, height = (max(ceil(round(cells * scale, 6)), _MIN_SIDE) for cells in (viewport.width, viewport.height))
        return cls(viewport, width, height)

    @property
    def cell(self) -> float:
        """The side of a cell, in pixels."""
        return min(self.width / self.viewport.width, self.height / self.viewport.height)

    @property
    def cells_per_pixel(self) -> tuple[int, int]:
        """How many rows and columns share a pixel."""
        return ceil(self.viewport.height / self.height), ceil(self.viewport.width / self.width)

    def at(self, x: float, y: float) -> "View":
        return self._replace(x=x, y=y)

    def point(self, spot: Spot) -> Point:
        """The middle of a cell."""
        return (
            self.x + (spot[1] - self.viewport.left + 0.5) * self.width / self.viewport.width,
            self.y + (spot[0] - self.viewport.top + 0.5) * self.height / self.viewport.height,
        )
