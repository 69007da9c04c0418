"""Many queries that have one end in common. They are searched singly while that keeps ahead of one search for all."""

from libc.stdint cimport INT64_MAX, int32_t, int64_t, uint64_t
from libc.stdlib cimport free, malloc

from ..base.bits cimport word_t
from ..base.buffers cimport address_of
from ..base.call cimport (
    GAVE_UP, NO_MEMORY, NO_ROUTE, OK, STOPPED, UNLIMITED, Call, Control, Status, begin, has_failed, must_stop, spend,
)
from ..base.layout cimport State
from ..base.route cimport Route
from ..piece.step_costs cimport Cost
from ..search.labels.entries cimport index_in
from ..search.labels.goals cimport nearest_pose
from ..search.labels.label_table cimport Labels, clear_labels, close_labels, label_at, open_labels
from ..search.labels.tracing cimport trace
from ..search.plan cimport label, search
from ..search.query cimport Query, plain_query, with_ends_swapped
from ..search.registry cimport field_cost
from ..search.unit.bfs cimport look_round_goals
from ..search.workspace cimport Workspace, count_states
from .planes cimport zero_words
from .prepared_map cimport Lease, PreparedMap, as_number, as_route, set_costs
from .states cimport StateList, exact_states, fitting_poses, room_for

cdef enum:
    POCKET = 32  # The states within which an end is seen to be walled in.
    LARGEST_PROBED = 256  # A probe takes time for each start and step, which must stay small beside that of a route.

cdef struct Answer:
    bint is_found
    Cost cost
    Route route


