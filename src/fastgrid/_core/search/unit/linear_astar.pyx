"""A* whose estimate is the distance left along one heading, 64 states at a time.

It applies to any piece whose moves all cost 1.
It spends work on each crop that it copies, and on each step from each word.
It is exact, as a step wastes the same wherever it is made. A state's level is all that was wasted on the route to it.
The wasteful steps seed each level from earlier ones, and the free steps then fill it, so every state is first reached
by a shortest route.

Such an estimate does not hold the search back beyond the goal. A crop does: it is a copy of the part of the map that
holds every route of up to some length. If there is none so short, the search begins again in a larger crop.
"""

from libc.stdint cimport INT32_MAX, int64_t
from libc.stdlib cimport abs, free

from ...base.bits cimport bit, lowest_bit, unlikely
from ...base.call cimport GAVE_UP, NO_MEMORY, NO_ROUTE, OK, STOPPED, must_stop, spend
from ...base.layout cimport Layout, State
from ...base.scratch cimport Scratch, grow_scratch
from ...base.thresholds cimport FIRST_SPARE_MOVES, MOVES_PER_SPARE_MOVE, SPARE_MOVES_GROWTH, VISITS_PER_BURST
from ...piece.move_tables cimport MaxShift, Mover, count_steps
from ..box cimport Box, Offset, offset_between
from ..workspace cimport asks_fewest_moves
from .centres cimport centre_of, centres_of, moves_between
from .level_ends cimport (
    LevelEnds, Location, check_goals, close_ends, may_hold_goal, next_start_level, open_ends, take_start,
)
from .linear_astar_crop cimport Crop, Spot, copy_crop, lay_out_crop, pending_words, spot_of
from .linear_astar_route cimport trace_visits
from .linear_astar_steps cimport (
    FIRST_WASTEFUL_GROUP, FREE_STEPS, MOST_GROUPS, Visit, WordSteps, along, group_by_waste, list_steps, make_steps,
    offer, settle,
)

cdef enum:
    PENDING_WORDS_PER_WORK = 2
    WORK_PER_VISIT = 8  # Each of the visit's steps adds one.

cdef struct LinearAStar:
    const Mover* mover
    WordSteps table
    Crop crop
    LevelEnds ends
    int64_t level
    Scratch* scratch  # This holds every visit, level after level.
    Py_ssize_t visit_count
    Py_ssize_t seeded[MOST_GROUPS]  # So many visits have made the steps of each wasteful group.


cdef bint linear_astar_applies(const Workspace* space, const Query* query, const Call* call) noexcept nogil:
    return asks_fewest_moves(space, query)


cdef Status linear_astar(Workspace* space, const Query* query, Cost* distance, int64_t budget,
                         Call* call) noexcept nogil:
    cdef const Mover* mover = space.mover
    cdef Box starts = centres_of(mover, query.starts, query.start_count)
    cdef Box goals = centres_of(mover, query.goals, query.goal_count)
    cdef int64_t least = moves_between(mover, starts, goals)
    if least > query.limit.whole:
        return NO_ROUTE
    cdef LinearAStar search
    search.mover = mover
    search.scratch = &space.scratch
    if not group_by_waste(&search.table, mover, heading_for(mover.max_shift, offset_between(starts, goals))):
        return GAVE_UP

    cdef int64_t spare_moves = FIRST_SPARE_MOVES + least // MOVES_PER_SPARE_MOVE
    cdef int64_t most_moves
    cdef Box cells
    cdef Status status
    while True:
        most_moves = min(least + spare_moves, query.limit.whole)
        cells = cells_within(space, starts, goals, most_moves)
        if is_whole_map(space.layout, cells):
            most_moves = query.limit.whole
        lay_out_crop(&search.crop, mover, cells, search.table.heading)
        status = search_crop(&search, space, query, most_moves, budget, call)
        if status == OK:
            distance.whole = search.ends.nearest.moves
        if status != NO_ROUTE or most_moves == query.limit.whole:
            return status
        spare_moves *= SPARE_MOVES_GROWTH


# ---- Where to search

