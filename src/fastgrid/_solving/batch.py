"""Answers for many boards at once."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import chain, islice
from os import PathLike
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fastgrid._answers import answer
from fastgrid._base.arguments import count_workers
from fastgrid._base.arrays import is_masked
from fastgrid._base.errors import BoardError
from fastgrid._base.limits import MAX_BATCH, MAX_CELLS, MAX_SHARK_SIDE
from fastgrid._base.types import Board
from fastgrid._core.base.call import Control
from fastgrid._core.puzzles.single import PUZZLE_NAMES
from fastgrid._core.puzzles.stacked import UNREAD, solve_stack
from fastgrid._parallel.chunks import Answers, map_chunks, slicer
from fastgrid._puzzles import find_puzzle

Waiting: TypeAlias = "Board | BoardError"  # A board that was read ahead keeps its error until its turn.


def batch(
    puzzle: str, boards: Iterable[Board], *, workers: int | None = None, executor: Executor | None = None
) -> NDArray[Any]:
    """The judge's answer for each board, in order: int32, or bool for the maze.

    One stacked array is solved by a compiled loop without the GIL. Any other iterable is read a chunk at a time, so it
    may be larger than memory. The work is shared among `workers` threads, by default one for each core, or is handed
    to `executor`, with enough chunks in flight for that many workers. A bad board raises `BoardError` with its index.

    >>> batch("robot", [[[0, 0, 0], [0, 0, 0]], [[0, 0, 1], [1, 1, 0]]]).tolist()
    [2, -1]
    """
    name, workers = find_puzzle(puzzle).name, count_workers(workers)
    if executor is not None and not isinstance(executor, Executor):
        raise TypeError(
            f"executor must be a concurrent.futures.Executor (for Dask, client.get_executor()), not {executor!r}"
        )
    _refuse_one_board(name, boards)
    if isinstance(boards, np.ndarray) and boards.ndim > 1 and not is_masked(boards):
        if len(boards) > MAX_BATCH:
            raise BoardError(f"{len(boards):,} boards are too many for one array: the limit is {MAX_BATCH:,}")
        answers = map_chunks(partial(_solve_stack, name), slicer(np.asarray(boards)), workers, executor)
    else:
        stream = iter(boards) if isinstance(boards, list | tuple) else _snapshots(name, boards)
        answers = map_chunks(
            partial(_solve_each, name), lambda _, count: list(islice(stream, count)), workers, executor
        )
    return answers.astype(find_puzzle(name).answer_type, copy=False)


def _solve_stack(puzzle: str, stack: NDArray[Any], first: int, control: Control | None) -> Answers:
    answers = np.full(len(stack), UNREAD, np.int32)
    if puzzle in PUZZLE_NAMES:
        solve_stack(puzzle, stack, answers, control)
    for index in np.flatnonzero(answers == UNREAD).tolist():
        answers[index] = _solve_one(puzzle, stack[index], first + index, control)
    return answers


def _solve_each(puzzle: str, boards: list[Waiting], first: int, control: Control | None) -> Answers:
    return np.array([_solve_one(puzzle, board, index, control) for index, board in enumerate(boards, first)], np.int32)


def _solve_one(puzzle: str, board: Waiting, index: int, control: Control | None) -> int:
    try:
        if isinstance(board, BoardError):
            raise board
        return answer(puzzle, board, control) if puzzle in PUZZLE_NAMES else find_puzzle(puzzle).answer(board)
    except BoardError as error:
        raise BoardError(f"board {index}: {error}") from None


def _snapshots(puzzle: str, boards: Iterable[Board]) -> Iterator[Waiting]:
    """Copies, because a generator may refill the board that it yielded while that board still waits its turn."""
    stream = (_snapshot(puzzle, board) for board in boards)
    head = list(islice(stream, 2))
    _refuse_one_board(puzzle, head)  # Such as an open file, which yields its rows.
    return chain(head, stream)


def _snapshot(puzzle: str, board: Board) -> Waiting:
    if isinstance(board, str | bytes | PathLike):
        return board
    if isinstance(board, np.ndarray) and board.size <= MAX_CELLS and not board.dtype.hasobject:
        return board.copy()
    if isinstance(board, list | tuple) and _has_plain_rows(board):
        return [row[:] for row in board]
    try:  # The reader copies every other form, more slowly, and refuses what is too large to copy.
        return find_puzzle(puzzle).read(board)
    except BoardError as error:
        return error


def _has_plain_rows(board: Sequence[Any]) -> bool:
    if not set(map(type, board)) <= {str, list, tuple} or not 0 < sum(map(len, board)) <= MAX_CELLS:
        return False
    return len(board[0]) > 0 and isinstance(board[0][0], str | int | float)


def _refuse_one_board(puzzle: str, boards: object) -> None:
    advice = "batch takes many boards; put one board in a list, or call its own function"
    if isinstance(boards, str | bytes | bytearray | PathLike | Mapping) or not np.iterable(boards):
        raise BoardError(f"{advice}: got a {type(boards).__name__}")
    if not isinstance(boards, Sequence | np.ndarray) or len(boards) < 2:
        return
    if _is_row(boards[0]) or (puzzle == "shark" and len(boards) <= MAX_SHARK_SIDE):
        try:
            find_puzzle(puzzle).read(boards)
        except BoardError:
            return
        raise BoardError(f"{advice}: these are the rows of one board")


def _is_row(item: object) -> bool:
    if isinstance(item, str):
        return "\n" not in item.strip()
    if not isinstance(item, Sequence | np.ndarray) or not np.iterable(item) or len(item) == 0:
        return False
    return len(item[0]) == 1 if isinstance(item[0], str) else np.isscalar(item[0])
