# Two ways to fit both poses of a piece into one word, so that the ripple search handles half as many.
#
# Woven, for the log. Each of its moves changes either its pose or the colour of its cell on a chequerboard, so at any
# one depth its two poses stand on opposite colours, and never need the same bit. There is then a plane for even depths
# and one for odd, on which it moves as a point that can also turn on the spot.
#
# Braided, for the robot. A cell has two bits, upright and then lying, so a bit's number is the column of the robot's
# centre in half cells. The first 32 columns of a word stay in the first plane of a pair, and the rest go to the second.

from ...base.bits cimport EVEN_COLUMNS, word_t
from ...base.call cimport Call
from ...base.layout cimport Layout, State
from .word_moves cimport Arrivals


cdef void weave(const Layout* layout, word_t* planes, State start) noexcept nogil
cdef void braid(const Layout* layout, word_t* planes, const Call* call) noexcept nogil


cdef inline int colour(State state) noexcept nogil:
    """Every move of a log changes it."""
    return (state.row + state.col + state.pose) & 1


cdef inline void gather_braided(word_t states, const word_t* gates, Py_ssize_t stride, int side,
                                Arrivals* arrivals) noexcept nogil:
    """What the robot's moves bring to the row above, its own and the one below, in its word or the one to a `side`."""
    # A lying robot's gate is the square below it, which is also the one to the right of an upright robot in its cell.
    cdef word_t lying = ~EVEN_COLUMNS, squares = gates[0] & lying
    cdef word_t pivoted = shifted(states & (squares | (squares >> 1)), 1, side) | shifted(states & gates[0], -1, side)
    cdef word_t rising = states & gates[-stride] & lying
    arrivals.states[0][0] = shifted(states, 0, side) | shifted(rising, 1, side) | shifted(rising, -1, side)
    arrivals.states[1][0] = shifted(states, 2, side) | shifted(states, -2, side) | pivoted
    arrivals.states[2][0] = shifted(states, 0, side) | (pivoted & lying)
    arrivals.expected[0], arrivals.expected[1], arrivals.expected[2] = side >= 0, True, side <= 0


cdef inline Py_ssize_t to_braided_neighbour(Py_ssize_t word, Py_ssize_t plane, int side) noexcept nogil:
    """A row's words alternate between the two planes, and move on by one after each in the second."""
    return plane - (side < 0) if word < plane else (side > 0) - plane


cdef inline word_t shifted(word_t states, int bits, int side) noexcept nogil:
    if side == 0:
        return states << bits if bits > 0 else states >> -bits
    if side * bits <= 0:
        return 0
    return states >> (64 - bits) if bits > 0 else states << (64 + bits)
