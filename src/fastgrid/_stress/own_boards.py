"""Reading the boards that a user wants tried."""

import os
from collections.abc import Iterable
from typing import Any, NamedTuple

from fastgrid._base.errors import BoardError
from fastgrid._base.types import Board
from fastgrid._puzzles.protocol import Puzzle
from fastgrid._stress.boards import is_legal


class OwnBoard(NamedTuple):
    name: str  # What a message calls it.
    rows: list[Any]


def read_own_boards(rules: Puzzle[Any], boards: Iterable[Board]) -> list[OwnBoard]:
    """Read the `boards` argument of `stress`."""
    if isinstance(boards, str | bytes | os.PathLike) or not isinstance(boards, Iterable):
        raise TypeError(f"boards must be a list of boards, not {boards!r:.40}; for one board, write boards=[board]")
    boards = list(boards)
    try:
        return [read_own_board(rules, board, f"boards[{index}]") for index, board in enumerate(boards)]
    except BoardError:
        if _is_one_board(rules, boards):
            raise BoardError("boards must be a list of boards, but this is one board; write boards=[board]") from None
        raise


def read_own_board(rules: Puzzle[Any], board: Board, name: str) -> OwnBoard:
    """A file goes by its own name. A board that the judge never gives is refused, as a right solution may fail it."""
    is_file = isinstance(board, os.PathLike)
    try:
        rows = rules.read(board)
    except BoardError as error:
        if is_file:
            raise
        raise BoardError(f"{name}: {error}") from None
    name = str(board) if is_file else name
    height, width = _shape(rules, rows)
    if height != width or height not in rules.sides:
        least, most = rules.sides[0], rules.sides[-1]
        allowed = f"{most}x{most}" if least == most else f"square, from {least}x{least} to {most}x{most}"
        raise BoardError(f"{name}: this board is {height}x{width}, but the judge's {rules.name} boards are {allowed}")
    if not is_legal(rules, rows):
        raise BoardError(f"{name}: this board has no way, but the judge's {rules.name} boards always have one")
    return OwnBoard(name, rows)


def _shape(rules: Puzzle[Any], rows: list[Any]) -> tuple[int, int]:
    sample = rules.read(rules.samples[0])
    values_per_cell = len(sample[0]) // len(sample)  # A sample is square.
    return len(rows), len(rows[0]) // values_per_cell


def _is_one_board(rules: Puzzle[Any], rows: list[Any]) -> bool:
    try:
        return len(rules.read(rows)) == len(rows) > 1
    except (BoardError, TypeError):
        return False
