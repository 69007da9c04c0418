"""Changes a few cells of a map in place, and repairs or drops all that was derived from them."""

cimport cython
from libc.stdint cimport INT64_MAX, int64_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from ..base.bits cimport bit, bits_below, count_bits, count_corners, test_bit, word_t
from ..base.call cimport Call, begin
from ..base.layout cimport ANY_POSE, Layout, State, bit_of, lay_out
from ..base.trail cimport Trail, reserve
from ..piece.move_tables cimport Mover
from ..piece.step_costs cimport BYTES, REALS, Cost, PriceTable, as_real, is_cost, is_impassable
from ..piece.tables cimport Prices, StepCosts
from ..search.box cimport Box
from ..search.labels.stops cimport Stops, repair_stops, stops_in
from ..search.workspace cimport drop_kept_table, find_kept_table
from .planes cimport Planes, counts_corners, overflows, zero_words
from .prepared_map cimport Lease, PreparedMap
from .states cimport StateList

cdef enum:
    CELLS_PER_LOGGED = 16  # A map is made afresh once its log has one change for every so many cells.
    MOST_PATCHING = 1 << 25  # On the meter. A patch cannot be interrupted, so it must be short.

# New values for some cells. A step of 0 gives all the same one.
cdef struct Patch:
    const State* cells
    Py_ssize_t count
    const char* walls  # NULL to leave them.
    const Cost* prices  # NULL to leave them. They are of the kind of the map's distances.
    Py_ssize_t wall_step, price_step


cdef inline Cost price_at(const PriceTable* table, size_t cell) noexcept:
    cdef Cost price
    price.whole = (<unsigned char*>table.cells)[cell] if table.kind == BYTES else (<int64_t*>table.cells)[cell]
    return price


cdef inline Cost new_price(const Patch* patch, Py_ssize_t index, const PriceTable* table, size_t cell,
                           bint whole) noexcept:
    """As the table holds it. If it cannot, this is no cost."""
    if patch.prices == NULL:
        return price_at(table, cell)
    cdef Cost price = patch.prices[index * patch.price_step]
    cdef double number = as_real(price, whole)
    if table.kind == BYTES:
        price.whole = <int>number if 0 <= number < 256 and number == <int>number else -1
    return price


cdef bint admit_prices(Planes planes, StepCosts costs, const Patch* patch) except -1:
    """Widen the bounds to the prices that will be read. Returns False, with all as it was, if they do not serve."""
    cdef PriceTable before
    cdef Py_ssize_t index
    cdef Prices prices
    cdef Cost price
    cdef State cell
    cdef bint is_fine = True, is_read
    cdef list kept = []
    for prices in planes.prices:
        before = prices.table
        kept.append((before.least, before.most))
        for index in range(patch.count):
            cell = patch.cells[index]
            is_read = planes.tables.lands_on_walls or is_unwalled(planes, patch, index)
            price = new_price(patch, index, &before, cell.row * planes.layout.width + cell.col, costs.costs.whole)
            if is_impassable(price, before.kind):
                continue
            if not is_cost(price, before.kind):
                is_fine &= not is_read and patch.prices == NULL
            elif is_read:
                prices.table.least = min(prices.table.least, as_real(price, before.kind != REALS))
                prices.table.most = max(prices.table.most, as_real(price, before.kind != REALS))
    costs.find_bounds()
    if is_fine and not overflows(planes, costs):
        return True
    for prices, bounds in zip(planes.prices, kept):
        prices.table.least, prices.table.most = bounds
    costs.find_bounds()
    return False


cdef inline bint is_unwalled(Planes planes, const Patch* patch, Py_ssize_t index) noexcept:
    if patch.walls != NULL:
        return not patch.walls[index * patch.wall_step]
    return test_bit(planes.unwalled, bit_of(&planes.layout, State(patch.cells[index].row, patch.cells[index].col, 0)))


cdef inline void put_bit(word_t* words, size_t index, bint value) noexcept:
    words[index >> 6] = words[index >> 6] & ~bit(index) | (bit(index) if value else 0)


cdef bint write_cell(Planes planes, const Patch* patch, Py_ssize_t index, bint whole, Trail* log) noexcept:
    """Log what it was, in room that has been reserved. Returns whether it has become free, or ceased to be."""
    cdef State cell = State(patch.cells[index].row, patch.cells[index].col, 0)
    cdef size_t place = cell.row * planes.layout.width + cell.col, own_bit = bit_of(&planes.layout, cell)
    cdef PriceTable* table = &(<Prices>planes.prices[0]).table if planes.closes else NULL
    cdef bint is_free = is_unwalled(planes, patch, index), was_free = test_bit(planes.free_cells, own_bit)
    cdef Cost price
    log.slots[log.used] = place << 1 | test_bit(planes.unwalled, own_bit) ^ 1
    log.slots[log.used + 1] = 0 if table == NULL else price_at(table, place).whole
    log.used += 2
    put_bit(planes.unwalled, own_bit, is_free)
    if table != NULL:
        price = new_price(patch, index, table, place, whole)
        is_free &= not is_impassable(price, table.kind)
        if table.kind == BYTES:
            (<unsigned char*>table.cells)[place] = price.whole
        else:
            (<Cost*>table.cells)[place] = price
    put_bit(planes.free_cells, own_bit, is_free)
    return is_free != was_free


