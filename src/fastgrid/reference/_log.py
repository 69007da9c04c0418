"""Carry a log of three cells between trees."""

from collections import deque
from collections.abc import Iterator

from fastgrid._base.types import Board, Cell
from fastgrid._rules import read_log

Log = tuple[Cell, ...]  # Its three cells in reading order, so the centre is the second.


def log_moves(board: Board) -> int:
    """The fewest moves that take the log from the B cells to the E cells, or 0 if there is no way.

    >>> log_moves(["B0011", "B0000", "B0000", "11000", "EEE00"])
    9
    """
    symbols = {(row, col): symbol for row, line in enumerate(read_log(board)) for col, symbol in enumerate(line)}
    free = {cell for cell in symbols if symbols[cell] != "1"}
    start = tuple(cell for cell in symbols if symbols[cell] == "B")
    goal = tuple(cell for cell in symbols if symbols[cell] == "E")

    moves = {start: 0}
    queue = deque([start])
    while queue:
        log = queue.popleft()
        if log == goal:
            return moves[log]
        for moved in _next_places(log, free):
            if moved not in moves:
                moves[moved] = moves[log] + 1
                queue.append(moved)
    return 0


def _next_places(log: Log, free: set[Cell]) -> Iterator[Log]:
    for down, right in ((-1, 0), (1, 0), (0, -1), (0, 1)):
        slid = tuple((row + down, col + right) for row, col in log)
        if free.issuperset(slid):
            yield slid

    row, col = log[1]
    if all((row + down, col + right) in free for down in (-1, 0, 1) for right in (-1, 0, 1)):
        lying = (row, col - 1), (row, col), (row, col + 1)
        upright = (row - 1, col), (row, col), (row + 1, col)
        yield upright if log == lying else lying
