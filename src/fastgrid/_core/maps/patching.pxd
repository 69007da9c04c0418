# Writes new walls and prices into a map, in place. Each function is one pass over the segments of the update.

from libc.stdint cimport uint64_t
from libc.string cimport memcpy, memset

from ..base.bits cimport highest_bit, lowest_bit, word_t
from ..base.layout cimport Layout
from ..piece.step_costs cimport BYTES, PriceKind, price_size
from ..piece.survey cimport Bounds, are_all_within, no_bounds, survey_cells, widen_bounds
from ..piece.tables cimport Prices, StepCosts
from .journal cimport Journal, Layer, save_bytes
from .planes cimport Planes, overflows
from .segments cimport (
    Segment, Selection, Window, before_first_segment, deal_bits, include_window, next_segment, no_window, window_of,
    word_of,
)

# New walls or prices for the cells of a selection.
cdef struct Values:
    const char* data  # NULL leaves the cells as they are. Walls are a stream of bits, and prices of the table's kind.
    bint is_one_for_all  # A single wall is one byte.

# How much of a map a selection covers.
cdef struct Extent:
    Window window  # The smallest that holds every cell.
    Py_ssize_t cells, segments


cdef inline Extent extent_of(const Selection* selection) noexcept nogil:
    cdef Extent extent
    cdef Segment segment = before_first_segment(selection)
    cdef const Window* window = &selection.window
    cdef Py_ssize_t rows
    if selection.listed == NULL and selection.mask == NULL:
        rows = (window.last_frame + 1 - window.first_frame) * (window.box.bottom + 1 - window.box.top)
        extent.window = window[0]
        extent.cells = rows * (window.box.right + 1 - window.box.left)
        extent.segments = rows * ((window.box.right >> 6) + 1 - (window.box.left >> 6))
        return extent
    extent.window = no_window()
    extent.cells = 0
    extent.segments = 0
    while next_segment(selection, &segment):
        include_window(&extent.window, window_of(&segment))
        extent.cells += segment.count
        extent.segments += 1
    return extent


# ---- Layers, which are what an update writes and the journal saves

cdef inline Layer wall_layer(Planes planes) noexcept:
    return Layer(<char*>planes.unwalled, planes.layout.frames * planes.layout.plane * sizeof(word_t))


cdef inline Layer price_layer(Prices prices) noexcept:
    return Layer(<char*>prices.table.cells, prices.count * price_size(prices.table.kind))


cdef inline size_t price_offset(const Segment* segment, const Layout* layout, PriceKind kind) noexcept nogil:
    """Return where the price of the first column of a segment's word lies in a table, in bytes."""
    return (segment.row * layout.width + 64 * segment.word) * price_size(kind)


cdef inline int save_walls(Journal journal, Planes planes, const Selection* selection) except -1:
    cdef Segment segment = before_first_segment(selection)
    while next_segment(selection, &segment):
        save_bytes(journal, wall_layer(planes), word_of(&segment, &planes.layout) * sizeof(word_t), sizeof(word_t))
    return 0


cdef inline int save_prices(Journal journal, Planes planes, Prices prices, const Selection* selection) except -1:
    cdef PriceKind kind = prices.table.kind
    cdef Segment segment = before_first_segment(selection)
    cdef size_t offset
    while next_segment(selection, &segment):
        offset = price_offset(&segment, &planes.layout, kind) + lowest_bit(segment.cells) * price_size(kind)
        save_bytes(journal, price_layer(prices), offset, span_of(&segment) * price_size(kind))
    return 0


# ---- Prices

cdef inline bint survey_new_prices(Planes planes, Prices prices, const Selection* selection, Values walls,
                                   Values new_prices, Bounds* bounds) noexcept:
    """Find the bounds on the prices that the update brings into use: new ones, and old ones from under a wall.

    It writes nothing to the map. Returns False if one is no cost.
    """
    cdef PriceKind kind = prices.table.kind
    cdef bint reads_walls = planes.tables.lands_on_walls
    cdef Segment segment = before_first_segment(selection)
    cdef uint64_t dealt[64]
    cdef const char* segment_prices
    cdef word_t was_unwalled, read, impassable
    bounds[0] = no_bounds()
    if new_prices.data == NULL and reads_walls:
        return True
    memset(dealt, 0, sizeof(dealt))
    while next_segment(selection, &segment):
        was_unwalled = planes.unwalled[word_of(&segment, &planes.layout)]
        read = segment.cells
        if not reads_walls:
            read &= unwalled_after(&segment, was_unwalled, walls)
        if new_prices.data == NULL:
            read &= ~was_unwalled
            segment_prices = <const char*>prices.table.cells + price_offset(&segment, &planes.layout, kind)
        elif bring_nothing_new(new_prices, kind, &segment, bounds):
            continue
        else:
            segment_prices = <const char*>dealt
            deal_prices(<char*>dealt, &segment, new_prices, kind)
        if read and not survey_span(segment_prices, kind, &segment, read, bounds, &impassable):
            return False
    return True


