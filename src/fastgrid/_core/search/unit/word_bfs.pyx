"""Breadth-first search, a word at a time, for corridors.

Where a word holds only a state or two, the word A* gains nothing by merging arrivals, and pays for three passes
over each item. Here an item is expanded once, with all its poses together, and whatever it reaches is queued at once.
"""

from libc.stdint cimport int64_t, uint64_t

from ...base.bits cimport bit, unlikely, word_t
from ...base.call cimport NO_MEMORY, NO_ROUTE, OK, STOPPED, has_failed, must_stop
from ...base.cpu cimport AVX2, ForAvx2
from ...base.layout cimport Layout, State, cell_word
from ...base.trail cimport Trail, reserve
from ...piece.move_tables cimport CUSTOM, LOG, LOG_STEPS, POINT, ROBOT
from ..query cimport report_moves
from ..workspace cimport asks_fewest_moves, mark_goals, restore_all, restore_words, worth_keeping
from .braided_moves cimport gather_braided, to_braided_neighbour
from .target cimport FLOOD_POSES
from .weaving cimport BRAIDED, PLAIN, WORDS_PER_POLL, WOVEN, Form, braid_words, colour, weave
from .word_moves cimport ANY_COST, NEAR, Arrivals, Flood, Log, Origin, Point, Robot, gather, piece_t, poses_of
from .word_trail cimport DEPTH_SHIFT, depth_of, holds, restore_items, trace_items, word_of

cdef enum:
    MOST_PUSHES = 9  # By one item: to three rows, in its own column of words and those beside it.
    SHORTEST_RUN = 16  # In items.
    LONGEST_RUN = 1 << 12


cdef bint word_bfs_applies(const Workspace* space, const Query* query) noexcept nogil:
    return asks_fewest_moves(space, query) and space.mover.kind != CUSTOM


cdef Status word_bfs(Workspace* space, const Query* query, Cost* distance, Call* call) noexcept nogil:
    cdef Form form = choose_form(space, query, call)
    cdef Py_ssize_t head = 0
    mark_goals(space, query, True)
    if rearrange(space, query, form, call) != OK:
        return STOPPED
    cdef int64_t result = explore(space, query, form, &head, call)
    cdef const uint64_t* item = space.trail.slots + head
    if 0 <= result <= query.limit.whole and query.path != NULL:
        result = trace_items(
            space, NULL, form, item, goal_in(space, query, form, item), result, result, query.path, call
        )
    if has_failed(result):
        return <Status>result
    if space.masks != NULL and restore(space, query, form, call) != OK:
        return STOPPED
    return report_moves(result, query, distance)


cdef inline Form choose_form(const Workspace* space, const Query* query, const Call* call) noexcept nogil:
    # Rearranging costs a pass over the map. A query with one goal comes here only after the word A* has spent as much,
    # and a workspace that serves one query has just been made by such a pass.
    cdef Py_ssize_t index
    if query.goal_count > 1 and space.masks != NULL and call.work.words < space.layout.plane // 4:
        return PLAIN
    if space.mover.kind != LOG:
        return BRAIDED if space.mover.kind == ROBOT else PLAIN
    for index in range(1, query.start_count):
        if colour(query.starts[index]) != colour(query.starts[0]):
            return PLAIN
    return WOVEN


cdef inline Status rearrange(Workspace* space, const Query* query, Form form, Call* call) noexcept nogil:
    cdef word_t* pairs[3]
    cdef int pair
    pairs[0], pairs[1], pairs[2] = space.open, space.marks, space.open + 2 * space.layout.plane
    for pair in range(2 if form == WOVEN else 0):
        if weave(space.layout, pairs[pair], colour(query.starts[0]), call) != OK:
            return STOPPED
    for pair in range(3 if form == BRAIDED else 0):
        if braid(space.layout, pairs[pair], call) != OK:
            return STOPPED
    return OK


cdef Status braid(const Layout* layout, word_t* planes, Call* call) noexcept nogil:
    cdef Py_ssize_t done = 0, count
    while done < layout.plane:
        count = min(layout.plane - done, WORDS_PER_POLL)
        if call.vector_path >= AVX2:
            braid_with_avx2(planes + done, planes + layout.plane + done, count)
        else:
            braid_words(planes + done, planes + layout.plane + done, count)
        done += count
        if must_stop(call, count):
            return STOPPED
    return OK


cdef ForAvx2 braid_with_avx2(word_t* first, word_t* second, Py_ssize_t count) noexcept nogil:
    braid_words(first, second, count)


cdef inline Status restore(Workspace* space, const Query* query, Form form, Call* call) noexcept nogil:
    if form == PLAIN:
        mark_goals(space, query, False)
        return restore_items(space, space.trail.used, call)
    return restore_words(space, space.layout.frame, call) if form == BRAIDED else restore_all(space, call)


cdef int64_t explore(Workspace* space, const Query* query, Form form, Py_ssize_t* head, Call* call) noexcept nogil:
    """Returns the distance, with `head` at the item that holds a goal; or the first depth past the limit."""
    cdef Trail* trail = &space.trail
    cdef Py_ssize_t size = 1 + (space.mover.poses if form == PLAIN else 1), dropped, before, end
    cdef bint found = False
    trail.used, trail.complete = 0, True
    if reserve(trail, size * query.start_count, 0, 0) < 0:
        return NO_MEMORY
    push_starts(space, query, form, size - 1)
    while not found and head[0] < trail.used and depth_of(trail.slots[head[0]]) <= query.limit.whole:
        dropped = reserve(trail, SHORTEST_RUN * MOST_PUSHES * size, head[0], worth_keeping(space, query))
        if dropped < 0:
            return NO_MEMORY
        head[0] = before = head[0] - dropped
        end = end_of_run(trail, before, size, query.limit.whole)
        if form == WOVEN:
            found = run(space, head, end, <const Point*>NULL, WOVEN)
        elif form == BRAIDED:
            found = run(space, head, end, <const Point*>NULL, BRAIDED)
        elif space.mover.kind == POINT:
            found = run(space, head, end, <const Point*>NULL, PLAIN)
        elif space.mover.kind == LOG:
            found = run(space, head, end, <const Log*>NULL, PLAIN)
        else:
            found = run(space, head, end, <const Robot*>NULL, PLAIN)
        call.work.bfs_words += (head[0] - before) // size
        if must_stop(call, 4 * (head[0] - before)):
            return STOPPED
    return depth_of(trail.slots[head[0]]) if head[0] < trail.used else NO_ROUTE