def routes(PreparedMap prepared not None, StateList starts not None, StateList goal not None, limit, Control control):
    """A route or None for each start. All must fit."""
    cdef StateList goals = exact_states(prepared.planes, goal, 0, 1), poses = room_for(prepared.planes.mover.poses)
    cdef Query query = plain_query(goals.items, goals.count, starts.items, starts.count, NULL)
    set_costs(&query, prepared.costs, limit)
    query.backward = True
    cdef Py_ssize_t index
    cdef Status status
    cdef Call call
    begin(&call, control)
    cdef Lease lease = prepared.borrow_with_rooms(&call)
    cdef Answer* answers = <Answer*>zero_words(starts.count * sizeof(Answer) // sizeof(word_t) + 1)
    try:
        with nogil:
            status = answer_each(&lease.space, &query, True, poses.items, answers, &call)
        prepared.give_back(lease, status, &call, control)
        return [
            as_route(&answers[index].route, as_number(answers[index].cost, prepared.costs), None)
            if answers[index].is_found else None
            for index in range(starts.count)
        ]
    finally:
        for index in range(starts.count):
            free(answers[index].route.steps)
        free(answers)


def pairwise(PreparedMap prepared not None, StateList common not None, StateList others not None, bint backward,
             order, bounds, out, Control control):
    """Write the distance of each pair that has a route. All must fit.

    Pairs `order[bounds[i]:bounds[i + 1]]` have one `common` end, which is the goal if `backward`. Both are int64.
    """
    cdef const int64_t* pairs = <const int64_t*>address_of(order)
    cdef const int64_t* group = <const int64_t*>address_of(bounds)
    cdef const int64_t* last = group + len(bounds) - 1
    cdef void* distances = address_of(out)
    cdef int poses = prepared.planes.mover.poses
    cdef StateList ends = room_for(2 * poses + last[0] - group[0])
    cdef Query query = plain_query(ends.items + poses, 0, ends.items + 2 * poses, 0, NULL)
    set_costs(&query, prepared.costs, None)
    query.backward = backward
    cdef Answer* answers = <Answer*>zero_words((last[0] - group[0]) * sizeof(Answer) // sizeof(word_t) + 1)
    cdef int64_t allowance, index
    cdef Status status = OK
    cdef Lease lease
    cdef Call call
    try:
        while group < last:
            begin(&call, control)
            lease = prepared.borrow_with_rooms(&call)
            allowance = INT64_MAX if prepared.index is None else prepared.index.cost_until_next_look()
            with nogil:
                while group < last and call.spent <= allowance and status == OK:
                    query.goal_count, query.start_count = group[1] - group[0], fitting_poses(
                        lease.space.layout, lease.space.masks, poses, common.items[pairs[group[0]]], 1,
                        ends.items + poses,
                    )
                    for index in range(query.goal_count):
                        ends.items[2 * poses + index] = others.items[pairs[group[0] + index]]
                        answers[index].is_found = False
                    status = answer_each(&lease.space, &query, False, ends.items, answers, &call)
                    for index in range(query.goal_count):
                        if answers[index].is_found and query.costs == NULL:
                            (<int32_t*>distances)[pairs[group[0] + index]] = answers[index].cost.whole
                        elif answers[index].is_found:
                            (<Cost*>distances)[pairs[group[0] + index]] = answers[index].cost
                    group += 1
            prepared.give_back(lease, status, &call, control)
    finally:
        free(answers)


cdef Status answer_each(Workspace* space, const Query* group, bint routed, State* poses, Answer* answers,
                        Call* call) noexcept nogil:
    """The group's starts are the common end, from which it runs `backward` if that is the goal. Its goals may have
    ANY_POSE. `answers` must be zeroed, and `poses` have room for those of a state."""
    cdef int64_t began = call.spent, field = field_cost(space, group, call)
    cdef int64_t budget = UNLIMITED
    cdef bint aims = group.costs == NULL or group.costs.guides or group.costs.octile
    cdef Py_ssize_t done = 0, count = group.goal_count
    cdef Status status = OK
    cdef Query single
    while done < count and (aims or count == 1):
        single = with_goal(space, group, done, poses)
        single = with_ends_swapped(&single) if group.backward else single
        single.backward, single.route = False, &answers[done].route if routed else NULL
        if count > 1:
            budget = began + field // 16 + field // 2 * (done + 1) // count
        status = spend(call, budget, 12 + 4 * group.start_count)  # Each search reads all of the common end afresh.
        if status == OK:
            status = search(space, &single, &answers[done].cost, budget, call)
        if status < NO_ROUTE:
            break
        answers[done].is_found = status == OK
        done += 1
    if done == count or (status < NO_ROUTE and status != GAVE_UP):
        return OK if done == count else status
    single = group[0]
    single.goals, single.goal_count = group.goals + done, count - done
    return answer_together(space, &single, routed, poses, answers + done, call)


cdef inline Query with_goal(const Workspace* space, const Query* group, Py_ssize_t index, State* poses) noexcept nogil:
    cdef Query single = group[0]
    single.goals = poses
    single.goal_count = fitting_poses(space.layout, space.masks, space.mover.poses, group.goals[index], 1, poses)
    return single


cdef Status answer_together(Workspace* space, const Query* group, bint routed, State* poses, Answer* answers,
                            Call* call) noexcept nogil:
    cdef Query query = group[0], probe
    cdef State* awaited = <State*>malloc(group.goal_count * sizeof(State))
    cdef bint probes = 0 < group.start_count <= LARGEST_PROBED - space.mover.forward.first[space.mover.poses]
    cdef Status status = NO_MEMORY if awaited == NULL else OK, seen
    cdef Py_ssize_t index
    cdef Labels labels
    cdef uint64_t entry
    query.goals, query.goal_count, query.every_goal = awaited, 0, True
    if group.costs == NULL:  # The BFS is so much quicker that it may as well reach everything.
        query.field, probes = malloc(count_states(space) * sizeof(int32_t)), False
        status = NO_MEMORY if query.field == NULL else status
    for index in range(group.goal_count if status == OK else 0):
        probe = with_goal(space, group, index, poses)
        seen = look_round_goals(space, &probe, POCKET, call) if probes else GAVE_UP
        if seen == GAVE_UP:  # Waiting for one that is walled in would cost the whole map.
            awaited[query.goal_count] = group.goals[index]
            query.goal_count += 1
        if has_failed(seen) or must_stop(call, 4):
            status = NO_MEMORY if seen == NO_MEMORY else STOPPED
            break
    if status == OK and query.goal_count:
        status = open_labels(&labels, space, &query)
        if status == OK and query.field != NULL:
            status = clear_labels(&labels, space, call)
        if status == OK:
            status = label(space, &query, &labels, UNLIMITED, call)
        for index in range(group.goal_count):
            entry = nearest_pose(space, &labels, group.goals[index]) if status == OK else 0
            if entry and label_at(&labels, index_in(entry)) <= labels.last:
                answers[index].is_found, answers[index].cost.whole = True, label_at(&labels, index_in(entry))
                if routed:
                    status = trace(space, &query, &labels, entry, &answers[index].route, &answers[index].cost, call)
        status = close_labels(&labels, space, status, call)
    free(query.field)
    free(awaited)
    return status
