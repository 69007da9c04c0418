"""A spec's boards with their solutions, in order, from this process or from workers."""

from collections.abc import Generator, Iterator
from contextlib import closing
from functools import partial

from fastgrid._base.wording import counted
from fastgrid._generate.search import find_board
from fastgrid._generate.spec import BoardSpec
from fastgrid._parallel.ordered_map import ordered_map
from fastgrid._parallel.processes import process_pool
from fastgrid._solving.solve import Solution, solve

_REPEATS_IN_A_ROW = 2000  # After so many, new boards count as used up.


def _solve_chunk(spec: BoardSpec, positions: range, *_: object) -> tuple[list[Solution], Exception | None]:
    """The solutions, and the error that cut them short."""
    solutions = []
    try:
        for position in positions:
            solutions.append(solve(spec.puzzle, find_board(spec, position)))
    except Exception as error:
        return solutions, error
    return solutions, None


def stream_solved(
    spec: BoardSpec, count: int, workers: int, *, endless: bool = False
) -> Generator[Solution, None, None]:
    """If `endless`, `count` is only a guess."""

    def take(first: int, size: int) -> range:
        return range(first, first + size if endless else min(first + size, count))

    pool = process_pool(min(workers, count))
    with closing(ordered_map(partial(_solve_chunk, spec), take, pool, count)) as chunks:
        for solutions, error in chunks:
            yield from solutions
            if error is not None:
                raise error


def stream_unique(spec: BoardSpec, count: int, workers: int) -> Iterator[Solution]:
    """Yield the same series, less every board whose key came before."""
    seen: set[str] = set()
    repeats = 0
    with closing(stream_solved(spec, count, workers, endless=True)) as solutions:
        while len(seen) < count:
            solution = next(solutions)
            key = solution.key
            repeats = repeats + 1 if key in seen else 0
            if not repeats:
                seen.add(key)
                yield solution
            elif repeats == _REPEATS_IN_A_ROW:
                raise ValueError(
                    f"found only {counted(len(seen), 'different board')} of the {count:,} asked for; "
                    "ask for fewer, or for a larger size"
                )
