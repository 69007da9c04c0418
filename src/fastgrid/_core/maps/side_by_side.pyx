# vector widths: 128 256
"""Finds the fields of several small maps at once, with one map in each lane of a vector.

Passes run over all cells, from first to last and then back, and lower each label from the neighbours that the pass
has just left. The labels are Dijkstra's once a pass lowers none, and they are rounded as in any other search.

It serves a piece of one cell that steps to its neighbours, and maps whose prices are all ordinary. It leaves any other
map to be searched by itself, and so has no errors and no plateaus to deal with.
"""

from libc.math cimport INFINITY
from libc.stdint cimport int8_t, int64_t, uint8_t, uint64_t
from libc.stdlib cimport abs, free, malloc

from ..base.bits cimport bit, bits_below
from ..base.call cimport Call
from ..base.layout cimport Layout, State
from ..base.thresholds cimport MOST_PASSES_SIDE_BY_SIDE, REAL_CELLS_SIDE_BY_SIDE, WHOLE_CELLS_SIDE_BY_SIDE
from ..piece.move_tables cimport Mover, Step, StepTable
from ..piece.step_costs cimport BYTES, REALS, Costs, as_real
from ..search.labels.link_table cimport SOURCE, UNREACHED
from ..search.labels.sweeps.kernel cimport BOTH_CELLS, CELL_ENTERED, CELL_LEFT
from ..simd.copies cimport WIDTHS, load_copies, width_index
from ..simd.vector cimport (
    REAL_LANES, RealMask, Reals, choose_reals, equal_reals, least_reals, less_reals, most_reals, reals_as_bits,
    repeat_real,
)
from .link_following cimport steps_of_links
from .stack cimport Stack, source_of

cdef enum:
    WIDEST_COPY = 256  # It is the last of the widths on this file's first line.
    TABLES = 4
    EXACT_BITS = 50  # A double holds a few more bits than this.

# Each table has a vector for each cell. Walls lie all round the map, so that no step needs a test for the edge.
cdef struct Tables:
    Reals* labels
    Reals* prices  # A wall's is infinity.
    Reals* walls  # It holds infinity for a wall, and else 0. Only a piece that needs its corners reads it.
    Reals* links
    Py_ssize_t pitch  # The places from one row to the next.
    Py_ssize_t first, last  # The places of the map's first cell and last cell.
    Py_ssize_t size

ctypedef int64_t (*Searcher)(const SideBySide* search, const Stack* stack, Py_ssize_t first, int count,
                             bint* is_done) noexcept nogil

cdef Searcher SEARCHERS[WIDTHS]
SEARCHERS[0] = search_maps
load_copies(SEARCHERS, sizeof(Searcher), globals())


cdef bint open_side_by_side(SideBySide* search, const Layout* layout, const Mover* mover, const Costs* costs,
                            bint backward, const Call* call) noexcept nogil:
    """Return whether this search can take the maps, for a piece of one cell whose only gates are those of OCTILE.

    If so, `close_side_by_side` must follow.
    """
    cdef int lanes = min(call.vector_bits, <int>WIDEST_COPY) // 64  # With no vectors, it is 0.
    cdef int cells_per_lane = WHOLE_CELLS_SIDE_BY_SIDE if costs.whole else REAL_CELLS_SIDE_BY_SIDE
    if layout.height * layout.width > lanes * cells_per_lane:
        return False
    if not describe_steps(search, steps_of_links(mover, backward), costs):
        return False
    search.height = layout.height
    search.width = layout.width
    search.kind = costs.kind
    search.whole = costs.whole
    search.needs_corners = mover.planes > 1
    if costs.blended:
        search.paid = BOTH_CELLS
    else:
        search.paid = CELL_LEFT if backward else CELL_ENTERED
    # One more vector lets the tables be aligned.
    search.memory = malloc((TABLES * table_size(search) + 1) * MAPS_SIDE_BY_SIDE * sizeof(double))
    return search.memory != NULL


cdef void close_side_by_side(SideBySide* search) noexcept nogil:
    free(search.memory)


