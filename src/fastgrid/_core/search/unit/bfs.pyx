"""Breadth-first search, a state at a time.

Applies to any piece whose moves all cost 1, to fields and to moving walls.
Spends work on each step from each state.
Exact, as states leave the queue in order of distance.
"""

from cpython.pyport cimport PY_SSIZE_T_MAX
from libc.stdint cimport int32_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport free, malloc

from ...base.bits cimport bit, claim, highest_bit, prefetch, test_bit, word_t
from ...base.call cimport GAVE_UP, NO_MEMORY, NO_ROUTE, OK, STOPPED, UNLIMITED, spend, has_failed, must_stop
from ...base.layout cimport Layout, State, bit_of, bit_offset, state_at, top_word
from ...base.route cimport Route, begin_route
from ...base.trail cimport Trail, reserve
from ...piece.move_tables cimport Step, StepTable
from ..query cimport plain_query, report_moves
from ..workspace cimport mark_goals, marks_size, restore_all, worth_keeping

# A queue entry is one word, so that a step is one addition: the state's bit number, its pose, and its depth, which
# wraps round.
cdef enum:
    POSE_SHIFT = 32
    DEPTH_SHIFT = 48
    DEPTH_MASK = (1 << 16) - 1
    FETCHED_AHEAD = 16
    PUSHES_PER_RUN = 1 << 14

cdef struct Shift:
    uint64_t to_entry
    int64_t to_gate

cdef struct Queue:
    word_t* open
    const word_t* goals
    const StepTable* table
    Shift* shifts
    uint64_t last_frame  # The bit at which it begins.
    uint64_t to_next_frame, from_last_frame
    uint64_t* slots
    uint64_t head, tail


cdef inline size_t index_of(uint64_t entry) noexcept nogil:
    return <uint32_t>entry


cdef inline int pose_of(uint64_t entry) noexcept nogil:
    return <uint16_t>(entry >> POSE_SHIFT)


cdef inline int64_t depth_of(uint64_t entry, int64_t recent_depth) noexcept nogil:
    return recent_depth + <int64_t>(((entry >> DEPTH_SHIFT) - recent_depth) & DEPTH_MASK)


cdef inline uint64_t tick(const Queue* queue, uint64_t entry) noexcept nogil:
    """The same state, one frame later."""
    return entry + (queue.to_next_frame if index_of(entry) < queue.last_frame else queue.from_last_frame)


cdef inline uint64_t follow(const Queue* queue, uint64_t entry, const Shift* shift, bint gated) noexcept nogil:
    # A barred step leads to bit 0, which lies in the margin and is never open.
    return (entry + shift.to_entry) & -(test_bit(queue.open, index_of(entry + shift.to_gate)) if gated else <word_t>1)


cdef inline bint run(Queue* queue, uint64_t stop, int plain, int gated) noexcept nogil:
    """Expand entries up to `stop`, or until the head is a goal, which returns True.

    Constant counts of the plain and gated steps of each pose unroll the loops, and promise that the walls stand still.
    """
    cdef Queue here = queue[0]
    cdef const Shift* shifts
    cdef uint64_t entry
    cdef uint64_t reached[8]
    cdef uint64_t slots[8]
    cdef int pose, step
    cdef bint found = False
    while here.head < min(here.tail, stop):
        entry = here.slots[here.head]
        if test_bit(here.goals, index_of(entry)):
            found = True
            break
        here.head += 1
        pose = pose_of(entry)
        if plain:
            shifts = here.shifts + pose * (plain + gated)
            for step in range(plain + gated):
                reached[step] = follow(&here, entry, shifts + step, step >= plain)
            for step in range(plain + gated):
                slots[step] = claim(here.open, reached[step], &here.tail)
            # Written last: a load waits for the address of every store before it, and these depend on loads.
            for step in range(plain + gated):
                here.slots[slots[step]] = reached[step]
        else:
            entry = tick(&here, entry)
            for step in range(here.table.first[pose], here.table.first[pose + 1]):
                reached[0] = follow(&here, entry, here.shifts + step, step >= here.table.gated[pose])
                here.slots[claim(here.open, reached[0], &here.tail)] = reached[0]
    queue.head, queue.tail = here.head, here.tail
    return found


cdef bint run_unrolled(Queue* queue, uint64_t stop, int plain, int gated) noexcept nogil:
    if plain == 4 and gated == 0:
        return run(queue, stop, 4, 0)
    if plain == 4 and gated == 1:
        return run(queue, stop, 4, 1)
    if plain == 4 and gated == 4:
        return run(queue, stop, 4, 4)
    if plain == 8 and gated == 0:
        return run(queue, stop, 8, 0)
    return run(queue, stop, 0, 0)


