"""The shark (Baekjoon 19236): eat the largest sum of fish, which move between meals."""

from collections.abc import Callable, Iterable
from types import MappingProxyType
from typing import TypeAlias

from fastgrid._answers import shark_route, shark_score
from fastgrid._base.limits import MAX_SHARK_SIDE
from fastgrid._base.scene import Scene
from fastgrid._base.types import Cell
from fastgrid._puzzles.families.seeded_random import SeededRandom
from fastgrid._puzzles.protocol import Game, IllegalMove, Puzzle
from fastgrid._reading import read_shark

Rows: TypeAlias = list[list[int]]
Fish: TypeAlias = tuple[int, int]  # Its number and its direction.

_DIRECTIONS = {1: (-1, 0), 2: (-1, -1), 3: (0, -1), 4: (1, -1), 5: (1, 0), 6: (1, 1), 7: (0, 1), 8: (-1, 1)}
_DISTANCES = {str(distance): distance for distance in range(1, MAX_SHARK_SIDE)}


class SharkGame(Game):
    """A move lets the fish swim, and then the shark jump."""

    def __init__(self, rows: Rows) -> None:
        self._height, self._width = len(rows), len(rows[0]) // 2
        self._water = ["." * self._width] * self._height
        self._fish = {divmod(index, self._width): fish for index, fish in enumerate(_fish_of(rows))}
        self._shark = (0, 0)
        self.score, self._heading = self._fish.pop(self._shark)

    def play(self, move: str) -> None:
        if move not in _DISTANCES:
            raise IllegalMove(f"the shark has no such move; use a distance from 1 to {len(_DISTANCES)}")
        fish = self._after_swimming()
        target = _ahead(self._shark, self._heading, _DISTANCES[move])
        if target not in fish:
            problem = "holds no fish once the fish have moved" if self._on_board(target) else "is off the board"
            raise IllegalMove(f"the shark would go from {self._shark} to {target}, which {problem}")
        number, self._heading = fish.pop(target)
        self._fish, self._shark = fish, target
        self.score += number

    def _on_board(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self._height and 0 <= cell[1] < self._width

    def _after_swimming(self) -> dict[Cell, Fish]:
        fish = dict(self._fish)
        for number, direction in sorted(self._fish.values()):
            cell = next(cell for cell in fish if fish[cell][0] == number)
            for turns in range(8):
                facing = (direction + turns - 1) % 8 + 1
                target = _ahead(cell, facing, 1)
                if self._on_board(target) and target != self._shark:
                    del fish[cell]
                    if target in fish:
                        fish[cell] = fish[target]
                    fish[target] = (number, facing)
                    break
        return fish

    def unfinished(self) -> str | None:
        fish = self._after_swimming()
        for distance in _DISTANCES.values():
            target = _ahead(self._shark, self._heading, distance)
            if target in fish:
                return f"the shark can still eat fish {fish[target][0]} at {target}"
        return None

    def scene(self, move: str | None) -> Scene:
        return Scene(self._water, (self._shark,), move=move, fish=self._fish, heading=self._heading, score=self.score)


def _ahead(cell: Cell, direction: int, distance: int) -> Cell:
    down, right = _DIRECTIONS[direction]
    return cell[0] + down * distance, cell[1] + right * distance


def _fish_of(rows: Rows) -> list[Fish]:
    return [fish for row in rows for fish in zip(row[::2], row[1::2], strict=True)]


def _rows_of(fish: Iterable[Fish], height: int) -> Rows:
    values = [value for pair in fish for value in pair]
    length = len(values) // height
    return [values[first : first + length] for first in range(0, len(values), length)]


def _numbered(rng: SeededRandom, directions: list[int], height: int) -> Rows:
    return _rows_of(zip(rng.shuffled(range(1, len(directions) + 1)), directions, strict=True), height)


def _random(rng: SeededRandom, height: int, width: int) -> Rows:
    """Any numbers and any directions."""
    return _numbered(rng, [rng.between(1, 8) for _ in range(height * width)], height)


def _inward(rng: SeededRandom, height: int, width: int) -> Rows:
    """Every fish faces into the board, so the hunt gets under way and branches."""
    directions = []
    for index in range(height * width):
        ahead = {direction: _ahead(divmod(index, width), direction, 2) for direction in _DIRECTIONS}
        inward = [direction for direction, (row, col) in ahead.items() if 0 <= row < height and 0 <= col < width]
        directions.append(rng.pick(inward or list(_DIRECTIONS)))
    return _numbered(rng, directions, height)


def _shoal(rng: SeededRandom, height: int, width: int) -> Rows:
    """The fish swim to and fro along one axis, so the shark crosses the gaps that it has left."""
    forth = rng.between(5, 7)
    return _numbered(rng, [forth] + [forth - 4 * rng.below(2) for _ in range(height * width - 1)], height)


class Shark(Puzzle[list[int]]):
    name = "shark"
    samples = (
        "7 6 2 3 15 6 9 8\n3 1 1 8 14 7 10 1\n6 1 13 6 4 3 11 4\n16 1 8 7 5 2 12 2\n",
        "16 7 1 4 4 3 12 8\n14 7 7 6 3 4 10 2\n5 2 15 2 8 3 6 4\n11 8 2 4 13 5 9 4\n",
        "12 6 14 5 4 5 6 7\n15 1 11 7 3 7 7 5\n10 3 8 3 16 6 1 1\n5 8 2 7 13 6 9 2\n",
        "2 6 10 8 6 7 9 4\n1 7 16 6 4 2 5 8\n3 7 8 6 7 6 14 8\n12 7 15 4 11 3 13 3\n",
    )
    sides = telling_sides = range(4, 5)
    families = MappingProxyType({"random": _random, "inward": _inward, "shoal": _shoal})

    read = staticmethod(read_shark)
    answer = staticmethod(shark_score)
    route = staticmethod(shark_route)

    def write(self, rows: Rows) -> str:
        return "".join(" ".join(map(str, row)) + "\n" for row in rows)

    def start(self, rows: Rows) -> Game:
        return SharkGame(rows)

    def shortfall(self, rows: Rows, game: Game, move_count: int) -> str | None:
        assert isinstance(game, SharkGame)
        best = shark_score(rows)
        return (
            None if game.score == best else f"the score is {game.score}, {best - game.score} less than the best, {best}"
        )

    def check_request(self, height: int, width: int, solvable: bool | None) -> None:
        if max(height, width) > MAX_SHARK_SIDE:
            raise ValueError(f"a {height}x{width} shark board is too large: the limit is {MAX_SHARK_SIDE} cells a side")
        if solvable is False:
            raise ValueError("every shark board is solvable: the shark always eats the first fish")

    def move_limit(self, height: int, width: int) -> int:
        return height * width - 1

    def extra_work(self, cells: int) -> int:
        return 1000 + (1 << cells // 2)

    def nudge(self, rows: Rows, rng: SeededRandom) -> Rows:
        fish = _fish_of(rows)
        one, other = rng.below(len(fish)), rng.below(len(fish))
        if rng.below(2):
            fish[one] = (fish[one][0], rng.between(1, 8))
        else:
            fish[one], fish[other] = fish[other], fish[one]
        return _rows_of(fish, len(rows))

    def shrink(self, rows: Rows, fails: Callable[[Rows], bool]) -> Rows:
        """The size is fixed, so simpler means tidier: fish that face up, and numbers in reading order."""
        height = len(rows)
        for index in range(len(_fish_of(rows))):
            for tidy in (_facing_up, _numbered_in_order):
                tidier = _rows_of(tidy(_fish_of(rows), index), height)
                if tidier != rows and fails(tidier):
                    rows = tidier
        return rows


def _facing_up(fish: list[Fish], index: int) -> list[Fish]:
    return [*fish[:index], (fish[index][0], 1), *fish[index + 1 :]]


def _numbered_in_order(fish: list[Fish], index: int) -> list[Fish]:
    """Give the fish at `index` the number of its cell, by a trade with the fish that has it."""
    trade = {fish[index][0]: index + 1, index + 1: fish[index][0]}
    return [(trade.get(number, number), direction) for number, direction in fish]
