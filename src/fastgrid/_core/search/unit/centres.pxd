# Boxes round the centres of states, in half cells. No move of a floodable piece shifts its centre by more than a cell,
# so the gap between two boxes bounds the moves from one to the other.

from libc.stdint cimport int32_t

from ...base.layout cimport State
from ...piece.move_tables cimport Mover
from ..box cimport Box


cdef inline Box centre_of(const Mover* mover, State state) noexcept nogil:
    cdef int32_t row = 2 * state.row + mover.centre_rows[state.pose]
    cdef int32_t col = 2 * state.col + mover.centre_cols[state.pose]
    return Box(row, col, row, col)


cdef inline Box centres_of(const Mover* mover, const State* states, Py_ssize_t count) noexcept nogil:
    """There must be a state."""
    cdef Box box = centre_of(mover, states[0]), centre
    cdef Py_ssize_t index
    for index in range(1, count):
        centre = centre_of(mover, states[index])
        box.top, box.bottom = min(box.top, centre.top), max(box.bottom, centre.top)
        box.left, box.right = min(box.left, centre.left), max(box.right, centre.left)
    return box


cdef inline int32_t moves_between(Box one, Box other) noexcept nogil:
    """The fewest that there can be."""
    cdef int32_t down = max(0, one.top - other.bottom, other.top - one.bottom)
    return (down + max(0, one.left - other.right, other.left - one.right)) >> 1
