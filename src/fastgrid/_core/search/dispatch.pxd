# Picks the search for a query.

from libc.stdint cimport INT64_MAX, int64_t

from .unit.monotone cimport beeline
from ..base.call cimport AUTO, GAVE_UP, NO_ROUTE, OVER_BUDGET, QUEUE, RIPPLE, WAVES, Job
from ..piece.move_tables cimport CUSTOM
from .bfs cimport queue_search
from .unit.word_bfs cimport ripple_search
from .unit.room_astar cimport room_search
from .unit.rooms cimport Floor
from .unit.dense_bfs cimport wave_cost, wave_search
from .unit.word_astar cimport word_search
from ..base.workspace cimport Query, Workspace

# In the units of `wave_cost`, from profiles.
cdef enum:
    CHEAP_WAVE = 32  # What the ripple search spends on one depth of a corridor.
    WORD_COST = 32


cdef inline int64_t search(Workspace* space, const Floor* floor, const Query* query, Job* job) noexcept nogil:
    """The fewest moves from any start to any goal, or a status from job.pxd. `floor` may be NULL."""
    cdef int64_t result = GAVE_UP
    if query.start_count == 0 or (query.goal_count == 0 and query.field == NULL):
        return NO_ROUTE
    if not space.mover.floodable or space.layout.frames > 1 or query.field != NULL or job.strategy == QUEUE:
        return queue_search(space, query, job)
    if floor != NULL:
        result = room_search(floor, space, query, job)
    if result == GAVE_UP and job.strategy == AUTO:
        result = beeline(space, query, job)
    if result == GAVE_UP and job.strategy != RIPPLE:
        result = search_open_ground(space, query, job)
    if result != GAVE_UP:
        return result
    return queue_search(space, query, job) if space.mover.kind == CUSTOM else ripple_search(space, query, job)


cdef inline int64_t search_open_ground(Workspace* space, const Query* query, Job* job) noexcept nogil:
    """By words or by waves, both of which give up in long corridors."""
    cdef int64_t wave = wave_cost(space, query, job) if job.strategy == AUTO or job.strategy == WAVES else 0
    cdef int64_t crossing = space.layout.height + space.layout.width, result
    cdef Query facing = query[0]
    if wave and (wave <= CHEAP_WAVE or job.strategy == WAVES):
        return wave_search(space, query, INT64_MAX, job)
    # Rows fill faster rightwards, so start from the left end where the distance is the same both ways.
    if space.mover.reversible and query.path == NULL and query.goals[0].col < query.starts[0].col:
        if query.start_count == 1 and query.goal_count == 1:
            facing.starts, facing.goals = query.goals, query.starts
    # Words may spend half of what waves would take to cross the board.
    result = word_search(space, &facing, crossing * wave // (2 * WORD_COST) if wave else INT64_MAX, job)
    return wave_search(space, query, 2 * crossing, job) if result == OVER_BUDGET else result
