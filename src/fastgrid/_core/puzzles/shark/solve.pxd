from libc.stdint cimport int32_t

from ...base.call cimport Call, Status
from ...base.route cimport Route
from .board cimport SharkBoard

cdef enum:
    BOARDS_AT_ONCE = 128


cdef Status score_boards(const SharkBoard* boards, int count, int32_t* scores, Call* call) noexcept nogil
cdef Status score_board(const SharkBoard* given, int32_t* score, Route* route, Call* call) noexcept nogil
