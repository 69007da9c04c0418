"""The route to the state within reach that is closest to a goal, for goals that cannot be reached.

The nearest states that fit are tried first, which settles a goal that is merely blocked. If they are cut off, two
floods find the smaller side: the pocket that they lie in, which is then left out, or all that the starts reach.
"""

from libc.stdint cimport INT64_MAX, int64_t
from libc.stdlib cimport free

from ..base.bits cimport bit, word_t
from ..base.call cimport GAVE_UP, NO_MEMORY, NO_ROUTE, OK, STOPPED, UNLIMITED, Call, Control, Status, begin, must_stop
from ..base.layout cimport State, bit_of
from ..base.route cimport Route
from ..base.scratch cimport Scratch, grow_scratch, release_scratch
from ..piece.step_costs cimport Cost, as_real
from ..search.plan cimport search
from ..search.query cimport Query, plain_query
from ..search.reach cimport OUT_OF_MEMORY, SHUT_IN, UNDECIDED, Finding, Reach, close_reach, open_reach, spread
from ..search.thresholds cimport FLOOD_WORK_PER_TURN
from ..search.workspace cimport Workspace, kept_table
from .nearest_states cimport StateSet, Ties, find_nearest
from .planes cimport Planes
from .prepared_map cimport Lease, PreparedMap, as_number, as_route, set_costs
from .states cimport StateList, exact_states, fitting_poses

from .states import parse

cdef struct Approach:
    Workspace* space
    const Query* query  # Its goals need only be on the map.
    Ties nearest
    Reach pockets  # All the states that lead to those which were found to be cut off.
    Reach start_side


def closest_route(PreparedMap prepared not None, start, goal, limit, StateList reached, version,
                  Control control):
    """Return the route; None if it takes a field to tell what is within reach; NotImplemented for states declined.

    `reached` is None, or lists the states of that field.
    """
    cdef StateList starts = exact_states(prepared.planes, start, 0, 1)
    cdef StateList goals = parse(goal)
    if starts is None or goals is None or not are_on_the_map(prepared.planes, goals):
        return NotImplemented
    if starts.count == 0 or goals.count == 0:
        return None
    cdef Route route = Route(State(0, 0, 0), NULL, 0)
    cdef Query query = plain_query(starts.items, starts.count, goals.items, goals.count, &route)
    set_costs(&query, prepared.costs, limit)
    cdef bint has_field = reached is not None
    cdef Status status
    cdef Cost distance
    cdef Call call
    begin(&call, control)
    cdef Lease lease = prepared.borrow_with_rooms(&call)
    with nogil:
        if has_field:
            status = approach_within(&lease.space, &query, reached.items, reached.count, &distance, &call)
        else:
            status = approach(&lease.space, &query, &distance, &call)
    try:
        if prepared.give_back(lease, status, &call, control) == OK:
            return as_route(&route, as_number(distance, prepared.costs), version)
        return None
    finally:
        free(route.steps)


cdef bint are_on_the_map(Planes planes, StateList states) noexcept:
    cdef State state
    for state in states.items[:states.count]:
        if state.row >= planes.layout.height or state.col >= planes.layout.width or state.pose >= planes.mover.poses:
            return False
    return True


cdef word_t* plane_of_states(Workspace* space, const char* name) noexcept nogil:
    return <word_t*>kept_table(space, name, space.mover.poses * space.layout.plane, sizeof(word_t))


cdef Status approach(Workspace* space, const Query* query, Cost* distance, Call* call) noexcept nogil:
    cdef word_t* pockets = plane_of_states(space, "closest_pockets")
    cdef word_t* start_side = plane_of_states(space, "closest_start_side")
    if pockets == NULL or start_side == NULL:
        return NO_MEMORY
    cdef Approach state
    state.space = space
    state.query = query
    state.nearest.states = Scratch(NULL, 0, False)
    open_reach(&state.pockets, space, query, True, pockets)
    open_reach(&state.start_side, space, query, False, start_side)
    state.start_side.other_count = 0
    cdef Status status = try_nearest_in_turn(&state, distance, call)
    close_reach(&state.pockets)
    close_reach(&state.start_side)
    release_scratch(&state.nearest.states)
    return status