cdef int64_t search_side_by_side(const SideBySide* search, const Stack* stack, Py_ssize_t first, int count,
                                 bint* is_done, int vector_bits) noexcept nogil:
    """Write the distances and links of `count` maps, note which of them are done, and return the work."""
    return SEARCHERS[width_index(vector_bits)](search, stack, first, count, is_done)


cdef bint describe_steps(SideBySide* search, const StepTable* links, const Costs* costs) noexcept nogil:
    """Note the weight and the link of each step. Returns False unless each leads to a neighbour of its own."""
    cdef const Step* step
    cdef double weight
    cdef int link
    for link in range(3):
        search.weights[link][:] = [INFINITY, INFINITY, INFINITY]
    search.least_weight = INFINITY
    search.most_weight = 0
    search.has_diagonals = False
    search.link_count = links.most
    for link in range(links.most):
        step = &links.steps[link]
        if max(abs(step.rows), abs(step.cols)) != 1 or search.weights[1 + step.rows][1 + step.cols] < INFINITY:
            return False
        weight = as_real(costs.tariffs[links.forward_index[link]].weight, costs.whole)
        search.weights[1 + step.rows][1 + step.cols] = weight
        search.least_weight = min(search.least_weight, weight)
        search.most_weight = max(search.most_weight, weight)
        search.has_diagonals |= step.rows * step.cols != 0
        search.link_rows[link] = step.rows
        search.link_cols[link] = step.cols
    return 0 < search.least_weight < INFINITY


cdef inline RealMask is_finite(Reals costs) noexcept nogil:
    return less_reals(costs, repeat_real(INFINITY))


cdef inline Py_ssize_t table_size(const SideBySide* search) noexcept nogil:
    """Return how many vectors a table has. The wall after each row is also the wall before the next."""
    return (search.height + 2) * (search.width + 1) + 1


cdef inline Tables lay_out_tables(const SideBySide* search) noexcept nogil:
    cdef size_t misalignment = <size_t>search.memory % sizeof(Reals)
    cdef Tables tables
    tables.size = table_size(search)
    tables.labels = <Reals*>(<char*>search.memory + sizeof(Reals) - misalignment)
    tables.prices = tables.labels + tables.size
    tables.walls = tables.prices + tables.size
    tables.links = tables.walls + tables.size
    tables.pitch = search.width + 1
    tables.first = tables.pitch + 1
    tables.last = tables.first + (search.height - 1) * tables.pitch + search.width - 1
    return tables


cdef inline double* lane_of(Reals* vector, int lane) noexcept nogil:
    """Return the address of a lane. The same lane of the next vector lies REAL_LANES doubles on."""
    return <double*>vector + lane


# ---- One vector of maps

cdef int64_t search_maps(const SideBySide* search, const Stack* stack, Py_ssize_t first, int count,
                         bint* is_done) noexcept nogil:
    cdef Tables tables = lay_out_tables(search)
    cdef int64_t work = 0
    cdef int taken = 0
    cdef int lanes
    while taken < count:
        lanes = min(count - taken, <int>REAL_LANES)
        work += search_vector(search, &tables, stack, first + taken, lanes, is_done + taken)
        taken += REAL_LANES
    return work


cdef inline int64_t search_vector(const SideBySide* search, const Tables* tables, const Stack* stack, Py_ssize_t first,
                                  int count, bint* is_done) noexcept nogil:
    cdef Py_ssize_t place
    cdef int lane
    for place in range(tables.size):
        tables.labels[place] = tables.prices[place] = repeat_real(INFINITY)
    for lane in range(count):
        load_prices(search, tables, stack, first + lane, lane)
        if stack.walls != NULL:
            load_walls(search, tables, stack.walls, first + lane, lane)
    if search.needs_corners:
        mark_walls(tables)

    cdef uint64_t searched = lanes_with_ordinary_prices(search, tables) & bits_below(count)
    for lane in range(count):
        place = place_of(tables, source_of(stack, first + lane))
        lane_of(tables.labels + place, lane)[0] = 0
        if lane_of(tables.prices + place, lane)[0] == INFINITY:
            searched &= ~bit(lane)
    cdef int passes = 0
    cdef uint64_t done = settle(search, tables, searched, &passes)
    if done:
        find_links(search[0], tables[0])
    for lane in range(count):
        is_done[lane] = (done >> lane) & 1
        if is_done[lane]:
            store_field(search, tables, stack, first + lane, lane)
    return (passes + 1) * tables.size * search.link_count