cdef Status bfs(Workspace* space, const Query* query, Cost* distance, int64_t budget, Call* call) noexcept nogil:
    """A workspace that serves one query is restored only if the search has a budget."""
    cdef bint restores = space.masks != NULL or budget != UNLIMITED
    cdef Py_ssize_t kept = PY_SSIZE_T_MAX if restores and space.masks == NULL else worth_keeping(space, query)
    cdef Queue queue
    if not open_queue(&queue, space, query.backward):
        return NO_MEMORY
    mark_goals(space, query, True)
    cdef int64_t moves = explore(space, query, &queue, kept, budget, call)
    if 0 <= moves <= query.limit.whole and query.route != NULL:
        moves = trace(space, &queue, moves, query.route, call)
    free(queue.shifts)
    if restores and not has_failed(moves):
        mark_goals(space, query, False)
        if restore(space, call) != OK:
            return STOPPED
    return report_moves(moves, query, distance)


cdef Status look_round_goals(Workspace* space, const Query* query, int64_t states, Call* call) noexcept nogil:
    """NO_ROUTE if about so many more states are all that lead to a goal, and none is a start. Needs still walls."""
    cdef Query back = plain_query(query.goals, query.goal_count, query.starts, query.start_count, NULL)
    cdef Cost unused
    cdef int64_t limit = call.spent + bfs_cost(space, query.goal_count + states)
    back.backward = not query.backward
    cdef Status status = bfs(space, &back, &unused, limit, call)
    return GAVE_UP if status == OK else status


cdef inline uint64_t entry_of(const Layout* layout, State state) noexcept nogil:
    return bit_of(layout, state) | (<uint64_t>state.pose << POSE_SHIFT)


cdef bint open_queue(Queue* queue, const Workspace* space, bint backward) noexcept nogil:
    """Returns False if there is no memory."""
    cdef const Layout* layout = space.layout
    cdef Step step
    cdef int count = space.mover.forward.first[space.mover.poses], index
    cdef Shift* shifts = <Shift*>malloc((count + 1) * sizeof(Shift))
    if shifts == NULL:
        return False
    queue.open, queue.goals, queue.shifts = space.open, space.marks, shifts
    queue.slots, queue.head, queue.tail = NULL, 0, 0
    queue.table = &space.mover.backward if backward else &space.mover.forward
    queue.to_next_frame = 64 * <uint64_t>layout.frame
    queue.last_frame = queue.to_next_frame * (layout.frames - 1)
    queue.from_last_frame = -queue.last_frame if layout.repeats else 0
    for index in range(count):
        step = queue.table.steps[index]
        shifts[index].to_entry = (
            <uint64_t>bit_offset(layout, step.to_pose - step.from_pose, step.rows, step.cols)
            + (<uint64_t>(step.to_pose - step.from_pose) << POSE_SHIFT)
            + (<uint64_t>1 << DEPTH_SHIFT)
        )
        shifts[index].to_gate = bit_offset(layout, step.gate - step.from_pose, step.gate_rows, step.gate_cols)
    return True


