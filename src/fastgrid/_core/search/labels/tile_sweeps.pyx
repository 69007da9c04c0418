"""The tile sweeps: a queue of tiles, each of which is swept in the cache until no step within it lowers a label.

It is a relative of the fast iterative method (Jeong and Whitaker, 2008). The sweeps themselves are in sweeps/.

It applies to a piece of one pose whose steps reach two cells at most. With whole costs, the labels must fit in 31 bits.
It needs vectors, as without them the buckets and the BFS are quicker.
It spends work on each visit to a tile and each sweep. There is no good bound on those, so it needs a budget.
Where the BFS can take over, it gives up early if it is slower than that would be, as it is in narrow corridors.
It is exact, as labels only fall, and a tile is queued again whenever one of its own does. So they stop at the one
fixed point, which is Dijkstra's. No route that is still to be found costs less than the least key in the queue.
"""

from libc.stdint cimport INT32_MAX, int8_t, int64_t
from libc.string cimport memchr, memcpy

from ...base.bits cimport bit, bits_below, count_bits, highest_bit, lowest_bit, word_t
from ...base.call cimport GAVE_UP, NO_MEMORY, OK, STOPPED, UNLIMITED, Call, Status, must_stop, spend
from ...base.layout cimport State
from ...base.thresholds cimport MOST_SWEEPING_PER_FREE_CELL, SWEEPS_TRIAL_SHARE, SWEEPS_WORK_PER_BFS_WORK
from ...piece.step_costs cimport Costs, as_real
from ..box cimport Box
from ..query cimport Query
from ..unit.bfs cimport bfs_applies, bfs_work
from ..workspace cimport Workspace, mark_goals, marks_from
from .edges cimport Label, cost_of
from .entries cimport EntryList, add_entry, entry_of
from .goals cimport goals_are_final, offer_goal, seeks_nearest_goal
from .label_table cimport (
    Labels, Run, costs_for, dearest_initial_label, initial_label, label_at, label_start, reserve_runs,
)
from .link_table cimport ON_PLATEAU, set_link
from .sweeps.kernel cimport ANY_STEPS, SIDE, Tile
from .tile_queue cimport (
    TileQueue, close_tile_queue, first_tile, has_waiting_tile, least_cost_to_come, open_tile_queue, remove_first_tile,
    wake_tile,
)
from .tile_steps cimport can_be_swept, weight_range
from .tiles cimport (
    Sweeping, TilePlace, Tiling, cells_of, close_sweeping, core_of, label_ceiling, move_tile, open_sweeping,
    tile_holding, tiling_of,
)

cdef enum:
    # For each step of the piece, the work of copying a tile in and out, and of one sweep over it.
    WORK_PER_TILE_VISIT = 48
    WORK_PER_SWEEP = 16
    # Some pieces also need a table of each step's costs, which takes this much to make.
    WORK_PER_COST_TABLE = 48
    WORK_PER_START = 16


cdef bint tile_sweeps_apply(const Workspace* space, const Query* query, const Call* call) noexcept nogil:
    cdef const Costs* costs = costs_for(space, query)
    if call.vector_bits == 0 or costs == NULL or not can_be_swept(space.mover, costs):
        return False
    if not costs.whole:
        return True
    cdef double across_the_map = max(costs.dearest, 1) * (space.layout.height + space.layout.width)
    return across_the_map < label_ceiling(weight_range(space.mover, costs), INT32_MAX)


