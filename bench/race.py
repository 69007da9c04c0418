"""Timing, in which no run counts until its answers are checked."""

import gc
import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

ROUNDS = 9
SECONDS_EACH = 0.3  # An entrant that has used this much sits out the remaining rounds.
# A short call is repeated, or its time would be mostly that of refilling the caches that the last entrant emptied.
CALLS_A_TURN, SHORT_CALL_SECONDS = 3, 0.005


class WrongAnswerError(Exception):
    """Two solvers disagree, so the times mean nothing."""


@dataclass(frozen=True)
class Entrant:
    """One solver with its inputs bound. Entrants that share a name are ways to use one library."""

    name: str
    run: Callable[[], Any]
    read: Callable[[Any], Sequence] = np.asarray  # Untimed: from what `run` returns to one answer for each input.


def race(
    entrants: Sequence[Entrant],
    expected: Sequence | None = None,
    *,
    seconds_each: float = SECONDS_EACH,
    tolerance: float = 0,
) -> dict[str, float]:
    """Each name's best seconds for one answer.

    The entrants take turns, so that a slow spell of the machine hits them all. Their answers must match `expected`,
    or without it the first entrant's, within the relative `tolerance`. A slow entrant may be given only the first few
    inputs.
    """
    best = dict.fromkeys((entrant.name for entrant in entrants), math.inf)
    spent = [0.0] * len(entrants)
    for _ in range(ROUNDS):
        for lane, entrant in enumerate(entrants):
            for _ in range(CALLS_A_TURN if spent[lane] < seconds_each else 0):
                seconds, result = timed(entrant.run)
                answers = entrant.read(result)
                del result
                if expected is None:
                    expected = answers
                check(entrant.name, answers, expected, tolerance)
                spent[lane] += seconds
                best[entrant.name] = min(best[entrant.name], seconds / len(answers))
                if seconds > SHORT_CALL_SECONDS:
                    break
    return best


def timed(run: Callable[[], Any]) -> tuple[float, Any]:
    """Seconds and result of one call, with the garbage collector off as in timeit."""
    gc.disable()
    try:
        start = time.perf_counter()
        result = run()
        return time.perf_counter() - start, result
    finally:
        gc.enable()


def check(name: str, answers: Sequence, expected: Sequence, tolerance: float = 0) -> None:
    agree = partial(np.allclose, rtol=tolerance, atol=0) if tolerance else np.array_equal
    if len(answers) > len(expected):
        raise WrongAnswerError(f"{name} gives {len(answers)} answers to {len(expected)} inputs")
    if not agree(answers, expected[: len(answers)]):
        index = next(index for index, answer in enumerate(answers) if not agree(answer, expected[index]))
        raise WrongAnswerError(f"on input {index}, {name} answers {answers[index]} against {expected[index]}")
