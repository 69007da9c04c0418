"""Hadlock's minimum-detour search, 64 states at a time.

This is A* whose estimate is the Manhattan distance from the piece's centre to a target. No move shifts the centre by
more than one cell, so each costs 0, 1 or 2 in detour: the moves made, plus the estimate, less the first estimate.
A level is all the states of one detour. It is seeded by the costly moves out of the two levels before it, and then
flooded by free moves, so every state is first reached by a shortest route.
"""

from libc.stdint cimport uint64_t

from ...base.bits cimport bit, count_bits, lowest_bit, unlikely, word_t
from ...base.call cimport GAVE_UP, NO_MEMORY, NO_ROUTE, OK, OVER_BUDGET, STOPPED, has_failed, must_stop
from ...base.layout cimport Layout, State, cell_word, state_at
from ...base.trail cimport Trail, reserve
from ...piece.move_tables cimport CUSTOM, LOG, POINT, ROBOT, Kind
from ..bfs cimport goals_are_walled_in
from ..query cimport report_moves
from ..workspace cimport asks_fewest_moves, worth_keeping
from .target cimport FLOOD_POSES, MAX_STARTS, Target, find_target
from .word_moves cimport Flood, expand, goal_pose, offer, poses_of
from .word_trail cimport place_of, restore_items, toggle_items, trace_items, word_of

cdef enum:
    MOST_OFFERS = 9 + MAX_STARTS  # Between two looks at the trail's limit.
    FIRST_CHECK = 48  # In items; later checks come further apart.
    LONGEST_CHECK = 1 << 12
    SAMPLE = 5  # The states are counted in one item out of so many.
    PROBE_LEVEL = 2
    PROBE_SHARE = 16
    CROOKED_LEVEL = 12
    FAIR_SAMPLE = 4  # The yield is judged once there is an item for every so many words of a plane.

# Positions on the trail, in slots.
cdef struct Progress:
    Py_ssize_t two_back, one_back, current  # Where those levels begin.
    Py_ssize_t source  # The next item of the two earlier levels to make its costly moves.
    Py_ssize_t head, limit
    int64_t level
    int goal_pose
    Py_ssize_t counted
    int64_t items, states  # Totals for the trail before `counted`, by which the yield is judged.
    int64_t next_probe


cdef bint word_astar_applies(const Workspace* space, const Query* query) noexcept nogil:
    return asks_fewest_moves(space, query) and space.mover.floodable and space.mover.poses <= FLOOD_POSES


cdef Status word_astar(Workspace* space, const Query* query, Patience patience, Cost* distance,
                       Call* call) noexcept nogil:
    """After GAVE_UP or OVER_BUDGET the workspace is as it was."""
    cdef Target target
    cdef Progress at = Progress(0, 0, 0, 0, 0, 0, 0, -1, 0, 0, 0, 0)
    cdef Kind kind = space.mover.kind
    cdef const uint64_t* item
    cdef State goal
    cdef int64_t result
    cdef bint ended = False
    if not find_target(space, query, &target):
        return GAVE_UP
    space.trail.used, space.trail.complete = 0, True
    while not ended:
        result = checkpoint(space, query, &target, &at, patience, call)
        if result != NO_ROUTE or is_hopeless(space, query, &at, call):
            break
        if kind == POINT:
            ended = flood_levels(space, query, &target, &at, POINT)
        elif kind == LOG:
            ended = flood_levels(space, query, &target, &at, LOG)
        elif kind == ROBOT:
            ended = flood_levels(space, query, &target, &at, ROBOT)
        else:
            ended = flood_levels(space, query, &target, &at, CUSTOM)
    tally(space, &at)
    call.work.words += at.items
    call.work.flooded += at.states
    if at.goal_pose >= 0:
        result = target.least_distance + at.level
        if query.path != NULL:
            item = space.trail.slots + at.head - (1 + space.mover.poses)
            goal = state_at(space.layout, 64 * (at.goal_pose * space.layout.plane + word_of(item[0])))
            goal.col += lowest_bit(item[1 + at.goal_pose] & target.goal_bits[at.goal_pose])
            result = trace_items(space, &target, item, goal, at.level, result, query.path, call)
    if (space.masks != NULL and not has_failed(result)) or result == GAVE_UP or result == OVER_BUDGET:
        if restore_items(space, at.head, call) != OK:
            return STOPPED
    return report_moves(result, query, distance)


