"""The log (Baekjoon 1938): slide and turn three cells in a line from B to E."""

from itertools import islice, product

from fastgrid._base.errors import BoardError
from fastgrid._base.scene import Scene
from fastgrid._base.types import Cell
from fastgrid._reading import Format, Symbols, Table
from fastgrid._rules.walls import (
    LYING,
    SLIDES,
    UPRIGHT,
    PieceGame,
    PieceState,
    cells_marked,
    require_free,
    scenery,
    unknown_move,
)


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


class LogGame(PieceGame):
    """A state's (row, col) is the middle of the log."""

    move_names = (*SLIDES, "T")

    def __init__(self, rows: list[str]) -> None:
        self.walls = scenery(rows)
        self.start = _state_marked(rows, "B")
        self.goals = [_state_marked(rows, "E")]

    def after(self, state: PieceState, move: str) -> PieceState:
        row, col, pose = state
        if move in SLIDES:
            down, right = SLIDES[move]
            moved = row + down, col + right, pose
            require_free(self.walls, _cells(moved), "the log would cover", "tree")
            return moved
        if move == "T":
            square = product((row - 1, row, row + 1), (col - 1, col, col + 1))
            require_free(self.walls, square, f"the turn about ({row}, {col}) would sweep", "tree")
            return row, col, UPRIGHT if pose == LYING else LYING
        raise unknown_move("log", self.move_names)

    def unfinished(self, state: PieceState) -> str | None:
        if state in self.goals:
            return None
        log, goal = _cells(state), _cells(self.goals[0])
        return f"the log lies from {log[0]} to {log[2]}, not from {goal[0]} to {goal[2]}"

    def scene(self, state: PieceState, move: str | None) -> Scene:
        return Scene(self.walls, _cells(state), _cells(self.goals[0]), move)


def _state_marked(rows: list[str], symbol: str) -> PieceState:
    (first_row, _), (row, col), _ = cells_marked(rows, symbol)
    return row, col, LYING if row == first_row else UPRIGHT


def _cells(state: PieceState) -> tuple[Cell, Cell, Cell]:
    row, col, pose = state
    if pose == LYING:
        return (row, col - 1), (row, col), (row, col + 1)
    return (row - 1, col), (row, col), (row + 1, col)
