"""What makes a good board of each of the four puzzles."""

from collections.abc import Iterator
from itertools import islice

from fastgrid._base.errors import BoardError
from fastgrid._base.limits import MAX_SHARK_SIDE
from fastgrid._base.types import Board, Cell
from fastgrid._reading.boards.board import Format, read_board
from fastgrid._reading.boards.numbers import Numbers
from fastgrid._reading.cells import Symbols
from fastgrid._reading.table import Table

_MAZE_SYMBOLS = str.maketrans("SMA01", "#...#")


def read_log(board: Board) -> list[str]:
    """Rows of 0, 1, B and E."""
    return read_board(board, _LOG, mistaken_for=(_ROBOT, _MAZE, _SHARK))


def read_robot(board: Board) -> list[str]:
    """Rows of 0 and 1."""
    return read_board(board, _ROBOT, mistaken_for=(_LOG, _DRAWN_MAZE, _SHARK))


def read_maze(board: Board) -> list[str]:
    """Rows of . and #."""
    return read_board(board, _MAZE, mistaken_for=(_LOG, _SHARK))


def read_shark(board: Board) -> list[list[int]]:
    """Rows that hold each cell's fish number and direction in turn."""
    return read_board(board, _SHARK, mistaken_for=(_LOG, _ROBOT, _MAZE))


def _find(rows: list[str], symbol: str) -> Iterator[Cell]:
    for row, text in enumerate(rows):
        col = -1
        while (col := text.find(symbol, col + 1)) >= 0:
            yield row, col


def _finish_log(table: Table[str]) -> list[str]:
    for symbol, meaning in (("B", "the log"), ("E", "the goal")):
        cells = list(islice(_find(table.rows, symbol), 4))
        rule = f"{meaning} is three {symbol} in a straight, unbroken line"
        if not cells:
            raise BoardError(f"the board has no {symbol}; {rule}")
        if len(cells) > 3:
            raise table.error(*cells[3], f"this is a fourth {symbol}; {rule}, and the input must be one board")
        if len(cells) < 3:
            raise table.error(*cells[0], f"the board has only {len(cells)} {symbol}; {rule}")
        row, col = cells[0]
        if cells[1:] not in ([(row, col + 1), (row, col + 2)], [(row + 1, col), (row + 2, col)]):
            raise table.error(row, col, f"{symbol} stands at {cells[0]}, {cells[1]} and {cells[2]}, but {rule}")
    return table.rows


def _finish_robot(table: Table[str]) -> list[str]:
    if table.shape[1] < 2:
        raise table.error(0, 0, "the board is one cell wide, but the robot starts on (0, 0) and (0, 1)")
    if (col := table.rows[0].find("1", 0, 2)) >= 0:
        raise table.error(0, col, f"the robot starts on (0, 0) and (0, 1), but (0, {col}) is a wall")
    return table.rows


def _finish_maze(table: Table[str]) -> list[str]:
    height, width = table.shape
    start, goal = (height - 1, 0), (0, width - 1)
    for symbol, corner, meaning in (("M", start, "start, at the bottom left"), ("A", goal, "goal, at the top right")):
        for cell in _find(table.rows, symbol):
            if cell != corner:
                raise table.error(*cell, f"{symbol!r} may only mark the {meaning}")
    rows = [row.translate(_MAZE_SYMBOLS) for row in table.rows]
    if rows[-1][0] == "#":
        raise table.error(*start, f"the player starts at the bottom left, but {start} is a wall")
    return rows


def _finish_shark(table: Table[list[int]]) -> list[list[int]]:
    height, width = table.shape
    seen: dict[int, Cell] = {}
    for row, numbers in enumerate(table.rows):
        for col, (fish, direction) in enumerate(zip(numbers[::2], numbers[1::2], strict=True)):
            if not 1 <= fish <= height * width:
                cause = f"there is no fish {fish} on a {height}x{width} board; they run from 1 to {height * width}"
                raise table.error(row, 2 * col, cause)
            if fish in seen:
                raise table.error(row, 2 * col, f"fish {fish} is at both {seen[fish]} and {(row, col)}")
            if not 1 <= direction <= 8:
                raise table.error(row, 2 * col + 1, f"fish {fish} has direction {direction}; use 1 to 8")
            seen[fish] = row, col
    return table.rows


_LOG = Format(Symbols("log", "01BE", advice="0, 1, B or E"), _finish_log, spots_two_boards=True)
_ROBOT = Format(Symbols("robot", "01", advice="0 or 1"), _finish_robot)
_MAZE = Format(Symbols("maze", ".#SMA", "01", advice=". and #, or else 0 and 1"), _finish_maze)
# Most robot boards are also mazes of 0 and 1, so only these symbols show that a board was meant as a maze.
_DRAWN_MAZE = Format(Symbols("maze", ".#SMA", advice=". and #"), _finish_maze)
_SHARK = Format(
    Numbers("shark", per_cell=2, max_side=MAX_SHARK_SIDE, one_line=(4, 4)), _finish_shark, spots_two_boards=True
)