cdef inline Py_ssize_t end_of_run(const Trail* trail, Py_ssize_t head, Py_ssize_t size, int64_t limit) noexcept nogil:
    """The slot up to which items can be expanded with no look at the trail's capacity or at their depth."""
    cdef Py_ssize_t items = min(LONGEST_RUN, (trail.capacity - trail.used) // (MOST_PUSHES * size))
    cdef Py_ssize_t end = head + items * size, slot = head
    cdef int64_t depth = depth_of(trail.slots[head])
    if items <= limit - depth:
        return end
    while slot < min(end, trail.used) and depth_of(trail.slots[slot]) <= limit:
        slot += size
    return slot


cdef inline Flood flood_over(const Workspace* space) noexcept nogil:
    cdef uint64_t* tail = space.trail.slots + space.trail.used
    return Flood(space.open, NULL, NULL, space.layout.stride, space.layout.plane, tail)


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
        push(&flood, word, flood.open + word, states, poses)
    space.trail.used = flood.tail - space.trail.slots


cdef inline bint run(Workspace* space, Py_ssize_t* head, Py_ssize_t end, const piece_t* piece,
                     Form form) noexcept nogil:
    """Expand the items before `end`, or until the head holds a goal, which returns True."""
    cdef Flood flood = flood_over(space)
    cdef int poses = poses_of(piece), pose
    cdef word_t* planes = space.open
    cdef const word_t* goals = space.marks
    cdef const uint64_t* item = space.trail.slots + head[0]
    cdef const uint64_t* stop = space.trail.slots + end
    cdef word_t occupied, turns = 0, found = 0
    cdef Py_ssize_t own_plane = 0
    cdef int cell_bits = 2 if form == BRAIDED else 1
    cdef Origin origin
    while item < flood.tail and item < stop:
        origin.place, occupied = item[0], 0
        if form == WOVEN:
            own_plane = flood.plane * (depth_of(origin.place) & 1)
            flood.open = planes + flood.plane - own_plane
            turns = item[1] & planes[LOG_STEPS[4].gate * flood.plane + word_of(origin.place)]
        for pose in range(poses):
            origin.states[pose] = item[1 + pose]
            occupied |= item[1 + pose]
            found |= item[1 + pose] & goals[own_plane + pose * flood.plane + word_of(origin.place)]
        if unlikely(found):
            break
        item += 1 + poses
        spread(&flood, &origin, piece, form, 0, turns)
        if unlikely(occupied >> (64 - cell_bits)):
            spread(&flood, &origin, piece, form, 1, 0)
        if unlikely(occupied & (bit(cell_bits) - 1)):
            spread(&flood, &origin, piece, form, -1, 0)
    head[0], space.trail.used = item - space.trail.slots, flood.tail - space.trail.slots
    return found != 0


cdef inline void spread(Flood* flood, const Origin* origin, const piece_t* piece, Form form, int side,
                        word_t turns) noexcept nogil:
    cdef uint64_t place = origin.place + (<uint64_t>1 << DEPTH_SHIFT)
    cdef Arrivals arrivals
    if form == BRAIDED:
        gather_braided(origin.states[0], flood.open + 2 * flood.plane + word_of(place), flood.stride, side, &arrivals)
        if side:
            place += to_braided_neighbour(word_of(place), flood.plane, side)
    else:
        gather(flood, origin, piece, ANY_COST, NEAR, side, &arrivals)
        arrivals.states[1][0] |= turns
        place += side
    cdef word_t* word = flood.open + word_of(place)
    if arrivals.expected[1]:
        push(flood, place, word, arrivals.states[1], poses_of(piece))
    if arrivals.expected[0]:
        push(flood, place - flood.stride, word - flood.stride, arrivals.states[0], poses_of(piece))
    if arrivals.expected[2]:
        push(flood, place + flood.stride, word + flood.stride, arrivals.states[2], poses_of(piece))


cdef inline void push(Flood* flood, uint64_t place, word_t* word, const word_t* states, int poses) noexcept nogil:
    """Visit the open ones among `states`. Their item is written either way, and kept only if it holds any."""
    cdef word_t fresh, occupied = 0
    cdef word_t* address
    cdef int pose
    flood.tail[0] = place
    for pose in range(poses):
        address = word + pose * flood.plane
        fresh = states[pose] & address[0]
        address[0] ^= fresh
        flood.tail[1 + pose] = fresh
        occupied |= fresh
    flood.tail += (1 + poses) * <Py_ssize_t>(occupied != 0)


cdef State goal_in(const Workspace* space, const Query* query, Form form, const uint64_t* item) noexcept nogil:
    """The item must hold one."""
    cdef int item_colour = colour(query.starts[0]) ^ (depth_of(item[0]) & 1)
    cdef const State* goal = query.goals
    while not holds(space.layout, form, item, goal[0]) or (form == WOVEN and colour(goal[0]) != item_colour):
        goal += 1
    return goal[0]
