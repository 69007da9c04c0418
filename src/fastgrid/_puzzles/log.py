"""The log (Baekjoon 1938): slide and turn three cells in a line from B to E."""

from collections.abc import Callable
from types import MappingProxyType
from typing import TypeAlias

from fastgrid._answers import log_moves, log_route
from fastgrid._base.errors import BoardError
from fastgrid._puzzles.families.sketch import Canvas, fenced
from fastgrid._puzzles.families.corridors import Plan, labyrinth, serpentine, spaced_lines
from fastgrid._puzzles.families.seeded_random import Dice
from fastgrid._puzzles.protocol import Game, Puzzle
from fastgrid._puzzles.families.shrinking import clear_walls, cut_lines
from fastgrid._puzzles.walls import SLIDES, require_free, scenery, shifted, size_line, unknown_move, with_cell
from fastgrid._reading import read_log
from fastgrid._base.scene import Scene
from fastgrid._base.types import Board, Cell

Place: TypeAlias = tuple[int, int, int, int]  # The top, left, bottom and right of a log.

_SIDES_OF_THE_START = ((-1, -1), (-1, 1), (1, -1), (1, 1), *[(0, 0)] * 4)


class LogGame(Game):
    def __init__(self, rows: list[str]) -> None:
        self._trees = scenery(rows)
        self._log = _cells_marked(rows, "B")
        self._goal = _cells_marked(rows, "E")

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


def _cells_marked(rows: list[str], mark: str) -> tuple[Cell, ...]:
    top = next(index for index, row in enumerate(rows) if mark in row)
    left = rows[top].index(mark)
    lying = rows[top].count(mark) == 3
    return tuple((top, left + step) if lying else (top + step, left) for step in range(3))


def _open(dice: Dice, height: int, width: int) -> list[str]:
    """Few trees or none."""
    return _with_ends_anywhere(dice, Canvas(dice, height, width, dice.between(0, 7)))


def _cluttered(dice: Dice, height: int, width: int) -> list[str]:
    """Scattered trees, up to where routes give out."""
    return _with_ends_anywhere(dice, Canvas(dice, height, width, dice.between(8, 24)))


def _turns(dice: Dice, height: int, width: int) -> list[str]:
    """Ends at right angles, among trees that leave few places to turn."""
    return _with_ends_anywhere(dice, Canvas(dice, height, width, dice.between(8, 20)), crossed=True)


def _fences(dice: Dice, height: int, width: int) -> list[str]:
    """Lines of trees, each with one gap. The log passes a narrow gap only lengthwise, and some gaps are shut."""
    return _with_ends_anywhere(dice, fenced(dice, height, width))


def _corridors(dice: Dice, height: int, width: int) -> list[str]:
    """A labyrinth of narrow corridors, with room to turn only where they meet."""
    rows, cols = _lines(dice, height, width)
    plan = labyrinth(dice, rows, cols, (dice.below(len(rows)), dice.below(len(cols))))
    return _dug(dice, Canvas(dice, height, width, dice.between(40, 100)), plan)


def _serpentine(dice: Dice, height: int, width: int) -> list[str]:
    """One corridor that winds over the whole board."""
    rows, cols = (lines[:: dice.pick((1, -1))] for lines in _lines(dice, height, width))
    return _dug(dice, Canvas(dice, height, width, dice.between(70, 100)), serpentine(dice, rows, cols))


def _lines(dice: Dice, height: int, width: int) -> list[list[int]]:
    """Rows and columns for corridors. Rooms 3 apart merge into a hall, so they do that along one axis at most."""
    gaps = dice.pick(((4, 4), (4, 4), (3, 4), (4, 3), (4, 5), (5, 4)))
    sides_and_gaps = zip((height, width), gaps, strict=True)
    return [spaced_lines(dice, 1, side - 2, gap) if side >= 3 else [0] for side, gap in sides_and_gaps]


