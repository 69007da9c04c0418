"""Hadlock's minimum-detour search, 64 states at a time, for a piece that moves like a point, a log or the robot.

This is A* whose estimate is the Manhattan distance from the piece's centre to a target. No move shifts the centre by
more than one cell, so each costs 0, 1 or 2 in detour: the moves made, plus the estimate, less the first estimate.
A level is all the states of one detour. It is seeded by the costly moves out of the two levels before it, and then
flooded by free moves, so every state is first reached by a shortest route.

Of several goals, one with a greater estimate may be nearer though on a later level. The search goes on while one can.
"""

from libc.stdint cimport uint64_t
from libc.string cimport memset

from ...base.bits cimport bit, count_bits, lowest_bit, unlikely, word_t
from ...base.call cimport GAVE_UP, NO_MEMORY, NO_ROUTE, OK, OVER_BUDGET, STOPPED, has_failed, must_stop
from ...base.layout cimport Layout, State, cell_word
from ...base.trail cimport Trail, reserve
from ...piece.move_tables cimport CUSTOM, LOG, POINT, Kind
from ..bfs cimport goals_are_walled_in
from ..query cimport report_moves
from ..workspace cimport asks_fewest_moves, worth_keeping
from .target cimport FLOOD_POSES, Target, close_target, estimate, least_distance, open_target
from .weaving cimport PLAIN
from .word_moves cimport (
    Flood, Log, Point, Robot, holds_goal, make_free_moves, make_moves_costing_one, make_moves_costing_two, offer,
    piece_t, poses_of,
)
from .word_trail cimport column_of, place_of, restore_items, toggle_items, trace_items, word_of

cdef enum:
    MOST_OFFERS = 9  # Between two looks at the trail's limit.
    FIRST_CHECK = 48  # In items; later checks come further apart.
    LONGEST_CHECK = 1 << 12
    SAMPLE = 5  # The states are counted in one item out of so many.
    PROBE_LEVEL = 2
    PROBE_SHARE = 16
    CROOKED_LEVEL = 12
    FAIR_SAMPLE = 4  # The yield is judged once there is an item for every so many words of a plane.

cdef struct Arrival:
    int64_t moves  # NO_ROUTE until there is one.
    State goal
    int64_t level
    Py_ssize_t slot

# Positions on the trail, in slots.
cdef struct Progress:
    Py_ssize_t two_back, one_back, current  # Where those levels begin.
    Py_ssize_t source  # The next item of the two earlier levels to make its costly moves.
    Py_ssize_t head, limit
    int64_t level
    int64_t most_moves  # A goal counts only if it is as near as this.
    bint cut_short  # Whether that has ruled out a level or a goal.
    Arrival best
    Py_ssize_t counted
    int64_t items, states  # Totals for the trail before `counted`, by which the yield is judged.
    int64_t next_probe


cdef bint word_astar_applies(const Workspace* space, const Query* query) noexcept nogil:
    return asks_fewest_moves(space, query) and space.mover.kind != CUSTOM


cdef Status word_astar(Workspace* space, const Query* query, Patience patience, Cost* distance,
                       Call* call) noexcept nogil:
    """After GAVE_UP or OVER_BUDGET the workspace is as it was."""
    cdef Target target
    cdef Progress at
    cdef int64_t result = open_target(&target, space, query)
    if result != OK:
        return <Status>result
    memset(&at, 0, sizeof(Progress))
    at.most_moves, at.best.moves = query.limit.whole, NO_ROUTE
    space.trail.used, space.trail.complete = 0, True
    result = explore(space, query, &target, &at, patience, call)
    tally(space, &at)
    call.work.words += at.items
    call.work.flooded += at.states
    if result >= 0 and result == at.best.moves and query.path != NULL:
        result = trace_items(
            space, &target, PLAIN, space.trail.slots + at.best.slot, at.best.goal, at.best.level, result, query.path,
            call,
        )
    close_target(&target)
    if (space.masks != NULL and not has_failed(result)) or result == GAVE_UP or result == OVER_BUDGET:
        if restore_items(space, at.head, call) != OK:
            return STOPPED
    return report_moves(result, query, distance)


cdef inline int64_t explore(Workspace* space, const Query* query, Target* target, Progress* at, Patience patience,
                            Call* call) noexcept nogil:
    """Returns the distance, a number past the limit, or a failure."""
    cdef Kind kind = space.mover.kind
    cdef bint ended = is_too_far(target, at)
    cdef Status status
    while not ended:
        status = checkpoint(space, query, target, at, patience, call)
        if status == OK:
            status = probe_goals(space, query, at, call)
        if status != OK:
            return status
        if kind == POINT:
            ended = flood_levels(space, query, target, at, <const Point*>NULL)
        elif kind == LOG:
            ended = flood_levels(space, query, target, at, <const Log*>NULL)
        else:
            ended = flood_levels(space, query, target, at, <const Robot*>NULL)
    return at.most_moves + 1 if at.cut_short else at.best.moves


