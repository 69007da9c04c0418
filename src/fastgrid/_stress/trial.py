"""Judging a solution on one board, and shrinking a board on which it fails."""

import time
from typing import Any, NamedTuple

from fastgrid._puzzles.protocol import Puzzle
from fastgrid._stress.boards import is_legal
from fastgrid._stress.runner import TIME_OUT, WRONG_ANSWER, Outcome, Runner

_SECONDS_TO_SHRINK = 60
_SHORTEST_LIMIT = 0.25  # Seconds. Less would mistake a busy machine for a hang.


class Failure(NamedTuple):
    rows: list[Any]
    outcome: Outcome

    def noting(self, note: str) -> "Failure":
        return Failure(self.rows, self.outcome._replace(detail=f"{self.outcome.detail}\n{note}".strip()))


class _OutOfTime(Exception):
    """Shrinking has had its share."""


class Trial:
    """One solution on trial."""

    def __init__(self, rules: Puzzle[Any], runner: Runner, timeout: float) -> None:
        self._rules = rules
        self._runner = runner
        self._timeout = timeout
        self._slowest_pass = 0.0

    def judge(self, rows: list[Any], timeout: float | None = None) -> Failure | None:
        """Run the solution, and return how it failed, if it did."""
        self._runner.prepare()
        started = time.monotonic()
        outcome = self._runner.run(rows, timeout or self._timeout)
        if outcome.fault:
            return Failure(rows, outcome)
        if outcome.got != self._rules.answer(rows):
            return Failure(rows, outcome._replace(fault=WRONG_ANSWER))
        self._slowest_pass = max(self._slowest_pass, time.monotonic() - started)
        return None

    def shrink(self, failure: Failure) -> Failure:
        """Return a failure on a legal board that no single simplification keeps failing."""
        deadline = time.monotonic() + _SECONDS_TO_SHRINK
        short_limit = max(_SHORTEST_LIMIT, 3 * self._slowest_pass)
        if failure.outcome.fault == TIME_OUT and short_limit < self._timeout:
            # An endless loop shows as well under a short limit. Mere slowness does not, hence the full run after it.
            hasty, minimal = self._descend(failure, short_limit, deadline - _SECONDS_TO_SHRINK / 2)
            if confirmed := self._judge_afresh(hasty.rows):
                if minimal:
                    return confirmed
                failure = confirmed

        failure, minimal = self._descend(failure, self._timeout, deadline)
        if not minimal:
            failure = failure.noting(
                f"Shrinking stopped after {_SECONDS_TO_SHRINK} s, so a simpler board may fail too."
            )
        if failure.outcome.fault != TIME_OUT and not self._judge_afresh(failure.rows):
            failure = failure.noting(
                "This board passes in a fresh process: the solution keeps state between calls, or is not deterministic."
            )
        return failure

    def _judge_afresh(self, rows: list[Any]) -> Failure | None:
        self._runner.stop()
        return self.judge(rows)

    def _descend(self, failure: Failure, timeout: float, deadline: float) -> tuple[Failure, bool]:
        """Repeat the puzzle's simplifications until none holds. Also say whether that came before the deadline."""
        passed: set[str] = set()

        def fails(rows: list[Any]) -> bool:
            nonlocal failure
            if time.monotonic() > deadline:
                raise _OutOfTime
            text = self._rules.write(rows)
            if text in passed or not is_legal(self._rules, rows):
                return False
            if simpler := self.judge(rows, timeout):
                failure = simpler
                return True
            passed.add(text)
            return False

        try:
            rows = None
            while rows != failure.rows:
                rows = failure.rows
                self._rules.shrink(rows, fails)
        except _OutOfTime:
            return failure, False
        return failure, True
