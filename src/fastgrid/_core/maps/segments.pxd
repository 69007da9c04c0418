# The cells of an update, a segment at a time. A segment is those of them whose bits share a word of a plane.
#
# A stream holds a bit for each of some cells, from the lowest bit of its first word on. A spare word ends it.

from libc.stdint cimport INT32_MAX

from ..base.bits cimport bit, count_bits, highest_bit, lowest_bit, straddle, word_t
from ..base.layout cimport Layout, State, top_word
from ..search.box cimport Box

# The same box in each of some frames.
cdef struct Window:
    Py_ssize_t first_frame, last_frame
    Box box

# The cells are those that are listed, or else those of the window that the mask picks.
cdef struct Selection:
    const State* listed  # Each has its frame in place of a pose. A negative one means the first.
    Py_ssize_t listed_count
    Window window
    const word_t* mask  # A stream for the window's cells in reading order, or NULL to pick them all.

cdef struct Segment:
    Py_ssize_t frame, row, word
    word_t cells
    Py_ssize_t count  # How many cells it has.
    bint has_gaps  # Whether there are other columns between them.
    Py_ssize_t first_value  # How many cells the segments before it had.
    Py_ssize_t passed  # How many cells of the window have been passed, picked or not.


cdef inline Segment before_first_segment(const Selection* selection) noexcept nogil:
    cdef const Window* window = &selection.window
    return Segment(
        frame=window.first_frame, row=window.box.top, word=(window.box.left >> 6) - 1,
        cells=0, count=0, has_gaps=False, first_value=0, passed=0,
    )


cdef inline bint next_segment(const Selection* selection, Segment* segment) noexcept nogil:
    """Move on to the next segment that has any cells. Returns False if there is none."""
    segment.first_value += segment.count
    if selection.listed != NULL:
        return next_listed_cell(selection, segment)
    while next_word(&selection.window, segment):
        pick_cells(selection, segment)
        if segment.cells:
            return True
    return False


cdef inline bint next_listed_cell(const Selection* selection, Segment* segment) noexcept nogil:
    if segment.first_value == selection.listed_count:
        return False
    cdef State cell = selection.listed[segment.first_value]
    segment.frame = max(cell.pose, 0)
    segment.row = cell.row
    segment.word = cell.col >> 6
    segment.cells = bit(cell.col)
    segment.count = 1
    return True


cdef inline bint next_word(const Window* window, Segment* segment) noexcept nogil:
    segment.word += 1
    if segment.word > window.box.right >> 6:
        segment.word = window.box.left >> 6
        segment.row += 1
        if segment.row > window.box.bottom:
            segment.row = window.box.top
            segment.frame += 1
    return segment.frame <= window.last_frame


cdef inline void pick_cells(const Selection* selection, Segment* segment) noexcept nogil:
    cdef Py_ssize_t left = max(selection.window.box.left, 64 * segment.word)
    cdef Py_ssize_t length = min(selection.window.box.right + 1, 64 * segment.word + 64) - left
    cdef word_t picked = ~<word_t>0 >> (64 - length)
    segment.count = length
    if selection.mask != NULL:
        picked &= read_stream(selection.mask, segment.passed)
    if selection.mask != NULL and picked:
        segment.count = count_bits(picked)
        # Adding its lowest bit clears a word's first run of bits.
        segment.has_gaps = (picked + (picked & -picked)) & picked != 0
    segment.cells = picked << (left & 63)
    segment.passed += length


cdef inline word_t read_stream(const word_t* stream, Py_ssize_t first) noexcept nogil:
    """Return 64 bits of a stream, from the one with this number on."""
    return straddle(stream[first >> 6], stream[(first >> 6) + 1], first & 63)


cdef inline word_t deal_bits(const word_t* stream, const Segment* segment) noexcept nogil:
    """Give each cell of a segment its bit, from a stream that has one for each cell of the selection."""
    cdef word_t bits = read_stream(stream, segment.first_value)
    if not segment.has_gaps:
        return (bits << lowest_bit(segment.cells)) & segment.cells
    cdef word_t left = segment.cells
    cdef word_t dealt = 0
    while left:
        dealt |= (bits & 1) << lowest_bit(left)
        bits >>= 1
        left &= left - 1
    return dealt


cdef inline size_t word_of(const Segment* segment, const Layout* layout) noexcept nogil:
    """Return where a segment's word lies among planes that have one plane for each frame."""
    return segment.frame * layout.plane + top_word(layout) + segment.row * layout.stride + segment.word


cdef inline Window window_of(const Segment* segment) noexcept nogil:
    cdef Py_ssize_t left = 64 * segment.word + lowest_bit(segment.cells)
    cdef Py_ssize_t right = 64 * segment.word + highest_bit(segment.cells)
    return Window(segment.frame, segment.frame, Box(segment.row, left, segment.row, right))


cdef inline Window no_window() noexcept nogil:
    """Return an empty window, which has no segments, and which becomes any window that it is made to include."""
    return Window(INT32_MAX, -1, Box(INT32_MAX, INT32_MAX, 0, 0))


cdef inline void include_window(Window* window, Window other) noexcept nogil:
    window.first_frame = min(window.first_frame, other.first_frame)
    window.last_frame = max(window.last_frame, other.last_frame)
    window.box.top = min(window.box.top, other.box.top)
    window.box.left = min(window.box.left, other.box.left)
    window.box.bottom = max(window.box.bottom, other.box.bottom)
    window.box.right = max(window.box.right, other.box.right)
