# Where a straight jump must stop: at a wall, at a goal, and beside the corner of a wall, where a best route may turn.
#
# There is a plane of stops for each of the four headings. The two for jumps along columns are transposed, so that every
# jump is a scan through words for the next set bit. Rows are counted from the top of the margin, as in any plane.
#
# A piece that `squeezes` diagonally between two walls may turn just before a wall beside it ends. Any other piece may
# turn just after.

from libc.stdint cimport uint8_t
from libc.string cimport memset

from ...base.bits cimport bit, highest_bit, lowest_bit, straddle, test_bit, transpose, word_t
from ...base.call cimport OK, STOPPED, Call, Status, must_stop
from ...base.layout cimport Layout, top_word
from ..box cimport Box

cdef enum Heading:
    RIGHTWARD
    UPWARD
    LEFTWARD
    DOWNWARD

cdef enum:
    HEADINGS = 4
    ALL_HEADINGS = 0b1111  # A set of headings has a bit for each.
    WORK_PER_BLOCK_OF_STOPS = 1024  # A block is 64x64 cells.

cdef struct Stops:
    word_t* planes[HEADINGS]
    Py_ssize_t stride  # The words in a row.
    Py_ssize_t column_stride  # The words in a column of a transposed plane.


# ---- The memory

cdef inline Py_ssize_t column_stride_of(const Layout* layout) noexcept nogil:
    return (layout.height + 2 * layout.margin + 63) >> 6


cdef inline size_t transposed_plane_size(const Layout* layout) noexcept nogil:
    return 64 * layout.stride * column_stride_of(layout)


cdef inline size_t words_for_stops(const Layout* layout) noexcept nogil:
    return 2 * layout.plane + 2 * transposed_plane_size(layout)


cdef inline Stops stops_in(word_t* words, const Layout* layout) noexcept nogil:
    """Lay the planes out in a block of `words_for_stops` words."""
    cdef Stops stops
    stops.stride = layout.stride
    stops.column_stride = column_stride_of(layout)
    stops.planes[<int>RIGHTWARD] = words
    stops.planes[<int>LEFTWARD] = words + layout.plane
    stops.planes[<int>DOWNWARD] = words + 2 * layout.plane
    stops.planes[<int>UPWARD] = words + 2 * layout.plane + transposed_plane_size(layout)
    return stops


# ---- Finding the stops

cdef inline Status find_stops(const Stops* stops, const Layout* layout, const word_t* fits, bint squeezes,
                              Call* call) noexcept nogil:
    cdef Py_ssize_t block_row, block_col
    for block_row in range(stops.column_stride):
        for block_col in range(layout.stride):
            find_stops_in_block(stops, layout, fits, squeezes, block_row, block_col)
            if must_stop(call, WORK_PER_BLOCK_OF_STOPS):
                return STOPPED
    # A jump leftward along any other row stops at the end of the row above.
    stops.planes[<int>LEFTWARD][top_word(layout) - 1] = ~<word_t>0
    return OK


cdef inline void repair_stops(const Stops* stops, const Layout* layout, const word_t* fits, bint squeezes,
                              Box changed) noexcept nogil:
    """Find the stops afresh in every block that holds a changed cell, or a neighbour of one."""
    cdef Py_ssize_t top = (layout.margin + changed.top - 1) >> 6
    cdef Py_ssize_t bottom = (layout.margin + changed.bottom + 1) >> 6
    cdef Py_ssize_t left = max(changed.left - 1, 0) >> 6
    cdef Py_ssize_t right = min((changed.right + 1) >> 6, layout.stride - 1)
    cdef Py_ssize_t block_row, block_col
    for block_row in range(top, bottom + 1):
        for block_col in range(left, right + 1):
            find_stops_in_block(stops, layout, fits, squeezes, block_row, block_col)


