"""Hadlock's minimum-detour search, 64 states at a time.

Applies to a piece that moves like a point, a log or the robot. It gives up in corridors.
Spends work on each word of states, and for a look at each goal after each level.
Exact, as it is A* whose estimate is the Manhattan distance from the piece's centre to a target. No move shifts the
centre by more than one cell, so each costs 0, 1 or 2 in detour: the moves made, plus the estimate, less the first
estimate. A level is all the states of one detour. It is seeded by the costly moves out of the two levels before it, and
then flooded by free moves, so every state is first reached by a shortest route.

Of several goals, one with a greater estimate may be nearer though on a later level. The search goes on while one can.
"""

from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.string cimport memset

from ...base.bits cimport bit, count_bits, test_bit, unlikely, word_t
from ...base.call cimport GAVE_UP, NO_MEMORY, NO_ROUTE, OK, STOPPED, UNLIMITED, spend, has_failed
from ...base.heap cimport pop_word, push_word
from ...base.layout cimport Layout, State, bit_of, cell_word
from ...base.trail cimport Trail, release, reserve
from ...piece.move_tables cimport LOG, POINT
from ..query cimport Nearest, keep_if_nearer, report_moves, with_ends_swapped
from ..workspace cimport has_compiled_moves, worth_keeping
from .target cimport FLOOD_POSES, Target, aim, estimate, least_distance
from .word_moves cimport Flood, Log, Point, Robot, join, make_moves, piece_t, poses_of, queue
from .word_trail cimport place_of, restore_items, trace_items, word_of

cdef enum:
    MOST_OFFERS = 9  # Between two looks at the trail's limit.
    SHORTEST_RUN = 48  # In items, between two checkpoints.
    LONGEST_RUN = 1 << 12
    SAMPLE = 5  # The states are counted in one item out of so many.
    CROOKED_LEVEL = 12  # Tuned: scattered walls seldom force so large a detour before the search has spread out.

# Positions on the trail are in slots.
cdef struct Progress:
    Py_ssize_t two_back, one_back, current  # Where those levels begin.
    Py_ssize_t source  # The next item of the two earlier levels to make its costly moves.
    Py_ssize_t head, limit, counted
    int64_t items, states  # Totals for the trail before `counted`, by which the yield is judged.
    int64_t level
    Trail starts  # A heap of those still to come. A word holds a level, above a start's index.
    Nearest nearest
    Py_ssize_t goal_level, goal_level_end


cdef bint word_astar_applies(const Workspace* space, const Query* query, const Call* call) noexcept nogil:
    return has_compiled_moves(space, query)


cdef Status word_astar(Workspace* space, const Query* query, Cost* distance, int64_t budget, Call* call) noexcept nogil:
    # Rows fill faster rightwards, so start from the left end where the distance is the same both ways.
    cdef Query swapped = with_ends_swapped(query)
    if space.mover.reversible and query.route == NULL and query.start_count == query.goal_count == 1:
        query = <const Query*>&swapped if query.goals[0].col < query.starts[0].col else query
    cdef Target target
    cdef Progress at
    aim(&target, space, query)
    memset(&at, 0, sizeof(Progress))
    at.nearest.most_moves, at.nearest.moves = query.limit.whole, NO_ROUTE
    space.trail.used, space.trail.complete = 0, True
    cdef int64_t result = explore(space, query, &target, &at, budget, call)
    release(&at.starts)
    call.spent += tally(space, &at)
    call.work.words += at.items
    call.work.flooded += at.states
    if result >= 0 and query.route != NULL:
        result = trace_items(space, &target, at.goal_level_end, at.nearest, at.goal_level, query.route, call)
    if (space.masks != NULL and not has_failed(result)) or result == GAVE_UP:
        if restore_items(space, at.head, call) != OK:
            return STOPPED
    return report_moves(result, query, distance)


cdef inline int64_t explore(Workspace* space, const Query* query, const Target* target, Progress* at,
                            int64_t budget, Call* call) noexcept nogil:
    """Returns the distance or a failure."""
    cdef bint ended = least_distance(target) > at.nearest.most_moves
    cdef int64_t start, level
    cdef Status status
    for start in range(query.start_count):
        level = (estimate(target, query.starts[start]) - target.start_estimate) >> 1
        if not push_word(&at.starts, level << 32 | start):
            return NO_MEMORY
        status = spend(call, budget, 8)
        if status != OK:
            return status
    while not ended:
        status = checkpoint(space, query, target, at, budget, call)
        if status != OK:
            return status
        if space.mover.kind == POINT:
            ended = flood_levels(space, query, target, at, <const Point*>NULL, budget, call)
        elif space.mover.kind == LOG:
            ended = flood_levels(space, query, target, at, <const Log*>NULL, budget, call)
        else:
            ended = flood_levels(space, query, target, at, <const Robot*>NULL, budget, call)
    return at.nearest.moves


