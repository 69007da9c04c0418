# The falling-wall maze at any size, searched in the frame of the walls.
#
# There the walls stand still, and each second the player rises by 0, 1 or 2 rows (a step down, level or up on the
# screen). Reaching a cell sooner is never worse, as the player is then higher on the screen with the same walls above,
# so each cell is visited once. Whoever rises above the first row has escaped.

from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.string cimport memset

from ..base.bits cimport bit, bits_below, fill_left, fill_right, lowest_bit, test_bit, word_t
from ..base.call cimport NO_MEMORY, NO_ROUTE, STOPPED, Call, must_stop
from ..base.layout cimport Layout, State, bit_of, bit_offset, state_at, top_word
from ..base.route cimport Route, begin_route
from ..base.trail cimport Trail, release, reserve
from ..piece.tables cimport clear_margins
from .maze cimport WORD_SIDE, escape_in_one_word, first_column

cdef enum:
    SECOND_SHIFT = 32  # A queue entry is a cell's bit number, with the second of arrival above it.


cdef int64_t escape(const Layout* layout, word_t* free, word_t* scratch, Route* route, Call* call) noexcept nogil:
    """Picks the search. Returns NO_ROUTE, or else the earliest arrival if `route` is given, and any count from 0 if not.

    Both planes need a margin of two rows and a spare column, and both are overwritten. A step of the route is
    3 * (rows + 1) + (cols + 1).
    """
    cdef Trail trail = Trail(NULL, 0, 0, False, True)
    cdef int64_t result
    if max(layout.height, layout.width) <= WORD_SIDE and not call.skips_shortcuts:
        if route == NULL:
            return escape_in_one_word(join_rows(layout, free, layout.width), layout.height, layout.width)
        return route_in_one_word(join_rows(layout, free, WORD_SIDE), layout.height, layout.width, route)
    clear_margins(layout, free, 1)
    add_sky(layout, free)
    if route == NULL and not call.skips_shortcuts:
        # Passes over the words settle nearly every board. The last allows too many moves, and the others too few.
        if climbs_out_on_the_left(layout, free) or (layout.width > 64 and climbs_out(layout, free, scratch, False)):
            return 0
        if not climbs_out(layout, free, scratch, True):
            return NO_ROUTE
    keep_safe_cells(layout, free)
    result = bfs(layout, free, &trail, route, call)
    release(&trail)
    return result


cdef inline word_t join_rows(const Layout* layout, const word_t* free, int row_bits) noexcept nogil:
    cdef word_t whole = 0
    cdef int row
    for row in range(layout.height):
        whole |= free[layout.margin + row] << (row * row_bits)
    return whole


cdef inline word_t with_neighbours(word_t cells) noexcept nogil:
    cdef word_t leftmost = first_column(WORD_SIDE, WORD_SIDE)
    cells |= ((cells << 1) & ~leftmost) | ((cells & ~leftmost) >> 1)
    return cells | (cells << WORD_SIDE) | (cells >> WORD_SIDE)


cdef int64_t route_in_one_word(word_t free, int height, int width, Route* route) noexcept nogil:
    """Note where on the screen the player can be each second, and walk back from the goal. A row is a byte."""
    cdef word_t board = first_column(WORD_SIDE, WORD_SIDE) * bits_below(width) & bits_below(WORD_SIDE * height)
    cdef word_t walls = board & ~free
    cdef word_t places[2 * WORD_SIDE]  # The walls are gone after `height` seconds, and then the way is straight.
    cdef int cell = width - 1, arrival = 0, second, previous
    walls |= walls << WORD_SIDE
    places[0] = bit(WORD_SIDE * (height - 1))
    while not test_bit(places + arrival, cell):
        if places[arrival] == 0:
            return NO_ROUTE
        places[arrival + 1] = with_neighbours(places[arrival]) & board & ~walls
        walls <<= WORD_SIDE
        arrival += 1
    if begin_route(route, arrival) < 0:
        return NO_MEMORY
    for second in range(arrival - 1, -1, -1):
        previous = lowest_bit(places[second] & with_neighbours(bit(cell)))
        route.steps[second] = 3 * ((cell >> 3) - (previous >> 3) + 1) + (cell & 7) - (previous & 7) + 1
        cell = previous
    return arrival


cdef void add_sky(const Layout* layout, word_t* free) noexcept nogil:
    """Free the two rows above the walls."""
    cdef Py_ssize_t above = top_word(layout) - layout.stride, index
    for index in range(layout.stride):
        free[above + index] = free[above - layout.stride + index] = bits_below(layout.width - 64 * index)


cdef inline word_t safe_cells(const word_t* free, Py_ssize_t stride) noexcept nogil:
    """A second can end on a cell if it and the one below, which is stepped onto before the drop, are both free."""
    return free[0] & free[stride]


cdef void keep_safe_cells(const Layout* layout, word_t* free) noexcept nogil:
    cdef Py_ssize_t stride = layout.stride, index
    for index in range(top_word(layout) - 2 * stride, top_word(layout) + layout.height * stride):
        free[index] = safe_cells(free + index, stride)


cdef inline bint climbs_out_on_the_left(const Layout* layout, const word_t* free) noexcept nogil:
    """Whether the player escapes with no step down the screen, within the first word of each row."""
    cdef const word_t* row = free + top_word(layout) + (layout.height - 1) * layout.stride
    cdef word_t below = 1, two_below = 0, cells
    cdef Py_ssize_t _row
    for _row in range(layout.height):
        row -= layout.stride
        cells = below | two_below
        below, two_below = (cells | (cells << 1) | (cells >> 1)) & safe_cells(row, layout.stride), below
    return (below | two_below) != 0