cdef inline Offset heading_for(MaxShift max_shift, Offset gap) noexcept nogil:
    """Return the one of the eight headings along which a gap takes the most moves."""
    # A gap of nothing counts as a little, so that the heading in which the piece is slowest wins.
    cdef double down = max(abs(gap.down), 0.5)
    cdef double across = max(abs(gap.across), 0.5)
    cdef double moves_down = down / max_shift.down
    cdef double moves_across = across / max_shift.across
    cdef Offset diagonal = Offset(-1 if gap.down < 0 else 1, -1 if gap.across < 0 else 1)
    if (down + across) / max_shift.both > max(moves_down, moves_across):
        return diagonal
    if moves_down >= moves_across:
        return Offset(diagonal.down, 0)
    return Offset(0, diagonal.across)


cdef inline Box cells_within(const Workspace* space, Box starts, Box goals, int64_t moves) noexcept nogil:
    """Return the cells that hold the states of any route of so many moves, and the gates that it tests."""
    cdef const Mover* mover = space.mover
    cdef Offset gap = offset_between(starts, goals)
    # These are the half cells that a route can cover beyond those that it must.
    cdef int64_t spare = moves * mover.max_shift.both - abs(gap.down) - abs(gap.across)
    cdef int64_t spare_down = min(spare, moves * mover.max_shift.down - abs(gap.down))
    cdef int64_t spare_across = min(spare, moves * mover.max_shift.across - abs(gap.across))
    # To stray one cell beyond its ends and come back, a route takes four of them. The 2 covers what halving rounds off.
    cdef int64_t rows = spare_down // 4 + 2 * mover.reach_rows + 2
    cdef int64_t cols = spare_across // 4 + mover.reach_cols + 2
    return Box(
        max(0, (min(starts.top, goals.top) >> 1) - rows),
        max(0, (min(starts.left, goals.left) >> 1) - cols),
        min(space.layout.height - 1, (max(starts.bottom, goals.bottom) >> 1) + rows),
        min(space.layout.width - 1, (max(starts.right, goals.right) >> 1) + cols),
    )


cdef inline bint is_whole_map(const Layout* layout, Box cells) noexcept nogil:
    return cells.bottom - cells.top + 1 == layout.height and cells.right - cells.left + 1 == layout.width


# ---- The search within one crop

cdef Status search_crop(LinearAStar* search, Workspace* space, const Query* query, int64_t most_moves, int64_t budget,
                        Call* call) noexcept nogil:
    """Look for a route of up to `most_moves` in the crop that has been laid out."""
    cdef Status status = spend(call, budget, search.crop.size + count_steps(space.mover))
    if status != OK:
        return status
    if search.crop.size > INT32_MAX:
        return GAVE_UP
    if not list_steps(&search.table, space.mover, &search.crop):
        return NO_MEMORY
    search.crop.words = NULL
    status = open_ends(&search.ends, query, most_moves, search.table.max_gain, locate, search, budget, call)
    if status == OK:
        status = copy_crop(&search.crop, space, call)
    if status == OK:
        status = explore(search, budget, call)
    if status == OK and query.route != NULL:
        status = trace_visits(&search.table, &search.crop, &search.ends, visits_of(search), query.route, call)
    close_ends(&search.ends)
    free(search.table.steps)
    free(search.crop.words)
    return status


cdef Location locate(const void* context, State state) noexcept nogil:
    """Return a state's place in the crop. Its estimate is the lower, the further it lies along the heading."""
    cdef const LinearAStar* search = <const LinearAStar*>context
    cdef Spot spot = spot_of(&search.crop, state)
    cdef Box centre = centre_of(search.mover, state)
    return Location(spot.index, spot.bit, -along(search.table.heading, centre.top, centre.left))


cdef inline Visit* visits_of(const LinearAStar* search) noexcept nogil:
    return <Visit*>search.scratch.memory


cdef inline Status explore(LinearAStar* search, int64_t budget, Call* call) noexcept nogil:
    """Finish one level after another, until the nearest goal is certain or there is none."""
    cdef Status status
    cdef int group
    search.level = 0
    search.visit_count = 0
    for group in range(search.table.groups):
        search.seeded[group] = 0
    while search.level <= search.ends.last_level:
        if search.level > INT32_MAX:
            return GAVE_UP
        offer_starts(search)
        for group in range(<int>FIRST_WASTEFUL_GROUP, search.table.groups):
            if seed_level(search, group, call) != OK:
                return STOPPED
        status = fill_level(search, budget, call)
        if status != OK:
            return status
        search.level = next_level(search)
    return OK if search.ends.nearest.is_found else NO_ROUTE


