# Checks an array of prices, and finds the bounds on it.

from libc.stdint cimport INT64_MAX, int64_t, uint8_t, uint64_t

from ..base.bits cimport bit, lowest_bit, unlikely, word_t
from .step_costs cimport BYTES, Cost, PriceTable, is_cost, is_impassable, real_price

cdef enum:
    SAMPLES = 64
    WORTH_STEERING_PERCENT = 250  # Where a usual price is this much of the least, an estimate rules out too little.


cdef inline bint survey_cells(const PriceTable* table, size_t first, int count, word_t read, int64_t* bounds,
                              word_t* impassable) noexcept nogil:
    """Widen the bounds, which are bit patterns, to those of up to 64 cells that are `read`."""
    cdef const uint8_t* bytes_ = <const uint8_t*>table.cells + first
    cdef const int64_t* words = <const int64_t*>table.cells + first
    cdef uint64_t least = bounds[0], most = bounds[1], outside = 0
    cdef uint8_t least_byte = 255, most_byte = 0
    cdef int index
    cdef Cost price
    # Most runs of cells bring nothing new, which these loops see a vector at a time.
    if table.kind == BYTES:
        for index in range(count):
            least_byte, most_byte = min(least_byte, bytes_[index]), max(most_byte, bytes_[index])
        outside = (least_byte - least) | (most - most_byte)
    else:
        for index in range(count):
            outside |= (<uint64_t>words[index] - least) | (most - <uint64_t>words[index]) | <uint64_t>words[index]
    while read and outside >> 63:
        index, read = lowest_bit(read), read & (read - 1)
        price.whole = bytes_[index] if table.kind == BYTES else words[index]
        if unlikely(<uint64_t>price.whole >> 52 >= 0x7FF):
            if is_impassable(price, table.kind):
                impassable[0] |= bit(index)
                continue
            if not is_cost(price, table.kind):
                return False
            price.whole &= INT64_MAX  # It may be -0.0.
        bounds[0], bounds[1] = min(bounds[0], price.whole), max(bounds[1], price.whole)
    return True


cdef inline bint is_even(const PriceTable* table, size_t cells) noexcept nogil:
    cdef int votes = 0, sample
    cdef double price
    for sample in range(min(<int>SAMPLES, <int>(cells // 16 + 1))):
        # Steps of the golden ratio fall in with no pattern of rows.
        price = real_price(table.cells, (sample * 0x9E3779B9ULL & 0xFFFFFFFFULL) * cells >> 32, table.kind)
        if table.least <= price <= table.most:
            votes += 1 if price < WORTH_STEERING_PERCENT / 100.0 * table.least else -1
    return votes > 0
