from libc.stdint cimport int64_t

from ...base.call cimport Call, Status
from ...piece.step_costs cimport Cost
from ..query cimport Query
from ..workspace cimport Workspace


cdef Status bfs(Workspace* space, const Query* query, Cost* distance, int64_t budget, Call* call) noexcept nogil
cdef bint bfs_applies(const Workspace* space, const Query* query, const Call* call) noexcept nogil


cdef inline int64_t bfs_work(const Workspace* space, int64_t states) noexcept nogil:
    """Return the work of expanding so many states."""
    return states * (1 + space.mover.forward.most)
