# The copy of a map that the hops work on.
#
# A strip is eight columns, from the top of the map to the bottom. One begins at every fourth column, so they overlap.
# The rows of a plot then lie side by side in memory, and a square is two such stretches.

from libc.stdint cimport uint8_t, uint16_t
from libc.stdlib cimport free

from ...base.bits cimport word_t
from ...base.call cimport NO_MEMORY, OK, STOPPED, Call, Status, must_stop
from ...base.layout cimport Layout, top_word
from ...base.memory cimport zeroed_table
from ...simd.vector cimport WORD_LANES, Words, load_spaced_words, load_words, store_words
from .hop_squares cimport SQUARE_SIDE

cdef enum:
    BORDER = 16  # So many empty rows lie above and below the map, and so many columns to each side.
    COLUMNS_PER_STRIP = 4  # A strip begins so many after the one before.
    BAND_ROWS = 8 * WORD_LANES  # So many rows are cut at once.
    WORK_PER_CUT_WORD = 2

# A place is one row of one strip. All the tables go by place, and each pointer is to that of the map's first cell.
cdef struct Strips:
    Py_ssize_t pitch  # A strip has so many places,
    Py_ssize_t places  # and a plane so many.
    uint8_t* planes  # These are the piece's planes, one after another.
    # These two have a byte for each layer of states.
    uint16_t* seen  # It has the states that any wave has reached.
    uint16_t* fronts  # It has those that only last waves have reached, until their plot hops.
    void* memory
    uint16_t upright_in_first[SQUARE_SIDE]  # On these cells of any square, a log's first layer has it upright.


cdef inline Py_ssize_t place_of(const Strips* strips, Py_ssize_t row, Py_ssize_t col) noexcept nogil:
    """Return the place that begins at a cell, whose column must be the first of a strip."""
    return (col >> 2) * strips.pitch + row


cdef inline Status open_strips(Strips* strips, const Layout* layout, const word_t* frame, int planes,
                               Call* call) noexcept nogil:
    """Cut the first planes of a frame into strips. They must be closed, even after a failure."""
    cdef Py_ssize_t bytes_per_row = (layout.width + 7) // 8
    strips.pitch = (layout.height + 2 * BORDER + 7) & -8
    strips.places = (8 * bytes_per_row + 2 * BORDER) // COLUMNS_PER_STRIP * strips.pitch
    strips.memory = zeroed_table(strips.places, 2 * sizeof(uint16_t) + planes)
    if strips.memory == NULL:
        return NO_MEMORY
    cdef Py_ssize_t first_cell = place_of(strips, BORDER, BORDER)
    strips.seen = <uint16_t*>strips.memory + first_cell
    strips.fronts = strips.seen + strips.places
    strips.planes = <uint8_t*>strips.memory + 2 * sizeof(uint16_t) * strips.places + first_cell

    cdef Py_ssize_t plane, word
    cdef uint8_t* out
    for plane in range(planes):
        for word in range((bytes_per_row + 7) // 8):
            out = strips.planes + plane * strips.places + place_of(strips, 0, 64 * word)
            cut_column(frame + top_word(layout) + word, layout, min(8, bytes_per_row - 8 * word), out, strips.pitch)
            if must_stop(call, WORK_PER_CUT_WORD * layout.height):
                return STOPPED
        frame += layout.plane
    return OK


cdef inline void close_strips(Strips* strips) noexcept nogil:
    free(strips.memory)


cdef inline void cut_column(const word_t* words, const Layout* layout, int count, uint8_t* out,
                            Py_ssize_t pitch) noexcept nogil:
    """Cut the first `count` bytes of a column of words into strips."""
    cdef Py_ssize_t height = layout.height
    cdef Py_ssize_t stride = layout.stride
    cdef Py_ssize_t top = 0
    cdef Py_ssize_t row
    while top + BAND_ROWS <= height:
        cut_band(words + top * stride, stride, count, out + top, pitch)
        top += BAND_ROWS
    # The last band is filled up with the margin's zeros, which fall on the borders.
    cdef word_t last_rows[BAND_ROWS]
    if top < height:
        for row in range(BAND_ROWS):
            last_rows[row] = words[min(top + row, height) * stride]
        cut_band(last_rows, 1, count, out + top, pitch)


cdef inline void cut_band(const word_t* words, Py_ssize_t stride, int count, uint8_t* out,
                          Py_ssize_t pitch) noexcept nogil:
    """Make a strip of each byte, and one that lies halfway between each two. Each lane takes eight rows."""
    cdef word_t high_halves = 0xF0F0F0F0F0F0F0F0ULL
    cdef Words block[8]
    cdef int index
    for index in range(8):
        block[index] = load_spaced_words(words + index * stride, 8 * stride)
    transpose_bytes(block)
    cdef Words between = load_words(out - pitch)  # The word to the left has written half of this.
    for index in range(count):
        store_words(out - pitch, between | ((block[index] << 4) & high_halves))
        store_words(out, block[index])
        between = (block[index] & high_halves) >> 4
        out += 2 * pitch
    store_words(out - pitch, between)


cdef inline void transpose_bytes(Words* block) noexcept nogil:
    """Transpose the 8x8 bytes in each lane: swap two quarters of the block, then two of each quarter, and so on."""
    swap_quarters(block, 4, 0x00000000FFFFFFFFULL)
    swap_quarters(block, 2, 0x0000FFFF0000FFFFULL)
    swap_quarters(block, 1, 0x00FF00FF00FF00FFULL)


cdef inline void swap_quarters(Words* block, int size, word_t low_halves) noexcept nogil:
    """Swap the top right quarter with the bottom left, in each square of bytes whose side is twice `size`."""
    cdef Words swapped
    cdef int row
    for row in range(8):
        if not row & size:
            swapped = ((block[row] >> (8 * size)) ^ block[row + size]) & low_halves
            block[row] ^= swapped << (8 * size)
            block[row + size] ^= swapped
