# A crop: a private copy of the part of the planes that one linear A* can need, turned to suit its heading.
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

cdef enum:
    WORK_PER_BLOCK = 64  # This is for each plane.

cdef struct Word:
    word_t open  # These states fit and are unvisited.
    word_t waiting  # These have been offered, and wait for their word to be visited.

cdef struct Crop:
    Word* words
    word_t* pending  # This has a bit for each word in which states are waiting.
    int64_t size  # The number of words.
    Box cells
    bint is_transposed  # Whether a line is a column.
    int lines, line_words  # These count only the lines, and the words in a line, that hold cells.
    int margin  # The number of zero lines at each end.
    int stride  # The number of words in a line of one plane.
    int plane_bits  # The planes are padded to a power of two, so the low bits of an index are its plane.
    int64_t origin  # The index of the top left cell's word in the first plane.
    int64_t per_line, per_word  # What to add to an index for the next line of the map, and for the next word in it.

# Where a state lies in a crop, or the offset from one state to another.
cdef struct Spot:
    int64_t index
    int bit


cdef inline void lay_out_crop(Crop* crop, const Mover* mover, Box cells, Offset heading) noexcept nogil:
    """Work out where everything will lie in a crop of some cells, and allocate nothing."""
    crop.cells = cells
    crop.is_transposed = heading.down == 0
    cdef Offset reach = turned(crop, mover.reach_rows, mover.reach_cols)
    cdef Offset extent = turned(crop, cells.bottom - cells.top, cells.right - cells.left)
    crop.lines = extent.down + 1
    crop.line_words = extent.across // 64 + 1
    crop.margin = reach.down + 1
    crop.stride = crop.line_words + reach.across // 64 + 1
    crop.plane_bits = highest_bit(2 * mover.planes - 1)
    crop.per_word = 1 << crop.plane_bits
    crop.per_line = crop.stride * crop.per_word
    crop.size = (crop.lines + 2 * crop.margin) * crop.per_line
    crop.origin = crop.margin * crop.per_line
    heading = turned(crop, heading.down, heading.across)
    if heading.down < 0:
        crop.origin += (crop.lines - 1) * crop.per_line
        crop.per_line = -crop.per_line
    if heading.across < 0:
        crop.origin += (crop.line_words - 1) * crop.per_word
        crop.per_word = -crop.per_word


cdef inline Offset turned(const Crop* crop, int rows, int cols) noexcept nogil:
    """Turn rows and columns into lines and places along them, or turn those back."""
    return Offset(cols, rows) if crop.is_transposed else Offset(rows, cols)


cdef inline Spot spot_offset(const Crop* crop, int rows, int cols, int planes) noexcept nogil:
    """Return where a shift by so many rows, columns and planes takes the first state of word 0."""
    cdef Offset shift = turned(crop, rows, cols)
    return Spot(shift.down * crop.per_line + (shift.across >> 6) * crop.per_word + planes, shift.across & 63)


cdef inline Spot spot_of(const Crop* crop, State state) noexcept nogil:
    cdef Spot spot = spot_offset(crop, state.row - crop.cells.top, state.col - crop.cells.left, state.pose)
    spot.index += crop.origin
    return spot


cdef inline int plane_of(const Crop* crop, int64_t index) noexcept nogil:
    return index & ((1 << crop.plane_bits) - 1)


cdef inline State state_in(const Crop* crop, Spot spot) noexcept nogil:
    cdef int line = (spot.index >> crop.plane_bits) // crop.stride - crop.margin
    cdef int word = (spot.index >> crop.plane_bits) % crop.stride
    if crop.per_line < 0:
        line = crop.lines - 1 - line
    if crop.per_word < 0:
        word = crop.line_words - 1 - word
    cdef Offset cell = turned(crop, line, 64 * word + spot.bit)
    return State(crop.cells.top + cell.down, crop.cells.left + cell.across, plane_of(crop, spot.index))


cdef inline int64_t pending_words(const Crop* crop) noexcept nogil:
    return (crop.size + 63) >> 6


cdef inline Status copy_crop(Crop* crop, const Workspace* space, Call* call) noexcept nogil:
    """Allocate a crop and copy the planes into it. The caller frees its words, whatever this returns."""
    cdef int top, left, plane
    crop.words = <Word*>calloc(1, crop.size * sizeof(Word) + pending_words(crop) * sizeof(word_t))
    if crop.words == NULL:
        return NO_MEMORY
    crop.pending = <word_t*>(crop.words + crop.size)
    for top in range(crop.cells.top, crop.cells.bottom + 1, 64):
        for left in range(crop.cells.left, crop.cells.right + 1, 64):
            for plane in range(space.mover.planes):
                copy_block(crop, space, State(top, left, plane))
            if must_stop(call, WORK_PER_BLOCK * space.mover.planes):
                return STOPPED
    return OK


cdef inline void copy_block(const Crop* crop, const Workspace* space, State corner) noexcept nogil:
    """Copy up to 64x64 cells of one plane.

    A word may take in the start of the map's next row. No step can reach that, as a row's zero bits lie between.
    """
    cdef Py_ssize_t lines = min(64, crop.cells.bottom + 1 - corner.row)
    cdef Py_ssize_t stride = space.layout.stride
    cdef const word_t* source = space.open + (bit_of(space.layout, corner) >> 6)
    cdef Word* first_word = crop.words + spot_of(crop, corner).index
    cdef word_t block[64]
    cdef Py_ssize_t line
    for line in range(lines):
        block[line] = straddle(source[line * stride], source[line * stride + 1], corner.col & 63)
    if crop.is_transposed:
        memset(block + lines, 0, (64 - lines) * sizeof(word_t))
        transpose(block)
        lines = min(64, crop.cells.right + 1 - corner.col)
    for line in range(lines):
        first_word[line * crop.per_line].open = block[line]
