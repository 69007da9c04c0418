"""A knight jumps from the top left to the bottom right. It is the model for "Adding a puzzle" in the manual."""

from collections.abc import Collection
from types import MappingProxyType

from fastgrid._base.scene import Scene
from fastgrid._base.types import Board, Cell
from fastgrid._puzzles.walls import WallsPuzzle, scattered
from fastgrid._reading import Format, Symbols, Table, read_board
from fastgrid._rules.game import Game
from fastgrid._rules.walls import require_free, scenery, shifted, unknown_move
from fastgrid.pieces import Move, Piece

_JUMPS = {
    **{"UUL": (-2, -1), "UUR": (-2, 1), "DDL": (2, -1), "DDR": (2, 1)},
    **{"LLU": (-1, -2), "LLD": (1, -2), "RRU": (-1, 2), "RRD": (1, 2)},
}
_PIECE = Piece([[(0, 0)]], [Move(name, shift=shift) for name, shift in _JUMPS.items()])


def _corners(height: int, width: int) -> Collection[Cell]:
    return (0, 0), (height - 1, width - 1)


def _finish(table: Table[str]) -> list[str]:
    for row, col in _corners(*table.shape):
        if table.rows[row][col] == "1":
            raise table.error(row, col, "the knight's start and goal must be free")
    return table.rows


_FORMAT = Format(Symbols("knight", "01", advice="0 or 1"), _finish)


class KnightGame(Game[Cell]):
    """A state is the knight's cell."""

    move_names = tuple(_JUMPS)

    def __init__(self, rows: list[str]) -> None:
        self._walls = scenery(rows)
        self.start, self._goal = _corners(len(rows), len(rows[0]))

    def after(self, state: Cell, move: str) -> Cell:
        if move not in _JUMPS:
            raise unknown_move("knight", self.move_names)
        landing = shifted([state], _JUMPS[move])
        require_free(self._walls, landing, "the knight would land on")
        return landing[0]

    def unfinished(self, state: Cell) -> str | None:
        return None if state == self._goal else f"the knight is on {state}, not on {self._goal}"

    def scene(self, state: Cell, move: str | None) -> Scene:
        return Scene(self._walls, [state], [self._goal], move)


class Knight(WallsPuzzle):
    name = "knight"
    samples = ("3\n000\n010\n000\n",)
    sides = range(3, 31)
    telling_sides = range(3, 9)
    families = MappingProxyType({"open": scattered(0, 20, _corners), "cluttered": scattered(30, 60, _corners)})
    game = KnightGame
    kept_free = staticmethod(_corners)

    def read(self, board: Board) -> list[str]:
        return read_board(board, _FORMAT)

    def route(self, board: Board) -> list[str] | None:
        from fastgrid._grids.grid import Grid  # At the top, it would make every command wait for NumPy.

        rows = self.read(board)
        walls = [[cell == "1" for cell in row] for row in rows]
        found = Grid(walls, _PIECE).route(*_corners(len(rows), len(rows[0])))
        return None if found is None else found.moves

    def check_request(self, height: int, width: int, solvable: bool | None) -> None:
        if min(height, width) < 2:
            raise ValueError(f"a {height}x{width} board has no room for the knight to jump")
