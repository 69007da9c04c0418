from libc.stdint cimport int32_t

from ...base.call cimport Call
from .position cimport SharkTables, Position


cdef void one_vector_search(const SharkTables* tables, const Position* position, int32_t* best,
                            Call* call) noexcept nogil
