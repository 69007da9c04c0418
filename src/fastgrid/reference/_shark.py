"""Eat the most among fish that move."""

from fastgrid._base.types import Board, Cell
from fastgrid._rules import read_shark

Cells = dict[Cell, tuple[int, int] | None]  # Each cell's fish as (number, direction), or None once it is empty.

_STEPS = {1: (-1, 0), 2: (-1, -1), 3: (0, -1), 4: (1, -1), 5: (1, 0), 6: (1, 1), 7: (0, 1), 8: (-1, 1)}


def shark_score(board: Board) -> int:
    """The largest sum of fish numbers that the shark can eat.

    >>> shark_score(["7 6 2 3 15 6 9 8", "3 1 1 8 14 7 10 1", "6 1 13 6 4 3 11 4", "16 1 8 7 5 2 12 2"])
    33
    """
    cells: Cells = {}
    for row, numbers in enumerate(read_shark(board)):
        for col in range(len(numbers) // 2):
            cells[row, col] = numbers[2 * col], numbers[2 * col + 1]
    return _best_score(cells, (0, 0))


def _best_score(cells: Cells, shark: Cell) -> int:
    """The most that the shark can eat from here on, the fish in its own cell included."""
    eaten = cells[shark]
    if eaten is None:
        return 0
    number, direction = eaten
    cells = {**cells, shark: None}
    _move_fish(cells, shark)

    best = 0
    target = shark
    while (target := _ahead(target, direction)) in cells:
        best = max(best, _best_score(cells, target))
    return number + best


def _move_fish(cells: Cells, shark: Cell) -> None:
    places = {fish[0]: (cell, fish[1]) for cell, fish in cells.items() if fish}
    for number in sorted(places):
        cell, direction = places[number]
        for _ in range(8):
            target = _ahead(cell, direction)
            if target in cells and target != shark:
                other = cells[target]
                cells[cell], cells[target] = other, (number, direction)
                if other:
                    places[other[0]] = cell, other[1]
                break
            direction = direction % 8 + 1


def _ahead(cell: Cell, direction: int) -> Cell:
    down, right = _STEPS[direction]
    return cell[0] + down, cell[1] + right
