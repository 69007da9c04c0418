"""The order in which the searches are tried, and the budget of each on the call's one meter."""

from libc.stdlib cimport abs

from ..base.call cimport GAVE_UP, NOT_APPLICABLE, NO_ROUTE, OK, STOPPED, Control
from ..base.cpu cimport AVX2
from .bfs cimport bfs, bfs_cost, look_round_goals
from .costs.edges cimport index_in
from .costs.jump_points cimport jump_points, jump_points_applies
from .costs.labelling cimport (
    bucket_cost, bucket_search, clear_labels, close_labels, label_at, open_labels, sweeping_cost, tile_sweeps,
    tile_sweeps_apply, trace,
)
from .query cimport with_ends_swapped
from .unit.dense_bfs cimport dense_bfs
from .unit.goal_groups cimport AnySearch, goals_are_scattered, group_by_group
from .unit.hops cimport hops, hops_apply
from .unit.linear_astar cimport linear_astar
from .unit.monotone cimport monotone
from .unit.room_astar cimport room_astar
from .unit.word_astar cimport word_astar
from .workspace cimport count_states, has_compiled_moves, has_rooms

cdef enum:
    GLANCE = 16  # Tuned: a look round one end takes so many states, and one more for every so many cells between.
    SMALLEST_SWEPT = 64  # However few states a map has, its sweeps may cost as much as so many more.
    CLUTTERED = 10  # Tuned: with a corner in so many cells, the linear A* beats jump points.

SEARCHES = (
    "bfs", "monotone", "dense_bfs", "word_astar", "linear_astar", "hops", "room_astar", "jump_points", "tile_sweeps",
    "bucket_search",
)


cdef Status search(Workspace* space, const Query* query, Cost* distance, Call* call) noexcept nogil:
    """The least distance from any start to any goal, or a field of distances. Only OK comes with a distance.

    It gives up only past a budget that the caller has set.
    """
    cdef int64_t began = call.spent, budget = call.budget
    cdef Status status = GAVE_UP
    if query.field == NULL and (query.start_count == 0 or query.goal_count == 0):
        return NO_ROUTE
    if call.forced != AUTOMATIC:
        return search_as_forced(space, query, distance, call)
    if query.field == NULL and space.layout.frames == 1:
        status = try_cheaply(space, query, distance, call)
        if status == GAVE_UP:
            call.budget = min(budget, began + aiming_budget(space, query, call))
            status = aim(space, query, distance, call)
        call.budget = budget
    if status == GAVE_UP and call.spent <= budget:
        status = flood(space, query, call.spent - began, distance, call)
    return status


cdef int64_t field_cost(const Workspace* space, const Query* query, const Call* call) noexcept nogil:
    """Roughly what it takes to reach every state."""
    if query.costs == NULL:
        return sweeping_cost(space) // 2 if sweeps_beat_bfs(space, query, call) else bfs_cost(space, space.states)
    return sweeping_cost(space) if tile_sweeps_apply(space, query) else bucket_cost(space, space.states)


cdef inline int64_t aiming_budget(const Workspace* space, const Query* query, const Call* call) noexcept nogil:
    """Half a field, or what hops take for the whole map where they would follow."""
    cdef bint hops_follow = hops_apply(space, query, call) and not has_rooms(space, query)
    return count_states(space) // 2 if hops_follow else field_cost(space, query, call) // 2


cdef inline Status try_cheaply(Workspace* space, const Query* query, Cost* distance, Call* call) noexcept nogil:
    if has_rooms(space, query):  # A map that is queried often has an index, which is as quick as these.
        return GAVE_UP
    # On open ground, most routes never turn away from the goal.
    cdef Status status = monotone(space, query, distance, call)
    if status == GAVE_UP:  # On a small board, moving every state at once beats any queue.
        status = dense_bfs(space, query, distance, call)
    cdef int64_t apart = abs(query.goals[0].row - query.starts[0].row) + abs(query.goals[0].col - query.starts[0].col)
    cdef int64_t glance = GLANCE + min(apart, query.limit.whole) // GLANCE
    # A goal in a small pocket would cost the whole map, which matters if that is many glances.
    if status == GAVE_UP and query.goal_count < GLANCE * glance < space.states:
        status = look_round_goals(space, query, glance, call)
    if status != GAVE_UP or query.costs != NULL:
        return status
    if has_compiled_moves(space, query) and not goals_are_scattered(space, query):
        return GAVE_UP
    call.budget = min(call.budget, call.spent + bfs_cost(space, glance))  # A few moves are not worth aiming.
    return bfs(space, query, distance, call)


