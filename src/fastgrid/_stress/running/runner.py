"""How a solution is run on one board, and what the run can come to."""

import re
import threading
import time
from abc import ABC, abstractmethod
from typing import Any, NamedTuple

from fastgrid._parallel.tree import POLL_SECONDS
from fastgrid._stress.running.program import Program

WRONG_ANSWER = "wrong answer"
CRASH = "crash"
TIME_OUT = "time-out"
TOO_MUCH_OUTPUT = "too much output"
TOO_MUCH_MEMORY = "too much memory"

SHOWN_ANSWER = 200  # How many characters of an answer and of an error a report holds.
SHOWN_ERROR = 2000


class Outcome(NamedTuple):
    got: int | str | None = None
    fault: str | None = None
    detail: str = ""
    peak_bytes: int = 0  # The most memory that a run which gave an answer held at once, or 0 if that is unknown.


class Run(NamedTuple):
    rows: list[Any]
    outcome: Outcome
    seconds: float


def timed_out(timeout: float) -> Outcome:
    return Outcome(fault=TIME_OUT, detail=f"still running after {timeout:g} s")


def abridged(text: str) -> str:
    return text if len(text) <= SHOWN_ANSWER else text[:SHOWN_ANSWER] + "..."


def printed_answer(text: str) -> Outcome:
    return Outcome(int(text) if re.fullmatch("0|-?[1-9][0-9]{0,17}", text) else abridged(text))


class Runner(ABC):
    """Runs one user's solution on one board at a time."""

    reads_stdin: bool  # Otherwise the board is an argument.
    program: Program | None = None
    language: str | None = None  # A command's is unknown.

    @abstractmethod
    def clone(self) -> "Runner":
        """Another runner of the same solution, whose preparation has begun."""

    @abstractmethod
    def prepare(self) -> None:
        """Get ready for a run. It is a step of its own, so that the run alone can be timed."""

    @abstractmethod
    def start(self, rows: list[Any]) -> None:
        """Begin a run."""

    @abstractmethod
    def wait(self, seconds: float) -> Outcome | None:
        """Return what the run came to, or None if it goes on. Whether an answer is right is for the caller to say."""

    @abstractmethod
    def stop(self) -> None:
        """End every process. A later run starts afresh."""

    def quicker(self) -> "Runner | None":
        """A runner of the same solution that needs no process for each board, if there is one."""
        return None

    def run(self, rows: list[Any], timeout: float, unwanted: threading.Event | None = None) -> Run:
        """Another thread may set `unwanted`, which ends the run as a time-out does."""
        self.prepare()
        started = time.monotonic()
        self.start(rows)
        while (outcome := self.wait(POLL_SECONDS / 4)) is None:
            if time.monotonic() - started >= timeout or (unwanted and unwanted.is_set()):
                self.stop()
                return Run(rows, timed_out(timeout), timeout)
        return Run(rows, outcome, time.monotonic() - started)
