# Where a straight run of the jump point search must stop: a plane for each of the four directions.
#
# A run stops at a wall, at a goal, and beside the corner of a wall, where a best route may turn. The planes for runs
# along columns are transposed, so that every run is a scan through words. Rows here count the margin.

from libc.stdint cimport uint64_t
from libc.string cimport memset

from ...base.bits cimport bit, highest_bit, lowest_bit, straddle, transpose, word_t
from ...base.call cimport OK, STOPPED, Call, Status, must_stop
from ...base.layout cimport Layout, top_word
from ..box cimport Box

cdef struct Stops:
    word_t* rightward
    word_t* leftward
    word_t* downward
    word_t* upward
    word_t* goals  # Laid out like the first two.
    Py_ssize_t stride, column_stride  # Words in a row, and in a transposed column.


cdef inline Py_ssize_t column_stride_of(const Layout* layout) noexcept nogil:
    return (layout.height + 2 * layout.margin + 63) >> 6


cdef inline size_t words_for_stops(const Layout* layout) noexcept nogil:
    return 3 * layout.plane + 2 * 64 * layout.stride * column_stride_of(layout)


cdef inline Stops stops_in(word_t* words, const Layout* layout) noexcept nogil:
    cdef word_t* columns = words + 3 * layout.plane
    cdef Py_ssize_t column_stride = column_stride_of(layout)
    return Stops(
        words, words + layout.plane, columns, columns + 64 * layout.stride * column_stride, words + 2 * layout.plane,
        layout.stride, column_stride,
    )


cdef inline Status find_stops(const Stops* stops, const Layout* layout, const word_t* fits, bint squeezes,
                              Call* call) noexcept nogil:
    cdef Py_ssize_t band, column
    for band in range(stops.column_stride):
        for column in range(layout.stride):
            find_stops_in_block(stops, layout, fits, squeezes, band, column)
            if must_stop(call, 1024):
                return STOPPED
    stops.leftward[top_word(layout) - 1] = ~<word_t>0  # Left of the first cell.
    return OK


cdef inline void repair_stops(const Stops* stops, const Layout* layout, const word_t* fits, bint squeezes,
                              Box changed) noexcept nogil:
    cdef Py_ssize_t band, column
    for band in range((layout.margin + changed.top - 1) >> 6, ((layout.margin + changed.bottom + 1) >> 6) + 1):
        for column in range(max(changed.left - 1, 0) >> 6, min(((changed.right + 1) >> 6) + 1, layout.stride)):
            find_stops_in_block(stops, layout, fits, squeezes, band, column)


cdef inline void find_stops_in_block(const Stops* stops, const Layout* layout, const word_t* fits, bint squeezes,
                                     Py_ssize_t band, Py_ssize_t column) noexcept nogil:
    """A piece that `squeezes` between walls may turn just before a wall beside it ends, and any other just after."""
    cdef word_t blocks[2][64]
    cdef Py_ssize_t stride = layout.stride, row, word, index
    cdef const word_t* here
    cdef int back
    memset(blocks, -1, sizeof(blocks))
    for row in range(max(64 * band, layout.margin), min(64 * band + 64, layout.margin + layout.height)):
        word = row * stride + column
        here = fits + word
        for back in range(2):
            (stops.leftward if back else stops.rightward)[word] = ~here[0] | (
                corners_in_row(here - stride, back, squeezes) | corners_in_row(here + stride, back, squeezes)
            )
            blocks[back][row & 63] = ~here[0] | corners_in_column(here, -stride if back else stride, squeezes)
    for back in range(2):
        transpose(blocks[back])
        for index in range(64):
            word = (64 * column + index) * stops.column_stride + band
            (stops.upward if back else stops.downward)[word] = blocks[back][index]


cdef inline word_t from_left(const word_t* word) noexcept nogil:
    return straddle((word - 1)[0], word[0], 63)


cdef inline word_t from_right(const word_t* word) noexcept nogil:
    return straddle(word[0], word[1], 1)


cdef inline word_t corners_in_row(const word_t* beside, bint leftward, bint squeezes) noexcept nogil:
    if squeezes:
        return ~beside[0] & (from_left(beside) if leftward else from_right(beside))
    return beside[0] & ~(from_right(beside) if leftward else from_left(beside))


cdef inline word_t corners_in_column(const word_t* here, Py_ssize_t ahead, bint squeezes) noexcept nogil:
    cdef const word_t* nearer = here if squeezes else here - ahead
    return (~from_left(nearer) & from_left(nearer + ahead)) | (~from_right(nearer) & from_right(nearer + ahead))


cdef inline uint64_t swap_stops(const Stops* stops, size_t row, size_t col, uint64_t flags) noexcept nogil:
    """Set a cell's bit in each plane from the next of five flags, and return the flags that it had."""
    cdef word_t* words[5]
    cdef size_t in_row = row * stops.stride + (col >> 6), in_column = col * stops.column_stride + (row >> 6), place
    cdef uint64_t before = 0
    cdef int plane
    words[0], words[1], words[2] = stops.rightward + in_row, stops.leftward + in_row, stops.goals + in_row
    words[3], words[4] = stops.downward + in_column, stops.upward + in_column
    for plane in range(5):
        place = (col if plane < 3 else row) & 63
        before |= ((words[plane][0] >> place) & 1) << plane
        words[plane][0] = (words[plane][0] & ~bit(place)) | ((flags >> plane) & 1) << place
    return before


cdef inline Py_ssize_t run_length(const word_t* line, Py_ssize_t place, bint back, Py_ssize_t most) noexcept nogil:
    """How far it is from a place in a line to the next stop, or about `most` if that is less."""
    cdef Py_ssize_t first = place - 1 if back else place + 1, length
    cdef word_t word
    line += first >> 6
    word = line[0] << (~first & 63) if back else line[0] >> (first & 63)
    if word:
        return 64 - highest_bit(word) if back else 1 + lowest_bit(word)
    length = 1 + (first & 63) if back else 64 - (first & 63)
    while length < most:
        line += -1 if back else 1
        if line[0]:
            return length + (64 - highest_bit(line[0]) if back else 1 + lowest_bit(line[0]))
        length += 64
    return length