cdef bint flood_levels(Workspace* space, const Query* query, const Target* target, Progress* at, const piece_t* piece,
                       int64_t budget, Call* call) noexcept nogil:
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
            make_moves(&flood, item, piece, 2)
            item += size
        end = slots + at.current
        while not costs_are_even and item < end and flood.tail < limit:
            make_moves(&flood, item, piece, 1)
            item += size
        at.source = item - slots
        while unlikely(at.starts.used) and <int64_t>(at.starts.slots[0] >> 32) == at.level and flood.tail < limit:
            offer_start(&flood, space.layout, query.starts[<uint32_t>pop_word(&at.starts)], at.level, size - 1)
        if flood.tail >= limit:
            break

        item = slots + at.head
        while item < flood.tail and flood.tail < limit:
            make_moves(&flood, item, piece, 0)
            item += size
            ended = word_of(item[-size]) == target.best_word and not test_bit(flood.open, target.best_bit)
            if unlikely(ended):
                break
        at.head = item - slots
        if ended or item == flood.tail:
            look_at_goals(space, query, target, at, call)
            ended |= next_level(target, at, costs_are_even)
            if at.level == CROOKED_LEVEL or call.spent > min(budget, call.next_poll):
                break
    space.trail.used = flood.tail - slots
    return ended


cdef inline void offer_start(Flood* flood, const Layout* layout, State start, int64_t level, int poses) noexcept nogil:
    cdef uint64_t place = place_of(cell_word(layout, start), start.col >> 6, level)
    cdef word_t states[FLOOD_POSES]
    states[start.pose], states[1 - start.pose] = bit(start.col), 0
    queue(flood, place, join(flood, place, states, poses), poses)


cdef inline void look_at_goals(const Workspace* space, const Query* query, const Target* target, Progress* at,
                               Call* call) noexcept nogil:
    """One that an earlier level visited seems further now, and so does not count again."""
    cdef State goal
    for goal in query.goals[:query.goal_count]:
        if unlikely(not test_bit(space.open, bit_of(space.layout, goal))):
            if keep_if_nearer(&at.nearest, goal, at.level + ((target.start_estimate - estimate(target, goal)) >> 1)):
                at.goal_level, at.goal_level_end = at.level, at.head
    call.spent += query.goal_count


cdef inline bint next_level(const Target* target, Progress* at, bint costs_are_even) noexcept nogil:
    """Returns True if the search is over."""
    if at.starts.used == 0:
        if at.one_back == at.head:
            return True
        # With even costs, the odd levels are empty unless a start lies on one.
        if costs_are_even and at.one_back == at.current:
            at.one_back, at.current = at.current, at.head
            at.level += 1
    at.two_back, at.one_back, at.current = at.one_back, at.current, at.head
    at.source = at.two_back
    at.level += 1
    return least_distance(target) + at.level > at.nearest.most_moves


cdef int64_t tally(const Workspace* space, Progress* at) noexcept nogil:
    """Count the items that are new, and return their cost."""
    cdef Py_ssize_t size = 1 + space.mover.poses, fresh = (at.head - at.counted) // size, index, pose
    for index in range(fresh // SAMPLE):
        for pose in range(1, size):
            at.states += SAMPLE * count_bits(space.trail.slots[at.counted + SAMPLE * size * index + pose])
    at.items += fresh
    at.counted = at.head
    return 4 * size * fresh


cdef inline Py_ssize_t fair_sample(const Layout* layout) noexcept nogil:
    return layout.plane // 8


cdef inline bint breadth_first_is_better(const Progress* at, const Layout* layout, int64_t distance) noexcept nogil:
    """Whether the words are nearly empty, and the detour grows so fast that the estimate will rule out little.

    It rules out least between far corners. A small part of a large map says too little about the rest, and after an
    item for each word of a plane, only a narrow front justifies a new start.
    """
    cdef bint spans_map = 4 * distance >= 3 * (layout.height + layout.width)
    cdef int64_t few_items = max(5 * at.level, min(at.level * at.level // (1 if spans_map else 8), layout.plane))
    cdef bint crooked = at.level >= CROOKED_LEVEL and fair_sample(layout) < at.items < few_items
    return crooked and 2 * at.states < 7 * at.items


cdef Status checkpoint(Workspace* space, const Query* query, const Target* target, Progress* at,
                       int64_t budget, Call* call) noexcept nogil:
    """Tariff, judge the yield and make room."""
    cdef Trail* trail = &space.trail
    cdef Py_ssize_t size = 1 + space.mover.poses, sample = fair_sample(space.layout), dropped
    cdef Status status = spend(call, budget, tally(space, at))
    if status == OK and budget != UNLIMITED and breadth_first_is_better(at, space.layout, least_distance(target)):
        status = GAVE_UP
    # With no masks, only a whole trail can put the workspace back for another search.
    if status == STOPPED or (status == GAVE_UP and (trail.complete or space.masks != NULL)):
        return status

    cdef Py_ssize_t kept = max(size * (sample + 2 * LONGEST_RUN), worth_keeping(space, query))
    dropped = reserve(trail, 2 * MOST_OFFERS * size, at.two_back, kept)
    if dropped < 0:
        return NO_MEMORY
    at.two_back -= dropped
    at.one_back -= dropped
    at.current -= dropped
    at.source -= dropped
    at.head -= dropped
    at.counted -= dropped
    at.limit = trail.used + size * min(SHORTEST_RUN + at.items // 4, LONGEST_RUN)
    if at.items <= sample:  # In a corridor, every item past the sample is wasted.
        at.limit = min(at.limit, trail.used + size * (sample + SAMPLE - at.items))
    at.limit = min(at.limit, trail.capacity - MOST_OFFERS * size)
    return OK
