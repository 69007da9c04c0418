from libc.stdint cimport int64_t

from ...base.call cimport Call
from ...base.workspace cimport Query, Workspace


cdef int64_t word_astar(Workspace* space, const Query* query, int64_t budget, Call* call) noexcept nogil
