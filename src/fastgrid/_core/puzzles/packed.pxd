# A legal board of one of the puzzles with walls, as a bit for each free cell.

from ..base.bits cimport test_bit, word_t
from ..base.layout cimport State

cdef enum PuzzleId:
    LOG_PUZZLE
    ROBOT_PUZZLE
    MAZE_PUZZLE
    SHARK_PUZZLE

cdef struct PackedBoard:
    Py_ssize_t height, width, stride
    const word_t* free
    State start, goal  # Only the log has these. Each is its centre, with the pose 1 if it is upright.


cdef inline bint is_free(const PackedBoard* board, Py_ssize_t row, Py_ssize_t col) noexcept nogil:
    return 0 <= row < board.height and 0 <= col < board.width and test_bit(board.free + row * board.stride, col)
