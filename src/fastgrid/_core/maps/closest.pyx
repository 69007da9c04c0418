"""The route to the state within reach that is closest to a goal, for goals that cannot be reached.

The nearest states that fit are tried first, which settles a goal that is merely blocked. If they are cut off, two
floods find the smaller side: the pocket that they lie in, which is then left out, or all that the starts reach.
"""

from libc.stdint cimport INT64_MAX, int32_t, int64_t
from libc.stdlib cimport free
from libc.string cimport memset

from ..base.bits cimport bit, word_t
from ..base.buffers cimport address_of
from ..base.call cimport GAVE_UP, NO_MEMORY, NO_ROUTE, OK, STOPPED, UNLIMITED, Call, Control, Status, begin, must_stop
from ..base.layout cimport Layout, State, bit_of, cell_word
from ..base.route cimport Route
from ..base.scratch cimport Scratch, grow_scratch, release_scratch
from ..base.thresholds cimport FLOOD_WORK_PER_TURN, START_SIDE_SHARE
from ..piece.step_costs cimport Cost, as_real
from ..piece.survey cimport is_unusual
from ..search.plan cimport search
from ..search.query cimport Query, plain_query
from ..search.reach cimport OUT_OF_MEMORY, SHUT_IN, UNDECIDED, Finding, Reach, close_reach, open_reach, spread
from ..search.workspace cimport Workspace, kept_table
from .nearest_states cimport StateSet, Ties, find_nearest
from .planes cimport Planes
from .prepared_map cimport Lease, PreparedMap, as_number, as_route, set_costs
from .states cimport StateList, exact_states, fitting_poses

from .states import parse

# All that is within reach, as a field has it: a list of states, or else a distance for every state.
cdef struct Reached:
    const State* states
    Py_ssize_t count
    const char* distances
    bint is_narrow  # Whether the distances have 32 bits, and not 64.

cdef struct Approach:
    Workspace* space
    const Query* query  # Its goals need only be on the map.
    Ties nearest
    Reach pockets  # All the states that lead to those which were found to be cut off.
    Reach start_side
    int64_t began  # The meter's reading before the first try.


