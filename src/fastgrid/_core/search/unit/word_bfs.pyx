"""Breadth-first search, a word at a time, for corridors.

Where a word holds only a state or two, the word search gains nothing by merging arrivals, and pays for three passes
over each item. Here an item is expanded once, with all its poses together, and whatever it reaches is queued at once.
"""

from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memcpy

from ...base.bits cimport bit, lowest_bit, unlikely, word_t
from ...base.call cimport NO_MEMORY, NO_ROUTE, OK, STOPPED, has_failed, must_stop
from ...base.layout cimport State, cell_word, state_at
from ...base.path cimport Path
from ...base.trail cimport Trail, reserve
from ...piece.move_tables cimport CUSTOM, LOG, LOG_STEPS, POINT, ROBOT, Kind
from ..query cimport report_moves
from ..workspace cimport asks_fewest_moves, mark_goals, restore_all, worth_keeping
from .target cimport FLOOD_POSES
from .weaving cimport braid, gather_braided, to_braided_neighbour, weave
from .word_moves cimport ANY_COST, NEAR, Arrivals, Flood, Origin, gather, poses_of
from .word_trail cimport DEPTH_SHIFT, restore_items, trace_items, word_of

cdef enum:
    MOST_PUSHES = 9  # By one item: to three rows, in its own column of words and those beside it.
    SLOTS_PER_RUN = 1 << 14

cdef enum Form:  # See weaving.pxd.
    PLAIN
    WOVEN
    BRAIDED


cdef bint word_bfs_applies(const Workspace* space, const Query* query) noexcept nogil:
    # From run-time tables, a state at a time is faster.
    return asks_fewest_moves(space, query) and space.mover.kind != CUSTOM


cdef Status word_bfs(Workspace* space, const Query* query, Cost* distance, Call* call) noexcept nogil:
    cdef Form form = choose_form(space, query)
    cdef Py_ssize_t head = 0, gates = 2 * space.layout.plane
    mark_goals(space, query, True)
    if form == WOVEN:
        weave(space.layout, space.open, query.starts[0])
        weave(space.layout, space.marks, query.starts[0])
    elif form == BRAIDED:
        braid(space.layout, space.open, call)
        braid(space.layout, space.open + gates, call)
        braid(space.layout, space.marks, call)
    cdef int64_t result = explore(space, query, form, &head, call)
    if result >= 0 and query.path != NULL:
        result = trace(space, space.trail.slots + head, result, query.path, call)
    if has_failed(result):
        return <Status>result
    if space.masks != NULL and form != PLAIN:
        if restore_all(space, call) != OK:
            return STOPPED
        if form == BRAIDED:
            memcpy(space.open + gates, space.masks + gates, gates * sizeof(word_t))
    elif space.masks != NULL:
        mark_goals(space, query, False)
        if restore_items(space, space.trail.used, call) != OK:
            return STOPPED
    return report_moves(result, query, distance)


cdef inline Form choose_form(const Workspace* space, const Query* query) noexcept nogil:
    # Rearranging costs a pass over the map. A query with one goal comes here only after the word search has spent as
    # much, and a workspace that serves one query has just been made by such a pass.
    if query.path != NULL or query.start_count > 1 or (query.goal_count > 1 and space.masks != NULL):
        return PLAIN
    return WOVEN if space.mover.kind == LOG else BRAIDED if space.mover.kind == ROBOT else PLAIN


cdef int64_t explore(Workspace* space, const Query* query, Form form, Py_ssize_t* head, Call* call) noexcept nogil:
    """Returns the distance, with `head` at the item that holds a goal."""
    cdef Trail* trail = &space.trail
    cdef Py_ssize_t size = 1 + (space.mover.poses if form == PLAIN else 1), dropped, before
    cdef bint found = False
    trail.used, trail.complete = 0, True
    if reserve(trail, size * query.start_count, 0, 0) < 0:
        return NO_MEMORY
    push_starts(space, query, form, size - 1)
    while not found and head[0] < trail.used:
        dropped = reserve(trail, 2 * MOST_PUSHES * size, head[0], worth_keeping(space, query))
        if dropped < 0:
            return NO_MEMORY
        head[0] = before = head[0] - dropped
        if form == WOVEN:
            found = run(space, head, POINT, WOVEN)
        elif form == BRAIDED:
            found = run(space, head, POINT, BRAIDED)
        elif space.mover.kind == POINT:
            found = run(space, head, POINT, PLAIN)
        elif space.mover.kind == LOG:
            found = run(space, head, LOG, PLAIN)
        else:
            found = run(space, head, ROBOT, PLAIN)
        call.work.bfs_words += (head[0] - before) // size
        if must_stop(call, 4 * (head[0] - before)):
            return STOPPED
    return <int64_t>(trail.slots[head[0]] >> DEPTH_SHIFT) if found else NO_ROUTE