cdef inline bint bring_nothing_new(Values new_prices, PriceKind kind, const Segment* segment,
                                   const Bounds* bounds) noexcept nogil:
    """Return whether all of a segment's new prices are within the bounds. Then they need not be dealt out."""
    if new_prices.is_one_for_all:
        return are_all_within(new_prices.data, kind, 1, bounds)
    return are_all_within(new_prices.data + segment.first_value * price_size(kind), kind, segment.count, bounds)


cdef inline bint widen_price_bounds(Planes planes, StepCosts costs, Bounds* added) noexcept:
    """Widen the bounds of each Prices by its entry in `added`. Returns False, with none changed, if costs overflow."""
    cdef Bounds wider
    cdef Py_ssize_t index
    cdef Prices prices
    for index, prices in enumerate(planes.prices):
        wider = prices.bounds
        widen_bounds(&wider, added[index])
        widen_bounds(&prices.fresh_bounds, added[index])
        added[index] = prices.bounds  # From here on, the array holds the bounds to go back to.
        prices.set_bounds(wider)
    costs.find_bounds()
    if not overflows(planes, costs):
        return True
    for index, prices in enumerate(planes.prices):
        prices.set_bounds(added[index])
    costs.find_bounds()
    return False


cdef inline void write_prices(Planes planes, Prices prices, const Selection* selection, Values new_prices) noexcept:
    cdef PriceKind kind = prices.table.kind
    cdef Segment segment = before_first_segment(selection)
    cdef char* target
    while next_segment(selection, &segment):
        target = <char*>prices.table.cells + price_offset(&segment, &planes.layout, kind)
        deal_prices(target, &segment, new_prices, kind)


cdef inline void deal_prices(char* segment_prices, const Segment* segment, Values new_prices,
                             PriceKind kind) noexcept nogil:
    """Give each cell of a segment its new price. `segment_prices` begins at the first column of the segment's word."""
    cdef size_t size = price_size(kind)
    cdef size_t step = 0 if new_prices.is_one_for_all else size
    cdef const char* source = new_prices.data + segment.first_value * step
    cdef word_t left = segment.cells
    if not segment.has_gaps:
        if step:
            memcpy(segment_prices + lowest_bit(left) * size, source, segment.count * size)
            return
        if kind == BYTES:
            memset(segment_prices + lowest_bit(left), source[0], segment.count)
            return
    while left:
        if kind == BYTES:
            segment_prices[lowest_bit(left)] = source[0]
        else:
            memcpy(segment_prices + lowest_bit(left) * sizeof(uint64_t), source, sizeof(uint64_t))
        source += step
        left &= left - 1


cdef inline int span_of(const Segment* segment) noexcept nogil:
    """Return how many columns there are from a segment's first cell to its last."""
    return highest_bit(segment.cells) + 1 - lowest_bit(segment.cells)


cdef inline bint survey_span(const char* segment_prices, PriceKind kind, const Segment* segment, word_t read,
                             Bounds* bounds, word_t* impassable) noexcept nogil:
    """Do what `survey_cells` does, but read only the prices from a segment's first cell to its last."""
    cdef int first = lowest_bit(segment.cells)
    cdef const char* prices = segment_prices + first * price_size(kind)
    cdef bint are_costs = survey_cells(prices, kind, span_of(segment), read >> first, bounds, impassable)
    impassable[0] <<= first
    return are_costs


# ---- Walls

cdef inline word_t unwalled_after(const Segment* segment, word_t was_unwalled, Values walls) noexcept nogil:
    """Return a segment's word of the cells that are no walls, as the update will leave it."""
    cdef const word_t* stream = <const word_t*>walls.data
    if stream == NULL:
        return was_unwalled
    if not walls.is_one_for_all:
        return (was_unwalled | segment.cells) & ~deal_bits(stream, segment)
    if walls.data[0]:
        return was_unwalled & ~segment.cells
    return was_unwalled | segment.cells


cdef inline bint write_walls(Planes planes, const Selection* selection, Values walls) noexcept:
    """Write the walls, and free the other cells if their prices allow. Returns whether the free cells have changed."""
    cdef Prices closing = planes.prices[0] if planes.closes else None
    cdef bint may_close = closing is not None and closing.bounds.has_impassable
    cdef Segment segment = before_first_segment(selection)
    cdef word_t changed = 0
    cdef word_t unwalled, free_cells
    cdef size_t word
    while next_segment(selection, &segment):
        word = word_of(&segment, &planes.layout)
        unwalled = unwalled_after(&segment, planes.unwalled[word], walls)
        free_cells = (planes.free_cells[word] & ~segment.cells) | (unwalled & segment.cells)
        if may_close:
            free_cells &= ~impassable_cells(closing, &planes.layout, &segment, free_cells & segment.cells)
        changed |= free_cells ^ planes.free_cells[word]
        planes.unwalled[word] = unwalled
        planes.free_cells[word] = free_cells
    return changed != 0


cdef inline word_t impassable_cells(Prices prices, const Layout* layout, const Segment* segment, word_t read) noexcept:
    """Return those of the cells in `read` whose price is impassable."""
    cdef PriceKind kind = prices.table.kind
    cdef const char* segment_prices = <const char*>prices.table.cells + price_offset(segment, layout, kind)
    cdef Bounds bounds = prices.bounds
    cdef word_t impassable
    survey_span(segment_prices, kind, segment, read, &bounds, &impassable)
    return impassable
