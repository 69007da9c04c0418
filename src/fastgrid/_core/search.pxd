# Picks the search for a query.

from libc.stdint cimport int64_t

from .job cimport GAVE_UP, NO_ROUTE, QUEUE, RIPPLE, Job
from .plan cimport CUSTOM
from .queue_search cimport queue_search
from .ripple_search cimport ripple_search
from .room_search cimport room_search
from .rooms cimport Floor
from .word_search cimport word_search
from .workspace cimport Query, Workspace


cdef inline int64_t search(Workspace* space, const Floor* floor, const Query* query, Job* job) noexcept nogil:
    """The fewest moves from any start to any goal, or a status from job.pxd. `floor` may be NULL."""
    cdef int64_t result = GAVE_UP
    cdef Query facing = query[0]
    if query.start_count == 0 or (query.goal_count == 0 and query.field == NULL):
        return NO_ROUTE
    if floor != NULL:
        result = room_search(floor, space, query, job)
        if result != GAVE_UP:
            return result
    if not space.mover.floodable or space.layout.frames > 1 or query.field != NULL or job.strategy == QUEUE:
        return queue_search(space, query, job)
    if job.strategy != RIPPLE:
        # Rows fill faster rightwards, so start from the left end where the distance is the same both ways.
        if space.mover.reversible and query.path == NULL and query.goals[0].col < query.starts[0].col:
            if query.start_count == 1 and query.goal_count == 1:
                facing.starts, facing.goals = query.goals, query.starts
        result = word_search(space, &facing, job)
    if result != GAVE_UP:
        return result
    return queue_search(space, query, job) if space.mover.kind == CUSTOM else ripple_search(space, query, job)
