# Boxes round the centres of states. They are in half cells, as the centre of a piece may lie between two cells.
#
# No step shifts the centre by more than the mover's `max_shift`, so the gap between two boxes is a lower bound on the
# moves from one to the other.

from libc.stdint cimport int32_t
from libc.stdlib cimport abs

from ...base.layout cimport State
from ...piece.move_tables cimport CUSTOM, MaxShift, Mover
from ..box cimport Box, Offset, offset_between, widened


cdef inline Box centre_of(const Mover* mover, State state) noexcept nogil:
    """Return the box that holds just the centre of a state."""
    cdef int32_t row = 2 * state.row + mover.centre_rows[state.pose]
    cdef int32_t col = 2 * state.col + mover.centre_cols[state.pose]
    return Box(row, col, row, col)


cdef inline Box centres_of(const Mover* mover, const State* states, Py_ssize_t count) noexcept nogil:
    """Return the least box that holds the centres of some states. There must be at least one."""
    cdef Box box = centre_of(mover, states[0])
    cdef Box centre
    cdef Py_ssize_t index
    for index in range(1, count):
        centre = centre_of(mover, states[index])
        box = widened(box, centre.top, centre.left)
    return box


cdef inline int32_t moves_between(const Mover* mover, Box one, Box other) noexcept nogil:
    """Return the fewest moves that could take the centre from one box into the other."""
    cdef Offset offset = offset_between(one, other)
    cdef int32_t down = abs(offset.down)
    cdef int32_t across = abs(offset.across)
    if mover.kind != CUSTOM:  # A step of these pieces covers one cell at most, which needs no division.
        return (down + across) >> 1
    cdef MaxShift most = mover.max_shift
    return max(moves_for(down, most.down), moves_for(across, most.across), moves_for(down + across, most.both))


cdef inline int32_t moves_for(int32_t half_cells, int max_shift) noexcept nogil:
    return (half_cells + max_shift - 1) // max_shift
