"""Cross a maze whose walls fall."""

from fastgrid._base.types import Board
from fastgrid._rules import read_maze


def maze_escape(board: Board) -> bool:
    """Whether the player can get from the bottom left to the top right, while every wall drops a row a second.

    >>> maze_escape(["...", "#..", "..."])
    True
    >>> maze_escape(["...", "##.", "..."])
    False
    """
    rows = read_maze(board)
    height, width = len(rows), len(rows[0])
    cells = {(row, col) for row in range(height) for col in range(width)}
    walls = {(row, col) for row, col in cells if rows[row][col] == "#"}

    places = {(height - 1, 0)}  # Everywhere that the player could be by now.
    while places and walls:
        steps = {(row + down, col + right) for row, col in places for down in (-1, 0, 1) for right in (-1, 0, 1)}
        places = (steps & cells) - walls
        walls = {(row + 1, col) for row, col in walls} & cells
        places -= walls
    # Whoever outlives the walls can walk to the goal. Whoever got there sooner can wait, as no wall falls into row 0.
    return bool(places)
