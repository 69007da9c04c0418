# How the bucket search expands a batch of states. Each stage is a short loop with no branch that depends on the map.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t

from ...base.bits cimport claim, count_bit, prefetch, test_bit, word_t
from ...piece.move_tables cimport StepTable
from ...piece.step_costs cimport Cost, Costs
from .bucket_queue cimport CHUNK, BucketQueue, push
from .edges cimport Edge, bit_in, extended, label_in, toggled
from .keys cimport Keys, key_of
from .tracing cimport Labelling

cdef enum:
    STEP_SHIFT = 8

cdef struct Frontier:
    Labelling labelling
    Keys keys
    const StepTable* table
    word_t* open
    size_t poses, width
    int only_steps  # How many steps a piece of one pose has; 0 if it has more poses.
    size_t prices, price_size  # The address of an array of prices to fetch ahead from; or 0 and 0.
    bint has_gates, has_goals
    size_t lone_goal  # Its bit, which says if a batch is worth looking through; or 0, which is never open.
    bint one_goal_a_cell  # Whether to look no further for the other poses of a goal that is found.
    # Where the cost of a state is the same from every side, the first way to it is the best, and closes it at once.
    bint first_is_best
    uint64_t last_key
    Py_ssize_t goals_left  # Before the search may end.
    uint64_t goal  # The entry of the cheapest goal found, or 0.
    Cost goal_cost
    uint64_t batch[CHUNK]
    uint32_t cells[CHUNK]  # Of the batch.
    uint32_t* steps  # Each is the number of an edge, above the place in the batch that it leaves from.
    uint64_t* reached
    BucketQueue queue


cdef inline size_t expand(Frontier* frontier, size_t count) noexcept nogil:
    """Queue what the batch reaches, and return how many states that is. Constant options specialise the loops."""
    cdef const Costs* costs = frontier.labelling.costs
    cdef bint traced = frontier.labelling.parents != NULL
    if frontier.first_is_best:
        if frontier.only_steps == 4 and not frontier.has_gates and not traced:
            count = claim_neighbours(frontier, count, 4)
            queue_claimed(frontier, count, True)
        else:
            count = claim_neighbours(frontier, count, 0)
            queue_claimed(frontier, count, False)
        return count
    if frontier.only_steps == 4:
        count = list_open_neighbours(frontier, count, 4)
    elif frontier.only_steps == 8:
        count = list_open_neighbours(frontier, count, 8)
    else:
        count = list_open_neighbours(frontier, count, 0)
    if traced:
        count = relax(frontier, count, costs.whole, costs.byte_prices, True)
    elif costs.whole and costs.byte_prices:
        count = relax(frontier, count, True, True, False)
    elif costs.whole:
        count = relax(frontier, count, True, False, False)
    elif costs.byte_prices:
        count = relax(frontier, count, False, True, False)
    else:
        count = relax(frontier, count, False, False, False)
    if frontier.keys.guided:
        queue_relaxed(frontier, count, True)
    else:
        queue_relaxed(frontier, count, False)
    return count


cdef inline size_t list_open_neighbours(Frontier* frontier, size_t count, int only_steps) noexcept nogil:
    """List the steps from the batch to states that are open, and meanwhile fetch the rows that they will read."""
    cdef const StepTable* table = frontier.table
    cdef const word_t* open_states = frontier.open
    cdef const Edge* edges = frontier.labelling.edges
    cdef const Cost* labels = frontier.labelling.labels
    cdef uint32_t* steps = frontier.steps
    cdef uint32_t poses = 1 if only_steps else frontier.poses, cell, pose = 0
    cdef size_t width = frontier.width, price_size = frontier.price_size, prices = frontier.prices, index
    cdef uint64_t tail = 0, entry, target
    cdef uint64_t offsets[8]
    cdef int step
    for step in range(only_steps):
        offsets[step] = edges[step].to_entry
    for index in range(count):
        entry = frontier.batch[index]
        cell = label_in(entry)
        prefetch(<const void*>(<size_t>(labels + cell) - width * poses * sizeof(Cost)))
        prefetch(<const void*>(<size_t>(labels + cell) + width * poses * sizeof(Cost)))
        if poses > 1:
            cell, pose = cell // poses, cell % poses
        if price_size:
            prefetch(<const void*>(prices + (cell - width) * price_size))
            prefetch(<const void*>(prices + cell * price_size))
            prefetch(<const void*>(prices + (cell + width) * price_size))
        frontier.cells[index] = cell
        for step in range(0 if only_steps else table.first[pose], only_steps if only_steps else table.first[pose + 1]):
            target = entry + (offsets[step] if only_steps else edges[step].to_entry)
            steps[tail] = step << STEP_SHIFT | index
            count_bit(open_states[bit_in(target) >> 6], target, &tail)
    return tail


