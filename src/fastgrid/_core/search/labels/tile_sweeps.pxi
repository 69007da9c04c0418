# A queue of tiles, each of which is swept in the cache until no step within it lowers a label (see simd/sweeps.h).
# It is a relative of the fast iterative method (Jeong and Whitaker, 2008).
#
# Applies to a piece that has a stencil, and with whole costs while they fit in 31 bits.
# Spends work on each visit to a tile and each sweep. There is no good bound on those, so it needs a budget.
# Exact, as labels only fall, and a tile is queued again whenever one of its own does: they stop at the one fixed point,
# which is Dijkstra's. No way that is still to be found costs less than the least key.

from libc.math cimport nextafter
from libc.stdint cimport INT16_MAX, INT32_MAX

from ...base.bits cimport bits_below, highest_bit, lowest_bit
from ...base.call cimport GAVE_UP
from ...base.cpu cimport AVX2
from ...base.heap cimport pop_word, push_word
from ...base.layout cimport Layout, top_word
from ...piece.step_costs cimport Stencil, as_real
from ...simd.sweeps cimport BOTH_ENDS, CELL_ENTERED, CELL_LEFT, SIDE, Window, open_window, sweep_window
from ..box cimport Box, Gap, box_around, gap_between
from ..workspace cimport marks_from

cdef enum:
    TILE = SIDE - 2  # A window holds a tile, and a ring of its neighbours' cells.
    IDLE = 0x7FFFFFFF  # In place of a key: the tile is on the trail, as a run of no length, but not in the queue.

cdef struct Sweeping:
    Py_ssize_t down, across  # How many tiles there are.
    uint32_t* keys  # For each, one more than the key under which it waits; IDLE; or 0 if it is untouched.
    Box goals
    double straight, diagonal  # The estimate's.
    Trail queue  # A heap. A word holds a key, above a tile's number, above whether it is entered sideways.
    bint overflowed


cdef inline double ceiling_of(const Costs* costs, int largest) noexcept nogil:
    """Whole labels are swept if they stay below this, so that no step into a wall overflows a lane."""
    cdef Stencil stencil = costs.stencil
    cdef double most = max(stencil.down, stencil.across, stencil.diagonal)
    return <int64_t>(largest / most) * min(stencil.down, stencil.across, stencil.diagonal)


cdef bint tile_sweeps_apply(const Workspace* space, const Query* query, const Call* call) noexcept nogil:
    cdef const Costs* costs = space.unit_costs if query.costs == NULL else query.costs
    if costs == NULL or costs.stencil.neighbours == 0:
        return False
    cdef double crossing = max(costs.dearest, 1) * (space.layout.height + space.layout.width)
    return not costs.whole or crossing < ceiling_of(costs, INT32_MAX)


cdef Status tile_sweeps(Workspace* space, const Query* query, Labels* labels, int64_t budget,
                        Call* call) noexcept nogil:
    cdef uint64_t few[FEW_SLOTS]
    cdef uint64_t run
    cdef Sweeping sweeping
    cdef Window window
    cdef Py_ssize_t start, row, col
    cdef State state
    cdef size_t index
    cdef double head
    cdef Status status = OK
    sweeping.down, sweeping.across = count_tiles(space.layout.height), count_tiles(space.layout.width)
    sweeping.keys = <uint32_t*>kept_table(space, "tile_keys", sweeping.down * sweeping.across, sizeof(uint32_t))
    if sweeping.keys == NULL:
        return NO_MEMORY
    sweeping.straight, sweeping.diagonal = 0, 0
    sweeping.goals = box_around(query.goals, 0 if query.every_goal else query.goal_count)
    if query.goal_count and not query.every_goal:
        sweeping.straight, sweeping.diagonal = labels.costs.straight, labels.costs.diagonal
        mark_goals(space, query, True)
    describe_window(&window, space, query, labels, call)
    sweeping.queue, sweeping.overflowed = Trail(&few[0], FEW_SLOTS, 0, False, True), False
    for start in range(query.start_count):
        state = query.starts[start]
        index = index_in(entry_of(space, state))
        if lower_start(query, labels, start, index):
            head = as_real(cost_of(label_at(labels, index)), labels.costs.whole)
            window.highest, run = max(window.highest, head), <uint64_t>index << 32 | 1
            remember(space, &run, 1)
            row, col = min(tile_of(state.row), sweeping.down - 1), min(tile_of(state.col), sweeping.across - 1)
            wake(&sweeping, space, row, col, head, False)
        if must_stop(call, 16):
            status = STOPPED
            break
    if status == OK:
        status = take_tiles(&sweeping, &window, space, query, labels, budget, call)
    release(&sweeping.queue)
    if not query.every_goal:
        mark_goals(space, query, False)
    clear_keys(&sweeping, &space.trail)
    return status


