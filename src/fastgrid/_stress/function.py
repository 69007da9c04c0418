"""Running a Python callable in a child process, where it may hang or crash."""

import pickle
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from fastgrid._processes.child import Child, ChildEnded
from fastgrid._processes.tree import describe_exit
from fastgrid._puzzles.protocol import Puzzle
from fastgrid._stress.guard import Guard
from fastgrid._stress.runner import CRASH, SHOWN_ERROR, Outcome, Runner, abridged, timed_out

_SECONDS_TO_LOAD = 120  # Loading imports whatever the function uses, so it does not count as running it.


class FunctionRunner(Runner):
    """One child serves every call, and is replaced only after it hangs or dies."""

    def __init__(self, rules: Puzzle[Any], function: Callable[[Any], object], guard: Guard) -> None:
        self._rules = rules
        self._guard = guard
        self._function = function
        self._pickled = _pickled(function)
        self._child: Child | None = None

    def prepare(self) -> None:
        if self._child is not None:
            return
        problem = self._load()
        if problem and (self_contained := _pickled_with_its_module(self._function)):
            # A module that was loaded from a path, or made at run time, cannot be imported by its name.
            self._pickled = self_contained
            problem = self._load()
        if problem:
            raise ValueError(f"the solution could not be loaded in a child process: {problem}")

    def _load(self) -> str | None:
        self.stop()
        self._child = Child(_call_on_boards)
        self._guard.watch(self._child.pid)
        self._child.send((self._pickled, sys.getrecursionlimit()))
        try:
            problem: str | None = self._child.receive(_SECONDS_TO_LOAD)
        except ChildEnded as ended:
            return describe_exit(ended.status)
        except TimeoutError:
            return timed_out(_SECONDS_TO_LOAD).detail
        return problem

    def run(self, rows: list[Any], timeout: float) -> Outcome:
        assert self._child is not None
        self._child.send(self._rules.argument(rows))
        try:
            outcome: Outcome = self._child.receive(timeout)
        except TimeoutError:
            self.stop()
            return timed_out(timeout)
        except ChildEnded as ended:
            self.stop()
            return Outcome(fault=CRASH, detail=describe_exit(ended.status))
        return outcome

    def stop(self) -> None:
        if self._child is not None:
            self._child.close()
            self._child = None
            self._guard.watch(None)


def _pickled(function: Callable[[Any], object]) -> bytes:
    import cloudpickle

    try:
        return bytes(cloudpickle.dumps(function))
    except Exception as error:
        raise TypeError(f"the solution cannot be sent to a child process: {error}") from error


def _pickled_with_its_module(function: Callable[[Any], object]) -> bytes | None:
    import cloudpickle

    with suppress(AttributeError, KeyError, TypeError, ValueError):
        module = sys.modules[getattr(function, "func", function).__module__]
        if module.__name__ not in cloudpickle.list_registry_pickle_by_value():
            cloudpickle.register_pickle_by_value(module)
            try:
                return _pickled(function)
            finally:
                cloudpickle.unregister_pickle_by_value(module)
    return None


def _call_on_boards(requests: Iterator[Any]) -> Iterator[Outcome | str | None]:
    """The child's side: say whether the function loads, then reply to each board."""
    pickled, recursion_limit = next(requests)
    sys.setrecursionlimit(recursion_limit)
    try:
        function = pickle.loads(pickled)
    except BaseException as error:
        yield f"{type(error).__name__}: {error}"
        return
    yield None
    for board in requests:
        try:
            outcome = Outcome(_plain(function(board)))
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
