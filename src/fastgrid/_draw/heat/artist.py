"""Lays out a distance field as shapes, for a heat map."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid._base.wording import counted, short_number
from fastgrid._draw.canvas import palette
from fastgrid._draw.canvas.legend import LEGEND_HEIGHT, legend, swatch
from fastgrid._draw.canvas.page import MARGIN, TOP, page
from fastgrid._draw.canvas.shapes import Bitmap, Canvas, Frame, Point, Shape, Stroke, Text
from fastgrid._draw.canvas.view import FULL_SIDE, View
from fastgrid._draw.viewport import Viewport

_TONES = 48
_FRAMES = 32
NUMBER_CELL = 20  # The smallest cell, in pixels, that shows its distance.
MAX_MARKS = 64


class HeatArtist:
    """Each pixel of its arrays stands for the nearest state among the cells that share it."""

    _title = "Distances"

    def __init__(self, field: NDArray[Any], *, counts_moves: bool) -> None:
        height, width = field.shape[:2]
        largest_cell = max(16, min(40, 800 // max(height, width)))
        self._view = View.fit(Viewport(0, 0, height, width), FULL_SIDE, largest_cell).at(MARGIN, TOP)
        self._is_whole, self._counts_moves = field.dtype.kind != "f", counts_moves
        self._states, self._distances, self._furthest = _nearest_states(field, *self._view.cells_per_pixel)
        self._is_reached = self._distances != _no_route(field)
        reach = f"up to {self._amount(self._furthest)}" if self._furthest >= 0 else "no route"
        self.summary = f"{height}x{width} cells, {reach}"

    def still(self) -> Canvas:
        return self._canvas(self._furthest, self.summary)

    def frames(self) -> Iterator[Frame]:
        """The search spreads from its sources."""
        parts = [max(self._furthest, 0) * frame for frame in range(_FRAMES)]
        reaches = {part // _FRAMES if self._is_whole else part / _FRAMES for part in parts}
        for reach in sorted(reaches - {self._furthest}):
            yield Frame(self._canvas(reach, f"within {self._amount(reach)}"), 120)
        yield Frame(self.still(), 2000)

    def _amount(self, distance: float) -> str:
        return counted(int(distance), "move") if self._counts_moves else f"a cost of {short_number(distance)}"

    def _canvas(self, reach: float, note: str) -> Canvas:
        view, distances = self._view, self._distances
        shown = self._is_reached & (distances <= distances.dtype.type(max(reach, 0)))
        shades, colours = self._shades(shown)
        pixels = np.where(self._is_reached, len(colours) + 1, len(colours)).astype(np.uint8)
        pixels[shown] = shades
        shapes = [
            Bitmap(view.x, view.y, view.width, view.height, pixels, [*colours, palette.WALL, palette.PAPER]),
            *self._marks(shown),
            *(self._legend(colours) if self._furthest >= 0 else ()),
            *swatch(view, palette.WALL, "no route"),
        ]
        return page(self._title, note, view.width, view.height + LEGEND_HEIGHT, shapes)

    def _shades(self, shown: NDArray[np.bool_]) -> tuple[NDArray[Any], list[palette.Colour]]:
        """An index into the colours for each pixel that is shown."""
        # A whole number has a colour of its own, while there are enough to go round.
        tones = int(min(_TONES, max(1, self._furthest + 1))) if self._is_whole else _TONES
        ramp = [palette.blend(palette.HEAT, tone / max(1, tones - 1)) for tone in range(tones)]
        return self._tones(shown, tones), ramp

    def _tones(self, shown: NDArray[np.bool_], count: int) -> NDArray[Any]:
        span = max(1, self._furthest + 1) if self._is_whole else self._furthest or 1
        return np.asarray(np.minimum(self._distances[shown] / float(span) * count + 1e-9, count - 1), np.uint8)

    def _legend(self, colours: list[palette.Colour]) -> Iterator[Shape]:
        return legend(self._view, colours, "0", short_number(self._furthest))

    def _marks(self, shown: NDArray[np.bool_]) -> Iterator[Shape]:
        return self._numbers(shown) if self._view.cell >= NUMBER_CELL else self._dots(self._distances == 0)

    def _point(self, row: int, col: int) -> Point:
        view, (rows, cols) = self._view, self._distances.shape
        return view.x + (col + 0.5) * view.width / cols, view.y + (row + 0.5) * view.height / rows

    def _ink(self, distance: float) -> palette.Colour:
        return palette.PAPER if distance > 0.62 * self._furthest else palette.INK

    def _numbers(self, shown: NDArray[np.bool_]) -> Iterator[Shape]:
        distances = self._distances[shown].tolist()
        words = [str(distance) if self._is_whole else short_number(distance, 3) for distance in distances]
        longest = len(str(self._furthest)) if self._is_whole else max(map(len, words), default=1)
        size = self._view.cell * min(0.42, 1.4 / longest)
        for (row, col), distance, word in zip(np.argwhere(shown).tolist(), distances, words, strict=True):
            yield Text(self._point(row, col), word, size, self._ink(distance), "middle")

    def _dots(self, sources: NDArray[np.bool_], most: int = MAX_MARKS) -> Iterator[Shape]:
        for row, col in np.argwhere(sources).tolist() if sources.sum() <= most else ():
            yield Stroke([self._point(row, col)], 12, palette.INK)
            yield Stroke([self._point(row, col)], 8, palette.PAPER)


def _no_route(field: NDArray[Any]) -> Any:  # noqa: ANN401
    """Without a sign, -1 is further than any distance, as infinity is."""
    return np.float64(np.inf) if field.dtype.kind == "f" else ~np.uint64(0)


def _nearest_states(field: NDArray[Any], rows: int, cols: int) -> tuple[NDArray[np.intp], NDArray[Any], float]:
    """For each block of cells, the flat index and the distance of its nearest state. Then the furthest of all cells."""
    no_route, furthest = _no_route(field), -1
    height, width, poses = field.shape
    indices, distances = [], []
    for top in range(0, height, rows):
        band = np.full((min(rows, height - top), -(-width // cols) * cols, poses), no_route)
        band[:, :width] = field[top : top + rows]
        cells = band.min(axis=2)
        if (reached := cells[cells != no_route]).size:
            furthest = max(furthest, reached.max().item())
        blocks = band.reshape(len(band), -1, cols * poses).swapaxes(0, 1).reshape(-1, len(band) * cols * poses)
        row, along = divmod(blocks.argmin(axis=1), cols * poses)
        indices.append(((top + row) * width + np.arange(0, width, cols)) * poses + along)
        distances.append(blocks.min(axis=1))
    return np.array(indices), np.array(distances), furthest
