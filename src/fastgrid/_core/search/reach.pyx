"""A flood that finds which states one end of a query can reach, and no distances.

It needs no order, so it takes 64 states at a time, for any piece. It can be paused, so that it runs beside a search.
It needs walls that stand still. It never misses a state, so SHUT_IN proves that there is no route. It may include
states that a limit or a price rules out, so MET proves nothing.
"""

from libc.math cimport INFINITY

from ..base.bits cimport bit, count_bits, fill_left, fill_right, lowest_bit, straddle, test_bit
from ..base.layout cimport bit_of, bit_offset, state_at
from ..base.scratch cimport grow_scratch, lent_scratch, release_scratch
from ..base.thresholds cimport POCKET_STATES
from ..piece.move_tables cimport Step, count_steps
from ..piece.step_costs cimport real_price

cdef enum:  # On the meter.
    WORK_PER_STEP = 5
    WORK_PER_PRICE = 2


cdef void open_reach(Reach* reach, const Workspace* space, const Query* query, bint from_goals,
                     word_t* seen) noexcept nogil:
    """Set up a flood from the starts, or backwards from the goals. `seen` must be all zero."""
    reach.layout = space.layout
    reach.backward = query.backward != from_goals
    reach.table = &space.mover.backward if reach.backward else &space.mover.forward
    reach.barriers = query.costs if has_prices_by_step(space, query.costs) else NULL
    reach.fits = space.fits
    if space.fits == NULL:
        reach.fits = space.open
    reach.seen = seen
    reach.seeds = query.goals if from_goals else query.starts
    reach.seed_count = query.goal_count if from_goals else query.start_count
    reach.others = query.starts if from_goals else query.goals
    reach.other_count = query.start_count if from_goals else query.goal_count
    reach.queue = lent_scratch(reach.few_visits, sizeof(reach.few_visits))
    reach.head = 0
    reach.tail = 0
    reach.work = 0


cdef Finding spread(Reach* reach, int64_t most_work) noexcept nogil:
    """Go on until the flood has done about `most_work` in all. New seeds may be given after SHUT_IN."""
    while reach.work < most_work and not is_finished(reach):
        if not reserve(reach):
            return OUT_OF_MEMORY
        if reach.seed_count > 0:
            add_seed(reach)
        else:
            expand(reach, take_visit(reach))
    return finding_of(reach)


cdef Finding spread_in_pocket(Reach* reach) noexcept nogil:
    """Go on only while the flood looks as if it were in a pocket, which on most maps it soon does not."""
    cdef Py_ssize_t states = reach.seed_count
    cdef Visit visit
    while states <= POCKET_STATES and not is_finished(reach):
        if not reserve(reach):
            return OUT_OF_MEMORY
        if reach.seed_count > 0:
            add_seed(reach)
        else:
            visit = take_visit(reach)
            expand(reach, visit)
            states += count_bits(reach.seen[visit.word])
    return finding_of(reach)


cdef void close_reach(Reach* reach) noexcept nogil:
    """Clear `seen` again, and free the queue."""
    cdef Visit visit
    for visit in (<Visit*>reach.queue.memory)[:reach.tail]:
        reach.seen[visit.word] = 0
    release_scratch(&reach.queue)


cdef bint has_prices_by_step(const Workspace* space, const Costs* costs) noexcept nogil:
    """Return whether steps differ in their prices. Where all share them, an impassable cell is a wall already."""
    cdef int step
    if costs == NULL:
        return False
    for step in range(1, count_steps(space.mover)):
        if costs.tariffs[step].prices != costs.tariffs[0].prices:
            return True
    return False


cdef inline bint is_finished(const Reach* reach) noexcept nogil:
    return reach.seed_count == 0 and reach.head == reach.tail


cdef inline Finding finding_of(Reach* reach) noexcept nogil:
    # Until the flood has ended, a pass over the other end must not outweigh it.
    if (is_finished(reach) or reach.other_count <= reach.work) and has_met_others(reach):
        return MET
    return SHUT_IN if is_finished(reach) else UNDECIDED


cdef inline bint reserve(Reach* reach) noexcept nogil:
    """Let the queue take what one visit can add: a step may land in two words."""
    cdef Py_ssize_t needed = reach.tail + 2 * reach.table.most + 1
    return grow_scratch(&reach.queue, needed * sizeof(Visit), reach.tail * sizeof(Visit))


