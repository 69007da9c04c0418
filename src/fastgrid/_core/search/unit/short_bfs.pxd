# A breadth-first search that is cut short, for a goal that is only a few moves away.

from libc.stdint cimport int64_t
from libc.stdlib cimport abs

from ...base.call cimport Call, Status
from ...base.thresholds cimport CELLS_PER_SHORT_BFS_STATE, SHORT_BFS_STATES
from ...piece.step_costs cimport Cost
from ..query cimport Query
from ..workspace cimport Workspace, asks_fewest_moves
from .bfs cimport bfs, bfs_work


cdef inline bint short_bfs_applies(const Workspace* space, const Query* query, const Call* call) noexcept nogil:
    return asks_fewest_moves(space, query)


cdef inline Status short_bfs(Workspace* space, const Query* query, Cost* distance, int64_t budget,
                             Call* call) noexcept nogil:
    cdef int64_t apart = abs(query.goals[0].row - query.starts[0].row) + abs(query.goals[0].col - query.starts[0].col)
    cdef int64_t states = SHORT_BFS_STATES + min(apart, query.limit.whole) // CELLS_PER_SHORT_BFS_STATE
    return bfs(space, query, distance, min(budget, call.spent + bfs_work(space, states)), call)
