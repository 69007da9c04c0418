# What the work of any search has cost, on one scale. The weights are rough, and affect only speed.

from libc.stdint cimport int64_t

from ..base.call cimport Work
from ..base.layout cimport Layout

cdef enum:
    TO_EXPAND_A_STATE = 2
    TO_EXPAND_A_WORD = 4
    TO_PASS_A_DOOR = 2
    TO_REACH_A_JUMP_POINT = 14
    TO_SETTLE_A_STATE = 5  # In the bucket search.
    TO_ANSWER_A_QUERY = 250

# How many words the quicker searches get through at a cost of 1.
cdef enum:
    BY_SWEEPING = 2
    BY_WAVES = 16


cdef inline int64_t cost_of(const Work* work, const Layout* layout) noexcept nogil:
    cdef int64_t queued = TO_EXPAND_A_STATE * (work.states + work.bfs_words) + TO_EXPAND_A_WORD * work.words
    queued += TO_PASS_A_DOOR * work.doors + TO_REACH_A_JUMP_POINT * work.jump_points
    return queued + work.swept // BY_SWEEPING + work.waves * layout.plane // BY_WAVES
