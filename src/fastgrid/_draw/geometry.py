"""Where a body is, and how it turned. A spot is a (row, col) that may lie between cells."""

from collections.abc import Iterable, Sequence
from math import cos, pi, sin
from typing import NamedTuple, TypeAlias

from fastgrid._base.types import Cell

Spot: TypeAlias = tuple[float, float]


class Turn(NamedTuple):
    pivot: Spot
    angle: float  # In radians, clockwise.

    def carry(self, spot: Spot, share: float = 1) -> Spot:
        """Where `spot` is after this share of the turn."""
        down, across = spot[0] - self.pivot[0], spot[1] - self.pivot[1]
        sine, cosine = sin(self.angle * share), cos(self.angle * share)
        return self.pivot[0] + down * cosine + across * sine, self.pivot[1] + across * cosine - down * sine


def centre(spots: Iterable[Spot]) -> Spot:
    """The middle of the bounding box."""
    rows, cols = zip(*spots, strict=True)
    return (min(rows) + max(rows)) / 2, (min(cols) + max(cols)) / 2


def between(start: Spot, end: Spot, share: float) -> Spot:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def is_slide(before: Sequence[Cell], after: Sequence[Cell]) -> bool:
    """Whether the body kept its outline."""
    (row0, col0), (row1, col1) = min(before), min(after)
    return {(row + row1 - row0, col + col1 - col0) for row, col in before} == set(after)


def find_turn(before: Sequence[Cell], after: Sequence[Cell]) -> Turn | None:
    """The quarter turn about a cell of the body that changes its outline from `before` to `after`, if there is one."""
    if is_slide(before, after):
        return None
    (row0, col0), (row1, col1) = centre(before), centre(after)
    for sense in (1, -1):
        # The pivot is the right-angled corner of an isosceles triangle on the two centres.
        pivot = (row0 + row1 + sense * (col1 - col0)) / 2, (col0 + col1 - sense * (row1 - row0)) / 2
        turn = Turn(pivot, sense * pi / 2)
        if pivot in before and {(round(row, 3), round(col, 3)) for row, col in map(turn.carry, before)} == set(after):
            return turn
    return None
