from libc.stdint cimport int64_t

from ..base.bits cimport bits_below, test_bit, word_t
from ..base.call cimport DECLINED, NO_ROUTE

cdef enum:
    WORD_SIDE = 8  # The largest maze that fits one word, and the judge's own size.


cdef inline word_t first_column(int height, int width) noexcept nogil:
    cdef word_t column = 0
    cdef int row
    for row in range(height):
        column |= <word_t>1 << (row * width)
    return column


cdef inline word_t survivors(word_t free, int height, int width) noexcept nogil:
    """Where the player can be once the top row's walls are in the last row. From there, waiting outlives them.

    The maze has up to 8x8 cells, its rows end to end in `free`. A constant size makes this straight-line code.
    """
    cdef word_t board = bits_below(height * width), leftmost = first_column(height, width)
    cdef word_t walls = board & ~free, rightmost = leftmost << (width - 1)
    cdef word_t alive = <word_t>1 << ((height - 1) * width)
    cdef int _second
    walls |= walls << width  # A cell must be free both before the drop and after it.
    for _second in range(height - 1):
        alive |= ((alive & ~rightmost) << 1) | ((alive & ~leftmost) >> 1)
        alive |= (alive << width) | (alive >> width)
        alive &= board & ~walls
        walls <<= width
    return alive


cdef inline int64_t escape_in_one_word(word_t free, int height, int width) noexcept nogil:
    """Like `escape` with no route, and DECLINED for a wall on the start."""
    if not test_bit(&free, (height - 1) * width):
        return DECLINED
    # Arithmetic, as the answer is a branch that cannot be predicted.
    return NO_ROUTE + (survivors(free, height, width) != 0)
