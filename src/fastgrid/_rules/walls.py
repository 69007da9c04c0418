"""What the rules of the puzzles with walls have in common."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from fastgrid._base.types import Cell
from fastgrid._rules.game import Game, IllegalMove

PieceState: TypeAlias = tuple[int, int, int]  # (row, col, pose), as on a Grid.
LYING, UPRIGHT = 0, 1

SLIDES = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}

_AS_SCENERY = str.maketrans("01BE", ".#..")


class PieceGame(Game[PieceState]):
    """A game whose piece lies or stands upright among walls that stand still."""

    walls: list[str]  # Rows of . and #.
    goals: list[PieceState]  # Some may not fit.


def cells_marked(rows: list[str], symbol: str) -> Iterator[Cell]:
    """The cells that hold a symbol, in reading order."""
    for row, text in enumerate(rows):
        col = -1
        while (col := text.find(symbol, col + 1)) >= 0:
            yield row, col


def scenery(rows: list[str]) -> list[str]:
    """Turn rows of 0 and 1 into a scene's rows of . and #."""
    return [row.translate(_AS_SCENERY) for row in rows]


def shifted(cells: Iterable[Cell], shift: Cell) -> tuple[Cell, ...]:
    down, right = shift
    return tuple([(row + down, col + right) for row, col in cells])


def require_free(walls: Sequence[str], cells: Iterable[Cell], action: str, obstacle: str = "wall") -> None:
    """Raise IllegalMove for the first cell that is not free. `action` reads like "the log would cover"."""
    height, width = len(walls), len(walls[0])
    for row, col in cells:
        if not (0 <= row < height and 0 <= col < width):
            raise IllegalMove(f"{action} ({row}, {col}), which is off the board")
        if walls[row][col] == "#":
            raise IllegalMove(f"{action} the {obstacle} at ({row}, {col})")


def unknown_move(puzzle: str, names: Iterable[str]) -> IllegalMove:
    return IllegalMove(f"the {puzzle} has no such move; use one of {' '.join(names)}")
