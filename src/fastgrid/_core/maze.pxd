from libc.stdint cimport int64_t

from .bits cimport bits_below, word_t
from .job cimport Job
from .layout cimport Layout
from .workspace cimport Path


cdef int64_t escape(const Layout* layout, word_t* free, word_t* scratch, Path* path, Job* job) noexcept nogil


cdef inline word_t first_column(int height, int width) noexcept nogil:
    cdef word_t column = 0
    cdef int row
    for row in range(height):
        column |= <word_t>1 << (row * width)
    return column


cdef inline bint escape_in_one_word(word_t free, int height, int width, word_t leftmost) noexcept nogil:
    """A maze of up to 8x8, its rows end to end in `free`. `leftmost` is its first_column."""
    cdef word_t board = bits_below(height * width), walls = board & ~free, rightmost = leftmost << (width - 1)
    cdef word_t alive = <word_t>1 << ((height - 1) * width)
    cdef int _second
    # Whoever outlives the walls can walk to the goal.
    for _second in range(height):
        alive |= ((alive & ~rightmost) << 1) | ((alive & ~leftmost) >> 1)
        alive |= (alive << width) | (alive >> width)
        alive &= board & ~(walls | (walls << width))
        walls <<= width
    return alive != 0
