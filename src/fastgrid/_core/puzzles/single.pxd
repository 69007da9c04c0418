# The four puzzles, from a Python object to the judge's answer.

from libc.stdint cimport int64_t

from ..base.call cimport Job
from ..input.objects cimport steady
from ..input.packing cimport Cells
from ..input.board_view cimport Symbols
from ..base.workspace cimport Path

cdef enum Puzzle:
    LOG
    ROBOT
    MAZE
    SHARK


cdef Puzzle find_puzzle(str name) except *
cdef Symbols symbols_of(Puzzle puzzle) noexcept nogil
cdef tuple move_names(Puzzle puzzle)
cdef int64_t solve_walls(Puzzle puzzle, object board, Path* path, Job* job) noexcept
cdef int64_t solve_shark(object board, Path* path, Job* job) noexcept
cdef int64_t solve_cells(Puzzle puzzle, const Cells* cells, Job* job) noexcept nogil


cdef inline int64_t solve_object(Puzzle puzzle, object board, Path* path, Job* job) except? -9:
    """A distance or a score, or a status from job.pxd."""
    # Both need much stack, and a thread may have as little as 128 KiB, so neither calls the other.
    board = steady(board)
    return solve_shark(board, path, job) if puzzle == SHARK else solve_walls(puzzle, board, path, job)


cdef inline int64_t judged(Puzzle puzzle, int64_t result) noexcept nogil:
    """What the judge prints for a distance, a score or NO_ROUTE."""
    if puzzle == MAZE:
        return result >= 0
    return max(result, 0) if puzzle == LOG else result