cdef bint flood_levels(Workspace* space, const Query* query, Target* target, Progress* at,
                       const piece_t* piece) noexcept nogil:
    """Go on until a checkpoint is due, or until the search ends, which returns True."""
    cdef uint64_t* slots = space.trail.slots
    cdef Flood flood = Flood(
        space.open, space.marks, target, space.layout.stride, space.layout.plane, slots + space.trail.used
    )
    cdef int size = 1 + poses_of(piece)
    cdef const uint64_t* limit = slots + at.limit
    cdef const uint64_t* end
    cdef uint64_t* item
    cdef bint ended = False, costs_are_even = piece_t is Point or target.counts_turn
    while not ended and flood.tail < limit:
        item, end = slots + at.source, slots + at.one_back
        while item < end and flood.tail < limit:
            make_moves_costing_two(&flood, item, piece)
            item += size
        end = slots + at.current
        while not costs_are_even and item < end and flood.tail < limit:
            make_moves_costing_one(&flood, item, piece)
            item += size
        at.source = item - slots
        while unlikely(at.level <= target.last_start_level) and target.first_start[at.level] and flood.tail < limit:
            offer_start(&flood, space.layout, query, target, at.level, size - 1)
        if flood.tail >= limit:
            break

        item = slots + at.head
        while item < flood.tail and flood.tail < limit:
            make_free_moves(&flood, item, piece)
            item += size
            if holds_goal(target, item - size, size - 1) and arrive(space, target, at, item - size - slots):
                ended = True
                break
        at.head = item - slots
        if not ended and item == flood.tail:
            ended = next_level(target, at, costs_are_even)
            if at.level == CROOKED_LEVEL or (at.level == PROBE_LEVEL and at.head > 2 * PROBE_SHARE * size):
                break
    space.trail.used = flood.tail - slots
    return ended


cdef inline bint next_level(const Target* target, Progress* at, bint costs_are_even) noexcept nogil:
    """Returns True if the search is over."""
    if at.level >= target.last_start_level:
        if at.one_back == at.head:
            return True
        # With even costs, the odd levels are empty unless a start lies on one.
        if costs_are_even and at.one_back == at.current:
            at.one_back, at.current = at.current, at.head
            at.level += 1
    at.two_back, at.one_back, at.current = at.one_back, at.current, at.head
    at.source = at.two_back
    at.level += 1
    return is_too_far(target, at)


cdef inline bint is_too_far(const Target* target, Progress* at) noexcept nogil:
    """Whether no goal on the current level can count."""
    cdef bint too_far = least_distance(target) + at.level > at.most_moves
    at.cut_short |= too_far
    return too_far


cdef inline void offer_start(Flood* flood, const Layout* layout, const Query* query, Target* target, int64_t level,
                             int poses) noexcept nogil:
    """Take the first start off the list of a level."""
    cdef State start = query.starts[target.first_start[level] - 1]
    cdef word_t states[FLOOD_POSES]
    cdef int pose
    target.first_start[level] = target.next_start[target.first_start[level]]
    for pose in range(poses):
        states[pose] = bit(start.col) if pose == start.pose else 0
    offer(flood, place_of(cell_word(layout, start), start.col >> 6, level), states, poses)


cdef bint arrive(const Workspace* space, const Target* target, Progress* at, Py_ssize_t slot) noexcept nogil:
    """Keep the nearest of an item's goals, if it is the best so far. Returns True if none can be nearer."""
    cdef const uint64_t* item = space.trail.slots + slot
    cdef int poses = space.mover.poses, pose
    cdef State goal = State(word_of(item[0]) // space.layout.stride - space.layout.margin, 0, 0)
    cdef word_t goals
    cdef int64_t moves
    for pose in range(poses):
        goals = item[1 + pose] & target.goals[poses * (word_of(item[0]) - target.first_goal_word) + pose]
        while goals:
            goal.col, goal.pose = 64 * column_of(item[0]) + lowest_bit(goals), pose
            goals &= goals - 1
            moves = at.level + ((target.start_estimate - estimate(target, goal, space.layout.margin)) >> 1)
            if moves <= at.most_moves:
                at.best.moves, at.best.goal, at.best.level, at.best.slot = moves, goal, at.level, slot
                at.most_moves = moves - 1
            else:
                at.cut_short = True
    return is_too_far(target, at)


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


cdef Status checkpoint(Workspace* space, const Query* query, const Target* target, Progress* at, Patience patience,
                       Call* call) noexcept nogil:
    """Poll, judge the yield and make room."""
    cdef Trail* trail = &space.trail
    cdef Py_ssize_t size = 1 + space.mover.poses, dropped
    cdef Py_ssize_t until_judged = size * (space.layout.plane // FAIR_SAMPLE + 2 * LONGEST_CHECK)
    cdef bint can_give_up = at.best.moves < 0 and (trail.complete or space.masks != NULL)
    if must_stop(call, 16 * (at.head - at.counted)):
        return STOPPED
    tally(space, at)
    if not patience.in_corridors and can_give_up and breadth_first_is_better(at, space.layout, least_distance(target)):
        return GAVE_UP
    if can_give_up and at.items > patience.budget:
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
    return OK


cdef Status probe_goals(Workspace* space, const Query* query, Progress* at, Call* call) noexcept nogil:
    """Once the way is clearly not straight, spend a little of the effort on asking whether the goals are walled in."""
    if at.level < PROBE_LEVEL or at.items < at.next_probe or at.best.moves >= 0 or not space.trail.complete:
        return OK
    at.next_probe = PROBE_SHARE * at.items
    if toggle_items(space, at.head, call) != OK:
        return STOPPED
    cdef bint walled_in = goals_are_walled_in(space, query, 8 + at.items // PROBE_SHARE, call)
    if toggle_items(space, at.head, call) != OK:
        return STOPPED
    return NO_ROUTE if walled_in else OK
