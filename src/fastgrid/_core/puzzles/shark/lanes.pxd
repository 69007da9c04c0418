from libc.stdint cimport int32_t

from ...base.call cimport Call
from .position cimport Position, SharkTables


cdef int lanes_search(const SharkTables* tables, const Position* positions, int count, int32_t* best,
                      Call* call) noexcept nogil
