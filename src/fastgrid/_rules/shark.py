"""The shark (Baekjoon 19236): eat the largest sum of fish, which move between meals."""

from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple, TypeAlias

from fastgrid._base.limits import MAX_SHARK_SIDE
from fastgrid._base.scene import Scene
from fastgrid._base.types import Cell
from fastgrid._reading import Format, Numbers, Table
from fastgrid._rules.game import Game, IllegalMove

Rows: TypeAlias = list[list[int]]
Fish: TypeAlias = tuple[int, int]  # Its number and its direction.

DIRECTIONS = {1: (-1, 0), 2: (-1, -1), 3: (0, -1), 4: (1, -1), 5: (1, 0), 6: (1, 1), 7: (0, 1), 8: (-1, 1)}
_DISTANCES = {str(distance): distance for distance in range(1, MAX_SHARK_SIDE)}


def _finish(table: Table[list[int]]) -> Rows:
    height, width = table.shape
    seen: dict[int, Cell] = {}
    for row, numbers in enumerate(table.rows):
        for col, (fish, direction) in enumerate(zip(numbers[::2], numbers[1::2], strict=True)):
            if not 1 <= fish <= height * width:
                cause = f"there is no fish {fish} on a {height}x{width} board; they run from 1 to {height * width}"
                raise table.error(row, 2 * col, cause)
            if fish in seen:
                raise table.error(row, 2 * col, f"fish {fish} is at both {seen[fish]} and {(row, col)}")
            if not 1 <= direction <= 8:
                raise table.error(row, 2 * col + 1, f"fish {fish} has direction {direction}; use 1 to 8")
            seen[fish] = row, col
    return table.rows


FORMAT = Format(Numbers("shark", per_cell=2, max_side=MAX_SHARK_SIDE, one_line=(4, 4)), _finish, spots_two_boards=True)


class Shoal(NamedTuple):
    """The fish of each cell, in reading order. A cell without one has the number 0."""

    numbers: bytes
    directions: bytes


class SharkState(NamedTuple):
    cell: int  # The shark's, counted in reading order.
    heading: int
    score: int
    fish: Shoal
    moved_fish: Shoal  # The same fish once they have swum, which is when the shark picks one.


class SharkGame(Game[SharkState]):
    """A move lets the fish swim, and then the shark jump."""

    move_names = tuple(_DISTANCES)

    def __init__(self, rows: Rows) -> None:
        self._height, self._width = len(rows), len(rows[0]) // 2
        self._water = ["." * self._width] * self._height
        self._courses = _courses(self._height, self._width)
        numbers, directions = zip(*fish_of(rows), strict=True)
        self.start = self._eat(Shoal(bytes(numbers), bytes(directions)), cell=0, score=0)

    def after(self, state: SharkState, move: str) -> SharkState:
        if move not in _DISTANCES:
            raise IllegalMove(f"the shark has no such move; use a distance from 1 to {len(_DISTANCES)}")
        origin = divmod(state.cell, self._width)
        row, col = ahead(origin, state.heading, _DISTANCES[move])
        if not (0 <= row < self._height and 0 <= col < self._width):
            problem = "is off the board"
        elif not state.moved_fish.numbers[row * self._width + col]:
            problem = "holds no fish once the fish have moved"
        else:
            return self._eat(state.moved_fish, row * self._width + col, state.score)
        raise IllegalMove(f"the shark would go from {origin} to {(row, col)}, which {problem}")

    def _eat(self, fish: Shoal, cell: int, score: int) -> SharkState:
        numbers, directions = bytearray(fish.numbers), bytearray(fish.directions)
        numbers[cell] = directions[cell] = 0
        left = Shoal(bytes(numbers), bytes(directions))
        return SharkState(cell, fish.directions[cell], score + fish.numbers[cell], left, self._swim(left, cell))

    def _swim(self, fish: Shoal, shark: int) -> Shoal:
        numbers, directions = bytearray(fish.numbers), bytearray(fish.directions)
        for number in sorted(filter(None, numbers)):
            cell = numbers.index(number)
            for facing, target in self._courses[cell][directions[cell]]:
                if target != shark:
                    numbers[cell], directions[cell] = numbers[target], directions[target]
                    numbers[target], directions[target] = number, facing
                    break
        return Shoal(bytes(numbers), bytes(directions))

    def unfinished(self, state: SharkState) -> str | None:
        for meal in self.steps(state).values():
            return f"the shark can still eat fish {meal.score - state.score} at {divmod(meal.cell, self._width)}"
        return None

    def achieved(self, state: SharkState, move_count: int) -> int:
        return state.score

    def scene(self, state: SharkState, move: str | None) -> Scene:
        by_cell = enumerate(zip(state.fish.numbers, state.fish.directions, strict=True))
        fish = {divmod(cell, self._width): (number, direction) for cell, (number, direction) in by_cell if number}
        shark = divmod(state.cell, self._width)
        return Scene(self._water, (shark,), move=move, fish=fish, heading=state.heading, score=state.score)


@cache
def _courses(height: int, width: int) -> list[dict[int, list[tuple[int, int]]]]:
    """For each cell and direction, the (direction, cell) of each step on the board, in the order that a fish tries."""

    def tried(cell: Cell, direction: int) -> Iterator[tuple[int, int]]:
        for facing in (*range(direction, 9), *range(1, direction)):
            row, col = ahead(cell, facing, 1)
            if 0 <= row < height and 0 <= col < width:
                yield facing, row * width + col

    cells = product(range(height), range(width))
    return [{direction: list(tried(cell, direction)) for direction in DIRECTIONS} for cell in cells]


def ahead(cell: Cell, direction: int, distance: int) -> Cell:
    down, right = DIRECTIONS[direction]
    return cell[0] + down * distance, cell[1] + right * distance


def fish_of(rows: Rows) -> list[Fish]:
    return [fish for row in rows for fish in zip(row[::2], row[1::2], strict=True)]
