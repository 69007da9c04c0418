"""Dijkstra's search, or A*, on a queue of buckets. It serves any piece and any costs, among walls that stand still.

The states of one key need no order (see keys.pxd), so they are taken in batches, and each stage of the work is a short
loop with no branch that depends on the map.
"""

from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

from ...base.bits cimport bit, claim, count_bit, prefetch, test_bit, unlikely, word_t
from ...base.call cimport NO_MEMORY, NO_ROUTE, OK, STOPPED, has_failed, must_stop
from ...base.layout cimport State, bit_of
from ...base.memory cimport zeroed_table
from ...base.trail cimport Trail, reserve
from ...piece.move_tables cimport StepTable
from ...piece.step_costs cimport Costs
from ..bfs cimport is_walled_in
from ..workspace cimport mark_goals, restore_all
from .bucket_queue cimport CHUNK, BucketQueue, Item, advance, close_queue, open_queue, push, take
from .edges cimport Edge, bit_in, entry_of, extended, label_in, list_edges, toggled
from .keys cimport BITS, SCALED, WHOLE, Keys, choose_keys, key_of, last_key
from .tracing cimport NO_PARENT, Labelling, trace

cdef enum:
    STAGED = 1024  # The most entries that a batch may reach, unless one state alone reaches more.
    STEP_SHIFT = 8
    SMALL_TRAIL = 16  # Labels are cleared one by one if there is at most one for every so many states.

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


cdef bint bucket_search_applies(const Workspace* space, const Query* query) noexcept nogil:
    # A field of unit costs is of another type than the labels.
    return space.unit_costs != NULL and (query.costs != NULL or query.field == NULL)


cdef Status bucket_search(Workspace* space, const Query* query, Cost* distance, Call* call) noexcept nogil:
    """A field must be zeroed."""
    cdef Frontier frontier
    cdef Status status = start(&frontier, space, query, query.path != NULL, call)
    if status == OK:
        status = explore(&frontier, space, call)
    if status == OK and query.field != NULL:
        status = finish_field(&frontier, space, query, call)
    elif status == OK and (not frontier.goal or frontier.goal_cost.whole > query.limit.whole):
        status = NO_ROUTE
    elif status == OK:
        distance[0] = frontier.goal_cost
        if query.path != NULL:
            status = trace(space, &frontier.labelling, frontier.goal, query.path, distance, call)
    return stop(&frontier, space, query, status, call)


cdef Status route_each(Workspace* space, const Query* query, const int32_t* group_sizes, Py_ssize_t count,
                       Routed* routes, Call* call) noexcept nogil:
    """Search backward until each group of goals is reached, and trace a route from its best goal.

    The goals come group after group: each is one state, or each is all the poses of one cell that fit. The route of a
    group that is not reached is left as it is.
    """
    cdef Frontier frontier
    cdef Py_ssize_t wanted = count_reachable_groups(space, query, group_sizes, count, call), group, goal
    if wanted < 0:
        return STOPPED
    cdef Status status = start(&frontier, space, query, True, call)
    cdef const Cost* labels = frontier.labelling.labels
    cdef const State* goals = query.goals
    cdef uint64_t entry, best
    if status == OK:
        frontier.goals_left, frontier.one_goal_a_cell = wanted, query.goal_count > count
        status = explore(&frontier, space, call)
    for group in range(count):
        if status != OK:
            break
        best = entry_of(space, goals[0])
        for goal in range(1, group_sizes[group]):
            entry = entry_of(space, goals[goal])
            best = entry if labels[label_in(entry)].whole < labels[label_in(best)].whole else best
        if labels[label_in(best)].whole:
            status = trace(space, &frontier.labelling, best, &routes[group].path, &routes[group].cost, call)
        goals += group_sizes[group]
    return stop(&frontier, space, query, status, call)


cdef Py_ssize_t count_reachable_groups(Workspace* space, const Query* query, const int32_t* group_sizes,
                                       Py_ssize_t count, Call* call) noexcept nogil:
    """The different groups, or STOPPED. One that is walled in is left out, as it would cost the whole map."""
    cdef Query probe = query[0]
    cdef Py_ssize_t group, reachable = 0
    cdef size_t index
    # A probe takes time for each start and step, which must stay small beside that of tracing a route.
    cdef bint probes = 0 < query.start_count and query.start_count + space.mover.forward.first[space.mover.poses] <= 256
    for group in range(count):
        probe.goal_count, index = group_sizes[group], bit_of(space.layout, probe.goals[0])
        if not test_bit(space.marks, index) and not (probes and is_walled_in(space, &probe, call)):
            space.marks[index >> 6] |= bit(index)
            reachable += 1
        probe.goals += probe.goal_count
        if must_stop(call, 256):
            return STOPPED
    return reachable


