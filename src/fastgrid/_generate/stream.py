"""A spec's boards with their solutions, in order, from this process or from workers."""

import sys
import time
from collections import deque
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing, suppress
from typing import TypeAlias

from fastgrid._base.wording import counted
from fastgrid._generate.search import find_board
from fastgrid._generate.spec import BoardSpec
from fastgrid._parallel.child import Child, ChildEnded
from fastgrid._parallel.tree import describe_exit
from fastgrid._puzzles import find_puzzle
from fastgrid._solving.solve import Solution

Solved: TypeAlias = tuple[str, int, list[str] | None]  # A Solution's fields, which pickle faster than it does.
Reply: TypeAlias = tuple[list[Solved], float, Exception | None]  # Boards, their seconds, and what cut them short.

_SECONDS_BEFORE_WORKERS = 0.01  # Long enough to judge the pace.
_SECONDS_WORTH_WORKERS = 0.3  # Several times what it takes to start one.
_SECONDS_PER_CHUNK = 0.02
_CHUNKS_PER_WORKER = 4  # How far the workers may run ahead of the caller.
_REPEATS_IN_A_ROW = 2000  # After so many, new boards count as used up.


class WorkerLost(RuntimeError):
    """A worker process was killed, or crashed."""


def _solved(spec: BoardSpec, position: int) -> Solved:
    rules = find_puzzle(spec.puzzle)
    rows = find_board(spec, position)
    moves = rules.route(rows)
    return rules.write(rows), rules.answer_given(rows, moves), moves


def stream_solved(
    spec: BoardSpec, count: int, workers: int, *, endless: bool = False
) -> Generator[Solution, None, None]:
    """Work here until the pace shows that workers would repay their start. If `endless`, `count` is only a guess."""
    if not sys.executable or getattr(sys, "frozen", False):
        workers = 1  # There is no interpreter to start.
    stop = sys.maxsize if endless else count
    spent = 0.0
    for position in range(stop):
        if workers > 1 and spent > _SECONDS_BEFORE_WORKERS and count - position > 1:
            pace = spent / position
            if count - position > _SECONDS_WORTH_WORKERS / pace:
                with ExitStack() as stack:
                    if children := _start_workers(min(workers, count - position), stack):
                        yield from _stream_from_workers(spec, position, stop, children, pace)
                        return
                workers = 1
        started = time.perf_counter()
        solved = _solved(spec, position)
        spent += time.perf_counter() - started
        yield Solution(spec.puzzle, *solved)


def stream_unique(spec: BoardSpec, count: int, workers: int) -> Iterator[Solution]:
    """The same series, less every board that came before."""
    from hashlib import blake2b

    seen: set[bytes] = set()
    repeats = 0
    with closing(stream_solved(spec, count, workers, endless=True)) as solutions:
        while len(seen) < count:
            solution = next(solutions)
            digest = blake2b(solution.board.encode(), digest_size=16).digest()
            repeats = repeats + 1 if digest in seen else 0
            if not repeats:
                seen.add(digest)
                yield solution
            elif repeats == _REPEATS_IN_A_ROW:
                raise ValueError(
                    f"found only {counted(len(seen), 'different board')} of the {count:,} asked for; "
                    "ask for fewer, or for a larger size"
                )


def _start_workers(wanted: int, stack: ExitStack) -> list[Child]:
    """As many as the system has room for. Drawing boards holds the GIL, hence processes."""
    launched, ready = [], []
    with suppress(OSError, MemoryError):
        for _ in range(wanted):
            launched.append(stack.enter_context(closing(Child(_solve_chunks))))
    for child in launched:
        with suppress(ChildEnded):
            child.receive()
            ready.append(child)
    return ready


def _stream_from_workers(
    spec: BoardSpec, position: int, count: int, children: list[Child], pace: float
) -> Iterator[Solution]:
    """Deal out chunks in turn, and collect them in the same order."""
    idle, busy = deque(children * _CHUNKS_PER_WORKER), deque[Child]()
    while busy or position < count:
        while idle and position < count:
            chunk = range(position, min(count, position + 1 + int(_SECONDS_PER_CHUNK / pace)))
            position = chunk.stop
            busy.append(idle.popleft())
            busy[-1].send((spec, chunk))
        idle.append(busy.popleft())
        try:
            boards, seconds, error = idle[-1].receive()
        except ChildEnded as ended:
            raise WorkerLost(f"a worker process ended early: {describe_exit(ended.status)}") from None
        for solved in boards:
            yield Solution(spec.puzzle, *solved)
        if error is not None:
            raise error
        pace = (pace + seconds / len(boards)) / 2


def _solve_chunks(requests: Iterator[tuple[BoardSpec, range]]) -> Iterator[Reply | None]:
    yield None  # It has started.
    for spec, chunk in requests:
        started, boards, failure = time.perf_counter(), [], None
        try:
            for position in chunk:
                boards.append(_solved(spec, position))
        except Exception as error:
            failure = error
        yield boards, time.perf_counter() - started, failure
