"""The stages in which the searches of the registry are tried, and the budget of each on the call's one meter."""

from libc.stdint cimport INT64_MAX

from ..base.call cimport GAVE_UP, NOT_APPLICABLE, NO_ROUTE, OK, STOPPED, is_past
from ..base.thresholds cimport AIMING_SHARE, FLOOD_SETUP_STATES, SWEEPS_WORK_PER_BFS_WORK, UNSURE_FLOOD_PERCENT
from .goal_look cimport Look, end_look, start_look
from .labels.entries cimport NO_ENTRY
from .labels.label_table cimport clear_labels, close_labels, label_of, open_labels
from .labels.tracing cimport trace
from .query cimport with_ends_swapped
from .registry cimport AIM, ANY_ENDS, CLOSE_GOALS_AND_STARTS, FLOOD, TRY, Search, field_work, next_search
from .unit.goal_groups cimport goals_are_scattered, group_by_group
from .workspace cimport has_rooms


cdef Status search(Workspace* space, const Query* query, Cost* distance, int64_t budget, Call* call) noexcept nogil:
    """Find the least distance from any start to any goal, or fill a field. Only OK comes with a distance.

    It gives up only once the meter has passed `budget`.
    """
    if query.field != NULL:
        return fill_field(space, query, budget, call)
    if query.start_count == 0 or query.goal_count == 0:
        return NO_ROUTE
    cdef int64_t began = call.spent
    cdef Status status = try_cheaply(space, query, distance, budget, call)
    if status != GAVE_UP:
        return status

    cdef Look look
    start_look(&look, space, query, call)
    status = aim(space, query, distance, began, budget, call)
    if status == GAVE_UP:
        status = flood(space, query, distance, began, budget, call)
    status = end_look(&look, status, call)
    return outcome(status, budget, call)


cdef Status label(Workspace* space, const Query* query, Labels* labels, int64_t budget, Call* call) noexcept nogil:
    """Flood from the starts, and leave the labels to be read. It gives up only once the meter has passed `budget`."""
    cdef Query whole_map = query[0]
    cdef Cost unused
    whole_map.goal_count = 0
    cdef Status status = try_cheaply(space, &whole_map, &unused, budget, call)
    cdef const Search* row = next_search(NULL, FLOOD, space, query, 0, call)
    while status == GAVE_UP and row != NULL and call.spent <= budget:
        if row.label == NULL:
            status = row.answer(space, &whole_map, &unused, budget, call)
        else:
            status = row.label(space, query, labels, flood_budget(row, space, query, budget, call), call)
        if status == GAVE_UP and call.spent <= budget:
            if clear_labels(labels, space, call) != OK:
                return STOPPED
            row = next_search(row, FLOOD, space, query, 0, call)
    if status == NO_ROUTE:  # A search that has no goal ends so.
        return OK
    return outcome(status, budget, call)


cdef inline Status outcome(Status status, int64_t budget, const Call* call) noexcept nogil:
    """Return a query's status. The searches run out within the budget only if a test has left some out."""
    if status == GAVE_UP and call.spent <= budget:
        return NOT_APPLICABLE
    return status


# ---- The stages

cdef inline Status try_cheaply(Workspace* space, const Query* query, Cost* distance, int64_t budget,
                               Call* call) noexcept nogil:
    """Run each search that costs little, until one answers."""
    cdef const Search* row = next_search(NULL, TRY, space, query, 0, call)
    cdef Status status
    while row != NULL:
        status = row.answer(space, query, distance, budget, call)
        if status != GAVE_UP:
            return status
        row = next_search(row, TRY, space, query, 0, call)
    return GAVE_UP


cdef inline Status aim(Workspace* space, const Query* query, Cost* distance, int64_t began, int64_t budget,
                       Call* call) noexcept nogil:
    """Run one search that heads for the goals, for a share of the work that a flood would take."""
    cdef const Search* row = next_search(NULL, AIM, space, query, call.spent - began, call)
    if row == NULL:
        return GAVE_UP
    cdef const Search* fallback = next_search(NULL, FLOOD, space, query, INT64_MAX, call)
    if fallback == NULL:
        return row.answer(space, query, distance, budget, call)

    # An index has been paid for, so its search is not cut short for a flood that must copy the map first.
    cdef int64_t flood_work = field_work(space, query, call) if has_rooms(space, query) else fallback.work(space, query)
    budget = min(budget, began + flood_work // AIMING_SHARE)
    if row.ends != ANY_ENDS and goals_are_scattered(space, query):
        return group_by_group(row.answer, space, query, False, distance, budget, call)
    cdef Query swapped = with_ends_swapped(query)
    if row.ends == CLOSE_GOALS_AND_STARTS and goals_are_scattered(space, &swapped):
        return group_by_group(row.answer, space, &swapped, True, distance, budget, call)
    return row.answer(space, query, distance, budget, call)


cdef inline Status flood(Workspace* space, const Query* query, Cost* distance, int64_t began, int64_t budget,
                         Call* call) noexcept nogil:
    """Run each flood until one answers. The last of them never gives up within the budget."""
    cdef const Search* row = next_search(NULL, FLOOD, space, query, call.spent - began, call)
    cdef Status status
    while row != NULL and not is_past(call, budget):
        if row.label == NULL:
            status = row.answer(space, query, distance, flood_budget(row, space, query, budget, call), call)
        else:
            status = answer_by_labels(row, space, query, distance, flood_budget(row, space, query, budget, call), call)
        if status != GAVE_UP:
            return status
        row = next_search(row, FLOOD, space, query, call.spent - began, call)
    return GAVE_UP


cdef int64_t flood_budget(const Search* row, const Workspace* space, const Query* query, int64_t budget,
                          const Call* call) noexcept nogil:
    """Return the budget of a flood. One that has no bound of its own gets a share of what the next would take."""
    cdef const Search* fallback = next_search(row, FLOOD, space, query, 0, call) if row.is_unsure else NULL
    if fallback == NULL:
        return budget
    cdef int64_t work = fallback.work(space, query)
    work += work * FLOOD_SETUP_STATES // max(space.states, 1)
    if fallback.label == NULL:
        work *= SWEEPS_WORK_PER_BFS_WORK
    return min(budget, call.spent + work * UNSURE_FLOOD_PERCENT // 100)


# ---- Answers that are read from labels

cdef Status fill_field(Workspace* space, const Query* query, int64_t budget, Call* call) noexcept nogil:
    cdef Labels labels
    cdef Status status = open_labels(&labels, space, query)
    if status == OK:
        status = label(space, query, &labels, budget, call)
    return close_labels(&labels, space, status, call)


cdef Status answer_by_labels(const Search* row, Workspace* space, const Query* query, Cost* distance, int64_t budget,
                             Call* call) noexcept nogil:
    cdef Labels labels
    cdef Status status = open_labels(&labels, space, query)
    if status == OK:
        status = row.label(space, query, &labels, budget, call)
    if status == OK:
        status = read_answer(space, query, &labels, distance, call)
    return close_labels(&labels, space, status, call)


cdef inline Status read_answer(Workspace* space, const Query* query, Labels* labels, Cost* distance,
                               Call* call) noexcept nogil:
    if labels.goal == NO_ENTRY:
        return NO_ROUTE
    distance.whole = label_of(labels, labels.goal)
    # An octile distance is summed from the route's counts of moves, so that every search gives the same last digit.
    if query.route != NULL or labels.costs.octile:
        return trace(space, query, labels, labels.goal, query.route, distance, call)
    return OK
