# Lets a search that aims at one place serve scattered goals, or starts: it takes them a group at a time, nearest first.
#
# The best distance so far is the limit of each later search, and rules most groups out unsearched. Until there is one,
# a radius that grows is the limit, so that a goal which is near but hard to reach cannot hold up the others.

from libc.stdint cimport INT64_MAX, int64_t
from libc.stdlib cimport abs, free, malloc
from libc.string cimport memcpy

from ...base.call cimport GAVE_UP, NO_MEMORY, NO_ROUTE, OK, Call, Status, spend
from ...base.layout cimport State
from ...base.route cimport Route, replace_route
from ...base.thresholds cimport CLOSE_GOALS_SPAN, FIRST_RADIUS_SPARE, MOVES_PER_SPANNED_CELL, RADIUS_GROWTH
from ...piece.move_tables cimport Mover
from ...piece.step_costs cimport Cost
from ..box cimport Box
from ..query cimport Query, with_ends_swapped
from ..workspace cimport Answering, Workspace
from .bfs cimport bfs_work
from .centres cimport centre_of, centres_of, moves_between

cdef enum:
    WORK_PER_GROUP = 64
    WORK_PER_GROUPED_END = 4

cdef struct Groups:
    State* goals  # This is a copy, in which each group is moved to the front of the goals that are left.
    Py_ssize_t count
    Py_ssize_t tried  # So many goals have been searched for within this radius.
    Box starts  # This holds their centres.
    int64_t map_span  # The map's height plus its width.
    int64_t radius
    int64_t best  # The least distance so far, or INT64_MAX.


cdef inline bint goals_are_scattered(const Workspace* space, const Query* query) noexcept nogil:
    """Return whether the goals lie too far apart for one estimate, and can be taken in groups."""
    if query.goal_count < 2 or space.fits == NULL:  # A workspace that is not restored serves only one search.
        return False
    cdef Box goals = centres_of(space.mover, query.goals, query.goal_count)
    cdef int64_t span = (goals.bottom - goals.top + goals.right - goals.left) // 2
    if span <= CLOSE_GOALS_SPAN:
        return False
    cdef Box starts = centres_of(space.mover, query.starts, query.start_count)
    return MOVES_PER_SPANNED_CELL * (span - CLOSE_GOALS_SPAN) > moves_between(space.mover, starts, goals)


cdef inline Status group_by_group(Answering search, Workspace* space, const Query* query, bint swapped, Cost* distance,
                                  int64_t budget, Call* call) noexcept nogil:
    """Answer a query by one search for each group of its goals. Give up once a flood would have been as quick.

    With `swapped`, the query's goals are really the starts, and each search gets the ends the right way round.
    """
    cdef Groups groups
    if not open_groups(&groups, space, query):
        return NO_MEMORY
    cdef int64_t began = call.spent
    cdef Query part = query[0]
    cdef Status status = OK
    while status == OK and next_group(&groups, space.mover, query.limit.whole, &part):
        status = spend(call, budget, WORK_PER_GROUP + WORK_PER_GROUPED_END * (query.start_count + query.goal_count))
        if status == OK and call.spent - began > flood_work(&groups, space):
            status = GAVE_UP
        if status == OK:
            status = search_group(&groups, search, space, with_ends_swapped(&part) if swapped else part, budget, call)
    free(groups.goals)
    if status != OK:
        replace_route(query.route, NULL)
        return status
    distance.whole = groups.best
    return NO_ROUTE if groups.best == INT64_MAX else OK


cdef inline bint open_groups(Groups* groups, const Workspace* space, const Query* query) noexcept nogil:
    """Set the groups up, or return False if there is no memory. The caller frees their goals."""
    groups.goals = <State*>malloc(query.goal_count * sizeof(State))
    if groups.goals == NULL:
        return False
    memcpy(groups.goals, query.goals, query.goal_count * sizeof(State))
    groups.count = query.goal_count
    groups.tried = 0
    groups.starts = centres_of(space.mover, query.starts, query.start_count)
    groups.map_span = space.layout.height + space.layout.width
    groups.radius = RADIUS_GROWTH * bring_nearest_forward(groups, space.mover) + FIRST_RADIUS_SPARE
    groups.best = INT64_MAX
    return True


