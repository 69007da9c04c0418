from libc.stdint cimport int64_t
from libc.stdlib cimport abs

from ..base.call cimport Call, Status
from ..piece.step_costs cimport Cost
from .query cimport Query
from .workspace cimport Workspace


cdef bint bfs_applies(const Workspace* space, const Query* query) noexcept nogil
cdef Status bfs(Workspace* space, const Query* query, int64_t budget, Cost* distance, Call* call) noexcept nogil
cdef bint goals_are_walled_in(const Workspace* space, const Query* query, Py_ssize_t budget, Call* call) noexcept nogil


cdef inline bint is_walled_in(const Workspace* space, const Query* query, Call* call) noexcept nogil:
    """A goal in a small pocket would cost the whole map, so look around it first, for a share of the way there."""
    if query.goal_count == 0:
        return False
    cdef int64_t apart = abs(query.goals[0].row - query.starts[0].row) + abs(query.goals[0].col - query.starts[0].col)
    return goals_are_walled_in(space, query, query.goal_count + 4 + apart // 8, call)
