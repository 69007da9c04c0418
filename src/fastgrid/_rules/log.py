"""The log (Baekjoon 1938): slide and turn three cells in a line from B to E."""

from itertools import islice

from fastgrid._base.errors import BoardError
from fastgrid._base.scene import Scene
from fastgrid._reading import Format, Symbols, Table
from fastgrid._rules.game import Game
from fastgrid._rules.walls import SLIDES, cells_marked, require_free, scenery, shifted, unknown_move


def _finish(table: Table[str]) -> list[str]:
    for symbol, meaning in (("B", "the log"), ("E", "the goal")):
        cells = list(islice(cells_marked(table.rows, symbol), 4))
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


FORMAT = Format(Symbols("log", "01BE", advice="0, 1, B or E"), _finish, spots_two_boards=True)


class LogGame(Game):
    def __init__(self, rows: list[str]) -> None:
        self._trees = scenery(rows)
        self._log = tuple(cells_marked(rows, "B"))
        self._goal = tuple(cells_marked(rows, "E"))

    def play(self, move: str) -> None:
        if move in SLIDES:
            moved = shifted(self._log, SLIDES[move])
            require_free(self._trees, moved, "the log would cover", "tree")
        elif move == "T":
            row, col = self._log[1]
            square = [(row + down, col + right) for down in (-1, 0, 1) for right in (-1, 0, 1)]
            require_free(self._trees, square, f"the turn about ({row}, {col}) would sweep", "tree")
            moved = tuple(square[1::3] if self._log[0][0] == row else square[3:6])
        else:
            raise unknown_move("log", [*SLIDES, "T"])
        self._log = moved

    def unfinished(self) -> str | None:
        if self._log == self._goal:
            return None
        return f"the log lies from {self._log[0]} to {self._log[2]}, not from {self._goal[0]} to {self._goal[2]}"

    def scene(self, move: str | None) -> Scene:
        return Scene(self._trees, self._log, self._goal, move)
