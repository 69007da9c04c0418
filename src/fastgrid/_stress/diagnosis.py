"""Making a failure easy to understand: a simpler board where that is honest, and notes on the likely cause."""

import re
import time
from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import Any

from fastgrid._base.wording import counted
from fastgrid._stress.boards import is_legal
from fastgrid._stress.building.file_uses import file_uses
from fastgrid._stress.running.runner import CRASH, WRONG_ANSWER, Runner
from fastgrid._stress.trial import Failure, Trial

_SECONDS_TO_SHRINK = 60
_SECONDS_TO_SHRINK_A_HANG = 15
_SHORTEST_LIMIT = 0.25  # Seconds. Less would mistake a busy machine for a hang.
_SMALL_SIDE = 12  # No board up to this side takes long for its size alone.
_PROBES = 12  # Boards with other answers, to see whether the output ever changes.
_TRACEBACK = re.compile(r"^(Traceback |\s+at |terminate called |libc\+\+abi: )", re.MULTILINE)
_RAISE_THE_LIMIT = "To allow more time, raise --timeout (timeout= in Python)."


class _OutOfTime(Exception):
    """Shrinking has used up its time."""


def diagnose(trial: Trial, failure: Failure, on_shrinking: Callable[[str], object]) -> Failure:
    is_first_sample = failure.rows == trial.first_sample
    if not is_first_sample and not trial.passes:
        trial.try_first_sample()  # A user's own board came before it.
    fails_first_sample = is_first_sample or not trial.passes
    question = _question_on_input(trial, failure)
    hint = _hint_on_files(trial, failure) if question or fails_first_sample else ""
    if is_first_sample:
        failure = failure.noting(_note_on_first_sample(trial, failure, is_explained=bool(hint)))
    elif fails_first_sample:
        failure = failure.noting("The solution fails on the problem's first sample too.")
    elif failure.took_too_much_memory:
        # To shrink the board would end at the limit, where noise decides.
        failure = failure.noting(f"{_right_so_far(trial)}.")
    elif failure.timed_out and not _seems_to_hang(trial, failure):
        failure = _too_slow(trial, failure)
    elif not hint:
        on_shrinking(str(failure.outcome.fault))
        if failure.timed_out:
            failure = _shrink_hang(trial, failure)
        if failure.timed_out:
            failure = failure.noting(f"{_right_so_far(trial)}, and quickly: look for an endless loop or repeated work.")
        else:
            failure = _shrink(trial, failure)
    failure = failure.noting(hint or question).noting(_RAISE_THE_LIMIT if failure.timed_out else "")
    if (program := trial.runner.program) and program.warnings:
        failure = failure.noting(f"\nThe compiler warned:\n{program.warnings}")
    return failure


def _note_on_first_sample(trial: Trial, failure: Failure, *, is_explained: bool) -> str:
    outcome = failure.outcome
    has_traceback = outcome.fault == CRASH and _TRACEBACK.search(outcome.detail)
    if is_explained or has_traceback or failure.took_too_much_memory:
        return "This is the problem's first sample."
    if outcome.fault == WRONG_ANSWER and isinstance(outcome.got, int):
        return (
            "This is the problem's first sample. To follow the right moves, save the board as board.txt, and run:\n"
            f"fastgrid solve {trial.rules.name} board.txt --show"
        )
    return "This is the problem's first sample, so check the set-up: the puzzle, the input, and what is printed."


def _hint_on_files(trial: Trial, failure: Failure) -> str:
    if not (source := trial.runner.program and trial.runner.program.source):
        return ""
    path, text = source
    return "\n".join(
        f"{path}, line {use.line_number}: {use.line}\n"
        f"The judge uses stdin and stdout, not the file {use.file_name}. Remove that line, or make it use them."
        for use in file_uses(path, text, failure.outcome.detail)
    )


def _question_on_input(trial: Trial, failure: Failure) -> str:
    got = failure.outcome.got
    if failure.outcome.fault != WRONG_ANSWER or any(each.answer != got for each in trial.passes):
        return ""
    if got == "":
        if trial.runner.reads_stdin:
            return "It printed nothing. Does the program read stdin, and print its answer to stdout?"
        return "It ended the process. Does the function return its answer?"
    question = "Does the program read stdin" if trial.runner.reads_stdin else "Does the function use its argument"
    others = (rows for rows in islice(trial.boards(), 200) if rows != failure.rows and trial.rules.answer(rows) != got)
    probes = list(islice(others, _PROBES))
    if probes and all(trial.runner.run(rows, trial.timeout).outcome.got == got for rows in probes):
        return f"It gave the same answer for every board. {question}?"
    return ""


