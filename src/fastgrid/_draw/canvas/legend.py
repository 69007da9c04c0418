"""The key to a range of colours, under a board."""

from collections.abc import Iterator, Sequence

import numpy as np

from fastgrid._draw.canvas import palette
from fastgrid._draw.canvas.page import CAPTION_SIZE, MIN_WIDTH
from fastgrid._draw.canvas.shapes import Bitmap, Box, Shape, Text
from fastgrid._draw.canvas.view import View

LEGEND_HEIGHT = 44


def legend(view: View, ramp: Sequence[palette.Colour], least: str, most: str) -> Iterator[Shape]:
    top, width = _bar(view)
    yield Bitmap(view.x, top, width, 12, np.arange(len(ramp), dtype=np.uint8)[np.newaxis], ramp)
    yield Text((view.x, top + 24), least, CAPTION_SIZE, palette.FAINT_INK)
    yield Text((view.x + width, top + 24), most, CAPTION_SIZE, palette.FAINT_INK, "end")


def swatch(view: View, colour: palette.Colour, meaning: str) -> Iterator[Shape]:
    """One more colour, beside the range."""
    top, width = _bar(view)
    yield Box(view.x + width + 20, top, 12, 12, colour)
    yield Text((view.x + width + 38, top + 6), meaning, CAPTION_SIZE, palette.FAINT_INK)


def _bar(view: View) -> tuple[float, int]:
    """The top and the width of the range."""
    return view.y + view.height + 14, min(max(view.width, MIN_WIDTH) - 100, 360)
