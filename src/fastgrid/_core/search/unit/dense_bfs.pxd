from libc.stdint cimport int64_t

from ...base.call cimport Call, Status
from ...piece.step_costs cimport Cost
from ..query cimport Query
from ..workspace cimport Workspace


cdef bint dense_bfs_applies(const Workspace* space, const Query* query) noexcept nogil
cdef Status dense_bfs(Workspace* space, const Query* query, int64_t most_waves, Cost* distance,
                      Call* call) noexcept nogil
cdef int wave_cost(const Workspace* space, const Call* call) noexcept nogil
