# vector widths: 128 256 512
# widest vectors: 256
"""Breadth-first search that makes four moves at a time, for corridors, where each move has to wait for the last.

The map is cut into plots of 8x8 cells twice, the second time four cells further down and across. A hop takes the front
of one plot, which is its newest states, and makes four waves from it in registers. They stay within a square of four
plots of the other cut. Whatever only last waves have reached in one of those is its next front.

It applies to a piece that moves like a point, a log or the robot, and needs vectors.
It spends work on a copy of the map, and on each hop.
It is exact, as a state whose distance is a multiple of four is reached by a last wave from the fronts four moves before
it, and by no wave before that. So it joins a front. The waves ignore what was visited, so the order of the hops of one
depth does not matter.
"""

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t

from ...base.bits cimport bits_below, lowest_bit, unlikely, word_t
from ...base.call cimport GAVE_UP, NO_MEMORY, NO_ROUTE, OK, STOPPED, must_stop, spend
from ...base.layout cimport State
from ...base.route cimport Route, begin_route
from ...base.thresholds cimport HOPS_PER_BURST
from ...piece.move_tables cimport LOG, POINT, ROBOT, Kind, Step
from ...piece.stepping cimport gate_is_open, state_after
from ...simd.copies cimport WIDTHS, load_copies, width_index
from ...simd.vector cimport VECTOR_BITS
from ..box cimport Box, box_around
from ..query cimport Nearest, keep_if_nearer
from ..workspace cimport Answering, has_compiled_waves, mark_goals, marks_from
from .chequers cimport colour, starts_have_one_colour, upright_cells
from .hop_squares cimport PLOT_SIDE, SQUARE_SIDE, WAVES, States, row_of
from .hop_strips cimport Strips, close_strips, open_strips, place_of
from .kept_queue cimport KeptQueue, empty_queue, reserve
from .one_hop cimport Hop, make_hop, make_waves
from .steps_back cimport StepsBack, offer_next, offered_step, steps_back_of, undone_by

cdef enum:
    PLOTS_PER_SQUARE = 4
    WORK_PER_POSE = 10  # A hop counts as so much on the meter for each pose.
    WORK_PER_TRACED_HOP = 8

cdef struct HopSearch:
    Strips strips
    Kind kind
    int start_colour  # A log's first layer has the states of this colour.
    bint has_one_layer  # Whether every front is in the first layer.
    KeptQueue queue
    Py_ssize_t head
    Box goals  # Only a square whose first cell is in this box can hold a goal.
    Nearest nearest

cdef Answering SEARCHES[WIDTHS]
SEARCHES[0] = search_by_hops
load_copies(SEARCHES, sizeof(Answering), globals())


cdef bint hops_apply(const Workspace* space, const Query* query, const Call* call) noexcept nogil:
    return has_compiled_waves(space, query) and call.vector_bits > 0


cdef Status hops(Workspace* space, const Query* query, Cost* distance, int64_t budget, Call* call) noexcept nogil:
    return SEARCHES[width_index(call.vector_bits)](space, query, distance, budget, call)


cdef Status search_by_hops(Workspace* space, const Query* query, Cost* distance, int64_t budget,
                           Call* call) noexcept nogil:
    if VECTOR_BITS == 0:  # It never runs so, and this lets the compiler leave out all the rest.
        return GAVE_UP
    cdef HopSearch search
    cdef int planes = 1 if space.mover.kind == POINT else 3
    cdef Status status = open_strips(&search.strips, space.layout, space.open, planes, call)
    mark_goals(space, query, True)
    if status == OK:
        status = begin_search(&search, space, query)
    if status == OK:
        status = explore(&search, space, budget, call)
    if status == OK:
        distance.whole = search.nearest.moves
    if status == OK and query.route != NULL:
        status = trace(&search, space, query.route, call)
    mark_goals(space, query, False)
    close_strips(&search.strips)
    return status


cdef inline Hop* hop_at(const HopSearch* search, Py_ssize_t number) noexcept nogil:
    return <Hop*>search.queue.scratch.memory + (number - search.queue.first)


cdef inline int layer_of(const HopSearch* search, State state) noexcept nogil:
    if search.kind == LOG:
        return colour(state) ^ search.start_colour
    return state.pose


