"""The table of searches, in the order in which they are tried, and when each of them pays."""

from ..base.call cimport OK, Control
from ..base.thresholds cimport (
    CELLS_PER_CORNER_FOR_JUMPS, CLUTTER_FACTOR_WITH_COSTS, LABYRINTH_FREE_PERCENT, ROOMY_CORNERS_PERCENT,
)
from .goal_look cimport goal_pocket, goal_pocket_applies
from .labels.bucket_search cimport bucket_search, bucket_search_applies, bucket_search_work
from .labels.jump_points cimport jump_points, jump_points_applies, prepare_stops
from .labels.tile_sweeps cimport tile_sweeps, tile_sweeps_apply, tile_sweeps_work
from .unit.bfs cimport bfs, bfs_applies, bfs_work
from .unit.dense_bfs cimport dense_bfs, dense_bfs_applies
from .unit.frame_waves cimport frame_waves, frame_waves_apply
from .unit.goal_groups cimport goals_are_scattered
from .unit.hops cimport hops, hops_apply
from .unit.linear_astar cimport linear_astar, linear_astar_applies
from .unit.monotone cimport monotone, monotone_applies
from .unit.room_astar cimport room_astar, room_astar_applies
from .unit.short_bfs cimport short_bfs, short_bfs_applies
from .unit.word_astar cimport word_astar, word_astar_applies
from .workspace cimport count_states, has_compiled_moves, has_rooms

cdef enum:
    MOST_SEARCHES = 32

cdef Search TABLE[MOST_SEARCHES]  # A row with no name follows the last.
cdef list names = []  # It has the name of each row so far.


cdef void add(Search row) except *:
    if len(names) == MOST_SEARCHES - 1:
        raise ImportError("the table of searches is full; raise MOST_SEARCHES")
    TABLE[len(names)] = row
    names.append(row.name.decode())


# registry.pxd says what each column means. The stages must stand in order.
add(Search(
    name="monotone", stage=TRY, applies=monotone_applies, pays=lacks_rooms, work=NULL,
    prepare=NULL, answer=monotone, label=NULL, ends=ANY_ENDS, is_unsure=False,
))
add(Search(
    name="goal_pocket", stage=TRY, applies=goal_pocket_applies, pays=pocket_pays, work=NULL,
    prepare=NULL, answer=goal_pocket, label=NULL, ends=ANY_ENDS, is_unsure=False,
))
add(Search(
    name="dense_bfs", stage=TRY, applies=dense_bfs_applies, pays=lacks_rooms, work=NULL,
    prepare=NULL, answer=dense_bfs, label=NULL, ends=ANY_ENDS, is_unsure=False,
))
add(Search(
    name="short_bfs", stage=TRY, applies=short_bfs_applies, pays=short_bfs_pays, work=NULL,
    prepare=NULL, answer=short_bfs, label=NULL, ends=ANY_ENDS, is_unsure=False,
))
add(Search(
    name="room_astar", stage=AIM, applies=room_astar_applies, pays=NULL, work=NULL,
    prepare=NULL, answer=room_astar, label=NULL, ends=CLOSE_GOALS, is_unsure=False,
))
add(Search(
    name="word_astar", stage=AIM, applies=word_astar_applies, pays=NULL, work=NULL,
    prepare=NULL, answer=word_astar, label=NULL, ends=CLOSE_GOALS, is_unsure=False,
))
add(Search(
    name="jump_points", stage=AIM, applies=jump_points_applies, pays=jumps_pay, work=NULL,
    prepare=prepare_stops, answer=jump_points, label=NULL, ends=ANY_ENDS, is_unsure=False,
))
add(Search(
    name="linear_astar", stage=AIM, applies=linear_astar_applies, pays=NULL, work=NULL,
    prepare=NULL, answer=linear_astar, label=NULL, ends=CLOSE_GOALS_AND_STARTS, is_unsure=False,
))
add(Search(
    name="frame_waves", stage=AIM, applies=frame_waves_apply, pays=NULL, work=NULL,
    prepare=NULL, answer=frame_waves, label=NULL, ends=ANY_ENDS, is_unsure=False,
))
add(Search(
    name="hops", stage=FLOOD, applies=hops_apply, pays=hops_pay, work=hops_work,
    prepare=NULL, answer=hops, label=NULL, ends=ANY_ENDS, is_unsure=False,
))
add(Search(
    name="tile_sweeps", stage=FLOOD, applies=tile_sweeps_apply, pays=sweeps_pay, work=tile_sweeps_work,
    prepare=NULL, answer=NULL, label=tile_sweeps, ends=ANY_ENDS, is_unsure=True,
))
add(Search(
    name="bfs", stage=FLOOD, applies=bfs_applies, pays=NULL, work=whole_bfs_work,
    prepare=NULL, answer=bfs, label=NULL, ends=ANY_ENDS, is_unsure=False,
))
add(Search(
    name="bucket_search", stage=FLOOD, applies=bucket_search_applies, pays=NULL, work=bucket_search_work,
    prepare=NULL, answer=NULL, label=bucket_search, ends=ANY_ENDS, is_unsure=False,
))
SEARCHES = tuple(names)