cdef inline Py_ssize_t lay_out_part(Layout* part, Planes planes, Py_ssize_t height, Py_ssize_t width) noexcept:
    """Returns how many words it needs: for the free cells, the masks, the scratch and the frame."""
    cdef const Mover* mover = planes.mover
    part.plane = part.frame = 0  # It cannot fail, as the whole map was laid out.
    lay_out(part, min(height, planes.layout.height), min(width, planes.layout.width), mover.reach_rows,
            mover.reach_cols, mover.planes, 1)
    return (3 + planes.mask_count) * part.plane + part.frame


cdef inline int corners_beside(const word_t* word, Py_ssize_t stride) noexcept:
    return count_corners(word, stride) + count_corners(word + stride, stride)


cdef void replace_round(Planes planes, State cell, word_t* words, list leases) noexcept:
    """Derive afresh the states and gates that can see a cell, from the part of the map that those can see."""
    cdef const Layout* layout = &planes.layout
    cdef Py_ssize_t rows = planes.mover.reach_rows, cols = planes.mover.reach_cols, plane, row, word, there
    cdef Py_ssize_t top = max(cell.row - 2 * rows, 0), left = max(cell.col - 2 * cols, 0) >> 6
    cdef Box near = Box(cell.row - rows, cell.col - cols, cell.row + rows, cell.col + cols)
    cdef Layout part
    cdef Call call
    cdef word_t changed
    cdef bint is_counted
    cdef Stops stops
    cdef Lease lease
    memset(words, 0, sizeof(word_t) * lay_out_part(
        &part, planes, min(cell.row + 2 * rows + 1, layout.height) - top,
        min((cell.col + 2 * cols | 63) + 1, layout.width) - 64 * left,
    ))
    for plane in range(1 + planes.mask_count):
        for row in range(part.height):
            memcpy(
                words + plane * part.plane + (part.margin + row) * part.stride,
                planes.free_cells + plane * layout.plane + (layout.margin + top + row) * layout.stride + left,
                (part.width + 63) // 64 * sizeof(word_t),
            )
    cdef word_t* frame = words + (3 + planes.mask_count) * part.plane
    begin(&call, None)
    call.next_poll = INT64_MAX
    planes.derive(&part, words, frame - 2 * part.plane, frame, &call)
    for plane in range(planes.mover.planes):
        is_counted = plane == 0 and counts_corners(planes.mover)
        for row in range(max(cell.row - rows, 0), min(cell.row + rows + 1, layout.height)):
            for word in range(max(cell.col - cols, 0) >> 6, (min(cell.col + cols, layout.width - 1) >> 6) + 1):
                there = plane * layout.plane + (layout.margin + row) * layout.stride + word
                changed = frame[plane * part.plane + (part.margin + row - top) * part.stride + word - left]
                changed ^= planes.masks[there]
                changed &= bits_below(cell.col + cols + 1 - 64 * word) & ~bits_below(cell.col - cols - 64 * word)
                if plane < planes.mover.poses:
                    planes.states += count_bits(changed) - 2 * count_bits(changed & planes.masks[there])
                planes.corners -= corners_beside(planes.masks + there, layout.stride) if is_counted else 0
                planes.masks[there] ^= changed
                planes.corners += corners_beside(planes.masks + there, layout.stride) if is_counted else 0
                for lease in leases:
                    lease.space.open[there] ^= changed
    for lease in leases:
        drop_kept_table(&lease.space, "room_lists")
        lease.space.rooms = NULL
        if find_kept_table(&lease.space, "jump_points") != NULL:
            stops = stops_in(<word_t*>find_kept_table(&lease.space, "jump_points"), layout)
            repair_stops(&stops, layout, planes.masks, planes.mover.moves_like_a_king, near)


def patch(PreparedMap prepared not None, StateList cells not None, bytes walls, bytes prices):
    """Returns False, with nothing changed, if the map had better be made afresh, or anything is amiss.

    Either is None, or has one value or one for each cell: a byte for a wall, and a Cost for a price.
    """
    cdef Planes planes = prepared.planes
    cdef Patch patch = Patch(cells.items, cells.count, NULL, NULL, 0, 0)
    cdef Py_ssize_t index
    cdef Layout part
    cdef bint whole = prepared.costs is None or prepared.costs.costs.whole
    if walls is not None:
        patch.walls, patch.wall_step = walls, len(walls) > 1
    if prices is not None:
        patch.prices, patch.price_step = <const Cost*><const char*>prices, len(prices) > <Py_ssize_t>sizeof(Cost)
    for index in range(patch.count):
        if patch.cells[index].row >= planes.layout.height or patch.cells[index].col >= planes.layout.width:
            return False
    cdef Py_ssize_t size = lay_out_part(
        &part, planes, 4 * planes.mover.reach_rows + 1, 4 * planes.mover.reach_cols + 129
    )
    cdef Py_ssize_t area = planes.layout.height * planes.layout.width
    cdef int64_t work = 1024 + size + part.plane * planes.mover.recipes[planes.mover.planes]
    if patch.count * work > MOST_PATCHING or (patch.count and patch.cells[0].pose != ANY_POSE):
        return False
    cdef word_t* words = zero_words(size)
    try:
        with cython.critical_section(prepared):
            if prepared.readers or (prepared.log.used // 2 + patch.count - 64) * CELLS_PER_LOGGED > area:
                return False
            if reserve(&prepared.log, 2 * patch.count, 0, 0) < 0:
                return False
            if planes.prices and not admit_prices(planes, prepared.costs, &patch):
                return False
            for index in range(patch.count):
                if write_cell(planes, &patch, index, whole, &prepared.log):
                    replace_round(planes, patch.cells[index], words, prepared.idle)
                    if prepared.index is not None:
                        prepared.index.forget()
            return True
    finally:
        free(words)
