"""Answers a group of queries that have one end in common.

They are searched one by one for as long as that keeps ahead of one flood from the common end. The flood then answers
the rest. So a group never takes much more than one such flood, and a small or easy group takes far less.
"""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport INT64_MAX, int32_t, int64_t
from libc.stdlib cimport calloc, free, malloc

from ..base.buffers cimport address_of
from ..base.call cimport (
    GAVE_UP, NO_MEMORY, NO_ROUTE, OK, STOPPED, UNLIMITED, Call, Control, Status, begin, has_failed, must_stop,
    raise_for, spend,
)
from ..base.layout cimport State
from ..base.route cimport Route, start_as_tuple, steps_as_bytes
from ..base.thresholds cimport LARGEST_POCKET_LOOK, SINGLES_HEAD_START, SINGLES_SHARE
from ..piece.move_tables cimport count_steps
from ..piece.step_costs cimport Cost
from ..piece.tables cimport StepCosts
from ..search.goal_look cimport goal_pocket
from ..search.labels.entries cimport Entry
from ..search.labels.goals cimport nearest_pose
from ..search.labels.label_table cimport Labels, clear_labels, close_labels, label_of, open_labels
from ..search.labels.tracing cimport trace
from ..search.plan cimport label, search
from ..search.query cimport Query, plain_query, with_ends_swapped
from ..search.registry cimport field_work, prepare_searches
from ..search.workspace cimport Workspace, count_states
from .prepared_map cimport Lease, PreparedMap, as_number, set_costs
from .states cimport StateList, exact_states, fitting_poses, reserve_states

cdef enum:
    # The work of setting up one single search, and of reading each state of the common end for it.
    WORK_PER_SINGLE = 12
    WORK_PER_COMMON_STATE = 4
    WORK_PER_AWAITED_END = 4

cdef struct Answer:
    bint is_found
    Cost cost
    Route route

cdef struct Group:
    # The query's starts are the common end, and it runs `backward` if that end is really the goal. Each of its goals
    # is the other end of one query, and may have ANY_POSE.
    Query query
    bint wants_routes
    Answer* answers  # There is one for each query.
    Py_ssize_t done  # The first so many queries have been answered.
    State* poses  # It can hold every pose of one state.

# The arguments of `pairwise`, as that describes them.
cdef struct Pairs:
    const State* common
    const State* others
    const int64_t* order
    void* distances


# ---- For Python

def routes(PreparedMap prepared not None, StateList starts not None, StateList goal not None, limit, Control control):
    """Return for each start the first state, the steps and the cost of a route, or None. All the states must fit."""
    cdef StateList goals = exact_states(prepared.planes, goal, 0, 1)
    cdef StateList poses = reserve_states(prepared.planes.mover.poses)
    cdef Query query = plain_query(goals.items, goals.count, starts.items, starts.count, NULL)
    set_costs(&query, prepared.costs, limit)
    query.backward = True
    cdef Group group = Group(query, wants_routes=True, answers=new_answers(starts.count), done=0, poses=poses.items)
    cdef Py_ssize_t number
    cdef Status status
    cdef Lease lease
    cdef Call call
    try:
        begin(&call, control)
        lease = prepared.borrow_with_rooms(&call)
        with nogil:
            status = answer_group(&lease.space, &group, &call)
        prepared.give_back(lease, status, &call, control)
        return [take_route(&group.answers[number], prepared.costs) for number in range(starts.count)]
    finally:
        for number in range(starts.count):
            free(group.answers[number].route.steps)
        free(group.answers)


cdef object take_route(Answer* answer, StepCosts costs):
    """Return an answer's route as a tuple, or None. Its steps are freed, so that no route is held twice for long."""
    PyErr_CheckSignals()  # Copying all the routes can take as long as finding them.
    if not answer.is_found:
        return None
    cdef Route* route = &answer.route
    steps = steps_as_bytes(route)
    free(route.steps)
    route.steps = NULL
    return start_as_tuple(route), steps, as_number(answer.cost, costs)