cdef inline void find_stops_in_block(const Stops* stops, const Layout* layout, const word_t* fits, bint squeezes,
                                     Py_ssize_t block_row, Py_ssize_t block_col) noexcept nogil:
    cdef word_t downward[64]
    cdef word_t upward[64]
    memset(downward, -1, sizeof(downward))  # Every cell off the map is a stop.
    memset(upward, -1, sizeof(upward))

    cdef Py_ssize_t stride = layout.stride
    cdef Py_ssize_t first_row = max(64 * block_row, layout.margin)
    cdef Py_ssize_t end_row = min(64 * block_row + 64, layout.margin + layout.height)
    cdef Py_ssize_t row, word
    for row in range(first_row, end_row):
        word = row * stride + block_col
        stops.planes[<int>RIGHTWARD][word] = stops_in_row(fits + word, stride, leftward=False, squeezes=squeezes)
        stops.planes[<int>LEFTWARD][word] = stops_in_row(fits + word, stride, leftward=True, squeezes=squeezes)
        downward[row & 63] = stops_in_columns(fits + word, stride, squeezes)
        upward[row & 63] = stops_in_columns(fits + word, -stride, squeezes)

    transpose(downward)
    transpose(upward)
    cdef Py_ssize_t col
    for col in range(64):
        word = (64 * block_col + col) * stops.column_stride + block_row
        stops.planes[<int>DOWNWARD][word] = downward[col]
        stops.planes[<int>UPWARD][word] = upward[col]


cdef inline word_t stops_in_row(const word_t* here, Py_ssize_t stride, bint leftward, bint squeezes) noexcept nogil:
    """Return the cells of a word at which a jump along the row stops."""
    return ~here[0] | wall_ends(here - stride, leftward, squeezes) | wall_ends(here + stride, leftward, squeezes)


cdef inline word_t wall_ends(const word_t* beside, bint leftward, bint squeezes) noexcept nogil:
    """Return the columns in which a jump may turn, as a wall ends in the row `beside` it."""
    cdef word_t free_ahead = left_neighbours(beside) if leftward else right_neighbours(beside)
    cdef word_t free_behind = right_neighbours(beside) if leftward else left_neighbours(beside)
    if squeezes:
        return ~beside[0] & free_ahead
    return beside[0] & ~free_behind


cdef inline word_t stops_in_columns(const word_t* here, Py_ssize_t ahead, bint squeezes) noexcept nogil:
    """Return the cells of a word at which a jump along their column stops. Its next row is `ahead` words on."""
    cdef const word_t* last_of_wall = here if squeezes else here - ahead
    cdef word_t ends_on_left = ~left_neighbours(last_of_wall) & left_neighbours(last_of_wall + ahead)
    cdef word_t ends_on_right = ~right_neighbours(last_of_wall) & right_neighbours(last_of_wall + ahead)
    return ~here[0] | ends_on_left | ends_on_right


cdef inline word_t left_neighbours(const word_t* word) noexcept nogil:
    """Return, for each cell of a word, the bit of the cell to its left."""
    return straddle((word - 1)[0], word[0], 63)


cdef inline word_t right_neighbours(const word_t* word) noexcept nogil:
    return straddle(word[0], word[1], 1)


# ---- Using them

cdef inline uint8_t swap_stops(const Stops* stops, size_t row, size_t col, uint8_t headings) noexcept nogil:
    """Make a cell a stop for just this set of headings, and return the set that it had."""
    cdef uint8_t before = 0
    cdef word_t* plane
    cdef size_t place
    cdef int heading
    for heading in range(HEADINGS):
        plane = stops.planes[heading]
        if heading == UPWARD or heading == DOWNWARD:
            place = 64 * col * stops.column_stride + row
        else:
            place = 64 * row * stops.stride + col
        before |= test_bit(plane, place) << heading
        plane[place >> 6] &= ~bit(place)
        plane[place >> 6] |= bit(place) * ((headings >> heading) & 1)
    return before


cdef inline Py_ssize_t scan_forward(const word_t* line, Py_ssize_t place, Py_ssize_t most) noexcept nogil:
    """Return how far it is from a place in a line to the next stop, or about `most` if that is less."""
    cdef Py_ssize_t first = place + 1
    line += first >> 6
    cdef word_t stops = line[0] >> (first & 63)
    if stops:
        return 1 + lowest_bit(stops)
    cdef Py_ssize_t length = 64 - (first & 63)
    while length < most:
        line += 1
        if line[0]:
            return length + 1 + lowest_bit(line[0])
        length += 64
    return length


cdef inline Py_ssize_t scan_back(const word_t* line, Py_ssize_t place, Py_ssize_t most) noexcept nogil:
    """Return how far it is from a place in a line to the stop before it, or about `most` if that is less."""
    cdef Py_ssize_t first = place - 1
    line += first >> 6
    cdef word_t stops = line[0] << (63 - (first & 63))
    if stops:
        return 64 - highest_bit(stops)
    cdef Py_ssize_t length = 1 + (first & 63)
    while length < most:
        line -= 1
        if line[0]:
            return length + 64 - highest_bit(line[0])
        length += 64
    return length
