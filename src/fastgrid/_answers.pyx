"""The four answers. They are compiled, as a call through Python would cost as much as solving a small board."""

from libc.stdint cimport int64_t
from libc.stdlib cimport free

from ._core.base.call cimport DECLINED, NO_ROUTE, Control, Call, begin, finish, raise_for
from ._core.puzzles.single cimport LOG, MAZE, ROBOT, SHARK, PuzzleId, find_puzzle, judged, move_names, solve_object
from ._core.base.workspace cimport Path, name_steps

from ._rules import read_log, read_maze, read_robot, read_shark

cdef tuple READERS = (read_log, read_robot, read_maze, read_shark)


cdef int64_t run(PuzzleId puzzle, object board, Path* path, Control control) except? -9:
    cdef Call call
    begin(&call, control)
    cdef int64_t result = solve_object(puzzle, board, path, &call)
    if result == DECLINED:
        result = solve_object(puzzle, READERS[puzzle](board), path, &call)
        if result == DECLINED:
            raise RuntimeError("the core declined a board that the reader accepted; this is a bug in fastgrid")
    finish(&call, control)
    if result < NO_ROUTE:
        raise_for(result)
    return result


def log_moves(board):
    """The fewest slides and turns that take the log from `BBB` to `EEE`, or 0 if there is no way.

    `0` is free and `1` a tree. The board may be judge text, row strings, nested lists, an array or a `Path`; a
    malformed one raises `BoardError`. Time and memory are at most linear in the cells.

    >>> log_moves(["B0011", "B0000", "B0000", "11000", "EEE00"])
    9
    """
    return judged(LOG, run(LOG, board, NULL, None))


def robot_moves(board):
    """The fewest slides and pivots until the two-cell robot covers the last cell, or -1 if there is no way.

    0 is free and 1 a wall, and the robot starts on (0, 0) and (0, 1). Boards, errors and cost are as for `log_moves`.

    >>> robot_moves([[0, 0, 0, 1, 1], [0, 0, 0, 1, 0], [0, 1, 0, 1, 1], [1, 1, 0, 0, 1], [0, 0, 0, 0, 0]])
    7
    """
    return judged(ROBOT, run(ROBOT, board, NULL, None))


def maze_escape(board):
    """Whether the player can get from the bottom left to the top right while the walls fall a row each second.

    `.` is free and `#` a wall. Boards, errors and cost are as for `log_moves`.

    >>> maze_escape(["...", "##.", "..."])
    False
    """
    return <bint>judged(MAZE, run(MAZE, board, NULL, None))


def shark_score(board):
    """The largest sum of fish numbers that the shark can eat.

    Each row holds a number and a direction for each cell; (H, W, 2) serves too. The search is exponential in the
    cells, so a board of more than 6 a side raises `BoardError`, as does a malformed one.

    >>> shark_score("7 6 2 3 15 6 9 8\\n3 1 1 8 14 7 10 1\\n6 1 13 6 4 3 11 4\\n16 1 8 7 5 2 12 2")
    33
    """
    return judged(SHARK, run(SHARK, board, NULL, None))


def answer(str puzzle, board, Control control):
    """The judge's answer as a number, under a control."""
    cdef PuzzleId number = find_puzzle(puzzle)
    return judged(number, run(number, board, NULL, control))


def route(str puzzle, board, Control control=None):
    """One optimal list of moves, or None."""
    cdef PuzzleId number = find_puzzle(puzzle)
    cdef Path path
    path.steps = NULL
    try:
        return None if run(number, board, &path, control) == NO_ROUTE else name_steps(&path, move_names(number))
    finally:
        free(path.steps)
