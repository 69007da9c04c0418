"""A heat map in which each cell takes the colour of its nearest source."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid._base.wording import short_number
from fastgrid._draw.canvas import palette
from fastgrid._draw.canvas.legend import legend
from fastgrid._draw.canvas.shapes import Shape, Stroke, Text
from fastgrid._draw.heat.artist import MAX_MARKS, NUMBER_CELL, HeatArtist

_SHADES = 8


class NearestArtist(HeatArtist):
    _title = "Nearest sources"

    def __init__(
        self, field: NDArray[Any], nearest: NDArray[np.int32], directions: NDArray[np.int32], *, counts_moves: bool
    ) -> None:
        super().__init__(field, counts_moves=counts_moves)
        self._nearest, self._is_source = nearest.take(self._states), directions.take(self._states) < 0
        self._hues = _choose_hues(self._nearest)

    def _shades(self, shown: NDArray[np.bool_]) -> tuple[NDArray[Any], list[palette.Colour]]:
        colours = [colour for hue in palette.SOURCES for colour in _ramp(hue)]
        return self._hues[shown] * _SHADES + self._tones(shown, _SHADES), colours

    def _legend(self, colours: list[palette.Colour]) -> Iterator[Shape]:
        return legend(self._view, _ramp(palette.FAR_WALL), "0", short_number(self._furthest))

    def _marks(self, shown: NDArray[np.bool_]) -> Iterator[Shape]:
        cell, sources = self._view.cell, shown & self._is_source
        has_room = cell >= NUMBER_CELL
        disc, digits = 0.8 * cell if has_room else 20, len(str(self._nearest.max()))
        for row, col in np.argwhere(shown if has_room else sources & (sources.sum() <= MAX_MARKS)).tolist():
            point = self._point(row, col)
            if sources[row, col]:
                yield Stroke([point], disc, palette.INK)
            ink = palette.PAPER if sources[row, col] else palette.INK
            yield Text(point, str(self._nearest[row, col]), disc * min(0.55, 1.4 / digits), ink, "middle")


def _ramp(hue: palette.Colour) -> list[palette.Colour]:
    return [palette.blend((palette.PAPER, hue), 0.35 + 0.65 * shade / (_SHADES - 1)) for shade in range(_SHADES)]


def _choose_hues(nearest: NDArray[np.int32]) -> NDArray[np.uint8]:
    """A hue for each pixel. The sources take them in turn, but pass over any that an earlier neighbour has."""
    sources, places = np.unique(nearest, return_inverse=True)
    places, count = places.reshape(nearest.shape), len(palette.SOURCES)
    pairs = [(places[1:], places[:-1]), (places[:, 1:], places[:, :-1])]
    borders = [(np.maximum(a, b) * len(sources) + np.minimum(a, b))[a != b] for a, b in pairs]
    hues = (sources % count).tolist()
    neighbours = (divmod(border, len(sources)) for border in np.unique(np.concatenate(borders)).tolist())
    for later, group in groupby(neighbours, itemgetter(0)):
        taken = {hues[earlier] for _, earlier in group if sources[earlier] >= 0}
        while hues[later] in taken and len(taken) < count:
            hues[later] = (hues[later] + 1) % count
    return np.array(hues, np.uint8)[places]