cdef inline uint64_t settle(const SideBySide* search, const Tables* tables, uint64_t lanes, int* passes) noexcept nogil:
    """Make passes until the maps in a set of lanes have settled, or for too long. Returns the set of those that have.

    A pass leaves its own steps settled. So all are, once a pass other than the first has lowered nothing.
    """
    cdef uint64_t unsettled = lanes
    cdef uint64_t changed
    while unsettled and passes[0] < MOST_PASSES_SIDE_BY_SIDE:
        if passes[0] % 2 == 0:
            changed = make_pass(search[0], tables[0], sense=1)
        else:
            changed = make_pass(search[0], tables[0], sense=-1)
        if passes[0] > 0:
            unsettled &= changed
        passes[0] += 1
    return lanes & ~unsettled


cdef inline Py_ssize_t place_of(const Tables* tables, State state) noexcept nogil:
    return tables.first + state.row * tables.pitch + state.col


cdef inline void load_prices(const SideBySide* search, const Tables* tables, const Stack* stack, Py_ssize_t number,
                             int lane) noexcept nogil:
    cdef const char* given = stack.prices + number * stack.price_bytes
    cdef Py_ssize_t width = search.width
    cdef Py_ssize_t row, col
    cdef double* prices
    for row in range(search.height):
        prices = lane_of(tables.prices + tables.first + row * tables.pitch, lane)
        if search.kind == REALS:
            for col in range(width):
                prices[col * REAL_LANES] = (<const double*>given)[row * width + col]
        elif search.kind == BYTES:
            for col in range(width):
                prices[col * REAL_LANES] = (<const uint8_t*>given)[row * width + col]
        else:
            for col in range(width):
                prices[col * REAL_LANES] = (<const int64_t*>given)[row * width + col]


cdef inline void load_walls(const SideBySide* search, const Tables* tables, const Py_buffer* view, Py_ssize_t number,
                            int lane) noexcept nogil:
    cdef double[2] outcomes = [0, INFINITY]  # Looking the price up needs no branch.
    cdef const char* walls
    cdef Py_ssize_t row, col
    cdef double* prices
    for row in range(search.height):
        walls = <const char*>view.buf + number * view.strides[0] + row * view.strides[1]
        prices = lane_of(tables.prices + tables.first + row * tables.pitch, lane)
        for col in range(search.width):
            outcomes[0] = prices[col * REAL_LANES]
            prices[col * REAL_LANES] = outcomes[walls[col * view.strides[2]] != 0]


cdef inline void mark_walls(const Tables* tables) noexcept nogil:
    cdef Py_ssize_t place
    for place in range(tables.size):
        tables.walls[place] = choose_reals(is_finite(tables.prices[place]), repeat_real(0), repeat_real(INFINITY))


cdef inline uint64_t lanes_with_ordinary_prices(const SideBySide* search, const Tables* tables) noexcept nogil:
    """Return a bit for each map in which every step raises a label, and a double holds any whole label exactly."""
    cdef Reals cheapest = repeat_real(INFINITY)
    cdef Reals dearest = repeat_real(0)
    cdef RealMask are_numbers = equal_reals(dearest, dearest)
    cdef Py_ssize_t place
    cdef Reals price
    for place in range(tables.first, tables.last + 1):
        price = tables.prices[place]
        are_numbers &= equal_reals(price, price)
        cheapest = least_reals(cheapest, price)
        dearest = most_reals(dearest, choose_reals(is_finite(price), price, repeat_real(0)))
    cdef Reals dearest_route = dearest * (search.most_weight * tables.size)
    cdef Reals cheapest_step = least_reals(cheapest * search.least_weight, repeat_real(1))
    cdef double exact = <int64_t>1 << EXACT_BITS
    # Halving these is exact.
    cdef RealMask are_normal = less_reals(repeat_real(1 / exact), least_reals(cheapest, cheapest_step))
    return reals_as_bits(are_numbers & are_normal & less_reals(dearest_route, cheapest_step * exact))


