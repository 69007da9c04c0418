"""The search for a counterexample."""

import secrets
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from numbers import Real
from typing import Any

from fastgrid._base.arguments import count_workers, whole_number
from fastgrid._base.types import Board
from fastgrid._puzzles import find_puzzle
from fastgrid._puzzles.protocol import Puzzle
from fastgrid._stress.boards import DEFAULT_COUNT, trial_boards
from fastgrid._stress.building.source_file import compiled, source_file_in
from fastgrid._stress.counterexample import Counterexample
from fastgrid._stress.diagnosis import diagnose
from fastgrid._stress.own_boards import OwnBoard, read_own_boards
from fastgrid._stress.running.command import Command, CommandRunner, arguments_of
from fastgrid._stress.running.function import FunctionRunner
from fastgrid._stress.running.program import Program
from fastgrid._stress.running.runner import Runner
from fastgrid._stress.running.watchdog import Watchdog
from fastgrid._stress.success import Success
from fastgrid._stress.trial import Failure, Trial


def stress(
    puzzle: str,
    solution: Callable[[Any], object] | Command,
    *,
    seed: int | None = None,
    count: int = DEFAULT_COUNT,
    timeout: float = 5.0,
    progress: Callable[[int, int], object] | None = None,
    workers: int | None = None,
    boards: Iterable[Board] = (),
) -> Counterexample | None:
    """Try a solution on many boards, and return a shrunk one on which it fails, or None if it passes them all.

    Args:
        puzzle: "log", "robot", "maze" or "shark".
        solution: The `Path` of a Python, C, C++, Java or JavaScript file, as you would submit it. Or a callable, which
            gets row strings for the log and the maze, and nested lists for the robot and the shark. Or a command such
            as `["./a.out"]`, which gets judge text on stdin and runs without a shell.
        seed: Fixes the boards. By default a fresh one is drawn, which the result holds.
        count: How many boards to try after the samples.
        timeout: How many seconds one board may take.
        progress: Called after each board that passes, with the number done and the number in all.
        workers: How many boards may run at once; by default, one for each core. It does not change the result.
        boards: Boards of your own, in any form that `solve` takes. They are tried first, on top of `count`.

    Every board is legal for the original problem, and one of your own that is not raises BoardError. A command or a
    compiler that cannot be started raises OSError, and a file that does not compile raises ValueError.

    >>> found = stress("maze", lambda rows: True, seed=1)
    >>> found.fault, found.expected, found.got, found.board.count("#")
    ('wrong answer', False, True, 2)
    """
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function of (done, total), not {progress!r:.40}")
    seed = fresh_seed() if seed is None else seed
    rules = find_puzzle(puzzle)
    own = read_own_boards(rules, boards)
    result = try_solution(
        rules, solution, own, seed, count, timeout, workers, on_pass=progress or _ignore, on_shrinking=_ignore
    )
    return result if isinstance(result, Counterexample) else None


def _ignore(*_: object) -> None:
    pass


def fresh_seed() -> int:
    return secrets.randbelow(10**9)


def count_boards(rules: Puzzle[Any], own: Sequence[OwnBoard], count: int) -> int:
    """How many boards a solution has to pass. An own board may be a sample, or be given twice."""
    return sum(1 for _ in trial_boards(rules, 0, 0, [board.rows for board in own])) + count


def try_solution(
    rules: Puzzle[Any],
    solution: Callable[[Any], object] | Command,
    own: Sequence[OwnBoard],
    seed: int,
    count: int,
    timeout: float,
    workers: int | None,
    *,
    on_pass: Callable[[int, int], object],
    on_shrinking: Callable[[str], object],
) -> Counterexample | Success:
    """The work of `stress`. `on_shrinking` hears of the fault before the shrinking, which may take a minute."""
    seed = whole_number("seed", seed)
    count = whole_number("count", count, least=0)
    workers = count_workers(workers)
    if not isinstance(timeout, Real):
        raise TypeError(f"timeout must be a number of seconds, not {timeout!r:.40}")
    if not timeout > 0:
        raise ValueError(f"timeout must be more than 0 seconds, not {timeout}")

    boards = partial(trial_boards, rules, seed, count, [board.rows for board in own])
    total = count_boards(rules, own, count)
    with _runner_of(rules, solution) as runner:
        trial = Trial(rules, runner, float(timeout), boards, total, on_pass)
        first_failure = trial.first_failure(min(workers, total - len(rules.samples)))
        if first_failure is None:
            slowest = max(each.seconds for each in trial.passes)
            peak = max(each.peak_bytes for each in trial.passes)
            return Success(len(trial.passes), seed, slowest, peak, trial.limits)
        failure = diagnose(trial, first_failure, on_shrinking)
    rows, outcome, cause = failure.noting(_note_on_origin(own, first_failure, failure))
    assert outcome.fault is not None
    board, expected, moves = rules.write(rows), rules.answer(rows), rules.route(rows)
    return Counterexample(rules.name, board, expected, outcome.got, moves, seed, outcome.fault, outcome.detail, cause)


def _note_on_origin(own: Sequence[OwnBoard], first_failure: Failure, reported: Failure) -> str:
    for name, rows in own:
        if rows == first_failure.rows:
            return f"This board is from {name}." if rows == reported.rows else f"This board was shrunk from {name}."
    return ""


@contextmanager
def _runner_of(rules: Puzzle[Any], solution: Callable[[Any], object] | Command) -> Iterator[Runner]:
    with ExitStack() as stack:
        watchdog = stack.enter_context(closing(Watchdog()))
        if callable(solution):
            runner: Runner = FunctionRunner(rules, solution, watchdog)
        elif path := source_file_in(solution):
            program = stack.enter_context(compiled(path, watchdog, may_be_function=rules.name == "robot"))
            runner = CommandRunner(rules, program, watchdog)
        else:
            runner = CommandRunner(rules, Program(arguments_of(solution)), watchdog)
        stack.callback(runner.stop)
        yield runner
