# The four puzzles, from a Python object to the judge's answer.
#
# A result is a distance or a score, or else a Status such as NO_ROUTE or DECLINED, which is negative. Only functions
# that face Python join the two, as they have an exception to return as well.

from libc.stdint cimport int64_t

from ..base.call cimport OK, Call, Status
from ..base.route cimport Route
from ..input.board_view cimport Symbols, frozen_copy
from ..input.objects cimport FREE_THREADED
from ..input.packing cimport CellBuffer
from .packed cimport LOG_PUZZLE, MAZE_PUZZLE, ROBOT_PUZZLE, SHARK_PUZZLE, PuzzleId

cdef enum:
    RAISED = -99  # This is no result: a function returns it only with an exception.


# What a caller wants besides the answer, so that the board is read only once.
cdef class Request:
    cdef bint wants_route, wants_text
    cdef bint skips_search
    cdef tuple moves  # The names of moves to replay, or None.
    cdef Route route
    cdef object text  # The board as judge text, or a large one as a PackedCopy. Faulty moves have it written too.
    cdef int64_t achieved  # What the moves achieve, or FAULTY.


cdef PuzzleId find_puzzle(str name) except *
cdef tuple move_names(PuzzleId puzzle)
cdef int64_t solve_walls(PuzzleId puzzle, object board, Request request, Call* call) except RAISED
cdef int64_t solve_shark(object board, Request request, Call* call) except RAISED
cdef Status solve_cells(PuzzleId puzzle, const CellBuffer* cells, int64_t* moves, Call* call) noexcept nogil


cdef inline int64_t solve_object(PuzzleId puzzle, object board, Request request, Call* call) except RAISED:
    """Return the result for a board in any clean form. `request` may be None."""
    if FREE_THREADED:
        board = frozen_copy(board)
    # Both need much stack, and a thread may have as little as 128 KiB, so neither calls the other.
    if puzzle == SHARK_PUZZLE:
        return solve_shark(board, request, call)
    return solve_walls(puzzle, board, request, call)


cdef inline Symbols symbols_of(PuzzleId puzzle) noexcept nogil:
    if puzzle == MAZE_PUZZLE:
        return Symbols(free=c'.', wall=c'#', numbers=True)
    return Symbols(free=c'0', wall=c'1', numbers=puzzle == ROBOT_PUZZLE)


cdef inline int64_t result_of(Status status, int64_t number) noexcept nogil:
    return number if status == OK else status


cdef inline int64_t judge_answer(PuzzleId puzzle, int64_t result) noexcept nogil:
    """Return what the judge prints for a distance, a score or NO_ROUTE."""
    if puzzle == MAZE_PUZZLE:
        return result >= 0
    if puzzle == LOG_PUZZLE:
        return max(result, 0)
    return result
