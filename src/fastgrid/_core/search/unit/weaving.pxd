# Two ways to fit both poses of a piece into one word, so that the word BFS and the dense BFS handle half as many.
#
# Woven, for the log. Each of its moves changes either its pose or the colour of its cell on a chequerboard, so at any
# one depth its two poses stand on opposite colours, and never need the same bit. There is then a plane for even depths
# and one for odd, on which it moves as a point that can also turn on the spot.
#
# Braided, for the robot. A cell has two bits, upright and then lying, so a bit's number is the column of the robot's
# centre in half cells. The first 32 columns of a word stay in the first plane of a pair, and the rest go to the second.

from ...base.bits cimport EVEN_COLUMNS, second_blocks, word_t
from ...base.call cimport OK, STOPPED, Call, Status, must_stop
from ...base.layout cimport Layout, State, bit_of, top_word

cdef enum Form:
    PLAIN  # A plane for each pose.
    WOVEN
    BRAIDED

cdef enum:
    WORDS_PER_POLL = 1 << 16


cdef inline int colour(State state) noexcept nogil:
    """Every move of a log changes it."""
    return (state.row + state.col + state.pose) & 1


cdef inline Status weave(const Layout* layout, word_t* planes, int first_colour, Call* call) noexcept nogil:
    """Swap the bits of two planes on every other cell, so that the states of one colour are in the first.

    Doing so again undoes it.
    """
    cdef word_t swapped = EVEN_COLUMNS << (1 - first_colour), change
    cdef word_t* word = planes + top_word(layout)
    cdef const word_t* end = word + layout.height * layout.stride
    cdef const word_t* next_poll
    cdef Py_ssize_t plane = layout.plane, stride = layout.stride, left_in_row = stride
    while word < end:
        next_poll = word + min(end - word, WORDS_PER_POLL)
        if must_stop(call, next_poll - word):
            return STOPPED
        while word < next_poll:
            change = (word[0] ^ word[plane]) & swapped
            word[0] ^= change
            word[plane] ^= change
            word, left_in_row = word + 1, left_in_row - 1
            if left_in_row == 0:
                swapped, left_in_row = ~swapped, stride
    return OK


cdef inline void braid_words(word_t* first, word_t* second, Py_ssize_t count) noexcept nogil:
    cdef word_t lying, upright
    cdef Py_ssize_t index
    for index in range(count):
        lying, upright = first[index], second[index]
        first[index] = riffle((lying << 32) | (upright << 32 >> 32))
        second[index] = riffle((lying >> 32 << 32) | (upright >> 32))


cdef inline word_t riffle(word_t word) noexcept nogil:
    """Riffle the two halves of a word together, the low one to the even bits."""
    cdef word_t swapped
    cdef int power
    for power in range(4, -1, -1):
        swapped = (word ^ (word >> (1 << power))) & second_blocks(1 << power)
        word ^= swapped | (swapped << (1 << power))
    return word


cdef inline size_t bit_in(Form form, const Layout* layout, State state) noexcept nogil:
    """The number of a state's bit, or of a gate's. Weaving moves no bit but between the planes, which this ignores."""
    if form == BRAIDED:
        state = State(state.row, (state.col & -64) + (2 * state.col & 63) + 1 - (state.pose & 1),
                      (state.pose & 2) + ((state.col >> 5) & 1))
    return bit_of(layout, state)
