# How the bucket search turns costs into keys. No step may lead to a lower key, and if costs that differ share a key,
# every step must lead to a higher one: the states of a key then need no order.

from libc.stdint cimport INT64_MAX, UINT64_MAX, int64_t, uint64_t

from ...piece.step_costs cimport Cost, Costs, as_real
from ..box cimport Box, Gap, Offset, box_around, gap_to, offset_between
from ..query cimport Query
from ..workspace cimport Workspace

cdef enum Keying:
    WHOLE  # The cost itself, plus the estimate.
    SCALED  # Those two in multiples of the least that a step can add to them.
    BITS  # The float's own bits, for where a step may add nothing, or be lost in rounding.

cdef enum:
    FRACTION_BITS = 12  # Of a WHOLE estimate, before it is rounded down.

cdef struct Keys:
    Keying keying
    bint whole, guided
    double scale
    # The estimate.
    Box goals
    double straight, diagonal
    int64_t whole_straight, whole_diagonal
    double per_pose, per_width
    int64_t width


cdef inline void choose_keys(Keys* keys, const Workspace* space, const Query* query, const Costs* costs) noexcept nogil:
    cdef double cheapest = costs.cheapest, dearest = costs.dearest, head = 0
    cdef double states = <double>space.layout.height * space.layout.width * space.mover.poses, share = 0
    cdef Py_ssize_t start
    cdef Offset way
    for start in range(query.start_count if query.initial != NULL else 0):
        head = max(head, as_real(query.initial[start], costs.whole))
    keys.whole, keys.guided = costs.whole, costs.guides and query.goal_count > 0 and not query.every_goal
    if keys.guided:  # From among the goals, an estimate rules out too little.
        keys.goals = box_around(query.goals, query.goal_count)
        way = offset_between(box_around(query.starts, query.start_count), keys.goals)
        keys.guided = way.down != 0 or way.across != 0
    if keys.guided:
        share = 31.0 / 32  # A full estimate would let a step add nothing.
    # With keys below 2^40, rounding errs by far less than this margin of a thousandth.
    keys.scale = 1.001 / (cheapest * (1 - share)) if cheapest > 1e-300 else 0
    cdef bint is_fine_already = costs.whole and (dearest < 256 or keys.scale > 0.5)
    if keys.scale and 3 * (head + dearest * states) * keys.scale < 1e12 and not is_fine_already:
        keys.keying = SCALED
    else:
        keys.keying = WHOLE if costs.whole else BITS
        keys.guided &= costs.whole and costs.straight < 1e6
    if keys.guided:
        keys.width = space.layout.width
        keys.per_pose, keys.per_width = 1.0 / space.mover.poses, 1.0 / keys.width
        keys.straight, keys.diagonal = share * costs.straight, share * costs.diagonal
        if keys.keying == WHOLE:
            keys.whole_straight = <int64_t>(costs.straight * (1 << FRACTION_BITS))
            keys.whole_diagonal = <int64_t>(costs.diagonal * (1 << FRACTION_BITS))


cdef inline Gap gap_from(const Keys* keys, int64_t label_index) noexcept nogil:
    # Multiplying is quicker than dividing, and with the half added is exact at these sizes.
    cdef int64_t cell = <int64_t>((label_index + 0.5) * keys.per_pose) if keys.per_pose < 1 else label_index
    cdef int64_t row = <int64_t>((cell + 0.5) * keys.per_width)
    return gap_to(&keys.goals, row, cell - row * keys.width)


cdef inline uint64_t key_of(const Keys* keys, Cost cost, size_t label_index, bint guided) noexcept nogil:
    cdef Gap gap = gap_from(keys, label_index) if guided else Gap(0, 0)
    cdef double total = as_real(cost, keys.whole)
    cdef int64_t estimate
    if keys.keying == SCALED:
        if guided:
            total += keys.straight * gap.longer + keys.diagonal * gap.shorter
        return <int64_t>(total * keys.scale)
    if guided:
        estimate = keys.whole_straight * gap.longer + keys.whole_diagonal * gap.shorter
        return cost.whole + (estimate >> FRACTION_BITS)
    return cost.whole


cdef inline uint64_t last_key(const Keys* keys, Cost limit) noexcept nogil:
    """No state on a way within the limit has a greater key."""
    if limit.whole == INT64_MAX or (keys.keying == SCALED and as_real(limit, keys.whole) * keys.scale > 1e12):
        return UINT64_MAX
    return key_of(keys, limit, 0, False)


cdef inline uint64_t least_label(const Keys* keys, uint64_t key) noexcept nogil:
    """With no estimate, a bound below every label that has this key or a greater one."""
    cdef Cost cost
    cost.whole = key
    if keys.keying == SCALED and keys.whole:
        cost.whole = <int64_t>(max(key - 1.0, 0) / keys.scale)
    elif keys.keying == SCALED:
        cost.real = max(key - 1.0, 0) / keys.scale
    return cost.whole