cdef Status begin_search(HopSearch* search, Workspace* space, const Query* query) noexcept nogil:
    search.kind = space.mover.kind
    search.start_colour = colour(query.starts[0])
    search.has_one_layer = search.kind == LOG and starts_have_one_colour(query)
    cdef Py_ssize_t index
    for index in range(SQUARE_SIDE):
        search.strips.upright_in_first[index] = upright_cells(index, search.start_colour)

    cdef Box box = box_around(query.goals, query.goal_count)
    search.goals = Box(box.top - SQUARE_SIDE + 1, box.left - SQUARE_SIDE + 1, box.bottom, box.right)
    search.nearest.most_moves = query.limit.whole
    search.nearest.is_found = False

    search.queue = empty_queue(space, query, sizeof(Hop))
    search.head = 0
    if not reserve(&search.queue, query.start_count, 0):
        return NO_MEMORY
    for index in range(query.start_count):
        add_start(search, query.starts[index])
    return OK


cdef inline void add_start(HopSearch* search, State start) noexcept nogil:
    """Add a start to the front of its plot, and queue a hop for that unless one is waiting."""
    cdef int top = start.row & -PLOT_SIDE
    cdef int left = start.col & -PLOT_SIDE
    cdef Py_ssize_t plot = place_of(&search.strips, top, left)
    cdef uint16_t front = 0
    cdef int row
    for row in range(PLOT_SIDE):
        front |= search.strips.fronts[plot + row]
    cdef uint16_t state_bit = 1 << (PLOT_SIDE * layer_of(search, start) + start.col - left)
    search.strips.fronts[plot + start.row - top] |= state_bit
    search.strips.seen[plot + start.row - top] |= state_bit
    cdef Hop* hop = hop_at(search, search.queue.tail)
    if front == 0:
        hop.top = top - WAVES
        hop.left = left - WAVES
        hop.place = place_of(&search.strips, hop.top, hop.left)
        hop.depth = 0
        search.queue.tail += 1


cdef Status explore(HopSearch* search, const Workspace* space, int64_t budget, Call* call) noexcept nogil:
    """Hop until no nearer goal can turn up. It is OK if there is a nearest one."""
    cdef Status status = OK
    cdef Py_ssize_t first
    while search.head < search.queue.tail and hop_at(search, search.head).depth <= search.nearest.most_moves:
        if status == GAVE_UP:
            return GAVE_UP
        if not reserve(&search.queue, PLOTS_PER_SQUARE * HOPS_PER_BURST, search.head):
            return NO_MEMORY
        first = search.head
        if search.kind == POINT:
            make_burst(search, space, POINT, True)
        elif search.kind == ROBOT:
            make_burst(search, space, ROBOT, False)
        elif search.has_one_layer:
            make_burst(search, space, LOG, True)
        else:
            make_burst(search, space, LOG, False)
        status = spend(call, budget, WORK_PER_POSE * space.mover.poses * (search.head - first))
        if status == STOPPED:
            return STOPPED
    return OK if search.nearest.is_found else NO_ROUTE


cdef inline void make_burst(HopSearch* search, const Workspace* space, Kind kind, bint has_one_layer) noexcept nogil:
    """Make HOPS_PER_BURST hops, or fewer if the search is over."""
    # The compiler knows that no store changes these copies.
    cdef Strips strips = search.strips
    cdef Box goals = search.goals
    cdef Hop* head = hop_at(search, search.head)
    cdef Hop* tail = hop_at(search, search.queue.tail)
    cdef const Hop* last = head + <int>HOPS_PER_BURST
    cdef uint8_t new_fronts[HOPS_PER_BURST]
    cdef Py_ssize_t count, index
    while head < tail and head < last and head.depth <= search.nearest.most_moves:
        count = min(tail - head, last - head)
        for index in range(count):
            new_fronts[index] = make_hop(&strips, &head[index], kind, has_one_layer)
            if unlikely(is_in_box(goals, head[index].top, head[index].left)):
                check_goals_of_hop(search, space, &head[index])
        # These come last, as a load waits for the address of every store before it, and theirs depend on the waves.
        for index in range(count):
            tail = queue_hops(&strips, head[index], new_fronts[index], tail)
        head += count
    search.queue.tail += tail - hop_at(search, search.queue.tail)
    search.head += head - hop_at(search, search.head)


