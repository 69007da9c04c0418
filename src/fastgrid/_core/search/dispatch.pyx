"""The order in which the searches are tried. Each says for itself when it applies."""

from libc.stdint cimport INT64_MAX, int64_t

from ..base.call cimport GAVE_UP, NOT_APPLICABLE, NO_ROUTE, OVER_BUDGET, Control
from .bfs cimport bfs, bfs_applies, goals_are_walled_in, is_walled_in
from .costs.bucket_search cimport bucket_search, bucket_search_applies
from .costs.jump_points cimport is_cluttered, jump_points, jump_points_applies
from .effort cimport TO_ANSWER_A_QUERY, TO_SETTLE_A_STATE, cost_of
from .query cimport with_ends_swapped
from .unit.dense_bfs cimport dense_bfs, dense_bfs_applies, wave_cost
from .unit.goal_groups cimport goals_are_scattered, group_by_group
from .unit.linear_astar cimport linear_astar, linear_astar_applies
from .unit.monotone cimport monotone, monotone_applies
from .unit.room_astar cimport room_astar, room_astar_applies
from .unit.word_astar cimport Patience, word_astar, word_astar_applies
from .unit.word_bfs cimport word_bfs, word_bfs_applies
from .workspace cimport asks_fewest_moves

# In the units of `wave_cost`, from profiles.
cdef enum:
    CHEAP_WAVE = 32  # What the word BFS spends on one depth of a corridor.
    WORD_COST = 32
    WORDS_PER_PROBED = 3  # Waves are slowest to find that there is no route, so the goal's pocket is tried again first.

SEARCHES = (
    "bfs", "monotone", "dense_bfs", "word_astar", "linear_astar", "word_bfs", "room_astar", "bucket_search",
    "jump_points",
)