cdef bint climbs_out(const Layout* layout, const word_t* free, word_t* scratch, bint sidesteps) noexcept nogil:
    """Whether the player escapes with no step down the screen, or with `sidesteps`, as many as they like.

    A step down the screen is a sidestep here, as it keeps pace with one row of walls.
    Only the last two rows of reached cells are kept, and only the words from `first` to `last` hold any.
    """
    cdef Py_ssize_t stride = layout.stride, first = 0, last = 0, _row, index
    cdef const word_t* row = free + top_word(layout) + (layout.height - 1) * stride
    cdef word_t* below = scratch
    cdef word_t* cells = scratch + stride + 1  # The row two below, until it is overwritten.
    cdef word_t before, here, after
    memset(scratch, 0, 2 * (stride + 1) * sizeof(word_t))
    below[0] = 1
    for _row in range(layout.height):
        row -= stride
        if first > 0 and (below[first] | cells[first]) & 1:
            first -= 1
        if (below[last] | cells[last]) >> 63:  # The spare column keeps this within the row.
            last += 1
        before, here = 0, below[first] | cells[first]
        for index in range(first, last + 1):
            after = below[index + 1] | cells[index + 1]
            cells[index] = here | (here << 1) | (here >> 1) | (before >> 63) | (after << 63)
            cells[index] &= safe_cells(row + index, stride)
            before, here = here, after
        if sidesteps:
            first, last = 0, stride - 1
            fill_whole_row(cells, row, stride)
        while not (cells[last] | below[last]):
            if last == first:
                return False
            last -= 1
        while not (cells[first] | below[first]):
            first += 1
        below, cells = cells, below
    return True


cdef void fill_whole_row(word_t* cells, const word_t* free, Py_ssize_t stride) noexcept nogil:
    cdef Py_ssize_t index
    cdef word_t carry = 0, safe
    for index in range(stride):
        safe = safe_cells(free + index, stride)
        cells[index] = fill_right(cells[index] | (carry & safe), safe)
        carry = cells[index] >> 63
    carry = 0
    for index in range(stride - 1, -1, -1):
        safe = safe_cells(free + index, stride)
        cells[index] = fill_left(cells[index] | (carry & safe), safe)
        carry = cells[index] << 63


cdef int64_t bfs(const Layout* layout, word_t* safe, Trail* trail, Route* route, Call* call) noexcept nogil:
    """A step down is possible only while the player is above the screen's last row."""
    cdef Py_ssize_t head = 0, best_slot = 0, dropped
    cdef int64_t best = NO_ROUTE, second, screen_row, arrival
    cdef uint32_t row_bits = 64 * layout.stride
    cdef uint64_t entry, reached
    cdef State cell = State(layout.height - 1, 0, 0)
    cdef int rows, cols
    if reserve(trail, 1, 0, 0) < 0:
        return NO_MEMORY
    trail.slots[0], trail.used = bit_of(layout, cell), 1
    while head < trail.used:
        dropped = reserve(trail, 9, head if route == NULL else 0, 0)
        if dropped < 0:
            return NO_MEMORY
        head += 1 - dropped
        call.work.states += 1
        if must_stop(call, 9):
            return STOPPED
        entry = trail.slots[head - 1]
        second = entry >> SECOND_SHIFT
        cell.row, cell.col = <uint32_t>entry // row_bits - layout.margin, <uint32_t>entry % row_bits
        screen_row = cell.row + second
        if cell.row < 0 or layout.height * layout.width == 1:
            if route == NULL:
                return 0
            arrival = second + max(screen_row, layout.width - 1 - cell.col)
            if best == NO_ROUTE or arrival < best:
                best, best_slot = arrival, head - 1
            continue
        for rows in range(-(screen_row > 0), 1 + (screen_row < layout.height - 1)):
            for cols in range(-1, 2):
                reached = entry + bit_offset(layout, 0, rows - 1, cols) + (<uint64_t>1 << SECOND_SHIFT)
                trail.slots[trail.used] = reached
                trail.used += test_bit(safe, <uint32_t>reached)
                safe[<uint32_t>reached >> 6] &= ~bit(reached)
    if best != NO_ROUTE and trace(layout, trail.slots + best_slot, best, route) < 0:
        return NO_MEMORY
    return best


cdef int trace(const Layout* layout, const uint64_t* entry, int64_t arrival, Route* route) noexcept nogil:
    cdef int64_t escaped = entry[0] >> SECOND_SHIFT, second
    cdef State cell = state_at(layout, <uint32_t>entry[0])
    cdef uint64_t reached = entry[0], change
    cdef int64_t rows_left = cell.row + escaped, cols_left = layout.width - 1 - cell.col
    cdef int step
    if begin_route(route, arrival) < 0:
        return NO_MEMORY
    for second in range(arrival - escaped):
        route.steps[escaped + second] = 3 * (1 - (second < rows_left)) + 1 + (second < cols_left)
    while escaped:
        entry -= 1
        change = reached - entry[0] - (<uint64_t>1 << SECOND_SHIFT)
        for step in range(9):
            if change == <uint64_t>bit_offset(layout, 0, step // 3 - 2, step % 3 - 1):
                escaped -= 1
                route.steps[escaped], reached = step, entry[0]
                break
    return 0
