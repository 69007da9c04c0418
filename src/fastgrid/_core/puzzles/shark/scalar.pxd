from libc.stdint cimport int32_t

from ...base.call cimport Call
from .position cimport Position, SharkTables

cdef enum:
    ABREAST = 8  # Branches, or boards, that are searched in step.


cdef int scalar_search(const SharkTables* tables, const Position* starts, int count, int32_t* best,
                       Call* call) noexcept nogil
cdef void move_fish_of(const SharkTables* tables, Position* position) noexcept nogil
