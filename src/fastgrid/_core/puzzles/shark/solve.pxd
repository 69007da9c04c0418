from libc.stdint cimport int32_t, uint8_t

from ...base.call cimport Call
from .position cimport MAX_FISH
from ...base.workspace cimport Path

cdef enum:
    BOARDS_AT_ONCE = 128  # Boards.

# A board as written: for each cell, a number and then a direction. Values past 255 are stored as 0.
cdef struct SharkBoard:
    int height, width
    uint8_t values[2 * MAX_FISH]


cdef int score_boards(const SharkBoard* boards, int count, int32_t* scores, Call* call) noexcept nogil
cdef int trace_jumps(const SharkBoard* given, int32_t best, Path* path, Call* call) noexcept nogil
