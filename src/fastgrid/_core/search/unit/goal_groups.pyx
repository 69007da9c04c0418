"""Lets a search that aims at one place serve scattered goals: it takes them a group at a time, the nearest first.

The best distance so far is the limit of each later search, and rules most groups out unsearched. Until there is one, a
radius that doubles is the limit, so that a goal which is near but hard to reach cannot hold up the others.
"""

from libc.stdint cimport INT64_MAX, int64_t
from libc.stdlib cimport abs, free, malloc
from libc.string cimport memcpy, memmove

from ...base.call cimport GAVE_UP, NO_MEMORY, NO_ROUTE, OK, STOPPED, must_stop
from ...base.layout cimport State
from ...base.path cimport Path, replace_path
from ..box cimport Box
from ..effort cimport TO_EXPAND_A_WORD, cost_of
from ..query cimport report_moves
from .centres cimport centre_of, centres_of, moves_between

cdef enum:
    ALWAYS_COMPACT = 16  # The rows plus columns that goals may span, however near they are,
    DISTANCE_PER_SPAN = 8  # and one more for every so many moves to them.
    FIRST_RADIUS = 32  # Beyond twice the distance to the nearest goal.
    CELLS_PER_WORK = 16  # The groups may cost a word for every so many cells within the radius.
    FREE_GROUPS = 6  # So many searches within each radius are not charged for,
    FREE_WORK = 1 << 10  # nor is this much setting up.

# goals[:postponed] lie beyond the radius, goals[postponed:count] are still to be tried, and the rest are settled.
cdef struct Pending:
    State* goals
    Py_ssize_t postponed, count
    Box starts
    int64_t radius, best, work


cdef bint goals_are_scattered(const Workspace* space, const Query* query) noexcept nogil:
    """Whether they span too much, for their distance, to share an estimate."""
    if query.goal_count < 2 or space.masks == NULL:  # A workspace that is not restored serves only one search.
        return False
    cdef Box goals = centres_of(space.mover, query.goals, query.goal_count)
    cdef int64_t excess = (goals.bottom - goals.top + goals.right - goals.left) // 2 - ALWAYS_COMPACT
    if excess <= 0:
        return False
    cdef Box starts = centres_of(space.mover, query.starts, query.start_count)
    return DISTANCE_PER_SPAN * excess > moves_between(space.mover, starts, goals)


cdef Status group_by_group(AimedSearch search, Workspace* space, const Query* query, Cost* distance,
                           Call* call) noexcept nogil:
    """Gives up if `search` does, or once a search in all directions would have been as quick."""
    cdef Pending pending
    cdef Status status
    pending.goals, pending.postponed, pending.count = <State*>query.goals, 0, query.goal_count
    pending.starts = centres_of(space.mover, query.starts, query.start_count)
    pending.best, pending.work = INT64_MAX, -FREE_WORK
    pending.radius = FIRST_RADIUS + 2 * least_moves(space, &pending, query.goals[nearest_goal(space, &pending)])
    if not can_afford_a_group(space, query, &pending):
        return GAVE_UP
    pending.goals = <State*>malloc(query.goal_count * sizeof(State))
    if pending.goals == NULL:
        return NO_MEMORY
    memcpy(pending.goals, query.goals, query.goal_count * sizeof(State))
    while True:
        status = search_within_radius(search, space, query, &pending, call)
        if status != OK or pending.best != INT64_MAX or pending.count == 0 or pending.radius >= query.limit.whole:
            break
        pending.radius, pending.postponed = 2 * pending.radius, 0
    free(pending.goals)
    if status != OK:
        replace_path(query.path, NULL)
        return status
    return report_moves(NO_ROUTE if pending.best == INT64_MAX else pending.best, query, distance)


cdef Status search_within_radius(AimedSearch search, Workspace* space, const Query* query, Pending* pending,
                                 Call* call) noexcept nogil:
    cdef Query part = query[0]
    cdef State nearest
    cdef Path path
    cdef Cost distance
    cdef Status status
    cdef int64_t groups = 0, cost_before
    part.path = NULL if query.path == NULL else &path
    while pending.postponed < pending.count:
        nearest = pending.goals[nearest_goal(space, pending)]
        part.limit.whole = min(query.limit.whole, pending.radius, pending.best - 1)
        if least_moves(space, pending, nearest) > part.limit.whole:
            break
        if not can_afford_a_group(space, query, pending):
            return GAVE_UP
        if must_stop(call, pending.count):
            return STOPPED
        part.goals, part.goal_count = pending.goals + pending.postponed, gather_group(space, pending, nearest)
        path.steps, groups, cost_before = NULL, groups + 1, cost_of(&call.work, space.layout)
        status = search(space, &part, &distance, call)
        if groups > FREE_GROUPS:
            pending.work += (cost_of(&call.work, space.layout) - cost_before) // TO_EXPAND_A_WORD
        if status == OK:
            pending.best = distance.whole
            replace_path(query.path, &path)
        elif status != NO_ROUTE:
            free(path.steps)
            return status
        if status == NO_ROUTE and distance.whole > part.limit.whole:
            pending.postponed += part.goal_count
        else:
            pending.count -= part.goal_count
            memmove(
                <State*>part.goals, part.goals + part.goal_count, (pending.count - pending.postponed) * sizeof(State)
            )
    return OK


cdef inline int64_t least_moves(const Workspace* space, const Pending* pending, State goal) noexcept nogil:
    return moves_between(space.mover, pending.starts, centre_of(space.mover, goal))


cdef Py_ssize_t nearest_goal(const Workspace* space, const Pending* pending) noexcept nogil:
    cdef Py_ssize_t nearest = pending.postponed, index
    cdef int64_t least = INT64_MAX, moves
    for index in range(pending.postponed, pending.count):
        moves = least_moves(space, pending, pending.goals[index])
        if moves < least:
            nearest, least = index, moves
    return nearest


cdef Py_ssize_t gather_group(const Workspace* space, Pending* pending, State middle) noexcept nogil:
    """Move the goals round `middle` to the front of those still to be tried, and count them."""
    # The radius is twice the distance, and the group spans its reach four times over.
    cdef int64_t reach = ALWAYS_COMPACT // 4 + pending.radius // (8 * DISTANCE_PER_SPAN)
    if pending.best != INT64_MAX:  # A search with room for a long detour covers a wide strip anyway.
        reach += pending.best - least_moves(space, pending, middle)
    cdef State* goals = pending.goals + pending.postponed
    cdef Py_ssize_t count = 0, index
    for index in range(pending.count - pending.postponed):
        if max(abs(goals[index].row - middle.row), abs(goals[index].col - middle.col)) <= reach:
            goals[count], goals[index] = goals[index], goals[count]
            count += 1
    return count


cdef bint can_afford_a_group(const Workspace* space, const Query* query, Pending* pending) noexcept nogil:
    """Charges for setting it up."""
    cdef int64_t side = min(pending.radius, space.layout.height + space.layout.width)
    pending.work += 1 + (query.start_count + pending.count) // 4
    return CELLS_PER_WORK * pending.work <= min(side * side, 2 * space.layout.height * space.layout.width)
