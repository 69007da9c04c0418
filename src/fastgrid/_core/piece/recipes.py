"""How a plane is built from the free cells by shifts and ANDs: a bit wherever a whole shape is free."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple, TypeAlias

from fastgrid._base.types import Cell

Box: TypeAlias = tuple[int, int, int, int]  # Top, left, height and width.
Shape: TypeAlias = tuple[Box, ...]  # Equal sets of cells give equal shapes.
Plane: TypeAlias = Literal["free", "scratch", "result"]


class Operation(NamedTuple):
    """It sets target to first & second, each of which is read at an offset."""

    target: Plane
    first: Plane
    first_rows: int
    first_cols: int
    second: Plane
    second_rows: int
    second_cols: int


def shape_of(cells: Sequence[Cell]) -> Shape:
    """Tile sorted, distinct cells with boxes: their runs along rows, stacked where they line up."""
    runs = sorted((left, width, row) for row, left, width in _row_runs(cells))
    stacks = groupby(enumerate(runs), lambda pair: (*pair[1][:2], pair[1][2] - pair[0]))
    boxes = []
    for (left, width, _), stack in stacks:
        rows = [run[2] for _, run in stack]
        boxes.append((rows[0], left, len(rows), width))
    return tuple(boxes)


def _row_runs(cells: Sequence[Cell]) -> Iterator[tuple[int, int, int]]:
    """Give each run as (row, left, width). Its end is found by bisection, as a large block has a million cells."""
    first = 0
    while first < len(cells):
        row, left = cells[first]
        width = _run_length(cells, first)
        yield row, left, width
        first += width


def _run_length(cells: Sequence[Cell], first: int) -> int:
    row, left = cells[first]
    return bisect_left(range(len(cells) - first), True, key=lambda count: cells[first + count] != (row, left + count))


def bounds(shape: Shape) -> tuple[int, int, int, int]:
    """Return the first row, the first column, the last row and the last column."""
    tops, lefts, bottoms, rights = zip(*((r, c, r + h - 1, c + w - 1) for r, c, h, w in shape), strict=True)
    return min(tops), min(lefts), max(bottoms), max(rights)


def shifted(shape: Shape, rows: int, cols: int) -> Shape:
    return tuple((top + rows, left + cols, height, width) for top, left, height, width in shape)


def recipe(shape: Shape) -> Iterator[Operation]:
    for index, (top, left, height, width) in enumerate(shape):
        # A free box ANDed with itself further along is a longer free box, so its size doubles each time.
        strides = [(0, cols) for cols in _doublings(width)] + [(rows, 0) for rows in _doublings(height)]
        rows, cols = strides.pop() if strides and index == 0 else (0, 0)
        source: Plane = "free"
        for stride in strides:
            yield Operation("scratch", source, 0, 0, source, *stride)
            source = "scratch"
        if index == 0:
            yield Operation("result", source, top, left, source, top + rows, left + cols)
        else:
            yield Operation("result", source, top, left, "result", 0, 0)


def _doublings(length: int) -> Iterator[int]:
    covered = 1
    while covered < length:
        yield min(covered, length - covered)
        covered *= 2
