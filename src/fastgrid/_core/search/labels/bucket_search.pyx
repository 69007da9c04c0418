"""Dijkstra's search, or A*, on a queue of buckets.

It applies to any piece and any costs among still walls, but not to a field of int32.
It spends work on each state that it closes, and each step from it.
It is exact, as states leave the queue in order of their keys, and those of one key need no order (see keys.pxd). So
they are taken in batches, and each stage of a batch is a short loop with no branch that depends on the map.
"""

from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.stdlib cimport free, malloc

from ...base.bits cimport claim, count_bit, prefetch, test_bit, unlikely, word_t
from ...base.call cimport NO_MEMORY, OK, STOPPED, Call, Status, has_failed, must_stop, spend
from ...base.layout cimport bit_of
from ...base.thresholds cimport CLOSED_PER_SIDE_TO_GROW_BATCH, STEPS_PER_BATCH
from ...piece.step_costs cimport BYTES, REALS, WHOLES
from ..query cimport Query
from ..workspace cimport Workspace, mark_goals, restore_all
from .bucket_queue cimport CHUNK, BucketQueue, Item, advance, close_queue, open_queue, push, take
from .edges cimport Edge, Label, Pricing, all_ones_if, extended, pricing_of
from .entries cimport NO_ENTRY, Entry, bit_in, entry_of, index_in
from .goals cimport goals_are_final, offer_goal, seeks_nearest_goal
from .keys cimport SCALED, WHOLE, Keys, choose_keys, key_of, last_key, least_label
from .label_table cimport Labels, Run, count_runs, initial_label, label_start, reserve_runs, run_at

cdef enum:
    # The work of taking a batch, of closing a state, and of trying a step from it.
    WORK_PER_BATCH = 8
    WORK_PER_BATCHED_STATE = 6
    WORK_PER_BATCHED_STEP = 3
    WORK_PER_START = 8
    WORK_PER_REOPENED_STATE = 2

# A step from a state of the batch to one that is still open.
cdef struct Candidate:
    uint32_t origin  # The place in the batch of the state that it leaves.
    uint32_t edge

cdef struct Frontier:
    Workspace* space
    Labels* labels
    Keys keys
    BucketQueue queue
    # Each stage of a batch reads the list that the stage before it wrote.
    Entry batch[CHUNK]
    uint32_t cells[CHUNK]  # The number of the cell of each state in the batch.
    Candidate* candidates
    Entry* lowered  # The states whose labels the candidates lowered.


cdef bint bucket_search_applies(const Workspace* space, const Query* query, const Call* call) noexcept nogil:
    if query.costs != NULL:
        return True
    return space.unit_costs != NULL and query.field == NULL


cdef int64_t bucket_search_work(const Workspace* space, const Query* query) noexcept nogil:
    return bucket_cost(space, space.states)


cdef inline int64_t bucket_cost(const Workspace* space, int64_t states) noexcept nogil:
    return states * (WORK_PER_BATCHED_STATE + WORK_PER_BATCHED_STEP * space.mover.forward.most)


cdef Status bucket_search(Workspace* space, const Query* query, Labels* labels, int64_t budget,
                          Call* call) noexcept nogil:
    cdef Frontier frontier
    cdef Status status = open_frontier(&frontier, space, query, labels)
    if seeks_nearest_goal(query):
        mark_goals(space, query, True)
    if status == OK:
        status = queue_starts(&frontier, query, call)
    if status == OK:
        status = take_batches(&frontier, query, budget, call)
    close_frontier(&frontier)
    if has_failed(status):
        return status
    if restore_workspace(space, query, labels, call) != OK:
        return STOPPED
    return status


cdef Status open_frontier(Frontier* frontier, Workspace* space, const Query* query, Labels* labels) noexcept nogil:
    frontier.space = space
    frontier.labels = labels
    choose_keys(&frontier.keys, space, query, labels)
    open_queue(&frontier.queue)
    # A loop with no branch writes one item past those that it keeps.
    cdef size_t capacity = max(<int>STEPS_PER_BATCH, labels.onward.table.most) + 1
    frontier.candidates = <Candidate*>malloc(capacity * sizeof(Candidate))
    frontier.lowered = <Entry*>malloc(capacity * sizeof(Entry))
    if frontier.candidates == NULL or frontier.lowered == NULL:
        return NO_MEMORY
    return OK


cdef void close_frontier(Frontier* frontier) noexcept nogil:
    close_queue(&frontier.queue)
    free(frontier.candidates)
    free(frontier.lowered)


cdef Status queue_starts(Frontier* frontier, const Query* query, Call* call) noexcept nogil:
    cdef Py_ssize_t start
    cdef Entry entry
    cdef Label label
    for start in range(query.start_count):
        entry = entry_of(frontier.space, query.starts[start])
        label = initial_label(query, start)
        if label_start(frontier.labels, entry, label):
            push(&frontier.queue, key_of(&frontier.keys, label, index_in(entry), frontier.keys.guided), entry)
        if must_stop(call, WORK_PER_START):
            return STOPPED
    return OK


