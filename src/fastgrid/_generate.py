"""Boards by seed, one at a time or as a stream made on all cores."""

import os
import sys
import time
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack
from typing import TypeAlias

from fastgrid._child import Child, ChildEnded
from fastgrid._process import describe_exit
from fastgrid._puzzles import find_puzzle
from fastgrid._recipe import Recipe, whole_number
from fastgrid._solution import Solution

Solved: TypeAlias = tuple[str, int, list[str] | None]  # A Solution's fields, which pickle faster than it does.
Reply: TypeAlias = tuple[
    list[Solved], float, Exception | None
]  # Boards, the seconds they took, and what cut them short.

_SECONDS_BEFORE_WORKERS = 0.01  # Long enough to judge the pace.
_SECONDS_WORTH_WORKERS = 0.3  # Several times what it takes to start one.
_SECONDS_A_CHUNK = 0.02
_CHUNKS_A_WORKER = 4  # How far the workers may run ahead of the caller.


def generate(
    puzzle: str,
    *,
    seed: int,
    size: int | tuple[int, int] | None = None,
    family: str | None = None,
    solvable: bool | None = None,
    min_moves: int | None = None,
) -> str:
    """Return a board as judge text. The same arguments give the same board on every platform, within a release.

    Args:
        puzzle: "log", "robot", "maze" or "shark".
        seed: Any whole number.
        size: One side, or (height, width). By default, any size that the original problem allows.
        family: The kind of board, such as "cluttered" or "corridors". By default, any.
        solvable: Whether there must be a way, or none. By default, as the original problem promises.
        min_moves: The least length of the optimal move list. It implies a solvable board.

    A request that is impossible, or too rare for a bounded search, raises ValueError.

    >>> from fastgrid import log_moves
    >>> log_moves(generate("log", seed=1, size=12, min_moves=20)) >= 20
    True
    """
    recipe = Recipe.checked(puzzle, seed, size, family, solvable, min_moves)
    return find_puzzle(puzzle).write(recipe.rows(0))


def generate_solved(
    puzzle: str,
    count: int,
    *,
    seed: int,
    size: int | tuple[int, int] | None = None,
    family: str | None = None,
    solvable: bool | None = None,
    min_moves: int | None = None,
    workers: int | None = None,
) -> Iterator[Solution]:
    """Stream `count` boards with their solutions. The options are those of `generate`, whose board comes first.

    A long run uses `workers` processes, by default one a core. They need no `__main__` guard, and end when the stream
    is finished, closed or dropped. Neither `count` nor `workers` changes the series.

    >>> solutions = generate_solved("robot", 3, seed=1, size=10, min_moves=20)
    >>> [len(solution.moves) >= 20 for solution in solutions]
    [True, True, True]
    """
    recipe = Recipe.checked(puzzle, seed, size, family, solvable, min_moves)
    count = whole_number("count", count, least=0)
    workers = _core_count() if workers is None else whole_number("workers", workers, least=1)
    if not sys.executable or getattr(sys, "frozen", False):
        workers = 1  # There is no interpreter to start.
    return _stream(recipe, count, workers)


def _core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _solved(recipe: Recipe, position: int) -> Solved:
    rules = find_puzzle(recipe.puzzle)
    rows = recipe.rows(position)
    moves = rules.route(rows)
    return rules.write(rows), rules.answer_given(rows, moves), moves


def _stream(recipe: Recipe, count: int, workers: int) -> Iterator[Solution]:
    """Work here until the pace shows that workers would repay their start."""
    spent = 0.0
    for position in range(count):
        if workers > 1 and spent > _SECONDS_BEFORE_WORKERS and count - position > 1:
            pace = spent / position
            if count - position > _SECONDS_WORTH_WORKERS / pace:
                yield from _stream_from_workers(recipe, position, count, min(workers, count - position), pace)
                return
        started = time.perf_counter()
        solved = _solved(recipe, position)
        spent += time.perf_counter() - started
        yield Solution(recipe.puzzle, *solved)


def _stream_from_workers(recipe: Recipe, position: int, count: int, workers: int, pace: float) -> Iterator[Solution]:
    """Deal out chunks in turn, and collect them in the same order. Drawing boards holds the GIL, hence processes."""
    with ExitStack() as stack:
        children = []
        for _ in range(workers):
            children.append(child := Child(_solve_chunks))
            stack.callback(child.close)
        idle, busy = deque(children * _CHUNKS_A_WORKER), deque[Child]()
        while busy or position < count:
            while idle and position < count:
                chunk = range(position, min(count, position + 1 + int(_SECONDS_A_CHUNK / pace)))
                position = chunk.stop
                busy.append(idle.popleft())
                busy[-1].send((recipe, chunk))
            idle.append(busy.popleft())
            try:
                boards, seconds, error = idle[-1].receive()
            except ChildEnded as ended:
                raise RuntimeError(f"a worker process ended early: {describe_exit(ended.status)}") from None
            for solved in boards:
                yield Solution(recipe.puzzle, *solved)
            if error is not None:
                raise error
            pace = (pace + seconds / len(boards)) / 2


def _solve_chunks(requests: Iterator[tuple[Recipe, range]]) -> Iterator[Reply]:
    for recipe, chunk in requests:
        started, boards, failure = time.perf_counter(), [], None
        try:
            for position in chunk:
                boards.append(_solved(recipe, position))
        except Exception as error:
            failure = error
        yield boards, time.perf_counter() - started, failure
