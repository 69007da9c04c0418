"""The part of a board that is shown."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from fastgrid._base.scene import Scene
from fastgrid._base.types import Cell
from fastgrid._draw.body import Body, Spot

if TYPE_CHECKING:
    from numpy.typing import NDArray

_NUMBERED_SIDE = 30


class Viewport(NamedTuple):
    top: int
    left: int
    height: int
    width: int
    is_numbered: bool = False  # Whether its rows and columns have their numbers beside them.

    @classmethod
    def whole(cls, scene: Scene) -> "Viewport":
        height, width = len(scene.walls), len(scene.walls[0])
        return cls(0, 0, height, width, scene.numbered and max(height, width) <= _NUMBERED_SIDE)

    def crop(self, cells: "NDArray[Any]") -> "NDArray[Any]":
        """Return the part of an array of the board's shape that lies inside the viewport."""
        return cells[self.top : self.top + self.height, self.left : self.left + self.width]

    def part(self, centre: Spot, height: int, width: int) -> "Viewport":
        """The part of at most this size that lies most evenly about `centre`."""
        height, width = min(height, self.height), min(width, self.width)
        top = min(max(round(centre[0] - (height - 1) / 2), self.top), self.top + self.height - height)
        left = min(max(round(centre[1] - (width - 1) / 2), self.left), self.left + self.width - width)
        return Viewport(top, left, height, width, self.is_numbered)

    def cells_of(self, body: Body) -> Iterator[Cell]:
        """The body's cells inside the viewport, counted from the viewport's top left."""
        for row, cols in body.runs():
            if 0 <= row - self.top < self.height:
                inside = range(max(cols.start - self.left, 0), min(cols.stop - self.left, self.width))
                yield from ((row - self.top, col) for col in inside)

    def rows(self, scene: Scene) -> Iterator[str]:
        """The walls inside the viewport, where they lie after falling."""
        for row in range(self.top - scene.drop, self.top - scene.drop + self.height):
            yield scene.walls[row][self.left : self.left + self.width] if row >= 0 else "." * self.width

    def describe(self) -> str:
        bottom, right = self.top + self.height - 1, self.left + self.width - 1
        return f"rows {self.top} to {bottom}, columns {self.left} to {right}"
