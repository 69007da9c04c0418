# Passes up the rows of a maze, a word at a time, as the walls see it (see escape.pxd). Each bends one rule, so it can
# prove only that the player escapes, or only that the player does not.

from libc.string cimport memset

from ...base.bits cimport bit, fill_left, fill_right, highest_bit, word_t
from ...base.layout cimport Layout, top_word


cdef inline word_t safe_cells(const word_t* free, Py_ssize_t stride) noexcept nogil:
    """A second can end on a cell if it and the one below, which is stepped onto before the drop, are both free."""
    return free[0] & free[stride]


cdef inline const word_t* last_row(const Layout* layout, const word_t* free) noexcept nogil:
    return free + top_word(layout) + (layout.height - 1) * layout.stride


cdef inline bint climbs_out_on_the_left(const Layout* layout, const word_t* free) noexcept nogil:
    """Return whether the player escapes with no step down the screen, and within the first word of each row."""
    cdef const word_t* row = last_row(layout, free)
    cdef word_t below = 1  # These are the cells that were reached in the row below,
    cdef word_t two_below = 0  # and in the row below that.
    cdef word_t cells
    cdef Py_ssize_t _row
    for _row in range(layout.height):
        row -= layout.stride
        cells = below | two_below
        two_below = below
        below = (cells | (cells << 1) | (cells >> 1)) & safe_cells(row, layout.stride)
    return (below | two_below) != 0


cdef inline bint climbs_out(const Layout* layout, const word_t* free, word_t* scratch,
                            bint steps_down) noexcept nogil:
    """Return whether the player escapes with no step down the screen, or with any number if `steps_down` is set.

    A step down the screen keeps pace with the walls, so to them it runs along a row.
    """
    cdef Py_ssize_t stride = layout.stride
    cdef const word_t* row = last_row(layout, free)
    # Only two rows of reached cells are kept, and only the words from `first` to `last` hold any.
    cdef word_t* below = scratch
    cdef word_t* cells = scratch + stride + 1  # This is the row two below, until it is overwritten.
    cdef Py_ssize_t first = 0
    cdef Py_ssize_t last = 0
    cdef Py_ssize_t _row
    memset(scratch, 0, 2 * (stride + 1) * sizeof(word_t))
    below[0] = 1
    for _row in range(layout.height):
        row -= stride
        if first > 0 and (below[first] | cells[first]) & 1:
            first -= 1
        if (below[last] | cells[last]) >> 63:  # The spare column keeps this within the row.
            last += 1
        rise(cells, below, row, stride, first, last)
        if steps_down:
            fill_whole_row(cells, row, stride)
            first = 0
            last = stride - 1
        while not (cells[last] | below[last]):
            if last == first:
                return False
            last -= 1
        while not (cells[first] | below[first]):
            first += 1
        below, cells = cells, below
    return True


cdef inline void rise(word_t* cells, const word_t* below, const word_t* free, Py_ssize_t stride, Py_ssize_t first,
                      Py_ssize_t last) noexcept nogil:
    """Replace `cells`, which is the row two below, with what one step reaches from it or from `below`."""
    cdef word_t before = 0
    cdef word_t here = below[first] | cells[first]
    cdef word_t after, within_a_column
    cdef Py_ssize_t index
    for index in range(first, last + 1):
        after = below[index + 1] | cells[index + 1]
        within_a_column = here | (here << 1) | (here >> 1) | (before >> 63) | (after << 63)
        cells[index] = within_a_column & safe_cells(free + index, stride)
        before = here
        here = after


cdef inline void fill_whole_row(word_t* cells, const word_t* free, Py_ssize_t stride) noexcept nogil:
    """Spread each reached cell to both ends of its run of safe cells."""
    cdef Py_ssize_t index
    cdef word_t safe
    cdef word_t carry = 0
    for index in range(stride):
        safe = safe_cells(free + index, stride)
        cells[index] = fill_right(cells[index] | (carry & safe), safe)
        carry = cells[index] >> 63
    carry = 0
    for index in range(stride - 1, -1, -1):
        safe = safe_cells(free + index, stride)
        # The carry is added afterwards, so that the fills of the words need not wait for each other.
        cells[index] = fill_left(cells[index], safe) | (rightmost_run(safe) & -carry)
        carry = cells[index] & 1


cdef inline word_t rightmost_run(word_t cells) noexcept nogil:
    """Return the run of cells that ends with the word, which may be empty."""
    # The lowest bit stands in for a gap in a full word, and `cells` decides whether it belongs to the run.
    return cells & -bit(highest_bit(~cells | 1))
