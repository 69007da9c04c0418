"""Reads one route out of the labels, whichever search wrote them.

The route is followed from its far end to a start, each time to a lower label that accounts for the state's own. A
plateau has no such step: its states share one label, as the steps between them cost nothing or are lost in rounding.
A small search crosses it. Once those searches have seen much of the map, the links of all states are found instead.
"""

from libc.stdint cimport int32_t, uint32_t

from ...base.bits cimport bit, test_bit
from ...base.call cimport GAVE_UP, NO_MEMORY, OK, STOPPED, Call, Status, must_stop
from ...base.layout cimport State
from ...base.min_heap cimport Heap, empty_heap, heap_pop, heap_push, release_heap
from ...base.route cimport Route, begin_route
from ...base.scratch cimport Scratch, grow_scratch, lent_scratch, release_scratch
from ...base.thresholds cimport STATES_PER_PLATEAU_STATE
from ...piece.move_tables cimport Step, StepTable
from ...piece.step_costs cimport Cost, octile_length
from ..box cimport Gap, gap_to
from ..query cimport Query
from ..workspace cimport Workspace
from .edges cimport Edge, Label, Pricing, can_step, extended, pricing_of
from .entries cimport Entry, bit_in, index_in, state_of
from .label_table cimport Labels, label_of, mark_starts
from .link_table cimport ON_PLATEAU, link_at
from .links cimport find_links, link_down


cdef extern from *:
    const double LEAST_PAID_STEP "1e-300"  # A smaller cost might be rounded to nothing.

cdef enum:
    FIRST_LINKS = 256  # So many need no allocation.
    # The work of trying a step down from a state, of trying one across a plateau, and of following a known link.
    WORK_PER_STEP_DOWN = 4
    WORK_PER_PLATEAU_STEP = 8
    WORK_PER_LINK = 8

# A route that is being followed back towards a start.
cdef struct Walk:
    Workspace* space
    const Query* query
    Labels* labels
    Entry entry  # The state that it has come to.
    Scratch links  # An int32 for each link that it has followed.
    Py_ssize_t length

# A state that the search across a plateau has reached.
cdef struct Visit:
    Entry entry
    uint32_t parent  # The number of the visit from which it was reached. The first visit has none.
    int32_t link  # The step from the parent.

# The search across a plateau. A state is closed in the workspace while it has a visit.
cdef struct Crossing:
    Scratch visits
    uint32_t count
    Heap queue  # It holds the numbers of visits, by their distance from the starts.


cdef Status trace(Workspace* space, const Query* query, Labels* labels, Entry end, Route* route, Cost* total,
                  Call* call) noexcept nogil:
    """Write the cost of the route between a start and a state that is reached, and the route unless that is NULL.

    The query must have no initial costs.
    """
    cdef int32_t first_links[FIRST_LINKS]
    cdef Walk walk = Walk(space, query, labels, end, lent_scratch(first_links, sizeof(first_links)), length=0)
    cdef Status status = walk_to_start(&walk, call)
    if status == OK:
        total[0] = cost_of_walk(&walk, end)
    if status == OK and route != NULL:
        status = write_route(&walk, end, route)
    release_scratch(&walk.links)
    return status


cdef Status walk_to_start(Walk* walk, Call* call) noexcept nogil:
    cdef Labels* labels = walk.labels
    cdef bint has_free_steps = labels.costs.cheapest < LEAST_PAID_STEP
    cdef Py_ssize_t length_before
    cdef Status status
    while labels.links.table == NULL:
        status = walk_down(walk, call)
        if status != OK:
            return status
        if label_of(labels, walk.entry) == 0 and not has_free_steps:
            return OK
        length_before = walk.length
        status = cross_plateau(walk, call)
        if status == GAVE_UP:
            status = find_links(walk.space, walk.query, labels, call)
        elif walk.length == length_before:  # The walk stood on a start already.
            return status
        if status != OK:
            return status
    return walk_along_links(walk, call)


