"""The margins and the heading that every picture shares."""

from collections.abc import Iterable
from math import ceil

from fastgrid._draw import palette
from fastgrid._draw.shapes import Canvas, Shape, Text

MARGIN = 16
TOP = 62  # Where the content starts, under the heading.
MIN_WIDTH = 300
LABEL_SIZE = 13


def page(title: str, note: str, width: float, height: float, content: Iterable[Shape]) -> Canvas:
    """A canvas for content of this size, whose top left is at (MARGIN, TOP)."""
    width = max(width, MIN_WIDTH)
    heading = [
        Text((MARGIN, 23), clipped(title, width, 18), 18, palette.INK),
        Text((MARGIN, 45), clipped(note, width), LABEL_SIZE, palette.FAINT_INK),
    ]
    return Canvas(ceil(width) + 2 * MARGIN, TOP + ceil(height) + MARGIN, title, [*heading, *content])


def clipped(text: str, width: float, size: float = LABEL_SIZE) -> str:
    """As much of `text` as fits. The viewer picks the font, so the widths are estimates."""
    allowance = width / size
    for index, char in enumerate(text):
        allowance -= 0.32 if char in " ,.:;" else 1 if not char.isascii() else 0.74 if char.isupper() else 0.6
        if allowance < 0:
            return text[: max(0, index - 3)].rstrip() + " ..."
    return text
