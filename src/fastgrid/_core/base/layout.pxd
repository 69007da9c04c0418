# Where each state's bit lies.
#
# A plane holds one bit for each (row, col), row after row. Zero bits follow each row, and zero rows lie above and below
# the board, further than the piece can reach: a move is then a fixed offset, and needs no test for the edge.
# A frame is a plane for each pose and each gate. A board with moving walls has several frames.

from libc.stdint cimport int32_t, int64_t

cdef struct Layout:
    Py_ssize_t height, width
    Py_ssize_t margin  # Zero rows above the board, and below it.
    Py_ssize_t stride  # Words in a row.
    Py_ssize_t plane, frame  # Words in a plane, and in a frame.
    Py_ssize_t frames
    bint repeats  # Whether the first frame follows the last, rather than the last staying.

cdef enum:
    ANY_POSE = -1
    MOST_WORDS = 1 << 26  # With no more words than this, the number of a bit fits in 32 bits.

cdef struct State:
    int32_t row, col, pose


cdef inline bint lay_out(Layout* layout, Py_ssize_t height, Py_ssize_t width, int reach_rows, int reach_cols,
                         int planes, Py_ssize_t frames) noexcept nogil:
    """Fill in a layout, or return False if it would have too many words. Sizes must be within the stated limits."""
    # One row more than the reach, as a sideways offset can cross into the next.
    cdef int64_t margin = reach_rows + 1
    cdef int64_t stride = (width + reach_cols + 63) >> 6
    cdef int64_t plane = (height + 2 * margin) * stride
    if plane * planes > MOST_WORDS // frames:
        return False
    layout[0] = Layout(height, width, margin, stride, plane, plane * planes, frames, False)
    return True


cdef inline Py_ssize_t top_word(const Layout* layout) noexcept nogil:
    """Return the word at which the board begins within a plane."""
    return layout.margin * layout.stride


cdef inline Py_ssize_t frame_after(const Layout* layout, Py_ssize_t frame) noexcept nogil:
    if frame + 1 < layout.frames:
        return frame + 1
    return 0 if layout.repeats else frame


cdef inline Py_ssize_t frame_at(const Layout* layout, Py_ssize_t time) noexcept nogil:
    return time % layout.frames if layout.repeats else min(time, layout.frames - 1)


cdef inline int64_t bit_offset(const Layout* layout, int planes, int64_t rows, int64_t cols) noexcept nogil:
    """Return how many bits lie between a state and the one that is so many planes, rows and columns further on."""
    return 64 * (planes * <int64_t>layout.plane + rows * layout.stride) + cols


cdef inline size_t bit_of(const Layout* layout, State state) noexcept nogil:
    """Return the number of a state's bit within a frame."""
    return bit_offset(layout, state.pose, state.row + layout.margin, state.col)


cdef inline size_t cell_word(const Layout* layout, State state) noexcept nogil:
    """Return the word that holds a state's cell, within any plane."""
    return (state.row + layout.margin) * layout.stride + (state.col >> 6)


cdef inline State state_at(const Layout* layout, size_t index) noexcept nogil:
    """Return the state whose bit has this number, in any frame."""
    cdef size_t word = (index >> 6) % layout.frame
    cdef size_t word_in_plane = word % layout.plane
    cdef int32_t row = word_in_plane // layout.stride - layout.margin
    cdef int32_t col = 64 * (word_in_plane % layout.stride) + (index & 63)
    return State(row, col, word // layout.plane)
