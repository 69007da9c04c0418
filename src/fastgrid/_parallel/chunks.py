"""Runs many small jobs in chunks, in order, on threads or on the caller's executor."""

import time
from collections import deque
from collections.abc import Callable, Sized
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from fastgrid._core.base.call import Control

Chunk = TypeVar("Chunk", bound=Sized)
Answers: TypeAlias = NDArray[Any]
# Given a chunk, the index of its first item and a control to run under, returns an answer for each item.
Work: TypeAlias = Callable[[Chunk, int, Control | None], Answers]

_SECONDS_ALONE = 0.001  # Less work than this is not worth starting threads for.
_SECONDS_PER_CHUNK = 0.005
_SECONDS_PER_REMOTE_CHUNK = 0.05
_GROWTH = 16


def slicer(array: NDArray[Any]) -> Callable[[int, int], NDArray[Any]]:
    return lambda first, count: array[first : first + count]


def map_chunks(
    work: Work[Chunk], take: Callable[[int, int], Chunk], workers: int, executor: Executor | None = None
) -> Answers:
    """Answers for the chunks that `take(first, count)` gives, until one is empty. The earliest error is raised.

    They have the dtype that `work` returns, or int32 if there is no chunk.
    """
    if executor is not None:
        pacer = _Pacer(take, _SECONDS_PER_REMOTE_CHUNK)
        _spread(work, pacer, workers, executor)
        return pacer.answers()
    # Short chunks at first, or the last one that runs alone would keep the other cores waiting.
    pacer = _Pacer(take, _SECONDS_PER_CHUNK if workers == 1 else _SECONDS_ALONE / 2)
    while workers == 1 or pacer.seconds < _SECONDS_ALONE:
        first, chunk = pacer.next_chunk()
        if len(chunk) == 0:
            return pacer.answers()
        pacer.record(*_timed(work, chunk, first, None))
    pacer.seconds_per_chunk = _SECONDS_PER_CHUNK
    with _Threads(workers) as threads:
        _spread(work, pacer, workers, threads)
    return pacer.answers()


class _Threads(ThreadPoolExecutor):
    """Once a thread cannot start, as under a memory cap, the caller's thread does the rest of the work."""

    _refused = False

    def submit(self, function: Callable[..., Any], /, *args: Any, **options: Any) -> Future[Any]:  # noqa: ANN401
        if not self._refused:
            try:
                return super().submit(function, *args, **options)
            except RuntimeError:
                self._refused = True
        done: Future[Any] = Future()
        try:
            done.set_result(function(*args, **options))
        except Exception as error:  # It must wait its turn, as an earlier chunk may fail too.
            done.set_exception(error)
        return done


class _Pacer:
    """Sizes each chunk from the time that the last one took, as an item may cost nanoseconds or seconds."""

    def __init__(self, take: Callable[[int, int], Any], seconds_per_chunk: float) -> None:
        self.seconds, self.seconds_per_chunk = 0.0, seconds_per_chunk
        self._take = take
        self._taken, self._size = 0, 1
        self._parts: list[Answers] = []

    def next_chunk(self) -> tuple[int, Any]:
        first, chunk = self._taken, self._take(self._taken, self._size)
        self._taken += len(chunk)
        return first, chunk

    def record(self, answers: Answers, seconds: float) -> None:
        self._parts.append(answers)
        self.seconds += seconds
        self._size = max(1, int(len(answers) * min(_GROWTH, self.seconds_per_chunk / max(seconds, 1e-9))))

    def answers(self) -> Answers:
        answers = np.empty(self._taken, self._parts[0].dtype if self._parts else np.int32)
        first = 0
        for part in self._parts:  # One np.concatenate could outlast the patience of Ctrl-C.
            answers[first : first + len(part)] = part
            first += len(part)
        return answers


def _timed(work: Work[Chunk], chunk: Chunk, first: int, control: Control | None) -> tuple[Answers, float]:
    start = time.perf_counter()
    return work(chunk, first, control), time.perf_counter() - start


def _spread(work: Work[Chunk], pacer: _Pacer, workers: int, executor: Executor) -> None:
    # Signals reach the main thread only, so other threads are stopped through a control. It cannot leave the process.
    control = Control() if isinstance(executor, ThreadPoolExecutor) else None
    running: deque[Future[tuple[Answers, float]]] = deque()
    more = True
    try:
        while more or running:
            while more and len(running) < 3 * workers:
                first, chunk = pacer.next_chunk()
                more = len(chunk) > 0
                if more:
                    running.append(executor.submit(_timed, work, chunk, first, control))
            # A wait without a time-out cannot be interrupted on Windows.
            if running and (running[0].done() or wait([running[0]], timeout=0.05).done):
                pacer.record(*running.popleft().result())
    finally:
        if control is not None:
            control.cancel()
        for future in running:
            future.cancel()
