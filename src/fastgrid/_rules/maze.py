"""The maze (Baekjoon 16954): cross from the bottom left to the top right while the walls fall."""

from typing import TypeAlias

from fastgrid._base.scene import Scene
from fastgrid._reading import Format, Symbols, Table
from fastgrid._rules.game import Game, IllegalMove
from fastgrid._rules.walls import SLIDES, cells_marked, unknown_move

MazeState: TypeAlias = tuple[int, int, int]  # The player's row and column, and how many rows the walls have fallen.

_AS_DRAWN = str.maketrans("SMA01", "#...#")
_STEPS = {**SLIDES, "UL": (-1, -1), "UR": (-1, 1), "DL": (1, -1), "DR": (1, 1), "W": (0, 0)}


def _finish(table: Table[str]) -> list[str]:
    height, width = table.shape
    start, goal = (height - 1, 0), (0, width - 1)
    for symbol, corner, meaning in (("M", start, "start, at the bottom left"), ("A", goal, "goal, at the top right")):
        for cell in cells_marked(table.rows, symbol):
            if cell != corner:
                raise table.error(*cell, f"{symbol!r} may only mark the {meaning}")
    rows = [row.translate(_AS_DRAWN) for row in table.rows]
    if rows[-1][0] == "#":
        raise table.error(*start, f"the player starts at the bottom left, but {start} is a wall")
    return rows


FORMAT = Format(Symbols("maze", ".#SMA", "01", advice=". and #, or else 0 and 1"), _finish)
# Most robot boards are also mazes of 0 and 1, so only these symbols show that a board was meant as a maze.
DRAWN_FORMAT = Format(Symbols("maze", ".#SMA", advice=". and #"), _finish)


class MazeGame(Game[MazeState]):
    move_names = tuple(_STEPS)

    def __init__(self, rows: list[str]) -> None:
        self.walls = rows
        self.start = len(rows) - 1, 0, 0
        self._goal = 0, len(rows[0]) - 1

    def after(self, state: MazeState, move: str) -> MazeState:
        if move not in _STEPS:
            raise unknown_move("maze", self.move_names)
        row, col, drop = state
        down, right = _STEPS[move]
        row, col = row + down, col + right
        if not (0 <= row < len(self.walls) and 0 <= col < len(self.walls[0])):
            raise IllegalMove(f"the player would step onto ({row}, {col}), which is off the board")
        if self._is_wall(row, col, drop):
            raise IllegalMove(f"the player would step onto the wall that is then at ({row}, {col})")
        if self._is_wall(row, col, drop + 1):
            raise IllegalMove(f"a wall would fall on the player at ({row}, {col})")
        return row, col, drop + 1

    def _is_wall(self, row: int, col: int, drop: int) -> bool:
        return row >= drop and self.walls[row - drop][col] == "#"

    def unfinished(self, state: MazeState) -> str | None:
        player = state[:2]
        if player == self._goal:
            return None
        return f"the player is on {player}, not on the corner {self._goal}"

    def scene(self, state: MazeState, move: str | None) -> Scene:
        row, col, drop = state
        return Scene(self.walls, ((row, col),), (self._goal,), move, drop=drop)
