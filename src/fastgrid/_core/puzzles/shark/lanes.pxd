from libc.stdint cimport int32_t

from ...base.call cimport Call, Status
from .position cimport Position
from .tables cimport SharkTables


cdef Status lanes_search(const SharkTables* tables, const Position* positions, int count, int32_t* best,
                         int vector_bits, Call* call) noexcept nogil