cdef inline bint next_group(Groups* groups, const Mover* mover, int64_t limit, Query* part) noexcept nogil:
    """Give `part` the goals and the limit of the next search. Returns False if no goal is left that could count."""
    cdef int64_t least = bring_nearest_forward(groups, mover)
    while least > min(limit, groups.radius, groups.best - 1):
        if groups.best != INT64_MAX or groups.radius >= limit:
            return False
        groups.radius = RADIUS_GROWTH * groups.radius if groups.radius < groups.map_span else INT64_MAX
        groups.tried = 0
        least = bring_nearest_forward(groups, mover)
    part.limit.whole = min(limit, groups.radius, groups.best - 1)
    part.goals = groups.goals + groups.tried
    part.goal_count = gather_group(groups.goals + groups.tried, groups.count - groups.tried, reach_of(groups, least))
    groups.tried += part.goal_count
    return True


cdef inline int64_t reach_of(const Groups* groups, int64_t least) noexcept nogil:
    """Return how many rows and columns a group may reach from its first goal, which is at least `least` moves away."""
    cdef int64_t distance = min(groups.radius // RADIUS_GROWTH, groups.map_span)
    cdef int64_t span = CLOSE_GOALS_SPAN + distance // MOVES_PER_SPANNED_CELL
    cdef int64_t reach = span // 4  # The span is the height plus the width, and each is twice the reach.
    if groups.best != INT64_MAX:  # A search that may make a long detour covers a wide band anyway.
        reach += groups.best - least
    return reach


cdef inline int64_t flood_work(const Groups* groups, const Workspace* space) noexcept nogil:
    """Return roughly the work of a flood as far as the radius."""
    cdef int64_t side = min(groups.radius, groups.map_span)
    return bfs_work(space, side * side)


cdef inline Status search_group(Groups* groups, Answering search, Workspace* space, Query part, int64_t budget,
                                Call* call) noexcept nogil:
    """Search for one group. If that finds a route, it replaces the best so far. Finding none is OK too."""
    cdef Route* best_route = part.route
    cdef Route route
    cdef Cost distance
    route.steps = NULL
    if best_route != NULL:
        part.route = &route
    cdef Status status = search(space, &part, &distance, budget, call)
    if status == OK:
        groups.best = distance.whole
        replace_route(best_route, &route)
    else:
        free(route.steps)
    return OK if status == NO_ROUTE else status


cdef inline int64_t bring_nearest_forward(Groups* groups, const Mover* mover) noexcept nogil:
    """Put the nearest of the goals that are left first among them, and return the fewest moves that could reach it.

    The result is INT64_MAX if none is left.
    """
    cdef State* goals = groups.goals + groups.tried
    cdef int64_t least = INT64_MAX
    cdef int64_t moves
    cdef Py_ssize_t index
    for index in range(groups.count - groups.tried):
        moves = moves_between(mover, groups.starts, centre_of(mover, goals[index]))
        if moves < least:
            least = moves
            goals[0], goals[index] = goals[index], goals[0]
    return least


cdef inline Py_ssize_t gather_group(State* goals, Py_ssize_t count, int64_t reach) noexcept nogil:
    """Move the goals that lie within reach of the first to the front, and count them."""
    cdef Py_ssize_t gathered = 1
    cdef Py_ssize_t index
    for index in range(1, count):
        if max(abs(goals[index].row - goals[0].row), abs(goals[index].col - goals[0].col)) <= reach:
            goals[gathered], goals[index] = goals[index], goals[gathered]
            gathered += 1
    return gathered
