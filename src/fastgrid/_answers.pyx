# cython: binding=True
"""The four answers. They are compiled, as a call through Python would cost as much as solving a small board."""

from libc.stdint cimport int64_t

from ._core.base.call cimport DECLINED, NO_ROUTE, Call, Control, begin, finish, raise_for
from ._core.base.route cimport name_steps
from ._core.puzzles.packed cimport LOG_PUZZLE, MAZE_PUZZLE, ROBOT_PUZZLE, SHARK_PUZZLE, PuzzleId
from ._core.puzzles.replay cimport FAULTY
from ._core.puzzles.solvers cimport RAISED, Request, find_puzzle, judge_answer, move_names, solve_object

from io import IOBase
from os import PathLike

from ._reading.files import read_file, read_stream
from ._reading.wording import naming
from ._rules import read_log, read_maze, read_robot, read_shark

cdef tuple READERS = (read_log, read_robot, read_maze, read_shark)  # They go by PuzzleId.


cdef class Solved:
    """The fields of a Solution. Setting those of a frozen dataclass would take as long as a small board's search."""

    cdef readonly object puzzle, answer, moves
    cdef object text
    cdef object __weakref__

    def __init__(self, puzzle, board, answer, moves):
        self.puzzle = puzzle
        self.text = board
        self.answer = answer
        self.moves = moves

    @property
    def board(self):
        self.text = str(self.text)  # A large board stays packed until its text is first read.
        return self.text


cdef inline int64_t run(PuzzleId puzzle, object board, Request request, Control control) except RAISED:
    """Return a distance, a score or NO_ROUTE for a board in any form, or raise."""
    cdef Call call
    begin(&call, control)
    cdef int64_t result = solve_object(puzzle, board, request, &call)
    if result == DECLINED:
        result = solve_declined(puzzle, board, request, &call)
    finish(&call, control)
    if result < NO_ROUTE:
        raise_for(result)
    return result


cdef int64_t solve_declined(PuzzleId puzzle, object board, Request request, Call* call) except RAISED:
    """Offer the core what is inside a file or a wrapper. Failing that, the Python reader tidies it or raises."""
    if isinstance(board, PathLike):
        with naming(board):
            return solve_contents(puzzle, read_file(board), request, call)
    if isinstance(board, IOBase):
        board = read_stream(board)
    elif isinstance(board, bytearray):
        board = bytes(board)
    elif hasattr(board, "__array__") and not isinstance(board, (str, bytes)):
        from ._base.arrays import as_plain_array
        board = as_plain_array(board)
    else:
        return solve_tidied(puzzle, board, request, call)
    return solve_contents(puzzle, board, request, call)


cdef int64_t solve_contents(PuzzleId puzzle, object board, Request request, Call* call) except RAISED:
    cdef int64_t result = solve_object(puzzle, board, request, call)
    if result == DECLINED:
        return solve_tidied(puzzle, board, request, call)
    return result


cdef int64_t solve_tidied(PuzzleId puzzle, object board, Request request, Call* call) except RAISED:
    cdef int64_t result = solve_object(puzzle, READERS[puzzle](board), request, call)
    if result == DECLINED:
        raise RuntimeError("the core declined a board that the reader accepted; this is a bug in fastgrid")
    return result


def log_moves(board):
    """The fewest slides and turns that take the log from `BBB` to `EEE`, or 0 if there is no way.

    `0` is free and `1` a tree. The board may be judge text, row strings, nested lists, an array or a `Path`; a
    malformed one raises `BoardError`. Time and memory are at most linear in the cells.

    >>> log_moves(["B0011", "B0000", "B0000", "11000", "EEE00"])
    9
    """
    return judge_answer(LOG_PUZZLE, run(LOG_PUZZLE, board, None, None))


def robot_moves(board):
    """The fewest slides and pivots until the two-cell robot covers the last cell, or -1 if there is no way.

    0 is free and 1 a wall, and the robot starts on (0, 0) and (0, 1). Boards, errors and cost are as for `log_moves`.

    >>> robot_moves([[0, 0, 0, 1, 1], [0, 0, 0, 1, 0], [0, 1, 0, 1, 1], [1, 1, 0, 0, 1], [0, 0, 0, 0, 0]])
    7
    """
    return judge_answer(ROBOT_PUZZLE, run(ROBOT_PUZZLE, board, None, None))


def maze_escape(board):
    """Whether the player can get from the bottom left to the top right while the walls fall a row each second.

    `.` is free and `#` a wall. Boards, errors and cost are as for `log_moves`.

    >>> maze_escape(["...", "##.", "..."])
    False
    """
    return <bint>judge_answer(MAZE_PUZZLE, run(MAZE_PUZZLE, board, None, None))


def shark_score(board):
    """The largest sum of fish numbers that the shark can eat.

    Each row holds a number and a direction for each cell; (H, W, 2) serves too. The search is exponential in the
    cells, so a board of more than 6 a side raises `BoardError`, as does a malformed one.

    >>> shark_score("7 6 2 3 15 6 9 8\\n3 1 1 8 14 7 10 1\\n6 1 13 6 4 3 11 4\\n16 1 8 7 5 2 12 2")
    33
    """
    return judge_answer(SHARK_PUZZLE, run(SHARK_PUZZLE, board, None, None))


def answer(str puzzle, board, Control control):
    """Return the judge's answer as a number. `control` may be None."""
    cdef PuzzleId number = find_puzzle(puzzle)
    return judge_answer(number, run(number, board, None, control))


def route(str puzzle, board, Control control=None):
    """Return one optimal list of moves, or None if there is no way."""
    cdef PuzzleId number = find_puzzle(puzzle)
    cdef Request request = Request.__new__(Request)
    request.wants_route = True
    return moves_of(number, request, run(number, board, request, control))


def solution(type kind, str puzzle, board):
    """Return a Solution, whose class is `kind`."""
    cdef PuzzleId number = find_puzzle(puzzle)
    cdef Request request = Request.__new__(Request)
    request.wants_route = request.wants_text = True
    cdef int64_t result = run(number, board, request, None)
    cdef Solved solved = kind.__new__(kind)
    solved.puzzle = puzzle
    solved.text = request.text
    solved.moves = moves_of(number, request, result)
    solved.answer = <object>(result >= 0) if number == MAZE_PUZZLE else judge_answer(number, result)
    return solved


def replay(str puzzle, board, moves):
    """Play moves, and return (best, achieved, None). If they are None or faulty, return (best, None, judge text)."""
    cdef PuzzleId number = find_puzzle(puzzle)
    cdef Request request = Request.__new__(Request)
    request.wants_route = number == MAZE_PUZZLE  # Only the search for a route finds the earliest arrival.
    if moves is None:
        request.achieved = FAULTY
    else:
        request.moves = tuple([move if type(move) is str else str(move) for move in moves])
    cdef int64_t result = run(number, board, request, None)
    best = None if result == NO_ROUTE else result
    if request.achieved == FAULTY:
        return best, None, str(request.text)
    return best, request.achieved, None


def judge_text(str puzzle, board):
    """Return the board as its judge writes it. Nothing is searched."""
    cdef Request request = Request.__new__(Request)
    request.wants_text = request.skips_search = True
    run(find_puzzle(puzzle), board, request, None)
    return str(request.text)


cdef list moves_of(PuzzleId puzzle, Request request, int64_t result):
    return None if result == NO_ROUTE else name_steps(&request.route, move_names(puzzle))
