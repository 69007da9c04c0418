# The word A*'s steps, each made by up to 64 states at once. word_astar.pyx explains detours and levels.
#
# A state is first offered: its bit is set in `waiting`, and its word is queued unless it is in the queue already. When
# the word's turn comes, it is settled: the waiting states are closed, and make the steps that add no detour. They make
# the other steps later, to seed the next two levels.
#
# Everything here is inlined. The compiler reads the steps from steps.h, and with a constant `detour`, `zone` and `side`
# it keeps only the shifts and masks that can apply.

from libc.stdint cimport int32_t, uint32_t
from libc.string cimport memset

from ...base.bits cimport fill_left, fill_right, word_t
from ...piece.move_tables cimport LOG_STEPS, POINT_STEPS, ROBOT_STEPS, Step
from .word_astar_target cimport GAPS, MOST_POSES, Sides, Target, sides_in_column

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

# Where a word's row lies, seen from the target. Each value is the direction, in rows, that leads towards the target.
cdef enum Zone:
    BELOW = -1
    NEAR = 0  # Some pose has its centre within half a cell of the target's row.
    ABOVE = 1

cdef enum:
    ROW_ABOVE
    SAME_ROW
    ROW_BELOW

cdef struct Place:
    uint32_t word  # Its index within a plane.
    int32_t column  # Its index within a row.

# This is an item of the queue. Until it is settled, its states are in `waiting`, where later offers can join them.
cdef struct Visit:
    Place place
    word_t states[MOST_POSES]

cdef struct Stepper:
    word_t* open
    word_t* waiting
    const Target* target
    Py_ssize_t stride, plane
    Visit* tail

# The word from which steps are being made. All but its place go by pose.
cdef struct Origin:
    Place place
    const Sides* columns
    Sides rows[MOST_POSES]
    word_t states[MOST_POSES]

# The states that some steps bring to one word of the row above, of the same row, and of the row below.
cdef struct Arrivals:
    word_t states[3][MOST_POSES]
    bint is_expected[3]  # Whether any step leads there. The compiler can work this out, and so drop the other rows.


cdef inline int poses_of(const piece_t* piece) noexcept nogil:
    return 1 if piece_t is Point else 2


# ---- What a step adds to the detour

cdef inline word_t approaching(const Sides* sides, int shift, int gap) noexcept nogil:
    """Return the states that a shift takes towards the target, from at least `gap` half cells away."""
    if shift > 0:
        return sides.before[1 + gap]
    return ~sides.before[2 - gap]


cdef inline word_t within_detour(const Stepper* stepper, const Origin* origin, Step step, int detour) noexcept nogil:
    """Return the states from which a step adds at most `detour`."""
    cdef const Sides* rows = origin.rows + step.from_pose
    cdef const Sides* columns = origin.columns + step.from_pose
    cdef word_t nearer_row, nearer_column
    if detour == 2:
        return ~<word_t>0
    if step.down and step.across:  # A pivot adds 1 for each axis along which it retreats.
        nearer_row = approaching(rows, step.down, 1)
        nearer_column = approaching(columns, step.across, 1)
        return nearer_row | nearer_column if detour else nearer_row & nearer_column
    if step.down:
        return approaching(rows, step.down, 2 - detour)
    if step.across:
        return approaching(columns, step.across, 2 - detour)
    if detour:
        return ~<word_t>0
    return stepper.target.must_turn[step.from_pose]  # A turn on the spot is free only if the estimate counts it.


cdef inline bint can_add(Step step, const piece_t* piece, int detour, Zone zone) noexcept nogil:
    """Return whether a step may add just `detour` from some state in a zone. This only saves time."""
    cdef int half_cells_nearer = step.down * zone
    if detour == 2:
        return True
    if detour == 0:
        return half_cells_nearer >= 0
    if piece_t is Robot:
        return -2 < half_cells_nearer < 2
    else:  # A slide adds 1 only if it passes the target, and these pieces aim at a place where their centre can be.
        return step.down == 0 and step.across == 0


# ---- Steps

cdef inline void make_step(const Stepper* stepper, const Origin* origin, Step step, const piece_t* piece, int detour,
                           Zone zone, int side, Arrivals* arrivals) noexcept nogil:
    """Add what a step brings to the origin's own column of words, or with a `side` of -1 or 1, to the next one."""
    if side and step.cols != side:
        return
    if not can_add(step, piece, detour, zone):
        return
    cdef word_t states = origin.states[step.from_pose] & within_detour(stepper, origin, step, detour)
    if step.gate:
        states &= stepper.open[step.gate * stepper.plane + origin.place.word + step.gate_rows * stepper.stride]
    if side > 0:
        states >>= 63
    elif side < 0:
        states <<= 63
    elif step.cols > 0:
        states <<= 1
    elif step.cols < 0:
        states >>= 1
    arrivals.states[SAME_ROW + step.rows][step.to_pose] |= states
    arrivals.is_expected[SAME_ROW + step.rows] = True


