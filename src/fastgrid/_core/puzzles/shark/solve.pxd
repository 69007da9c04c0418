from libc.stdint cimport int32_t, uint8_t

from ...base.call cimport Job
from .position cimport MAX_FISH
from ...base.workspace cimport Path

cdef enum:
    HUNTED_AT_ONCE = 128  # Boards.

# A board as written: for each cell, a number and then a direction. Values past 255 are stored as 0.
cdef struct Shoal:
    int height, width
    uint8_t values[2 * MAX_FISH]


cdef int hunt(const Shoal* shoals, int count, int32_t* scores, Job* job) noexcept nogil
cdef int trace_hunt(const Shoal* shoal, int32_t best, Path* path, Job* job) noexcept nogil
