"""Judging a solution: finding the first board on which it fails, and raising no false alarm."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import islice
from typing import Any, NamedTuple

from fastgrid._puzzles.protocol import Puzzle
from fastgrid._stress.judge_limits import in_megabytes, judge_limits
from fastgrid._stress.running.runner import TIME_OUT, TOO_MUCH_MEMORY, WRONG_ANSWER, Outcome, Run, Runner
from fastgrid._stress.running.side_by_side import run_side_by_side

_WARM_UP_FACTOR = 3  # A run that warms a solution up gets so many times the time limit.


class Failure(NamedTuple):
    rows: list[Any]
    outcome: Outcome
    cause: str = ""  # For the report's first line, where the outcome alone does not tell it.

    @property
    def timed_out(self) -> bool:
        return self.outcome.fault == TIME_OUT

    @property
    def took_too_much_memory(self) -> bool:
        return self.outcome.fault == TOO_MUCH_MEMORY

    def noting(self, note: str) -> "Failure":
        return self._replace(outcome=self.outcome._replace(detail=f"{self.outcome.detail}\n{note}".strip()))


class Pass(NamedTuple):
    side: int
    answer: int | str | None
    seconds: float
    peak_bytes: int


class Trial:
    """The runs of one solution. `boards` yields the same `total` boards on each call."""

    def __init__(
        self,
        rules: Puzzle[Any],
        runner: Runner,
        timeout: float,
        boards: Callable[[], Iterator[list[Any]]],
        total: int,
        on_pass: Callable[[int, int], object],
    ) -> None:
        self.rules = rules
        self.runner = runner
        self.timeout = timeout
        self.boards = boards
        self.first_sample = rules.read(rules.samples[0])
        self.limits = judge_limits(rules.name, runner.language)
        self.passes: list[Pass] = []  # One for each board before the first failure.
        self._total = total
        self._on_pass = on_pass
        self._reported = 0  # How many passes `on_pass` has heard of. It hears of none twice.
        self._last_run = Run([], Outcome(), 0.0)

    def first_failure(self, workers: int) -> Failure | None:
        """Many workers only make it quicker: what fails among them must fail alone too, or one worker decides."""
        started = time.monotonic()
        self.runner.prepare()
        seconds_to_prepare = time.monotonic() - started
        if failure := self._run_alone(until=len(self.rules.samples)):
            return failure
        if workers > 1 and (suspect := self._run_side_by_side(workers, seconds_to_prepare)):
            self.runner.stop()
            judge = self._judge_after_warm_up if suspect.timed_out else self.judge
            if failure := judge(suspect.rows):
                return failure
            if not suspect.timed_out:
                # Its runs disturb each other, or it keeps state, or it is random. Only a run of its own can tell.
                self.runner.stop()
                self.passes.clear()
        return self._run_alone() if len(self.passes) < self._total else None

    def judge(self, rows: list[Any]) -> Failure | None:
        """Run the solution, and return how it failed, if it did. Time and memory count only if they fail again."""
        failure = self.judge_once(rows, self.timeout)
        if failure and failure.took_too_much_memory:
            self.runner.stop()  # A function's process may hold what earlier boards left.
            failure = self.judge_once(rows, self.timeout)
        return self._judge_after_warm_up(rows) if failure and failure.timed_out else failure

    def judge_once(self, rows: list[Any], timeout: float, runner: Runner | None = None) -> Failure | None:
        self._last_run = (runner or self.runner).run(rows, timeout)
        return self._failure(rows, self._last_run.outcome)

    def try_first_sample(self) -> None:
        """Run it out of turn. It joins `passes` if it is right, but counts as no progress."""
        if not self.judge(self.first_sample):
            self.passes.append(self._pass_of(self._last_run))

    def _judge_after_warm_up(self, rows: list[Any]) -> Failure | None:
        """A first run may have to fill a cache or compile itself, so one with time to spare goes before."""
        warm_up = self.runner.run(self.first_sample, _WARM_UP_FACTOR * self.timeout).outcome
        if warm_up.fault == TIME_OUT and rows == self.first_sample:
            return Failure(rows, warm_up)
        return self.judge_once(rows, self.timeout)

    def _run_alone(self, until: int | None = None) -> Failure | None:
        for rows in islice(self.boards(), len(self.passes), until):
            if failure := self.judge(rows):
                return failure
            self._record(self._last_run)
        return None

    def _run_side_by_side(self, workers: int, seconds_to_prepare: float) -> Failure | None:
        boards = islice(self.boards(), len(self.passes), None)
        with closing(run_side_by_side(self.runner, boards, self.timeout, workers, seconds_to_prepare)) as runs:
            for run in runs:
                if failure := self._failure(run.rows, run.outcome):
                    return failure
                self._record(run)
        return None

    def _failure(self, rows: list[Any], outcome: Outcome) -> Failure | None:
        if outcome.fault:
            return Failure(rows, outcome)
        if outcome.got != self.rules.answer(rows):
            return Failure(rows, outcome._replace(fault=WRONG_ANSWER))
        if (limits := self.limits) and limits.is_far_exceeded_by(outcome.peak_bytes):
            taken = in_megabytes(outcome.peak_bytes)
            detail = f"it took {taken}, and the judge allows {limits.megabytes} MB for {limits.language}"
            return Failure(rows, outcome._replace(fault=TOO_MUCH_MEMORY, detail=detail))
        return None

    def _pass_of(self, run: Run) -> Pass:
        return Pass(len(run.rows), self.rules.answer(run.rows), run.seconds, run.outcome.peak_bytes)

    def _record(self, run: Run) -> None:
        self.passes.append(self._pass_of(run))
        if len(self.passes) > self._reported:
            self._reported = len(self.passes)
            self._on_pass(self._reported, self._total)
