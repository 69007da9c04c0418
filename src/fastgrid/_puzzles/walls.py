"""What the puzzles share whose boards are rows of one symbol a cell, with walls among them."""

from collections.abc import Callable, Collection, Iterator
from typing import TypeAlias

from fastgrid._base.errors import BoardError
from fastgrid._base.types import Cell
from fastgrid._puzzles.families.layouts import Sketch
from fastgrid._puzzles.families.seeded_random import SeededRandom
from fastgrid._puzzles.protocol import Family, Puzzle

# Takes a board's height and width, and returns the cells on which a generated board has no wall, such as the start.
KeptFree: TypeAlias = Callable[[int, int], Collection[Cell]]

_TRY_EVERY_CUT_UP_TO = 10  # A side of n has n * n ways to lose a row and a column.


def scattered(least: int, most: int, kept_free: KeptFree, symbols: bytes = b"01") -> Family[str]:
    """A family with walls at random, on `least` to `most` percent of the cells."""
    return lambda rng, height, width: finished(Sketch(rng, height, width, rng.between(least, most), symbols), kept_free)


def finished(sketch: Sketch, kept_free: KeptFree) -> list[str]:
    for row, col in kept_free(sketch.height, sketch.width):
        sketch.clear(row, col, row, col)
    return sketch.rows()


def size_line(rows: list[str]) -> str:
    height, width = len(rows), len(rows[0])
    return f"{height}\n" if height == width else f"{height} {width}\n"


class WallsPuzzle(Puzzle[str]):
    """A puzzle with walls, whose boards this class writes, changes and shrinks."""

    has_walls = True
    free, wall = "0", "1"

    @staticmethod
    def kept_free(height: int, width: int) -> Collection[Cell]:
        """The cells on which a generated or changed board has no wall."""
        return ()

    def write(self, rows: list[str]) -> str:
        return size_line(rows) + "\n".join(rows) + "\n"

    def move_count_without_walls(self, rows: list[str]) -> int | None:
        return self.move_count([row.replace(self.wall, self.free) for row in rows])

    def nudge(self, rows: list[str], rng: SeededRandom) -> list[str]:
        height, width = len(rows), len(rows[0])
        row, col = divmod(rng.below(height * width), width)
        if rows[row][col] == self.wall:
            return _with_cell(rows, row, col, self.free)
        if rows[row][col] == self.free and (row, col) not in self.kept_free(height, width):
            return _with_cell(rows, row, col, self.wall)
        return rows.copy()

    def shrink(self, rows: list[str], fails: Callable[[list[str]], bool]) -> list[str]:
        """Take out rows and as many columns. Then remove walls in ever smaller groups, down to each one alone."""
        while smaller := next((cut for cut in _cuts(rows) if self._is_well_formed(cut) and fails(cut)), None):
            rows = smaller
        group = sum(row.count(self.wall) for row in rows)
        while group:
            walls = [(row, col) for row, line in enumerate(rows) for col, cell in enumerate(line) if cell == self.wall]
            for first in range(0, len(walls), group):
                cleared = rows
                for row, col in walls[first : first + group]:
                    cleared = _with_cell(cleared, row, col, self.free)
                if fails(cleared):
                    rows = cleared
            group //= 2
        return rows

    def _is_well_formed(self, rows: list[str]) -> bool:
        try:
            self.answer(rows)
        except BoardError:
            return False
        return True


def _with_cell(rows: list[str], row: int, col: int, symbol: str) -> list[str]:
    copy = rows.copy()
    copy[row] = rows[row][:col] + symbol + rows[row][col + 1 :]
    return copy


def _cuts(rows: list[str]) -> Iterator[list[str]]:
    side = len(rows)
    count = side // 2
    while count:
        starts = sorted({*range(0, side - count, count), side - count})
        if side <= _TRY_EVERY_CUT_UP_TO or len(starts) <= 4:
            corners = [(top, left) for top in starts for left in starts]
        else:
            corners = [*zip(starts, starts, strict=True), *zip(starts, reversed(starts), strict=True)]
        for top, left in corners:
            yield [row[:left] + row[left + count :] for row in rows[:top] + rows[top + count :]]
        count //= 2
