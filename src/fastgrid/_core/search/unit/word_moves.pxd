# Moves made by up to 64 states at once, for the word and ripple searches. word_astar.pyx explains costs and levels.
#
# Everything here is inlined. Where `kind`, `cost`, `zone` and `side` are constants, the compiler reads the steps from
# steps.h and keeps only the shifts and masks that can apply; for a CUSTOM piece the same code reads run-time tables.

from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport abs

from ...base.bits cimport fill_left, fill_right, unlikely, word_t
from ...piece.move_tables cimport CUSTOM, LOG, LOG_STEPS, POINT, POINT_STEPS, ROBOT_STEPS, Kind, Mover, Step
from .target cimport FLOOD_POSES, Sides, Target, sides_of
from .word_trail cimport column_of, place_of, word_of

cdef enum:
    ANY_COST = 3

cdef enum Zone:
    ABOVE  # By a cell or more, in every pose.
    BELOW
    NEAR

cdef struct Flood:
    word_t* open
    word_t* waiting  # An item's states, until it is settled; later arrivals join them here.
    const Target* target
    const Mover* mover
    Py_ssize_t stride, plane
    uint64_t* tail

cdef struct Origin:
    uint64_t place
    const Sides* sides  # For each pose.
    Py_ssize_t row  # Only in the NEAR zone.
    word_t states[FLOOD_POSES]

# What some moves bring to one word of the row above, of the same row, and of the row below.
cdef struct Arrivals:
    word_t states[3][FLOOD_POSES]
    bint expected[3]


cdef inline int poses_of(const Flood* flood, Kind kind) noexcept nogil:
    return flood.mover.poses if kind == CUSTOM else 1 if kind == POINT else 2


cdef inline bint in_whole_cells(Kind kind) noexcept nogil:
    """Such a piece aims at a centre of its own, so no slide passes the target, and only a turn can cost 1."""
    return kind == POINT or kind == LOG


cdef inline bint affordable(const Flood* flood, const Origin* origin, Step step, Kind kind, int cost, Zone zone,
                            word_t* states) noexcept nogil:
    """Keep the states from which a step costs at most `cost`. Returns False if none can be new at that cost."""
    cdef const Sides* sides = origin.sides + step.from_pose
    cdef Py_ssize_t below = -2 if zone == ABOVE else 2
    cdef int spare
    if step.down == 0 and step.across == 0:
        if cost == 0:
            states[0] &= flood.target.must_turn[step.from_pose]
        return True
    if cost == 2 or (cost == 1 and in_whole_cells(kind)):
        return cost == 2
    if zone == NEAR:
        below = max(-2, min(2, 2 * origin.row - flood.target.twice_rows[step.from_pose]))
    # A step costs 1, plus half of what it adds to the estimate; `spare` is what it may add sideways.
    spare = 2 * cost - 2 - (abs(<int>below + step.down) - abs(<int>below))
    if spare < -abs(step.across) or spare - 2 >= abs(step.across):
        return False
    if spare < step.across:
        states[0] &= sides.left_by[1 + ((step.across - spare) >> 1)]
    elif spare < -step.across:
        states[0] &= ~sides.left_by[2 + ((step.across + spare) >> 1)]
    return True


cdef inline void take(const Flood* flood, const Origin* origin, Step step, Kind kind, int cost, Zone zone, int side,
                      Arrivals* arrivals) noexcept nogil:
    """Add what a step brings to the origin's own column of words, or with a `side` of -1 or 1, to the next one."""
    cdef word_t states = origin.states[step.from_pose]
    if side and step.cols != side:
        return
    if cost != ANY_COST and not affordable(flood, origin, step, kind, cost, zone, &states):
        return
    if step.gate:
        states &= flood.open[step.gate * flood.plane + word_of(origin.place) + step.gate_rows * flood.stride]
    if side:
        states = states >> 63 if side > 0 else states << 63
    elif step.cols:
        states = states << 1 if step.cols > 0 else states >> 1
    arrivals.states[1 + step.rows][step.to_pose] |= states
    arrivals.expected[1 + step.rows] = True


