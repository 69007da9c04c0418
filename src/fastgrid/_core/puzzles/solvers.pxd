# The four puzzles, from a Python object to the judge's answer.

from libc.stdint cimport int64_t

from ..base.call cimport Call
from ..base.route cimport Route
from ..input.board_view cimport Symbols
from ..input.cells cimport frozen_copy
from ..input.objects cimport FREE_THREADED
from ..input.packing cimport CellBuffer
from .packed cimport LOG, MAZE, SHARK, PuzzleId


# What a caller wants besides the answer, so that the board is read only once.
cdef class Request:
    cdef bint wants_route, wants_text
    cdef bint skips_search
    cdef tuple moves  # To replay, or None.
    cdef Route route
    cdef object text  # The board as judge text, or a large one as PackedCopy. Faulty moves have it written, too.
    cdef int64_t achieved  # By the moves; negative if they are faulty.


cdef PuzzleId find_puzzle(str name) except *
cdef Symbols symbols_of(PuzzleId puzzle) noexcept nogil
cdef tuple move_names(PuzzleId puzzle)
cdef int64_t solve_walls(PuzzleId puzzle, object board, Request request, Call* call) except? -9
cdef int64_t solve_shark(object board, Request request, Call* call) except? -9
cdef int64_t solve_cells(PuzzleId puzzle, const CellBuffer* cells, Call* call) noexcept nogil


cdef inline int64_t solve_object(PuzzleId puzzle, object board, Request request, Call* call) except? -9:
    """A distance or a score, or a status from call.pxd. `request` may be None."""
    if FREE_THREADED:
        board = frozen_copy(board)
    # Both need much stack, and a thread may have as little as 128 KiB, so neither calls the other.
    return solve_shark(board, request, call) if puzzle == SHARK else solve_walls(puzzle, board, request, call)


cdef inline int64_t judge_answer(PuzzleId puzzle, int64_t result) noexcept nogil:
    """What the judge prints for a distance, a score or NO_ROUTE."""
    if puzzle == MAZE:
        return result >= 0
    return max(result, 0) if puzzle == LOG else result
