from libc.stdint cimport int64_t, uint8_t

from .job cimport Job
from .workspace cimport Path

cdef enum:
    MAX_SEA_SIDE = 6
    MAX_FISH = MAX_SEA_SIDE * MAX_SEA_SIDE

# A board as written: for each cell, a number and then a direction. Values past 255 are stored as 0.
cdef struct Shoal:
    int height, width
    uint8_t values[2 * MAX_FISH]


cdef int64_t hunt(const Shoal* shoal, Path* path, Job* job) noexcept nogil
