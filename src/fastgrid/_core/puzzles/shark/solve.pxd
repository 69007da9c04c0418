from libc.stdint cimport int32_t, int64_t

from ...base.call cimport Call, Status
from ...base.route cimport Route
from .board cimport SharkBoard

cdef enum:
    BOARDS_AT_ONCE = 128


cdef Status score_boards(const SharkBoard* boards, int count, int32_t* scores, Call* call) noexcept nogil
cdef int64_t score_board(const SharkBoard* given, Route* route, Call* call) noexcept nogil
