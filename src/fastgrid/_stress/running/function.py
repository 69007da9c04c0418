"""Running a Python callable in a child process, where it may hang or crash."""

import copy
import traceback
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from fastgrid._parallel.child import Child, ChildEnded
from fastgrid._parallel.peak_memory import own_peak
from fastgrid._parallel.tree import describe_exit
from fastgrid._stress.running.pickling import Function, pickle_function, pickle_with_its_module
from fastgrid._stress.running.runner import CRASH, SHOWN_ERROR, Outcome, Runner, abridged, timed_out
from fastgrid._stress.running.watchdog import Watchdog

if TYPE_CHECKING:  # Each child imports this module, and needs none of the puzzles.
    from fastgrid._puzzles.protocol import Puzzle

_SECONDS_TO_LOAD = 120  # Loading imports whatever the function uses, so it does not count as running it.


class FunctionRunner(Runner):
    """One child serves every call, and is replaced only after it hangs or dies."""

    reads_stdin = False
    language = "Python"

    def __init__(self, rules: "Puzzle[Any]", function: Function, watchdog: Watchdog) -> None:
        self._rules = rules
        self._watchdog = watchdog
        self._function = function
        self._pickled = pickle_function(function)
        self._child: Child | None = None
        self._is_loaded = False

    def clone(self) -> Runner:
        clone = copy.copy(self)
        clone._launch()
        return clone

    def prepare(self) -> None:
        if self._is_loaded:
            return
        problem = self._load()
        if problem and (self_contained := pickle_with_its_module(self._function)):
            self.stop()
            self._pickled = self_contained
            problem = self._load()
        if problem:
            raise ValueError(f"the solution could not be loaded in a child process: {problem}")
        self._is_loaded = True

    def _launch(self) -> Child:
        self._child, self._is_loaded = Child(_call_on_boards), False
        self._watchdog.watch(self._child.pid)
        self._child.send(self._pickled)
        return self._child

    def _load(self) -> str | None:
        try:
            problem: str | None = (self._child or self._launch()).receive(_SECONDS_TO_LOAD)
        except ChildEnded as ended:
            return describe_exit(ended.status)
        except TimeoutError:
            return timed_out(_SECONDS_TO_LOAD).detail
        return problem

    def start(self, rows: list[Any]) -> None:
        assert self._child is not None
        self._child.send(self._rules.argument(rows))

    def wait(self, seconds: float) -> Outcome | None:
        assert self._child is not None
        try:
            outcome: Outcome = self._child.receive(seconds)
        except TimeoutError:
            return None
        except ChildEnded as ended:
            self.stop()
            return Outcome(fault=CRASH, detail=describe_exit(ended.status))
        return outcome

    def stop(self) -> None:
        if self._child is not None:
            self._child.close()
            self._watchdog.release(self._child.pid)
            self._child, self._is_loaded = None, False


def _call_on_boards(requests: Iterator[Any]) -> Iterator[Outcome | str | None]:
    """The child's side: say whether the function loads, then reply to each board."""
    pickled = next(requests)
    try:
        function = pickled.load()
    except BaseException as error:
        yield f"{type(error).__name__}: {error}"
        return
    peak_after_loading = own_peak()  # What a notebook has imported is no part of the solution.
    yield None
    for board in requests:
        try:
            answer = _plain(function(board))
            outcome = Outcome(answer, peak_bytes=max(own_peak() - peak_after_loading, 0))
        except BaseException as error:
            own_frames = error.__traceback__ and error.__traceback__.tb_next
            report = "".join(traceback.format_exception(type(error), error, own_frames, limit=-20))
            outcome = Outcome(fault=CRASH, detail=report.strip()[-SHOWN_ERROR:])
        yield outcome


def _plain(answer: Any) -> int | str:  # noqa: ANN401
    """Reduce an answer to a whole number if it equals one, and otherwise to its repr."""
    if getattr(answer, "shape", None) == ():
        answer = answer.item()  # A NumPy scalar.
    if isinstance(answer, bool):
        return answer
    if isinstance(answer, int | float) and abs(answer) < 10**18 and answer == int(answer):
        return int(answer)
    return abridged(repr(answer))
