"""What running a solution once can come to."""

from abc import ABC, abstractmethod
from typing import Any, NamedTuple

WRONG_ANSWER = "wrong answer"
CRASH = "crash"
TIME_OUT = "time-out"
TOO_MUCH_OUTPUT = "too much output"

SHOWN_ANSWER = 200  # How many characters of an answer and of an error a report holds.
SHOWN_ERROR = 2000


class Outcome(NamedTuple):
    got: int | str | None = None
    fault: str | None = None
    detail: str = ""


def timed_out(timeout: float) -> Outcome:
    return Outcome(fault=TIME_OUT, detail=f"still running after {timeout:g} s")


def abridged(text: str) -> str:
    return text if len(text) <= SHOWN_ANSWER else text[:SHOWN_ANSWER] + "..."


class Runner(ABC):
    """Runs one user's solution on board after board."""

    @abstractmethod
    def prepare(self) -> None:
        """Get ready for a run. It is a step of its own, so that the run alone can be timed."""

    @abstractmethod
    def run(self, rows: list[Any], timeout: float) -> Outcome:
        """Run it once. Whether the answer is right is for the caller to say."""

    @abstractmethod
    def stop(self) -> None:
        """End every process. A later run starts afresh."""
