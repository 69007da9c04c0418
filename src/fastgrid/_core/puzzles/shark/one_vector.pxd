from libc.stdint cimport int32_t, uint64_t

from ...base.call cimport Call
from .position cimport Position, SharkTables

cdef enum:
    JUMP_BITS = 3


cdef uint64_t one_vector_search(const SharkTables* tables, const Position* position, int32_t* best,
                                Call* call) noexcept nogil
