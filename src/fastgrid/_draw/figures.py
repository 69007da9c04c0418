"""What stands on the board: bodies, fish and arrows."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import atan2, cos, dist, pi, sin

from fastgrid._base.types import Cell
from fastgrid._draw import palette
from fastgrid._draw.geometry import Spot, Turn, centre
from fastgrid._draw.palette import Colour
from fastgrid._draw.shapes import Line, Point, Polygon, Shape, Text
from fastgrid._draw.view import View

_THINNEST_BODY = 9  # In pixels, so that a body shows on any map.

# Half an outline each, from the nose to the tail, in cells: (ahead, aside).
_FISH = [
    (0.44, 0), (0.36, 0.09), (0.26, 0.17), (0.14, 0.22), (0.02, 0.23), (-0.1, 0.2), (-0.2, 0.13), (-0.27, 0.05),
    (-0.43, 0.18), (-0.38, 0),
]  # fmt: skip
_SHARK = [
    (0.48, 0), (0.4, 0.08), (0.28, 0.14), (0.16, 0.16), (-0.06, 0.36), (-0.01, 0.15), (-0.16, 0.1), (-0.3, 0.04),
    (-0.47, 0.19), (-0.4, 0),
]  # fmt: skip


def body(
    view: View,
    cells: Sequence[Cell],
    fill: Colour,
    edge: Colour,
    *,
    girth: float = 0.62,
    carry: Callable[[Spot], Spot] = lambda spot: spot,
) -> Iterator[Shape]:
    """A footprint as one rounded figure, `girth` of a cell thick. `carry` moves it off its cells."""
    covered = set(cells)
    corners = {(r, c) for r, c in covered if {(r + 1, c), (r, c + 1), (r + 1, c + 1)} <= covered}
    across, down = set(_runs(covered, (0, 1))), set(_runs(covered, (1, 0)))
    # A run of one cell needs a stroke only if the cell stands alone both ways.
    strokes = sorted({run for run in across | down if run[0] != run[1]} | (across & down))
    paths = [[view.point(carry(end)) for end in stroke] for stroke in strokes]
    width = max(view.cell, _THINNEST_BODY / 0.62) * girth
    rim = max(1.2, view.cell * 0.04)
    yield from (Line(path, width + 2 * rim, edge) for path in paths)
    yield from (Line(path, width, fill) for path in paths)
    for (row, left), (_, right) in _runs(corners, (0, 1)):
        slab = [(row, left), (row, right + 1), (row + 1, right + 1), (row + 1, left)]
        yield Polygon([view.point(carry(corner)) for corner in slab], fill)


def fish(view: View, spot: Spot, number: int, direction: int, colour: Colour) -> Iterator[Shape]:
    place = _facing(view, spot, direction)
    yield Polygon([place(*point) for point in _mirrored(_FISH)], colour)
    yield Line([place(0.3, 0)], view.cell * 0.055, palette.INK)
    yield Text(place(0.02, 0), str(number), view.cell * 0.27, palette.INK, "middle")


def shark(view: View, spot: Spot, direction: int) -> Iterator[Shape]:
    place = _facing(view, spot, direction)
    yield Polygon([place(*point) for point in _mirrored(_SHARK)], palette.SHARK)
    yield from (Line([place(0.28, aside)], view.cell * 0.055, palette.PAPER) for aside in (-0.065, 0.065))


def arrowhead(tail: Point, tip: Point, size: float, colour: Colour) -> Shape:
    angle = atan2(tip[1] - tail[1], tip[0] - tail[0])
    barbs = [(tip[0] - size * cos(angle + side), tip[1] - size * sin(angle + side)) for side in (-0.5, 0.5)]
    return Polygon([tip, *barbs], colour)


def turn_arrows(view: View, cells: Sequence[Cell], turn: Turn) -> Iterator[Shape]:
    """A curved arrow along the way of the body's far end; two, if it turns about its middle."""
    by_reach = sorted(cells, key=lambda cell: dist(cell, turn.pivot))
    for end in by_reach[-2:] if centre(cells) == turn.pivot else by_reach[-1:]:
        arc = [view.point(turn.carry(end, sixteenth / 16)) for sixteenth in range(3, 14)]
        yield Line(arc[:-1], max(1, view.cell * 0.05), palette.BODY_EDGE)
        yield arrowhead(arc[-3], arc[-1], max(4.5, view.cell * 0.24), palette.BODY_EDGE)


def _runs(cells: set[Cell], step: Cell) -> Iterator[tuple[Cell, Cell]]:
    """The two ends of each unbroken line of cells along `step`."""
    down, across = step
    for first in sorted(cells):
        if (first[0] - down, first[1] - across) not in cells:
            last = first
            while (ahead := (last[0] + down, last[1] + across)) in cells:
                last = ahead
            yield first, last


def _mirrored(half: Sequence[Point]) -> Iterable[Point]:
    return [*half, *((ahead, -aside) for ahead, aside in reversed(half[1:-1]))]


def _facing(view: View, spot: Spot, direction: int) -> Callable[[float, float], Point]:
    """Place (ahead, aside) about `spot`. Direction 1 is up, and each next one is 45 degrees anticlockwise."""
    x, y = view.point(spot)
    angle = -(direction + 1) * pi / 4
    cosine, sine = view.cell * cos(angle), view.cell * sin(angle)
    return lambda ahead, aside: (x + ahead * cosine - aside * sine, y + ahead * sine + aside * cosine)