cdef inline Py_ssize_t tile_of(Py_ssize_t place) noexcept nogil:
    """Along either axis. The first and the last cell belong to the tiles beside them."""
    return max(place - 1, 0) // TILE


cdef inline Py_ssize_t count_tiles(Py_ssize_t side) noexcept nogil:
    return 1 + tile_of(side - 2)


cdef inline State corner_of(const Layout* layout, Py_ssize_t row, Py_ssize_t col) noexcept nogil:
    """Of a tile's window. The last ones are moved back to lie on the map."""
    return State(min(TILE * row, max(layout.height - SIDE, 0)), min(TILE * col, max(layout.width - SIDE, 0)), 0)


cdef void describe_window(Window* window, const Workspace* space, const Query* query, const Labels* labels,
                          const Call* call) noexcept nogil:
    cdef const Costs* costs = labels.costs
    cdef Stencil stencil = costs.stencil
    window.labels, window.flip, window.narrow = labels.table, labels.flip, labels.narrow
    window.prices = costs.tariffs[0].prices
    window.price_size = 0 if window.prices == NULL else 1 if costs.kind == BYTES else 8
    window.real_prices, window.fits = costs.kind == REALS, space.masks + top_word(space.layout)
    window.width, window.stride, window.with_avx2 = space.layout.width, space.layout.stride, call.vector_bits >= AVX2
    window.rows, window.cols = min(SIDE, space.layout.height), min(SIDE, space.layout.width)
    window.neighbours, window.needs_corners = stencil.neighbours, stencil.needs_corners
    cdef double scale = 2 if costs.blended else 1
    window.weights[:] = [scale * stencil.down, scale * stencil.across, scale * stencil.diagonal]
    window.paid = BOTH_ENDS if costs.blended else CELL_LEFT if query.backward and window.prices else CELL_ENTERED
    window.lane_bits, window.highest = 0, 0


cdef inline void choose_lanes(Window* window, const Labels* labels) noexcept nogil:
    """The narrowest that no label can outgrow in one visit."""
    cdef const Costs* costs = labels.costs
    cdef double reach = window.highest + SIDE * SIDE * costs.dearest + 1
    cdef int bits = 64 if not costs.whole else 16 if reach < ceiling_of(costs, INT16_MAX) else 32
    cdef int largest = INT16_MAX if bits == 16 else INT32_MAX
    if bits != window.lane_bits:
        window.lane_bits, window.far, window.wall = bits, nextafter(cost_of(labels.last).real, INFINITY), INFINITY
        if costs.whole:
            window.far = min(ceiling_of(costs, largest), labels.last + 1.0)
            window.wall = <int64_t>(largest / max(costs.stencil.down, costs.stencil.across, costs.stencil.diagonal))
        open_window(window)


cdef inline void wake(Sweeping* sweeping, Workspace* space, Py_ssize_t row, Py_ssize_t col, double label,
                      bint sideways) noexcept nogil:
    """Queue a tile, one of whose cells has fallen to `label`. A key is the upper half of a double."""
    cdef State corner = corner_of(space.layout, row, col)
    cdef Gap gap = gap_between(Box(corner.row, corner.col, corner.row + SIDE, corner.col + SIDE), sweeping.goals)
    cdef size_t tile = row * sweeping.across + col
    cdef Cost total
    total.real = label + sweeping.straight * gap.longer + sweeping.diagonal * gap.shorter
    cdef uint32_t key = <uint64_t>total.whole >> 32
    if sweeping.keys[tile] == 0:
        sweeping.overflowed |= not append(&space.trail, <uint64_t>tile << 32)
    elif sweeping.keys[tile] <= key + 1:
        return
    sweeping.keys[tile] = key + 1
    sweeping.overflowed |= not push_word(&sweeping.queue, <uint64_t>key << 32 | tile << 1 | sideways)


