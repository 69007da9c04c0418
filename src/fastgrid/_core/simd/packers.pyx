# vector widths: 128 256 512
"""Compares the cells of a board with the values for free and wall, a vector at a time, and keeps a bit for each."""

from libc.stdint cimport uint8_t
from libc.string cimport memset

from ..base.bits cimport bits_below, prefetch
from ..base.thresholds cimport LONG_ROWS_AHEAD, SHORT_ROW_BYTES, SHORT_ROWS_AHEAD
from .copies cimport WIDTHS, load_copies, width_index
from .vector cimport (
    BYTE_LANES, VECTOR_BITS, WORD_LANES, Bytes, equal_bytes_as_bits, equal_words_as_bits, load_bytes, load_words,
    repeat_byte, repeat_word,
)

cdef enum:
    CACHE_LINE = 64

ctypedef Py_ssize_t (*Packer)(const Band* band, Py_ssize_t first_row) noexcept nogil

cdef Packer PACKERS[WIDTHS]
PACKERS[0] = pack_any_layout
load_copies(PACKERS, sizeof(Packer), globals())


cdef Py_ssize_t pack_rows(const Band* band, Py_ssize_t first_row, int vector_bits) noexcept nogil:
    """Pack the rows from `first_row` on, and read nothing outside them.

    Stops after a row that holds a cell that is neither free nor wall, and returns its number. Else returns the height.
    """
    while vector_bits > 128 and vector_bits > 8 * band.width * band.cell_size:
        vector_bits //= 2
    return PACKERS[width_index(vector_bits)](band, first_row)


cdef Py_ssize_t pack_any_layout(const Band* band, Py_ssize_t first_row) noexcept nogil:
    """A span is the cells that are packed at once. Each call here is compiled for its own constants."""
    if band.cell_spacing == band.cell_size == 1:
        if band.width >= 64:
            return pack_in_spans(band[0], first_row, 1, 64)
        if band.width >= BYTE_LANES > 8:
            return pack_in_spans(band[0], first_row, 1, BYTE_LANES)
        if band.width >= 8:
            return pack_in_spans(band[0], first_row, 1, 8)
        return pack_in_spans(band[0], first_row, 1, 1)
    if band.cell_spacing == band.cell_size == 8:
        if band.width >= 16:
            return pack_in_spans(band[0], first_row, 8, 16)
        if band.width >= 8:
            return pack_in_spans(band[0], first_row, 8, 8)
        return pack_in_spans(band[0], first_row, 8, 1)
    cdef Py_ssize_t row
    for row in range(first_row, band.height):
        if not pack_by_way_of_bytes(band, band.rows[row], band.out + row * band.stride):
            return row
    return band.height


