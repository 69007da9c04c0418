"""Row and column numbers beside a small board, as `check` and the errors speak in those."""

from collections.abc import Iterator

from fastgrid._draw.canvas import palette
from fastgrid._draw.canvas.shapes import Shape, Text
from fastgrid._draw.canvas.view import View

_SIZE = 10  # Two digits of this size fit into the margin of a page, and into the gap between two boards.
_HEIGHT = 14
_SMALLEST_CELL = 16  # In pixels.


def numbers_height(view: View) -> int:
    """Return the room that a board needs above it for its numbers, which is 0 if it has none."""
    return _HEIGHT if view.viewport.is_numbered and view.cell >= _SMALLEST_CELL else 0


def numbers(view: View) -> Iterator[Shape]:
    if not numbers_height(view):
        return
    top, left, height, width, _ = view.viewport
    for row in range(top, top + height):
        _, y = view.point((row, left))
        yield Text((view.x - 3, y), str(row), _SIZE, palette.FAINT_INK, "end")
    for col in range(left, left + width):
        x, _ = view.point((top, col))
        yield Text((x, view.y - _HEIGHT / 2), str(col), _SIZE, palette.FAINT_INK, "middle")
