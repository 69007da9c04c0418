cimport cython

from ..base.bits cimport test_bit, word_t
from ..base.layout cimport ANY_POSE, Layout, State, bit_of
from .planes cimport Planes

cdef enum:
    FEW_STATES = 4


@cython.final
cdef class StateList:
    cdef State* items  # All have a pose, or all have ANY_POSE. A number that is off every board is held as INT32_MAX.
    cdef Py_ssize_t count, capacity
    cdef State few[FEW_STATES]

    cdef int reserve(self, Py_ssize_t more) except -1
    cdef int add_numbers(self, numbers) except -1
    cdef bint add_array(self, const Py_buffer* view) except -1


cdef StateList parse_states(given)
cdef StateList reserve_states(Py_ssize_t count)
cdef StateList exact_states(Planes planes, given, Py_ssize_t first_frame, Py_ssize_t end_frame)


cdef inline int fitting_poses(const Layout* layout, const word_t* fits, int poses, State state, Py_ssize_t frames,
                              State* found) noexcept nogil:
    """Write the poses of any state that fit in one of the first `frames`, and return how many there are."""
    cdef int first = 0
    cdef int last = poses - 1
    if state.pose != ANY_POSE:
        first = last = state.pose
    cdef int count = 0
    cdef int pose
    cdef Py_ssize_t frame
    if state.row >= layout.height or state.col >= layout.width or first >= poses:
        return 0
    for pose in range(first, last + 1):
        state.pose = pose
        for frame in range(frames):
            if test_bit(fits + frame * layout.frame, bit_of(layout, state)):
                found[count] = state
                count += 1
                break
    return count