# ---- Before and after

cdef inline size_t count_states(const Workspace* space) noexcept nogil:
    return space.layout.height * space.layout.width * space.mover.poses


cdef Status start(Frontier* frontier, Workspace* space, const Query* query, bint traced, Call* call) noexcept nogil:
    """`stop` must follow, whatever this returns."""
    cdef Labelling* labelling = &frontier.labelling
    cdef const Costs* costs = space.unit_costs if query.costs == NULL else query.costs
    frontier.table = &space.mover.backward if query.backward else &space.mover.forward
    frontier.open, frontier.poses, frontier.goal, frontier.goals_left = space.open, space.mover.poses, 0, 1
    open_queue(&frontier.queue)
    choose_keys(&frontier.keys, space, query, costs)
    frontier.last_key = last_key(&frontier.keys, query.limit)
    frontier.first_is_best = (
        costs.by_state_alone and frontier.keys.keying == WHOLE and not frontier.keys.guided and query.initial == NULL
        and (not query.backward or costs.cheapest.whole == costs.dearest.whole)
    )

    cdef size_t steps = frontier.table.first[frontier.poses], staged = max(STAGED, frontier.table.most) + 1
    cdef Edge* edges = <Edge*>malloc(2 * steps * sizeof(Edge) + staged * (sizeof(uint64_t) + sizeof(int32_t)))
    labelling[0] = Labelling(costs, query.backward, edges, NULL, <Cost*>query.field, NULL)
    if edges == NULL:
        return NO_MEMORY
    labelling.opposite_edges, frontier.reached = edges + steps, <uint64_t*>(edges + 2 * steps)
    frontier.steps = <uint32_t*>(frontier.reached + staged)
    list_edges(space, costs, query.backward, edges)
    frontier.width, frontier.has_gates = space.layout.width, space.mover.planes > space.mover.poses
    frontier.has_goals, frontier.one_goal_a_cell = query.goal_count > 0, False
    frontier.lone_goal = bit_of(space.layout, query.goals[0]) if query.goal_count == 1 else 0
    frontier.only_steps = steps if frontier.poses == 1 else 0
    frontier.prices = <size_t>costs.charges[0].prices
    frontier.price_size = 0 if not frontier.prices else 1 if costs.byte_prices else sizeof(Cost)
    if traced:
        list_edges(space, costs, not query.backward, labelling.opposite_edges)
    if query.field == NULL and (traced or not frontier.first_is_best):
        if space.labels == NULL:
            space.labels = zeroed_table(count_states(space), sizeof(Cost))
        labelling.labels = <Cost*>space.labels
        if labelling.labels == NULL:
            return NO_MEMORY
    if traced and (costs.cheapest.whole == 0 or frontier.keys.keying == BITS):
        if space.parents == NULL:
            space.parents = <int32_t*>zeroed_table(count_states(space), sizeof(int32_t))
        labelling.parents = space.parents
        if labelling.parents == NULL:
            return NO_MEMORY
    space.trail.used, space.trail.complete = 0, query.field == NULL
    mark_goals(space, query, True)
    return queue_starts(frontier, space, query, call)


cdef Status queue_starts(Frontier* frontier, Workspace* space, const Query* query, Call* call) noexcept nogil:
    cdef Labelling* labelling = &frontier.labelling
    cdef uint64_t entry, is_new
    cdef Py_ssize_t index
    cdef Cost cost
    cost.whole = 0
    for index in range(query.start_count):
        entry, is_new = entry_of(space, query.starts[index]), not frontier.first_is_best
        if query.initial != NULL:
            cost = query.initial[index]
        if frontier.first_is_best:
            claim(frontier.open, entry, &is_new)
        if labelling.labels != NULL and toggled(cost).whole < labelling.labels[label_in(entry)].whole:
            labelling.labels[label_in(entry)] = toggled(cost)
        if labelling.parents != NULL:
            labelling.parents[label_in(entry)] = NO_PARENT
        if is_new:
            push(&frontier.queue, key_of(&frontier.keys, cost, label_in(entry), frontier.keys.guided), entry)
        remember(space, &entry, 1)
        if must_stop(call, 8):
            return STOPPED
    return OK


cdef inline void remember(Workspace* space, const uint64_t* entries, size_t count) noexcept nogil:
    """Keep what must be restored, until restoring everything is as cheap."""
    cdef Trail* trail = &space.trail
    if trail.complete:
        trail.complete = SMALL_TRAIL * <size_t>trail.used < count_states(space) and reserve(trail, count + 1, 0, 0) == 0
    if trail.complete:
        memcpy(trail.slots + trail.used, entries, count * sizeof(uint64_t))
        trail.used += count


