# The bounding box of some states. The gap to the box is a lower bound on the distance to any of them.

from libc.stdint cimport INT32_MAX, int32_t, int64_t

from ..base.layout cimport State

# All four edges are inside the box.
cdef struct Box:
    int32_t top, left, bottom, right

cdef struct Offset:
    int32_t down, across

# The rows and the columns that lie between two boxes, with the greater count first.
cdef struct Gap:
    int64_t longer, shorter


cdef inline Box widened(Box box, int32_t row, int32_t col) noexcept nogil:
    """Return the least box that holds a box and a point."""
    return Box(min(box.top, row), min(box.left, col), max(box.bottom, row), max(box.right, col))


cdef inline Box box_around(const State* states, Py_ssize_t count) noexcept nogil:
    """Return the least box that holds the (row, col) of each state."""
    cdef Box box = Box(INT32_MAX, INT32_MAX, 0, 0)
    cdef Py_ssize_t index
    for index in range(count):
        box = widened(box, states[index].row, states[index].col)
    return box


cdef inline Offset offset_between(Box one, Box other) noexcept nogil:
    """Return the shortest shift that takes some point of one box into the other."""
    return Offset(
        max(0, other.top - one.bottom) - max(0, one.top - other.bottom),
        max(0, other.left - one.right) - max(0, one.left - other.right),
    )


cdef inline Gap gap_between(Box one, Box other) noexcept nogil:
    cdef int64_t rows = max(other.top - one.bottom, one.top - other.bottom, 0)
    cdef int64_t cols = max(other.left - one.right, one.left - other.right, 0)
    return Gap(max(rows, cols), min(rows, cols))


cdef inline Gap gap_to(const Box* box, int64_t row, int64_t col) noexcept nogil:
    return gap_between(Box(row, col, row, col), box[0])