def pairwise(PreparedMap prepared not None, StateList common not None, StateList others not None, bint backward,
             order, bounds, out, Control control):
    """Write to `out` the distance of each pair that has a route. All the states must fit.

    The pairs numbered `order[bounds[i]:bounds[i + 1]]` have the same state in `common`, which is their goal if
    `backward`. Both arrays are int64.
    """
    cdef Pairs pairs = Pairs(common.items, others.items, <const int64_t*>address_of(order), address_of(out))
    cdef const int64_t* bound = <const int64_t*>address_of(bounds)
    cdef const int64_t* last_bound = bound + len(bounds) - 1
    cdef Py_ssize_t pair_count = last_bound[0] - bound[0]
    cdef StateList common_poses = reserve_states(prepared.planes.mover.poses)
    cdef StateList other_poses = reserve_states(prepared.planes.mover.poses)
    cdef StateList other_ends = reserve_states(pair_count)
    cdef Query query = plain_query(common_poses.items, 0, other_ends.items, 0, NULL)
    set_costs(&query, prepared.costs, None)
    query.backward = backward
    cdef Answer* answers = new_answers(pair_count)
    cdef Group group = Group(query, wants_routes=False, answers=answers, done=0, poses=other_poses.items)
    cdef Status status = OK
    cdef int64_t allowance
    cdef Lease lease
    cdef Call call
    try:
        # The map's index hears of the work between turns, and so is built as soon as for single queries.
        while bound < last_bound:
            begin(&call, control)
            lease = prepared.borrow_with_rooms(&call)
            allowance = INT64_MAX if prepared.index is None else prepared.index.cost_until_next_request()
            with nogil:
                while bound < last_bound and call.spent <= allowance and status == OK:
                    status = answer_pairs(&lease.space, &group, &pairs, bound[0], bound[1], &call)
                    bound += 1
            prepared.give_back(lease, status, &call, control)
    finally:
        free(group.answers)


cdef Answer* new_answers(Py_ssize_t count) except NULL:
    cdef Answer* answers = <Answer*>calloc(count + 1, sizeof(Answer))
    if answers == NULL:
        raise_for(NO_MEMORY)
    return answers


cdef Status answer_pairs(Workspace* space, Group* group, const Pairs* pairs, int64_t first, int64_t end,
                         Call* call) noexcept nogil:
    """Make a group of the pairs `order[first:end]`, and write their distances. Its query can hold their states."""
    cdef const int64_t* numbers = pairs.order + first
    cdef Py_ssize_t place
    group.query.start_count = list_poses(space, pairs.common[numbers[0]], <State*>group.query.starts)
    group.query.goal_count = end - first
    group.done = 0
    for place in range(end - first):
        (<State*>group.query.goals)[place] = pairs.others[numbers[place]]
        group.answers[place].is_found = False

    cdef Status status = answer_group(space, group, call)
    for place in range(end - first):
        if not group.answers[place].is_found:
            continue
        if group.query.costs == NULL:
            (<int32_t*>pairs.distances)[numbers[place]] = group.answers[place].cost.whole
        else:
            (<Cost*>pairs.distances)[numbers[place]] = group.answers[place].cost
    return status


# ---- One by one

cdef Status answer_group(Workspace* space, Group* group, Call* call) noexcept nogil:
    """Fill in the answers, none of which may be found yet."""
    cdef const Query* query = &group.query
    if query.goal_count == 1:
        return answer_next(space, group, UNLIMITED, call)
    cdef Status status = GAVE_UP
    if query.costs == NULL or query.costs.guides or query.costs.octile:  # Otherwise every single search is a flood.
        status = answer_singly(space, group, call)
    if status == GAVE_UP:
        status = answer_together(space, group, call)
    return status