cdef int64_t tile_sweeps_work(const Workspace* space, const Query* query) noexcept nogil:
    """Return roughly the work of a field. Without costs, it is in the units of the BFS, which is the rival then."""
    # Walls are swept too, and the more of them there are, the more often a tile is visited.
    cdef int64_t cells = space.layout.height * space.layout.width
    cdef int64_t swept = min(cells * cells // max(space.states, 1), MOST_SWEEPING_PER_FREE_CELL * space.states)
    cdef int64_t work = swept * space.mover.forward.most
    return work // SWEEPS_WORK_PER_BFS_WORK if query.costs == NULL else work


# ---- Labels

cdef Status tile_sweeps(Workspace* space, const Query* query, Labels* labels, int64_t budget,
                        Call* call) noexcept nogil:
    cdef TileQueue queue
    cdef Sweeping sweeping
    if open_tile_queue(&queue, space, query, labels.costs) != OK:
        return NO_MEMORY
    if open_sweeping(&sweeping, space, query, labels, call) != OK:
        return NO_MEMORY
    if seeks_nearest_goal(query):
        mark_goals(space, query, True)
    cdef Status status = queue_starts(&queue, &sweeping.tile, space, query, labels, call)
    if status == OK:
        status = drain_queue(&queue, &sweeping, space, query, labels, budget, call)
    if seeks_nearest_goal(query):
        mark_goals(space, query, False)
    close_sweeping(&sweeping)
    close_tile_queue(&queue)
    return NO_MEMORY if queue.overflowed else status


cdef Status queue_starts(TileQueue* queue, Tile* tile, const Workspace* space, const Query* query, Labels* labels,
                         Call* call) noexcept nogil:
    cdef Py_ssize_t number
    cdef State start
    cdef Label label
    cdef double cost
    for number in range(query.start_count):
        start = query.starts[number]
        label = initial_label(query, number)
        if label_start(labels, entry_of(space, start), label):
            cost = as_real(cost_of(label), labels.costs.whole)
            tile.highest = max(tile.highest, cost)
            wake_tile(queue, tile_holding(&queue.tiling, start.row, start.col), cost, False)
        if must_stop(call, WORK_PER_START):
            return STOPPED
    return OK


cdef Status drain_queue(TileQueue* queue, Sweeping* sweeping, const Workspace* space, const Query* query,
                        Labels* labels, int64_t budget, Call* call) noexcept nogil:
    """Visit the first tile of the queue, until no more can change the answer."""
    cdef Status status
    cdef Label bound
    cdef int sweeps
    cdef int64_t began = call.spent
    cdef int64_t fallen = 0
    cdef bint races_bfs = budget != UNLIMITED and bfs_applies(space, query, call)
    while has_waiting_tile(queue) and not queue.overflowed:
        bound = least_cost_to_come(queue, labels.costs.whole)
        if bound > labels.last or goals_are_final(space, query, labels, bound):
            break
        sweeps = visit_first_tile(queue, sweeping, space, labels)
        status = spend(call, budget, work_of_visit(&sweeping.tile, sweeps))
        if status != OK:
            return status
        if outgrows_lanes(sweeping, labels):
            return GAVE_UP
        if races_bfs:
            fallen += count_fallen(&sweeping.tile)
            if lags_behind_bfs(space, call.spent - began, fallen):
                return GAVE_UP
    return OK


cdef inline int count_fallen(const Tile* tile) noexcept nogil:
    """Return how many labels fell in the last visit to a tile."""
    cdef int count = 0
    cdef int row
    for row in range(tile.rows):
        count += count_bits(tile.fell_in_row[row])
    return count


cdef inline bint lags_behind_bfs(const Workspace* space, int64_t work, int64_t fallen) noexcept nogil:
    """Return whether, after a fair trial, the BFS would have set as many labels as have fallen with less work."""
    cdef int64_t spent = work // SWEEPS_WORK_PER_BFS_WORK
    if spent < bfs_work(space, max(space.states // SWEEPS_TRIAL_SHARE, SIDE * SIDE)):
        return False
    return spent > bfs_work(space, fallen)


cdef inline int visit_first_tile(TileQueue* queue, Sweeping* sweeping, const Workspace* space,
                                 Labels* labels) noexcept nogil:
    """Sweep the first tile until it has settled, and pass on what has changed. Returns the number of sweeps."""
    cdef TilePlace place = first_tile(queue)
    cdef bint sideways = remove_first_tile(queue)
    cdef TilePlace likely_next = first_tile(queue) if queue.heap.count > 0 else place
    cdef Tile* tile = &sweeping.tile
    tile.next_cell = queue.tiling.spacing * (likely_next.row * tile.width + likely_next.col)

    cdef Box cells = cells_of(&queue.tiling, place)
    move_tile(sweeping, cells, labels)
    cdef int sweeps = sweeping.sweeper.visit(tile, sideways)
    wake_neighbours(queue, tile, place)
    list_fallen_labels(tile, space, cells, labels)
    offer_goals(space, cells, queue.goals, labels)
    return sweeps


cdef inline int work_of_visit(const Tile* tile, int sweeps) noexcept nogil:
    cdef int work = WORK_PER_TILE_VISIT + WORK_PER_SWEEP * sweeps
    if tile.neighbours.shape == ANY_STEPS:
        work += WORK_PER_COST_TABLE
    return work * tile.step_count


cdef inline bint outgrows_lanes(const Sweeping* sweeping, const Labels* labels) noexcept nogil:
    """Return whether a label that the query wants may have been too large for the widest whole lanes."""
    if not labels.costs.whole:
        return False
    cdef double ceiling = sweeping.int_ceiling
    return sweeping.tile.highest + labels.costs.dearest >= ceiling and ceiling <= labels.last


cdef inline void wake_neighbours(TileQueue* queue, const Tile* tile, TilePlace place) noexcept nogil:
    """Queue each neighbour that holds a cell of the ring whose label has fallen."""
    cdef const Tiling* tiling = &queue.tiling
    cdef TilePlace first = TilePlace(max(place.row - 1, 0), max(place.col - 1, 0))
    cdef TilePlace last = TilePlace(min(place.row + 1, tiling.down - 1), min(place.col + 1, tiling.across - 1))
    if place.row == last.row or place.col == last.col:
        # The last tiles are moved back, so their rings may reach past the tile before.
        first = tile_holding(tiling, tile.top, tile.left)
    cdef Py_ssize_t row, col
    cdef double fallen
    for row in range(first.row, last.row + 1):
        for col in range(first.col, last.col + 1):
            fallen = tile.least_fallen[max(row - place.row + 1, 0)][max(col - place.col + 1, 0)]
            if fallen < tile.far:
                wake_tile(queue, TilePlace(row, col), fallen, row == place.row)


cdef inline void list_fallen_labels(const Tile* tile, const Workspace* space, Box cells,
                                    Labels* labels) noexcept nogil:
    """List a run for each row of the tile, from the first label that fell to the last."""
    cdef Run* runs = reserve_runs(labels, SIDE)
    if runs == NULL:
        return
    cdef Py_ssize_t count = 0
    cdef int row, first, last
    for row in range(tile.rows):
        # A branch here would be a guess. So every row writes a run, and the next overwrites it if nothing fell.
        first = lowest_bit(tile.fell_in_row[row] | bit(SIDE))
        last = highest_bit(tile.fell_in_row[row] | 1)
        runs[count] = Run(entry_of(space, State(cells.top + row, cells.left + first, 0)), last + 1 - first)
        count += tile.fell_in_row[row] != 0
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

cdef double bound_on_labels(const Workspace* space, const Query* query, const Labels* labels) noexcept nogil:
    """Return a bound above every label, if the costs are whole."""
    return min(dearest_initial_label(query) + labels.costs.dearest * space.states, <double>labels.last)


cdef Status check_lanes(const Workspace* space, const Query* query, const Labels* labels, Call* call) noexcept nogil:
    """Give up unless every label fits in a lane. They are read only if their bound leaves a doubt."""
    if not labels.costs.whole:
        return OK
    cdef double ceiling = label_ceiling(weight_range(space.mover, labels.costs), INT32_MAX)
    if bound_on_labels(space, query, labels) < ceiling:
        return OK
    cdef Py_ssize_t row
    for row in range(space.layout.height):
        if highest_label(labels, row * space.layout.width, space.layout.width) >= ceiling:
            return GAVE_UP
        if must_stop(call, space.layout.width):
            return STOPPED
    return OK


cdef inline int64_t highest_label(const Labels* labels, size_t first, size_t count) noexcept nogil:
    """Return the highest of some whole labels. That of a state that is not reached counts as -1."""
    cdef int64_t highest = 0
    cdef size_t index
    for index in range(first, first + count):
        highest = max(highest, <int64_t>label_at(labels, index))
    return highest


cdef Status link_by_tiles(const Workspace* space, const Query* query, const Labels* labels, EntryList* on_plateaus,
                          Call* call) noexcept nogil:
    """Link every state of the map to a lower label, a vector at a time, and list those that have no such link.

    It gives up, with nothing written, if the sweeps cannot take the piece or its labels.
    """
    if not tile_sweeps_apply(space, query, call):
        return GAVE_UP
    cdef Status status = check_lanes(space, query, labels, call)
    if status != OK:
        return status
    cdef Sweeping sweeping
    if open_sweeping(&sweeping, space, query, labels, call) != OK:
        return NO_MEMORY
    sweeping.tile.highest = bound_on_labels(space, query, labels)
    status = link_each_tile(&sweeping, space, labels, on_plateaus, call)
    close_sweeping(&sweeping)
    return status


cdef Status link_each_tile(Sweeping* sweeping, const Workspace* space, const Labels* labels, EntryList* on_plateaus,
                           Call* call) noexcept nogil:
    cdef Tiling tiling = tiling_of(space)
    cdef Tile* tile = &sweeping.tile
    cdef Py_ssize_t row, col
    cdef Box cells
    for row in range(tiling.down):
        for col in range(tiling.across):
            cells = cells_of(&tiling, TilePlace(row, col))
            move_tile(sweeping, cells, labels)
            tile.next_cell = cells.top * tile.width + cells.left + tiling.spacing
            if not link_tile(sweeping, space, core_of(&tiling, cells), labels, on_plateaus):
                return NO_MEMORY
            if must_stop(call, (WORK_PER_TILE_VISIT + WORK_PER_SWEEP) * tile.step_count):
                return STOPPED
    return OK


cdef inline bint link_tile(Sweeping* sweeping, const Workspace* space, Box inner, const Labels* labels,
                           EntryList* on_plateaus) noexcept nogil:
    """Write the links of the cells inside the ring of the tile in hand. Returns False if there is no memory."""
    cdef Tile* tile = &sweeping.tile
    cdef int8_t found[SIDE][SIDE]
    sweeping.sweeper.find_links(tile, &found[0][0])

    cdef Py_ssize_t count = inner.right + 1 - inner.left
    cdef Py_ssize_t row, col
    cdef const int8_t* links
    for row in range(inner.top, inner.bottom + 1):
        links = &found[row - tile.top][inner.left - tile.left]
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