cdef inline void take_all(const Flood* flood, const Origin* origin, int pose, Kind kind, int cost, Zone zone, int side,
                          Arrivals* arrivals) noexcept nogil:
    cdef int count = 4 if kind == POINT else 5 if kind == LOG else 8, index
    cdef const Step* steps = &POINT_STEPS[0] if kind == POINT else &LOG_STEPS[0] if kind == LOG else &ROBOT_STEPS[0]
    cdef bint filled = cost == 0 and side == 0  # The first two steps slide along the row, as the fill has just done.
    if kind == CUSTOM:
        if origin.states[pose]:
            for index in range(flood.mover.forward.first[pose] + 2 * filled, flood.mover.forward.first[pose + 1]):
                take(flood, origin, flood.mover.forward.steps[index], kind, cost, zone, side, arrivals)
        return
    # Written out, as compilers will not unroll a loop with so large a body.
    steps += pose * count
    if not filled:
        take(flood, origin, steps[0], kind, cost, zone, side, arrivals)
        take(flood, origin, steps[1], kind, cost, zone, side, arrivals)
    take(flood, origin, steps[2], kind, cost, zone, side, arrivals)
    take(flood, origin, steps[3], kind, cost, zone, side, arrivals)
    if count > 4:
        take(flood, origin, steps[4], kind, cost, zone, side, arrivals)
    if count > 5:
        take(flood, origin, steps[5], kind, cost, zone, side, arrivals)
        take(flood, origin, steps[6], kind, cost, zone, side, arrivals)
        take(flood, origin, steps[7], kind, cost, zone, side, arrivals)


cdef inline void expect_nothing(Arrivals* arrivals) noexcept nogil:
    cdef int row, pose
    for row in range(3):
        arrivals.expected[row] = False
        for pose in range(FLOOD_POSES):
            arrivals.states[row][pose] = 0


cdef inline void gather(const Flood* flood, const Origin* origin, Kind kind, int cost, Zone zone, int side,
                        Arrivals* arrivals) noexcept nogil:
    cdef int pose
    expect_nothing(arrivals)
    take_all(flood, origin, 0, kind, cost, zone, side, arrivals)
    if poses_of(flood, kind) > 1:
        take_all(flood, origin, 1, kind, cost, zone, side, arrivals)
    for pose in range(2, poses_of(flood, kind)):
        take_all(flood, origin, pose, kind, cost, zone, side, arrivals)


cdef inline void offer(Flood* flood, uint64_t place, const word_t* states, int poses) noexcept nogil:
    """Add the open ones among `states` to those waiting in a word, and queue the word unless it is queued already."""
    cdef word_t before = 0, after = 0, waiting
    cdef size_t word
    cdef int pose
    for pose in range(poses):
        word = pose * flood.plane + word_of(place)
        waiting = flood.waiting[word]
        before |= waiting
        waiting |= states[pose] & flood.open[word]
        after |= waiting
        flood.waiting[word] = waiting
    # The place is written either way and kept only if needed, so there is no branch to mispredict.
    flood.tail[0] = place
    flood.tail += (1 + poses) * (<Py_ssize_t>(after != 0) - (before != 0))


cdef inline void offer_all(Flood* flood, uint64_t place, const Arrivals* arrivals, int poses) noexcept nogil:
    if arrivals.expected[1]:
        offer(flood, place, arrivals.states[1], poses)
    if arrivals.expected[0]:
        offer(flood, place - flood.stride, arrivals.states[0], poses)
    if arrivals.expected[2]:
        offer(flood, place + flood.stride, arrivals.states[2], poses)


cdef inline void spread(Flood* flood, const Origin* origin, Kind kind, int cost, Zone zone, int side) noexcept nogil:
    cdef Arrivals arrivals
    gather(flood, origin, kind, cost, zone, side, &arrivals)
    offer_all(flood, origin.place + place_of(side, side, cost), &arrivals, poses_of(flood, kind))