cdef inline uint64_t make_pass(SideBySide search, Tables tables, int sense) noexcept nogil:
    """Lower each label in turn, forwards if `sense` is 1 and else back. Returns a bit for each map that changed."""
    cdef Py_ssize_t place = tables.first if sense > 0 else tables.last
    cdef Reals best = repeat_real(INFINITY)
    cdef RealMask changed = less_reals(best, best)
    cdef Reals previous
    cdef Py_ssize_t _
    for _ in range(tables.last + 1 - tables.first):
        previous = best
        best = least_reals(tables.labels[place], through(&search, &tables, place, -sense, 0))
        if search.has_diagonals:
            best = least_reals(best, through(&search, &tables, place, -sense, -1))
            best = least_reals(best, through(&search, &tables, place, -sense, 1))
        # The previous label comes last, and from a register, as each cell must wait for it.
        best = least_reals(best, previous + step_cost(&search, &tables, place, 0, -sense))
        changed |= less_reals(best, tables.labels[place])
        tables.labels[place] = best
        place += sense
    return reals_as_bits(changed)


cdef inline Reals through(const SideBySide* search, const Tables* tables, Py_ssize_t place, int rows,
                          int cols) noexcept nogil:
    """Return the label that a cell would get from the neighbour that lies so many rows and columns away."""
    cdef Reals label = tables.labels[place + rows * tables.pitch + cols] + step_cost(search, tables, place, rows, cols)
    if search.needs_corners and rows != 0 and cols != 0:
        return most_reals(label, most_reals(tables.walls[place + rows * tables.pitch], tables.walls[place + cols]))
    return label


cdef inline Reals step_cost(const SideBySide* search, const Tables* tables, Py_ssize_t place, int rows,
                            int cols) noexcept nogil:
    cdef double weight = search.weights[1 + rows][1 + cols]
    cdef Py_ssize_t neighbour = place + rows * tables.pitch + cols
    if search.paid == CELL_ENTERED:
        return tables.prices[place] * weight
    if search.paid == CELL_LEFT:  # A wall may get a label then, but passes it on to no other cell.
        return tables.prices[neighbour] * weight
    return (tables.prices[place] + tables.prices[neighbour]) * 0.5 * weight


cdef inline void find_links(SideBySide search, Tables tables) noexcept nogil:
    """Give each cell the first link that accounts for its label, and take the labels off the walls."""
    cdef Py_ssize_t place
    cdef Reals label
    cdef RealMask is_link, is_reached
    cdef Reals no_distance = repeat_real(-1 if search.whole else INFINITY)
    cdef int link, rows, cols
    for place in range(tables.first, tables.last + 1):
        tables.links[place] = repeat_real(SOURCE)
    for link in reversed(range(search.link_count)):
        rows = search.link_rows[link]
        cols = search.link_cols[link]
        for place in range(tables.first, tables.last + 1):
            label = through(&search, &tables, place, rows, cols)
            is_link = equal_reals(label, tables.labels[place])
            tables.links[place] = choose_reals(is_link, repeat_real(link), tables.links[place])
    for place in range(tables.first, tables.last + 1):
        is_reached = is_finite(most_reals(tables.labels[place], tables.prices[place]))
        tables.labels[place] = choose_reals(is_reached, tables.labels[place], no_distance)
        tables.links[place] = choose_reals(is_reached, tables.links[place], repeat_real(UNREACHED))


cdef inline void store_field(const SideBySide* search, const Tables* tables, const Stack* stack, Py_ssize_t number,
                             int lane) noexcept nogil:
    cdef Py_ssize_t width = search.width
    cdef char* distances = stack.distances + number * stack.distance_bytes
    cdef int8_t* all_links = <int8_t*>stack.links.table + number * search.height * width
    cdef const double* labels
    cdef const double* links
    cdef Py_ssize_t row, col
    for row in range(search.height):
        labels = lane_of(tables.labels + tables.first + row * tables.pitch, lane)
        links = lane_of(tables.links + tables.first + row * tables.pitch, lane)
        for col in range(width):
            all_links[row * width + col] = <int8_t>links[col * REAL_LANES]
            if search.whole:
                (<int64_t*>distances)[row * width + col] = <int64_t>labels[col * REAL_LANES]
            else:
                (<double*>distances)[row * width + col] = labels[col * REAL_LANES]
