from libc.stdint cimport int32_t, int64_t, uint8_t

from ...base.call cimport Call
from ...base.route cimport Route
from .position cimport MAX_FISH

cdef enum:
    BOARDS_AT_ONCE = 128

# A board as written: for each cell, a number and then a direction. Values past 255 are stored as 0.
cdef struct SharkBoard:
    int height, width
    uint8_t values[2 * MAX_FISH]


cdef bint is_legal(const SharkBoard* given) noexcept nogil
cdef int score_boards(const SharkBoard* boards, int count, int32_t* scores, Call* call) noexcept nogil
cdef int64_t score_board(const SharkBoard* given, Route* route, Call* call) noexcept nogil
cdef bint read_shark_board(object board, SharkBoard* given) noexcept
cdef bint array_shark_board(const Py_buffer* view, int first_axis, const char* data, SharkBoard* given) noexcept nogil