def closest_route(PreparedMap prepared not None, start, goal, limit, field, version, Control control):
    """Return the route; None if it takes a field to tell what is within reach; NotImplemented for states declined.

    `field` is None, or a StateList of what that field reaches, or its array of distances.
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
    cdef bint has_field = field is not None
    cdef Reached reached = reached_in(field)
    cdef Status status
    cdef Cost distance
    cdef Call call
    begin(&call, control)
    cdef Lease lease = prepared.borrow_with_rooms(&call)
    with nogil:
        if has_field:
            status = approach_within(&lease.space, &query, &reached, &distance, &call)
        else:
            status = approach(&lease.space, &query, &distance, &call)
    try:
        if prepared.give_back(lease, status, &call, control) == OK:
            return as_route(&route, as_number(distance, prepared.costs), version)
        return None
    finally:
        free(route.steps)


cdef Reached reached_in(field) except *:
    if field is None:
        return Reached(NULL, 0, NULL, False)
    if type(field) is StateList:
        return Reached((<StateList>field).items, (<StateList>field).count, NULL, False)
    return Reached(NULL, 0, <const char*>address_of(field), field.itemsize == sizeof(int32_t))


cdef bint are_on_the_map(Planes planes, StateList states) noexcept:
    cdef State state
    for state in states.items[:states.count]:
        if state.row >= planes.layout.height or state.col >= planes.layout.width or state.pose >= planes.mover.poses:
            return False
    return True


cdef word_t* plane_of_states(Workspace* space, const char* name) noexcept nogil:
    return <word_t*>kept_table(space, name, space.mover.poses * space.layout.plane, sizeof(word_t))


cdef Ties no_ties(Workspace* space) noexcept nogil:
    """Return an empty list. Its `goal_cells` are NULL if there is no memory."""
    cdef word_t* goal_cells = <word_t*>kept_table(space, "closest_goals", space.layout.plane, sizeof(word_t))
    return Ties(states=Scratch(NULL, 0, False), count=0, squared_distance=0, goal_cells=goal_cells)


cdef Status approach(Workspace* space, const Query* query, Cost* distance, Call* call) noexcept nogil:
    cdef word_t* pockets = plane_of_states(space, "closest_pockets")
    cdef word_t* start_side = plane_of_states(space, "closest_start_side")
    cdef Approach state
    state.nearest = no_ties(space)
    if pockets == NULL or start_side == NULL or state.nearest.goal_cells == NULL:
        return NO_MEMORY
    state.space = space
    state.query = query
    state.began = call.spent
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
    cdef StateSet candidates = StateSet(space.layout, space.mover.poses, space.fits, state.pockets.seen)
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
        listed.count += fitting_poses(space.layout, space.fits, poses, goal, 1, end)
    return True


cdef Status flood_smaller_side(Approach* state, bint* is_start_side, Call* call) noexcept nogil:
    """Flood from both ends by turns, until one is shut in. Gives up if it is a limit that keeps them apart.

    The start side keeps pace with all the other work, so that no series of pockets costs much more than flooding it.
    """
    cdef int64_t most_work = states_within_limit(state.query)
    cdef Finding finding = UNDECIDED
    cdef Reach* side
    cdef int64_t work_before
    while finding == UNDECIDED and state.start_side.work < most_work:
        is_start_side[0] = START_SIDE_SHARE * state.start_side.work < call.spent - state.began
        side = &state.start_side if is_start_side[0] else &state.pockets
        work_before = side.work
        finding = spread(side, work_before + FLOOD_WORK_PER_TURN)
        if must_stop(call, side.work - work_before):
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
    cdef double diamond = 2 * moves * moves  # So many cells lie within those moves of one start.
    return <int64_t>min(diamond * query.start_count, 1e18)


cdef Status approach_within(Workspace* space, const Query* query, const Reached* reached, Cost* distance,
                            Call* call) noexcept nogil:
    """Find the route to the closest of the states that a field has reached."""
    cdef word_t* planes = plane_of_states(space, "closest_start_side")
    cdef Ties nearest = no_ties(space)
    if planes == NULL or nearest.goal_cells == NULL:
        return NO_MEMORY
    cdef size_t index
    cdef State state
    for state in reached.states[:reached.count]:
        index = bit_of(space.layout, State(state.row, state.col, max(state.pose, 0)))
        planes[index >> 6] |= bit(index)
    if reached.distances != NULL and mark_distances(space, reached, planes, call) == STOPPED:
        return STOPPED

    cdef StateSet candidates = StateSet(space.layout, space.mover.poses, planes, space.marks)
    cdef Status status = route_to_nearest(space, query, &candidates, &nearest, distance, call)
    release_scratch(&nearest.states)

    for state in reached.states[:reached.count]:
        planes[bit_of(space.layout, State(state.row, state.col, max(state.pose, 0))) >> 6] = 0
    if reached.distances != NULL:
        memset(planes, 0, space.mover.poses * space.layout.plane * sizeof(word_t))
    return status


cdef Status mark_distances(const Workspace* space, const Reached* reached, word_t* planes, Call* call) noexcept nogil:
    """Set the bit of each state that has a route."""
    cdef const Layout* layout = space.layout
    cdef int poses = space.mover.poses
    cdef Py_ssize_t row, pose, word, first, count
    cdef word_t* words
    for row in range(layout.height):
        for pose in range(poses):
            words = planes + pose * layout.plane + cell_word(layout, State(row, 0, 0))
            for word in range((layout.width + 63) >> 6):
                first = (row * layout.width + 64 * word) * poses + pose
                count = min(layout.width - 64 * word, 64)
                words[word] = have_routes(reached, first, count, poses)
        if must_stop(call, layout.width * poses):
            return STOPPED
    return OK


cdef inline word_t have_routes(const Reached* reached, Py_ssize_t first, Py_ssize_t count,
                               Py_ssize_t spacing) noexcept nogil:
    """Return a bit for each of up to 64 evenly spaced distances, which is set unless that is -1 or inf."""
    cdef const int32_t* narrow = <const int32_t*>reached.distances
    cdef const Cost* wide = <const Cost*>reached.distances
    cdef word_t bits = 0
    cdef Py_ssize_t index
    if reached.is_narrow:
        for index in range(count):
            bits |= <word_t>(narrow[first + index * spacing] >= 0) << index
    else:
        for index in range(count):
            bits |= <word_t>(not is_unusual(wide[first + index * spacing])) << index
    return bits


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