cdef inline Status aim(Workspace* space, const Query* query, Cost* distance, Call* call) noexcept nogil:
    cdef Query swapped = with_ends_swapped(query)
    cdef AnySearch aimed = linear_astar
    cdef int64_t cells = count_states(space)
    cdef bint jumps_pay = CLUTTERED * space.corners < cells
    if query.costs != NULL:  # Only sweeps could follow, which clutter slows too, and a labyrinth more.
        jumps_pay = CLUTTERED * space.corners < 4 * cells or 3 * space.states < 2 * cells
    if has_rooms(space, query):
        aimed = room_astar
    elif has_compiled_moves(space, query):
        aimed = word_astar
    elif jumps_pay and jump_points_applies(space, query):
        return jump_points(space, query, distance, call)
    elif query.costs != NULL:
        return GAVE_UP
    # An estimate aims at one place, and the linear one serves only starts that lie in one direction from it.
    if goals_are_scattered(space, query):
        return group_by_group(aimed, space, query, False, distance, call)
    if aimed == linear_astar and goals_are_scattered(space, &swapped):
        return group_by_group(aimed, space, &swapped, True, distance, call)
    return aimed(space, query, distance, call)


cdef inline Status flood(Workspace* space, const Query* query, int64_t spent, Cost* distance,
                         Call* call) noexcept nogil:
    # Hops copy the map first, which must not outweigh what the query has cost already.
    if hops_apply(space, query, call) and spent >= space.layout.plane:
        return hops(space, query, distance, call)
    if query.costs == NULL and query.field == NULL and not sweeps_beat_bfs(space, query, call):
        return bfs(space, query, distance, call)
    return by_labels(space, query, distance, call)


cdef Status by_labels(Workspace* space, const Query* query, Cost* distance, Call* call) noexcept nogil:
    cdef Labels labels
    cdef Status status = open_labels(&labels, space, query)
    if status == OK:
        status = label(space, query, &labels, call)
    if status == OK and query.field == NULL:
        distance.whole, status = label_at(&labels, index_in(labels.goal)), OK if labels.goal else NO_ROUTE
    if status == OK and query.field == NULL and (query.path != NULL or labels.costs.octile):
        status = trace(space, query, &labels, labels.goal, query.path, distance, call)
    return close_labels(&labels, space, status, call)


cdef Status label(Workspace* space, const Query* query, Labels* labels, Call* call) noexcept nogil:
    """A flood that leaves its labels to be read. It gives up only past a budget that the caller has set."""
    cdef int64_t budget = call.budget
    cdef Status status = GAVE_UP
    cdef Query whole_map = query[0]
    cdef Cost unused
    cdef int64_t states = space.states + SMALLEST_SWEPT
    cdef int64_t other_flood = 2 * bfs_cost(space, states) if labels.narrow else bucket_cost(space, states)
    cdef bint sweeps_pay
    if call.forced == TILE_SWEEPS and tile_sweeps_apply(space, query):
        return tile_sweeps(space, query, labels, call)
    whole_map.goal_count = 0
    if call.forced == AUTOMATIC and labels.narrow:
        status = dense_bfs(space, &whole_map, &unused, call)
        if status != GAVE_UP:
            return OK if status == NO_ROUTE else status
    sweeps_pay = sweeps_beat_bfs(space, query, call) if labels.narrow else tile_sweeps_apply(space, query)
    if call.forced == AUTOMATIC and sweeps_pay:
        call.budget = min(budget, call.spent + other_flood * 3 // 4)
        status = tile_sweeps(space, query, labels, call)
        call.budget = budget
        if status != GAVE_UP or call.spent > budget:
            return status
        if clear_labels(labels, space, call) != OK:
            return STOPPED
    if not labels.narrow:
        return bucket_search(space, query, labels, call)
    status = bfs(space, &whole_map, &unused, call)
    space.trail.used, space.trail.complete = 0, False
    return OK if status == NO_ROUTE else status


cdef inline bint sweeps_beat_bfs(const Workspace* space, const Query* query, const Call* call) noexcept nogil:
    """Tuned: they do with vectors, on a map that has few corners for its free cells."""
    return call.vector_path >= AVX2 and 3 * space.corners < 2 * space.states and tile_sweeps_apply(space, query)


# ---- For tests

def forcing(name, *, vector_path=None):
    """A Control under which only the named search runs. If that cannot answer a query, NotApplicable is raised."""
    cdef Control control = Control(vector_path=vector_path)
    control.call.forced = 1 + SEARCHES.index(name)
    return control


cdef Status search_as_forced(Workspace* space, const Query* query, Cost* distance, Call* call) noexcept nogil:
    cdef AnySearch[11] searches = [
        NULL, bfs, monotone, dense_bfs, word_astar, linear_astar, hops, room_astar, jump_points, by_labels, by_labels
    ]
    cdef bint has_buckets = space.unit_costs != NULL and (query.costs != NULL or query.field == NULL)
    if (call.forced == BFS and query.costs != NULL) or (call.forced == BUCKET_SEARCH and not has_buckets):
        return NOT_APPLICABLE
    if call.forced == TILE_SWEEPS and not tile_sweeps_apply(space, query):
        return NOT_APPLICABLE
    cdef Status status = searches[call.forced](space, query, distance, call)
    return NOT_APPLICABLE if status == GAVE_UP else status
