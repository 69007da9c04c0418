# Moves made by up to 64 states at once, for the word A*. word_astar.pyx explains costs and levels.
#
# Everything here is inlined. The compiler reads the steps from steps.h, and with a constant `cost`, `zone` and `side`
# keeps only the shifts and masks that can apply.

from libc.stdint cimport uint64_t
from libc.string cimport memset

from ...base.bits cimport fill_left, fill_right, word_t
from ...piece.move_tables cimport LOG_STEPS, POINT_STEPS, ROBOT_STEPS, Step
from .target cimport FLOOD_POSES, Sides, Target
from .word_trail cimport column_of, place_of, word_of

# The piece is a type, so that Cython drops the other pieces' code. Left to the C compiler, that takes it a minute.
cdef struct Point:
    char unused
cdef struct Log:
    char unused
cdef struct Robot:
    char unused

ctypedef fused piece_t:
    Point
    Log
    Robot

cdef enum Zone:  # Of a word's row, as the direction in which the target lies.
    BELOW = -1  # By a cell or more, in every pose.
    NEAR
    ABOVE

cdef struct Flood:
    word_t* open
    word_t* waiting  # An item's states, until it is settled; later arrivals join them here.
    const Target* target
    Py_ssize_t stride, plane
    uint64_t* tail

cdef struct Origin:
    uint64_t place
    const Sides* columns  # These go by pose.
    Sides rows[FLOOD_POSES]
    word_t states[FLOOD_POSES]

# What some moves bring to one word of the row above, of the same row, and of the row below.
cdef struct Arrivals:
    word_t states[3][FLOOD_POSES]
    bint expected[3]


cdef inline int poses_of(const piece_t* piece) noexcept nogil:
    return 1 if piece_t is Point else 2


cdef inline word_t approaching(const Sides* sides, int shift, int gap) noexcept nogil:
    """The states that a shift takes towards the target, from at least `gap` half cells away."""
    return sides.before[1 + gap] if shift > 0 else ~sides.before[2 - gap]


cdef inline word_t affordable(const Flood* flood, const Origin* origin, Step step, int cost) noexcept nogil:
    """The states from which a step costs at most `cost`."""
    cdef const Sides* rows = origin.rows + step.from_pose
    cdef const Sides* columns = origin.columns + step.from_pose
    cdef word_t down, across
    if cost == 2 or step.down == step.across == 0:
        return ~<word_t>0 if cost else flood.target.must_turn[step.from_pose]
    if step.down and step.across:  # A pivot costs 1 for each axis along which it retreats.
        down, across = approaching(rows, step.down, 1), approaching(columns, step.across, 1)
        return down | across if cost else down & across
    return approaching(rows if step.down else columns, step.down + step.across, 2 - cost)


cdef inline void take(const Flood* flood, const Origin* origin, Step step, const piece_t* piece, int cost, Zone zone,
                      int side, Arrivals* arrivals) noexcept nogil:
    """Add what a step brings to the origin's own column of words, or with a `side` of -1 or 1, to the next one."""
    if (side and step.cols != side) or (cost < 2 and step.down * zone < -cost):
        return
    # A slide costs 1 only if it passes the target, and the other pieces aim at a centre of their own.
    if cost == 1 and ((step.down or step.across) if piece_t is not Robot else step.down * zone == 2):
        return
    cdef word_t states = origin.states[step.from_pose] & affordable(flood, origin, step, cost)
    if step.gate:
        states &= flood.open[step.gate * flood.plane + word_of(origin.place) + step.gate_rows * flood.stride]
    if side:
        states = states >> 63 if side > 0 else states << 63
    elif step.cols:
        states = states << 1 if step.cols > 0 else states >> 1
    arrivals.states[1 + step.rows][step.to_pose] |= states
    arrivals.expected[1 + step.rows] = True


cdef inline void take_all(const Flood* flood, const Origin* origin, int pose, const piece_t* piece, int cost, Zone zone,
                          int side, Arrivals* arrivals) noexcept nogil:
    """Written out, as compilers will not unroll a loop with so large a body."""
    cdef const Step* steps = &POINT_STEPS[0]
    if piece_t is not Point:
        steps = &LOG_STEPS[5 * pose] if piece_t is Log else &ROBOT_STEPS[8 * pose]
    if cost or side:  # The first two steps slide along the row, which else the fill has just done.
        take(flood, origin, steps[0], piece, cost, zone, side, arrivals)
        take(flood, origin, steps[1], piece, cost, zone, side, arrivals)
    take(flood, origin, steps[2], piece, cost, zone, side, arrivals)
    take(flood, origin, steps[3], piece, cost, zone, side, arrivals)
    if piece_t is not Point:
        take(flood, origin, steps[4], piece, cost, zone, side, arrivals)
    if piece_t is Robot:
        take(flood, origin, steps[5], piece, cost, zone, side, arrivals)
        take(flood, origin, steps[6], piece, cost, zone, side, arrivals)
        take(flood, origin, steps[7], piece, cost, zone, side, arrivals)


cdef inline bint join(Flood* flood, uint64_t place, const word_t* states, int poses) noexcept nogil:
    """Add the open ones among `states` to those waiting in a word. Returns whether they are its first."""
    cdef word_t before = 0, after = 0, waiting
    cdef size_t word, pose
    for pose in range(<size_t>poses):
        word = pose * flood.plane + word_of(place)
        waiting = flood.waiting[word]
        before |= waiting
        waiting |= states[pose] & flood.open[word]
        after |= waiting
        flood.waiting[word] = waiting
    return (after != 0) - (before != 0)


