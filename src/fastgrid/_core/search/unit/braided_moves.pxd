# The robot's moves on braided planes, which weaving.pxd explains.

from ...base.bits cimport EVEN_COLUMNS, word_t
from .word_moves cimport Arrivals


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
