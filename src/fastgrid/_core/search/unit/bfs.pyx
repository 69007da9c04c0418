"""Breadth-first search, a state at a time.

It applies to any piece whose moves all cost 1, to fields and to moving walls.
It spends work on each step from each state.
It is exact, as states leave the queue in order of distance.
"""

from cpython.pyport cimport PY_SSIZE_T_MAX
from libc.stdint cimport int32_t, uint64_t
from libc.stdlib cimport free

from ...base.bits cimport bit, highest_bit, prefetch
from ...base.call cimport GAVE_UP, NO_MEMORY, NO_ROUTE, OK, STOPPED, UNLIMITED, has_failed, is_past, must_stop
from ...base.layout cimport Layout, state_at, top_word
from ...base.route cimport Route, begin_route
from ...base.thresholds cimport FIRST_BFS_BURST, LEAST_RESERVE, STATES_FETCHED_AHEAD
from ..query cimport keeps_labels
from ..workspace cimport mark_goals_in_every_frame, restore_all
from .bfs_steps cimport (
    Stepper, Waiting, depth_of, entry_of, entry_t, expand_until, in_next_frame, index_of, make_step, open_stepper,
    pose_of,
)
from .kept_queue cimport KeptQueue, empty_queue, reserve, should_copy_planes

cdef enum:
    MOST_STEPS_PER_BURST = 1 << 14  # An entry's depth cannot wrap round within one burst.
    WORD_INDEX_BITS = 26  # The layout allows a frame no more words than these can number.

cdef struct Bfs:
    Stepper stepper
    KeptQueue queue
    Py_ssize_t head  # The number of the next entry to expand.
    int64_t depth  # The depth of the entry that was expanded last.

# What it takes to turn the number of a state's bit into its place in a field.
cdef struct FieldIndexer:
    size_t poses
    size_t first_bit, plane_bits
    size_t spare_bits  # These follow each row of a plane.
    uint64_t per_stride  # A product with this, and then a shift, divide by the stride.
    int shift


cdef bint bfs_applies(const Workspace* space, const Query* query, const Call* call) noexcept nogil:
    return query.costs == NULL and not keeps_labels(query)


cdef Status bfs(Workspace* space, const Query* query, Cost* distance, int64_t budget, Call* call) noexcept nogil:
    cdef Bfs search
    if not open_stepper(&search.stepper, space, query.backward):
        return NO_MEMORY
    search.queue = empty_queue(space, query, sizeof(entry_t))
    # A workspace that serves one query is restored only if another search may follow. That takes the whole queue.
    cdef bint restores = space.fits != NULL or budget != UNLIMITED
    if restores and space.fits == NULL:
        search.queue.most_kept = PY_SSIZE_T_MAX
    cdef Status status = mark_goals_in_every_frame(space, query, True, call)
    if status == OK:
        status = explore(&search, space, query, budget, call)
    if status == OK:
        distance.whole = depth_at_head(&search)
        if query.route != NULL:
            status = trace(&search, space.layout, distance.whole, query.route, call)
    free(search.stepper.offsets)
    if restores and not has_failed(status):
        if mark_goals_in_every_frame(space, query, False, call) != OK or restore(&search, space, call) != OK:
            return STOPPED
    return status


cdef inline entry_t* entry_at(const Bfs* search, Py_ssize_t number) noexcept nogil:
    return <entry_t*>search.queue.scratch.memory + (number - search.queue.first)


cdef inline int64_t depth_at_head(const Bfs* search) noexcept nogil:
    return depth_of(entry_at(search, search.head)[0], search.depth)


# ---- The search