cdef inline void queue(Flood* flood, uint64_t place, bint needed, int poses) noexcept nogil:
    # The place is written either way and kept only if needed, so there is no branch to mispredict.
    flood.tail[0] = place
    flood.tail += (1 + poses) * <Py_ssize_t>needed


cdef inline void offer(Flood* flood, uint64_t place, const Arrivals* arrivals, int poses) noexcept nogil:
    cdef bint level = arrivals.expected[1] and join(flood, place, arrivals.states[1], poses)
    cdef bint above = arrivals.expected[0] and join(flood, place - flood.stride, arrivals.states[0], poses)
    cdef bint below = arrivals.expected[2] and join(flood, place + flood.stride, arrivals.states[2], poses)
    # Queued last: a load waits for the address of every store before it, and the tail depends on these loads.
    if arrivals.expected[1]:
        queue(flood, place, level, poses)
    if arrivals.expected[0]:
        queue(flood, place - flood.stride, above, poses)
    if arrivals.expected[2]:
        queue(flood, place + flood.stride, below, poses)


cdef inline void spread(Flood* flood, const Origin* origin, const piece_t* piece, int cost, Zone zone,
                        int side) noexcept nogil:
    cdef Arrivals arrivals
    memset(&arrivals, 0, sizeof(Arrivals))
    take_all(flood, origin, 0, piece, cost, zone, side, &arrivals)
    if piece_t is not Point:
        take_all(flood, origin, 1, piece, cost, zone, side, &arrivals)
    offer(flood, origin.place + place_of(side, side, cost), &arrivals, poses_of(piece))


cdef inline void settle_pose(Flood* flood, Origin* origin, int pose, const piece_t* piece, Zone zone,
                             Arrivals* arrivals) noexcept nogil:
    """Visit the waiting states, and all that they reach by sliding towards the target within their word."""
    cdef size_t word = pose * flood.plane + word_of(origin.place)
    cdef word_t open_states = flood.open[word], seeds = flood.waiting[word] | (arrivals.states[1][pose] & open_states)
    cdef word_t left = approaching(origin.columns + pose, 2, 0), right = approaching(origin.columns + pose, -2, 0)
    cdef word_t states = seeds | fill_right(seeds & left, open_states & left)
    if seeds & right:
        states |= fill_left(seeds & right, open_states & right)
    arrivals.states[1][pose] = flood.waiting[word] = 0
    flood.open[word], origin.states[pose] = open_states ^ states, states
    take_all(flood, origin, pose, piece, 0, zone, 0, arrivals)


cdef inline void settle(Flood* flood, Origin* origin, const piece_t* piece, Zone zone, int first) noexcept nogil:
    """Settle pose `first` first, so that what it brings to the other within the word joins the same item."""
    cdef Arrivals arrivals
    memset(&arrivals, 0, sizeof(Arrivals))
    settle_pose(flood, origin, first, piece, zone, &arrivals)
    if piece_t is not Point:
        settle_pose(flood, origin, 1 - first, piece, zone, &arrivals)
    arrivals.expected[1] = arrivals.states[1][first] != 0
    offer(flood, origin.place, &arrivals, poses_of(piece))


cdef inline void make_moves_in(Flood* flood, uint64_t* item, const piece_t* piece, int cost, Zone zone) noexcept nogil:
    cdef Origin origin
    cdef int poses = poses_of(piece), pose, gap
    origin.place = item[0]
    origin.columns = flood.target.columns[max(0, min(3, column_of(item[0]) - flood.target.last_left_column))]
    for pose in range(poses):
        origin.states[pose] = item[1 + pose]
        for gap in range(4):
            origin.rows[pose].before[gap] = -<word_t>(
                zone == ABOVE or (zone == NEAR and word_of(item[0]) < flood.target.words_above[pose][gap])
            )
    if cost:
        spread(flood, &origin, piece, cost, zone, 0)
    # A robot pivots within its row from lying to upright on the way down, and the other way on the way up.
    elif flood.target.must_turn[1] if piece_t is Log else piece_t is Robot and zone == BELOW:
        settle(flood, &origin, piece, zone, 1)
    else:
        settle(flood, &origin, piece, zone, 0)
    if not cost:
        item[1], item[poses] = origin.states[0], origin.states[poses - 1]
    if (origin.states[0] | origin.states[poses - 1]) >> 63:
        spread(flood, &origin, piece, cost, zone, 1)
    if (origin.states[0] | origin.states[poses - 1]) & 1:
        spread(flood, &origin, piece, cost, zone, -1)


cdef inline void make_moves(Flood* flood, uint64_t* item, const piece_t* piece, int cost) noexcept nogil:
    """Offer an item's moves of one cost. The free ones come first, and settle it."""
    cdef bint any_zone = cost == 2 or (cost == 1 and piece_t is not Robot)
    if any_zone or word_of(item[0]) < flood.target.first_near_word:
        make_moves_in(flood, item, piece, cost, ABOVE)
    elif word_of(item[0]) >= flood.target.end_near_word:
        make_moves_in(flood, item, piece, cost, BELOW)
    else:
        make_moves_in(flood, item, piece, cost, NEAR)
