"""The search for a counterexample."""

import secrets
from collections.abc import Callable
from numbers import Real
from typing import Any

from fastgrid._base.arguments import whole_number
from fastgrid._puzzles import find_puzzle
from fastgrid._stress.boards import trial_boards
from fastgrid._stress.command import Command, CommandRunner
from fastgrid._stress.counterexample import Counterexample
from fastgrid._stress.function import FunctionRunner
from fastgrid._stress.guard import Guard
from fastgrid._stress.trial import Trial


def stress(
    puzzle: str,
    solution: Callable[[Any], object] | Command,
    *,
    seed: int | None = None,
    count: int = 500,
    timeout: float = 5.0,
    progress: Callable[[int, int], object] | None = None,
) -> Counterexample | None:
    """Try a solution on many boards, and return a shrunk one on which it fails, or None if it passes them all.

    Args:
        puzzle: "log", "robot", "maze" or "shark".
        solution: A callable, which gets row strings for the log and the maze, and nested lists for the robot and the
            shark. Or a command such as `["./a.out"]`, which gets judge text on stdin and runs without a shell.
        seed: Fixes the boards. By default a fresh one is drawn, which the result holds.
        count: How many boards to try after the samples.
        timeout: How many seconds one board may take.
        progress: Called after each board that passes, with the number done and the number in all.

    Every board is legal for the original problem. A command that cannot be started raises OSError.

    >>> found = stress("maze", lambda rows: True, seed=1)
    >>> found.fault, found.expected, found.got, found.board.count("#")
    ('wrong answer', False, True, 2)
    """
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function of (done, total), not {progress!r:.40}")
    return hunt(puzzle, solution, fresh_seed() if seed is None else seed, count, timeout, on_pass=progress)


def fresh_seed() -> int:
    return secrets.randbelow(10**9)


def hunt(
    puzzle: str,
    solution: Callable[[Any], object] | Command,
    seed: int,
    count: int,
    timeout: float,
    *,
    on_pass: Callable[[int, int], object] | None,
    on_fault: Callable[[str], object] | None = None,
) -> Counterexample | None:
    """The work of `stress`. `on_fault` hears of the first fault before the shrinking, which may take a minute."""
    rules = find_puzzle(puzzle)
    seed = whole_number("seed", seed)
    count = whole_number("count", count, least=0)
    if not isinstance(timeout, Real):
        raise TypeError(f"timeout must be a number of seconds, not {timeout!r:.40}")
    if not timeout > 0:
        raise ValueError(f"timeout must be more than 0 seconds, not {timeout}")

    guard = Guard()
    runner = FunctionRunner(rules, solution, guard) if callable(solution) else CommandRunner(rules, solution, guard)
    try:
        trial = Trial(rules, runner, float(timeout))
        for done, rows in enumerate(trial_boards(rules, seed, count), start=1):
            if failure := trial.judge(rows):
                if on_fault is not None:
                    on_fault(str(failure.outcome.fault))
                rows, (got, fault, detail) = trial.shrink(failure)
                assert fault is not None
                expected, moves = rules.answer(rows), rules.route(rows)
                return Counterexample(rules.name, rules.write(rows), expected, got, moves, seed, fault, detail)
            if on_pass is not None:
                on_pass(done, len(rules.samples) + count)
    finally:
        runner.stop()
        guard.close()
    return None
