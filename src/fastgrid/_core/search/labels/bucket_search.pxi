# Dijkstra's search, or A*, on a queue of buckets.
#
# Applies to any piece and any costs, but not to a field of int32.
# Spends work on each step from each state.
# Exact, as states leave the queue in order of their keys, and those of one key need no order (see keys.pxd). So they
# are taken in batches, and each stage of a batch is a short loop with no branch that depends on the map.

from libc.stdint cimport uint8_t

from ...base.bits cimport claim, count_bit, prefetch, test_bit, unlikely, word_t
from ...base.call cimport spend
from ...base.layout cimport bit_of
from ...piece.move_tables cimport StepTable
from ...piece.step_costs cimport BYTES, REALS, WHOLES
from ..workspace cimport mark_goals, restore_all
from .bucket_queue cimport CHUNK, BucketQueue, Item, advance, close_queue, open_queue, push, take
from .edges cimport Pricing, bit_in, cost_of, extended, pricing_of
from .keys cimport SCALED, WHOLE, Keys, choose_keys, key_of, last_key, least_label

cdef enum:
    STAGED = 1024  # The most entries that a batch may reach, unless one state alone reaches more.
    STEP_SHIFT = 8

cdef struct Frontier:
    Labels* labels
    Keys keys
    const StepTable* table
    word_t* open
    uint32_t poses
    size_t width
    bint has_gates
    uint64_t batch[CHUNK]
    uint32_t cells[CHUNK]  # Of the batch.
    uint32_t* steps  # Each is the number of an edge, above the place in the batch that it leaves from.
    uint64_t* reached
    BucketQueue queue


cdef Status bucket_search(Workspace* space, const Query* query, Labels* labels, int64_t budget,
                          Call* call) noexcept nogil:
    cdef Frontier frontier
    frontier.table = &space.mover.backward if query.backward else &space.mover.forward
    frontier.labels, frontier.open, frontier.poses = labels, space.open, space.mover.poses
    frontier.width, frontier.has_gates = space.layout.width, space.mover.planes > space.mover.poses
    choose_keys(&frontier.keys, space, query, labels.costs)
    cdef size_t staged = max(<int>STAGED, frontier.table.most) + 1
    frontier.reached = <uint64_t*>malloc(staged * (sizeof(uint64_t) + sizeof(uint32_t)))
    if frontier.reached == NULL:
        return NO_MEMORY
    frontier.steps = <uint32_t*>(frontier.reached + staged)
    open_queue(&frontier.queue)
    if not query.every_goal:
        mark_goals(space, query, True)
    cdef Status status = queue_starts(&frontier, space, query, call)
    if status == OK:
        status = take_batches(&frontier, space, query, budget, call)
    close_queue(&frontier.queue)
    free(frontier.reached)
    return status if has_failed(status) or reopen(space, query, call) == OK else STOPPED


cdef Status queue_starts(Frontier* frontier, Workspace* space, const Query* query, Call* call) noexcept nogil:
    cdef uint64_t entry
    cdef Py_ssize_t start
    cdef Cost cost
    for start in range(query.start_count):
        entry = entry_of(space, query.starts[start])
        if lower_start(query, frontier.labels, start, index_in(entry)):
            cost = cost_of(label_at(frontier.labels, index_in(entry)))
            push(&frontier.queue, key_of(&frontier.keys, cost, index_in(entry), frontier.keys.guided), entry)
            remember(space, &entry, 1)
        if must_stop(call, 8):
            return STOPPED
    return OK


cdef Status reopen(Workspace* space, const Query* query, Call* call) noexcept nogil:
    """Restore the planes, and turn the entries on the trail into runs."""
    cdef uint64_t* slots = space.trail.slots
    cdef Py_ssize_t slot
    if not space.trail.complete:
        return restore_all(space, call)
    if not query.every_goal:
        mark_goals(space, query, False)
    for slot in range(space.trail.used):
        space.open[bit_in(slots[slot]) >> 6] = space.masks[bit_in(slots[slot]) >> 6]
        slots[slot] = <uint64_t>index_in(slots[slot]) << 32 | 1
        if must_stop(call, 2):
            return STOPPED
    return OK


