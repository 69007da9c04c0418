from libc.stdint cimport int64_t

from ...base.call cimport Call
from ...base.workspace cimport Query, Workspace


cdef int64_t word_bfs(Workspace* space, const Query* query, Call* call) noexcept nogil
