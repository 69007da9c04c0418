"""From the free cells, finds where each pose fits and where each move's swept cells are free, 64 places at a time.

It runs the recipes of recipes.py. The compiler makes vectors of its loops.
"""

# vector widths: 256

from ..base.bits cimport bits_below, straddle, word_t
from ..base.call cimport OK, STOPPED, Call, must_stop
from ..base.layout cimport Layout, top_word
from ..simd.copies cimport WIDTHS, load_copies, width_index
from .move_tables cimport FREE, RESULT, SCRATCH, Mover, Operation

# A plane that is read at an offset: from `shift` bits into its first word.
cdef struct Shifted:
    const word_t* words
    int shift

ctypedef Status (*Placer)(const Layout* layout, const Mover* mover, int first, int count, word_t* free, word_t* scratch,
                          word_t* frame, Call* call) noexcept nogil

cdef Placer PLACERS[WIDTHS]
PLACERS[0] = run_recipes
load_copies(PLACERS, sizeof(Placer), globals())


cdef Status place(const Layout* layout, const Mover* mover, int first, int count, word_t* free, word_t* scratch,
                  word_t* frame, Call* call) noexcept nogil:
    """Make `count` planes of `frame`, from plane `first` on. The margins of every plane must be zero already."""
    return PLACERS[width_index(call.vector_bits)](layout, mover, first, count, free, scratch, frame, call)


cdef Status run_recipes(const Layout* layout, const Mover* mover, int first, int count, word_t* free, word_t* scratch,
                        word_t* frame, Call* call) noexcept nogil:
    cdef Py_ssize_t words = layout.height * layout.stride
    cdef const Operation* operation
    cdef Shifted one, other
    cdef word_t* planes[3]
    cdef int plane, index
    planes[FREE] = free + top_word(layout)
    planes[SCRATCH] = scratch + top_word(layout)
    for plane in range(first, first + count):
        planes[RESULT] = frame + plane * layout.plane + top_word(layout)
        for index in range(mover.recipes[plane], mover.recipes[plane + 1]):
            operation = mover.operations + index
            one = shifted(layout, planes[operation.first], operation.first_rows, operation.first_cols)
            other = shifted(layout, planes[operation.second], operation.second_rows, operation.second_cols)
            intersect(planes[operation.target], words, one, other)
            if must_stop(call, words):
                return STOPPED
        if plane < mover.poses and mover.overhanging[plane]:
            clear_row_ends(layout, planes[RESULT])
    return OK


cdef void bar(const Layout* layout, word_t* gate, bint has_swept_cells, const word_t* allowed, int rows,
              int cols) noexcept nogil:
    """Open a gate only where the plane `allowed` is set at this offset."""
    cdef word_t* target = gate + top_word(layout)
    cdef Shifted landings = shifted(layout, allowed + top_word(layout), rows, cols)
    cdef Shifted so_far = shifted(layout, target, 0, 0) if has_swept_cells else landings
    intersect(target, layout.height * layout.stride, so_far, landings)


cdef inline Shifted shifted(const Layout* layout, const word_t* board, int rows, int cols) noexcept nogil:
    cdef Shifted plane
    plane.words = board + rows * layout.stride + (cols >> 6)
    plane.shift = cols & 63
    return plane


cdef inline void intersect(word_t* target, Py_ssize_t count, Shifted one, Shifted other) noexcept nogil:
    """Write the AND of two planes. One may be the target itself, if it is read at or ahead of the word written."""
    cdef Py_ssize_t index
    if other.shift == 0:
        one, other = other, one
    if other.shift == 0:
        for index in range(count):
            target[index] = one.words[index] & other.words[index]
    elif one.shift == 0:
        for index in range(count):
            target[index] = one.words[index] & word_at(other, index)
    else:
        for index in range(count):
            target[index] = word_at(one, index) & word_at(other, index)


cdef inline word_t word_at(Shifted plane, Py_ssize_t index) noexcept nogil:
    return straddle(plane.words[index], plane.words[index + 1], plane.shift)


cdef void clear_row_ends(const Layout* layout, word_t* rows) noexcept nogil:
    """Clear the bits past each row, where a pose that leaves its own (row, col) uncovered may seem to fit."""
    cdef Py_ssize_t row, index
    for row in range(layout.height):
        for index in range(layout.width >> 6, layout.stride):
            rows[row * layout.stride + index] &= bits_below(layout.width - 64 * index)