cdef inline Flood flood_over(const Workspace* space) noexcept nogil:
    cdef uint64_t* tail = space.trail.slots + space.trail.used
    return Flood(space.open, NULL, NULL, space.mover, space.layout.stride, space.layout.plane, tail)


cdef void push_starts(Workspace* space, const Query* query, Form form, int poses) noexcept nogil:
    cdef Flood flood = flood_over(space)
    cdef word_t states[FLOOD_POSES]
    cdef Py_ssize_t index, word
    cdef State start
    cdef int pose
    for index in range(query.start_count):
        start = query.starts[index]
        word = cell_word(space.layout, start)
        for pose in range(poses):
            states[pose] = bit(start.col) if pose == start.pose or form == WOVEN else 0
        if form == BRAIDED:
            word, states[0] = word + flood.plane * ((start.col >> 5) & 1), bit(2 * start.col + 1 - start.pose)
        push(&flood, word, states, poses)
    space.trail.used = flood.tail - space.trail.slots


cdef inline bint run(Workspace* space, Py_ssize_t* head, Kind kind, Form form) noexcept nogil:
    """Expand items for a while, or until the head holds a goal, which returns True."""
    cdef Flood flood = flood_over(space)
    cdef int poses = poses_of(&flood, kind), pose
    cdef word_t* planes = space.open
    cdef const word_t* goals = space.marks
    cdef const uint64_t* item = space.trail.slots + head[0]
    cdef const uint64_t* limit = space.trail.slots + space.trail.capacity - MOST_PUSHES * (1 + poses)
    cdef word_t occupied, turns = 0, found = 0
    cdef Py_ssize_t own_plane = 0
    cdef int cell_bits = 2 if form == BRAIDED else 1
    cdef Origin origin
    limit = flood.tail + min(SLOTS_PER_RUN, limit - flood.tail)
    while item < flood.tail < limit:
        origin.place, occupied = item[0], 0
        if form == WOVEN:
            own_plane = flood.plane * <Py_ssize_t>((origin.place >> DEPTH_SHIFT) & 1)
            flood.open = planes + flood.plane - own_plane
            turns = item[1] & planes[LOG_STEPS[4].gate * flood.plane + word_of(origin.place)]
        for pose in range(poses):
            origin.states[pose] = item[1 + pose]
            occupied |= item[1 + pose]
            found |= item[1 + pose] & goals[own_plane + pose * flood.plane + word_of(origin.place)]
        if unlikely(found):
            break
        item += 1 + poses
        spread(&flood, &origin, kind, form, 0, turns)
        if unlikely(occupied >> (64 - cell_bits)):
            spread(&flood, &origin, kind, form, 1, 0)
        if unlikely(occupied & (bit(cell_bits) - 1)):
            spread(&flood, &origin, kind, form, -1, 0)
    head[0], space.trail.used = item - space.trail.slots, flood.tail - space.trail.slots
    return found != 0


cdef inline void spread(Flood* flood, const Origin* origin, Kind kind, Form form, int side,
                        word_t turns) noexcept nogil:
    cdef uint64_t place = origin.place + (<uint64_t>1 << DEPTH_SHIFT)
    cdef Arrivals arrivals
    if form == BRAIDED:
        gather_braided(origin.states[0], flood.open + 2 * flood.plane + word_of(place), flood.stride, side, &arrivals)
        if side:
            place += to_braided_neighbour(word_of(place), flood.plane, side)
    else:
        gather(flood, origin, kind, ANY_COST, NEAR, side, &arrivals)
        arrivals.states[1][0] |= turns
        place += side
    if arrivals.expected[1]:
        push(flood, place, arrivals.states[1], poses_of(flood, kind))
    if arrivals.expected[0]:
        push(flood, place - flood.stride, arrivals.states[0], poses_of(flood, kind))
    if arrivals.expected[2]:
        push(flood, place + flood.stride, arrivals.states[2], poses_of(flood, kind))


cdef inline void push(Flood* flood, uint64_t place, const word_t* states, int poses) noexcept nogil:
    """Visit the open ones among `states`. Their item is written either way, and kept only if it holds any."""
    cdef word_t fresh, occupied = 0
    cdef word_t* address
    cdef int pose
    flood.tail[0] = place
    for pose in range(poses):
        address = flood.open + pose * flood.plane + word_of(place)
        fresh = states[pose] & address[0]
        address[0] ^= fresh
        flood.tail[1 + pose] = fresh
        occupied |= fresh
    flood.tail += (1 + poses) * <Py_ssize_t>(occupied != 0)


cdef int64_t trace(const Workspace* space, const uint64_t* item, int64_t distance, Path* path,
                   Call* call) noexcept nogil:
    cdef const word_t* states = item + 1
    cdef size_t word = word_of(item[0])
    while not states[0] & space.marks[word]:
        states += 1
        word += space.layout.plane
    cdef State goal = state_at(space.layout, 64 * word + lowest_bit(states[0] & space.marks[word]))
    return trace_items(space, NULL, item, goal, distance, distance, path, call)