def _dug(dice: Dice, canvas: Canvas, plan: Plan) -> list[str]:
    plan.dig(canvas)
    for row, col in [plan.start, *(junction for _, junction in plan.corridors)]:
        canvas.clear(row - 1, col - 1, row + 1, col + 1)
    if plan.start == plan.farthest or min(canvas.height, canvas.width) < 3:
        return _with_ends_anywhere(dice, canvas)
    for (row, col), mark in ((plan.start, b"B"), (plan.farthest, b"E")):
        aside = dice.between(-1, 1)
        if dice.below(2):
            canvas.paint(row - 1, col + aside, row + 1, col + aside, mark)
        else:
            canvas.paint(row + aside, col - 1, row + aside, col + 1, mark)
    return canvas.rows()


def _with_ends_anywhere(dice: Dice, canvas: Canvas, *, crossed: bool = False) -> list[str]:
    height, width = canvas.height, canvas.width
    while True:
        if min(height, width) < 3:
            start_upright = goal_upright = width < 3
        else:
            start_upright = bool(dice.below(2))
            goal_upright = not start_upright if crossed and height * width > 9 else bool(dice.below(2))
        # Ends that are placed freely are seldom far apart, so half of the boards have them near opposite corners.
        down, right = dice.pick(_SIDES_OF_THE_START)
        start = _any_place(dice, height, width, start_upright, down, right)
        goal = _any_place(dice, height, width, goal_upright, -down, -right)
        if start[2] < goal[0] or goal[2] < start[0] or start[3] < goal[1] or goal[3] < start[1]:
            canvas.paint(*start, b"B")
            canvas.paint(*goal, b"E")
            return canvas.rows()


def _any_place(dice: Dice, height: int, width: int, upright: bool, down: int = 0, right: int = 0) -> Place:
    tall, wide = (2, 0) if upright else (0, 2)
    top, left = _any_offset(dice, height - tall, down), _any_offset(dice, width - wide, right)
    return top, left, top + tall, left + wide


def _any_offset(dice: Dice, limit: int, side: int) -> int:
    """Return a number below `limit`: from its first quarter if `side` is -1, its last if 1, and any if 0."""
    offset = dice.below((limit + 3) // 4 if side else limit)
    return limit - 1 - offset if side > 0 else offset


def _is_well_formed(rows: list[str]) -> bool:
    try:
        log_moves(rows)
    except BoardError:
        return False
    return True


class Log(Puzzle[str]):
    name = "log"
    samples = ("5\nB0011\nB0000\nB0000\n11000\nEEE00\n",)
    sides = range(4, 51)
    telling_sides = range(4, 13)
    families = MappingProxyType(
        {
            "open": _open,
            "cluttered": _cluttered,
            "turns": _turns,
            "fences": _fences,
            "corridors": _corridors,
            "serpentine": _serpentine,
        }
    )

    read = staticmethod(read_log)
    answer = staticmethod(log_moves)
    route = staticmethod(log_route)

    def write(self, rows: list[str]) -> str:
        return size_line(rows) + "\n".join(rows) + "\n"

    def start(self, rows: list[str]) -> Game:
        return LogGame(rows)

    def answer_given(self, board: Board, route: list[str] | None) -> int:
        return len(route or ())

    def move_count(self, rows: list[str]) -> int | None:
        return log_moves(rows) or None

    def check_request(self, height: int, width: int, solvable: bool | None) -> None:
        if height * width < 6:
            raise ValueError(f"a {height}x{width} board has no room for the log and its goal, which take 6 cells")

    def nudge(self, rows: list[str], dice: Dice) -> list[str]:
        height, width = len(rows), len(rows[0])
        if dice.below(8):
            row, col = divmod(dice.below(height * width), width)
            cell = rows[row][col]
            return with_cell(rows, row, col, {"0": "1", "1": "0"}.get(cell, cell))
        mark, other_mark = dice.pick((("B", "E"), ("E", "B")))
        upright = width < 3 or (height >= 3 and dice.below(2) == 1)
        top, left, bottom, right = _any_place(dice, height, width, upright)
        moved = [row.replace(mark, "0") for row in rows]
        for row in range(top, bottom + 1):
            if other_mark in moved[row][left : right + 1]:
                return rows.copy()
            moved[row] = moved[row][:left] + mark * (right - left + 1) + moved[row][right + 1 :]
        return moved

    def shrink(self, rows: list[str], fails: Callable[[list[str]], bool]) -> list[str]:
        rows = cut_lines(rows, lambda smaller: _is_well_formed(smaller) and fails(smaller))
        return clear_walls(rows, fails, "0", "1")
