"""The shark's boards: samples, families and ways to shrink one."""

from collections.abc import Callable, Iterable
from types import MappingProxyType

from fastgrid._answers import shark_score
from fastgrid._base.limits import MAX_SHARK_SIDE
from fastgrid._base.types import Board
from fastgrid._puzzles.compiled import CompiledPuzzle
from fastgrid._puzzles.families.seeded_random import SeededRandom
from fastgrid._puzzles.oracles import Oracle, highest_score
from fastgrid._rules import read_shark
from fastgrid._rules.shark import DIRECTIONS, Fish, Rows, SharkGame, ahead, fish_of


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
    """Every fish faces into the board, so the game gets under way and branches."""
    directions = []
    for index in range(height * width):
        reached = {direction: ahead(divmod(index, width), direction, 2) for direction in DIRECTIONS}
        inward = [direction for direction, (row, col) in reached.items() if 0 <= row < height and 0 <= col < width]
        directions.append(rng.pick(inward or list(DIRECTIONS)))
    return _numbered(rng, directions, height)


def _shoal(rng: SeededRandom, height: int, width: int) -> Rows:
    """The fish swim to and fro along one axis, so the shark crosses the gaps that it has left."""
    forth = rng.between(5, 7)
    return _numbered(rng, [forth] + [forth - 4 * rng.below(2) for _ in range(height * width - 1)], height)


class Shark(CompiledPuzzle[list[int]]):
    name = "shark"
    judge_number = "19236"
    samples = (
        "7 6 2 3 15 6 9 8\n3 1 1 8 14 7 10 1\n6 1 13 6 4 3 11 4\n16 1 8 7 5 2 12 2\n",
        "16 7 1 4 4 3 12 8\n14 7 7 6 3 4 10 2\n5 2 15 2 8 3 6 4\n11 8 2 4 13 5 9 4\n",
        "12 6 14 5 4 5 6 7\n15 1 11 7 3 7 7 5\n10 3 8 3 16 6 1 1\n5 8 2 7 13 6 9 2\n",
        "2 6 10 8 6 7 9 4\n1 7 16 6 4 2 5 8\n3 7 8 6 7 6 14 8\n12 7 15 4 11 3 13 3\n",
    )
    sides = telling_sides = range(4, 5)
    families = MappingProxyType({"random": _random, "inward": _inward, "shoal": _shoal})

    game = SharkGame
    read = staticmethod(read_shark)
    answer = staticmethod(shark_score)

    def write(self, rows: Rows) -> str:
        return "".join(" ".join(map(str, row)) + "\n" for row in rows)

    def oracle(self, game: SharkGame) -> Oracle:
        return highest_score(game)

    def answer_given(self, board: Board, route: list[str] | None) -> int:
        return shark_score(board)

    def best(self, rows: Rows) -> int:
        return shark_score(rows)

    def shortfall(self, achieved: int, best: int) -> str:
        return f"the score is {achieved}, {best - achieved} less than the best, {best}"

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
        fish = fish_of(rows)
        one, other = rng.below(len(fish)), rng.below(len(fish))
        if rng.below(2):
            fish[one] = (fish[one][0], rng.between(1, 8))
        else:
            fish[one], fish[other] = fish[other], fish[one]
        return _rows_of(fish, len(rows))

    def shrink(self, rows: Rows, fails: Callable[[Rows], bool]) -> Rows:
        """The size is fixed, so simpler means tidier: fish that face up, and numbers in reading order."""
        height = len(rows)
        for index in range(len(fish_of(rows))):
            for tidy in (_facing_up, _numbered_in_order):
                tidier = _rows_of(tidy(fish_of(rows), index), height)
                if tidier != rows and fails(tidier):
                    rows = tidier
        return rows


def _facing_up(fish: list[Fish], index: int) -> list[Fish]:
    return [*fish[:index], (fish[index][0], 1), *fish[index + 1 :]]


def _numbered_in_order(fish: list[Fish], index: int) -> list[Fish]:
    """Give the fish at `index` the number of its cell, by a trade with the fish that has it."""
    trade = {fish[index][0]: index + 1, index + 1: fish[index][0]}
    return [(trade.get(number, number), direction) for number, direction in fish]
