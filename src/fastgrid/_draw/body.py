"""A body's cells, as an outline that is worked out once and a place. A move then costs the same for any size."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import NamedTuple, TypeAlias

from fastgrid._base.lazy import lazy_property
from fastgrid._base.types import Cell

Spot: TypeAlias = tuple[float, float]  # A (row, col) that may lie between cells.


class Block(NamedTuple):
    """A rectangle of cells. All four sides belong to it."""

    top: int
    left: int
    bottom: int
    right: int


class Outline:
    """Cells as seen from the top left of their bounding box: a number for each row, with a bit for each column."""

    def __init__(self, rows: Mapping[int, int]) -> None:
        self.rows = rows
        self.height, self.width = max(rows, default=-1) + 1, max(rows.values(), default=0).bit_length()

    @lazy_property
    def blocks(self) -> list[Block]:
        """Rectangles that hold each cell once."""
        return _stack(self.rows, _runs)

    @lazy_property
    def slabs(self) -> list[Block]:
        """Rectangles that fill the space between the centres of every 2x2 square of cells."""
        return [Block(top, left, bottom + 1, right + 1) for top, left, bottom, right in _stack(self._squares, _runs)]

    @lazy_property
    def strokes(self) -> list[Block]:
        """Lines that join the centres of neighbouring cells, except inside a slab, and a dot for each lone cell."""
        rows, squares = self.rows, self._squares
        across, down, alone = {}, {}, {}
        for row, bits in rows.items():
            above, below = rows.get(row - 1, 0), rows.get(row + 1, 0)
            across[row] = bits & bits >> 1 & ~(squares[row] & squares.get(row - 1, 0))
            down[row] = bits & below & ~(squares[row] & squares[row] << 1)
            alone[row] = bits & ~(bits << 1 | bits >> 1 | above | below)
        return sorted(
            [Block(row, left, row, right + 1) for row in rows for left, right in _runs(across[row])]
            + [block._replace(bottom=block.bottom + 1) for block in _stack(down, _columns)]
            + _stack(alone, _columns)
        )

    @lazy_property
    def _squares(self) -> dict[int, int]:
        """The top left cell of each 2x2 square."""
        pairs = {row: bits & self.rows.get(row + 1, 0) for row, bits in self.rows.items()}
        return {row: bits & bits >> 1 for row, bits in pairs.items()}


class Body(Collection[Cell]):
    """An outline whose bounding box starts at (top, left)."""

    __slots__ = ("left", "outline", "top")

    def __init__(self, outline: Outline, top: int, left: int) -> None:
        self.outline, self.top, self.left = outline, top, left

    @staticmethod
    def of(cells: Collection[Cell]) -> "Body":
        if type(cells) is Body:
            return cells
        top, left = min(cells, default=(0, 0))[0], min((col for _, col in cells), default=0)
        rows: dict[int, int] = defaultdict(int)
        for row, col in cells:
            rows[row - top] |= 1 << (col - left)
        return Body(Outline(dict(rows)), top, left)

    @staticmethod
    def of_rows(rows: Mapping[int, int]) -> "Body":
        """From a number for each row that has cells, with a bit for each column."""
        top, left = min(rows, default=0), min((next(_set_bits(bits)) for bits in rows.values()), default=0)
        return Body(Outline({row - top: bits >> left for row, bits in rows.items()}), top, left)

    def shifted(self, down: int, across: int) -> "Body":
        return Body(self.outline, self.top + down, self.left + across)

    @property
    def centre(self) -> Spot:
        """The middle of the bounding box."""
        return self.top + (self.outline.height - 1) / 2, self.left + (self.outline.width - 1) / 2

    @property
    def corners(self) -> tuple[Cell, Cell]:
        """The first and last cell of the bounding box."""
        return (self.top, self.left), (self.top + self.outline.height - 1, self.left + self.outline.width - 1)

    def looks_like(self, other: "Body") -> bool:
        return self.outline is other.outline or self.outline.rows == other.outline.rows

    def runs(self) -> Iterator[tuple[int, slice]]:
        """The row and the columns of each unbroken line of cells."""
        for top, left, bottom, right in self.outline.blocks:
            cols = slice(self.left + left, self.left + right + 1)
            yield from ((self.top + row, cols) for row in range(top, bottom + 1))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Body) and (self.top, self.left) == (other.top, other.left) and self.looks_like(other)

    def __contains__(self, cell: object) -> bool:
        match cell:
            case (int(row), int(col)) if col >= self.left:
                return bool(self.outline.rows.get(row - self.top, 0) >> (col - self.left) & 1)
        return False

    def __iter__(self) -> Iterator[Cell]:
        return ((row, col) for row, cols in self.runs() for col in range(cols.start, cols.stop))

    def __len__(self) -> int:
        return sum(bits.bit_count() for bits in self.outline.rows.values())


def _runs(bits: int) -> Iterator[tuple[int, int]]:
    """The first and last column of each run of ones."""
    return zip(_set_bits(bits & ~(bits << 1)), _set_bits(bits & ~(bits >> 1)), strict=True)


def _columns(bits: int) -> Iterator[tuple[int, int]]:
    return ((col, col) for col in _set_bits(bits))


def _set_bits(bits: int) -> Iterator[int]:
    while bits:
        yield (bits & -bits).bit_length() - 1
        bits &= bits - 1


def _stack(rows: Mapping[int, int], split: Callable[[int], Iterator[tuple[int, int]]]) -> list[Block]:
    """Split each row into spans, and join each span to an equal one just above it."""
    tops: dict[tuple[int, int, int], int] = {}
    for row in sorted(rows):
        for left, right in split(rows[row]):
            tops[row, left, right] = tops.pop((row - 1, left, right), row)
    return [Block(top, left, bottom, right) for (bottom, left, right), top in tops.items()]
