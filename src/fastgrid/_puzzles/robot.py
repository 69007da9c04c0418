"""The robot's boards: its samples and its families."""

from collections.abc import Collection
from types import MappingProxyType

from fastgrid import pieces
from fastgrid._answers import robot_moves
from fastgrid._base.types import Cell
from fastgrid._puzzles.compiled import CompiledPuzzle
from fastgrid._puzzles.families.layouts import CorridorTree, Sketch, fenced, labyrinth, serpentine, spaced_lines
from fastgrid._puzzles.families.seeded_random import SeededRandom
from fastgrid._puzzles.piece_puzzle import PiecePuzzle
from fastgrid._puzzles.walls import finished, scattered, size_line
from fastgrid._rules import read_robot
from fastgrid._rules.robot import RobotGame


def _ends(height: int, width: int) -> Collection[Cell]:
    return (0, 0), (0, 1), (height - 1, width - 1)


def _fences(rng: SeededRandom, height: int, width: int) -> list[str]:
    """Lines of wall, each with one gap. The robot passes a narrow gap only lengthwise, and some gaps are shut."""
    return finished(fenced(rng, height, width), _ends)


def _corridors(rng: SeededRandom, height: int, width: int) -> list[str]:
    """A labyrinth of narrow corridors. Each of the eight kinds of bend takes its own pivot."""
    tree = labyrinth(rng, _lines(rng, height, 3), _lines(rng, width, 3), (0, 0))
    return _dug(Sketch(rng, height, width, 100), tree)


def _ruins(rng: SeededRandom, height: int, width: int) -> list[str]:
    """A labyrinth with holes in its walls, which open short cuts and offer pivots that a corner blocks."""
    tree = labyrinth(rng, _lines(rng, height, 3), _lines(rng, width, 3), (0, 0))
    return _dug(Sketch(rng, height, width, rng.between(70, 95)), tree)


def _serpentine(rng: SeededRandom, height: int, width: int) -> list[str]:
    """One corridor that winds over the whole board."""
    gap = rng.between(3, 4)
    tree = serpentine(rng, _lines(rng, height, gap), _lines(rng, width, gap))
    return _dug(Sketch(rng, height, width, rng.between(90, 100)), tree)


def _lines(rng: SeededRandom, side: int, gap: int) -> list[int]:
    """Lines for corridors, among them the two edges, where the start and the goal lie."""
    return sorted({0, *spaced_lines(rng, 0, side - 1, gap)[1:-1], side - 1})


def _dug(sketch: Sketch, tree: CorridorTree) -> list[str]:
    """Dig the corridors, and the inner corner of each bend, which a pivot sweeps."""
    tree.dig(sketch)
    came_from = {tree.start: (0, 1)}
    for (row, col), onward in tree.corridors:
        behind = came_from[row, col]
        came_from.setdefault(onward, (row, col))
        down = _sign(behind[0] - row) + _sign(onward[0] - row)
        right = _sign(behind[1] - col) + _sign(onward[1] - col)
        if down and right:
            sketch.clear(row + down, col + right, row + down, col + right)
    return finished(sketch, _ends)


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


class Robot(CompiledPuzzle[str], PiecePuzzle):
    name = "robot"
    judge_number = "60063"
    samples = ("5\n0 0 0 1 1\n0 0 0 1 0\n0 1 0 1 1\n1 1 0 0 1\n0 0 0 0 0\n",)
    sides = range(5, 101)
    telling_sides = range(5, 26)
    promises_route = True
    families = MappingProxyType(
        {
            "open": scattered(0, 10, _ends),
            "cluttered": scattered(12, 32, _ends),  # Up to where routes give out.
            "fences": _fences,
            "corridors": _corridors,
            "ruins": _ruins,
            "serpentine": _serpentine,
        }
    )

    game = RobotGame
    piece = pieces.ROBOT
    kept_free = staticmethod(_ends)
    read = staticmethod(read_robot)
    answer = staticmethod(robot_moves)

    def write(self, rows: list[str]) -> str:
        return size_line(rows) + "".join(" ".join(row) + "\n" for row in rows)

    def argument(self, rows: list[str]) -> object:
        return [[int(cell) for cell in row] for row in rows]

    def move_count(self, rows: list[str]) -> int | None:
        moves = robot_moves(rows)
        return None if moves < 0 else moves

    def check_request(self, height: int, width: int, solvable: bool | None) -> None:
        if width < 2:
            raise ValueError(f"a {height}x{width} board has no room for the robot, which starts 2 cells wide")
