"""The maze (Baekjoon 16954): cross from the bottom left to the top right while the walls fall."""

from collections.abc import Callable
from types import MappingProxyType

from fastgrid._answers import maze_escape, maze_route
from fastgrid._puzzles.canvas import Canvas
from fastgrid._puzzles.dice import Dice
from fastgrid._puzzles.protocol import Game, IllegalMove, Puzzle
from fastgrid._puzzles.shrinking import clear_walls
from fastgrid._puzzles.walls import SLIDES, unknown_move, with_cell
from fastgrid._reading import read_maze
from fastgrid._scene import Scene
from fastgrid._types import Board, Cell

_STEPS = {**SLIDES, "UL": (-1, -1), "UR": (-1, 1), "DL": (1, -1), "DR": (1, 1), "W": (0, 0)}


class MazeGame(Game):
    def __init__(self, rows: list[str]) -> None:
        self._walls = rows
        self._drop = 0
        self._player = (len(rows) - 1, 0)
        self._goal = (0, len(rows[0]) - 1)

    def play(self, move: str) -> None:
        if move not in _STEPS:
            raise unknown_move("maze", _STEPS)
        row, col = self._player[0] + _STEPS[move][0], self._player[1] + _STEPS[move][1]
        if not (0 <= row < len(self._walls) and 0 <= col < len(self._walls[0])):
            raise IllegalMove(f"the player would step onto ({row}, {col}), which is off the board")
        if self._is_wall(row, col):
            raise IllegalMove(f"the player would step onto the wall that is then at ({row}, {col})")
        if self._is_wall(row - 1, col):
            raise IllegalMove(f"a wall would fall on the player at ({row}, {col})")
        self._player = (row, col)
        self._drop += 1

    def _is_wall(self, row: int, col: int) -> bool:
        return row >= self._drop and self._walls[row - self._drop][col] == "#"

    def unfinished(self) -> str | None:
        if self._player == self._goal:
            return None
        return f"the player is on {self._player}, not on the corner {self._goal}"

    def scene(self, move: str | None) -> Scene:
        return Scene(self._walls, (self._player,), (self._goal,), move, drop=self._drop)


def _open(dice: Dice, height: int, width: int) -> list[str]:
    """Few walls or none."""
    return _with_start_free(Canvas(dice, height, width, dice.between(0, 15), b".#"))


def _cluttered(dice: Dice, height: int, width: int) -> list[str]:
    """Scattered walls, up to where escapes give out."""
    return _with_start_free(Canvas(dice, height, width, dice.between(16, 45), b".#"))


def _shelves(dice: Dice, height: int, width: int) -> list[str]:
    """Whole rows of wall, each with one gap that the player must reach in time."""
    canvas = Canvas(dice, height, width, dice.between(0, 12), b".#")
    row, gap = height - dice.between(2, 4), 0
    while row >= 0:
        gap = min(max(gap + dice.between(-3, 3), 0), width - 1)
        canvas.paint(row, 0, row, width - 1, b"#")
        canvas.clear(row, gap, row, gap + dice.below(2))
        row -= dice.between(2, 4)
    return _with_start_free(canvas)


def _tunnel(dice: Dice, height: int, width: int) -> list[str]:
    """Solid wall but for what one random walk needs, so that its waits and retreats are forced."""
    canvas = Canvas(dice, height, width, dice.pick((80, 90, 100, 100)), b".#")
    row, col, drop = height - 1, 0, 0
    while row >= drop:
        row = min(row + dice.pick((-1, 0, 0, 0, 0, 0, 1, 1)), height - 1)
        col = dice.pick([near for near in (col - 1, col - 1, col, col + 1, col + 1) if 0 <= near < width])
        canvas.clear(row - drop - 1, col, row - drop, col)
        drop += 1
    return _with_start_free(canvas)


def _with_start_free(canvas: Canvas) -> list[str]:
    canvas.clear(canvas.height - 1, 0, canvas.height - 1, 0)
    return canvas.rows()


def _sample(*last_rows: str) -> str:
    return "........\n" * (8 - len(last_rows)) + "".join(row + "\n" for row in last_rows)


class Maze(Puzzle[str]):
    name = "maze"
    samples = (
        _sample(),
        _sample("##......", "........"),
        _sample(".#......", "#.......", ".#......"),
        _sample(".#######", "#.......", "........"),
        _sample("#.......", ".#######", "#.......", "........"),
    )
    sides = telling_sides = range(8, 9)
    families = MappingProxyType({"open": _open, "cluttered": _cluttered, "shelves": _shelves, "tunnel": _tunnel})

    read = staticmethod(read_maze)
    answer = staticmethod(maze_escape)
    route = staticmethod(maze_route)

    def write(self, rows: list[str]) -> str:
        return "\n".join(rows) + "\n"

    def start(self, rows: list[str]) -> Game:
        return MazeGame(rows)

    def answer_given(self, board: Board, route: list[str] | None) -> int:
        return route is not None

    def check_request(self, height: int, width: int, solvable: bool | None) -> None:
        if height == 1 and solvable is False:
            raise ValueError("a maze of one row is always solvable: its walls are gone after a second")

    def move_limit(self, height: int, width: int) -> int:
        # Once the walls are gone, the player walks straight to the goal.
        return height + max(height, width) - 1

    def nudge(self, rows: list[str], dice: Dice) -> list[str]:
        row, col = divmod(dice.below(len(rows) * len(rows[0])), len(rows[0]))
        start: Cell = (len(rows) - 1, 0)
        return with_cell(rows, row, col, "." if (row, col) == start or rows[row][col] == "#" else "#")

    def shrink(self, rows: list[str], fails: Callable[[list[str]], bool]) -> list[str]:
        return clear_walls(rows, fails, ".", "#")
