# Checks prices, and finds the bounds on them.

from libc.stdint cimport INT64_MAX, int64_t, uint8_t, uint64_t

from ..base.bits cimport bit, lowest_bit, unlikely, word_t
from ..base.thresholds cimport CELLS_PER_SAMPLE, MOST_SAMPLES, UNEVEN_PERCENT
from .step_costs cimport BYTES, Cost, PriceKind, PriceTable, is_cost, is_impassable, real_price, stored_price

# The bounds are bit patterns, which are in the order of the prices, whether those are whole or real.
cdef struct Bounds:
    int64_t least, most  # These bound the prices that are passable.
    bint has_impassable


cdef inline Bounds no_bounds() noexcept nogil:
    """Return the bounds of no prices at all."""
    return Bounds(least=INT64_MAX, most=0, has_impassable=False)


cdef inline void widen_bounds(Bounds* bounds, Bounds other) noexcept nogil:
    bounds.least = min(bounds.least, other.least)
    bounds.most = max(bounds.most, other.most)
    bounds.has_impassable |= other.has_impassable


cdef inline bint survey_cells(const void* prices, PriceKind kind, int count, word_t read, Bounds* bounds,
                              word_t* impassable) noexcept nogil:
    """Widen the bounds to those of up to 64 prices, of which only those with a bit in `read` count.

    `impassable` gets a bit for each that is. Returns False if one is no cost.
    """
    cdef Cost price
    cdef int index
    impassable[0] = 0
    if are_all_within(prices, kind, count, bounds):
        return True
    while read:
        index = lowest_bit(read)
        read &= read - 1
        price = stored_price(prices, index, kind)
        if unlikely(is_unusual(price)):
            if is_impassable(price, kind):
                impassable[0] |= bit(index)
                bounds.has_impassable = True
                continue
            if not is_cost(price, kind):
                return False
            price.whole &= INT64_MAX  # It may be -0.0.
        bounds.least = min(bounds.least, price.whole)
        bounds.most = max(bounds.most, price.whole)
    return True


cdef inline bint is_unusual(Cost price) noexcept nogil:
    """Return whether a price has its sign bit set, or the exponent that a double has only when it is not finite."""
    return <uint64_t>price.whole >= 0x7FF0000000000000ULL


cdef inline bint are_all_within(const void* prices, PriceKind kind, int count, const Bounds* bounds) noexcept nogil:
    """Most runs of prices bring nothing new. These loops have no branch, so the compiler makes them of vectors."""
    cdef const uint8_t* narrow = <const uint8_t*>prices
    cdef const uint64_t* wide = <const uint64_t*>prices
    cdef uint64_t least = bounds.least
    cdef uint64_t most = bounds.most
    cdef uint8_t least_byte = 255
    cdef uint8_t most_byte = 0
    cdef uint64_t signs = 0  # Its top bit is set by any price that is negative, or outside the bounds.
    cdef int index
    if kind == BYTES:
        for index in range(count):
            least_byte = min(least_byte, narrow[index])
            most_byte = max(most_byte, narrow[index])
        return least <= least_byte and most_byte <= most
    for index in range(count):
        signs |= (wide[index] - least) | (most - wide[index]) | wide[index]
    return signs >> 63 == 0


cdef inline bint is_even(const PriceTable* table, size_t cells) noexcept nogil:
    """Return whether most of a sample of the prices are near the least."""
    cdef size_t samples = min(<size_t>MOST_SAMPLES, cells // CELLS_PER_SAMPLE + 1)
    cdef size_t sample
    cdef uint64_t fraction  # It is counted in parts of 2**32.
    cdef double price
    cdef int lead = 0
    for sample in range(samples):
        # Steps of the golden ratio fall in with no pattern of rows.
        fraction = sample * 0x9E3779B9ULL & 0xFFFFFFFFULL
        price = real_price(table.cells, fraction * cells >> 32, table.kind)
        if table.least <= price <= table.most:
            lead += 1 if price < UNEVEN_PERCENT / 100.0 * table.least else -1
    return lead > 0
