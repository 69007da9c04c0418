"""Ways to simplify a board with walls while it still shows a fault."""

from collections.abc import Callable, Iterator

from fastgrid._puzzles.walls import with_cell

_TRY_EVERY_CUT_UP_TO = 10  # A side of n has n * n ways to lose a row and a column.


def cut_lines(rows: list[str], fails: Callable[[list[str]], bool]) -> list[str]:
    """Take rows and as many columns out of a square board, for as long as it still fails."""
    while (smaller := next(filter(fails, _cuts(rows)), None)) is not None:
        rows = smaller
    return rows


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


def clear_walls(rows: list[str], fails: Callable[[list[str]], bool], free: str, wall: str) -> list[str]:
    """Remove walls in ever smaller groups, down to each one alone."""
    group = sum(row.count(wall) for row in rows)
    while group:
        walls = [(row, col) for row, line in enumerate(rows) for col, cell in enumerate(line) if cell == wall]
        for first in range(0, len(walls), group):
            cleared = rows
            for row, col in walls[first : first + group]:
                cleared = with_cell(cleared, row, col, free)
            if fails(cleared):
                rows = cleared
        group //= 2
    return rows
