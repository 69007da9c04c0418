# Lets a search that aims at one place serve scattered goals, or starts: it takes them a group at a time, nearest first.
#
# The best distance so far is the limit of each later search, and rules most groups out unsearched. Until there is one,
# a radius that doubles is the limit, so that a goal which is near but hard to reach cannot hold up the others.

from libc.stdint cimport INT64_MAX, int64_t
from libc.stdlib cimport abs, free, malloc
from libc.string cimport memcpy

from ...base.call cimport GAVE_UP, NO_MEMORY, NO_ROUTE, OK, Call, Status, spend
from ...base.layout cimport State
from ...base.route cimport Route, replace_route
from ...piece.step_costs cimport Cost
from .bfs cimport bfs_cost
from ..box cimport Box
from ..query cimport Query, report_moves, with_ends_swapped
from ..workspace cimport Answering, Workspace
from .centres cimport centre_of, centres_of, moves_between

cdef enum:
    # Tuned: goals can share an estimate if they span twice so many cells, and one more for every so many moves to them.
    COMPACT = 8


cdef inline bint goals_are_scattered(const Workspace* space, const Query* query) noexcept nogil:
    if query.goal_count < 2 or space.masks == NULL:  # A workspace that is not restored serves only one search.
        return False
    cdef Box goals = centres_of(space.mover, query.goals, query.goal_count)
    cdef int64_t excess = (goals.bottom - goals.top + goals.right - goals.left) // 2 - 2 * COMPACT
    return excess > 0 and COMPACT * excess > moves_between(
        space.mover, centres_of(space.mover, query.starts, query.start_count), goals
    )


cdef inline Status group_by_group(Answering search, Workspace* space, const Query* query, bint swapped, Cost* distance,
                                  int64_t budget, Call* call) noexcept nogil:
    """With `swapped`, these goals are the search's starts. Gives up once a flood would have been as quick."""
    cdef State* goals = <State*>malloc(query.goal_count * sizeof(State))
    if goals == NULL:
        return NO_MEMORY
    memcpy(goals, query.goals, query.goal_count * sizeof(State))
    cdef Box starts = centres_of(space.mover, query.starts, query.start_count)
    cdef int64_t across = space.layout.height + space.layout.width, began = call.spent, best = INT64_MAX, least, reach
    cdef int64_t radius = 4 * COMPACT + 2 * nearest_first(space, starts, goals, query.goal_count)
    cdef Py_ssize_t tried = 0
    cdef Query part = query[0], ends
    cdef Status status = OK
    cdef Route route
    route.steps, part.route = NULL, NULL if query.route == NULL else &route
    while status >= NO_ROUTE:
        least = nearest_first(space, starts, goals + tried, query.goal_count - tried)
        part.limit.whole = min(query.limit.whole, radius, best - 1)
        if least > part.limit.whole:
            if best != INT64_MAX or radius >= query.limit.whole:
                break
            radius, tried = 2 * radius if radius < across else INT64_MAX, 0
            continue
        # The radius is twice the distance, and a group spans its reach four times over. A search with room for a long
        # detour covers a wide strip anyway.
        reach = COMPACT // 2 + min(radius, 2 * across) // (8 * COMPACT) + (0 if best == INT64_MAX else best - least)
        part.goals, part.goal_count = goals + tried, gather_group(goals + tried, query.goal_count - tried, reach)
        ends, tried = with_ends_swapped(&part) if swapped else part, tried + part.goal_count
        status = spend(call, budget, 64 + 4 * (query.start_count + query.goal_count))
        if status == OK and call.spent - began > bfs_cost(space, min(radius, across) * min(radius, across)):
            status = GAVE_UP
        status = status or search(space, &ends, distance, budget, call)
        if status == OK:
            replace_route(query.route, &route)
            best, route.steps = distance.whole, NULL
    free(goals)
    free(route.steps)
    if status < NO_ROUTE:
        replace_route(query.route, NULL)
    return status if status < NO_ROUTE else report_moves(NO_ROUTE if best == INT64_MAX else best, query, distance)


cdef inline int64_t nearest_first(const Workspace* space, Box starts, State* goals, Py_ssize_t count) noexcept nogil:
    """Returns the fewest moves that there can be to it, or INT64_MAX if there is none."""
    cdef int64_t least = INT64_MAX, moves
    cdef Py_ssize_t index
    for index in range(count):
        moves = moves_between(space.mover, starts, centre_of(space.mover, goals[index]))
        if moves < least:
            least, goals[0], goals[index] = moves, goals[index], goals[0]
    return least


cdef inline Py_ssize_t gather_group(State* goals, Py_ssize_t count, int64_t reach) noexcept nogil:
    """Move the goals round the first to the front, and count them."""
    cdef Py_ssize_t gathered = 1, index
    for index in range(1, count):
        if max(abs(goals[index].row - goals[0].row), abs(goals[index].col - goals[0].col)) <= reach:
            goals[gathered], goals[index] = goals[index], goals[gathered]
            gathered += 1
    return gathered
