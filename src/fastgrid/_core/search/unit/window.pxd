# A private copy of the part of the planes that one search can need, turned to suit the way that it heads.
#
# A line is a row of the map, or a column if the search heads straight across, so that a step ahead moves whole words.
# Lines, and the words within a line, are numbered in the direction of the heading. The planes of one word lie side by
# side. Zero words surround the copy, so no step needs a test for its edge.

from libc.stdint cimport int64_t
from libc.stdlib cimport calloc
from libc.string cimport memset

from ...base.bits cimport highest_bit, straddle, transpose, word_t
from ...base.call cimport NO_MEMORY, OK, STOPPED, Call, Status, must_stop
from ...base.layout cimport State, bit_of
from ...piece.move_tables cimport Mover
from ..box cimport Box, Offset
from ..workspace cimport Workspace

cdef struct Word:
    word_t open, waiting  # The states that are unvisited, and those of them that have been offered.

cdef struct Window:
    Word* words
    word_t* pending  # A bit for each word that has states waiting.
    int64_t size
    Box cells
    bint transposed
    int lines, line_words  # That hold cells.
    int margin, stride  # Zero lines at each end, and words in a line.
    int plane_bits  # The planes are padded to a power of two.
    int64_t origin, per_line, per_word  # Where the top left cell's words begin, and the way to the next line and word.

# A state's place in a window.
cdef struct Spot:
    int64_t index
    int bit


cdef inline void frame_window(Window* window, const Mover* mover, Box cells, Offset heading) noexcept nogil:
    """Work out the layout, and allocate nothing."""
    window.transposed = heading.down == 0
    cdef Offset reach = turned(window, mover.reach_rows, mover.reach_cols)
    cdef Offset extent = turned(window, cells.bottom - cells.top, cells.right - cells.left)
    heading = turned(window, heading.down, heading.across)
    window.cells, window.lines, window.line_words = cells, extent.down + 1, extent.across // 64 + 1
    window.margin, window.stride = reach.down + 1, window.line_words + reach.across // 64 + 1
    window.plane_bits = highest_bit(2 * mover.planes - 1)
    window.per_word = 1 << window.plane_bits
    window.per_line = window.stride * window.per_word
    window.size, window.origin = (window.lines + 2 * window.margin) * window.per_line, window.margin * window.per_line
    if heading.down < 0:
        window.origin, window.per_line = window.origin + (window.lines - 1) * window.per_line, -window.per_line
    if heading.across < 0:
        window.origin, window.per_word = window.origin + (window.line_words - 1) * window.per_word, -window.per_word


cdef inline Offset turned(const Window* window, int rows, int cols) noexcept nogil:
    """From rows and columns to lines and places along them, or back."""
    return Offset(cols, rows) if window.transposed else Offset(rows, cols)


cdef inline Spot spot_from(const Window* window, int64_t origin, int rows, int cols, int planes) noexcept nogil:
    cdef Offset shift = turned(window, rows, cols)
    cdef int64_t index = origin + shift.down * window.per_line + (shift.across >> 6) * window.per_word + planes
    return Spot(index, shift.across & 63)


cdef inline Spot spot_of(const Window* window, State state) noexcept nogil:
    return spot_from(window, window.origin, state.row - window.cells.top, state.col - window.cells.left, state.pose)


cdef inline int plane_of(const Window* window, int64_t index) noexcept nogil:
    return index & ((1 << window.plane_bits) - 1)


cdef inline State state_in(const Window* window, Spot spot) noexcept nogil:
    cdef int line = (spot.index >> window.plane_bits) // window.stride - window.margin
    cdef int word = (spot.index >> window.plane_bits) % window.stride
    cdef Offset cell = turned(
        window,
        line if window.per_line > 0 else window.lines - 1 - line,
        64 * (word if window.per_word > 0 else window.line_words - 1 - word) + spot.bit,
    )
    return State(window.cells.top + cell.down, window.cells.left + cell.across, plane_of(window, spot.index))


cdef inline Status fill_window(Window* window, const Workspace* space, Call* call) noexcept nogil:
    """Its words must be freed afterwards, whatever this returns."""
    cdef int top, left, plane
    window.words = <Word*>calloc(window.size + window.size // 128 + 1, sizeof(Word))
    if window.words == NULL:
        return NO_MEMORY
    window.pending = <word_t*>(window.words + window.size)
    for top in range(window.cells.top, window.cells.bottom + 1, 64):
        for left in range(window.cells.left, window.cells.right + 1, 64):
            for plane in range(space.mover.planes):
                copy_block(window, space, State(top, left, plane))
            if must_stop(call, 64 * space.mover.planes):
                return STOPPED
    return OK


cdef inline void copy_block(const Window* window, const Workspace* space, State corner) noexcept nogil:
    """Of 64x64 cells. Past the end of a row come its zero bits, so no step can reach what follows those."""
    cdef Py_ssize_t rows = min(64, window.cells.bottom + 1 - corner.row), stride = space.layout.stride, index
    cdef const word_t* source = space.open + (bit_of(space.layout, corner) >> 6)
    cdef Word* target = window.words + spot_of(window, corner).index
    cdef word_t block[64]
    for index in range(rows):
        block[index] = straddle(source[index * stride], source[index * stride + 1], corner.col & 63)
    if window.transposed:
        memset(block + rows, 0, (64 - rows) * sizeof(word_t))
        transpose(block)
    for index in range(min(64, window.cells.right + 1 - corner.col) if window.transposed else rows):
        target[index * window.per_line].open = block[index]
