"""The tile sweeps: a queue of tiles, each of which is swept in the cache until no step within it lowers a label.

It is a relative of the fast iterative method (Jeong and Whitaker, 2008). The sweeps themselves are in simd/sweeps.h.

Applies to a piece that has a stencil, and with whole costs only while the labels fit in 31 bits.
Spends work on each visit to a tile and each sweep. There is no good bound on those, so it needs a budget.
Exact, as labels only fall, and a tile is queued again whenever one of its own does. So they stop at the one fixed
point, which is Dijkstra's. No route that is still to be found costs less than the least key in the queue.
"""

from libc.stdint cimport INT32_MAX, int8_t, int64_t
from libc.string cimport memchr, memcpy

from ...base.bits cimport bit, bits_below, highest_bit, lowest_bit, word_t
from ...base.call cimport GAVE_UP, NO_MEMORY, OK, STOPPED, Call, Status, must_stop, spend
from ...base.layout cimport State
from ...piece.step_costs cimport Costs, as_real
from ...simd.sweeps cimport SIDE, Window, find_window_ways, sweep_window
from ..box cimport Box
from ..query cimport Query
from ..thresholds cimport SWEEPS_WORK_PER_BFS_WORK
from ..workspace cimport Workspace, mark_goals, marks_from
from .edges cimport Label, cost_of
from .entries cimport EntryList, add_entry, entry_of
from .goals cimport goals_are_final, offer_goal, seeks_nearest_goal
from .label_table cimport Labels, Run, costs_for, initial_label, label_start, room_for_runs
from .link_table cimport ON_PLATEAU, set_link
from .tile_queue cimport (
    TileQueue, close_tile_queue, first_tile, has_waiting_tile, least_cost_to_come, open_tile_queue, remove_first_tile,
    wake_tile,
)
from .tiles cimport (
    TILE_SPACING, TilePlace, cells_of, choose_lanes, count_tiles, describe_map, inside_ring, label_ceiling,
    tile_holding,
)

cdef enum:
    # For each neighbour of a cell, the work of copying a tile in and out, and of one sweep over it.
    WORK_PER_TILE_VISIT = 48
    WORK_PER_SWEEP = 16
    # Among many walls, a field costs at most so many times what as many free cells would on open ground.
    MOST_SWEEPING_PER_FREE_CELL = 4


cdef bint tile_sweeps_apply(const Workspace* space, const Query* query, const Call* call) noexcept nogil:
    cdef const Costs* costs = costs_for(space, query)
    if costs == NULL or costs.stencil.neighbours == 0:
        return False
    if not costs.whole:
        return True
    cdef double across_the_map = max(costs.dearest, 1) * (space.layout.height + space.layout.width)
    return across_the_map < label_ceiling(costs, INT32_MAX)