cdef Status take_tiles(Sweeping* sweeping, Window* window, Workspace* space, const Query* query, Labels* labels,
                       int64_t budget, Call* call) noexcept nogil:
    cdef Trail* queue = &sweeping.queue
    cdef double ceiling = ceiling_of(labels.costs, INT32_MAX) if labels.costs.whole else INFINITY
    cdef uint32_t across = sweeping.across, key, tile
    cdef Py_ssize_t row, col, next_row, next_col
    cdef Status status = OK
    cdef State corner
    cdef uint64_t word
    cdef Cost bound
    cdef int side, sweeps
    while status == OK and queue.used and not sweeping.overflowed:
        word = pop_word(queue)
        key, tile = word >> 32, <uint32_t>word >> 1
        if sweeping.keys[tile] != key + 1:
            continue
        # Two keys lower, which leaves a millionth for the rounding of the estimate.
        bound.whole = <uint64_t>(max(key, 2U) - 2) << 32
        if labels.costs.whole:
            bound.whole = <int64_t>bound.real
        if <Label>bound.whole > labels.last or query.goal_count and goals_are_final(space, query, labels, bound.whole):
            break
        sweeping.keys[tile], row, col = IDLE, tile // across, tile % across
        tile = <uint32_t>queue.slots[0] >> 1
        window.next = TILE * (tile // across * window.width + tile % across)
        corner = corner_of(space.layout, row, col)
        choose_lanes(window, labels)
        sweeps = sweep_window(window, corner.row, corner.col, word & 1)
        for side in range(9):
            next_row, next_col = row + side // 3 - 1, col + side % 3 - 1
            if window.fallen[side] < window.far and 0 <= next_row < sweeping.down and 0 <= next_col < sweeping.across:
                wake(sweeping, space, next_row, next_col, window.fallen[side], side // 3 == 1)
        if space.trail.complete:
            remember_fallen(window, space, corner)
        look_for_goals(sweeping, window, space, corner, labels)
        call.work.tiles += 1
        status = spend(call, budget, (48 + 16 * sweeps) * window.neighbours)
        if status == OK and window.highest + labels.costs.dearest >= ceiling and ceiling <= labels.last:
            status = GAVE_UP
    return NO_MEMORY if sweeping.overflowed else status


cdef inline void look_for_goals(const Sweeping* sweeping, const Window* window, const Workspace* space, State corner,
                                Labels* labels) noexcept nogil:
    cdef word_t goals
    cdef int row
    for row in range(max(corner.row, sweeping.goals.top), min(corner.row + window.rows, sweeping.goals.bottom + 1)):
        goals = marks_from(space, State(row, corner.col, 0)) & bits_below(window.cols)
        while goals:
            offer_goal(labels, entry_of(space, State(row, corner.col + lowest_bit(goals), 0)))
            goals &= goals - 1


cdef inline void remember_fallen(const Window* window, Workspace* space, State corner) noexcept nogil:
    cdef uint64_t runs[SIDE]
    cdef uint64_t first, last, count = 0
    cdef int row
    for row in range(window.rows):
        first, last = lowest_bit(window.fell[row] | 1 << SIDE), highest_bit(window.fell[row] | 1)
        runs[count] = ((corner.row + row) * window.width + corner.col + first) << 32 | last + 1 - first
        count += window.fell[row] != 0
    remember(space, runs, count)


cdef inline void clear_keys(const Sweeping* sweeping, Trail* trail) noexcept nogil:
    cdef Py_ssize_t slot
    for slot in range(trail.used):
        if <uint32_t>trail.slots[slot] == 0:
            sweeping.keys[index_in(trail.slots[slot])] = 0
