"""A heat map with arrows, which point along the routes."""

from collections.abc import Iterator, Sequence
from math import ceil, hypot
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid._draw.canvas.shapes import Shape, Stroke
from fastgrid._draw.heat.artist import MAX_MARKS, HeatArtist
from fastgrid.pieces import Move

_ROOM = 16  # The fewest pixels between two arrows.
_SPARSE_ROOM = 24  # The same, where not every cell has one.


class DirectionArtist(HeatArtist):
    _title = "Directions"

    def __init__(
        self, field: NDArray[Any], directions: NDArray[np.int32], moves: Sequence[Move], *, counts_moves: bool
    ) -> None:
        super().__init__(field, counts_moves=counts_moves)
        self._directions, self._moves = directions.take(self._states), moves

    def _marks(self, shown: NDArray[np.bool_]) -> Iterator[Shape]:
        view, (rows, cols) = self._view, shown.shape
        has_room = view.cell >= _ROOM
        room = view.cell if has_room else _SPARSE_ROOM
        down, across = ceil(room * rows / view.height), ceil(room * cols / view.width)
        for row in range(min(down, rows) // 2, rows, down):
            for col in range(min(across, cols) // 2, cols, across):
                if shown[row, col] and self._directions[row, col] >= 0:
                    yield self._arrow(row, col, 0.3 * room)
        yield from self._dots(shown & (self._directions < 0), shown.size if has_room else MAX_MARKS)

    def _arrow(self, row: int, col: int, reach: float) -> Stroke:
        (x, y), ink = self._point(row, col), self._ink(self._distances[row, col].item())
        down, right = self._moves[self._directions[row, col]].shift
        if not (length := hypot(down, right)):  # A turn on the spot.
            return Stroke([(x, y)], 4, ink)
        down, right = down * reach / length, right * reach / length
        outline = [(-1, 0), (1, 0), (0.3, 0.5), (1, 0), (0.3, -0.5)]
        points = [(x + ahead * right - aside * down, y + ahead * down + aside * right) for ahead, aside in outline]
        return Stroke(points, max(1.3, reach / 6), ink)
