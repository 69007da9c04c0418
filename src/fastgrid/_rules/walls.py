"""What the rules of the puzzles with walls have in common."""

from collections.abc import Iterable, Iterator, Sequence

from fastgrid._base.types import Cell
from fastgrid._rules.game import IllegalMove

SLIDES = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}

_AS_SCENERY = str.maketrans("01BE", ".#..")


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
    return tuple((row + shift[0], col + shift[1]) for row, col in cells)


def require_free(walls: Sequence[str], cells: Iterable[Cell], action: str, obstacle: str = "wall") -> None:
    """Raise IllegalMove for the first cell that is not free. `action` reads like "the log would cover"."""
    for row, col in cells:
        if not (0 <= row < len(walls) and 0 <= col < len(walls[0])):
            raise IllegalMove(f"{action} ({row}, {col}), which is off the board")
        if walls[row][col] == "#":
            raise IllegalMove(f"{action} the {obstacle} at ({row}, {col})")


def unknown_move(puzzle: str, names: Iterable[str]) -> IllegalMove:
    return IllegalMove(f"the {puzzle} has no such move; use one of {' '.join(names)}, with spaces between moves")