cdef inline void add_seed(Reach* reach) noexcept nogil:
    cdef size_t index = bit_of(reach.layout, reach.seeds[0])
    offer(reach, index >> 6, reach.seeds[0].pose, bit(index))
    reach.seeds += 1
    reach.seed_count -= 1
    reach.work += WORK_PER_STEP


cdef inline Visit take_visit(Reach* reach) noexcept nogil:
    reach.head += 1
    return (<Visit*>reach.queue.memory)[reach.head - 1]


cdef inline bint has_met_others(Reach* reach) noexcept nogil:
    cdef State other
    reach.work += reach.other_count
    for other in reach.others[:reach.other_count]:
        if test_bit(reach.seen, bit_of(reach.layout, other)):
            return True
    return False


cdef inline void offer(Reach* reach, size_t word, int pose, word_t states) noexcept nogil:
    """Add those of some states that fit and are new."""
    if states == 0:  # The word may then lie past the last plane.
        return
    states &= reach.fits[word] & ~reach.seen[word]
    if states:
        reach.seen[word] |= states
        (<Visit*>reach.queue.memory)[reach.tail] = Visit(word, pose)
        reach.tail += 1


cdef inline void expand(Reach* reach, Visit visit) noexcept nogil:
    """Make every step from all the states that a word has."""
    cdef const Step* first = reach.table.steps + reach.table.first[visit.pose]
    cdef const Step* end = reach.table.steps + reach.table.first[visit.pose + 1]
    cdef const Step* step = first
    cdef word_t states = reach.seen[visit.word]
    if reach.barriers == NULL:
        while step < end:
            states = slide(step, states, reach.fits[visit.word])
            step += 1
    reach.seen[visit.word] = states

    step = first
    while step < end:
        make_step(reach, step, visit.word, states)
        step += 1
    reach.work += WORK_PER_STEP * (end - first) + 1


cdef inline word_t slide(const Step* step, word_t states, word_t fits) noexcept nogil:
    """If a step slides one cell along its row with no gate, repeat it as far as the word allows."""
    if step.rows != 0 or step.gate or step.to_pose != step.from_pose:
        return states
    if step.cols == 1:
        return fill_right(states, fits)
    if step.cols == -1:
        return fill_left(states, fits)
    return states


cdef inline void make_step(Reach* reach, const Step* step, size_t word, word_t states) noexcept nogil:
    cdef size_t gate, target
    if step.gate:
        gate = 64 * word + bit_offset(reach.layout, step.gate - step.from_pose, step.gate_rows, step.gate_cols)
        states &= straddle(reach.fits[gate >> 6], reach.fits[(gate >> 6) + 1], gate & 63)
    if reach.barriers != NULL:
        states = affordable(reach, step, word, states)
    target = 64 * word + bit_offset(reach.layout, step.to_pose - step.from_pose, step.rows, step.cols)
    offer(reach, target >> 6, step.to_pose, states << (target & 63))
    # Two shifts, as one by 64 would be undefined.
    offer(reach, (target >> 6) + 1, step.to_pose, states >> 1 >> (63 - (target & 63)))


cdef word_t affordable(Reach* reach, const Step* step, size_t word, word_t states) noexcept nogil:
    """Keep the states from which a step leads somewhere new, and does not land on an impassable price."""
    cdef const void* prices = reach.barriers.tariffs[reach.table.forward_index[step - reach.table.steps]].prices
    if prices == NULL:
        return states
    cdef size_t target = 64 * word + bit_offset(reach.layout, step.to_pose - step.from_pose, step.rows, step.cols)
    cdef State first = state_at(reach.layout, 64 * word)
    cdef Py_ssize_t first_cell = first.row * reach.layout.width + first.col
    if not reach.backward:  # A backward step leaves from the cell on which the real one lands.
        first_cell += step.rows * reach.layout.width + step.cols
    cdef word_t kept = 0
    cdef int column
    while states:
        column = lowest_bit(states)
        states &= states - 1
        reach.work += WORK_PER_PRICE
        if test_bit(reach.fits, target + column) and not test_bit(reach.seen, target + column):
            if real_price(prices, first_cell + column, reach.barriers.kind) != INFINITY:
                kept |= bit(column)
    return kept
