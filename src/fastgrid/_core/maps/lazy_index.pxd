cimport cython
from libc.stdint cimport int64_t

from ..base.call cimport Call
from ..search.unit.rooms cimport RoomIndex
from .planes cimport Planes

# What one pass over a plane tells of its walls.
cdef struct MapShape:
    int64_t runs  # A run is an unbroken stretch of free cells in one row.
    int64_t outline  # So many sides of free cells face a wall or the edge.
    int64_t loops  # So many walls stand free, less one for each further part into which the free cells are split.

cdef enum Progress:
    UNMEASURED
    UNSUITED
    WAITING
    BUILDING  # It stays so if there was no memory for the index.
    BUILT


@cython.final
cdef class LazyIndex:
    cdef Planes planes
    cdef Progress progress
    cdef MapShape shape
    cdef int64_t spent  # The work of the queries so far.
    cdef RoomIndex rooms

    cdef const RoomIndex* rooms_for(self, Call* call) except? NULL
    cdef bint is_due(self, Call* call) noexcept
    cdef void record(self, const Call* call) noexcept
    cdef void forget(self) noexcept
    cdef int64_t cost_until_next_request(self) noexcept
    cdef int64_t size(self) noexcept
