from libc.stdint cimport int64_t

from ...base.bits cimport word_t
from ...base.call cimport Job
from ...base.layout cimport Layout
from .rooms cimport Census, Floor


cdef class Index:
    cdef const Layout* layout  # Both belong to the terrain that owns this index.
    cdef const word_t* fits
    cdef Census census  # All zero until taken.
    cdef int64_t cost, covered  # What the queries so far have cost, and how many states they reached.
    cdef bint claimed, built
    cdef Floor floor

    cdef const Floor* floor_for(self, Job* job) except? NULL
    cdef bint is_due(self, bint forced) noexcept
    cdef void record(self, const Job* job) noexcept
    cdef int64_t size(self) noexcept
