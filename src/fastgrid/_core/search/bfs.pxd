from ..base.call cimport Call, Status
from ..piece.step_costs cimport Cost
from .query cimport Query
from .workspace cimport Workspace


cdef bint bfs_applies(const Workspace* space, const Query* query) noexcept nogil
cdef Status bfs(Workspace* space, const Query* query, Cost* distance, Call* call) noexcept nogil
cdef bint goals_are_walled_in(const Workspace* space, const Query* query, Py_ssize_t budget, Call* call) noexcept nogil
