from libc.stdint cimport int64_t

from ...base.bits cimport word_t
from ...base.call cimport Call, Work
from ...base.layout cimport Layout
from .rooms cimport MapCounts, RoomIndex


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
