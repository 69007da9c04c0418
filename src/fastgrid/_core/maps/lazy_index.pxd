cimport cython
from libc.stdint cimport int64_t

from ..base.call cimport Call
from ..search.unit.rooms cimport MapCounts, RoomIndex
from .planes cimport Planes


@cython.final
cdef class LazyIndex:
    cdef Planes planes
    cdef MapCounts counts  # All zero until taken.
    cdef int64_t cost, covered  # What the queries so far have cost, and how many states they reached.
    cdef bint claimed, built
    cdef RoomIndex rooms

    cdef const RoomIndex* rooms_for(self, Call* call) except? NULL
    cdef bint is_due(self, bint at_once) noexcept
    cdef void record(self, const Call* call) noexcept
    cdef void forget(self) noexcept
    cdef int64_t cost_until_next_look(self) noexcept
    cdef int64_t size(self) noexcept
