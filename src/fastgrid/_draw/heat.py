"""A distance field as a heat map."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from fastgrid._base.wording import counted
from fastgrid._draw import palette
from fastgrid._draw.page import LABEL_SIZE, MARGIN, MIN_WIDTH, TOP, page
from fastgrid._draw.shapes import Bitmap, Box, Canvas, Frame, Line, Shape, Text
from fastgrid._draw.view import View
from fastgrid._draw.window import Window

_LEVELS = 48
_FRAMES = 32
_NUMBER_CELL = 20  # The smallest cell, in pixels, that shows its distance.
_MAX_MARKS = 64
_LEGEND_HEIGHT = 44
_NO_ROUTE = np.iinfo(np.uint64).max  # What -1 becomes without a sign: further than any distance.


class HeatArtist:
    def __init__(self, field: NDArray[np.integer]) -> None:
        height, width = field.shape[:2]
        largest_cell = max(16, min(40, 800 // max(height, width)))
        self._view = View.fit(Window(0, 0, height, width), 1024, largest_cell).at(MARGIN, TOP)
        block_height, block_width = self._view.block
        self._furthest = -1
        lines = []
        for top in range(0, height, block_height):  # A pixel shows its nearest cell.
            band = field[top : top + block_height].astype(np.uint64).min(axis=2)
            if (reached := band[band != _NO_ROUTE]).size:
                self._furthest = max(self._furthest, int(reached.max()))
            lines.append(np.minimum.reduceat(band.min(axis=0), np.arange(0, width, block_width)))
        self._distances = np.array(lines)
        reach = f"up to {counted(self._furthest, 'move')}" if self._furthest >= 0 else "no route"
        self.summary = f"{height}x{width} cells, {reach}"

    def still(self) -> Canvas:
        return self._canvas(self._furthest, self.summary)

    def frames(self) -> Iterator[Frame]:
        """The search spreads from its sources."""
        for reach in sorted({max(self._furthest, 0) * frame // _FRAMES for frame in range(_FRAMES)} - {self._furthest}):
            yield Frame(self._canvas(reach, f"within {counted(reach, 'move')}"), 120)
        yield Frame(self.still(), 2000)

    def _canvas(self, reach: int, note: str) -> Canvas:
        view, distances = self._view, self._distances
        levels = max(1, min(_LEVELS, self._furthest + 1))
        ramp = [palette.blend(palette.HEAT, level / max(1, levels - 1)) for level in range(levels)]
        shown = distances <= np.uint64(max(reach, 0))
        pixels = np.where(distances == _NO_ROUTE, levels, levels + 1).astype(np.uint8)
        pixels[shown] = np.minimum(distances[shown] * (levels / max(1, self._furthest + 1)) + 1e-9, levels - 1)
        shapes = [
            Bitmap(view.x, view.y, view.width, view.height, pixels, [*ramp, palette.WALL, palette.PAPER]),
            *(self._numbers(shown) if view.cell >= _NUMBER_CELL else self._source_marks()),
            *self._legend(ramp),
        ]
        return page("Distances", note, view.width, view.height + _LEGEND_HEIGHT, shapes)

    def _numbers(self, shown: NDArray[np.bool_]) -> Iterator[Shape]:
        size = self._view.cell * min(0.42, 1.4 / len(str(self._furthest)))
        for row, col in np.argwhere(shown).tolist():
            distance = int(self._distances[row, col])
            colour = palette.PAPER if distance > 0.62 * self._furthest else palette.INK
            yield Text(self._view.point((row, col)), str(distance), size, colour, "middle")

    def _source_marks(self) -> Iterator[Shape]:
        view, (rows, cols) = self._view, self._distances.shape
        sources = np.argwhere(self._distances == 0)
        for row, col in sources.tolist() if len(sources) <= _MAX_MARKS else ():
            point = view.x + (col + 0.5) * view.width / cols, view.y + (row + 0.5) * view.height / rows
            yield Line([point], 12, palette.INK)
            yield Line([point], 8, palette.PAPER)

    def _legend(self, ramp: list[palette.Colour]) -> Iterator[Shape]:
        top = TOP + self._view.height + 14
        width = min(max(self._view.width, MIN_WIDTH) - 100, 360)
        if self._furthest >= 0:
            yield Bitmap(MARGIN, top, width, 12, np.arange(len(ramp), dtype=np.uint8)[np.newaxis], ramp)
            yield Text((MARGIN, top + 24), "0", LABEL_SIZE, palette.FAINT_INK)
            yield Text((MARGIN + width, top + 24), f"{self._furthest:,}", LABEL_SIZE, palette.FAINT_INK, "end")
        yield Box(MARGIN + width + 20, top, 12, 12, palette.WALL)
        yield Text((MARGIN + width + 38, top + 6), "no route", LABEL_SIZE, palette.FAINT_INK)