cdef int64_t sweeping_cost(const Workspace* space) noexcept nogil:
    # Walls are swept too, and the more of them there are, the more often a tile is visited.
    cdef int64_t cells = space.layout.height * space.layout.width
    cdef int64_t swept = min(cells * cells // max(space.states, 1), MOST_SWEEPING_PER_FREE_CELL * space.states)
    return swept * space.mover.forward.most


cdef int64_t tile_sweeps_cost(const Workspace* space, const Query* query) noexcept nogil:
    """Return roughly the work of a field. Without costs, it is in the units of the BFS, which is the rival then."""
    if query.costs == NULL:
        return sweeping_cost(space) // SWEEPS_WORK_PER_BFS_WORK
    return sweeping_cost(space)


# ---- Labels

cdef Status tile_sweeps(Workspace* space, const Query* query, Labels* labels, int64_t budget,
                        Call* call) noexcept nogil:
    cdef TileQueue queue
    cdef Window tile
    if open_tile_queue(&queue, space, query, labels.costs) != OK:
        return NO_MEMORY
    describe_map(&tile, space, query, labels, call)
    if seeks_nearest_goal(query):
        mark_goals(space, query, True)
    cdef Status status = queue_starts(&queue, &tile, space, query, labels, call)
    if status == OK:
        status = empty_queue(&queue, &tile, space, query, labels, budget, call)
    if seeks_nearest_goal(query):
        mark_goals(space, query, False)
    close_tile_queue(&queue)
    return NO_MEMORY if queue.overflowed else status


cdef Status queue_starts(TileQueue* queue, Window* tile, const Workspace* space, const Query* query, Labels* labels,
                         Call* call) noexcept nogil:
    cdef Py_ssize_t number
    cdef TilePlace place
    cdef State start
    cdef Label label
    cdef double cost
    for number in range(query.start_count):
        start = query.starts[number]
        label = initial_label(query, number)
        if label_start(labels, entry_of(space, start), label):
            cost = as_real(cost_of(label), labels.costs.whole)
            tile.highest = max(tile.highest, cost)
            place = TilePlace(tile_holding(start.row, queue.down), tile_holding(start.col, queue.across))
            wake_tile(queue, place, cost, False)
        if must_stop(call, 16):
            return STOPPED
    return OK


cdef Status empty_queue(TileQueue* queue, Window* tile, const Workspace* space, const Query* query, Labels* labels,
                        int64_t budget, Call* call) noexcept nogil:
    """Visit the first tile of the queue, until no more can change the answer."""
    cdef Status status
    cdef Label bound
    cdef int sweeps
    while has_waiting_tile(queue) and not queue.overflowed:
        bound = least_cost_to_come(queue, labels.costs.whole)
        if bound > labels.last or goals_are_final(space, query, labels, bound):
            break
        sweeps = visit_first_tile(queue, tile, space, labels)
        status = spend(call, budget, (WORK_PER_TILE_VISIT + WORK_PER_SWEEP * sweeps) * tile.neighbours)
        if status != OK:
            return status
        if outgrows_lanes(tile, labels):
            return GAVE_UP
    return OK


cdef inline int visit_first_tile(TileQueue* queue, Window* tile, const Workspace* space, Labels* labels) noexcept nogil:
    """Sweep the first tile until it has settled, and pass on what has changed. Returns the number of sweeps."""
    cdef TilePlace place = first_tile(queue)
    cdef bint sideways = remove_first_tile(queue)
    cdef TilePlace likely_next = first_tile(queue) if queue.heap.count > 0 else place
    tile.next = TILE_SPACING * (likely_next.row * tile.width + likely_next.col)

    cdef Box cells = cells_of(space.layout, place)
    choose_lanes(tile, labels)
    cdef int sweeps = sweep_window(tile, cells.top, cells.left, sideways)
    wake_neighbours(queue, tile, place)
    list_fallen_labels(tile, space, cells, labels)
    offer_goals(space, cells, queue.goals, labels)
    return sweeps


cdef inline bint outgrows_lanes(const Window* tile, const Labels* labels) noexcept nogil:
    """Return whether a label that the query wants may have been too large for the widest whole lanes."""
    if not labels.costs.whole:
        return False
    cdef double ceiling = label_ceiling(labels.costs, INT32_MAX)
    return tile.highest + labels.costs.dearest >= ceiling and ceiling <= labels.last


cdef inline void wake_neighbours(TileQueue* queue, const Window* tile, TilePlace place) noexcept nogil:
    """Queue each neighbour that holds a cell of the ring whose label has fallen."""
    cdef TilePlace other
    cdef double fallen
    cdef int down, right
    for down in range(-1, 2):
        for right in range(-1, 2):
            fallen = tile.fallen[3 * (down + 1) + right + 1]
            other = TilePlace(place.row + down, place.col + right)
            if fallen < tile.far and 0 <= other.row < queue.down and 0 <= other.col < queue.across:
                wake_tile(queue, other, fallen, down == 0)


cdef inline void list_fallen_labels(const Window* tile, const Workspace* space, Box cells,
                                    Labels* labels) noexcept nogil:
    """List a run for each row of the tile, from the first label that fell to the last."""
    cdef Run* runs = room_for_runs(labels, SIDE)
    if runs == NULL:
        return
    cdef Py_ssize_t count = 0
    cdef int row, first, last
    for row in range(tile.rows):
        # A branch here would be a guess. So every row writes a run, and the next overwrites it if nothing fell.
        first = lowest_bit(tile.fell[row] | bit(SIDE))
        last = highest_bit(tile.fell[row] | 1)
        runs[count] = Run(entry_of(space, State(cells.top + row, cells.left + first, 0)), last + 1 - first)
        count += tile.fell[row] != 0
    labels.run_count += count


cdef inline void offer_goals(const Workspace* space, Box cells, Box goals, Labels* labels) noexcept nogil:
    """Offer each goal among a tile's cells. The goals are marked, and lie within their box."""
    cdef word_t marked
    cdef int row
    for row in range(max(cells.top, goals.top), min(cells.bottom, goals.bottom) + 1):
        marked = marks_from(space, State(row, cells.left, 0)) & bits_below(cells.right + 1 - cells.left)
        while marked:
            offer_goal(labels, entry_of(space, State(row, cells.left + lowest_bit(marked), 0)))
            marked &= marked - 1


# ---- Links

cdef bint can_link_by_tiles(const Workspace* space, const Query* query, const Labels* labels,
                            const Call* call) noexcept nogil:
    if not tile_sweeps_apply(space, query, call):
        return False
    return not labels.costs.whole or highest_whole_label(space, query, labels) < label_ceiling(labels.costs, INT32_MAX)


cdef double highest_whole_label(const Workspace* space, const Query* query, const Labels* labels) noexcept nogil:
    """Return a bound above every label, if the costs are whole."""
    cdef Label dearest_start = 0
    cdef Py_ssize_t start
    for start in range(query.start_count):
        dearest_start = max(dearest_start, initial_label(query, start))
    return min(dearest_start + labels.costs.dearest * space.states, <double>labels.last)


cdef Status link_by_tiles(const Workspace* space, const Query* query, const Labels* labels, EntryList* on_plateaus,
                          Call* call) noexcept nogil:
    """Link every state of the map to a lower label, a vector at a time, and list those that have no such link."""
    cdef Window tile
    describe_map(&tile, space, query, labels, call)
    tile.highest = highest_whole_label(space, query, labels)
    choose_lanes(&tile, labels)
    cdef int link
    for link in range(tile.neighbours):
        tile.way_rows[link] = labels.back.table.steps[link].rows
        tile.way_cols[link] = labels.back.table.steps[link].cols

    cdef Py_ssize_t row, col
    for row in range(count_tiles(space.layout.height)):
        for col in range(count_tiles(space.layout.width)):
            if not link_tile(&tile, space, cells_of(space.layout, TilePlace(row, col)), labels, on_plateaus):
                return NO_MEMORY
            if must_stop(call, (WORK_PER_TILE_VISIT + WORK_PER_SWEEP) * tile.neighbours):
                return STOPPED
    return OK


cdef inline bint link_tile(Window* tile, const Workspace* space, Box cells, const Labels* labels,
                           EntryList* on_plateaus) noexcept nogil:
    """Write the links of the cells inside a tile's ring. Returns False if there is no memory."""
    cdef int8_t found[SIDE][SIDE]
    find_window_ways(tile, cells.top, cells.left, &found[0][0])

    cdef Box inner = inside_ring(space.layout, cells)
    cdef Py_ssize_t count = inner.right + 1 - inner.left
    cdef Py_ssize_t row, col
    cdef const int8_t* links
    for row in range(inner.top, inner.bottom + 1):
        links = &found[row - cells.top][inner.left - cells.left]
        copy_links(labels, row * tile.width + inner.left, links, count)
        if memchr(links, ON_PLATEAU, count) == NULL:
            continue
        for col in range(count):
            if links[col] != ON_PLATEAU:
                continue
            if not add_entry(on_plateaus, entry_of(space, State(row, inner.left + col, 0))):
                return False
    return True


cdef inline void copy_links(const Labels* labels, size_t first, const int8_t* links, Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t place
    if labels.links.narrow:
        memcpy(<int8_t*>labels.links.table + first, links, count)
        return
    for place in range(count):
        set_link(labels.links, first + place, links[place])
