"""Where one frame of an animation differs from the frame before."""

from collections.abc import Hashable
from math import ceil, floor
from typing import TypeAlias

from fastgrid._draw.shapes import Bitmap, Box, Canvas, Line, Polygon, Shape, Text

Area: TypeAlias = tuple[int, int, int, int]  # Left, top, right and bottom, in pixels.

_MAX_CHANGES = 40  # With more changed shapes, one area around them all is quicker.


def changed_areas(before: Canvas | None, after: Canvas) -> list[Area]:
    """Areas on the canvas that cover every shape that came or went. Shapes that stay must keep their order."""
    if before is None:
        return [(0, 0, after.width, after.height)]
    old, new = ({_identity(shape): shape for shape in canvas.shapes} for canvas in (before, after))
    changes = [bounds(shape) for key, shape in (old | new).items() if (key in old) != (key in new)]
    areas: list[Area] = []
    for change in changes:
        joined = [area for area in areas if len(changes) > _MAX_CHANGES or overlap(area, change)]
        lefts, tops, rights, bottoms = zip(change, *joined, strict=True)
        areas = [area for area in areas if area not in joined]
        areas.append(
            (max(0, min(lefts)), max(0, min(tops)), min(after.width, max(rights)), min(after.height, max(bottoms)))
        )
    return [(left, top, right, bottom) for left, top, right, bottom in areas if left < right and top < bottom]


def bounds(shape: Shape) -> Area:
    """An area that holds the shape, with a little to spare."""
    match shape:
        case Box(x, y, width, height) | Bitmap(x, y, width, height):
            xs, ys, reach = (x, x + width), (y, y + height), 0.0
        case Line(points, width):
            (xs, ys), reach = zip(*points, strict=True), width / 2
        case Polygon(points):
            (xs, ys), reach = zip(*points, strict=True), 0
        case Text((x, y), text, size):
            length = size * len(ascii(text))  # Enough for any anchor, and for characters that get spelled out.
            xs, ys, reach = (x - length, x + length), (y, y), size
    return floor(min(xs) - reach) - 2, floor(min(ys) - reach) - 2, ceil(max(xs) + reach) + 2, ceil(max(ys) + reach) + 2


def overlap(one: Area, other: Area) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def _identity(shape: Shape) -> Hashable:
    if isinstance(shape, Bitmap):
        return id(shape)
    return shape._replace(points=tuple(shape.points)) if isinstance(shape, Line | Polygon) else shape