cdef inline void make_steps_of_pose(const Stepper* stepper, const Origin* origin, int pose, const piece_t* piece,
                                    int detour, Zone zone, int side, Arrivals* arrivals) noexcept nogil:
    """Make each step of one pose. They are written out, as compilers will not unroll a loop with so large a body."""
    cdef const Step* steps
    if piece_t is Point:
        steps = &POINT_STEPS[0]
    elif piece_t is Log:
        steps = &LOG_STEPS[5 * pose]
    else:
        steps = &ROBOT_STEPS[8 * pose]
    if detour or side:  # The first two steps slide along the row. Settling has made those that are free in the word.
        make_step(stepper, origin, steps[0], piece, detour, zone, side, arrivals)
        make_step(stepper, origin, steps[1], piece, detour, zone, side, arrivals)
    make_step(stepper, origin, steps[2], piece, detour, zone, side, arrivals)
    make_step(stepper, origin, steps[3], piece, detour, zone, side, arrivals)
    if piece_t is not Point:
        make_step(stepper, origin, steps[4], piece, detour, zone, side, arrivals)
    if piece_t is Robot:
        make_step(stepper, origin, steps[5], piece, detour, zone, side, arrivals)
        make_step(stepper, origin, steps[6], piece, detour, zone, side, arrivals)
        make_step(stepper, origin, steps[7], piece, detour, zone, side, arrivals)


cdef inline void step_into_column(Stepper* stepper, const Origin* origin, const piece_t* piece, int detour, Zone zone,
                                  int side) noexcept nogil:
    """Offer what the steps of every pose bring to the origin's own column of words, or to the one on a `side`."""
    cdef Arrivals arrivals
    memset(&arrivals, 0, sizeof(Arrivals))
    make_steps_of_pose(stepper, origin, 0, piece, detour, zone, side, &arrivals)
    if piece_t is not Point:
        make_steps_of_pose(stepper, origin, 1, piece, detour, zone, side, &arrivals)
    offer(stepper, Place(origin.place.word + side, origin.place.column + side), &arrivals, poses_of(piece))


cdef inline void step_out_of_column(Stepper* stepper, const Origin* origin, const piece_t* piece, int detour,
                                    Zone zone) noexcept nogil:
    """Offer what the states at the two ends of a word bring to the words beside it."""
    cdef word_t states = origin.states[0] | origin.states[poses_of(piece) - 1]
    if states >> 63:
        step_into_column(stepper, origin, piece, detour, zone, 1)
    if states & 1:
        step_into_column(stepper, origin, piece, detour, zone, -1)


# ---- Offers

cdef inline bint add_waiting(Stepper* stepper, Place place, const word_t* states, int poses) noexcept nogil:
    """Add the open ones among `states` to those that wait in a word. Returns whether the word must now be queued."""
    cdef word_t before = 0
    cdef word_t after = 0
    cdef word_t waiting
    cdef size_t word, pose
    for pose in range(<size_t>poses):
        word = pose * stepper.plane + place.word
        waiting = stepper.waiting[word]
        before |= waiting
        waiting |= states[pose] & stepper.open[word]
        after |= waiting
        stepper.waiting[word] = waiting
    return (after != 0) - (before != 0)  # This needs no branch, as `and` would.


cdef inline void queue_if(Stepper* stepper, Place place, bint is_needed) noexcept nogil:
    # The place is written either way and kept only if needed, so there is no branch to mispredict.
    stepper.tail.place = place
    stepper.tail += <Py_ssize_t>is_needed


cdef inline void offer(Stepper* stepper, Place place, const Arrivals* arrivals, int poses) noexcept nogil:
    """Offer the arrivals at a place, and at the places above and below it."""
    cdef Place above = Place(place.word - stepper.stride, place.column)
    cdef Place below = Place(place.word + stepper.stride, place.column)
    cdef const bint* is_expected = &arrivals.is_expected[0]
    cdef bint queues_place = is_expected[SAME_ROW] and add_waiting(stepper, place, arrivals.states[SAME_ROW], poses)
    cdef bint queues_above = is_expected[ROW_ABOVE] and add_waiting(stepper, above, arrivals.states[ROW_ABOVE], poses)
    cdef bint queues_below = is_expected[ROW_BELOW] and add_waiting(stepper, below, arrivals.states[ROW_BELOW], poses)
    # These stores come last, as a load waits for the address of every store before it, and the tail depends on loads.
    if is_expected[SAME_ROW]:
        queue_if(stepper, place, queues_place)
    if is_expected[ROW_ABOVE]:
        queue_if(stepper, above, queues_above)
    if is_expected[ROW_BELOW]:
        queue_if(stepper, below, queues_below)