cdef inline Status walk_down(Walk* walk, Call* call) noexcept nogil:
    """Step to lower labels, as far as a start or a plateau."""
    cdef Pricing pricing = pricing_of(walk.labels.costs)
    cdef uint32_t poses = walk.space.mover.poses
    cdef uint32_t index
    cdef int link
    while True:
        index = index_in(walk.entry)
        link = link_down(walk.space, walk.labels, walk.entry, index % poses, index // poses, pricing)
        if link == ON_PLATEAU:
            return OK
        if not follow(walk, link):
            return NO_MEMORY
        if must_stop(call, WORK_PER_STEP_DOWN * walk.labels.back.table.most):
            return STOPPED


cdef inline Status walk_along_links(Walk* walk, Call* call) noexcept nogil:
    cdef int link = link_at(walk.labels.links, index_in(walk.entry))
    while link >= 0:
        if not follow(walk, link):
            return NO_MEMORY
        if must_stop(call, WORK_PER_LINK):
            return STOPPED
        link = link_at(walk.labels.links, index_in(walk.entry))
    return OK


cdef inline bint follow(Walk* walk, int link) noexcept nogil:
    """Take one step. Returns False if there is no memory."""
    cdef int32_t* place = lengthen(walk, 1)
    if place == NULL:
        return False
    place[0] = link
    walk.entry += walk.labels.back.edges[link].to_entry
    return True


cdef inline int32_t* lengthen(Walk* walk, Py_ssize_t count) noexcept nogil:
    """Add places for some more links, and return the first of them, or NULL if there is no memory."""
    cdef size_t used = walk.length * sizeof(int32_t)
    if not grow_scratch(&walk.links, used + count * sizeof(int32_t), used):
        return NULL
    walk.length += count
    return <int32_t*>walk.links.memory + walk.length - count


# ---- What comes of a walk

cdef Cost cost_of_walk(const Walk* walk, Entry end) noexcept nogil:
    """Return the cost, rounded as any other search for this route would round it."""
    cdef Cost cost
    if walk.labels.costs.octile:
        cost.real = octile_length(walk.labels.costs, walk.length, count_diagonals(walk))
    elif walk.query.backward and not walk.labels.costs.whole:
        cost.whole = sum_from(walk, end)  # The label was summed from the route's last step to its first.
    else:
        cost.whole = label_of(walk.labels, end)
    return cost


cdef inline Py_ssize_t count_diagonals(const Walk* walk) noexcept nogil:
    cdef const int32_t* links = <const int32_t*>walk.links.memory
    cdef const Step* step
    cdef Py_ssize_t diagonals = 0
    cdef Py_ssize_t place
    for place in range(walk.length):
        step = &walk.labels.back.table.steps[links[place]]
        diagonals += step.rows * step.cols != 0
    return diagonals


cdef inline Label sum_from(const Walk* walk, Entry entry) noexcept nogil:
    """Add up the costs of the steps in the order of the walk, which began at `entry`."""
    cdef const int32_t* links = <const int32_t*>walk.links.memory
    cdef Pricing pricing = pricing_of(walk.labels.costs)
    cdef uint32_t poses = walk.space.mover.poses
    cdef const Edge* edge
    cdef Label total = 0
    cdef Py_ssize_t place
    for place in range(walk.length):
        edge = &walk.labels.back.edges[links[place]]
        total = extended(total, edge, <uint32_t>index_in(entry) // poses, pricing)
        entry += edge.to_entry
    return total


cdef Status write_route(const Walk* walk, Entry end, Route* route) noexcept nogil:
    """Write the walk as the piece makes it. That is in the walk's own order only in a backward query."""
    if begin_route(route, walk.length) != OK:
        return NO_MEMORY
    cdef const int32_t* links = <const int32_t*>walk.links.memory
    cdef const int* forward_step = walk.labels.back.table.forward_index
    cdef Py_ssize_t place
    if walk.query.backward:
        route.start = state_of(walk.space, index_in(end))
        for place in range(walk.length):
            route.steps[place] = forward_step[links[place]]
    else:
        route.start = state_of(walk.space, index_in(walk.entry))
        for place in range(walk.length):
            route.steps[walk.length - 1 - place] = forward_step[links[place]]
    return OK


# ---- Crossing one plateau

cdef Status cross_plateau(Walk* walk, Call* call) noexcept nogil:
    """Walk on to an exit of the plateau: a start, or a state with a step to a lower label.

    Any exit will do, so the search heads for the starts. It gives up once such searches have seen too many states.
    """
    if label_of(walk.labels, walk.entry) == 0:  # No other plateau holds a start.
        mark_starts(walk.labels, walk.space, True)

    cdef Crossing crossing = Crossing(Scratch(NULL, 0, False), 0, empty_heap())
    cdef uint32_t exit_visit
    cdef Status status = find_exit(&crossing, walk, &exit_visit, call)
    if status == OK:
        status = walk_to_visit(&crossing, walk, exit_visit)
    close_crossing(&crossing, walk.space)
    return status


cdef inline Status find_exit(Crossing* crossing, Walk* walk, uint32_t* exit_visit, Call* call) noexcept nogil:
    cdef Labels* labels = walk.labels
    cdef uint32_t number
    if not add_visit(crossing, walk, Visit(walk.entry, parent=0, link=0), key=0):
        return NO_MEMORY
    while crossing.queue.count > 0 and STATES_PER_PLATEAU_STATE * labels.plateau_states <= walk.space.states:
        number = heap_pop(&crossing.queue).value
        labels.plateau_states += 1
        if is_exit(walk, visit_at(crossing, number).entry):
            exit_visit[0] = number
            return OK
        if not visit_neighbours(crossing, walk, number):
            return NO_MEMORY
        if must_stop(call, WORK_PER_PLATEAU_STEP * labels.back.table.most):
            return STOPPED
    return GAVE_UP


cdef inline bint is_exit(const Walk* walk, Entry entry) noexcept nogil:
    if test_bit(walk.space.marks, bit_in(entry)):
        return True
    cdef uint32_t poses = walk.space.mover.poses
    cdef uint32_t index = index_in(entry)
    cdef Pricing pricing = pricing_of(walk.labels.costs)
    return link_down(walk.space, walk.labels, entry, index % poses, index // poses, pricing) != ON_PLATEAU


cdef inline bint visit_neighbours(Crossing* crossing, Walk* walk, uint32_t parent) noexcept nogil:
    """Visit each open state of the plateau that lies one link from a visit. Returns False if there is no memory."""
    cdef const Workspace* space = walk.space
    cdef const Labels* labels = walk.labels
    cdef const StepTable* table = labels.back.table
    cdef Entry entry = visit_at(crossing, parent).entry
    cdef Label label = label_of(labels, entry)
    cdef State state = state_of(space, index_in(entry))
    cdef size_t cell = state.row * space.layout.width + state.col
    cdef const Edge* edge
    cdef Entry neighbour
    cdef Gap gap
    cdef int link
    for link in range(table.first[state.pose], table.first[state.pose + 1]):
        edge = &labels.back.edges[link]
        neighbour = entry + edge.to_entry
        if not test_bit(space.open, bit_in(neighbour)) or not can_step(space, entry, edge):
            continue
        if label_of(labels, neighbour) != label or extended(label, edge, cell, pricing_of(labels.costs)) != label:
            continue
        # The key is twice the length of a route on open ground, if a diagonal counts as one and a half steps.
        gap = gap_to(&labels.starts, state.row + table.steps[link].rows, state.col + table.steps[link].cols)
        if not add_visit(crossing, walk, Visit(neighbour, parent, link), key=2 * gap.longer + gap.shorter):
            return False
    return True


cdef inline Visit* visit_at(const Crossing* crossing, uint32_t number) noexcept nogil:
    return <Visit*>crossing.visits.memory + number


cdef inline bint add_visit(Crossing* crossing, Walk* walk, Visit visit, uint32_t key) noexcept nogil:
    """Close a state, and queue a visit to it. Returns False if there is no memory."""
    cdef uint32_t number = crossing.count
    if not grow_scratch(&crossing.visits, (number + 1) * sizeof(Visit), number * sizeof(Visit)):
        return False
    visit_at(crossing, number)[0] = visit
    crossing.count += 1
    walk.space.open[bit_in(visit.entry) >> 6] &= ~bit(bit_in(visit.entry))
    return heap_push(&crossing.queue, key, number)


cdef inline Status walk_to_visit(const Crossing* crossing, Walk* walk, uint32_t last) noexcept nogil:
    """Follow the links that led from the first visit to another. The parents give them last to first."""
    cdef Py_ssize_t count = 0
    cdef uint32_t number = last
    while number != 0:
        number = visit_at(crossing, number).parent
        count += 1
    cdef int32_t* links = lengthen(walk, count)
    if links == NULL:
        return NO_MEMORY
    number = last
    while number != 0:
        count -= 1
        links[count] = visit_at(crossing, number).link
        number = visit_at(crossing, number).parent
    walk.entry = visit_at(crossing, last).entry
    return OK


cdef inline void close_crossing(Crossing* crossing, Workspace* space) noexcept nogil:
    """Reopen the states that were visited, and free the memory."""
    cdef uint32_t number
    cdef size_t closed
    for number in range(crossing.count):
        closed = bit_in(visit_at(crossing, number).entry)
        space.open[closed >> 6] |= bit(closed)
    release_scratch(&crossing.visits)
    release_heap(&crossing.queue)