cdef inline Status explore(Bfs* search, Workspace* space, const Query* query, int64_t budget,
                           Call* call) noexcept nogil:
    """Expand the queue in bursts that grow. OK means that its head is at a goal within the limit."""
    cdef int most_steps = max(search.stepper.table.most, 1)
    cdef int64_t work_per_state = bfs_work(space, 1)
    cdef Py_ssize_t burst_length = FIRST_BFS_BURST
    cdef Py_ssize_t burst_start, capacity
    cdef int64_t affordable
    cdef bint is_at_goal = False
    if not queue_starts(search, space, query):
        return NO_MEMORY
    while search.head < search.queue.tail and depth_at_head(search) <= query.limit.whole:
        if is_at_goal:
            return OK
        if is_past(call, budget):
            return GAVE_UP
        if not reserve(&search.queue, LEAST_RESERVE * most_steps, search.head):
            return NO_MEMORY
        capacity = (search.queue.end - search.queue.tail) // most_steps
        burst_length += burst_length // 2
        affordable = (budget - call.spent) // work_per_state
        burst_length = 1 + min(burst_length, MOST_STEPS_PER_BURST // most_steps, affordable)
        burst_start = search.head
        is_at_goal = expand_burst(search, min(burst_length, capacity))
        if query.field != NULL:
            write_field(space, query, entry_at(search, burst_start), search.head - burst_start, search.depth)
        if search.head > burst_start:
            search.depth = depth_of(entry_at(search, search.head - 1)[0], search.depth)
        if must_stop(call, work_per_state * (search.head - burst_start)):
            return STOPPED
    return NO_ROUTE


cdef inline bint queue_starts(Bfs* search, Workspace* space, const Query* query) noexcept nogil:
    """Queue and close every start. Returns False if there is no memory."""
    cdef Py_ssize_t start
    cdef entry_t entry
    search.head = search.depth = 0
    if not reserve(&search.queue, query.start_count, 0):
        return False
    for start in range(query.start_count):
        # A start is queued even if it is closed, as the searched planes may hold the walls of the frame before too.
        entry = entry_of(space.layout, query.starts[start], query.start_frame)
        entry_at(search, start)[0] = entry
        space.open[index_of(entry) >> 6] &= ~bit(entry)
    search.queue.tail = query.start_count
    return True


cdef bint expand_burst(Bfs* search, Py_ssize_t count) noexcept nogil:
    """Expand up to `count` entries, as far as the first goal. Returns whether the head is now at a goal."""
    cdef Waiting waiting = Waiting(entry_at(search, search.head), 0, search.queue.tail - search.head)
    cdef int plain = search.stepper.plain_steps
    cdef int gated = search.stepper.gated_steps
    cdef bint is_at_goal
    # The loop is compiled for the counts of steps that a point, a log, the robot and a king have.
    if plain == 4 and gated == 0:
        is_at_goal = expand_until(search.stepper, &waiting, count, 4, 0)
    elif plain == 4 and gated == 1:
        is_at_goal = expand_until(search.stepper, &waiting, count, 4, 1)
    elif plain == 4 and gated == 4:
        is_at_goal = expand_until(search.stepper, &waiting, count, 4, 4)
    elif plain == 8 and gated == 0:
        is_at_goal = expand_until(search.stepper, &waiting, count, 8, 0)
    else:
        is_at_goal = expand_until(search.stepper, &waiting, count, 0, 0)
    search.queue.tail = search.head + waiting.tail
    search.head += waiting.head
    return is_at_goal


cdef Status restore(const Bfs* search, Workspace* space, Call* call) noexcept nogil:
    """Reopen every state that the search has closed."""
    cdef entry_t entry
    if should_copy_planes(&search.queue, space):
        return restore_all(space, call)
    for entry in entry_at(search, 0)[:search.queue.tail]:
        if space.fits == NULL:
            space.open[index_of(entry) >> 6] |= bit(entry)
        else:
            space.open[index_of(entry) >> 6] = space.fits[index_of(entry) >> 6]
    return STOPPED if must_stop(call, search.queue.tail) else OK


# ---- Fields

cdef void write_field(const Workspace* space, const Query* query, const entry_t* entries, Py_ssize_t count,
                      int64_t recent_depth) noexcept nogil:
    """Write the depth of each entry that is within the limit into the query's field."""
    cdef FieldIndexer indexer = indexer_for(space.layout, space.mover.poses)
    cdef int32_t* field = <int32_t*>query.field
    cdef int32_t* fetched[STATES_FETCHED_AHEAD]
    cdef Py_ssize_t number
    cdef size_t slot
    while count and depth_of(entries[count - 1], recent_depth) > query.limit.whole:
        count -= 1
    # A front crosses more cache lines than the cache holds, so each cell is fetched some entries ahead of its store.
    for number in range(count + STATES_FETCHED_AHEAD):
        slot = <size_t>number % STATES_FETCHED_AHEAD
        if number >= STATES_FETCHED_AHEAD:
            fetched[slot][0] = depth_of(entries[number - STATES_FETCHED_AHEAD], recent_depth)
        if number < count:
            fetched[slot] = field + place_in_field(&indexer, entries[number])
            prefetch(fetched[slot])


cdef inline FieldIndexer indexer_for(const Layout* layout, int poses) noexcept nogil:
    cdef FieldIndexer indexer
    indexer.poses = poses
    indexer.first_bit = 64 * top_word(layout)
    indexer.plane_bits = 64 * layout.plane
    indexer.spare_bits = 64 * layout.stride - layout.width
    # With this many bits of the reciprocal, the quotient is exact for every word of a frame.
    indexer.shift = WORD_INDEX_BITS + 1 + highest_bit(layout.stride)
    indexer.per_stride = (<uint64_t>1 << indexer.shift) // layout.stride + 1
    return indexer


cdef inline size_t place_in_field(const FieldIndexer* indexer, entry_t entry) noexcept nogil:
    """Return the place of an entry's state in an array of (row, col, pose)."""
    cdef size_t index = index_of(entry) - indexer.first_bit
    if indexer.poses == 1:  # This spares most fields two products.
        return cell_number(indexer, index)
    cdef size_t pose = pose_of(entry)
    return cell_number(indexer, index - pose * indexer.plane_bits) * indexer.poses + pose


cdef inline size_t cell_number(const FieldIndexer* indexer, size_t bits_from_first_cell) noexcept nogil:
    cdef size_t row = ((bits_from_first_cell >> 6) * indexer.per_stride) >> indexer.shift
    return bits_from_first_cell - row * indexer.spare_bits


# ---- Routes

cdef Status trace(const Bfs* search, const Layout* layout, int64_t distance, Route* route, Call* call) noexcept nogil:
    """Walk back along the queue from the goal at its head, a depth at a time.

    Of the steps that lead to a state, the route takes the one that comes earliest among the steps of its pose.
    """
    cdef const Stepper* stepper = &search.stepper
    cdef const entry_t* entries = entry_at(search, 0)
    cdef Py_ssize_t unread = search.head
    cdef entry_t reached = entries[search.head]
    cdef entry_t origin = reached
    cdef int64_t depth
    cdef int rank, best_rank
    if begin_route(route, distance) != OK:
        return NO_MEMORY
    while unread and depth_of(entries[unread - 1], distance) == distance:
        unread -= 1
    for depth in range(distance - 1, -1, -1):
        best_rank = stepper.table.most
        while unread and depth_of(entries[unread - 1], depth) == depth:
            unread -= 1
            rank = rank_of_step(stepper, entries[unread], reached, best_rank)
            if rank < best_rank:
                best_rank = rank
                origin = entries[unread]
            if must_stop(call, stepper.table.most):
                return STOPPED
        route.steps[depth] = stepper.table.first[pose_of(origin)] + best_rank
        reached = origin
    route.start = state_at(layout, index_of(reached))
    return OK


cdef inline int rank_of_step(const Stepper* stepper, entry_t origin, entry_t landing, int tried) noexcept nogil:
    """Return which of the first `tried` steps of its pose takes one entry to another, or `tried` if none does."""
    cdef int first = stepper.table.first[pose_of(origin)]
    cdef int end = min(first + tried, stepper.table.first[pose_of(origin) + 1])
    cdef int step
    origin = in_next_frame(stepper, origin)
    for step in range(first, end):
        if make_step(stepper, origin, stepper.offsets + step, stepper.table.steps[step].gate != 0) == landing:
            return step - first
    return tried
