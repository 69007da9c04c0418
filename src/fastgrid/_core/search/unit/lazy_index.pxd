from libc.stdint cimport int64_t

from ...base.bits cimport word_t
from ...base.call cimport Call, Work
from ...base.layout cimport Layout
from .rooms cimport MapCounts, RoomIndex

# Rough relative costs, from profiles.
cdef enum:
    TO_EXPAND_A_STATE = 2
    TO_EXPAND_A_WORD = 4
    TO_PASS_A_CORNER = 5
    TO_BUILD_A_RUN = 8

# How many words the quicker searches get through at a cost of 1.
cdef enum:
    BY_SWEEPING = 2
    BY_WAVES = 16


cdef class LazyIndex:
    cdef const Layout* layout  # Both belong to the map that owns this index.
    cdef const word_t* fits
    cdef MapCounts counts  # All zero until taken.
    cdef int64_t cost, covered  # What the queries so far have cost, and how many states they reached.
    cdef bint claimed, built
    cdef RoomIndex rooms

    cdef const RoomIndex* rooms_for(self, bint forced, Call* call) except? NULL
    cdef bint is_due(self, bint forced) noexcept
    cdef void record(self, const Work* work) noexcept
    cdef int64_t cost_until_next_look(self) noexcept
    cdef int64_t size(self) noexcept


cdef inline int64_t cost_of(const Work* work, const Layout* layout) noexcept nogil:
    cdef int64_t queued = TO_EXPAND_A_STATE * (work.states + work.bfs_words) + TO_EXPAND_A_WORD * work.words
    return queued + work.swept // BY_SWEEPING + work.waves * layout.plane // BY_WAVES
