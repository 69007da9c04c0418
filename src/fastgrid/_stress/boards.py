"""The boards that a solution is tried on."""

from collections.abc import Iterator
from typing import Any

from fastgrid._puzzles.families.seeded_random import SeededRandom
from fastgrid._puzzles.protocol import Puzzle

_DRAWS_A_FAMILY = 20  # After so many boards that break the original problem's promise, the next family steps in.


def is_legal(rules: Puzzle[Any], rows: list[Any]) -> bool:
    """Whether the original problem allows a board that is square and well formed."""
    return len(rows) in rules.sides and not (rules.promises_route and rules.move_count(rows) is None)


def trial_boards(rules: Puzzle[Any], seed: int, count: int) -> Iterator[list[Any]]:
    """Yield the samples, then `count` boards of every family in turn. They grow, so that a fault shows small."""
    yield from map(rules.read, rules.samples)
    rng = SeededRandom(f"stress {rules.name} {seed:x}")
    families = list(rules.families.values())
    for turn, side in enumerate(_sides(rules, rng, count)):
        draws = 0
        while not is_legal(rules, rows := families[(turn + draws // _DRAWS_A_FAMILY) % len(families)](rng, side, side)):
            draws += 1
        yield rows


def _sides(rules: Puzzle[Any], rng: SeededRandom, count: int) -> Iterator[int]:
    """Mostly the telling sides in rising order; then for each family one of any side, and two of the largest."""
    largest = min(2 * len(rules.families), (count + 3) // 4)
    middling = largest // 2
    small = count - largest - middling
    for turn in range(small):
        yield rules.telling_sides[turn * len(rules.telling_sides) // small]
    yield from sorted(rng.pick(rules.sides) for _ in range(middling))
    yield from [rules.sides[-1]] * largest