cdef Status try_nearest_in_turn(Approach* state, Cost* distance, Call* call) noexcept nogil:
    """Try the goals themselves, and then the nearest states that are not known to be cut off."""
    cdef Workspace* space = state.space
    cdef StateSet candidates = StateSet(space.layout, space.mover.poses, space.masks, state.pockets.seen)
    cdef bint is_start_side_known = False
    if not list_fitting_goals(space, state.query, &state.nearest):
        return NO_MEMORY
    cdef Status status = route_to_listed(space, state.query, &state.nearest, distance, call)
    while status == NO_ROUTE and not is_start_side_known:
        if state.nearest.count > 0:
            state.pockets.seeds = <State*>state.nearest.states.memory
            state.pockets.seed_count = state.nearest.count
            status = flood_smaller_side(state, &is_start_side_known, call)
            if status != OK:
                return status
        if is_start_side_known:
            candidates = StateSet(space.layout, space.mover.poses, state.start_side.seen, space.marks)
        status = route_to_nearest(space, state.query, &candidates, &state.nearest, distance, call)
    return status


cdef bint list_fitting_goals(const Workspace* space, const Query* query, Ties* listed) noexcept nogil:
    """List each goal in each of its poses that fits. Returns False if there is no memory."""
    cdef int poses = space.mover.poses
    cdef State* end
    cdef State goal
    listed.count = 0
    for goal in query.goals[:query.goal_count]:
        if not grow_scratch(&listed.states, (listed.count + poses) * sizeof(State), listed.count * sizeof(State)):
            return False
        end = <State*>listed.states.memory + listed.count
        listed.count += fitting_poses(space.layout, space.masks, poses, goal, 1, end)
    return True


cdef Status flood_smaller_side(Approach* state, bint* is_start_side, Call* call) noexcept nogil:
    """Flood from both ends by turns, until one is shut in. Gives up if it is a limit that keeps them apart."""
    cdef int64_t most_work = states_within_limit(state.query)
    cdef Finding finding = UNDECIDED
    cdef Reach* side
    while finding == UNDECIDED and state.start_side.work < most_work:
        is_start_side[0] = state.start_side.work < state.pockets.work
        side = &state.start_side if is_start_side[0] else &state.pockets
        finding = spread(side, side.work + FLOOD_WORK_PER_TURN)
        if must_stop(call, FLOOD_WORK_PER_TURN):
            return STOPPED
    if finding == OUT_OF_MEMORY:
        return NO_MEMORY
    return OK if finding == SHUT_IN else GAVE_UP


cdef int64_t states_within_limit(const Query* query) noexcept nogil:
    """Estimate the size of the field that would make the floods needless."""
    cdef double moves = query.limit.whole
    if query.limit.whole == INT64_MAX or (query.costs != NULL and query.costs.cheapest == 0):
        return INT64_MAX
    if query.costs != NULL:
        moves = as_real(query.limit, query.costs.whole) / query.costs.cheapest
    return <int64_t>min(2 * moves * moves * query.start_count, 1e18)


cdef Status approach_within(Workspace* space, const Query* query, const State* reached, Py_ssize_t count,
                            Cost* distance, Call* call) noexcept nogil:
    """Find the route to the closest of some states, which are all that can be reached."""
    cdef word_t* planes = plane_of_states(space, "closest_start_side")
    if planes == NULL:
        return NO_MEMORY
    cdef size_t index
    cdef State state
    for state in reached[:count]:
        index = bit_of(space.layout, State(state.row, state.col, max(state.pose, 0)))
        planes[index >> 6] |= bit(index)
    cdef StateSet candidates = StateSet(space.layout, space.mover.poses, planes, space.marks)
    cdef Ties nearest = Ties(Scratch(NULL, 0, False), 0, 0)
    cdef Status status = route_to_nearest(space, query, &candidates, &nearest, distance, call)
    release_scratch(&nearest.states)
    for state in reached[:count]:
        planes[bit_of(space.layout, State(state.row, state.col, max(state.pose, 0))) >> 6] = 0
    return status


cdef Status route_to_nearest(Workspace* space, const Query* query, const StateSet* candidates, Ties* nearest,
                             Cost* distance, Call* call) noexcept nogil:
    """Search for the cheapest of the candidates that are nearest to a goal. The starts must be candidates."""
    cdef Status status = find_nearest(nearest, candidates, query.goals, query.goal_count, query.starts[0], call)
    if status != OK:
        return status
    return route_to_listed(space, query, nearest, distance, call)


cdef Status route_to_listed(Workspace* space, const Query* query, const Ties* listed, Cost* distance,
                            Call* call) noexcept nogil:
    cdef Query to_listed = query[0]
    to_listed.goals = <State*>listed.states.memory
    to_listed.goal_count = listed.count
    return search(space, &to_listed, distance, UNLIMITED, call)