cdef inline size_t relax(Frontier* frontier, size_t count, bint whole, bint byte_prices, bint traced) noexcept nogil:
    """Lower the labels that those steps lead to, and list the states whose labels fell."""
    cdef const word_t* gates = frontier.open
    cdef const Edge* edges = frontier.labelling.edges
    cdef const Edge* edge
    cdef Cost* labels = frontier.labelling.labels
    cdef int32_t* parents = frontier.labelling.parents
    cdef const uint32_t* steps = frontier.steps
    cdef uint64_t* reached = frontier.reached
    cdef uint64_t entry, target
    cdef size_t tail = 0, index, origin
    cdef bint has_gates = frontier.has_gates
    cdef int64_t old, new
    for index in range(count):
        origin, edge = <uint8_t>steps[index], edges + (steps[index] >> STEP_SHIFT)
        entry = frontier.batch[origin]
        target = entry + edge.to_entry
        new = extended(labels[label_in(entry)], edge, frontier.cells[origin], whole, byte_prices).whole
        if has_gates:  # A shut gate gives the label of a state that is unreached.
            new &= -test_bit(gates, bit_in(entry + edge.to_gate))
        old = labels[label_in(target)].whole
        labels[label_in(target)].whole = min(old, new)
        if traced:
            parents[label_in(target)] ^= (parents[label_in(target)] ^ steps[index] >> STEP_SHIFT) & -<int>(new < old)
        reached[tail] = target
        tail += new < old
    return tail


cdef inline void queue_relaxed(Frontier* frontier, size_t count, bint guided) noexcept nogil:
    """Last to first, so that what the earliest step reached is taken first."""
    cdef const Cost* labels = frontier.labelling.labels
    cdef Keys keys = frontier.keys
    cdef uint64_t entry
    while count:
        count -= 1
        entry = frontier.reached[count]
        push(&frontier.queue, key_of(&keys, toggled(labels[label_in(entry)]), label_in(entry), guided), entry)


cdef inline size_t claim_neighbours(Frontier* frontier, size_t count, int plain_steps) noexcept nogil:
    """Close the batch's open neighbours, and list them. `plain_steps`, unless 0, counts all that the piece has."""
    cdef const StepTable* table = frontier.table
    cdef const Edge* edges = frontier.labelling.edges
    cdef word_t* open_states = frontier.open
    cdef uint64_t* reached = frontier.reached
    cdef uint64_t tail = 0, entry, target
    cdef uint32_t poses = 1 if plain_steps else frontier.poses, pose = 0
    cdef size_t index
    cdef int step, first, gated
    for index in range(count):
        entry = frontier.batch[index]
        if poses > 1:
            pose = <uint32_t>label_in(entry) % poses
        first = 0 if plain_steps else table.first[pose]
        gated = plain_steps if plain_steps else table.gated[pose]
        for step in range(first, plain_steps if plain_steps else table.first[pose + 1]):
            target = entry + edges[step].to_entry
            if step >= gated:  # A barred step leads to bit 0, which lies in the margin and is never open.
                target &= -test_bit(open_states, bit_in(entry + edges[step].to_gate))
            reached[tail] = target
            if not plain_steps:
                frontier.steps[tail] = step
            claim(open_states, target, &tail)
    return tail


cdef inline void queue_claimed(Frontier* frontier, size_t count, bint is_plain) noexcept nogil:
    """A plain piece has one pose, and so one charge, and its steps were not listed."""
    cdef const Edge* edges = frontier.labelling.edges
    cdef Edge charge = edges[0]
    cdef Cost* labels = frontier.labelling.labels
    cdef int32_t* parents = frontier.labelling.parents
    cdef bint byte_prices = frontier.labelling.costs.byte_prices
    cdef uint32_t poses = 1 if is_plain else frontier.poses
    cdef size_t price_size = frontier.price_size if is_plain else 0, prices = frontier.prices, index
    cdef uint64_t entry
    cdef Cost here, cost
    here.whole = frontier.queue.key
    for index in range(count if labels != NULL or price_size else 0):
        prefetch(<const void*>(prices + label_in(frontier.reached[index]) * price_size))
        if labels != NULL:
            prefetch(labels + label_in(frontier.reached[index]))
    for index in range(count):
        entry = frontier.reached[index]
        if not is_plain:
            charge = edges[frontier.steps[index]]
        charge.to_price = 0
        cost = extended(here, &charge, <uint32_t>label_in(entry) // poses, True, byte_prices)
        if labels != NULL:
            labels[label_in(entry)] = toggled(cost)
        if not is_plain and parents != NULL:
            parents[label_in(entry)] = frontier.steps[index]
        push(&frontier.queue, cost.whole, entry)
