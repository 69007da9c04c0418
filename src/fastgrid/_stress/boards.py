"""The boards that a solution is tried on."""

from collections.abc import Callable, Iterable, Iterator
from importlib.resources import files
from typing import Any

from fastgrid._puzzles.families.seeded_random import SeededRandom
from fastgrid._puzzles.protocol import Puzzle

DEFAULT_COUNT = 500

_DRAWS_PER_FAMILY = 20  # After so many boards that are illegal or not new, the next family steps in.
_DRAWS_PER_SIDE = 2000  # After so many, a side counts as used up.


def is_legal(rules: Puzzle[Any], rows: list[Any]) -> bool:
    """Whether the original problem allows a board that is square and well formed."""
    return len(rows) in rules.sides and not (rules.promises_route and rules.move_count(rows) is None)


def tricky_boards(rules: Puzzle[Any]) -> list[list[Any]]:
    """Small boards that expose many wrong solutions, the best first. tools/find_tricky_boards.py finds them."""
    return _stored_boards(rules, "tricky")


def extreme_boards(rules: Puzzle[Any]) -> list[list[Any]]:
    """The longest answer known, the empty board and the sealed one. tools/find_extreme_boards.py makes them."""
    return _stored_boards(rules, "extreme")


def _stored_boards(rules: Puzzle[Any], folder: str) -> list[list[Any]]:
    """A puzzle need not have any."""
    file = files("fastgrid._stress") / folder / f"{rules.name}.txt"
    return list(map(rules.read, file.read_text("ascii").split("\n\n"))) if file.is_file() else []


def trial_boards(rules: Puzzle[Any], seed: int, count: int, own: Iterable[list[Any]] = ()) -> Iterator[list[Any]]:
    """Yield a user's own boards, the samples, and then `count` more. No board comes twice.

    The extreme boards have the first claim on `count`, but come last, so that a fault shows on a small board if it can.
    Up to half are tricky boards, and the rest are of every family in turn.
    """
    seen: set[str] = set()

    def is_new(rows: list[Any]) -> bool:
        text = rules.write(rows)
        was_seen = text in seen
        seen.add(text)
        return not was_seen

    yield from filter(is_new, own)
    yield from filter(is_new, map(rules.read, rules.samples))
    extreme = extreme_boards(rules)[:count]
    tricky = list(filter(is_new, tricky_boards(rules)[: min(count // 2, count - len(extreme))]))
    extreme = list(filter(is_new, extreme))
    yield from tricky
    yield from _drawn_boards(rules, seed, count - len(extreme) - len(tricky), is_new)
    yield from extreme


def _drawn_boards(
    rules: Puzzle[Any], seed: int, count: int, is_new: Callable[[list[Any]], bool]
) -> Iterator[list[Any]]:
    """A side that is used up gives way to a larger one. Once the largest is used up, fewer than `count` come."""
    rng = SeededRandom(f"stress {rules.name} {seed:x}")
    families = list(rules.families.values())
    sides_left = list(rules.sides)

    def draw(turn: int, side: int) -> list[Any] | None:
        for attempt in range(_DRAWS_PER_SIDE):
            family = families[(turn + attempt // _DRAWS_PER_FAMILY) % len(families)]
            rows = family(rng, side, side)
            if is_legal(rules, rows) and is_new(rows):
                return rows
        return None

    for turn, wanted_side in enumerate(_sides(rules, rng, count)):
        for side in [side for side in sides_left if side >= wanted_side]:
            if rows := draw(turn, side):
                yield rows
                break
            sides_left.remove(side)


def _sides(rules: Puzzle[Any], rng: SeededRandom, count: int) -> Iterator[int]:
    """The `telling_sides`, rising so that a fault shows small; then for each family any side, and the largest twice."""
    largest_count = min(2 * len(rules.families), (count + 3) // 4)
    random_count = largest_count // 2
    small_count = count - largest_count - random_count
    for turn in range(small_count):
        yield rules.telling_sides[turn * len(rules.telling_sides) // small_count]
    yield from sorted(rng.pick(rules.sides) for _ in range(random_count))
    yield from [rules.sides[-1]] * largest_count
