"""Answers for many boards at once."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from functools import lru_cache, partial
from itertools import chain, islice
from os import PathLike
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fastgrid._base.arguments import count_workers
from fastgrid._base.arrays import as_plain_array
from fastgrid._base.errors import BoardError
from fastgrid._base.limits import MAX_BATCH, MAX_SHARK_SIDE
from fastgrid._base.types import Board
from fastgrid._core.base.call import Control
from fastgrid._core.puzzles.stacks import UNREAD
from fastgrid._parallel.chunks import Answers, map_chunks
from fastgrid._puzzles import find_puzzle
from fastgrid._puzzles.protocol import Puzzle

Waiting: TypeAlias = "Board | BoardError"  # A board that was read ahead keeps its error until its turn.

_CELLS_PER_BLOCK = 1 << 24


def batch(
    puzzle: str, boards: Iterable[Board], *, workers: int | None = None, executor: Executor | None = None
) -> NDArray[Any]:
    """The judge's answer for each board, in order: int32, or bool for the maze.

    One stacked array is solved by a compiled loop without the GIL. An iterable, or an array of Dask or the like, is
    read a part at a time, so it may be larger than memory. The work is shared among `workers` threads, by default one
    for each core, or is handed to `executor`, with enough chunks in flight for that many workers. A bad board raises
    `BoardError` with its index.

    >>> batch("robot", [[[0, 0, 0], [0, 0, 0]], [[0, 0, 1], [1, 1, 0]]]).tolist()
    [2, -1]
    """
    name, workers = find_puzzle(puzzle).name, count_workers(workers)
    if executor is not None and not isinstance(executor, Executor):
        raise TypeError(
            f"executor must be a concurrent.futures.Executor (for Dask, client.get_executor()), not {executor!r}"
        )
    is_array = hasattr(boards, "__array__") and not isinstance(boards, str | bytes)
    if (is_array and not _is_large_stack(boards)) or (isinstance(boards, memoryview) and boards.ndim > 1):
        boards = as_plain_array(boards)
    _refuse_one_board(name, boards)
    if (isinstance(boards, np.ndarray) and boards.ndim > 1) or _is_large_stack(boards):
        answers = map_chunks(partial(_solve_stack, name), _stack_slicer(boards), workers, executor)
    else:
        in_place = isinstance(boards, list | tuple) and executor is None
        stream = iter(boards) if in_place else _snapshots(name, boards)
        answers = map_chunks(
            partial(_solve_each, name), lambda _, count: list(islice(stream, count)), workers, executor
        )
    return answers.astype(find_puzzle(name).answer_type, copy=False)


def _is_large_stack(boards: object) -> bool:
    """Whether this is another library's array, and too large to convert at once."""
    if isinstance(boards, np.ndarray) or not (hasattr(boards, "__array__") and hasattr(boards, "__getitem__")):
        return False
    shape = getattr(boards, "shape", ())
    return len(shape) > 1 and math.prod(shape) > _CELLS_PER_BLOCK


def _stack_slicer(stack: Any) -> Callable[[int, int], NDArray[Any]]:  # noqa: ANN401
    """Another library's array is converted in large blocks, as each conversion may cost milliseconds."""
    if stack.shape[0] > MAX_BATCH:
        raise BoardError(f"{stack.shape[0]:,} boards are too many for one array: the limit is {MAX_BATCH:,}")
    if isinstance(stack, np.ndarray):
        return lambda first, count: stack[first : first + count]
    size = max(1, _CELLS_PER_BLOCK // math.prod(stack.shape[1:]))
    block = lru_cache(1)(lambda number: as_plain_array(stack[number * size : (number + 1) * size]))
    return lambda first, count: block(first // size)[first % size :][:count]


def _solve_stack(puzzle: str, stack: NDArray[Any], first: int, control: Control | None) -> Answers:
    rules = find_puzzle(puzzle)
    answers = np.full(len(stack), UNREAD, np.int32)
    rules.answer_stack(stack, answers, control)
    for index in np.flatnonzero(answers == UNREAD).tolist():
        answers[index] = _solve_one(rules, stack[index], first + index, control)
    return answers


def _solve_each(puzzle: str, boards: list[Waiting], first: int, control: Control | None) -> Answers:
    rules = find_puzzle(puzzle)
    return np.array([_solve_one(rules, board, index, control) for index, board in enumerate(boards, first)], np.int32)


def _solve_one(rules: Puzzle[Any], board: Waiting, index: int, control: Control | None) -> int:
    try:
        if isinstance(board, BoardError):
            raise board
        return rules.answer_in_batch(board, control)
    except BoardError as error:
        raise BoardError(f"board {index}: {error}") from None


def _snapshots(puzzle: str, boards: Iterable[Board]) -> Iterator[Waiting]:
    """Copies that can be pickled. A generator may refill the board that it yielded while that board waits its turn."""
    stream = iter(boards)
    head = [(board, _snapshot(puzzle, board)) for board in islice(stream, 2)]
    _refuse_one_board(puzzle, [board for board, _ in head])  # Such as an open file, which yields its rows.
    return chain([copy for _, copy in head], map(partial(_snapshot, puzzle), stream))


def _snapshot(puzzle: str, board: Board) -> Waiting:
    if isinstance(board, str | bytes | PathLike):
        return board
    try:
        return find_puzzle(puzzle).snapshot(board)
    except BoardError as error:
        return error


def _refuse_one_board(puzzle: str, boards: object) -> None:
    advice = "batch takes many boards; put one board in a list, or call its own function"
    if isinstance(boards, str | bytes | bytearray | PathLike | Mapping) or not np.iterable(boards):
        raise BoardError(f"{advice}: got a {type(boards).__name__}")
    if not isinstance(boards, Sequence | np.ndarray) or len(boards) < 2:
        return
    # A trial reading would use up a board that is an iterator.
    few_sharks = puzzle == "shark" and len(boards) <= MAX_SHARK_SIDE and not any(map(_holds_iterator, boards))
    if _is_row(boards[0]) or few_sharks:
        try:
            find_puzzle(puzzle).read(boards)
        except BoardError:
            return
        raise BoardError(f"{advice}: these are the rows of one board")


def _holds_iterator(item: object) -> bool:
    return isinstance(item[0] if isinstance(item, list | tuple) and item else item, Iterator)


def _is_row(item: object) -> bool:
    if isinstance(item, str):
        return "\n" not in item.strip()
    if isinstance(item, memoryview):
        return item.ndim == 1
    if not isinstance(item, Sequence | np.ndarray) or not np.iterable(item) or len(item) == 0:
        return False
    return len(item[0]) == 1 if isinstance(item[0], str) else np.isscalar(item[0])
