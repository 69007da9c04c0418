# The trail of the two searches that take a word at a time.
#
# An item is a place and then, for each pose, the states in that place's word. A place is one number, so that a step is
# one addition. Its low half is the word's index in its plane. Above that, the word BFS keeps the depth, and the
# word A* keeps the column of words and the level, which wraps round.

from libc.stdint cimport int64_t, uint32_t, uint64_t

from ...base.bits cimport test_bit
from ...base.call cimport Call, Status
from ...base.layout cimport Layout, State
from ...base.path cimport Path
from ...piece.move_tables cimport Step
from ..workspace cimport Workspace
from .target cimport Target
from .weaving cimport BRAIDED, PLAIN, Form, bit_in

cdef enum:
    DEPTH_SHIFT = 32
    COLUMN_SHIFT = 32
    LEVEL_SHIFT = 62


cdef int64_t trace_items(const Workspace* space, const Target* target, Form form, const uint64_t* item, State state,
                         int64_t level, int64_t distance, Path* path, Call* call) noexcept nogil
cdef Status toggle_items(Workspace* space, Py_ssize_t settled, Call* call) noexcept nogil
cdef Status restore_items(Workspace* space, Py_ssize_t settled, Call* call) noexcept nogil


cdef inline size_t word_of(uint64_t place) noexcept nogil:
    return <uint32_t>place


cdef inline int64_t depth_of(uint64_t place) noexcept nogil:
    return place >> DEPTH_SHIFT


cdef inline Py_ssize_t column_of(uint64_t place) noexcept nogil:
    return (place >> COLUMN_SHIFT) & 0xFFFFFF


cdef inline uint64_t place_of(int64_t word, int64_t column, int64_t level) noexcept nogil:
    """Linear in each part, so it also gives the difference between two places."""
    return <uint64_t>word + (<uint64_t>column << COLUMN_SHIFT) + (<uint64_t>level << LEVEL_SHIFT)


cdef inline bint holds(const Layout* layout, Form form, const uint64_t* item, State state) noexcept nogil:
    cdef size_t index = bit_in(form, layout, State(state.row, state.col, state.pose if form == BRAIDED else 0))
    return (index >> 6 == word_of(item[0])) & (item[1 + (state.pose if form == PLAIN else 0)] >> (index & 63))


cdef inline bint is_clear(const Workspace* space, Form form, const Step* back, State state) noexcept nogil:
    cdef State gate = State(state.row + back.gate_rows, state.col + back.gate_cols, back.gate)
    return not back.gate or test_bit(space.open, bit_in(form, space.layout, gate))