cdef inline void settle_pose(Flood* flood, Origin* origin, int pose, Kind kind, Zone zone,
                             Arrivals* arrivals) noexcept nogil:
    """Visit the waiting states, and all that they reach by sliding towards the target within their word."""
    cdef size_t word = pose * flood.plane + word_of(origin.place)
    cdef word_t open_states = flood.open[word]
    cdef word_t seeds = flood.waiting[word] | (arrivals.states[1][pose] & open_states)
    cdef word_t left = origin.sides[pose].left_by[1], right = ~origin.sides[pose].left_by[2]
    cdef word_t states = seeds | fill_right(seeds & left, open_states & left)
    if seeds & right:
        states |= fill_left(seeds & right, open_states & right)
    arrivals.states[1][pose] = flood.waiting[word] = 0
    flood.open[word] = open_states ^ states
    origin.states[pose] = states
    take_all(flood, origin, pose, kind, 0, zone, 0, arrivals)


cdef inline void settle(Flood* flood, Origin* origin, Kind kind, Zone zone, int first) noexcept nogil:
    """Settle pose `first` first, so that what it brings to the other within the word joins the same item."""
    cdef int poses = poses_of(flood, kind), pose
    cdef word_t left_over = 0
    cdef Arrivals arrivals
    expect_nothing(&arrivals)
    settle_pose(flood, origin, first, kind, zone, &arrivals)
    if poses > 1:
        settle_pose(flood, origin, 1 - first, kind, zone, &arrivals)
    for pose in range(2, poses):
        settle_pose(flood, origin, pose, kind, zone, &arrivals)
    for pose in range(poses):
        left_over |= arrivals.states[1][pose]
    arrivals.expected[1] = left_over != 0
    offer_all(flood, origin.place, &arrivals, poses)


cdef inline void expand_in(Flood* flood, uint64_t* item, Kind kind, int cost, Zone zone) noexcept nogil:
    cdef Origin origin
    cdef word_t occupied = 0
    cdef int pose
    origin.place = item[0]
    origin.sides = sides_of(flood.target, column_of(origin.place))
    origin.row = <uint32_t>word_of(origin.place) // <uint32_t>flood.stride if zone == NEAR else 0
    if cost == 0:
        # A robot pivots within its row from lying to upright on the way down, and the other way on the way up.
        if flood.target.must_turn[1] != 0 if kind == LOG else poses_of(flood, kind) > 1 and zone == BELOW:
            settle(flood, &origin, kind, zone, 1)
        else:
            settle(flood, &origin, kind, zone, 0)
    for pose in range(poses_of(flood, kind)):
        if cost == 0:
            item[1 + pose] = origin.states[pose]
        else:
            origin.states[pose] = item[1 + pose]
        occupied |= origin.states[pose]
    if cost:
        spread(flood, &origin, kind, cost, zone, 0)
    if occupied >> 63:
        spread(flood, &origin, kind, cost, zone, 1)
    if occupied & 1:
        spread(flood, &origin, kind, cost, zone, -1)


cdef inline void expand(Flood* flood, uint64_t* item, Kind kind, int cost) noexcept nogil:
    """Offer an item's moves of one cost. Cost 0 settles the item first."""
    if cost == 2 or (cost == 1 and in_whole_cells(kind)) or word_of(item[0]) < flood.target.first_near_word:
        expand_in(flood, item, kind, cost, ABOVE)
    elif word_of(item[0]) >= flood.target.end_near_word:
        expand_in(flood, item, kind, cost, BELOW)
    else:
        expand_in(flood, item, kind, cost, NEAR)


cdef inline int goal_pose(const Flood* flood, const uint64_t* item, Kind kind) noexcept nogil:
    """A pose in which a settled item holds a goal, or -1."""
    cdef int pose
    if unlikely(word_of(item[0]) - flood.target.first_goal_word <= flood.target.goal_span):
        for pose in range(poses_of(flood, kind)):
            if word_of(item[0]) == flood.target.goal_words[pose] and item[1 + pose] & flood.target.goal_bits[pose]:
                return pose
    return -1
