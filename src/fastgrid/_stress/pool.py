"""Running boards side by side, with the outcomes in the boards' order."""

import time
from collections.abc import Generator, Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from fastgrid._stress.runner import Outcome, Runner

_SECONDS_PER_POLL = 0.002  # While it waits for one runner, the others go unwatched.
_BOARDS_AHEAD_PER_WORKER = 8


class Run(NamedTuple):
    rows: list[Any]
    outcome: Outcome
    seconds: float


def run_side_by_side(
    first: Runner, boards: Iterable[list[Any]], timeout: float, workers: int, seconds_to_prepare: float
) -> Generator[Run, None, None]:
    """Yield each board's run. Clones join `first` once the work has outlasted what they take to prepare.

    If the system has no room for so many runs at once, this ends early, and leaves the other boards to the caller.
    """
    waiting = iter(boards)
    idle = [first]
    busy: dict[Runner, tuple[int, list[Any], float]] = {}  # Each board's number, its rows and when it started.
    finished: dict[int, Run] = {}
    dealt = yielded = 0
    time_to_clone = time.monotonic() + seconds_to_prepare
    clones: list[Runner] = []
    try:
        while True:
            try:
                # Between two runs, or the wait for the clones would count as a board's time.
                if dealt and not busy and time.monotonic() >= time_to_clone:
                    time_to_clone = float("inf")
                    with suppress(OSError, MemoryError):  # Those that did start will do.
                        clones.extend(first.clone() for _ in range(workers - 1))
                    for clone in clones:
                        clone.prepare()
                    idle += clones
                while idle and dealt - yielded < _BOARDS_AHEAD_PER_WORKER * workers and (rows := next(waiting, None)):
                    runner = idle.pop()
                    runner.prepare()
                    runner.start(rows, timeout)
                    busy[runner] = dealt, rows, time.monotonic()
                    dealt += 1
            except (OSError, MemoryError, ValueError):
                first.stop()
                return
            if not busy:
                return
            for order, (runner, (number, rows, started)) in enumerate(list(busy.items())):
                if (outcome := runner.wait(0 if order else _SECONDS_PER_POLL)) is not None:
                    finished[number] = Run(rows, outcome, time.monotonic() - started)
                    del busy[runner]
                    idle.append(runner)
            while yielded in finished:
                yield finished.pop(yielded)
                yielded += 1
    finally:
        for runner in (*clones, *busy):
            runner.stop()