cdef Status search(Workspace* space, const Query* query, Cost* distance, Call* call) noexcept nogil:
    """The least distance from any start to any goal, or a field of distances. Only OK comes with a distance."""
    cdef Status status = GAVE_UP
    if query.field == NULL and (query.start_count == 0 or query.goal_count == 0):
        return NO_ROUTE
    if call.forced != AUTOMATIC:
        return search_as_forced(space, query, distance, call)

    # An estimate aims at one place, so goals that lie far apart are taken a group at a time.
    cdef bint scattered = asks_fewest_moves(space, query) and goals_are_scattered(space, query)

    # First all that the moves compiled into the word A* do not cover: other pieces, costs, fields and moving walls.
    cdef Query swapped
    if not word_astar_applies(space, query):
        if space.layout.frames == 1 and is_walled_in(space, query, call):
            return NO_ROUTE
        # Among the corners of clutter, a king's jumps are too short to pay.
        if jump_points_applies(space, query) and not (bfs_applies(space, query) and is_cluttered(space, query)):
            return jump_points(space, query, distance, call)
        if linear_astar_applies(space, query):
            swapped = with_ends_swapped(query)
            if scattered:
                status = group_by_group(linear_astar_while_ahead, space, query, distance, call)
            elif goals_are_scattered(space, &swapped):
                status = group_by_group(linear_astar_swapped_back, space, &swapped, distance, call)
            else:
                status = linear_astar_while_ahead(space, query, distance, call)
        if status != GAVE_UP:
            return status
        if bfs_applies(space, query):
            return bfs(space, query, INT64_MAX, distance, call)
        return bucket_search(space, query, distance, call)

    # A map that is queried often has an index of its rooms.
    if scattered and room_astar_applies(space, query):
        status = group_by_group(room_astar, space, query, distance, call)
    if status == GAVE_UP and room_astar_applies(space, query):
        status = room_astar(space, query, distance, call)
    # On open ground, most routes never turn away from the goal.
    if status == GAVE_UP and monotone_applies(space, query):
        status = monotone(space, query, distance, call)
    # On a small board, moving every state at once beats any queue.
    cdef int64_t wave = wave_cost(space, call) if status == GAVE_UP and dense_bfs_applies(space, query) else 0
    if wave and (wave <= CHEAP_WAVE or scattered):
        status = dense_bfs(space, query, INT64_MAX, distance, call)
    # Among scattered walls, an estimate rules out most of the map. It may spend half of what a crossing by waves would.
    cdef int64_t crossing = space.layout.height + space.layout.width
    cdef int64_t budget = crossing * wave // (2 * WORD_COST) if wave else INT64_MAX
    if status == GAVE_UP:
        if scattered:
            status = group_by_group(word_astar_unless_corridors, space, query, distance, call)
        else:
            status = word_astar_rightwards(space, query, budget, distance, call)
    if status == OVER_BUDGET:
        if goals_are_walled_in(space, query, budget // WORDS_PER_PROBED, call):
            return NO_ROUTE
        status = dense_bfs(space, query, 2 * crossing, distance, call)
    # In corridors, no estimate helps.
    return word_bfs(space, query, distance, call) if status == GAVE_UP else status


cdef inline Status word_astar_rightwards(Workspace* space, const Query* query, int64_t budget, Cost* distance,
                                         Call* call) noexcept nogil:
    """Rows fill faster rightwards, so start from the left end where the distance is the same both ways."""
    cdef Query facing = query[0]
    if space.mover.reversible and query.path == NULL and query.goals[0].col < query.starts[0].col:
        if query.start_count == 1 and query.goal_count == 1:
            facing = with_ends_swapped(query)
    return word_astar(space, &facing, Patience(budget, False), distance, call)


cdef Status word_astar_unless_corridors(Workspace* space, const Query* query, Cost* distance,
                                        Call* call) noexcept nogil:
    return word_astar_rightwards(space, query, INT64_MAX, distance, call)


cdef Status linear_astar_while_ahead(Workspace* space, const Query* query, Cost* distance, Call* call) noexcept nogil:
    return linear_astar(space, query, False, distance, call)


cdef Status linear_astar_swapped_back(Workspace* space, const Query* swapped, Cost* distance,
                                      Call* call) noexcept nogil:
    """One heading cannot serve scattered starts either, so they too are taken in groups."""
    cdef Query query = with_ends_swapped(swapped)
    return linear_astar(space, &query, False, distance, call)


cdef bint should_route_singly(const Layout* layout, const Mover* mover, const Costs* costs, Py_ssize_t count,
                              Py_ssize_t done, double furthest, const Work* work) noexcept nogil:
    """Whether a query for each of `count` starts beats one bucket search that spreads to them all.

    It judges by the work of those that are `done`, and the greatest distance among them.
    """
    if done == 0:
        return count == 1 or costs == NULL or costs.octile
    cdef double radius = furthest * max(mover.pace.down, mover.pace.across) / 2
    cdef double spread = min(<double>layout.height * layout.width, 3 * radius * radius) * mover.poses
    return (TO_ANSWER_A_QUERY + <double>cost_of(work, layout) / done) * count <= TO_SETTLE_A_STATE * spread


# ---- For tests

def forcing(name, *, vector_path=None):
    """A Control under which only the named search runs. If that cannot answer a query, NotApplicable is raised."""
    cdef Control control = Control(vector_path=vector_path)
    control.call.forced = 1 + SEARCHES.index(name)
    return control


cdef Status search_as_forced(Workspace* space, const Query* query, Cost* distance, Call* call) noexcept nogil:
    cdef Status status = NOT_APPLICABLE
    if call.forced == BFS and bfs_applies(space, query):
        status = bfs(space, query, INT64_MAX, distance, call)
    elif call.forced == MONOTONE and monotone_applies(space, query):
        status = monotone(space, query, distance, call)
    elif call.forced == DENSE_BFS and dense_bfs_applies(space, query):
        status = dense_bfs(space, query, INT64_MAX, distance, call)
    elif call.forced == WORD_ASTAR and word_astar_applies(space, query):
        status = word_astar(space, query, Patience(INT64_MAX, True), distance, call)
    elif call.forced == LINEAR_ASTAR and linear_astar_applies(space, query):
        status = linear_astar(space, query, True, distance, call)
    elif call.forced == WORD_BFS and word_bfs_applies(space, query):
        status = word_bfs(space, query, distance, call)
    elif call.forced == ROOM_ASTAR and room_astar_applies(space, query):
        status = room_astar(space, query, distance, call)
    elif call.forced == BUCKET_SEARCH and bucket_search_applies(space, query):
        status = bucket_search(space, query, distance, call)
    elif call.forced == JUMP_POINTS and jump_points_applies(space, query):
        status = jump_points(space, query, distance, call)
    return NOT_APPLICABLE if status == GAVE_UP else status