cdef inline int64_t next_level(const LinearAStar* search) noexcept nogil:
    """Return the next level that a start or a wasteful step can seed, or INT64_MAX if there is none."""
    cdef int64_t level = next_start_level(&search.ends)
    cdef int group
    for group in range(<int>FIRST_WASTEFUL_GROUP, search.table.groups):
        if search.seeded[group] < search.visit_count:
            level = min(level, <int64_t>visits_of(search)[search.seeded[group]].level + search.table.wastes[group])
    return level


cdef inline void offer_starts(LinearAStar* search) noexcept nogil:
    cdef Spot spot
    while next_start_level(&search.ends) == search.level:
        spot = spot_of(&search.crop, take_start(&search.ends))
        offer(&search.crop, spot.index, bit(spot.bit))


cdef inline Status seed_level(LinearAStar* search, int group, Call* call) noexcept nogil:
    """Make one wasteful group's steps from the earlier level that they lead from."""
    cdef Crop crop = search.crop  # A local copy stays in registers.
    cdef const Visit* visit = visits_of(search) + search.seeded[group]
    cdef const Visit* end = visits_of(search) + search.visit_count
    cdef int64_t earlier_level = search.level - search.table.wastes[group]
    while visit < end and visit.level == earlier_level:
        make_steps(&search.table, &crop, visit[0], group)
        visit += 1
        if must_stop(call, search.mover.forward.most):
            return STOPPED
    search.seeded[group] = visit - visits_of(search)
    return OK


cdef inline Status fill_level(LinearAStar* search, int64_t budget, Call* call) noexcept nogil:
    """Visit the words in which states are waiting, until there are none or the nearest goal is certain."""
    cdef int64_t end = pending_words(&search.crop)
    cdef int64_t cursor = 0
    cdef Py_ssize_t before
    cdef Status status = spend(call, budget, end // PENDING_WORDS_PER_WORK)
    while status == OK and cursor < end:
        before = search.visit_count
        if not grow_scratch(search.scratch, (before + VISITS_PER_BURST) * sizeof(Visit), before * sizeof(Visit)):
            return NO_MEMORY
        cursor = visit_burst(search, cursor, end, call)
        status = spend(call, budget, (search.visit_count - before) * (WORK_PER_VISIT + search.mover.forward.most))
    if status == GAVE_UP and search.level > search.ends.last_level:  # The answer came with the last of the budget.
        return OK
    return status


cdef inline int64_t visit_burst(LinearAStar* search, int64_t cursor, int64_t end, Call* call) noexcept nogil:
    """Visit some pending words, lowest first. That is the order of the heading, so most words are visited just once.

    No bit is set in the words of `pending` before `cursor`. Returns the new cursor, which is `end` once all is done.
    """
    cdef Crop crop = search.crop  # A local copy stays in registers.
    cdef Visit* visits = visits_of(search)
    cdef Py_ssize_t count = search.visit_count
    cdef Py_ssize_t stop = count + VISITS_PER_BURST
    cdef int64_t word
    cdef Visit visit
    visit.level = search.level
    while count < stop:
        while cursor < end and not crop.pending[cursor]:
            cursor += 1
        if cursor == end:
            break
        word = 64 * cursor + lowest_bit(crop.pending[cursor])
        crop.pending[cursor] &= crop.pending[cursor] - 1
        visit.word = word
        visit.states = settle(&search.table, &crop, word)
        visits[count] = visit
        make_steps(&search.table, &crop, visit, FREE_STEPS)
        cursor = (word - search.table.reach_back) >> 6
        if unlikely(may_hold_goal(&search.ends, word)):
            check_goals(&search.ends, word, visit.states, search.level, count, call)
            if search.level > search.ends.last_level:
                cursor = end
        count += 1
    search.visit_count = count
    return cursor