cdef int64_t explore(Workspace* space, const Query* query, Queue* queue, Py_ssize_t kept, int64_t budget,
                     Call* call) noexcept nogil:
    """Returns the distance, with the queue's head at the goal; or the first depth past the limit."""
    cdef Trail* trail = &space.trail
    cdef const StepTable* table = queue.table
    cdef int plain = table.gated[0], gated = table.first[1] - plain, most = max(table.most, 1), pose
    cdef Py_ssize_t head = 0, run_length = 16, expanded = 0, start, dropped
    cdef Status status
    cdef int64_t depth = 0, per_state = bfs_cost(space, 1)
    cdef bint found
    for pose in range(space.mover.poses):
        if table.gated[pose] - table.first[pose] != plain or table.first[pose + 1] - table.gated[pose] != gated:
            plain = 0
    if space.layout.frames > 1:
        plain = 0

    trail.used, trail.complete = 0, True
    if reserve(trail, query.start_count, 0, 0) < 0:
        return NO_MEMORY
    for start in range(query.start_count):
        # Queued even if closed: where a moving wall may not be met before a step, it may still be started beside.
        trail.slots[start] = query.start_frame * queue.to_next_frame + entry_of(space.layout, query.starts[start])
        claim(queue.open, trail.slots[start], &queue.tail)
    trail.used = query.start_count

    while head < trail.used and depth_of(trail.slots[head], depth) <= query.limit.whole:
        status = spend(call, budget, per_state * expanded)
        if status != OK:
            return status
        dropped = reserve(trail, 64 * most, head, kept)
        if dropped < 0:
            return NO_MEMORY
        head -= dropped
        queue.slots, queue.head, queue.tail = trail.slots, head, trail.used
        # Short runs at first, so that little is searched past a limit.
        run_length = min(run_length * 3 // 2, PUSHES_PER_RUN // most, (budget - call.spent) // per_state) + 1
        found = run_unrolled(queue, head + min(run_length, (trail.capacity - trail.used) // most), plain, gated)
        trail.used = queue.tail
        expanded = queue.head - head
        call.work.states += expanded
        if found:
            return depth_of(queue.slots[queue.head], depth)
        if query.field != NULL:
            write_field(space, trail.slots + head, expanded, depth, query)
        head += expanded
        depth = depth_of(trail.slots[head - 1], depth)
    return depth_of(trail.slots[head], depth) if head < trail.used else NO_ROUTE


cdef void write_field(const Workspace* space, const uint64_t* entries, Py_ssize_t count, int64_t depth,
                      const Query* query) noexcept nogil:
    """A front crosses more cache lines than the cache holds, so each is fetched some entries ahead of its store."""
    cdef Layout layout = space.layout[0]
    cdef int32_t* field = <int32_t*>query.field
    cdef int32_t* pending[FETCHED_AHEAD]
    cdef size_t poses = space.mover.poses, spare_bits = 64 * layout.stride - layout.width, within, row, pose
    cdef size_t top = 64 * top_word(&layout), plane_bits = 64 * layout.plane
    # A product for the division, which is exact for the 2^26 words that a frame may have.
    cdef int shift = 27 + highest_bit(layout.stride)
    cdef uint64_t per_stride = (<uint64_t>1 << shift) // layout.stride + 1
    cdef Py_ssize_t index
    while count and depth_of(entries[count - 1], depth) > query.limit.whole:
        count -= 1
    for index in range(count + FETCHED_AHEAD):
        if index >= FETCHED_AHEAD:
            pending[<size_t>index % FETCHED_AHEAD][0] = depth_of(entries[index - FETCHED_AHEAD], depth)
        if index < count:
            pose = pose_of(entries[index])
            within = index_of(entries[index]) - top - (pose * plane_bits if poses > 1 else 0)
            row = (within >> 6) * per_stride >> shift
            within -= row * spare_bits
            pending[<size_t>index % FETCHED_AHEAD] = field + (within * poses + pose if poses > 1 else within)
            prefetch(pending[<size_t>index % FETCHED_AHEAD])


cdef int64_t trace(const Workspace* space, const Queue* queue, int64_t distance, Route* route,
                   Call* call) noexcept nogil:
    """Walk back along the trail, a depth at a time. Of the steps that lead to a state, take the first in its table."""
    cdef Py_ssize_t slot = queue.head
    cdef uint64_t entry = queue.slots[slot], origin, chosen = 0
    cdef int64_t depth
    cdef int pose, step, first, best
    if begin_route(route, distance) < 0:
        return NO_MEMORY
    while slot and depth_of(queue.slots[slot - 1], distance) == distance:
        slot -= 1
    for depth in range(distance - 1, -1, -1):
        best = queue.table.most
        while slot and depth_of(queue.slots[slot - 1], depth) == depth:
            slot -= 1
            origin, pose = tick(queue, queue.slots[slot]), pose_of(queue.slots[slot])
            first = queue.table.first[pose]
            for step in range(first, min(first + best, queue.table.first[pose + 1])):
                if follow(queue, origin, queue.shifts + step, queue.table.steps[step].gate) == entry:
                    route.steps[depth], best, chosen = step, step - first, queue.slots[slot]
                    break
            if must_stop(call, queue.table.most):
                return STOPPED
        entry = chosen
    route.start = state_at(space.layout, index_of(entry))
    return distance


cdef Status restore(Workspace* space, Call* call) noexcept nogil:
    cdef Trail* trail = &space.trail
    cdef uint64_t entry
    cdef size_t word
    if space.masks != NULL and (not trail.complete or trail.used > marks_size(space.layout, space.mover) // 2):
        return restore_all(space, call)
    for entry in trail.slots[:trail.used]:
        word = index_of(entry) >> 6
        space.open[word] = space.open[word] | bit(entry) if space.masks == NULL else space.masks[word]
    return STOPPED if must_stop(call, trail.used) else OK
