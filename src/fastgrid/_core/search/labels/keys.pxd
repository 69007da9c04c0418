# How the bucket search turns the cost of a state, plus an estimate of the cost from it to a goal, into a whole key.
#
# No step may lead to a lower key. If different costs can share a key, every step must lead to a higher one. In both
# cases, the states of one key cannot lower each other's labels, and so they need no order.

from libc.stdint cimport INT64_MAX, UINT64_MAX, int64_t, uint64_t

from ...base.thresholds cimport DEAREST_UNSCALED_STEP, ESTIMATE_PARTS, LEAST_COSTS_PER_SCALED_KEY
from ...piece.step_costs cimport Cost, Costs, as_real
from ..box cimport Box, Gap, box_around, gap_between, gap_to
from ..query cimport Query
from ..workspace cimport Workspace, count_states
from .edges cimport Label, cost_of
from .goals cimport seeks_nearest_goal
from .label_table cimport Labels, dearest_initial_label

cdef enum Keying:
    WHOLE  # The key is the cost plus the estimate, rounded down.
    SCALED  # The key is that sum in multiples of the least that a step can add to it.
    BITS  # The key is the bits of a real cost. This serves where a step may add nothing, or be lost in rounding.

cdef enum:
    FRACTION_BITS = 12  # The rates of a WHOLE estimate have so many bits after the point.
    GREATEST_WHOLE_RATE = 1_000_000  # Below this, such an estimate cannot overflow.


cdef extern from *:
    const double GREATEST_SCALED_KEY "1e12"
    const double ROUNDING_MARGIN "1.001"  # Up to that key, rounding errs by far less than this.
    const double LEAST_SCALED_STEP "1e-300"  # The reciprocal of a smaller cost might overflow.

cdef struct Keys:
    Keying keying
    bint whole  # Whether the costs are.
    double scale  # This multiplies a cost to give a SCALED key.
    bint guided  # Whether there is an estimate. The members below serve only for that.
    Box goals
    double straight, diagonal  # These are the rates of a SCALED estimate, as in Costs.
    int64_t whole_straight, whole_diagonal  # These are the rates of a WHOLE estimate.
    int64_t width
    double per_pose, per_width  # These are the reciprocals of the number of poses and of the width.


cdef inline void choose_keys(Keys* keys, const Workspace* space, const Query* query,
                             const Labels* labels) noexcept nogil:
    cdef const Costs* costs = labels.costs
    keys.whole = costs.whole
    keys.guided = costs.guides and seeks_nearest_goal(query)
    if keys.guided:
        keys.goals = box_around(query.goals, query.goal_count)
        keys.guided = gap_between(labels.starts, keys.goals).longer > 0  # From among the goals, it rules out little.

    cdef double estimate_share = 1 - 1.0 / ESTIMATE_PARTS if keys.guided else 0
    keys.scale = 0
    if costs.cheapest > LEAST_SCALED_STEP:
        keys.scale = ROUNDING_MARGIN / (costs.cheapest * (1 - estimate_share))
    if should_scale(space, query, costs, keys.scale):
        keys.keying = SCALED
    elif costs.whole:
        keys.keying = WHOLE
        keys.guided = keys.guided and costs.straight < GREATEST_WHOLE_RATE
    else:
        keys.keying = BITS
        keys.guided = False
    if keys.guided:
        describe_estimate(keys, space, costs, estimate_share)


cdef inline bint should_scale(const Workspace* space, const Query* query, const Costs* costs,
                              double scale) noexcept nogil:
    """Return whether scaled keys would be safe from rounding, and would put more states in a bucket."""
    if scale == 0:
        return False
    if costs.whole and (costs.dearest < DEAREST_UNSCALED_STEP or LEAST_COSTS_PER_SCALED_KEY * scale > 1):
        return False
    cdef double dearest_start = as_real(cost_of(dearest_initial_label(query)), costs.whole)
    cdef double dearest_label = dearest_start + costs.dearest * count_states(space)
    return 3 * dearest_label * scale < GREATEST_SCALED_KEY  # No estimate is more than twice that label.


cdef inline void describe_estimate(Keys* keys, const Workspace* space, const Costs* costs, double share) noexcept nogil:
    keys.width = space.layout.width
    keys.per_pose = 1.0 / space.mover.poses
    keys.per_width = 1.0 / keys.width
    if keys.keying == SCALED:
        keys.straight = share * costs.straight
        keys.diagonal = share * costs.diagonal
    else:
        keys.whole_straight = <int64_t>(costs.straight * (1 << FRACTION_BITS))
        keys.whole_diagonal = <int64_t>(costs.diagonal * (1 << FRACTION_BITS))


cdef inline Gap gap_to_goals(const Keys* keys, int64_t index) noexcept nogil:
    # Multiplying is quicker than dividing, and with the half added it is exact at these sizes.
    cdef int64_t cell = index
    if keys.per_pose < 1:
        cell = <int64_t>((index + 0.5) * keys.per_pose)
    cdef int64_t row = <int64_t>((cell + 0.5) * keys.per_width)
    return gap_to(&keys.goals, row, cell - row * keys.width)


cdef inline uint64_t key_of(const Keys* keys, Label label, size_t index, bint guided) noexcept nogil:
    """Return the key of the state at an index. `guided` is an argument so that a loop can be compiled for each case."""
    cdef double total = as_real(cost_of(label), keys.whole)
    if not guided:
        return <int64_t>(total * keys.scale) if keys.keying == SCALED else label
    cdef Gap gap = gap_to_goals(keys, index)
    if keys.keying == SCALED:
        total += keys.straight * gap.longer + keys.diagonal * gap.shorter
        return <int64_t>(total * keys.scale)
    cdef int64_t estimate = keys.whole_straight * gap.longer + keys.whole_diagonal * gap.shorter
    return label + (estimate >> FRACTION_BITS)


cdef inline uint64_t last_key(const Keys* keys, Cost limit) noexcept nogil:
    """Return the greatest key that a state can have on a route within the limit."""
    if limit.whole == INT64_MAX:
        return UINT64_MAX
    if keys.keying == SCALED and as_real(limit, keys.whole) * keys.scale > GREATEST_SCALED_KEY:
        return UINT64_MAX
    return key_of(keys, limit.whole, 0, False)


cdef inline Label least_label(const Keys* keys, uint64_t key) noexcept nogil:
    """Return a bound below every label that has this key or a greater one. There must be no estimate."""
    if keys.keying != SCALED:
        return key
    cdef Cost bound
    bound.real = max(key - 1.0, 0) / keys.scale
    return <int64_t>bound.real if keys.whole else bound.whole