cdef Status restore_workspace(Workspace* space, const Query* query, const Labels* labels, Call* call) noexcept nogil:
    """Reopen the states that were closed, and clear the marks. Each of this search's runs is a single state."""
    if not labels.lists_runs:
        return restore_all(space, call)
    if seeks_nearest_goal(query):
        mark_goals(space, query, False)
    cdef Py_ssize_t number
    cdef size_t word
    for number in range(count_runs(labels, space)):
        word = bit_in(run_at(labels, space, number).first) >> 6
        space.open[word] = space.fits[word]
        if must_stop(call, WORK_PER_REOPENED_STATE):
            return STOPPED
    return OK


# ---- The main loop

cdef Status take_batches(Frontier* frontier, const Query* query, int64_t budget, Call* call) noexcept nogil:
    """Close and expand the states with the least key, until no more can change the answer."""
    cdef BucketQueue* queue = &frontier.queue
    cdef Labels* labels = frontier.labels
    cdef uint64_t final_key = last_key(&frontier.keys, query.limit)
    cdef size_t full_batch = max(1, <int>STEPS_PER_BATCH // max(labels.onward.table.most, 1))
    cdef int64_t closed = 0
    cdef Status status = OK
    cdef size_t count
    while status == OK and advance(queue) and queue.key <= final_key and not queue.overflowed:
        if query.every_goal and goals_are_final(frontier.space, query, labels, least_label(&frontier.keys, queue.key)):
            break
        count = close_batch(frontier, batch_size(frontier, full_batch, closed))
        closed += count
        if seeks_nearest_goal(query) and offer_goals(frontier, query, count):
            if frontier.keys.keying != SCALED:
                break
            final_key = queue.key  # A cheaper goal may share a scaled key, so the rest of this bucket is taken too.
        expand_batch(frontier, count)
        status = spend(call, budget, WORK_PER_BATCH + bucket_cost(frontier.space, count))
    return NO_MEMORY if queue.overflowed else status


cdef inline size_t batch_size(const Frontier* frontier, size_t full_batch, int64_t closed) noexcept nogil:
    """Return how many states to take at once.

    Of the states that tie in an A*, the newest lies nearest the goal. So it is followed alone while it may get there.
    """
    if not frontier.keys.guided or frontier.keys.keying != WHOLE:
        return full_batch
    cdef int64_t sides = frontier.space.layout.height + frontier.space.layout.width
    return min(full_batch, <size_t>(1 + closed // (CLOSED_PER_SIDE_TO_GROW_BATCH * sides)))


cdef inline size_t close_batch(Frontier* frontier, size_t most) noexcept nogil:
    """Take some states from the queue, close them, and return how many make the batch.

    A state that was queued again at a lower cost is closed already, and is left out.
    """
    cdef const Item* items
    cdef size_t taken = take(&frontier.queue, most, &items)
    cdef word_t* open_states = frontier.space.open
    cdef const Label* table = <const Label*>frontier.labels.table
    cdef uint64_t count = 0
    cdef size_t place
    cdef Entry entry
    for place in range(taken):
        entry = items[place].value
        frontier.batch[count] = entry
        prefetch(table + index_in(entry))
        claim(open_states, entry, &count)
    return count


cdef inline bint offer_goals(Frontier* frontier, const Query* query, size_t count) noexcept nogil:
    """Offer each goal in the batch, and return whether any goal has been found."""
    cdef const Workspace* space = frontier.space
    if query.goal_count == 1 and test_bit(space.open, bit_of(space.layout, query.goals[0])):
        return False
    cdef size_t place
    for place in range(count):
        if unlikely(test_bit(space.marks, bit_in(frontier.batch[place]))):
            offer_goal(frontier.labels, frontier.batch[place])
    return frontier.labels.goal != NO_ENTRY


# ---- The stages of a batch

cdef inline void expand_batch(Frontier* frontier, size_t count) noexcept nogil:
    """Lower the labels of the batch's neighbours, and queue those states."""
    cdef size_t candidates = list_candidates(frontier, count)
    cdef size_t lowered = lower_labels_by_kind(frontier, candidates)
    if frontier.keys.guided:
        queue_lowered(frontier, lowered, guided=True)
    else:
        queue_lowered(frontier, lowered, guided=False)
    list_runs(frontier, lowered)


cdef inline size_t list_candidates(Frontier* frontier, size_t count) noexcept nogil:
    """List the steps from the batch to open states, and return how many there are.

    Meanwhile the labels and prices of the rows above and below are fetched, for the next stage to read.
    """
    cdef const Labels* labels = frontier.labels
    cdef const int* first_step = labels.onward.table.first
    cdef const Edge* edges = labels.onward.edges
    cdef const word_t* open_states = frontier.space.open
    cdef Candidate* candidates = frontier.candidates
    cdef uint32_t poses = frontier.space.mover.poses
    cdef size_t width = frontier.space.layout.width
    cdef const void* table = labels.table
    cdef const void* prices = labels.costs.tariffs[0].prices
    cdef size_t price_size = 1 if labels.costs.kind == BYTES else 8
    cdef uint64_t listed = 0
    cdef uint32_t pose = 0
    cdef uint32_t cell
    cdef size_t origin
    cdef Entry entry, target
    cdef int step
    for origin in range(count):
        entry = frontier.batch[origin]
        cell = index_in(entry)
        if poses > 1:
            pose = cell % poses
            cell = cell // poses
        frontier.cells[origin] = cell
        fetch_item(table, index_in(entry) - width * poses, sizeof(Label))
        fetch_item(table, index_in(entry) + width * poses, sizeof(Label))
        if prices != NULL:
            fetch_item(prices, cell - width, price_size)
            fetch_item(prices, cell, price_size)
            fetch_item(prices, cell + width, price_size)
        for step in range(first_step[pose], first_step[pose + 1]):
            target = entry + edges[step].to_entry
            candidates[listed] = Candidate(origin, step)
            count_bit(open_states[bit_in(target) >> 6], target, &listed)
    return listed


cdef inline void fetch_item(const void* table, size_t index, size_t size) noexcept nogil:
    """Start to bring an item into the cache. It may lie outside the table, so its address is summed as a number."""
    prefetch(<const void*>(<size_t>table + index * size))


cdef inline size_t lower_labels_by_kind(Frontier* frontier, size_t count) noexcept nogil:
    """Call `lower_labels` with constants, so that each kind of cost gets a loop of its own."""
    cdef Pricing pricing = pricing_of(frontier.labels.costs)
    if pricing.whole and pricing.kind == BYTES:
        return lower_labels(frontier, count, Pricing(whole=True, blended=False, kind=BYTES))
    if pricing.whole:
        return lower_labels(frontier, count, Pricing(whole=True, blended=False, kind=WHOLES))
    if pricing.kind == REALS and pricing.blended:
        return lower_labels(frontier, count, Pricing(whole=False, blended=True, kind=REALS))
    if pricing.kind == REALS:
        return lower_labels(frontier, count, Pricing(whole=False, blended=False, kind=REALS))
    return lower_labels(frontier, count, Pricing(whole=False, blended=pricing.blended, kind=pricing.kind))


cdef inline size_t lower_labels(Frontier* frontier, size_t count, Pricing pricing) noexcept nogil:
    """Try each candidate, list the states whose labels fall, and return how many those are."""
    cdef const word_t* gates = frontier.space.open
    cdef bint has_gates = frontier.space.mover.planes > frontier.space.mover.poses
    cdef const Edge* edges = frontier.labels.onward.edges
    cdef Label* table = <Label*>frontier.labels.table
    cdef Label flip = frontier.labels.flip
    cdef Label last = frontier.labels.last
    cdef const Candidate* candidates = frontier.candidates
    cdef Entry* lowered = frontier.lowered
    cdef size_t listed = 0
    cdef size_t place, origin
    cdef const Edge* edge
    cdef Entry entry, target
    cdef Label old, new
    for place in range(count):
        origin = candidates[place].origin
        edge = edges + candidates[place].edge
        entry = frontier.batch[origin]
        target = entry + edge.to_entry
        new = extended(table[index_in(entry)] ^ flip, edge, frontier.cells[origin], pricing)
        new |= all_ones_if(new > last)
        if has_gates:
            new |= all_ones_if(not test_bit(gates, bit_in(entry + edge.to_gate)))
        old = table[index_in(target)] ^ flip
        table[index_in(target)] = min(old, new) ^ flip
        lowered[listed] = target
        listed += new < old
    return listed


cdef inline void queue_lowered(Frontier* frontier, size_t count, bint guided) noexcept nogil:
    """Queue the states from last to first, so that the one which the earliest step reached is taken first."""
    cdef const Label* table = <const Label*>frontier.labels.table
    cdef Label flip = frontier.labels.flip
    cdef Keys keys = frontier.keys  # The compiler can keep a copy in registers.
    cdef Entry entry
    while count > 0:
        count -= 1
        entry = frontier.lowered[count]
        push(&frontier.queue, key_of(&keys, table[index_in(entry)] ^ flip, index_in(entry), guided), entry)


cdef inline void list_runs(Frontier* frontier, size_t count) noexcept nogil:
    cdef Run* runs = reserve_runs(frontier.labels, count)
    if runs == NULL:
        return
    cdef size_t place
    for place in range(count):
        runs[place] = Run(frontier.lowered[place], 1)
    frontier.labels.run_count += count
