"""The line that a body's centre follows, coloured by progress and thinned to what a picture can show."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from fastgrid._draw.canvas import palette
from fastgrid._draw.canvas.shapes import Shape, Stroke
from fastgrid._draw.canvas.view import View
from fastgrid._draw.replay.figures import arrowhead
from fastgrid._draw.replay.motion import between

_BANDS = 24
_MAX_CORNERS = 30_000
_ARROW_CELL = 16  # The smallest cell, in pixels, that gets an arrow on each step.
_MAX_ARROWS = 500


def trail(view: View, spots: NDArray[np.float64], step: float, *, arrows: bool) -> Iterator[Shape]:
    """The trail through `spots`, as far as `step`, which may be in the middle of a move."""
    steps = len(spots) - 1
    if step == 0:
        return
    width = _width(view, steps)
    bands = min(_BANDS, steps)
    for band, (first, last) in enumerate(pairwise(steps * band // bands for band in range(bands + 1))):
        if first >= step:
            break
        colour = palette.blend(palette.TRAIL, band / max(1, bands - 1))
        part = spots[first : min(last, int(step)) + 1]
        corners = _thinned(part, _MAX_CORNERS // bands).tolist()
        if step < last:
            corners.append(between(corners[-1], spots[int(step) + 1].tolist(), step % 1))
        yield Stroke([view.point(spot) for spot in corners], width, colour)
        if arrows and view.cell >= _ARROW_CELL and steps <= _MAX_ARROWS:
            for start, end in pairwise(part.tolist()):
                if start != end:
                    tip = view.point(between(start, end, 0.68))
                    yield arrowhead(view.point(start), tip, 2.2 * width + 2.5, colour)


def _width(view: View, steps: int) -> float:
    """Bold on an open map, and down to one cell or pixel where a long route would bury the walls."""
    allowance = 0.16 * view.width * view.height / (steps * view.cell)
    return max(1, min(allowance, 3), min(view.cell * 0.5, 2), view.cell * 0.07)


def _thinned(spots: NDArray[np.float64], most: int) -> NDArray[np.float64]:
    """The corners of a line; if they are too many, evenly spaced ones."""
    moves = np.diff(spots, axis=0)
    corners = spots[1:-1][(moves[1:] != moves[:-1]).any(axis=1)]
    return np.concatenate([spots[:1], corners[:: len(corners) // most + 1], spots[-1:]])