cdef inline word_t match(const char* cells, uint64_t value, int size, int span) noexcept nogil:
    """Return a bit for each of `span` cells, set if it equals `value`."""
    cdef word_t bits = 0
    cdef int part
    if span == 1:
        return load_cell(cells, size) == value
    if size == 8:
        for part in range(span // WORD_LANES):
            bits |= equal_words_as_bits(load_words(cells), repeat_word(value)) << (part * WORD_LANES)
            cells += 8 * WORD_LANES
    elif VECTOR_BITS == 0:
        for part in range(span // 8):
            bits |= match_8_bytes(cells + 8 * part, value) << (8 * part)
    elif span == 8:
        bits = <uint8_t>equal_bytes_as_bits(<Bytes>repeat_word(load_cell(cells, 8)), repeat_byte(value))
    else:
        for part in range(span // BYTE_LANES):
            bits |= equal_bytes_as_bits(load_bytes(cells), repeat_byte(value)) << (part * BYTE_LANES)
            cells += BYTE_LANES
    return bits


cdef inline word_t pack_span(const Band* band, const char* cells, int size, int span, word_t* known) noexcept nogil:
    """Return the bits of the free cells, and clear in `known` those of the cells that are neither free nor wall."""
    cdef word_t free = match(cells, band.free, size, span)
    known[0] &= free | match(cells, band.wall, size, span)
    return free


cdef inline Py_ssize_t pack_in_spans(Band band, Py_ssize_t first_row, int size, int span) noexcept nogil:
    """A row must hold a span or more. The band is a copy, so that the compiler knows that no store changes it."""
    cdef word_t known = bits_below(span)
    cdef Py_ssize_t row
    if band.width == span:
        for row in range(first_row, band.height):
            band.out[row * band.stride] = pack_span(&band, band.rows[row], size, span, &known)
            if known != bits_below(span):
                return row
    else:
        for row in range(first_row, band.height):
            if not pack_long_row(&band, row, size, span):
                return row
    return band.height


cdef inline bint pack_long_row(const Band* band, Py_ssize_t row, int size, int span) noexcept nogil:
    """Pack a row of `span` cells or more, a span at a time. Returns whether every cell is free or wall."""
    cdef const char* cells = band.rows[row]
    cdef int rows_ahead = SHORT_ROWS_AHEAD if band.width * size <= SHORT_ROW_BYTES else LONG_ROWS_AHEAD
    cdef const char* ahead = band.rows[min(row + rows_ahead, band.height - 1)]
    cdef word_t* out = band.out + row * band.stride
    cdef Py_ssize_t last_col = (band.width - 1) & -span
    cdef Py_ssize_t col = 0
    cdef Py_ssize_t line
    cdef word_t known = bits_below(span)
    cdef word_t word = 0
    while col < last_col:
        for line in range((span * size + CACHE_LINE - 1) // CACHE_LINE):
            prefetch(ahead + col * size + line * CACHE_LINE)
        word |= pack_span(band, cells + col * size, size, span, &known) << (col & (64 - span))
        col += span
        if span == 64 or col & 63 == 0:
            out[0] = word
            out += 1
            word = 0
    # The last span is moved back to end with the row, so it begins with cells that are packed already.
    cdef word_t last = pack_span(band, cells + (band.width - span) * size, size, span, &known)
    cdef int repeated = last_col + span - band.width
    out[0] = word | ((last >> repeated) << (last_col & 63))
    return known == bits_below(span)


cdef bint pack_by_way_of_bytes(const Band* band, const char* cells, word_t* out) noexcept nogil:
    """Pack a row of any layout. Returns whether every cell is free or wall."""
    cdef Py_ssize_t spacing = band.cell_spacing
    cdef Py_ssize_t index, count
    cdef char is_free[64]
    cdef char is_wall[64]
    cdef word_t unknown = 0
    memset(is_free, 0, 64)
    memset(is_wall, 0, 64)
    for index in range((band.width + 63) >> 6):
        count = min(64, band.width - 64 * index)
        # A constant size takes a branch out of the loop, and a constant spacing lets the compiler use vectors.
        if band.cell_size == spacing == 4:
            classify(band, cells, count, 4, 4, is_free, is_wall)
        elif band.cell_size == spacing == 2:
            classify(band, cells, count, 2, 2, is_free, is_wall)
        elif band.cell_size == 1:
            classify(band, cells, count, 1, spacing, is_free, is_wall)
        else:
            classify(band, cells, count, band.cell_size, spacing, is_free, is_wall)
        out[index] = match(is_free, 1, 1, 64) & bits_below(count)
        unknown |= ~(out[index] | match(is_wall, 1, 1, 64)) & bits_below(count)
        cells += count * spacing
    return unknown == 0


cdef inline void classify(const Band* band, const char* cells, Py_ssize_t count, int size, Py_ssize_t spacing,
                          char* is_free, char* is_wall) noexcept nogil:
    cdef uint64_t free = band.free
    cdef uint64_t wall = band.wall
    cdef uint64_t value
    cdef Py_ssize_t col
    for col in range(count):
        value = load_cell(cells + col * spacing, size)
        if size == 8:
            is_free[col] = value == free
            is_wall[col] = value == wall
        else:  # Narrower comparisons put more cells in a vector.
            is_free[col] = <uint32_t>value == <uint32_t>free
            is_wall[col] = <uint32_t>value == <uint32_t>wall