cdef Status stop(Frontier* frontier, Workspace* space, const Query* query, Status status, Call* call) noexcept nogil:
    cdef Cost* labels = frontier.labelling.labels if query.field == NULL else NULL
    cdef size_t row_size = space.layout.width * space.mover.poses, word
    cdef Py_ssize_t index
    close_queue(&frontier.queue)
    free(frontier.labelling.edges)
    if has_failed(status):
        return status
    if not space.trail.complete:
        for index in range(space.layout.height if labels != NULL else 0):
            memset(labels + index * row_size, 0, row_size * sizeof(Cost))
            if must_stop(call, 1 + row_size // 2):
                return STOPPED
        return status if restore_all(space, call) == OK else STOPPED
    mark_goals(space, query, False)
    for index in range(space.trail.used):
        word = bit_in(space.trail.slots[index]) >> 6
        space.open[word] = space.masks[word]
        if labels != NULL:
            labels[label_in(space.trail.slots[index])].whole = 0
        if must_stop(call, 2):
            return STOPPED
    return status


cdef Status finish_field(const Frontier* frontier, const Workspace* space, const Query* query,
                         Call* call) noexcept nogil:
    """Turn labels into costs, with -1 or infinity for no route."""
    cdef size_t row_size = space.layout.width * space.mover.poses, index
    cdef Cost* row = frontier.labelling.labels
    cdef int64_t last = toggled(query.limit).whole
    cdef Py_ssize_t _row
    cdef Cost no_route
    no_route.whole = -1
    if not frontier.keys.whole:
        no_route.real = INFINITY
    for _row in range(space.layout.height):
        for index in range(row_size):
            row[index].whole = toggled(row[index]).whole if row[index].whole <= last else no_route.whole
        row += row_size
        if must_stop(call, row_size):
            return STOPPED
    return OK


# ---- The search

cdef Status explore(Frontier* frontier, Workspace* space, Call* call) noexcept nogil:
    cdef BucketQueue* queue = &frontier.queue
    cdef size_t full_batch = max(1, STAGED // max(frontier.table.most, 1)), batch = full_batch, count, reached
    cdef int64_t settled = 0, dive = 16 * (space.layout.height + space.layout.width)
    cdef const Item* items
    while not queue.overflowed and advance(queue) and queue.key <= frontier.last_key:
        if frontier.keys.guided and frontier.keys.keying == WHOLE:
            # The newest state of a key lies nearest the goal, so follow it alone for as long as that may get there.
            batch = min(full_batch, 1 + <size_t>(8 * settled // dive))
        count = take(queue, batch, &items)
        count = settle(frontier, items, count)
        settled += count
        call.work.states += count
        if frontier.has_goals and not test_bit(frontier.open, frontier.lone_goal) and note_goals(frontier, space, count):
            break
        reached = expand(frontier, count)
        remember(space, frontier.reached, reached)
        if must_stop(call, 8 + count * (2 + frontier.table.most)):
            return STOPPED
    return NO_MEMORY if queue.overflowed else OK


cdef inline size_t settle(Frontier* frontier, const Item* items, size_t count) noexcept nogil:
    """Close the states, and put them in the batch, but for those that were queued again at a lower cost since."""
    cdef uint64_t kept = 0, entry
    cdef size_t index
    if frontier.first_is_best:
        for index in range(count):
            frontier.batch[index] = items[index].entry
        return count
    for index in range(count):
        frontier.batch[kept] = entry = items[index].entry
        prefetch(frontier.labelling.labels + label_in(entry))
        claim(frontier.open, entry, &kept)
    return kept


cdef inline bint note_goals(Frontier* frontier, Workspace* space, size_t count) noexcept nogil:
    """Returns whether the search is over. It may have to finish its key, if a cheaper goal can share that."""
    cdef uint64_t entry
    cdef size_t plane = space.layout.plane, index, pose
    cdef Cost cost
    for index in range(count):
        entry = frontier.batch[index]
        if unlikely(test_bit(space.marks, bit_in(entry))):
            cost.whole = frontier.queue.key
            if not frontier.first_is_best:
                cost = toggled(frontier.labelling.labels[label_in(entry)])
            if not frontier.goal or cost.whole < frontier.goal_cost.whole:
                frontier.goal, frontier.goal_cost = entry, cost
            frontier.goals_left -= 1
            for pose in range(frontier.poses if frontier.one_goal_a_cell else 0):
                space.marks[pose * plane + (bit_in(entry) >> 6) % plane] &= ~bit(entry)
    if frontier.goals_left <= 0:
        frontier.last_key = frontier.queue.key
    return frontier.goals_left <= 0 and frontier.keys.keying != SCALED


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