def forcing(name, *, vector_bits=None):
    """Return a Control under which the table has only one row. NotApplicable is raised if that cannot answer."""
    cdef Control control = Control(vector_bits=vector_bits)
    control.call.forced = 1 + SEARCHES.index(name)
    control.call.skips_shortcuts = True
    control.call.builds_index = name == "room_astar"
    return control


cdef const Search* next_search(const Search* after, Stage stage, const Workspace* space, const Query* query,
                               int64_t spent, const Call* call) noexcept nogil:
    """Return the next search of a stage that suits a query, or NULL. With NULL for `after`, it is the first."""
    cdef const Search* row = TABLE
    if after != NULL:
        row = after + 1
    cdef const Search* forced = &TABLE[call.forced - 1] if call.forced else NULL
    if forced == NULL:
        return first_that_pays(row, stage, space, query, spent, call)
    if forced >= row and forced.stage == stage and forced.applies(space, query, call):
        return forced
    return NULL


cdef int64_t field_work(const Workspace* space, const Query* query, const Call* call) noexcept nogil:
    """Return roughly the work of labelling every state."""
    return first_that_pays(TABLE, FLOOD, space, query, 0, call).work(space, query)


cdef Status prepare_searches(Workspace* space, const Query* query, Call* call) noexcept nogil:
    """Make the tables that the searches for a query keep, so that no budget need allow for them."""
    cdef const Search* row = TABLE
    cdef Status status = OK
    while row.name != NULL and status == OK:
        if row.prepare != NULL and row.applies(space, query, call):
            status = row.prepare(space, call)
        row += 1
    return status


cdef inline const Search* first_that_pays(const Search* row, Stage stage, const Workspace* space, const Query* query,
                                          int64_t spent, const Call* call) noexcept nogil:
    while row.name != NULL and row.stage <= stage:
        if row.stage == stage and row.applies(space, query, call):
            if row.pays == NULL or row.pays(space, query, spent, call):
                return row
        row += 1
    return NULL


# ---- When a search pays

cdef bint lacks_rooms(const Workspace* space, const Query* query, int64_t spent, const Call* call) noexcept nogil:
    """A map that is queried often has an index of rooms, which is as quick as any first try."""
    return not has_rooms(space, query)


cdef bint pocket_pays(const Workspace* space, const Query* query, int64_t spent, const Call* call) noexcept nogil:
    """The look from the goals gets no turns during the dense BFS, nor on a board that is searched only once."""
    if space.fits == NULL:
        return True
    return not has_rooms(space, query) and dense_bfs_applies(space, query, call)


cdef bint short_bfs_pays(const Workspace* space, const Query* query, int64_t spent, const Call* call) noexcept nogil:
    """A few moves are not worth aiming, unless the word A* can, which takes no time to set up."""
    if has_rooms(space, query):
        return False
    return not has_compiled_moves(space, query) or goals_are_scattered(space, query)


cdef bint jumps_pay(const Workspace* space, const Query* query, int64_t spent, const Call* call) noexcept nogil:
    """Jumps stop at the corners of walls, so they pay where those are few."""
    cdef int64_t cells = count_states(space)
    cdef int64_t most_corners = cells // CELLS_PER_CORNER_FOR_JUMPS
    if query.costs == NULL:
        return space.corners <= most_corners
    cdef bint is_labyrinth = 100 * space.states < LABYRINTH_FREE_PERCENT * cells
    return is_labyrinth or space.corners <= CLUTTER_FACTOR_WITH_COSTS * most_corners


cdef bint hops_pay(const Workspace* space, const Query* query, int64_t spent, const Call* call) noexcept nogil:
    """Hops copy the map first, which must not outweigh what the query has cost already."""
    return spent >= space.layout.plane


cdef bint sweeps_pay(const Workspace* space, const Query* query, int64_t spent, const Call* call) noexcept nogil:
    """Sweeps beat the buckets. They beat the BFS only on a map with few corners for its free cells."""
    if not bfs_applies(space, query, call):
        return True
    return 100 * space.corners < ROOMY_CORNERS_PERCENT * space.states


# ---- The work of a flood

cdef int64_t hops_work(const Workspace* space, const Query* query) noexcept nogil:
    return count_states(space)


cdef int64_t whole_bfs_work(const Workspace* space, const Query* query) noexcept nogil:
    return bfs_work(space, space.states * space.layout.frames)