cdef inline bint is_in_box(Box box, int32_t row, int32_t col) noexcept nogil:
    # Without a sign, what lies before the box counts as far beyond it.
    cdef bint is_in_rows = <uint32_t>(row - box.top) <= <uint32_t>(box.bottom - box.top)
    cdef bint is_in_cols = <uint32_t>(col - box.left) <= <uint32_t>(box.right - box.left)
    return is_in_rows & is_in_cols


cdef inline Hop* queue_hops(const Strips* strips, Hop hop, uint8_t plots, Hop* tail) noexcept nogil:
    """Queue a hop for each plot of a square whose bit `make_hop` has set, and return the new tail."""
    cdef int plot, down, across
    for plot in range(PLOTS_PER_SQUARE):
        # Each is written either way, and kept only if its bit is set.
        down = plot % 2 * PLOT_SIDE - WAVES
        across = plot // 2 * PLOT_SIDE - WAVES
        tail.top = hop.top + down
        tail.left = hop.left + across
        tail.place = hop.place + place_of(strips, down, across)
        tail.depth = hop.depth + WAVES
        tail += (plots >> (2 * plot)) & 1
    return tail


# ---- Goals and routes. Both make a hop's waves again, to look inside them.

cdef void repeat_waves(States* waves, const HopSearch* search, const Hop* hop) noexcept nogil:
    make_waves(waves, &search.strips, hop, hop.front, search.kind, False)


cdef inline bint is_in_square(const Hop* hop, State state) noexcept nogil:
    return <uint32_t>((state.row - hop.top) | (state.col - hop.left)) < SQUARE_SIDE


cdef inline bint holds(const HopSearch* search, const States* wave, const Hop* hop, State state) noexcept nogil:
    if not is_in_square(hop, state):
        return False
    cdef uint16_t row = row_of(&wave.layers[layer_of(search, state)], state.row - hop.top)
    return (row >> (state.col - hop.left)) & 1


cdef void check_goals_of_hop(HopSearch* search, const Workspace* space, const Hop* hop) noexcept nogil:
    """Keep the nearest goal in a hop's waves, if it is the best so far."""
    cdef States waves[WAVES + 1]
    repeat_waves(waves, search, hop)
    cdef word_t goals
    cdef State goal
    cdef int pose, row, wave
    cdef int last_row = min(hop.top + SQUARE_SIDE - 1, search.goals.bottom)
    cdef int first_row = max(hop.top, search.goals.top + SQUARE_SIDE - 1)
    for pose in range(space.mover.poses):
        for row in range(first_row, last_row + 1):
            goals = marks_from(space, State(row, hop.left, pose)) & bits_below(SQUARE_SIDE)
            while goals:
                goal = State(row, hop.left + lowest_bit(goals), pose)
                goals &= goals - 1
                for wave in range(WAVES + 1):
                    if holds(search, &waves[wave], hop, goal):
                        keep_if_nearer(&search.nearest, goal, hop.depth + wave)


cdef Status trace(const HopSearch* search, const Workspace* space, Route* route, Call* call) noexcept nogil:
    """Go back through the queue to a hop that reached the route's state, walk back through its waves, and go on."""
    cdef int64_t depth = search.nearest.moves
    if begin_route(route, depth) != OK:
        return NO_MEMORY
    cdef StepsBack back = steps_back_of(space.mover)
    cdef const Hop* hop = hop_at(search, search.head)
    cdef States waves[WAVES + 1]
    cdef State state = search.nearest.goal
    cdef State before
    cdef const Step* step
    cdef bint was_reached
    while depth > 0:
        hop -= 1
        if must_stop(call, WORK_PER_TRACED_HOP):
            return STOPPED
        if hop.depth >= depth or not is_in_square(hop, state):
            continue
        repeat_waves(waves, search, hop)
        while depth > hop.depth and holds(search, &waves[depth - hop.depth], hop, state):
            step = offered_step(&back, state.pose)
            before = state_after(state, step)
            was_reached = holds(search, &waves[depth - hop.depth - 1], hop, before)
            if was_reached and gate_is_open(space.layout, space.open, state, step):
                depth -= 1
                route.steps[depth] = undone_by(&back, step)
                state = before
            else:
                offer_next(&back)
    route.start = state
    return OK