cdef Status answer_singly(Workspace* space, Group* group, Call* call) noexcept nogil:
    """Answer the queries in turn, and give up as soon as one runs past its share of the work."""
    # A map's first group must get as far as any later one, since a flood may round the last digit differently.
    cdef Status status = prepare_searches(space, &group.query, call)
    cdef int64_t field = field_work(space, &group.query, call)
    cdef int64_t head_start = call.spent + field // SINGLES_HEAD_START
    cdef Py_ssize_t count = group.query.goal_count
    while group.done < count and status == OK:
        status = answer_next(space, group, head_start + field // SINGLES_SHARE * (group.done + 1) // count, call)
    return status


cdef Status answer_next(Workspace* space, Group* group, int64_t budget, Call* call) noexcept nogil:
    """Answer the next query by a search of its own. It is OK to find that there is no route."""
    cdef Answer* answer = &group.answers[group.done]
    cdef Query single = single_query(space, group, group.done)
    if single.backward:
        single = with_ends_swapped(&single)
        single.backward = False
    if group.wants_routes:
        single.route = &answer.route
    cdef Status status = spend(call, budget, WORK_PER_SINGLE + WORK_PER_COMMON_STATE * group.query.start_count)
    if status == OK:
        status = search(space, &single, &answer.cost, budget, call)
    if status != OK and status != NO_ROUTE:
        return status
    answer.is_found = status == OK
    group.done += 1
    return OK


cdef inline Query single_query(const Workspace* space, const Group* group, Py_ssize_t number) noexcept nogil:
    """Return the group's query with only one of the other ends, in each pose that fits."""
    cdef Query single = group.query
    single.goals = group.poses
    single.goal_count = list_poses(space, group.query.goals[number], group.poses)
    return single


cdef inline int list_poses(const Workspace* space, State state, State* poses) noexcept nogil:
    return fitting_poses(space.layout, space.fits, space.mover.poses, state, 1, poses)


# ---- All together

cdef Status answer_together(Workspace* space, Group* group, Call* call) noexcept nogil:
    """Answer the remaining queries by one flood, which goes on until each of their other ends has its final label."""
    cdef State* awaited = <State*>malloc((group.query.goal_count - group.done + 1) * sizeof(State))
    if awaited == NULL:
        return NO_MEMORY
    cdef Query flood = group.query
    flood.every_goal = True
    flood.goals = awaited
    cdef Status status = list_awaited(space, group, awaited, &flood.goal_count, call)
    if status == OK and flood.goal_count > 0:
        status = flood_and_read(space, &flood, group, call)
    free(awaited)
    return status


cdef Status list_awaited(Workspace* space, const Group* group, State* awaited, Py_ssize_t* count,
                         Call* call) noexcept nogil:
    """List the remaining other ends, but for any that is seen to be walled in: to wait for it would cost the map."""
    cdef bint looks = group.query.costs != NULL  # Without costs, the flood takes the whole map in any case.
    if group.query.start_count == 0 or group.query.start_count + count_steps(space.mover) > LARGEST_POCKET_LOOK:
        looks = False
    cdef Status seen = GAVE_UP
    cdef Py_ssize_t number
    cdef Query single
    count[0] = 0
    for number in range(group.done, group.query.goal_count):
        if looks:
            single = single_query(space, group, number)
            seen = goal_pocket(space, &single, NULL, UNLIMITED, call)
        if has_failed(seen):
            return seen
        if seen != NO_ROUTE:
            awaited[count[0]] = group.query.goals[number]
            count[0] += 1
        if must_stop(call, WORK_PER_AWAITED_END):
            return STOPPED
    return OK


cdef Status flood_and_read(Workspace* space, Query* flood, Group* group, Call* call) noexcept nogil:
    if flood.costs == NULL:  # The searches for moves are so much quicker that they may as well fill a field.
        flood.field = malloc(count_states(space) * sizeof(int32_t))
        if flood.field == NULL:
            return NO_MEMORY
    cdef Labels labels
    cdef Status status = open_labels(&labels, space, flood)
    if status == OK and flood.field != NULL:
        status = clear_labels(&labels, space, call)
    if status == OK:
        status = label(space, flood, &labels, UNLIMITED, call)
    while status == OK and group.done < group.query.goal_count:
        status = read_next(space, flood, &labels, group, call)
    status = close_labels(&labels, space, status, call)
    free(flood.field)
    return status


cdef inline Status read_next(Workspace* space, const Query* flood, Labels* labels, Group* group,
                             Call* call) noexcept nogil:
    """Answer the next query from the flood's labels."""
    cdef Answer* answer = &group.answers[group.done]
    cdef Entry end = nearest_pose(space, labels, group.query.goals[group.done])
    group.done += 1
    if label_of(labels, end) > labels.last:
        return OK
    answer.is_found = True
    if group.wants_routes:
        return trace(space, flood, labels, end, &answer.route, &answer.cost, call)
    answer.cost.whole = label_of(labels, end)
    return OK
