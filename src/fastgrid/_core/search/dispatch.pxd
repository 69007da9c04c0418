# Picks the search for a query.

from libc.stdint cimport INT64_MAX, int64_t

from .unit.monotone cimport monotone
from ..base.call cimport AUTO, GAVE_UP, NO_ROUTE, OVER_BUDGET, QUEUE, RIPPLE, WAVES, Call
from ..piece.move_tables cimport CUSTOM
from .bfs cimport bfs
from .unit.word_bfs cimport word_bfs
from .unit.room_astar cimport room_astar
from .unit.rooms cimport RoomIndex
from .unit.dense_bfs cimport wave_cost, dense_bfs
from .unit.word_astar cimport word_astar
from ..base.workspace cimport Query, Workspace

# In the units of `wave_cost`, from profiles.
cdef enum:
    CHEAP_WAVE = 32  # What the ripple search spends on one depth of a corridor.
    WORD_COST = 32


cdef inline int64_t search(Workspace* space, const RoomIndex* rooms, const Query* query, Call* call) noexcept nogil:
    """The fewest moves from any start to any goal, or a status from call.pxd. `rooms` may be NULL."""
    cdef int64_t result = GAVE_UP
    if query.start_count == 0 or (query.goal_count == 0 and query.field == NULL):
        return NO_ROUTE
    if not space.mover.floodable or space.layout.frames > 1 or query.field != NULL or call.strategy == QUEUE:
        return bfs(space, query, call)
    if rooms != NULL:
        result = room_astar(rooms, space, query, call)
    if result == GAVE_UP and call.strategy == AUTO:
        result = monotone(space, query, call)
    if result == GAVE_UP and call.strategy != RIPPLE:
        result = search_open_ground(space, query, call)
    if result != GAVE_UP:
        return result
    return bfs(space, query, call) if space.mover.kind == CUSTOM else word_bfs(space, query, call)


cdef inline int64_t search_open_ground(Workspace* space, const Query* query, Call* call) noexcept nogil:
    """By words or by waves, both of which give up in long corridors."""
    cdef int64_t wave = wave_cost(space, query, call) if call.strategy == AUTO or call.strategy == WAVES else 0
    cdef int64_t crossing = space.layout.height + space.layout.width, result
    cdef Query facing = query[0]
    if wave and (wave <= CHEAP_WAVE or call.strategy == WAVES):
        return dense_bfs(space, query, INT64_MAX, call)
    # Rows fill faster rightwards, so start from the left end where the distance is the same both ways.
    if space.mover.reversible and query.path == NULL and query.goals[0].col < query.starts[0].col:
        if query.start_count == 1 and query.goal_count == 1:
            facing.starts, facing.goals = query.goals, query.starts
    # Words may spend half of what waves would take to cross the board.
    result = word_astar(space, &facing, crossing * wave // (2 * WORD_COST) if wave else INT64_MAX, call)
    return dense_bfs(space, query, 2 * crossing, call) if result == OVER_BUDGET else result
