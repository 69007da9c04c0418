"""The costs of cells, as shades of the floor."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid._base.arrays import bands
from fastgrid._base.scene import Scene
from fastgrid._base.wording import short_number
from fastgrid._draw.canvas import palette
from fastgrid._draw.canvas.view import View
from fastgrid._draw.viewport import Viewport

_TONES = 24
_WIDE_RANGE = 100  # Past this ratio the scale is logarithmic, or all but the dearest cells would look alike.


class Shading:
    """A scale from the cheapest free cell in a viewport to the dearest."""

    colours = tuple(palette.blend(palette.COST, tone / (_TONES - 1)) for tone in range(_TONES))

    def __init__(self, costs: NDArray[Any], least: float, least_above_zero: float, most: float) -> None:
        self._costs = costs
        self._is_logarithmic = most > _WIDE_RANGE * least_above_zero
        self._ends = least_above_zero if self._is_logarithmic else least, most
        scale = " (log scale)" * self._is_logarithmic
        self.captions = f"cost {short_number(least)}", f"{short_number(most)}{scale}"

    @classmethod
    def of(cls, scene: Scene, viewport: Viewport) -> "Shading | None":
        """None if the free cells all cost the same."""
        if scene.costs is None:
            return None
        costs = viewport.crop(scene.costs)
        rows = list(viewport.rows(scene))
        least, least_above_zero, most = np.inf, np.inf, 0.0
        for band in bands(viewport.height, viewport.width):
            is_free = np.frombuffer("".join(rows[band]).encode(), np.uint8) != ord("#")
            paid = costs[band].ravel()[is_free].astype(float)
            paid = paid[np.isfinite(paid)]
            least, most = paid.min(initial=least), paid.max(initial=most)
            least_above_zero = paid[paid > 0].min(initial=least_above_zero)
        return cls(costs, float(least), float(least_above_zero), float(most)) if least < most else None

    def pixels(self, view: View) -> NDArray[np.uint8]:
        """Indices into `colours`. A pixel that holds several cells shows the first."""
        pixel_rows, pixel_cols = view.cells_per_pixel
        costs, ends = self._costs[::pixel_rows, ::pixel_cols].astype(float).clip(*self._ends), np.array(self._ends)
        costs = np.nan_to_num(costs, nan=ends[0])  # A cost under a wall may be anything.
        if self._is_logarithmic:
            costs, ends = np.log(costs), np.log(ends)
        return np.array(np.interp(costs, ends, (0.5, _TONES - 0.5)), np.uint8)
