# Reads routes out of labels, whichever search wrote them.
#
# A state's way in is the first edge from a lower label that accounts for its own. On level ground there is none.

from libc.string cimport memchr

from ...base.layout cimport state_at
from ...base.route cimport begin_route
from ...piece.move_tables cimport Step
from ...simd.sweeps cimport find_window_ways


cdef inline const StepTable* table_of_ways(const Workspace* space, const Query* query) noexcept nogil:
    return &space.mover.forward if query.backward else &space.mover.backward


cdef inline bint can_step(const Workspace* space, uint64_t entry, const Edge* edge) noexcept nogil:
    return test_bit(space.masks, bit_in(entry + edge.to_entry)) and test_bit(space.masks, bit_in(entry + edge.to_gate))


cdef inline int way_in(const Workspace* space, const Labels* labels, const StepTable* table, uint64_t entry, int pose,
                       size_t cell, Pricing pricing) noexcept nogil:
    """Of a state that is reached."""
    cdef Label label = label_at(labels, index_in(entry)), other
    cdef const Edge* edge
    cdef int way
    for way in range(table.first[pose], table.first[pose + 1]):
        edge = labels.ways_in + way
        if can_step(space, entry, edge):
            other = label_at(labels, index_in(entry + edge.to_entry))
            if (other < label) & (extended(other, edge, cell, pricing) <= label):
                return way
    return LEVEL


cdef Status find_ways(Workspace* space, const Query* query, Labels* labels, Call* call) noexcept nogil:
    """Write the way of each state that the runs cover: to `labels.ways`, or if that is NULL to the workspace."""
    cdef uint64_t few[FEW_SLOTS]
    cdef Trail level = Trail(&few[0], FEW_SLOTS, 0, False, True)
    cdef Status status = OK
    cdef Py_ssize_t run, start
    cdef size_t index
    if labels.ways.table == NULL:
        labels.ways = Ways(kept_table(space, "links", count_states(space), sizeof(int32_t)), False)
        if labels.ways.table == NULL:
            return NO_MEMORY
    cdef bint by_tiles = not space.trail.complete and tile_sweeps_apply(space, query, call)
    if by_tiles and labels.costs.whole:
        by_tiles = highest_label(space, query, labels) < ceiling_of(labels.costs, INT32_MAX)
    if by_tiles:
        status = find_ways_in_tiles(space, query, labels, &level, call)
    for run in range(0 if by_tiles else count_runs(space)):
        status = find_ways_in_run(space, query, labels, run_at(space, run), &level, call)
        if status != OK:
            break
    for start in range(query.start_count if status == OK else 0):
        index = index_in(entry_of(space, query.starts[start]))
        if label_at(labels, index) == <Label>(query.initial[start].whole if query.initial else 0):
            set_way(labels.ways, index, SOURCE)
    if status == OK:
        status = cross_level_ground(space, query, labels, &level, call)
    release(&level)
    return status


