# Finds ways over level ground: states of one label, joined by steps that cost nothing or are lost in rounding.

from ...base.bits cimport bit
from ..box cimport gap_to
from ..query cimport with_ends_swapped


cdef Status plan_crossing(Workspace* space, const Query* query, Labels* labels, uint64_t entry, Trail* plan,
                          Call* call) noexcept nogil:
    """Stack the ways from one state to a start, or to one with a way down. Any will do, so it heads for the starts.

    Gives up once the crossings have seen so many states that finding the ways of all would be as quick.
    """
    cdef const StepTable* table = table_of_ways(space, query)
    cdef Query swapped = with_ends_swapped(query)
    cdef Label label = label_at(labels, index_in(entry))
    cdef Pricing pricing = pricing_of(labels.costs)
    cdef uint64_t few[FEW_SLOTS]
    cdef uint64_t few_more[FEW_SLOTS]
    # A state seen has two slots: its entry, and its parent's slot above the way from there.
    cdef Trail seen = Trail(&few[0], FEW_SLOTS, 2, False, True), queue = Trail(&few_more[0], FEW_SLOTS, 0, False, True)
    cdef uint64_t slot = 0, other, cell
    cdef Status status = GAVE_UP if 4 * labels.crossed > space.states else OK
    cdef Box starts = box_around(query.starts, query.start_count)
    cdef State state
    cdef Gap gap
    cdef int way
    labels.crossed += query.start_count // 4  # For the passes over them, which each crossing makes afresh.
    swapped.goal_count *= label == 0
    mark_goals(space, &swapped, True)
    seen.slots[0] = entry
    space.open[bit_in(entry) >> 6] &= ~bit(entry)
    while status == OK:
        entry, state = seen.slots[slot], state_at(space.layout, bit_in(seen.slots[slot]))
        cell, labels.crossed = state.row * space.layout.width + state.col, labels.crossed + 1
        if test_bit(space.marks, bit_in(entry)) or way_in(space, labels, table, entry, state.pose, cell, pricing) >= 0:
            break
        for way in range(table.first[state.pose], table.first[state.pose + 1]):
            other = entry + labels.ways_in[way].to_entry
            if not test_bit(space.open, bit_in(other)) or not can_step(space, entry, labels.ways_in + way):
                continue
            if label_at(labels, index_in(other)) == label == extended(label, labels.ways_in + way, cell, pricing):
                gap = gap_to(&starts, state.row + table.steps[way].rows, state.col + table.steps[way].cols)
                space.open[bit_in(other) >> 6] &= ~bit(other)
                if not push_word(&queue, (2 * gap.longer + gap.shorter) << 32 | seen.used):
                    status = NO_MEMORY
                if not append(&seen, other) or not append(&seen, slot << 32 | way):
                    status = NO_MEMORY
        status = status or (STOPPED if must_stop(call, 8 * table.most) else OK)
        if status == OK and (queue.used == 0 or 4 * labels.crossed > space.states):
            status = GAVE_UP
        slot = <uint32_t>pop_word(&queue) if status == OK else 0
    while slot and status == OK:
        status, slot = OK if append(plan, <uint32_t>seen.slots[slot + 1]) else NO_MEMORY, seen.slots[slot + 1] >> 32
    for slot in range(<size_t>seen.used // 2):
        space.open[bit_in(seen.slots[2 * slot]) >> 6] |= bit(seen.slots[2 * slot])
    mark_goals(space, &swapped, False)
    release(&seen)
    release(&queue)
    return status


cdef Status cross_level_ground(Workspace* space, const Query* query, Labels* labels, Trail* level,
                               Call* call) noexcept nogil:
    """All of it, breadth first. The listed states are marked until they get a way. Their queue follows the list."""
    cdef const StepTable* table = table_of_ways(space, query)
    cdef const StepTable* onward = &space.mover.backward if query.backward else &space.mover.forward
    cdef Py_ssize_t count = level.used, slot, head = count
    cdef uint64_t entry, target, tail, unused = 0
    cdef uint32_t poses = space.mover.poses, pose
    cdef int step
    if count and reserve(level, count + onward.most, 0, 0) < 0:
        return NO_MEMORY
    cdef uint64_t* steps = level.slots + 2 * count  # Those from one state to marked ones.
    for slot in range(count):
        entry = level.slots[slot]
        space.marks[bit_in(entry) >> 6] |= bit(entry) * (way_at(labels.ways, index_in(entry)) == LEVEL)
    for slot in range(count):
        entry = level.slots[slot]
        pose = <uint32_t>index_in(entry) % poses
        for step in range(table.first[pose], table.first[pose + 1]):
            if unlikely(is_level_with_a_way(space, labels, entry, entry + labels.ways_in[step].to_entry)):
                take_way(space, labels, entry, step, level)
        if must_stop(call, table.most):
            return STOPPED
    for slot in range(count, level.used):
        claim(space.marks, level.slots[slot], &unused)
    while head < level.used:
        entry, head, tail = level.slots[head], head + 1, 0
        pose = <uint32_t>index_in(entry) % poses
        for step in range(onward.first[pose], onward.first[pose + 1]):
            steps[tail], target = step, entry + labels.edges[step].to_entry
            count_bit(space.marks[bit_in(target) >> 6], target, &tail)
        for slot in range(<Py_ssize_t>tail):
            target = entry + labels.edges[steps[slot]].to_entry
            if take_way(space, labels, target, labels.edges[steps[slot]].opposite, level):
                claim(space.marks, target, &unused)
        if must_stop(call, 2 * onward.most):
            return STOPPED
    for slot in range(count):  # A search that stopped early leaves labels that nothing accounts for.
        space.marks[bit_in(level.slots[slot]) >> 6] = 0
    return OK


cdef inline bint is_level_with_a_way(const Workspace* space, const Labels* labels, uint64_t entry,
                                     uint64_t other) noexcept nogil:
    cdef word_t has_way = test_bit(space.masks, bit_in(other)) & ~test_bit(space.marks, bit_in(other))
    return has_way & (label_at(labels, index_in(other) & -has_way) == label_at(labels, index_in(entry)))


cdef inline bint take_way(const Workspace* space, Labels* labels, uint64_t entry, int way, Trail* queue) noexcept nogil:
    """If the state has none yet, and this one accounts for its label."""
    cdef const Edge* edge = labels.ways_in + way
    cdef uint32_t index = index_in(entry)
    cdef Label other = label_at(labels, index_in(entry + edge.to_entry))
    if way_at(labels.ways, index) != LEVEL or not can_step(space, entry, edge):
        return False
    if extended(other, edge, index // <uint32_t>space.mover.poses, pricing_of(labels.costs)) > label_at(labels, index):
        return False
    set_way(labels.ways, index, way)
    return append(queue, entry)
