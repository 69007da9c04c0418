# Rows of cells to rows of bits: 1 for a free cell, and 0 for any other or past the end of the row.

from libc.stdint cimport uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy

from ..base.bits cimport word_t

# Some rows of one length, and where their bits go.
cdef struct Band:
    const char** rows
    Py_ssize_t height, width
    int cell_size  # It is 1, 2, 4 or 8 bytes.
    Py_ssize_t cell_spacing  # The bytes from a cell to the next.
    uint64_t free, wall
    word_t* out
    Py_ssize_t stride  # The words from a row of `out` to the next.

cdef Py_ssize_t pack_rows(const Band* band, Py_ssize_t first_row, int vector_bits) noexcept nogil


cdef inline uint64_t load_cell(const char* cell, int size) noexcept nogil:
    """Read a cell by copying it, as an array's cells need not be aligned."""
    cdef uint16_t two
    cdef uint32_t four
    cdef uint64_t eight
    if size == 1:
        return <unsigned char>cell[0]
    if size == 2:
        memcpy(&two, cell, 2)
        return two
    if size == 4:
        memcpy(&four, cell, 4)
        return four
    memcpy(&eight, cell, 8)
    return eight


cdef inline word_t match_8_bytes(const char* cells, unsigned char value) noexcept nogil:
    """Return a bit for each of eight bytes, set if it equals `value`. This needs no vectors."""
    cdef word_t low_bits = 0x7F7F7F7F7F7F7F7FULL
    cdef word_t differences = 0
    cdef int index
    for index in range(8):
        differences |= <word_t><unsigned char>cells[index] << (8 * index)
    differences ^= 0x0101010101010101ULL * value
    # Adding 127 carries into the top bit of every byte but a zero.
    cdef word_t top_of_zeros = ~(((differences & low_bits) + low_bits) | differences | low_bits)
    # The product gathers one bit of each byte in the highest byte.
    return (top_of_zeros >> 7) * 0x0102040810204080ULL >> 56