cdef inline Status find_ways_in_run(const Workspace* space, const Query* query, const Labels* shared, uint64_t run,
                                    Trail* level, Call* call) noexcept nogil:
    """Those on level ground are listed."""
    cdef Labels labels = shared[0]
    cdef const StepTable* table = table_of_ways(space, query)
    cdef uint32_t poses = space.mover.poses, width = space.layout.width, cell = <uint32_t>index_in(run) // poses
    cdef State state = State(cell // width, cell % width, <uint32_t>index_in(run) % poses)
    cdef uint64_t entry
    cdef size_t index
    cdef int way
    for index in range(index_in(run), index_in(run) + <uint32_t>run):
        way = UNREACHED
        if label_at(&labels, index) != labels.unreached:
            entry = bit_of(space.layout, state) | <uint64_t>index << 32
            way = way_in(space, &labels, table, entry, state.pose, cell, pricing_of(labels.costs))
            if unlikely(way == LEVEL) and not append(level, entry):
                return NO_MEMORY
            if must_stop(call, 2 * table.most):
                return STOPPED
        set_way(labels.ways, index, way)
        state.pose += 1
        if state.pose == <int>poses:
            state.pose, state.col, cell = 0, state.col + 1, cell + 1
    return STOPPED if must_stop(call, <uint32_t>run) else OK


cdef inline double highest_label(const Workspace* space, const Query* query, const Labels* labels) noexcept nogil:
    """A bound, if they are whole."""
    cdef int64_t head = 0
    cdef Py_ssize_t start
    for start in range(query.start_count if query.initial else 0):
        head = max(head, query.initial[start].whole)
    return min(head + labels.costs.dearest * space.states, <double>labels.last)


cdef Status find_ways_in_tiles(const Workspace* space, const Query* query, const Labels* labels, Trail* level,
                               Call* call) noexcept nogil:
    """The same for the whole map, a vector at a time."""
    cdef const Step* steps = table_of_ways(space, query).steps
    cdef Py_ssize_t height = space.layout.height, width = space.layout.width, across = count_tiles(width)
    cdef Py_ssize_t tile, row, col, left, right
    cdef int8_t found[SIDE * SIDE]
    cdef const int8_t* ways
    cdef Window window
    cdef State corner
    describe_window(&window, space, query, labels, call)
    window.highest = highest_label(space, query, labels)
    choose_lanes(&window, labels)
    for col in range(window.neighbours):
        window.way_rows[col], window.way_cols[col] = steps[col].rows, steps[col].cols
    for tile in range(count_tiles(height) * across):
        corner = corner_of(space.layout, tile // across, tile % across)
        find_window_ways(&window, corner.row, corner.col, found)
        left, right = corner.col + (corner.col > 0), corner.col + window.cols - (corner.col + window.cols < width)
        for row in range(corner.row + (corner.row > 0), corner.row + window.rows - (corner.row + window.rows < height)):
            ways = found + (row - corner.row) * SIDE + left - corner.col
            if labels.ways.narrow:
                memcpy(<int8_t*>labels.ways.table + row * width + left, ways, right - left)
            else:
                for col in range(right - left):
                    set_way(labels.ways, row * width + left + col, ways[col])
            for col in range(right - left if memchr(ways, LEVEL, right - left) else 0):
                if ways[col] == LEVEL and not append(level, entry_of(space, State(row, left + col, 0))):
                    return NO_MEMORY
        if must_stop(call, 64 * window.neighbours):
            return STOPPED
    return OK


cdef Status trace(Workspace* space, const Query* query, Labels* labels, uint64_t entry, Route* route, Cost* total,
                  Call* call) noexcept nogil:
    """From a state that is reached to a start, none of which has a head cost. `total` is summed going forward."""
    cdef const StepTable* table = table_of_ways(space, query)
    cdef Pricing pricing = pricing_of(labels.costs)
    cdef uint64_t few[FEW_SLOTS]
    cdef Trail steps = Trail(&few[0], FEW_SLOTS, 0, False, True), plan = Trail(NULL, 0, 0, False, True)
    cdef uint32_t poses = space.mover.poses, index, cell, pose
    cdef uint64_t first = entry
    cdef Status status = OK
    cdef Py_ssize_t step, diagonals = 0
    cdef Label summed = 0
    cdef int way
    while status == OK:
        index = index_in(entry)
        cell, pose = index // poses, index % poses
        way = LEVEL if labels.ways.table or plan.used else way_in(space, labels, table, entry, pose, cell, pricing)
        # Unless a step can be free, only a start has the label 0.
        if way == LEVEL and not plan.used and (label_at(labels, index) or labels.costs.cheapest < 1e-300):
            status = OK if labels.ways.table else plan_crossing(space, query, labels, entry, &plan, call)
            status = find_ways(space, query, labels, call) if status == GAVE_UP else status
            way = way_at(labels.ways, index) if status == OK and labels.ways.table else SOURCE
        if plan.used and status == OK:
            plan.used, way = plan.used - 1, plan.slots[plan.used - 1]
        if way < 0:
            break
        summed = extended(summed, labels.ways_in + way, cell, pricing)
        diagonals += table.steps[way].rows * table.steps[way].cols != 0
        entry += labels.ways_in[way].to_entry
        status = STOPPED if must_stop(call, 4 * table.most) else OK if append(&steps, way) else NO_MEMORY
    if status == OK and route != NULL:
        status = <Status>begin_route(route, steps.used)
        for step in range(steps.used if status == OK else 0):
            route.steps[step if query.backward else steps.used - 1 - step] = table.forward_index[steps.slots[step]]
        route.start = state_at(space.layout, bit_in(first if query.backward else entry))
    total.whole = summed if query.backward else label_at(labels, index_in(first))
    if labels.costs.octile:  # Counted, as jump points do.
        total.real = (steps.used - diagonals) + diagonals * labels.costs.dearest
    release(&steps)
    release(&plan)
    return status
