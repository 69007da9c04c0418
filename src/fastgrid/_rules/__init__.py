"""The rules of the puzzles, in plain Python: a module for each, with the format of its boards and its `Game`.

The readers are here, because each tells a user whose board belongs to another puzzle.
"""

from fastgrid._base.types import Board
from fastgrid._reading import read_board
from fastgrid._rules import log, maze, robot, shark


def read_log(board: Board) -> list[str]:
    """Rows of 0, 1, B and E."""
    return read_board(board, log.FORMAT, mistaken_for=(robot.FORMAT, maze.FORMAT, shark.FORMAT))


def read_robot(board: Board) -> list[str]:
    """Rows of 0 and 1."""
    return read_board(board, robot.FORMAT, mistaken_for=(log.FORMAT, maze.DRAWN_FORMAT, shark.FORMAT))


def read_maze(board: Board) -> list[str]:
    """Rows of . and #."""
    return read_board(board, maze.FORMAT, mistaken_for=(log.FORMAT, shark.FORMAT))


def read_shark(board: Board) -> list[list[int]]:
    """Rows that hold each cell's fish number and direction in turn."""
    return read_board(board, shark.FORMAT, mistaken_for=(log.FORMAT, robot.FORMAT, maze.FORMAT))
