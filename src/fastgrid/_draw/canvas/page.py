"""The margins and the heading that every picture shares, and the places of several boards under them."""

from collections.abc import Iterable, Iterator
from math import ceil

from fastgrid._draw.canvas import palette
from fastgrid._draw.canvas.numbers import numbers, numbers_height
from fastgrid._draw.canvas.shapes import Canvas, Shape, Text
from fastgrid._draw.canvas.view import View

MARGIN = 16
TOP = 62  # Where the content starts, under the heading.
MIN_WIDTH = 300
CAPTION_SIZE = 13

_STRIP_WIDTH = 1100
_GAP = 18
_CAPTION_HEIGHT = 20


class Strip:
    """Places for `count` captioned boards, in rows of even length."""

    def __init__(self, view: View, count: int, caption_width: int) -> None:
        self._view = view
        self._headroom = _CAPTION_HEIGHT + numbers_height(view)
        self._across, self._down = max(view.width, caption_width) + _GAP, view.height + self._headroom + _GAP
        rows = ceil(count / ((_STRIP_WIDTH + _GAP) // self._across))
        self._columns = ceil(count / rows)
        self.width, self.height = self._columns * self._across - _GAP, rows * self._down - _GAP

    def view(self, index: int) -> View:
        row, column = divmod(index, self._columns)
        return self._view.at(MARGIN + column * self._across, TOP + row * self._down + self._headroom)

    def lettering(self, index: int, caption: str) -> Iterator[Shape]:
        """Yield a board's caption, and its row and column numbers."""
        view = self.view(index)
        place = view.x, view.y - numbers_height(view) - 11
        yield Text(place, clipped(caption, self._across - 4), CAPTION_SIZE, palette.INK)
        yield from numbers(view)


def under_heading(view: View) -> View:
    """Place a page's only board, with room for its numbers."""
    return view.at(MARGIN, TOP + numbers_height(view))


def page(title: str, note: str, width: float, height: float, content: Iterable[Shape]) -> Canvas:
    """A canvas for content of this size, whose top left is at (MARGIN, TOP)."""
    width = max(width, MIN_WIDTH)
    heading = [
        Text((MARGIN, 23), clipped(title, width, 18), 18, palette.INK),
        Text((MARGIN, 45), clipped(note, width), CAPTION_SIZE, palette.FAINT_INK),
    ]
    return Canvas(ceil(width) + 2 * MARGIN, TOP + ceil(height) + MARGIN, title, [*heading, *content])


def clipped(text: str, width: float, size: float = CAPTION_SIZE) -> str:
    """As much of `text` as fits. The viewer picks the font, so the widths are estimates."""
    allowance = width / size
    for index, char in enumerate(text):
        allowance -= 0.32 if char in " ,.:;" else 1 if not char.isascii() else 0.74 if char.isupper() else 0.6
        if allowance < 0:
            return text[: max(0, index - 3)].rstrip() + " ..."
    return text