cdef Status take_batches(Frontier* frontier, Workspace* space, const Query* query, int64_t budget,
                         Call* call) noexcept nogil:
    cdef BucketQueue* queue = &frontier.queue
    cdef size_t full_batch = max(1, <int>STAGED // max(frontier.table.most, 1)), batch = full_batch, count, index
    cdef int64_t settled = 0, dive = 16 * (space.layout.height + space.layout.width)
    cdef uint64_t end = last_key(&frontier.keys, query.limit)
    # Its bit says whether a batch is worth looking through. Bit 0 is never open.
    cdef size_t one_goal = bit_of(space.layout, query.goals[0]) if query.goal_count == 1 and not query.every_goal else 0
    cdef const Item* items
    cdef Status status = OK
    while status == OK and not queue.overflowed and advance(queue) and queue.key <= end:
        if query.every_goal and goals_are_final(space, query, frontier.labels, least_label(&frontier.keys, queue.key)):
            break
        if frontier.keys.guided and frontier.keys.keying == WHOLE:
            # The newest state of a key lies nearest the goal, so follow it alone for as long as that may get there.
            batch = min(full_batch, <size_t>(1 + 8 * settled // dive))
        count = take(queue, batch, &items)
        count = settle(frontier, items, count)
        settled += count
        call.work.states += count
        if query.goal_count and not query.every_goal and not test_bit(frontier.open, one_goal):
            for index in range(count):
                if unlikely(test_bit(space.marks, bit_in(frontier.batch[index]))):
                    offer_goal(frontier.labels, frontier.batch[index])
                    end = queue.key
            if frontier.labels.goal and frontier.keys.keying != SCALED:  # Else a cheaper goal may share the key.
                break
        remember(space, frontier.reached, expand(frontier, count))
        status = spend(call, budget, 8 + bucket_cost(space, count))
    return NO_MEMORY if queue.overflowed else status


cdef inline size_t settle(Frontier* frontier, const Item* items, size_t count) noexcept nogil:
    """Close the states, and put them in the batch, but for those that were queued again at a lower cost since."""
    cdef uint64_t kept = 0, entry
    cdef size_t index
    for index in range(count):
        frontier.batch[kept] = entry = items[index].entry
        prefetch(<Label*>frontier.labels.table + index_in(entry))
        claim(frontier.open, entry, &kept)
    return kept


cdef inline size_t expand(Frontier* frontier, size_t count) noexcept nogil:
    """Queue what the batch reaches, and return how many states that is."""
    cdef Pricing pricing = pricing_of(frontier.labels.costs)
    count = list_open_neighbours(frontier, count)
    if pricing.whole and pricing.kind == BYTES:
        count = relax(frontier, count, Pricing(True, False, BYTES))
    elif pricing.whole:
        count = relax(frontier, count, Pricing(True, False, WHOLES))
    elif pricing.kind == REALS and pricing.blended:
        count = relax(frontier, count, Pricing(False, True, REALS))
    elif pricing.kind == REALS:
        count = relax(frontier, count, Pricing(False, False, REALS))
    else:
        count = relax(frontier, count, Pricing(False, pricing.blended, pricing.kind))
    if frontier.keys.guided:
        queue_relaxed(frontier, count, True)
    else:
        queue_relaxed(frontier, count, False)
    return count


cdef inline size_t list_open_neighbours(Frontier* frontier, size_t count) noexcept nogil:
    """List the steps from the batch to states that are open, and meanwhile fetch the rows that they will read."""
    cdef const int* first = frontier.table.first
    cdef const word_t* open_states = frontier.open
    cdef const Edge* edges = frontier.labels.edges
    cdef uint32_t* steps = frontier.steps
    cdef uint32_t poses = frontier.poses, cell, pose = 0
    cdef size_t table = <size_t>frontier.labels.table, prices = <size_t>frontier.labels.costs.tariffs[0].prices
    cdef size_t width = frontier.width, price_size = 1 if frontier.labels.costs.kind == BYTES else 8, index
    cdef uint64_t tail = 0, entry, target
    cdef int step
    for index in range(count):
        entry = frontier.batch[index]
        cell = index_in(entry)
        prefetch(<const void*>(table + (cell - width * poses) * sizeof(Label)))
        prefetch(<const void*>(table + (cell + width * poses) * sizeof(Label)))
        if poses > 1:
            cell, pose = cell // poses, cell % poses
        if prices:
            prefetch(<const void*>(prices + (cell - width) * price_size))
            prefetch(<const void*>(prices + cell * price_size))
            prefetch(<const void*>(prices + (cell + width) * price_size))
        frontier.cells[index] = cell
        for step in range(first[pose], first[pose + 1]):
            target = entry + edges[step].to_entry
            steps[tail] = step << STEP_SHIFT | index
            count_bit(open_states[bit_in(target) >> 6], target, &tail)
    return tail


cdef inline size_t relax(Frontier* frontier, size_t count, Pricing pricing) noexcept nogil:
    """Lower the labels that those steps lead to, and list the states whose labels fell."""
    cdef const word_t* gates = frontier.open
    cdef const Edge* edges = frontier.labels.edges
    cdef const Edge* edge
    cdef Label* table = <Label*>frontier.labels.table
    cdef Label flip = frontier.labels.flip, last = frontier.labels.last, old, new
    cdef const uint32_t* steps = frontier.steps
    cdef uint64_t* reached = frontier.reached
    cdef uint64_t entry, target
    cdef size_t tail = 0, index, origin
    cdef bint has_gates = frontier.has_gates
    for index in range(count):
        origin, edge = <uint8_t>steps[index], edges + (steps[index] >> STEP_SHIFT)
        entry = frontier.batch[origin]
        target = entry + edge.to_entry
        new = extended(table[index_in(entry)] ^ flip, edge, frontier.cells[origin], pricing)
        new |= -<Label>(new > last)
        if has_gates:
            new |= test_bit(gates, bit_in(entry + edge.to_gate)) - 1
        old = table[index_in(target)] ^ flip
        table[index_in(target)] = min(old, new) ^ flip
        reached[tail] = target
        tail += new < old
    return tail


cdef inline void queue_relaxed(Frontier* frontier, size_t count, bint guided) noexcept nogil:
    """Last to first, so that what the earliest step reached is taken first."""
    cdef const Label* table = <const Label*>frontier.labels.table
    cdef Label flip = frontier.labels.flip
    cdef Keys keys = frontier.keys
    cdef uint64_t entry
    while count:
        count -= 1
        entry = frontier.reached[count]
        push(&frontier.queue, key_of(&keys, cost_of(table[index_in(entry)] ^ flip), index_in(entry), guided), entry)
