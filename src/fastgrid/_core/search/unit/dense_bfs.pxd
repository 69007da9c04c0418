from libc.stdint cimport int64_t

from ...base.call cimport Call
from ...base.workspace cimport Query, Workspace


cdef int wave_cost(const Workspace* space, const Query* query, const Call* call) noexcept nogil
cdef int64_t dense_bfs(const Workspace* space, const Query* query, int64_t most_waves, Call* call) noexcept nogil
