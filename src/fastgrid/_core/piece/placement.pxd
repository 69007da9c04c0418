# From the free cells, finds every place where each pose fits and each sweep is clear, 64 places at a time.

from libc.string cimport memset

from ..base.bits cimport bits_below, straddle, word_t
from ..base.call cimport STOPPED, Call, must_stop
from ..base.cpu cimport AVX2, ForAvx2
from ..base.layout cimport Layout, top_word
from .move_tables cimport FREE, RESULT, SCRATCH, Mover, Operation

ctypedef void (*Intersect)(word_t*, Py_ssize_t, const word_t*, int, const word_t*, int) noexcept nogil


cdef inline void clear_margins(const Layout* layout, word_t* planes, Py_ssize_t count) noexcept nogil:
    """Zero the rows above and below the board in `count` planes."""
    cdef Py_ssize_t margin = top_word(layout), index
    for index in range(count):
        memset(planes + index * layout.plane, 0, margin * sizeof(word_t))
        memset(planes + (index + 1) * layout.plane - margin, 0, margin * sizeof(word_t))


cdef inline int place(const Layout* layout, const Mover* mover, int first, int count, word_t* free,
                      word_t* scratch, word_t* frame, Call* call) noexcept nogil:
    """Make `count` planes of `frame`, from plane `first` on. The margins of every plane must be zero already."""
    cdef Py_ssize_t top = top_word(layout), words = layout.height * layout.stride
    cdef const Operation* step
    cdef word_t* planes[3]
    cdef int plane, index
    cdef Intersect intersect_on_path = intersect_anywhere
    if call.vector_bits >= AVX2:
        intersect_on_path = <Intersect>intersect_with_avx2
    planes[FREE], planes[SCRATCH] = free + top, scratch + top
    for plane in range(first, first + count):
        planes[RESULT] = frame + plane * layout.plane + top
        for index in range(mover.recipes[plane], mover.recipes[plane + 1]):
            step = mover.operations + index
            intersect_on_path(
                planes[step.target], words,
                planes[step.first] + step.first_rows * layout.stride + (step.first_cols >> 6), step.first_cols & 63,
                planes[step.second] + step.second_rows * layout.stride + (step.second_cols >> 6), step.second_cols & 63,
            )
            if must_stop(call, words):
                return STOPPED
        if plane < mover.poses and mover.overhanging[plane]:
            clear_row_ends(layout, planes[RESULT])
    return 0


cdef inline void bar(const Layout* layout, word_t* gate, bint has_sweep, const word_t* allowed, int rows,
                     int cols) noexcept nogil:
    """Open a gate only where the plane `allowed` is set at this offset."""
    cdef word_t* target = gate + top_word(layout)
    cdef const word_t* landings = allowed + top_word(layout) + rows * layout.stride + (cols >> 6)
    if has_sweep:
        intersect_anywhere(target, layout.height * layout.stride, target, 0, landings, cols & 63)
    else:
        intersect_anywhere(target, layout.height * layout.stride, landings, cols & 63, landings, cols & 63)


cdef inline void intersect_anywhere(word_t* target, Py_ssize_t count, const word_t* first, int first_shift,
                                    const word_t* second, int second_shift) noexcept nogil:
    intersect(target, count, first, first_shift, second, second_shift)


cdef inline ForAvx2 intersect_with_avx2(word_t* target, Py_ssize_t count, const word_t* first, int first_shift,
                                        const word_t* second, int second_shift) noexcept nogil:
    intersect(target, count, first, first_shift, second, second_shift)


cdef inline void intersect(word_t* target, Py_ssize_t count, const word_t* first, int first_shift, const word_t* second,
                           int second_shift) noexcept nogil:
    """A source may be the target itself, if it is read at or ahead of the word being written."""
    cdef Py_ssize_t index
    if first_shift == 0 and second_shift == 0:
        for index in range(count):
            target[index] = first[index] & second[index]
    elif first_shift == 0 or second_shift == 0:
        if second_shift == 0:
            first, second, second_shift = second, first, first_shift
        for index in range(count):
            target[index] = first[index] & straddle(second[index], second[index + 1], second_shift)
    else:
        for index in range(count):
            target[index] = (
                straddle(first[index], first[index + 1], first_shift)
                & straddle(second[index], second[index + 1], second_shift)
            )


cdef inline void clear_row_ends(const Layout* layout, word_t* rows) noexcept nogil:
    cdef Py_ssize_t row, index
    for row in range(layout.height):
        for index in range(layout.width >> 6, layout.stride):
            rows[row * layout.stride + index] &= bits_below(layout.width - 64 * index)