cdef inline bint flood_levels(Workspace* space, const Query* query, const Target* target, Progress* at,
                              Kind kind) noexcept nogil:
    """Go on until a checkpoint is due, or until the search ends, which returns True."""
    cdef uint64_t* slots = space.trail.slots
    cdef Flood flood = Flood(
        space.open, space.marks, target, space.mover, space.layout.stride, space.layout.plane, slots + space.trail.used
    )
    cdef int size = 1 + poses_of(&flood, kind)
    cdef const uint64_t* limit = slots + at.limit
    cdef const uint64_t* end
    cdef uint64_t* item
    cdef bint ended = False, costs_are_even = kind == POINT or target.counts_turn
    while not ended and flood.tail < limit:
        item, end = slots + at.source, slots + at.one_back
        while item < end and flood.tail < limit:
            expand(&flood, item, kind, 2)
            item += size
        end = slots + at.current
        while not costs_are_even and item < end and flood.tail < limit:
            expand(&flood, item, kind, 1)
            item += size
        at.source = item - slots
        if flood.tail >= limit:
            break
        if unlikely(at.level <= target.last_start_level):
            offer_starts(&flood, space.layout, query, at.level, size - 1)

        item = slots + at.head
        while item < flood.tail and flood.tail < limit:
            expand(&flood, item, kind, 0)
            item += size
            if goal_pose(&flood, item - size, kind) >= 0:
                at.goal_pose, ended = goal_pose(&flood, item - size, kind), True
                break
        at.head = item - slots
        if not ended and item == flood.tail:
            ended = at.one_back == at.head and at.level >= target.last_start_level
            # With even costs, the odd levels are empty unless a start lies on one.
            if costs_are_even and at.level >= target.last_start_level and at.one_back == at.current:
                at.one_back, at.current = at.current, at.head
                at.level += 1
            at.two_back, at.one_back, at.current = at.one_back, at.current, at.head
            at.source = at.two_back
            at.level += 1
            if at.level == CROOKED_LEVEL or (at.level == PROBE_LEVEL and at.head > 2 * PROBE_SHARE * size):
                break
    space.trail.used = flood.tail - slots
    return ended


cdef inline void offer_starts(Flood* flood, const Layout* layout, const Query* query, int64_t level,
                              int poses) noexcept nogil:
    cdef word_t states[FLOOD_POSES]
    cdef Py_ssize_t index
    cdef State start
    cdef int pose
    for index in range(query.start_count):
        if flood.target.start_levels[index] == level:
            start = query.starts[index]
            for pose in range(poses):
                states[pose] = bit(start.col) if pose == start.pose else 0
            offer(flood, place_of(cell_word(layout, start), start.col >> 6, level), states, poses)


cdef void tally(const Workspace* space, Progress* at) noexcept nogil:
    cdef Py_ssize_t size = 1 + space.mover.poses, fresh = (at.head - at.counted) // size, index, pose
    for index in range(fresh // SAMPLE):
        for pose in range(1, size):
            at.states += SAMPLE * count_bits(space.trail.slots[at.counted + SAMPLE * size * index + pose])
    at.items += fresh
    at.counted = at.head


cdef inline bint breadth_first_is_better(const Progress* at, const Layout* layout, int64_t distance) noexcept nogil:
    """Whether the words are nearly empty, and the detour grows so fast that the estimate will rule out little.

    It rules out least between far corners. A small part of a large map says too little about the rest, and after an
    item for each word of a plane, only a narrow front justifies a new start.
    """
    cdef bint spans_map = 4 * distance >= 3 * (layout.height + layout.width)
    cdef int64_t few_items = max(5 * at.level, min(at.level * at.level // (1 if spans_map else 8), layout.plane))
    cdef bint crooked = at.level >= CROOKED_LEVEL and layout.plane // FAIR_SAMPLE < at.items < few_items
    return crooked and 2 * at.states < 7 * at.items


cdef int64_t checkpoint(Workspace* space, const Query* query, const Target* target, Progress* at, Patience patience,
                        Call* call) noexcept nogil:
    """Poll, judge the yield and make room. Returns NO_ROUTE to go on."""
    cdef Trail* trail = &space.trail
    cdef Py_ssize_t size = 1 + space.mover.poses, dropped
    cdef Py_ssize_t until_judged = size * (space.layout.plane // FAIR_SAMPLE + 2 * LONGEST_CHECK)
    cdef bint can_undo = trail.complete or space.masks != NULL
    if must_stop(call, 16 * (at.head - at.counted)):
        return STOPPED
    tally(space, at)
    if not patience.in_corridors and can_undo and breadth_first_is_better(at, space.layout, target.least_distance):
        return GAVE_UP
    if can_undo and at.items > patience.budget:
        return OVER_BUDGET

    dropped = reserve(trail, 2 * MOST_OFFERS * size, at.two_back, max(until_judged, worth_keeping(space, query)))
    if dropped < 0:
        return NO_MEMORY
    at.two_back -= dropped
    at.one_back -= dropped
    at.current -= dropped
    at.source -= dropped
    at.head -= dropped
    at.counted -= dropped
    at.limit = trail.used + size * min(FIRST_CHECK + at.items // 4, LONGEST_CHECK)
    if at.items <= space.layout.plane // FAIR_SAMPLE:  # In a corridor, every item past the sample is wasted.
        at.limit = min(at.limit, trail.used + size * (space.layout.plane // FAIR_SAMPLE + SAMPLE - at.items))
    at.limit = min(at.limit, trail.capacity - MOST_OFFERS * size)
    return NO_ROUTE


cdef bint is_hopeless(Workspace* space, const Query* query, Progress* at, Call* call) noexcept nogil:
    """Once the way is clearly not straight, spend a little of the effort on asking whether the goal is walled in."""
    if at.level < PROBE_LEVEL or at.items < at.next_probe or not space.trail.complete:
        return False
    at.next_probe = PROBE_SHARE * at.items
    toggle_items(space, at.head)
    cdef bint walled_in = goals_are_walled_in(space, query, 8 + at.items // PROBE_SHARE, call)
    toggle_items(space, at.head)
    return walled_in
