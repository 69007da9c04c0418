"""The maze's boards: its samples, its families, and why one has no way."""

from collections.abc import Collection, Iterator
from itertools import count
from types import MappingProxyType

from fastgrid._answers import maze_escape, route
from fastgrid._base.scene import Scene
from fastgrid._base.types import Board, Cell
from fastgrid._base.wording import counted
from fastgrid._puzzles.compiled import CompiledPuzzle
from fastgrid._puzzles.families.layouts import Sketch
from fastgrid._puzzles.families.seeded_random import SeededRandom
from fastgrid._puzzles.oracles import Oracle
from fastgrid._puzzles.walls import WallsPuzzle, finished, scattered
from fastgrid._rules import read_maze
from fastgrid._rules.maze import MazeGame

_FREE_AS_ONE = str.maketrans(".#", "10")


def _start(height: int, width: int) -> Collection[Cell]:
    return [(height - 1, 0)]


def _shelves(rng: SeededRandom, height: int, width: int) -> list[str]:
    """Whole rows of wall, each with one gap that the player must reach in time."""
    sketch = Sketch(rng, height, width, rng.between(0, 12), b".#")
    row, gap = height - rng.between(2, 4), 0
    while row >= 0:
        gap = min(max(gap + rng.between(-3, 3), 0), width - 1)
        sketch.paint(row, 0, row, width - 1, b"#")
        sketch.clear(row, gap, row, gap + rng.below(2))
        row -= rng.between(2, 4)
    return finished(sketch, _start)


def _tunnel(rng: SeededRandom, height: int, width: int) -> list[str]:
    """Solid wall but for what one random walk needs, so that its waits and squeezes are forced."""
    steps = ((rng.pick((-1, -1, -1, 0, 0, 0, 1)), rng.pick((-1, 0, 1, 1))) for _ in count())
    return _varied(rng, _carved(Sketch(rng, height, width, rng.pick((90, 100, 100)), b".#"), steps))


def _detour(rng: SeededRandom, height: int, width: int) -> list[str]:
    """A tunnel that runs out along the floor and doubles back, over cells where the player has been."""

    def out_and_back() -> Iterator[Cell]:
        while True:
            length = rng.between(3, 4 + height // 16)
            yield from [(0, 1)] * length
            yield from [(rng.pick((-1, 0, 1, 1)), -1) for _ in range(length + 1)]

    # Most such tunnels can be cut short. The one with the latest arrival is the least likely to.
    tunnels = (_carved(Sketch(rng, height, width, 100, b".#"), out_and_back()) for _ in range(3))
    return _varied(rng, max(tunnels, key=lambda rows: len(route("maze", rows) or ())))


def _carved(sketch: Sketch, steps: Iterator[Cell]) -> list[str]:
    """Clear the walls that would stop a walk, until the last of them has fallen past it."""
    row, col, drop = sketch.height - 1, 0, 0
    while row >= drop:
        down, right = next(steps)
        row, col = min(row + down, sketch.height - 1), min(max(col + right, 0), sketch.width - 1)
        sketch.clear(row - drop - 1, col, row - drop, col)
        drop += 1
    return finished(sketch, _start)


def _varied(rng: SeededRandom, rows: list[str]) -> list[str]:
    """There are few tunnels, so scatter the walls to the right of one, behind a solid column that keeps it shut."""
    kept = max(row.rfind(".") for row in rows) + 2
    noise = Sketch(rng, len(rows), len(rows[0]), 50, b".#").rows()
    return [row[:kept] + other[kept:] for row, other in zip(rows, noise, strict=True)]


def _survivors(rows: list[str]) -> Iterator[dict[int, int]]:
    """After each second, the columns of each row where the player can be, as bits. The maze must have no way."""
    free = [int(row[::-1].translate(_FREE_AS_ONE), 2) for row in rows]
    all_free = (1 << len(rows[0])) - 1
    alive = {len(rows) - 1: 1}
    while alive:
        fallen = [all_free, *free[:-1]]
        onward = {}
        for row in range(max(min(alive) - 1, 0), min(max(alive) + 2, len(rows))):
            near = alive.get(row - 1, 0) | alive.get(row, 0) | alive.get(row + 1, 0)
            if safe := (near << 1 | near | near >> 1) & free[row] & fallen[row]:
                onward[row] = safe
        alive, free = onward, fallen
        yield alive


def _sample(*last_rows: str) -> str:
    return "........\n" * (8 - len(last_rows)) + "".join(row + "\n" for row in last_rows)


class Maze(CompiledPuzzle[str], WallsPuzzle):
    name = "maze"
    judge_number = "16954"
    answer_type = "bool"
    samples = (
        _sample(),
        _sample("##......", "........"),
        _sample(".#......", "#.......", ".#......"),
        _sample(".#######", "#.......", "........"),
        _sample("#.......", ".#######", "#.......", "........"),
    )
    sides = telling_sides = range(8, 9)
    families = MappingProxyType(
        {
            "open": scattered(5, 15, _start, b".#"),
            "cluttered": scattered(16, 45, _start, b".#"),  # Up to where escapes give out.
            "shelves": _shelves,
            "tunnel": _tunnel,
            "detour": _detour,
        }
    )

    free, wall = ".", "#"
    game = MazeGame
    kept_free = staticmethod(_start)
    read = staticmethod(read_maze)
    answer = staticmethod(maze_escape)

    def write(self, rows: list[str]) -> str:
        return "\n".join(rows) + "\n"

    def oracle(self, game: MazeGame) -> Oracle:
        from fastgrid._puzzles.maze_field import MazeField  # At the top, it would make every command wait for NumPy.

        return MazeField(game.walls).moves_left

    def scenes_with_no_way(self, rows: list[str]) -> Iterator[Scene]:
        """Yield the cells where the player can still be, second by second, until there are none."""
        from fastgrid._draw.body import Body

        game = MazeGame(rows)
        start = game.scene(game.start, None)._replace(shows_reach=True)
        yield start
        for second, alive in enumerate(_survivors(rows), start=1):
            body = Body.of_rows(alive)
            yield start._replace(body=body, drop=second, move=counted(len(body), "cell") if alive else "no cell")

    def answer_given(self, board: Board, route: list[str] | None) -> int:
        return route is not None

    def check_request(self, height: int, width: int, solvable: bool | None) -> None:
        if height == 1 and solvable is False:
            raise ValueError("a maze of one row is always solvable: its walls are gone after a second")

    def move_limit(self, height: int, width: int) -> int:
        # Once the walls are gone, the player walks straight to the goal.
        return height + max(height, width) - 1