def _right_so_far(trial: Trial) -> str:
    count, side = len(trial.passes), max(each.side for each in trial.passes)
    return f"{counted(count, 'board')} {'was' if count == 1 else 'were'} right, up to {side}x{side}"


def _too_slow(trial: Trial, failure: Failure) -> Failure:
    side = len(failure.rows)
    some = "" if side > max(each.side for each in trial.passes) else "on some boards "
    return failure._replace(cause=f"too slow {some}from {side}x{side}").noting(f"{_right_so_far(trial)}.")


def _short_limit(trial: Trial) -> float:
    """Ample for a run that ends. The first run is left out if there are others, since a start may be slow."""
    return max(_SHORTEST_LIMIT, 3 * max(each.seconds for each in trial.passes[1:] or trial.passes))


def _seems_to_hang(trial: Trial, failure: Failure) -> bool:
    """To shrink a board that is merely too large would end at the time limit, where noise decides."""
    side = len(failure.rows)
    return side <= max(_SMALL_SIDE, *(each.side for each in trial.passes)) and _short_limit(trial) < trial.timeout


def _shrink_hang(trial: Trial, failure: Failure) -> Failure:
    """An endless loop shows as well under a short limit. Mere slowness does not, hence the full run after it."""
    limit = _short_limit(trial)
    simplest, _ = _simplify(trial, failure, lambda rows: trial.judge_once(rows, limit), _SECONDS_TO_SHRINK_A_HANG)
    return (simplest.rows != failure.rows and trial.judge(simplest.rows)) or failure


def _shrink(trial: Trial, failure: Failure) -> Failure:
    """Return a failure on a legal board that no single simplification keeps failing."""
    if (quicker := trial.runner.quicker()) and (confirmed := _shrink_in_one_process(trial, failure, quicker)):
        return confirmed
    failure, minimal = _simplify(trial, failure, partial(_judge_simpler, trial, trial.runner), _SECONDS_TO_SHRINK)
    failure = failure.noting(_note_on_shrinking(minimal))
    trial.runner.stop()
    if not trial.judge(failure.rows):
        failure = failure.noting(
            "This board passes in a fresh process: the solution keeps state between calls, or is not deterministic."
        )
    return failure


def _shrink_in_one_process(trial: Trial, failure: Failure, runner: Runner) -> Failure | None:
    """Return None unless that process is right on the first sample, and a fresh one confirms what it finds."""
    try:
        if trial.judge_once(trial.first_sample, trial.timeout, runner):
            return None
        simplest, minimal = _simplify(trial, failure, partial(_judge_simpler, trial, runner), _SECONDS_TO_SHRINK)
    finally:
        runner.stop()
    confirmed = _judge_simpler(trial, trial.runner, simplest.rows)
    return confirmed and confirmed.noting(_note_on_shrinking(minimal))


def _judge_simpler(trial: Trial, runner: Runner, rows: list[Any]) -> Failure | None:
    simpler = trial.judge_once(rows, trial.timeout, runner)
    if simpler is None or simpler.timed_out or simpler.took_too_much_memory:
        return None  # Time and memory may be the fault of the machine, or of earlier boards.
    return simpler


def _note_on_shrinking(minimal: bool) -> str:
    return "" if minimal else f"Shrinking stopped after {_SECONDS_TO_SHRINK} s, so a simpler board may fail too."


def _simplify(
    trial: Trial, failure: Failure, judge: Callable[[list[Any]], Failure | None], seconds: float
) -> tuple[Failure, bool]:
    """Repeat the puzzle's simplifications until none holds. Also say whether that came in time."""
    deadline = time.monotonic() + seconds
    passed: set[str] = set()

    def fails(rows: list[Any]) -> bool:
        nonlocal failure
        if time.monotonic() > deadline:
            raise _OutOfTime
        text = trial.rules.write(rows)
        if text in passed or not is_legal(trial.rules, rows):
            return False
        if simpler := judge(rows):
            failure = simpler
            return True
        passed.add(text)
        return False

    try:
        rows = None
        while rows != failure.rows:
            rows = failure.rows
            trial.rules.shrink(rows, fails)
    except _OutOfTime:
        return failure, False
    return failure, True
