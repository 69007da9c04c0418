"""Drive a robot of two cells to the far corner."""

from collections import deque
from collections.abc import Iterator

from fastgrid._base.types import Board, Cell
from fastgrid._rules import read_robot

Robot = frozenset[Cell]


def robot_moves(board: Board) -> int:
    """The fewest moves until the robot covers the bottom right corner, or -1 if there is no way.

    >>> robot_moves([[0, 0, 0, 1, 1], [0, 0, 0, 1, 0], [0, 1, 0, 1, 1], [1, 1, 0, 0, 1], [0, 0, 0, 0, 0]])
    7
    """
    rows = read_robot(board)
    free = {(row, col) for row, line in enumerate(rows) for col, symbol in enumerate(line) if symbol == "0"}
    start = frozenset({(0, 0), (0, 1)})
    corner = len(rows) - 1, len(rows[0]) - 1

    moves = {start: 0}
    queue = deque([start])
    while queue:
        robot = queue.popleft()
        if corner in robot:
            return moves[robot]
        for moved in _next_places(robot, free):
            if moved not in moves:
                moves[moved] = moves[robot] + 1
                queue.append(moved)
    return -1


def _next_places(robot: Robot, free: set[Cell]) -> Iterator[Robot]:
    for down, right in ((-1, 0), (1, 0), (0, -1), (0, 1)):
        slid = frozenset((row + down, col + right) for row, col in robot)
        if slid <= free:
            yield slid
            # A slide sideways shows a free 2x2 square, so either end may stay while the other swings through it.
            if slid.isdisjoint(robot):
                for row, col in robot:
                    yield frozenset({(row, col), (row + down, col + right)})
