# Two short breadth-first searches, for queries that a few states settle.

from libc.stdint cimport int64_t
from libc.stdlib cimport abs

from ...base.call cimport Call, Status
from ...piece.step_costs cimport Cost
from ..query cimport Query, keeps_labels
from ..thresholds cimport CELLS_PER_LOOK_STATE, LOOK_STATES, LOOKS_PER_MAP
from ..workspace cimport Workspace, asks_fewest_moves
from .bfs cimport bfs, bfs_cost, look_round_goals


cdef inline int64_t states_to_look_at(const Query* query) noexcept nogil:
    cdef int64_t apart = abs(query.goals[0].row - query.starts[0].row) + abs(query.goals[0].col - query.starts[0].col)
    return LOOK_STATES + min(apart, query.limit.whole) // CELLS_PER_LOOK_STATE


cdef inline bint goal_pocket_applies(const Workspace* space, const Query* query, const Call* call) noexcept nogil:
    if query.field != NULL or keeps_labels(query) or space.layout.frames > 1:
        return False
    return query.goal_count < LOOKS_PER_MAP * states_to_look_at(query) < space.states


cdef inline Status goal_pocket(Workspace* space, const Query* query, Cost* distance, int64_t budget,
                               Call* call) noexcept nogil:
    """Find out whether the goals are walled in, as a search for them would then take the whole map."""
    return look_round_goals(space, query, states_to_look_at(query), call)


cdef inline bint short_bfs_applies(const Workspace* space, const Query* query, const Call* call) noexcept nogil:
    return asks_fewest_moves(space, query)


cdef inline Status short_bfs(Workspace* space, const Query* query, Cost* distance, int64_t budget,
                             Call* call) noexcept nogil:
    """Find a goal that is only a few moves away."""
    return bfs(space, query, distance, min(budget, call.spent + bfs_cost(space, states_to_look_at(query))), call)
