"""What stands on the board: bodies and arrows."""

from collections.abc import Callable, Iterator
from math import atan2, cos, dist, pi, sin

from fastgrid._base.types import Cell
from fastgrid._draw.body import Body, Spot
from fastgrid._draw.canvas import palette
from fastgrid._draw.canvas.palette import Colour
from fastgrid._draw.canvas.shapes import Point, Polygon, Shape, Stroke
from fastgrid._draw.canvas.view import View
from fastgrid._draw.replay.motion import Turn

_THINNEST_BODY = 9  # In pixels, so that a body shows on any map.
_GIRTH = 0.62  # In cells.
_OVERLAP = 0.1  # In cells, so that no seam shows between two slabs.
_SMALLEST_DART, _LARGEST_DART = 9, 14  # In pixels, from the middle to the tip.


def body(
    view: View,
    cells: Body,
    fill: Colour,
    edge: Colour,
    *,
    girth: float = _GIRTH,
    carry: Callable[[Spot], Spot] = lambda spot: spot,
) -> Iterator[Shape]:
    """A footprint as one rounded figure, `girth` of a cell thick. `carry` moves it off its cells."""

    def place(row: float, col: float) -> Point:
        return view.point(carry((cells.top + row, cells.left + col)))

    lines = [[place(top, left), place(bottom, right)] for top, left, bottom, right in cells.outline.strokes]
    # A body that is thick in itself needs no widening, which would make it seem to overlap the walls.
    slabs = cells.outline.slabs
    thickness = view.cell * min(cells.outline.height - 1, cells.outline.width - 1) if slabs else 0
    width = max(view.cell, _THINNEST_BODY / _GIRTH - 1.5 * thickness) * girth
    rim = max(1.2, view.cell * 0.04)
    yield from (Stroke(line, width + 2 * rim, edge) for line in lines)
    yield from (Stroke(line, width, fill) for line in lines)
    for slab in slabs:
        top, bottom = slab.top - _OVERLAP, slab.bottom + _OVERLAP
        corners = [(top, slab.left), (top, slab.right), (bottom, slab.right), (bottom, slab.left)]
        yield Polygon([place(*corner) for corner in corners], fill)


def dart(view: View, facing: Cell, spot: Spot) -> Iterator[Shape]:
    """A mark on `spot` that shows where a body faces."""
    x, y = view.point(spot)
    size = min(max(0.4 * view.cell, _SMALLEST_DART), _LARGEST_DART)
    angle = atan2(*facing)
    corners = [(angle, size), (angle + 2.45, size), (angle + pi, 0.35 * size), (angle - 2.45, size)]
    points = [(x + reach * cos(turned), y + reach * sin(turned)) for turned, reach in corners]
    yield Stroke([*points, points[0]], 2, palette.PAPER)
    yield Polygon(points, palette.INK)


def arrowhead(tail: Point, tip: Point, size: float, colour: Colour) -> Shape:
    angle = atan2(tip[1] - tail[1], tip[0] - tail[0])
    barbs = [(tip[0] - size * cos(angle + side), tip[1] - size * sin(angle + side)) for side in (-0.5, 0.5)]
    return Polygon([tip, *barbs], colour)


def turn_arrows(view: View, cells: Body, turn: Turn) -> Iterator[Shape]:
    """A curved arrow along the arc of the body's far end; two, if it turns about its middle."""
    by_reach = sorted(cells, key=lambda cell: dist(cell, turn.pivot))
    for end in by_reach[-2:] if cells.centre == turn.pivot else by_reach[-1:]:
        arc = [view.point(turn.carry(end, sixteenth / 16)) for sixteenth in range(3, 14)]
        yield Stroke(arc[:-1], max(1, view.cell * 0.05), palette.BODY_EDGE)
        yield arrowhead(arc[-3], arc[-1], max(4.5, view.cell * 0.24), palette.BODY_EDGE)