# ---- Settling

cdef inline void settle_pose(Stepper* stepper, Origin* origin, int pose, const piece_t* piece, Zone zone,
                             Arrivals* arrivals) noexcept nogil:
    """Close a pose's waiting states, and all that they reach by sliding towards the target, and make the free steps."""
    cdef size_t word = pose * stepper.plane + origin.place.word
    cdef word_t open_states = stepper.open[word]
    cdef word_t seeds = stepper.waiting[word] | (arrivals.states[SAME_ROW][pose] & open_states)
    cdef word_t to_the_left = approaching(origin.columns + pose, 2, 0)
    cdef word_t to_the_right = approaching(origin.columns + pose, -2, 0)
    cdef word_t states = seeds | fill_right(seeds & to_the_left, open_states & to_the_left)
    if seeds & to_the_right:
        states |= fill_left(seeds & to_the_right, open_states & to_the_right)
    arrivals.states[SAME_ROW][pose] = 0
    stepper.waiting[word] = 0
    stepper.open[word] = open_states ^ states
    origin.states[pose] = states
    make_steps_of_pose(stepper, origin, pose, piece, 0, zone, 0, arrivals)


cdef inline void settle_poses(Stepper* stepper, Origin* origin, const piece_t* piece, Zone zone,
                              int first_pose) noexcept nogil:
    """Settle one pose and then the other, which takes in at once what the first brings to it within the word."""
    cdef Arrivals arrivals
    memset(&arrivals, 0, sizeof(Arrivals))
    settle_pose(stepper, origin, first_pose, piece, zone, &arrivals)
    if piece_t is not Point:
        settle_pose(stepper, origin, 1 - first_pose, piece, zone, &arrivals)
    arrivals.is_expected[SAME_ROW] = arrivals.states[SAME_ROW][first_pose] != 0
    offer(stepper, origin.place, &arrivals, poses_of(piece))


cdef inline bint settles_upright_first(const Target* target, const piece_t* piece, Zone zone) noexcept nogil:
    """Return whether the free steps within a row lead from pose 1 to pose 0, rather than from 0 to 1."""
    if piece_t is Log:
        return target.must_turn[1] != 0
    elif piece_t is Robot:
        return zone == BELOW
    else:
        return False


# ---- Visits

cdef inline void step_from_zone(Stepper* stepper, Visit* visit, const piece_t* piece, int detour,
                                Zone zone) noexcept nogil:
    cdef const Target* target = stepper.target
    cdef Origin origin
    cdef int pose, gap
    cdef bint is_above
    origin.place = visit.place
    origin.columns = sides_in_column(target, visit.place.column)
    for pose in range(poses_of(piece)):
        origin.states[pose] = visit.states[pose]
        for gap in range(GAPS):
            is_above = origin.place.word < target.words_above[pose][gap] if zone == NEAR else zone == ABOVE
            origin.rows[pose].before[gap] = -<word_t>is_above
    if detour:
        step_into_column(stepper, &origin, piece, detour, zone, 0)
    else:
        if settles_upright_first(target, piece, zone):
            settle_poses(stepper, &origin, piece, zone, 1)
        else:
            settle_poses(stepper, &origin, piece, zone, 0)
        for pose in range(poses_of(piece)):
            visit.states[pose] = origin.states[pose]
    step_out_of_column(stepper, &origin, piece, detour, zone)


cdef inline void step_from(Stepper* stepper, Visit* visit, const piece_t* piece, int detour) noexcept nogil:
    """Offer what a visit's states reach by the steps that add `detour`. With a detour of 0, this settles the visit."""
    cdef bint zone_matters = detour == 0 or (detour == 1 and piece_t is Robot)
    if not zone_matters or visit.place.word < stepper.target.first_near_word:
        step_from_zone(stepper, visit, piece, detour, ABOVE)
    elif visit.place.word >= stepper.target.end_near_word:
        step_from_zone(stepper, visit, piece, detour, BELOW)
    else:
        step_from_zone(stepper, visit, piece, detour, NEAR)
